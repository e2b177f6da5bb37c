"""Prove that a field of a script's state has no bound, and so that its states have no end.

Random games suggest a few calls that lead from some position p to p + d. They are played again, with the same dice,
from p + k × d for every k from 0 up at once. If each test that the script makes comes out the same for every k, and
the calls lead to p + (k + 1) × d, they can be repeated for ever. The end of a track fails that, however far off it is.
For a number, d is a difference. For a list, it is the items that the calls add at its end.
"""  # noqa: RUF002

import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NoReturn

from playodds.engines.simulate.scripts import Player
from playodds.model.keys import name_of
from playodds.model.scripts.state import Layout, Position, State, fields_of
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.support.errors import SIMULATE, InputError, TooLarge, listed
from playodds.support.messages import Message

_CALLS_IN_A_GAME, _LONGEST_ROUND = 200, 8
_CALLS_WITHOUT_GROWTH, _TRIES, _SECONDS_OF_GROWTH = 200, 10, 20

TOTAL_GROWS = Message("{game} has endlessly many states, since {fields} can go on rising or falling for ever.")
PILE_GROWS = Message("{game} has endlessly many states, since {fields} can go on growing for ever.")
CAP_IT = Message("Cap that with min() or max(), keep a mere tally out of the state with turn.count")
TRIM_IT = Message("Keep only what the rules still need, such as a pile's top card")


def require_bounds(game: Script, strategies: Strategies, start: Position, seconds: float) -> None:
    """Raises TooLarge if it finds a proof within `seconds`, or comes to a state that is too long.

    No strategy may need the solver.
    """
    deadline, prover = time.thread_time() + seconds, _Prover(game, strategies)
    for before, after, dice in _rounds(game, strategies, start, deadline):
        if fields := prover.unbounded(before, after, dice):
            cause, remedy = (PILE_GROWS, TRIM_IT) if len(after) > len(before) else (TOTAL_GROWS, CAP_IT)
            names = listed(f"s.{name}" for name in fields)
            raise TooLarge(cause(game=name_of(game), fields=names), remedy=remedy(), alternative=SIMULATE())
    _dive(game, strategies, start, seconds)


def _dive(game: Script, strategies: Strategies, start: Position, seconds: float) -> None:
    """Play one game, and take back each call that ends it, for as long as the state grows.

    A referee refuses a state that has grown too long. An explorer would come to it too, but after all shorter ones.
    """
    player, began = Player(game, strategies, None, random.Random(0).random), time.thread_time()
    recent, longest, idle = deque([start], _CALLS_WITHOUT_GROWTH), len(start), 0
    while recent and idle < _CALLS_WITHOUT_GROWTH:
        if time.thread_time() - began > (seconds if longest == len(start) else _SECONDS_OF_GROWTH):
            return
        position, idle = player.call(recent[-1]), idle + 1
        if player.winners is None:
            recent.append(position)
            longest, idle = (len(position), 0) if len(position) > longest else (longest, idle)
        elif idle % _TRIES == 0:  # perhaps every way from here ends the game
            recent.pop()


def _rounds(
    game: Script, strategies: Strategies, start: Position, deadline: float
) -> Iterator[tuple[Position, Position, list[list[float]]]]:
    """Runs of calls that lead on to another position of the same seat, with the random numbers that each call took."""
    source = random.Random(0)

    def uniform() -> float:
        dice[-1].append(source.random())
        return dice[-1][-1]

    player = Player(game, strategies, None, uniform)
    while True:
        position, earlier = start, deque[Position](maxlen=max(_LONGEST_ROUND, 2 * game.players))
        dice: list[list[float]] = []
        for _ in range(_CALLS_IN_A_GAME):
            earlier.appendleft(position)
            dice.append([])
            position = player.call(position)
            if time.thread_time() > deadline:
                return
            if player.winners is not None:
                break
            if not player.ends_turn and not dice[-1]:  # perhaps a turn without end, which is a mistake of its own
                continue
            for calls, before in enumerate(earlier, 1):
                if before[-1] == position[-1] and before not in (position, player.layout.unset):
                    yield before, position, dice[-calls:]


class _AsItIs(Layout):
    """A position is the state itself and the seat, which lets a _Ray or a _Pile pass."""

    def position(self, state: State, seat: int) -> Any:
        return state, seat

    def state_at(self, position: Any) -> State:
        return State(**_copied(fields_of(position[0])))

    def restored(self, numbers: Any) -> State:
        return State()


class _Prover(Player):
    def __init__(self, game: Script, strategies: Strategies) -> None:
        super().__init__(game, strategies, None, lambda: next(self._dice))
        self._state_at, self.layout = self.layout.state_at, _AsItIs(State())

    def unbounded(self, before: Position, after: Position, dice: Sequence[list[float]]) -> list[str]:
        """The fields that change, if these calls can be repeated for ever."""
        old, new = (fields_of(self._state_at(position)) for position in (before, after))
        self._dice = chain.from_iterable(dice)
        raised = _Unknowable.raised
        try:
            position: Any = State(**_all_rounds(old, new)), before[-1]
            for _ in dice:
                position = self.call(position)
                if self.winners is not None:
                    return []
            repeats = position[1] == after[-1] and _is_a_round_on(fields_of(position[0]), old, new)
        except (_Unknowable, InputError):
            return []
        return [name for name in old if old[name] != new[name]] if repeats and raised == _Unknowable.raised else []

    def _note_nothing(self, *_: Any, **__: Any) -> None:
        pass

    count = score = lasts = _note_nothing


class _Unknowable(BaseException):
    """The script did more with a _Ray or a _Pile than can be followed."""

    raised = 0  # so far, since a script may catch even this


def _give_up(*_: object) -> NoReturn:
    _Unknowable.raised += 1
    raise _Unknowable


def _pairs(old: Any, new: Any) -> list[tuple[Any, Any]] | None:
    """The items of two collections that differ in nothing else."""
    if type(old) is not type(new):
        return None
    if isinstance(old, dict) and list(old) == list(new):
        return list(zip(old.values(), new.values(), strict=True))
    return list(zip(old, new, strict=True)) if type(old) in (list, tuple) and len(old) == len(new) else None


def _rebuilt(collection: Any, items: list[Any]) -> Any:
    return type(collection)(dict(zip(collection, items, strict=True)) if isinstance(collection, dict) else items)


def _copied(value: Any) -> Any:
    if (pairs := _pairs(value, value)) is not None:
        return _rebuilt(value, [_copied(item) for item, _ in pairs])
    return value.copy() if isinstance(value, set | _Pile) else value


def _all_rounds(old: Any, new: Any) -> Any:
    """The value after k rounds, for every k."""
    if (pairs := _pairs(old, new)) is not None:
        return _rebuilt(old, [_all_rounds(*pair) for pair in pairs])
    if isinstance(old, int) and isinstance(new, int):
        return _ray(old, new - old)
    if type(old) is list and type(new) is list and (added := new[len(old) :]) and new == old + old[-len(added) :]:
        return _Pile(old, added, [])
    return old if old == new else _give_up()


def _is_a_round_on(value: Any, old: Any, new: Any) -> bool:
    """Whether it is the value after k + 1 rounds."""
    if (pairs := _pairs(old, new)) is not None:
        own = _pairs(value, new)
        return own is not None and all(_is_a_round_on(item, *pair) for (item, _), pair in zip(own, pairs, strict=True))
    if isinstance(old, int) and isinstance(new, int):
        return _parts(value) == (new, new - old)
    if isinstance(value, _Pile):
        return bool(value.first == old and value.step == value.added and old + value.added == new)
    return bool(value == new == old)


def _ray(first: Any, step: Any) -> Any:
    return _Ray(first, step) if step else first


def _parts(number: Any) -> tuple[Any, Any]:
    return (number.first, number.step) if isinstance(number, _Ray) else (number, 0)


def _comparison(holds: Callable[[Any], bool]) -> Any:
    def compare(ray: "_Ray", other: Any) -> bool:
        first, step = _parts(ray - other)
        if step and first * step <= 0:
            _give_up()
        return holds(first)

    return compare


@dataclass(eq=False, slots=True)
class _Ray:
    """The numbers first + k × step. Whatever cannot be said of all of them at once raises an error."""  # noqa: RUF002

    first: int
    step: int

    def __add__(self, other: Any) -> Any:
        first, step = _parts(other)
        return _ray(self.first + first, self.step + step)

    def __mul__(self, factor: Any) -> Any:
        return _ray(self.first * factor, self.step * factor) if isinstance(factor, int) else _give_up()

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        return self if self > 0 else -self

    def __bool__(self) -> bool:
        return self != 0

    def __mod__(self, divisor: Any) -> Any:
        return self.first % divisor if isinstance(divisor, int) and self.step % divisor == 0 else _give_up()

    __radd__, __rmul__ = __add__, __mul__
    __index__ = __hash__ = __repr__ = __floordiv__ = __truediv__ = __divmod__ = _give_up
    __lt__, __le__ = _comparison(lambda gap: gap < 0), _comparison(lambda gap: gap <= 0)
    __gt__, __ge__ = _comparison(lambda gap: gap > 0), _comparison(lambda gap: gap >= 0)
    __eq__ = _comparison(lambda gap: gap == 0)


@dataclass(eq=False, slots=True)
class _Pile:
    """The lists first + k × step + added, where `first` ends with `step`. A script may add, and look at the ends."""  # noqa: RUF002

    first: list[Any]
    step: list[Any]
    added: list[Any]

    def append(self, item: Any) -> None:
        self.added.append(item)

    def extend(self, items: Any) -> None:
        self.added += items

    def copy(self) -> "_Pile":
        return self + []  # noqa: RUF005

    def __add__(self, items: Any) -> "_Pile":
        return _Pile(self.first, self.step, _copied(self.added + items))

    def __iadd__(self, items: Any) -> "_Pile":
        self.extend(items)
        return self

    def __getitem__(self, index: Any) -> Any:
        """Only what cannot be changed."""
        top = self.step + self.added
        if isinstance(index, slice):
            is_top = index.stop is index.step is None and -len(top) <= (index.start or 0) < 0
            found = top[index] if is_top else _give_up()
        else:
            found = (top if index < 0 else self.first)[index] if -len(top) <= index < len(self.first) else _give_up()
        hash(tuple(found) if isinstance(index, slice) else found)
        return found

    def __contains__(self, item: Any) -> bool:
        return item in self.first + self.added

    def __bool__(self) -> bool:
        return True

    __len__ = __iter__ = __eq__ = __hash__ = __repr__ = _give_up
