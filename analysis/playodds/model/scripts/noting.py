"""A referee who takes notes."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from playodds.model.played import Step, said
from playodds.model.scripts.referee import Referee
from playodds.model.scripts.state import Position, State


class Noting(Referee):
    """After `call`, and during it, `steps` has its luck and its choices as the script sees them."""

    tells = False
    """Whether events, points and the script's own words are noted too."""

    def _begin(self, position: Position) -> State:
        self.steps: list[Step] = []
        return super()._begin(position)

    def roll(self, die: Any) -> Any:
        return self._decided("roll", super().roll, die)

    def draw(self, weights: Any) -> int:
        return self._decided("draw", super().draw, weights)

    def deal(self, pile: Any) -> Any:
        return self._decided("deal", super().deal, pile)

    def roll_many(self, count: Any, die: Any = 6) -> list[Any]:
        roll_many = super().roll_many
        self._decided("roll", lambda: tuple(roll_many(count, die)))
        return self.rolled

    def shuffle(self, items: Any) -> None:
        shuffle = super().shuffle

        def order() -> tuple[Any, ...]:
            shuffle(items)
            return tuple(items)

        self._decided("shuffle", order)

    def choose(self, options: Any, seat: int | None = None, name: str = "") -> Any:
        chooser = self.seat if seat is None else seat
        return self._decided("choose", super().choose, options, seat, name, about=(chooser, name))

    def _decided(self, kind: Any, decide: Callable[..., Any], *arguments: Any, about: tuple[Any, ...] = ()) -> Any:
        steps, decided = len(self.steps), len(self.trail)
        outcome = decide(*arguments)
        del self.steps[steps:]  # what a strategy rolled for itself
        if len(self.trail) > decided:
            self.steps.append(Step(kind, deepcopy(outcome) if self.tells else outcome, *about))
        return outcome

    def count(self, name: str, amount: Any = 1, at: Any = None) -> None:
        super().count(name, amount, at)
        if self.tells and amount:
            self.steps.append(Step("count", amount, name=name, fields={} if at is None else {"at": at}))

    def score(self, points: Any, seat: int | None = None) -> None:
        super().score(points, seat)
        if self.tells:
            self.steps.append(Step("score", int(points), self.seat if seat is None else int(seat)))

    def say(self, text: Any, /, **fields: Any) -> None:
        super().say(text)
        if self.tells:
            self.steps.append(said(str(text), **deepcopy(fields)))
