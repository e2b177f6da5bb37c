"""Hopp und Hui!, older children's variant: swap places, take handfuls, and win with a set or the most toys."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from playodds.games.hopp import messages as assumptions
from playodds.games.hopp import styles
from playodds.games.hopp.slide import Places, climb, settled_slide, swap
from playodds.games.hopp.styles import Colour
from playodds.model.builtin import AUTO, BuiltIn
from playodds.model.game import Finished, leaders
from playodds.present.labels import common_assumptions
from playodds.support import values
from playodds.support.errors import InputError, listed, shown

if TYPE_CHECKING:
    from playodds.games.hopp.policy import Policy

ARROW = "arrow"


class State(NamedTuple):
    seat: int
    places: Places
    colours: tuple[Colour, ...]


Outcomes = Iterator[tuple[Fraction, State | Finished]]


@dataclass(frozen=True, kw_only=True)
class HoppOlder(BuiltIn):
    """Hopp und Hui! for older children. Give `colours`, or `toys` to spread over four; the default is 20."""

    title = "Hopp und Hui!, older children's variant"
    _rivals = {"colours": "toys"}  # noqa: RUF012

    players: int = 2
    toys: int = AUTO
    colours: Sequence[int] = AUTO
    set_size: int = 5
    steps: int = 6
    pip_die: Sequence[int] = (1, 1, 2, 2, 3, 3)
    number_die: Sequence[Any] = (0, 1, 2, 3, 4, ARROW)
    picks: Sequence[str] = "collector"
    swaps: Sequence[str] = "leader"
    start: Any = AUTO
    seconds_per_turn: float = 12

    def turn(self, state: State) -> Outcomes:
        seat, places, colours = state
        following = (seat + 1) % self.players
        for face, chance in _chances(self.number_die):
            if face == ARROW:
                for other, choice in _chances(self._swap_partners(state)):
                    yield chance * choice, State(following, swap(places, seat, other), colours)
                continue
            after, slid = climb(places, seat, face, self.steps, "knock")
            if not slid:
                yield chance, State(following, after, colours)
                continue
            for pips, roll in _chances(self.pip_die):
                yield from self._handful(State(seat, after, colours), pips, chance * roll)

    def _handful(self, state: State, pips: int, chance: Fraction) -> Outcomes:
        """Take toys one at a time, until the handful is full, a set is complete or the sandbox is empty."""
        seat, places, colours = state
        left = sum(colour.left for colour in colours)
        sandboxes = {colours: chance}
        for to_take in range(min(pips, left), 0, -1):
            before, sandboxes = sandboxes, {}
            for colours, chance in before.items():
                for c, choice in _chances(self._picks(State(seat, places, colours), to_take)):
                    after = (*colours[:c], colours[c].taken_by(seat), *colours[c + 1 :])
                    if after[c].held[seat] == self.set_size:
                        yield chance * choice, Finished(seat)
                    else:
                        sandboxes[after] = sandboxes.get(after, 0) + chance * choice
        for colours, chance in sandboxes.items():
            if pips >= left:
                yield chance, leaders([sum(held) for held in zip(*(c.held for c in colours), strict=True)])
            else:
                yield chance, State((seat + 1) % self.players, places, colours)

    def _picks(self, state: State, to_take: int) -> list[int]:
        seat, places, colours = state
        if self.picks[seat] == "best":
            return self._policy.picks_at(seat, places, colours, to_take)
        every_toy = [c for c, colour in enumerate(colours) for _ in range(colour.left)]
        return styles.aimed_at(self.picks[seat], colours, seat, to_take, self.set_size) or every_toy

    def _swap_partners(self, state: State) -> list[int]:
        if state.seat in self._swap_choosers:
            return self._policy.swaps_at(*state)
        return styles.swap_partners(self.swaps[state.seat], state.places, state.seat)

    @property
    def _best_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if "best" in (self.picks[seat], self.swaps[seat])]

    @property
    def _swap_choosers(self) -> list[int]:
        """The seats whose swaps are `best` and have a choice to make."""
        has_choice = self.players > 2 and ARROW in self.number_die
        return [seat for seat, style in enumerate(self.swaps) if style == "best" and has_choice]

    @property
    def _needs_policy(self) -> bool:
        return "best" in self.picks or bool(self._swap_choosers)

    @cached_property
    def _policy(self) -> "Policy":
        from playodds.games.hopp.exact.best import best_policy  # only the solver knows what is best

        return best_policy(self)

    def advised_toys(self) -> range:
        """The rulebook gives no range, so advice looks at these."""
        return range(8, 21)

    def assumptions(self) -> list[str]:
        return [
            f"The toys come in {len(self.colours)} colours ({listed(self.colours)}); "
            "sources say four or five, and not how many of each.",
            assumptions.styles(tuple(self.picks), assumptions.PICKS),
            assumptions.styles(tuple(self.swaps), assumptions.SWAPS),
            assumptions.ARROW,
            assumptions.HANDFUL,
            *common_assumptions(self.seconds_per_turn),
        ]

    @classmethod
    def _overridden(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        if "toys" in changes and "colours" in {**keys, **changes}:  # spread these toys over those colours
            keys, others = ({key: value for key, value in own.items() if key != "toys"} for own in (keys, changes))
            return super()._overridden(keys, others).replace(toys=changes["toys"])
        return super()._overridden(keys, changes)

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        if changes.get("toys") is not None:
            colours = _colours(changes.get("colours") or self.colours, None)
            toys = values.whole("toys", changes["toys"], 1, values.MOST_TOYS)
            changes = {**changes, "colours": colours if sum(colours) == toys else _spread(toys, len(colours))}
        # A style that all seats share goes with any number of players.
        shared = {key: getattr(self, key)[0] for key in ("picks", "swaps") if len(set(getattr(self, key))) == 1}
        return super()._with_changes({**shared, **changes})

    def __post_init__(self) -> None:
        places = settled_slide(self)
        colours = _colours(self.colours, self.toys)
        self._settle(
            colours=colours,
            toys=sum(colours),
            set_size=values.whole("set_size", self.set_size, 1, values.LARGEST_NUMBER),
            number_die=tuple(map(_face, values.entries("number_die", self.number_die, values.MOST_FACES))),
            picks=values.words_by_seat("picks", self.picks, self.players, styles.PICKS),
            swaps=values.words_by_seat("swaps", self.swaps, self.players, styles.SWAPS),
        )
        if self.players > 2 and len(self._best_seats) > 1:
            raise InputError(
                f"Seats {listed(seat + 1 for seat in self._best_seats)} are best. Among {self.players} players "
                "only one seat can be: give picks and swaps as lists by seat, with best in one seat."
            )
        self._begin(places, State(0, places, tuple(Colour(left, (0,) * self.players) for left in colours)))


def _chances(equally_likely: Sequence[Any]) -> list[tuple[Any, Fraction]]:
    return [(item, Fraction(count, len(equally_likely))) for item, count in Counter(equally_likely).items()]


def _spread(toys: int, colours: int) -> tuple[int, ...]:
    return tuple(toys // colours + (colour < toys % colours) for colour in range(colours))


def _colours(given: object, toys: object) -> tuple[int, ...]:
    total = None if toys is None else values.whole("toys", toys, 1, values.MOST_TOYS)
    if given is None:
        return _spread(total or 20, 4)
    colours = values.wholes("colours", given, 0, values.MOST_TOYS, values.MOST_TOYS)
    values.whole("The sum of colours", sum(colours), 1, values.MOST_TOYS)
    if total not in (None, sum(colours)):
        raise InputError(f"toys is {total}, but colours add up to {sum(colours)}. Give only one of the two.")
    return colours


def _face(face: object) -> int | str:
    if isinstance(face, str) and values.folded(face) == ARROW:
        return ARROW
    try:
        return values.whole("number_die", face, 0, values.LARGEST_NUMBER)
    except InputError:
        raise InputError(
            f'number_die has the face {shown(face)}; give whole numbers from 0 to 1,000, or "arrow".'
        ) from None
