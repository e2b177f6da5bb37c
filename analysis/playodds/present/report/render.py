"""Turn chapters into the report's files. Nothing here depends on the time or the place of the run."""

import base64
import io
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import jinja2

from playodds import __version__
from playodds.present import labels
from playodds.present.report.page import Chapter, Figure, Table
from playodds.present.tables import csv_text
from playodds.support import progress

WIDTH = 5.4  # inches: narrow, so that text stays readable when a phone shrinks the figure
_STYLE = {
    "font.size": 10.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "playodds",
    "text.parse_math": False,
    "hatch.linewidth": 0.8,
}


def files_of(chapters: Sequence[Chapter], seed: int) -> dict[str, bytes]:
    """Every file by name, the page first."""
    # A figure's file may be seen alone, so its note names the game.
    blocks = [
        replace(block, note=f"{labels.title_of(chapter.game)}. {block.note}") if isinstance(block, Figure) else block
        for chapter in chapters
        for section in chapter.sections
        for block in section.blocks
    ]
    files = {
        f"{block.name}.csv": csv_text(block.data).encode("utf-8-sig") for block in blocks if isinstance(block, Table)
    }
    for figure in progress.steps([block for block in blocks if isinstance(block, Figure)], "Drawing"):
        files |= images_of(figure)
    pickers = [chapter for chapter in chapters if chapter.picker]
    context: dict[str, Any] = {
        "chapters": chapters,
        "pickers": pickers,
        "picker_data": [chapter.picker for chapter in pickers],
        "seed": seed,
        "inline": lambda figure: base64.b64encode(files[f"{figure.name}.svg"]).decode(),
    }
    pages = {name: templates_for().get_template(name).render(context).encode() for name in ("index.html", "card.html")}
    return pages | files


def images_of(figure: Figure) -> dict[str, bytes]:
    from matplotlib import figure as figures
    from matplotlib import style

    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # A browser draws the SVG's text, and finds a font for any script.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = figures.Figure((WIDTH, figure.height), layout="constrained")
        figure.draw(canvas.subplots())
        title = textwrap.fill(figure.title.rstrip("."), 54, max_lines=4, placeholder="…")
        canvas.suptitle(title, x=0.015, ha="left", fontsize=11, fontweight="bold")
        canvas.supxlabel(textwrap.fill(figure.note, 80), x=0.015, ha="left", fontsize=8.5, color="#444444")
        images = {}
        for kind, metadata in (("svg", {"Date": None, "Creator": None}), ("png", {"Software": None})):
            canvas.savefig(image := io.BytesIO(), format=kind, dpi=200, metadata=metadata)
            images[f"{figure.name}.{kind}"] = image.getvalue()
    return images


@cache
def templates_for(*packages: str) -> jinja2.Environment:
    """The report's templates, and those in the folder `templates` of each package."""
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (*packages, "playodds.present.report")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "version": __version__,
        "describe": labels,
        "kind": lambda block: type(block).__name__,
    }
    return templates
