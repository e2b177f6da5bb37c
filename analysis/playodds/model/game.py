"""What a game is: `players`, `start()` and `turn(state)`."""

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any, Protocol, final

from playodds.support.errors import InputError, listed, shown

MOST_PLAYERS = 100


@final
class Finished:
    """The end of a game. The winners are seats, counted from 0; with none, everybody has lost.

    `scores` may give each seat's final score, and `cause` the rule that ended the game. Two ends with the same winners
    are equal whatever these are.
    """

    __slots__ = ("cause", "scores", "winners")

    def __init__(self, *winners: int, scores: Iterable[Any] | None = None, cause: str = "") -> None:
        self.winners, self.cause = winners, cause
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


def takes_strategies(game: object) -> bool:
    """Whether playodds sees the game's choices, if it has any, and so can be told how each seat makes them."""
    return is_script(game)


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


def _is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
