"""The lines of a script that no game reaches, since a rule that never applies is usually a mistake."""

import linecache
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, cast

from playodds.analyses.evaluator import if_possible
from playodds.analyses.sweeps import setup_with, values_of
from playodds.analyses.tuning.offer import nearby
from playodds.engines.coverage.lines import Guard, Lines, Passage
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.game import is_script
from playodds.model.keys import keys_of
from playodds.model.scripts.turn import Script

_OTHER_SETUPS, _VALUES_OF_A_KEY, _TURNS_OF_EACH = 20, 3, 1000


@dataclass(frozen=True)
class Unreached:
    file: str
    first: int
    last: int
    code: str
    """The first of these lines."""
    key: str | None
    """With another value of this key, a game does come here."""
    guard: Guard | None
    """The line and the code of the test that keeps games away."""


@dataclass(frozen=True)
class Coverage:
    unreached: tuple[Unreached, ...]
    games: int | None
    """They were sought in so many random games. None if no game can reach them, whatever is rolled and chosen."""

    @property
    def suspects(self) -> list[Unreached]:
        """A rule that the setup switches off is no mistake."""
        return [own for own in self.unreached if not own.key]


def coverage_of(game: Any, effort: Effort, is_solved: bool) -> Coverage | None:
    """None for a game that is no script, has no source, or fails on a choice that its own strategies never make."""
    if not is_script(game) or not (lines := Lines(game)).has_source:
        return None
    effort = replace(effort, exact=False)
    return if_possible(game, effort, partial(_coverage, game, lines, effort, is_solved))


def _coverage(game: Any, lines: Lines, effort: Effort, is_solved: bool) -> Coverage:
    from playodds.engines.coverage.search import play, search  # which the built-in games need not wait for

    games = search(game, lines, effort.budget, is_solved)
    passages, keys = lines.unreached(), dict[Passage, str]()
    for key, value in islice(_switches(game), _OTHER_SETUPS * bool(passages)):
        if other := if_possible(game, effort, partial(setup_with, game, {key: value})):
            if_possible(game, effort, partial(play, cast(Script, other.game), lines, _TURNS_OF_EACH))
            keys = {passage: key for passage in passages if passage[:2] in lines.reached} | keys
    return Coverage(tuple(_named(passage, keys.get(passage)) for passage in passages), games if passages else None)


def _switches(game: Any) -> Iterator[tuple[str, Any]]:
    """Other values of the keys. A number that is merely moved, such as the goal, could reach a line by accident."""
    for key, values in (nearby(game) | values_of(game, hooks.alternatives_of(game))).items():
        if not (type(now := getattr(game, key, None)) is int and now):
            yield from ((key, value) for value in values[:_VALUES_OF_A_KEY] if value != now)
    if "players" in keys_of(game):
        yield from (("players", count) for count in hooks.player_counts_of(game) if count != game.players)


def _named(passage: Passage, key: str | None) -> Unreached:
    file, first, last, guard = passage
    return Unreached(os.path.basename(file), first, last, linecache.getline(file, first).strip(), key, guard)
