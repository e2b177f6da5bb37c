"""Redraw the README's figure: `make figures`. The report's own figures come from `make report`."""

import sys
from pathlib import Path

import playodds as po
from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import toddler, toy_counts
from playodds.present.report import render

folder = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent)
three_players = toy_counts.count_toys(po.HoppToddler(), Effort.of(exact=True))[3]
figure = toy_counts.ties_figure(three_players, toddler.RANGE)
name = f"{figure.name}.png"
(folder / name).write_bytes(render.images_of(figure)[name])
print(f"Wrote {folder / name}")
