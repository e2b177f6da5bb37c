"""What a game is: `players`, `start()` and `turn(state)`."""

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any, Protocol, final

from playodds.model.sides import Sides
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

MOST_PLAYERS = 100

IS_A_CLASS = Message("{game} is a class; pass a game made from it: {game}().")
NO_GAME = Message(
    "{game} is not a game: it has no {missing}. A game has a number players, and the methods setup() and play(s, "
    "turn), or start() and turn(state)."
)
BAD_PLAYERS = Message("players is {players}; give a whole number from 1 to {most}.")
BAD_WINNERS = Message(
    "The turn from state {state} ends in {end}. Each winner must be a different seat from 0 to {last}, given on its"
    " own: Finished(0), or Finished(*seats)."
)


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
        raise InputError(IS_A_CLASS(game=game.__name__))
    missing = [] if is_script(game) else _lacking(game, "start", "turn")
    if missing or not hasattr(game, "players"):
        raise InputError(NO_GAME(game=shown(game), missing=listed(missing or ["players"])))
    if not _is_whole(game.players) or not 1 <= game.players <= MOST_PLAYERS:
        raise InputError(BAD_PLAYERS(players=shown(game.players), most=MOST_PLAYERS))
    Sides.of(game)  # which refuses teams that do not fit


def winning_seats(end: Finished, players: int, state: object) -> tuple[int, ...]:
    """The winners in seat order, checked. `state` is where the game ended from, for the message."""
    for seat in end.winners:
        if not _is_whole(seat) or not 0 <= seat < players or end.winners.count(seat) > 1:
            raise InputError(BAD_WINNERS(state=shown(state), end=shown(end), last=players - 1))
    return tuple(sorted(map(int, end.winners)))


def _is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
