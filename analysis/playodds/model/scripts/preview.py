"""What an option leads to for certain: the rest of its call, up to the next luck or choice."""

from contextlib import suppress
from typing import Any, NamedTuple

from playodds.model.scripts.referee import Referee
from playodds.model.scripts.state import State
from playodds.model.scripts.strategies import BEST
from playodds.model.scripts.totals import Total


class Preview(NamedTuple):
    state: State
    noted: tuple[tuple[Total, Any], ...]
    follows: int | None
    """The seat that `turn.again` or `turn.next` has given the next move."""
    winners: tuple[int, ...]
    ends_turn: bool
    """Whether it surely does."""
    choice: str
    """The name of the choice that it comes to, if any."""

    def counted(self, total: Total) -> Any:
        """What the call has added to an event, or to a seat's score."""
        return sum(amount for name, amount in self.noted if name == total)


class _Uncertain(BaseException):
    """Leaves `play` half way. It is no Exception, so that the script does not catch it."""


class _Previewer(Referee):
    def preview(self, position: Any, trail: list[int]) -> Preview:
        state, self.forced = self._begin(position), trail[::-1]
        ends_turn, self._next_choice = False, ""
        with suppress(_Uncertain):
            self.game.play(state, self)
            ends_turn = self.ends_turn
        follows = self._following if self.ends_turn else self.seat
        return Preview(state, self.noted, follows, self.winners or (), ends_turn, self._next_choice)

    def evenly(self, *_: Any, **__: Any) -> int:
        raise _Uncertain

    by_weight = evenly

    def open_choice(self, options: list[Any], seat: int) -> int:
        self._next_choice = self.choice
        raise _Uncertain


def preview(turn: Referee, option: int) -> Preview:
    """For a strategy, of the option with this index."""
    if "_previewer" not in vars(turn):
        vars(turn)["_previewer"] = _Previewer(turn.game, (BEST,) * turn.players, (turn.layout, turn.start))
    return vars(turn)["_previewer"].preview(turn.position, [*turn._trail_before_strategy, option])
