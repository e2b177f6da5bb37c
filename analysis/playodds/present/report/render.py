"""Turn chapters into the report's files. Nothing here depends on the time or the place of the run."""

import base64
import gzip
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import jinja2
from markupsafe import Markup

from playodds import __version__, registry
from playodds.engines.in_time import why_cut_short
from playodds.model import hooks
from playodds.present.messages import report as say
from playodds.present.report.page import Chapter, Figure, Table, TextFile, Widget, blocks_of, cards_of, shared_widgets
from playodds.present.tables import csv_text
from playodds.support.messages import language


def files_of(chapters: Sequence[Chapter], seed: int, figure_titles: bool = True) -> dict[str, bytes]:
    """Every file by name, the page first."""
    downloads = _downloads_of(chapters, figure_titles)
    cards = cards_of(chapters)
    by_page = {"card.html": cards} | {f"{card.name}.html": [card] for card in cards}
    card_pages = {name: _page("card.html", cards=own) for name, own in by_page.items()}
    index = _page(
        "index.html",
        title=_title(chapters),
        chapters=chapters,
        cut_short=why_cut_short(),
        widgets=shared_widgets(chapters),
        cards=cards,
        page_of=lambda card: _base64(card_pages[f"{card.name}.html"]),
        seed=seed,
        figure_titles=figure_titles,
        inline=lambda figure: _base64(downloads[f"{figure.name}.svg"]),
        # The page carries its downloads, so that they work when it is mailed alone. It shows the SVGs anyway.
        packed={
            name: _base64(gzip.compress(own, 6, mtime=0)) for name, own in downloads.items() if name[-4:] != ".svg"
        },
    )
    return {"index.html": index} | card_pages | downloads


def _title(chapters: Sequence[Chapter]) -> str:
    if len(chapters) > 1:
        return say.TITLE_OF_SEVERAL()
    question = say.TITLE_OF_A_TEAM_GAME if hooks.is_cooperative(chapters[0].game) else say.TITLE_OF_ONE
    return question(game=chapters[0].title)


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
        "language": lambda: language.get().replace("_", "-"),
        "frame": say,
        "kind": lambda block: type(block).__name__,
        "markup_of": _markup_of,
    }
    return templates


def _downloads_of(chapters: Sequence[Chapter], figure_titles: bool) -> dict[str, bytes]:
    from playodds.present.report.figures import images_of

    files, figures = {}, dict[str, Figure]()
    for chapter in chapters:
        game = say.WITH_CHANGED_RULES(game=chapter.title) if chapter.changed_rules else chapter.title
        for block in blocks_of(chapter):
            if isinstance(block, Table) and block.name:
                files[f"{block.name}.csv"] = csv_text(block.data).encode("utf-8-sig")
            elif isinstance(block, TextFile):
                files[f"{block.name}.txt"] = ("\n\n".join(block.paragraphs) + "\n").encode("utf-8-sig")
            elif isinstance(block, Figure):
                # A figure's file may be seen alone, so its note names the game.
                figures.setdefault(block.name, replace(block, note=f"{game} · {block.note}".strip(" ·")))
    return files | images_of(list(figures.values()), figure_titles)


def _markup_of(parts: Sequence[Widget]) -> Markup:
    name, package = parts[0].name, parts[0].package
    messages = registry.imported(f"{package}.messages") if find_spec(f"{package}.messages") else None
    template = templates_for(package).get_template("widget.html")
    return Markup(template.render(name=name, parts=[part.data for part in parts], say=messages))


def _page(template: str, **context: object) -> bytes:
    return templates_for().get_template(template).render(context).encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
