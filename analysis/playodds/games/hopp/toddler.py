"""Hopp und Hui!, toddler variant: climb, slide, take a toy. The most toys win."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from playodds.games.hopp.slide import Places, climb, settled_slide
from playodds.model.builtin import AUTO, BuiltIn
from playodds.model.game import Finished, leaders
from playodds.present.labels import common_assumptions
from playodds.support import values


class State(NamedTuple):
    seat: int
    places: Places
    held: tuple[int, ...]
    left: int


@dataclass(frozen=True, kw_only=True)
class HoppToddler(BuiltIn):
    """Hopp und Hui! for toddlers. Without `toys` there are 7 for two players, and otherwise 10."""

    title = "Hopp und Hui!, toddler variant"

    players: int = 2
    toys: int = AUTO
    steps: int = 6
    pip_die: Sequence[int] = (1, 1, 2, 2, 3, 3)
    occupied: str = "knock"
    start: Any = AUTO
    held: Sequence[int] = AUTO
    seconds_per_turn: float = 12

    def turn(self, state: State) -> Iterator[tuple[int, State | Finished]]:
        seat, places, held, left = state
        following = (seat + 1) % self.players
        for pips, faces in Counter(self.pip_die).items():
            after, slid = climb(places, seat, pips, self.steps, self.occupied)
            if not slid:
                yield faces, State(following, after, held, left)
                continue
            now_held = (*held[:seat], held[seat] + 1, *held[seat + 1 :])
            yield faces, leaders(now_held) if left == 1 else State(following, after, now_held, left - 1)

    def advised_toys(self) -> range:
        """The toy counts that the rulebook advises."""
        return range(6, 9) if self.players == 2 else range(8, 13)

    def assumptions(self) -> list[str]:
        return [*common_assumptions(self.seconds_per_turn)]

    def __post_init__(self) -> None:
        places = settled_slide(self)
        toys = (7 if self.players == 2 else 10) if self.toys is None else self.toys
        self._settle(
            toys=values.whole("toys", toys, 1, values.MOST_TOYS),
            occupied=values.word("occupied", self.occupied, ["knock", "skip"]),
            held=values.numbers_by_seat("held", self.held, self.players, values.MOST_TOYS),
        )
        self._begin(places, State(0, places, tuple(self.held), self.toys))
