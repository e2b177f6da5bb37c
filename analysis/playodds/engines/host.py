"""A host plays single games of one setup turn by turn, for people to watch or to take a seat in."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from playodds.engines.solution import Solution, StateValues
from playodds.model.played import Ask, Played
from playodds.support.errors import TooLarge
from playodds.support.messages import Message


class Chances(NamedTuple):
    rows: list[Sequence[float] | None]
    """By position: each side's, where they are known."""
    measure: str = "share"
    """Or "lose"."""
    method: str = "exact"
    """Or "learned"."""
    may_tie: bool = True


class Host:
    """`people` are the seats whose choices are asked for."""

    has_choices = has_secrets = may_mix = False
    strategies: tuple[Any, ...] | None = None
    """By seat, as results name them."""
    notes: tuple[Message, ...] = ()
    """What a reader of its games should know."""
    turns_to_scan = 20_000
    """In all, when it looks for a special game. They take a few seconds at most."""

    def __init__(self, solution: Solution, people: tuple[int, ...] = ()) -> None:
        self.solution, self.game, self.people = solution, solution.game, people

    def turns(self, seed: int, ask: Ask | None = None) -> Iterator[Played]:
        """The start, and then each turn until the game is over, or known to go round for ever.

        Without `ask` nobody listens, so steps and pictures may be left out. The game is the same.
        """
        raise NotImplementedError

    def chances(self, positions: Sequence[Any]) -> Chances | None:
        try:
            return Chances([*map(self._values.shares_at, positions)]) if self._values else None
        except TooLarge:
            self._values = None
            return None

    @cached_property
    def _values(self) -> StateValues | None:
        return self._solved_values()

    def _solved_values(self) -> StateValues | None:
        raise NotImplementedError
