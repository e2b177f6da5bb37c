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
    """Whether events, points, the script's own words and who sees what are noted too."""

    def _begin(self, position: Position) -> State:
        self.steps: list[Step] = []
        return super()._begin(position)

    def roll(self, die: Any, *, secret: bool = False) -> Any:
        return self._luck("roll", partial(super().roll, die, secret=secret), secret)

    def draw(self, weights: Any) -> int:
        return self._luck("draw", partial(super().draw, weights))

    def deal(self, pile: Any) -> Any:
        return self._luck("deal", partial(super().deal, pile))

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        roll_many = super().roll_many
        self._luck("roll", lambda: tuple(roll_many(count, die, secret=secret)), secret)
        return self.rolled

    def shuffle(self, items: Any) -> None:
        shuffle = super().shuffle

        def order() -> tuple[Any, ...]:
            shuffle(items)
            return tuple(items)

        self._luck("shuffle", order)

    def _luck(self, kind: Any, decide: Callable[[], Any], secret: bool = False) -> Any:
        decided, outcome = len(self.trail), decide()
        if len(self.trail) > decided and not self._in_strategy:
            is_seen = kind == "roll" and not self.in_setup
            self._note(Step(kind, outcome), ((self.seat,) if secret else None) if is_seen else ())
        return outcome

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")  # an iterator may roll the game's own dice
        self.note_look()
        chosen = super().choose(listed, seat, name, secret=secret)
        if len(listed) > 1 or self._tells_secrets:
            self._note(Step("choose", chosen, seat, name, is_forced=len(listed) == 1), (seat,) if secret else None)
        return chosen

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        offers = self._offers(options)
        self.note_look()
        chosen = super().choose_together(offers, name)
        for place, ((seat, listed), own) in enumerate(zip(offers.items(), chosen, strict=True), 1):
            self._note(Step("choose", own, seat, name, together=place, is_forced=len(listed) == 1))
        return chosen

    def show(self, value: Any, to: int | None = None) -> None:
        super().show(value, to)
        if self.tells:
            seat = None if to is None else int(to)
            self._note(Step("show", value, seat), None if seat is None else (seat,))

    def count(self, name: str, amount: Any = 1, at: Any = None) -> None:
        super().count(name, amount, at)
        if self.tells and amount:
            self._note(Step("count", amount, name=name, fields={} if at is None else {"at": at}), ())

    def score(self, points: Any, seat: int | None = None) -> None:
        super().score(points, seat)
        if self.tells:
            self._note(Step("score", int(points), self.seat if seat is None else int(seat)), None if points else ())

    def say(self, text: Any, /, **fields: Any) -> None:
        super().say(text)
        if self.tells:
            self._note(said(str(text), **deepcopy(fields)), ())

    def note_look(self) -> None:
        """The seats see the state at each choice, and after each call."""
        if self._tells_secrets:
            self._check_marks()
            self._note(Step("look", self.state))

    @property
    def _tells_secrets(self) -> bool:
        return self.tells and bool(self.secrets)

    def _note(self, step: Step, known_to: tuple[int, ...] | None = None) -> None:
        """`known_to` holds in a game with secrets."""
        if self.tells:
            step = step._replace(value=deepcopy(step.value), known_to=known_to if self.secrets else None)
        self.steps.append(step)
