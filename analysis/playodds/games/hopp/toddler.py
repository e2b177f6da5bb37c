"""Hopp und Hui!, toddler variant: climb, slide, take a toy. The most toys win."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from playodds.games.hopp import assumptions, labels, messages, told
from playodds.games.hopp.common import MOST_TOYS, Hopp, Title
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.slide import Places, climb, knock_chances
from playodds.games.hopp.styles import Colour
from playodds.model.builtin import AUTO
from playodds.model.game import Finished, leaders
from playodds.model.telling import SILENT, Teller
from playodds.model.words import key
from playodds.results.odds import Odds
from playodds.support import values


class State(NamedTuple):
    seat: int
    places: Places
    held: tuple[int, ...]
    left: int


@dataclass(frozen=True, kw_only=True)
class HoppToddler(Hopp):
    """Hopp und Hui! for toddlers.

    Parameters
    ----------
    players : 2 to 4.
    toys : the toys in the sandbox; by default 7 for two players, and otherwise 10.
    steps : the steps of the slide.
    pip_die : the faces of the die.
    occupied : what a piece does on an occupied step: "knock" the other off, or "skip" to the next free step.
    start : each seat's step, for a head start or a game under way. Step 0 is the ground.
    held : each seat's toys so far, on top of `toys`.
    seconds_per_turn : turns a length into minutes.
    names : a name for each seat.
    first : who begins, as a name or a seat counted from 1. The lists by seat turn until that player is seat 1.

    Examples
    --------
    >>> game = po.HoppToddler(names=["Papa", "Ida"], start=[0, 2], first="Ida")
    >>> game.names, game.start
    (('Ida', 'Papa'), (2, 0))
    """

    title = Title(messages.TODDLER_TITLE)
    _by_seat = ("names", "start", "held")

    players: int = 2
    toys: int = AUTO
    steps: int = key(6, labels.STEPS)
    pip_die: Sequence[int] = key((1, 1, 2, 2, 3, 3), labels.PIP_DIE, hint=labels.FACES)
    occupied: str = key("knock", labels.OCCUPIED, values=labels.OCCUPIED_VALUES)
    start: Any = key(AUTO, labels.START, hint=labels.START_HINT, unit=labels.STEP)
    held: Sequence[int] = key(AUTO, labels.HELD)
    seconds_per_turn: float = 12
    names: Sequence[str] | None = None
    first: str | int | None = None

    def turn(self, state: State, teller: Teller = SILENT) -> Iterator[tuple[int, State | Finished]]:
        """Each way that the turn from `state` can go: the faces that lead there, and the next state or the end."""
        seat, places, held, left = state
        following = (seat + 1) % self.players
        for pips, faces in teller.luck(_faces(tuple(self.pip_die))):
            after, slid = climb(places, seat, pips, self.steps, self.occupied, teller)
            if not slid:
                yield faces, State(following, after, held, left)
                continue
            now_held = (*held[:seat], held[seat] + 1, *held[seat + 1 :])
            teller.say(told.TAKES_A_TOY, n=now_held[seat])
            if left == 1:
                teller.say(told.SANDBOX_EMPTY)
                teller.ends_in(State(following, after, now_held, 0))
                yield faces, Finished(*leaders(now_held).winners, scores=now_held)
            else:
                yield faces, State(following, after, now_held, left - 1)

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's toys in `state`."""
        return state.held

    def setbacks(self, state: State) -> tuple[float, ...]:
        """By seat: the chance of being knocked off in the turn from `state`."""
        if self.occupied == "skip":
            return (0.0,) * self.players
        return knock_chances(state.places, state.seat, self.pip_die)

    def advised_toys(self) -> range:
        """The toy counts that the rulebook advises."""
        return range(6, 9) if self.players == 2 else range(8, 13)

    def alternatives(self) -> dict[str, list[Any]]:
        """By key: the values that `tune` tries, all of which can be played with what is in the box."""
        return {
            "toys": list(range(self.players, 13)),
            "steps": [4, 5, 6],
            "occupied": ["knock", "skip"],
            "start": self._head_starts(),
        }

    def assumptions(self) -> list[str]:
        """Every assumption that a result for this setup rests on."""
        return assumptions.of_toddler(self)

    def _mean_toys_taken(self, odds: Odds) -> float:
        return self.toys

    def __post_init__(self) -> None:
        self._settle_slide()
        toys = (7 if self.players == 2 else 10) if self.toys is None else self.toys
        self._settle(
            toys=values.whole("toys", toys, 1, MOST_TOYS),
            occupied=values.word("occupied", self.occupied, ["knock", "skip"]),
            held=values.numbers_by_seat("held", self.held, self.players, MOST_TOYS),
        )
        self._turn_to_first(self.names)
        self._begin(self.start, State(0, self.start, tuple(self.held), self.toys))


def describe_toddler(game: HoppToddler) -> PlainSetup:
    return PlainSetup(
        players=game.players,
        steps=game.steps,
        start=tuple(game.start),
        move_die=tuple(game.pip_die),
        handful_die=(1,),
        colours=(Colour(game.toys, (0,) * game.players),),
        held=tuple(game.held),
        set_size=game.toys + 1,
        picks=("blind",) * game.players,
        swaps=("leader",) * game.players,
        occupied=game.occupied,
    )


@cache
def _faces(die: tuple[int, ...]) -> list[tuple[int, int]]:
    """How many show each number. Counting them anew would take a third of a turn's time."""
    return list(Counter(die).items())
