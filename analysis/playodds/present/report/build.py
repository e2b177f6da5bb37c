"""The fairness report."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from playodds import registry
from playodds.engines.effort import Effort
from playodds.model.game import Game, require_game
from playodds.present.report.folder import require_writable, write_all
from playodds.present.report.page import Chapter
from playodds.present.report.render import files_of
from playodds.results.odds import always_ends
from playodds.support import progress
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError


def report(
    game: Game | None = None,
    out: str | os.PathLike[str] = "report",
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> Path:
    """Write `out/index.html` with its tables and figures, and return its path. Without `game`: all three."""
    subjects = [registry.imported(entry.rules)() for entry in reported_games()] if game is None else [game]
    require_game(subjects[0])
    return write_report(subjects, out, Effort.of(memory, insist, exact, games=games, seed=seed))[0]


def write_report(games: Sequence[Game], out: str | os.PathLike[str], effort: Effort) -> list[Path]:
    """The paths written, the page first."""
    if not os.fspath(out).strip():
        raise InputError("The output folder has no name; give one, such as report.")
    folder = Path(os.path.expanduser(out)).absolute()
    require_writable(folder, ["index.html", "card.html"])
    files = files_of([chapter_of(game, effort) for game in progress.steps(games, "Report")], effort.plan.seed)
    write_all(folder, files)
    return [folder / name for name in files]


def chapter_of(game: Game, effort: Effort) -> Chapter:
    # With a read-only home folder matplotlib works as well, but says at length that it has no cache.
    log = logging.getLogger("matplotlib")
    log.disabled, was_disabled = True, log.disabled
    try:
        from playodds.present.report import any_game
    finally:
        log.disabled = was_disabled
    odds = effort.odds(game)
    # Advice about a game that may never end would mislead.
    entry = registry.entry_of(type(game))
    writer = registry.imported(entry.chapter) if entry and entry.chapter and always_ends(odds) else any_game.chapter
    return writer(odds, effort)


def reported_games() -> list[registry.Entry]:
    """Those of the report that is written when no game is named."""
    return [entry for entry in registry.entries().values() if entry.chapter]
