"""Redraw the README's figure: `make figures`. The report's own figures come from `make report`."""

import sys
from pathlib import Path

import playodds as po
from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import toy_counts
from playodds.present.report.figures import images_of

folder = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent)
figure = toy_counts.ties_figure(toy_counts.counts_of(po.HoppToddler(players=3), Effort.of(exact=True)))
name = f"{figure.name}.png"
(folder / name).write_bytes(images_of([figure], titles=True)[name])
print(f"Wrote {folder / name}")
