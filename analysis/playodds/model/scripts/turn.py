"""What a script can do in `play(s, turn)`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from playodds.model.scripts.state import State

T = TypeVar("T")


class Turn(Protocol):
    """The dice, the choices and the flow of a game. playodds passes one to each call of `play`.

    >>> def play(self, s, turn):
    ...     s.at[turn.seat] += turn.roll(turn.choose([4, 6]))
    ...     if s.at[turn.seat] >= 10:
    ...         turn.finish(turn.seat)
    """

    seat: int
    """The seat whose turn it is, counted from 0. Inside a strategy, the seat that chooses."""
    rolled: Any
    """What the latest `roll`, `roll_many`, `draw` or `deal` of this call gave, or None.

    In a game with secrets, a strategy gets the latest roll that its seat has seen.
    """
    choice: str
    """Inside a strategy: the `name` of the choice."""

    def roll(self, die: int | Sequence[Any], *, secret: bool = False) -> Any:
        """One of 1 to `die`, or one of the equally likely faces listed: `roll(6)`, `roll([1, 1, "arrow"])`.

        Only the mover sees a `secret` roll.
        """

    def roll_many(self, count: int, die: int | Sequence[Any] = 6, *, secret: bool = False) -> list[Any]:
        """That many dice at once, in the order of the die's faces. Each combination is one outcome."""

    def deal(self, pile: list[T]) -> T:
        """A random item of the list. The first that equals it is removed, and the rest keep their order."""

    def shuffle(self, items: list[Any]) -> None:
        """Put the list into a random order. A face-down deck needs none: `deal` from it."""

    def draw(self, weights: Iterable[float]) -> int:
        """An index into `weights`, each as likely as its weight: cards left of each kind, or probabilities."""

    def choose(self, options: Iterable[T], seat: int | None = None, name: str = "", *, secret: bool = False) -> T:
        """One of `options` (numbers, strings or tuples), as the strategy of `seat` picks; by default the mover's.

        The chooser knows all that it has seen so far, and nothing that is rolled later. Only it sees a `secret` choice.
        """

    def choose_together(self, options: Iterable[T] | Mapping[int, Iterable[T]], name: str = "") -> list[T]:
        """Every seat chooses at once among `options`. Gives the choices by seat, and all see them then.

        A dict of options by seat asks only those seats, and gives their choices in its order.
        """

    def show(self, value: Any, to: int | None = None) -> None:
        """Let the seat `to`, or all, see something that is not stored."""

    def again(self) -> None:
        """After this call, call `play` again for the same seat. It is still the same turn."""

    def next(self, seat: int) -> None:
        """Give the next turn to `seat`, in place of the next in order."""

    def count(self, name: str, amount: float = 1, at: Any = None) -> None:
        """Note an event. Its place is a number, a string or a pair of them, for `po.events`.

        `odds.events[name]` is its mean for a game, over all places.
        """

    def score(self, points: int, seat: int | None = None) -> None:
        """Add whole points, negative too, to the score of `seat`; by default the mover's. See `odds.score`."""

    def lasts(self, seconds: float) -> None:
        """Add to the time that this turn takes, on top of `seconds_per_turn`."""

    def say(self, text: str, /, **fields: Any) -> None:
        """Tell those who watch or play what has happened. That changes no result. `fields` are as in `describe`."""

    def finish(self, *seats: int) -> None:
        """End the game when `play` returns. Several seats tie; with none, everybody loses. The first call stands.

        A seat wins for its whole team.
        """

    def lose(self, seat: int) -> None:
        """`finish` with one loser, or one losing team. The others share first place."""

    def finish_highest(self, scores: Sequence[float]) -> None:
        """`finish` with the seats that have the highest of `scores`."""


class Script(Protocol):
    """Any object with these three members is a script."""

    @property
    def players(self) -> int: ...

    @property
    def setup(self) -> Callable[..., State]:
        """`setup()` gives the state before the first turn. `setup(turn)` may use luck for that."""

    def play(self, s: State, turn: Turn, /) -> None:
        """Change `s` by one turn, or by one part of it."""
