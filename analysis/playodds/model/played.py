"""A game as it was played, turn by turn. It is in no language yet: `present/match.py` puts it into words."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import repeat
from typing import Any, Literal, NamedTuple

from playodds.model.sides import Winners
from playodds.model.story import Scores
from playodds.support.messages import Message, Plural

LUCK = ("roll", "deal", "draw", "shuffle")
IN_THE_MIX = 0.01  # an option that best play takes less often counts as never taken


class Step(NamedTuple):
    """One thing that happened in a turn."""

    kind: Literal["roll", "deal", "draw", "shuffle", "choose", "choose unseen", "count", "score", "say", "show", "look"]
    value: Any
    """What luck gave, was chosen or shown, the amount, or the text. A "look" has the state, where the seats see it
    within a turn of a game with secrets."""
    seat: int | None = None
    """Who chose, scored or was shown something."""
    name: str = ""
    """Of the choice or the event."""
    fields: Mapping[str, Any] = {}
    """Those of the text, or an event's `at`."""
    known_to: tuple[int, ...] | None = None
    """The seats that saw its value, if not all did."""
    together: int = 0
    """Its place among picks that were made at the same time, from 1."""
    is_forced: bool = False
    """Whether it was the only option. That is noted only in a game with secrets, or beside other picks."""


def said(text: str | Message | Plural, /, **fields: Any) -> Step:
    """A sentence, with fields as in a game's `describe`."""
    return Step("say", text, fields=fields)


class Played(NamedTuple):
    """One turn, or the start of a game."""

    seat: int | None
    """None at the start."""
    steps: tuple[Step, ...]
    state: Any
    """After it, as the game's author knows it. None where the rules give no last state."""
    position: Any
    """The same, as `StateValues.shares_at` takes it. None once the game is over."""
    winners: Winners | None = None
    scores: tuple[Scores, ...] = ()
    """For a game with `scores`: after each call of `play` or `turn`."""
    picture: str = ""
    """A few short lines for a monospaced font, without words."""

    @property
    def rolls(self) -> tuple[Any, ...]:
        """Each result of luck, as `replay` takes them."""
        return tuple(step.value for step in self.steps if step.kind in LUCK)

    @property
    def chosen(self) -> tuple[Any, ...]:
        return tuple(step.value for step in self.steps if step.kind == "choose" and not step.is_forced)

    @property
    def events(self) -> dict[str, Any]:
        counts = [step for step in self.steps if step.kind == "count"]
        return {step.name: sum(own.value for own in counts if own.name == step.name) for step in counts}

    @property
    def points(self) -> Counter[Any]:
        """By seat."""
        points = Counter[Any]()
        for step in self.steps:
            if step.kind == "score":
                points[step.seat] += step.value
        return points


class Worths(NamedTuple):
    """What each option of a choice is worth to the chooser."""

    values: tuple[float, ...]
    measure: str = "share"
    """Or "lose" for the chance to lose, or an aim for the points or turns still to come."""
    method: str = "exact"
    """Or "learned", or "close" for play with secrets that is only near an equilibrium."""
    mix: tuple[float, ...] | None = None
    """How often best play takes each option, where it has to mix them."""

    @property
    def costs(self) -> list[float]:
        """By option: how much worse it is than the best."""
        sign = -1 if self.measure in ("lose", "low-score", "speed") else 1
        best = max(sign * value for value in self.values)
        costs = [0.0 if sign * value > best - 1e-9 else best - sign * value for value in self.values]
        # The options of a mix differ only by what the solver has left over.
        return [
            0.0 if chance > IN_THE_MIX else cost for cost, chance in zip(costs, self.mix or repeat(0), strict=False)
        ]


class Pending(NamedTuple):
    """A choice that a person has to make."""

    seat: int
    name: str
    options: tuple[Any, ...]
    """A built-in game may give each as a sentence, by `said`."""
    turn: Played
    """So far."""
    worths: Callable[[], Worths | None]
    together: bool = False
    """Whether others choose at the same time."""


Ask = Callable[[Pending], int]
"""Gives the index of an option, or breaks the game off with a BaseException."""
