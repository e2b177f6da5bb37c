"""What a game is: `players`, `start()` and `turn(state)`."""

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, Protocol, final

from playodds.support.errors import InputError, listed, shown

SUM_TOLERANCE = 1e-5
MOST_PLAYERS = 100


@final
class Finished:
    """The end of a game. The winners are seats, counted from 0; with none, everybody has lost.

    `scores` may give each seat's final score. Two ends with the same winners are equal whatever their scores.
    """

    __slots__ = ("scores", "winners")

    def __init__(self, *winners: int, scores: Iterable[Any] | None = None) -> None:
        self.winners = winners
        self.scores = None if scores is None else tuple(scores)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finished) and self.winners == other.winners

    def __hash__(self) -> int:
        return hash(self.winners) ^ 0x5F3759DF  # apart from a state that is the same tuple

    def __repr__(self) -> str:
        return f"Finished({', '.join(map(repr, self.winners))})"


class Game(Protocol):
    """Any object with these three members is a game."""

    @property
    def players(self) -> int: ...

    def start(self) -> Hashable: ...

    def turn(self, state: Any, /) -> Iterable[tuple[Any, Any]]:
        """Each way the turn can go: a weight, and the next state or `Finished`."""


def leaders(scores: Sequence[int]) -> Finished:
    """The highest score wins, and equal leaders tie."""
    return Finished(*(seat for seat, score in enumerate(scores) if score == max(scores)))


def is_script(game: object) -> bool:
    """Whether a game or its class is written with `setup` and `play`. With `start` and `turn` it never is."""
    return bool(_lacking(game, "start", "turn")) and not _lacking(game, "setup", "play")


def _lacking(game: object, *methods: str) -> list[str]:
    return [name for name in methods if not callable(getattr(game, name, None))]


def require_game(game: Any) -> None:
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class; pass a game made from it: {game.__name__}().")
    missing = [] if is_script(game) else _lacking(game, "start", "turn")
    if missing or not hasattr(game, "players"):
        raise InputError(
            f"{shown(game)} is not a game: it has no {listed(missing or ['players'])}. "
            "A game has a number players, and the methods setup() and play(s, turn), or start() and turn(state)."
        )
    if not _is_whole(game.players) or not 1 <= game.players <= MOST_PLAYERS:
        raise InputError(f"players is {shown(game.players)}; give a whole number from 1 to {MOST_PLAYERS}.")


def winning_seats(end: Finished, players: int, state: object) -> tuple[int, ...]:
    """The winners in seat order, checked. `state` is where the game ended from, for the message."""
    for seat in end.winners:
        if not _is_whole(seat) or not 0 <= seat < players or end.winners.count(seat) > 1:
            raise InputError(
                f"The turn from state {shown(state)} ends in {shown(end)}. Each winner must be a different "
                f"seat from 0 to {players - 1}, given on its own: Finished(0), or Finished(*seats)."
            )
    return tuple(sorted(map(int, end.winners)))


def checked_turn(game: Game, state: object) -> list[tuple[Fraction, Any]]:
    """One turn's outcomes with exact chances that sum to 1, or an error that names the state and the fix."""
    where = f"The turn from state {shown(state)}"
    outcomes = game.turn(state)
    if not isinstance(outcomes, Iterable):
        raise InputError(f"{where} returns {shown(outcomes)}. Yield (weight, next state) for each outcome.")
    pairs = list(outcomes)
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"{where} yields {shown(pair)}. Yield pairs: weight, next state or Finished.")
        weight, target = pair
        if not isinstance(weight, Real) or not 0 <= weight < math.inf:  # type: ignore[operator]
            raise InputError(
                f"{where} has the weight {shown(weight)}. A weight is a finite number of 0 or more, "
                "and comes before the next state."
            )
        if isinstance(target, Finished):
            winning_seats(target, game.players, state)
        elif target is Finished:
            raise InputError(f"{where} yields the class Finished. Call it: Finished(seat), or Finished().")
        require_hashable(target, where + " leads to")
    total = sum(_exact(weight) for weight, _ in pairs)
    if not total:
        raise InputError(f"{where} has no outcome. Yield a weight above 0 with a next state or Finished.")
    if abs(total - 1) > SUM_TOLERANCE and not all(isinstance(weight, Integral) for weight, _ in pairs):
        raise InputError(
            f"{where} has probabilities that sum to {float(total):.6g}. Make them sum to 1, "
            "or use only ints, which count equally likely faces."
        )
    return [(_exact(weight) / total, target) for weight, target in pairs if weight]


def require_hashable(state: object, origin: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            f"{origin} the state {shown(state)}, which is not hashable. "
            "Use tuples, frozensets or frozen dataclasses in place of lists, sets and dicts."
        ) from None


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _exact(weight: Any) -> Fraction:
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    return Fraction(repr(float(weight)))  # 0.1 means a tenth
