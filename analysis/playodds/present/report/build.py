"""The fairness report."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from playodds import registry
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time, labelled
from playodds.model.game import Game, require_game
from playodds.model.keys import name_of
from playodds.present import changes, labels
from playodds.present.backend import load_matplotlib
from playodds.present.report.folder import require_writable, write_all
from playodds.present.report.page import Chapter, distinct, slug, with_prefix
from playodds.present.report.render import files_of
from playodds.results.odds import always_ends
from playodds.support import clock, progress
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError
from playodds.support.languages import use_language
from playodds.support.messages import Message

WRITING = Message("Writing the report")

Games = Sequence[Game] | Mapping[str, Game]


def report(
    game: Game | Games | None = None,
    out: str | os.PathLike[str] = "report",
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    strategies: Any = None,
    aim: str | None = None,
    lang: str | None = None,
    figure_titles: bool = True,
    seconds: float | None = None,
) -> Path:
    """Write `out/index.html` with its cards, tables and figures, and return its path.

    Parameters
    ----------
    game
        One game; several to compare, as a list or a dict by name; or None for the boxed games that playodds knows.
    out
        The folder. An earlier report in it is replaced, and no other file is touched.
    exact, memory, insist, games, seed, strategies, aim
        As for `solve` and `simulate`. Without `exact`, what is beyond the budget is simulated, and marked.
    seconds
        As for `compare`. The figures are drawn however long that takes.
    lang
        "en" or "de". By default the language that `use_language` has set.
    figure_titles
        False leaves the titles out of the figures' files, for a layout that has captions of its own.

    Example
    -------
    >>> po.report(po.load("pig", goal=6), "pig-report", lang="de").name
    'index.html'
    """
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed)
    given: Any = game if isinstance(game, list | tuple | Mapping) else [game]
    if game is None:
        given = [registry.imported(entry.rules)() for entry in reported_games()]
    with use_language(lang):
        return in_time(seconds, lambda: write_report(given, out, effort, figure_titles, compared=game is not None)[0])


def write_report(
    games: Games, out: str | os.PathLike[str], effort: Effort, figure_titles: bool = True, *, compared: bool = True
) -> list[Path]:
    """The paths written, the page first. If several games are `compared`, a chapter shows their differences."""
    if not games:
        raise InputError("There is no game to report on; give one, or several in a list.")
    for game in games.values() if isinstance(games, Mapping) else games:
        require_game(game)
    if not os.fspath(out).strip():
        raise InputError("The output folder has no name; give one, such as report.")
    folder = Path(os.path.expanduser(out)).absolute()
    require_writable(folder, ["index.html", "card.html"])
    load_matplotlib()
    effort = effort.remembering()
    with clock.share(1 / 2):
        chapters = _chapters_of(games, effort, compared)
    if clock.current().is_interrupted:  # an earlier report is worth more than a hurried one
        print(*(labelled(effort.odds(game)) for game in _by_name(games).values()), sep="\n\n", file=sys.stderr)
    clock.current().end()
    files = files_of(chapters, effort.plan.seed, figure_titles)
    write_all(folder, files)
    return [folder / name for name in files]


def reported_games() -> list[registry.Entry]:
    """Those of the report that is written when no game is named."""
    return [entry for entry in registry.entries().values() if entry.chapter]


def _chapters_of(games: Games, effort: Effort, compared: bool) -> list[Chapter]:
    from playodds.present.report import any_game, sample

    by_name = _by_name(games)
    kinds = [slug(name_of(game)) for game in by_name.values()]
    prefixes = distinct([slug(name) if isinstance(games, Mapping) else "" for name in by_name])

    def chapter_of(subject: tuple[str, str, str]) -> Chapter:
        name, kind, prefix = subject
        with clock.share(1 / 3):
            odds, one_game = sample.odds_and_sample(game := by_name[name], effort)
        entry = registry.entry_of(type(game))
        is_variant = kinds.count(kind) > 1
        # A game's own chapter varies its setup by itself, and its advice would mislead if the game may never end.
        has_own = entry and entry.chapter and not is_variant and always_ends(odds)
        chapter = (registry.imported(entry.chapter) if entry and has_own else any_game.chapter)(odds, effort)
        *sections, assumptions = chapter.sections
        chapter = replace(chapter, sections=[*sections, one_game, assumptions])
        on_card = chapter.card and changes.from_the_box(chapter.card_game or game)
        card = [on_card, *chapter.card] if on_card else chapter.card
        chapter = replace(chapter, changed_rules=changes.from_the_box(game), card=card)
        if is_variant or isinstance(games, Mapping):
            chapter = replace(chapter, title=name, short_title=name, box="")
        return with_prefix(chapter, prefix) if is_variant else chapter

    with progress.bar(WRITING()):
        chapters = list(clock.in_equal_shares(chapter_of, list(zip(by_name, kinds, prefixes, strict=True))))
    if compared and len(chapters) > 1:
        chapters.insert(0, any_game.comparison(by_name, effort))
    return [_titled(chapter) for chapter in chapters]


def _by_name(games: Games) -> dict[str, Game]:
    if isinstance(games, Mapping):
        return {str(name): game for name, game in games.items()}
    titles = [labels.title_of(game) for game in games]
    names = titles if len(set(titles)) == len(titles) else [labels.headline_of(game) for game in games]
    return dict(zip(distinct(names), games, strict=True))


def _titled(chapter: Chapter) -> Chapter:
    title = chapter.title or labels.title_of(chapter.game)
    return replace(chapter, title=title, short_title=chapter.short_title or title)
