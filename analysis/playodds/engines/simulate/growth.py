"""Prove that a field of a script's state has no bound, and so that its states have no end.

Random games suggest a few calls that lead from some position p to p + d. They are played again, with the same dice,
from p + k × d for every k from 0 up at once. If each test that the script makes comes out the same for every k, and
the calls lead to p + (k + 1) × d, they can be repeated for ever. The end of a track fails that, however far off it is.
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
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.support.errors import SIMULATE, InputError, TooLarge, listed

_CALLS_IN_A_GAME, _LONGEST_ROUND = 200, 8


def require_bounds(game: Script, strategies: Strategies, start: Position, seconds: float) -> None:
    """Raises TooLarge if it finds a proof within `seconds`. No strategy may need the solver."""
    deadline, prover = time.thread_time() + seconds, _Prover(game, strategies)
    for before, after, dice in _rounds(game, strategies, start, deadline):
        if prover.can_repeat(before, after, dice):
            numbers = zip(prover.layout.number_fields, before, after, strict=False)
            fields = listed(dict.fromkeys(f"s.{field}" for field, old, new in numbers if old != new))
            raise TooLarge(
                f"{name_of(game)} has endlessly many states, since {fields} can go on rising or falling for ever.",
                remedy="Cap that with min() or max(), keep a mere tally out of the state with turn.count",
                alternative=SIMULATE(),
            )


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
                if before[-1] == position[-1] and before != position:
                    yield before, position, dice[-calls:]


class _Prover(Player):
    def __init__(self, game: Script, strategies: Strategies) -> None:
        super().__init__(game, strategies, None, lambda: next(self._dice))
        self.layout.position = self.layout.flatten  # type: ignore[method-assign,assignment]  # which lets a _Ray pass

    def can_repeat(self, before: Position, after: Position, dice: Sequence[list[float]]) -> bool:
        steps = [new - old for old, new in zip(before, after, strict=True)]
        position = tuple(map(_ray, before, steps))
        self._dice = chain.from_iterable(dice)
        raised = _Unknowable.raised
        try:
            for _ in dice:
                position = self.call(position)
                if self.winners is not None:
                    return False
        except (_Unknowable, InputError):
            return False
        return raised == _Unknowable.raised and list(map(_parts, position)) == list(zip(after, steps, strict=True))

    def count(self, name: str, amount: Any = 1) -> None:
        pass


class _Unknowable(BaseException):
    """The script did more with a _Ray than can be followed."""

    raised = 0  # so far, since a script may catch even this


def _give_up(*_: object) -> NoReturn:
    _Unknowable.raised += 1
    raise _Unknowable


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
