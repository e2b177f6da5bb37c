"""Mistakes in a `turn` game that no single outcome shows, and that would give wrong odds with no sign of it.

No test can prove that a function is pure. These take a bounded look, and complain only of what they have seen happen.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from playodds import registry
from playodds.model.game import Finished, Game
from playodds.model.turns import turn_from
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message

_LOOK = 600  # outcomes that the first look reads along a game, and again in repeating its turns
_REPEATS, _REPEATS_UNDER_SUSPICION = 40, 200
_OUTCOMES_UNDER_SUSPICION = 20_000
_STEPS_TO_FIND_A_LOOP, _STATES_TO_FIND_AN_END = 1000, 100_000
_DEEPEST = 6  # levels of a state that are looked into

START_DIFFERS = Message(
    "start() differs between calls. Roll no dice in it: start from a state of its own, whose turn yields each deal "
    "with its weight."
)
UNEQUAL_STATES = Message(
    "{turn} leads back to an earlier position, but the two states are not equal, so exploring would never end. "
    "Equal states must compare equal: use tuples, or a class with @dataclass(frozen=True), for the state and all "
    "its parts. simulate plays the game as it is."
)
WRONG_WAY_ROUND = Message(
    "{turn} yields {pair}, so its pairs are the wrong way round. The weight comes before the next state or Finished."
)
CHANGES_STATE = Message(
    "{turn} changes that state. Leave it as it is, and yield a new one for each outcome: a tuple, or a copy from "
    "dataclasses.replace."
)
TURN_DIFFERS = Message(
    "{turn} differs between calls. Roll no dice in it: yield every way that the turn can go, each with its weight. "
    "Keep all that changes in the state, and none of it in the game."
)


class Watch:
    """Sees that `turn` gives the same outcomes every time, and leaves its state alone."""

    def __init__(self, game: Game) -> None:
        self.game, self.trusted = game, registry.entry_of(type(game)) is not None
        self._dice = _shared_dice()
        if not self.trusted:
            self._first_look()

    def check(self, states: Sequence[Any]) -> None:
        """For the states whose turns were just read: look at one, or at many if any of Python's own dice have moved."""
        if self.trusted or not states:
            return
        _repeat(self.game, states[-1], 1)
        if (dice := _shared_dice()) != self._dice:  # perhaps in another thread, so this alone proves nothing
            left = _OUTCOMES_UNDER_SUSPICION
            for state in states:
                _repeat(self.game, state, 1)
                if (now := _shared_dice()) != dice and left > 0:
                    left -= _REPEATS_UNDER_SUSPICION * len(_repeat(self.game, state, _REPEATS_UNDER_SUSPICION))
                dice = now
            self._dice = dice

    def _first_look(self) -> None:
        start, picks = self.game.start(), random.Random(0)
        for _ in range(_REPEATS if _shared_dice() != self._dice else 2):
            if _contents(again := self.game.start()) != _contents(start) and again != start:
                raise InputError(START_DIFFERS())
        state, visited, left = start, list[Any](), _LOOK
        while left > 0 and len(visited) < _REPEATS and (outcomes := _repeat(self.game, state, 1)):
            visited.append(state)
            left -= len(outcomes)
            if not (onward := _onward(outcomes)):
                break
            state = picks.choice(onward)
        for state in visited[:2]:
            _repeat(self.game, state, min(_REPEATS, _LOOK * len(visited) // (_LOOK - left)))
        self.check(visited)


def require_equal_states(game: Game, found: Sequence[Any]) -> None:
    """For a search that goes on and on: refuse a game that comes back to a position, but as a new, unequal object."""
    samples = found[:: max(1, len(found) // 10)]
    if all(set(_glimpse(game, state)) == set(_glimpse(game, state)) for state in samples):
        return
    picks, state, path = random.Random(0), game.start(), dict[Any, Any]()
    for _ in range(_STEPS_TO_FIND_A_LOOP):
        onward = _onward(_glimpse(game, state))
        if not onward:
            state, path = game.start(), {}
            continue
        before, state = state, picks.choice(onward)
        is_new_each_time = state not in _onward(_glimpse(game, before))
        if is_new_each_time and path.setdefault(_contents(state, unknown=object()), state) != state:
            raise InputError(UNEQUAL_STATES(turn=turn_from(before)))


def require_weights_first(game: Game) -> None:
    """For a game in which no end was found: refuse it if it has one once its pairs are read the other way round."""
    seen = {start := game.start()}
    waiting = [start]
    while waiting and len(seen) < _STATES_TO_FIND_AN_END:
        state = waiting.pop()
        try:
            pairs = _glimpse(game, state)
        except Exception:  # what was taken for a state is none
            return
        if not all(isinstance(weight, int | float) for _, weight in pairs):
            return
        for target, weight in pairs:
            if isinstance(target, Finished):
                raise InputError(WRONG_WAY_ROUND(turn=turn_from(state), pair=shown((target, weight))))
            if target not in seen:
                seen.add(target)
                waiting.append(target)


def _repeat(game: Game, state: Any, times: int) -> list[Any]:
    """Read a turn, then so many times again. Return its outcomes."""
    before = _contents(state)
    outcomes = _glimpse(game, state)
    after = _contents(state)
    # A state may fill a cache of its own, once.
    changed = after != before and any(target is state for _, target in outcomes)
    for _ in range(times):
        again = _glimpse(game, state)
        if changed or (after != before and _contents(state) != after):
            raise InputError(CHANGES_STATE(turn=turn_from(state)))
        if again != outcomes and not _same_in_any_order(again, outcomes):
            raise InputError(TURN_DIFFERS(turn=turn_from(state)))
    return outcomes


def _glimpse(game: Game, state: Any) -> list[Any]:
    """The first outcomes of a turn, or none if they are malformed, which whoever reads the whole turn will explain."""
    outcomes = game.turn(state)
    pairs = list(islice(outcomes, _LOOK)) if hasattr(outcomes, "__iter__") else []
    try:
        hash(checked := tuple((first, second) for first, second in pairs))
    except (TypeError, ValueError):
        return []
    return list(checked)


def _onward(outcomes: list[Any]) -> list[Any]:
    try:
        possible = [target for weight, target in outcomes if weight > 1e-14]
    except (TypeError, ArithmeticError):
        return []
    return [target for target in possible if not isinstance(target, Finished) and target is not Finished]


def _same_in_any_order(some: list[Any], others: list[Any]) -> bool:
    if len(some) == len(others) == _LOOK:  # only a part of each was read
        return True
    counts = [Counter((repr(weight), _contents(target)) for weight, target in pairs) for pairs in (some, others)]
    return Counter(some) == Counter(others) or counts[0] == counts[1]


def _contents(value: Any, unknown: Any = None, depth: int = _DEEPEST) -> Any:
    """A snapshot that is equal for states that hold the same, even if they themselves compare by identity.

    `unknown` stands for whatever cannot be looked into.
    """
    if isinstance(value, int | str | bytes | Enum | type | ModuleType | None):
        return value
    if not depth or isinstance(value, FunctionType):
        return unknown
    if isinstance(value, tuple | list):
        return tuple(_contents(item, unknown, depth - 1) for item in value)
    if isinstance(value, Set):
        return frozenset(_contents(item, unknown, depth - 1) for item in value)
    if isinstance(value, Mapping):
        return frozenset(_contents(item, unknown, depth) for item in value.items())
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if fields := dict(_fields(value)):
        return type(value), _contents(tuple(fields.values()), unknown, depth)
    compares_by_value = any("__eq__" in vars(kind) for kind in type(value).__mro__[:-1])
    return repr(value) if compares_by_value else unknown


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    yield from getattr(value, "__dict__", {}).items()
    for kind in type(value).__mro__:
        slots = vars(kind).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__"):
                yield name, getattr(value, name, None)


def _shared_dice() -> tuple[Any, ...]:
    """The state of the generators behind `random` and `np.random`."""
    numpys: Any = np.random.get_state(legacy=False)["state"]
    return random.getstate(), [np.asarray(part).tobytes() for part in numpys.values()]
