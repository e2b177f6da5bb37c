"""A referee who takes notes."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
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

    def roll(self, die: Any, *, secret: bool = False) -> Any:
        roll = super().roll
        return self._decided("roll", lambda: roll(die, secret=secret))

    def draw(self, weights: Any) -> int:
        return self._decided("draw", super().draw, weights)

    def deal(self, pile: Any) -> Any:
        return self._decided("deal", super().deal, pile)

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        roll_many = super().roll_many
        self._decided("roll", lambda: tuple(roll_many(count, die, secret=secret)))
        return self.rolled

    def shuffle(self, items: Any) -> None:
        shuffle = super().shuffle

        def order() -> tuple[Any, ...]:
            shuffle(items)
            return tuple(items)

        self._decided("shuffle", order)

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")  # an iterator may roll the game's own dice
        choose = partial(super().choose, listed, seat, name, secret=secret)
        return self._decided("choose", choose, seat=seat, name=name)

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        offers, steps = self._offers(options), len(self.steps)
        chosen = super().choose_together(offers, name)
        self.steps[steps:] = [
            Step("choose", deepcopy(own) if self.tells else own, seat, name)
            for (seat, listed), own in zip(offers.items(), chosen, strict=True)
            if len(listed) > 1
        ]
        return chosen

    def _decided(self, kind: Any, decide: Callable[..., Any], *arguments: Any, **about: Any) -> Any:
        steps, decided = len(self.steps), len(self.trail)
        outcome = decide(*arguments)
        del self.steps[steps:]  # what a strategy rolled for itself
        if len(self.trail) > decided:
            self.steps.append(Step(kind, deepcopy(outcome) if self.tells else outcome, **about))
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
