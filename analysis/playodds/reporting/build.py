"""The fairness report."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from playodds import progress
from playodds.advice.answer import Effort
from playodds.budget import DEFAULT_MEMORY
from playodds.errors import InputError
from playodds.files.setups import GAMES
from playodds.game import Game, require_game
from playodds.games.heli_hopper import HeliHopper
from playodds.games.hopp_older import HoppOlder
from playodds.games.hopp_toddler import HoppToddler
from playodds.reporting.folder import require_writable, write_all
from playodds.reporting.page import Chapter
from playodds.reporting.render import files_of
from playodds.results import Odds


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
    subjects = [kind() for kind in GAMES.values()] if game is None else [game]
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
        from playodds.reporting import any_game, heli, older, toddler
    finally:
        log.disabled = was_disabled
    writers: dict[type, Callable[[Odds, Effort], Chapter]] = {
        HoppToddler: toddler.chapter,
        HoppOlder: older.chapter,
        HeliHopper: heli.chapter,
    }
    odds = effort.odds(game)
    # Advice about a game that may never end would mislead.
    writer = writers.get(type(game)) if odds._always_ends else None
    return (writer or any_game.chapter)(odds, effort)
