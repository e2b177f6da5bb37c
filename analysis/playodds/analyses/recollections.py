"""A solved game's information sets in a player's terms, and those of them that fit what a person reports."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from playodds.engines.explore.calls import as_list
from playodds.model.scripts.given import Positions, spelling
from playodds.model.scripts.given_views import GivenView
from playodds.model.scripts.marks import Private
from playodds.model.scripts.observing import Observing
from playodds.model.scripts.secrets import Unseen
from playodds.model.scripts.state import Position, State, copied, fields_of
from playodds.model.scripts.strategies import BEST
from playodds.model.scripts.turn import Script
from playodds.model.scripts.views import view_of
from playodds.results.labels import seat_labels
from playodds.support import progress
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

_MOST_EXAMPLES = 6

LISTING = Message("Listing choices")
NEVER_CHOOSES = Message("With these strategies, {seat} never has a choice of two or more options.")
NEVER_SEES = Message("{seat} never sees {name} = {given} at a choice of two or more options. It may be {examples}.")
NEVER_COMES = Message(
    "{seat} never comes to a choice in just that way. Check whose turn it is, and give what the seat sees now, or "
    "else the state at the start with all that was rolled and chosen since. One that comes up: {example}."
)
NEVER_THERE = Message("No game comes to this position.")
WHOLE_STATE = Message("In this game a seat can work out {fields} from what it has seen, so give that in full.")
WHO_ASKS = Message("That fits choices of several seats. Say whose it is with --chooser (in Python, chooser=).")
ANOTHER = Message("another", "example")
SAY_MORE = Message("That fits several positions, which {seat} can tell apart. Give {name} too: {examples}.")


class Heard(NamedTuple):
    """Rolls or choices, in the three ways in which a person may list them."""

    needed: tuple[Any, ...] = ()
    seen: tuple[Any, ...] = ()
    """With what was shown, and with choices of a single option."""
    whole: tuple[Any, ...] = ()
    """With `Unseen` for each that the seat did not see."""

    def then(self, later: "Heard") -> "Heard":
        return Heard(*(own + more for own, more in zip(self, later, strict=True)))

    def fits(self, given: list[Any]) -> bool:
        return any(len(own) == len(given) and all(map(_fits, given, own)) for own in self)


class Glimpse(NamedTuple):
    """What a seat has seen of one call, or of its part before a choice."""

    state: State
    mover: int
    rolls: Heard
    chosen: Heard
    view: State
    """At its end. The rest are those of the choice that it stops at."""
    name: str = ""
    options: tuple[Any, ...] = ()
    together: bool = False
    luck: tuple[Any, ...] = ()
    """All rolls, draws and deals of one game that looks like this."""


class Recollection(NamedTuple):
    """All that a seat knows at a choice."""

    first: int
    """Where its options begin in the policy's table."""
    seat: int
    calls: tuple[Glimpse, ...]

    @property
    def now(self) -> Glimpse:
        return self.calls[-1]

    @property
    def history(self) -> tuple[Any, ...]:
        """What was rolled, shown and chosen in earlier calls."""
        return tuple(value for call in self.calls[:-1] for value in (*call.rolls.seen, *call.chosen.seen))


class _Asked(BaseException):
    """Leaves `play` half way. It is no Exception, so that the script does not catch it."""


class _Witness(Observing):
    """Plays a call again, and notes what one seat sees of it."""

    followed = ()

    def glimpse(self, row: tuple[int, ...], trail: tuple[int, ...], seat: int) -> Glimpse:
        self._seat, self.forced, self._options = seat, list(trail)[::-1], ()
        self._heard, self._are_single = {"roll": Heard(), "chosen": Heard()}, [False]
        self._luck: list[Any] = []
        with suppress(_Asked):
            self.call(position := self.layout.position_in([*row]))
        before = self.state if self.in_setup else self.layout.state_at(position)
        state, view = view_of(before, seat), view_of(self.state, seat)
        rolls, chosen = self._heard.values()
        choice = self.choice, self._options, bool(self.together)
        return Glimpse(state, position[-1], rolls, chosen, view, *choice, tuple(self._luck))

    def open_choice(self, options: list[Any], seat: int) -> int:
        if seat != self._seat:  # who chooses together with it
            return 0
        self._options = tuple(options)
        raise _Asked

    def observe(self, seat: int | None, *what: Any) -> None:
        kind, value, is_seen = what[0], copied(what[1]), seat in (None, self._seat)
        if kind == "options":
            self._are_single.append(len(value) == 1)
        elif kind == "chosen":
            are_single, self._are_single = self._are_single[1:], [False]
            for pick, is_single in zip(value if self._is_joint else [value], are_single, strict=True):
                self._note(kind, pick, is_seen, not is_single)
        elif kind == "roll" or (kind == "shown" and is_seen):
            self._note("roll", value, is_seen, kind == "roll")

    def _offer(self, options: Any, seat: int | None, method: str) -> tuple[list[Any], int]:
        self._is_joint = method == "choose_together"
        return super()._offer(options, seat, method)

    def deal(self, pile: list[Any]) -> Any:
        return self._note("roll", super().deal(pile), False)

    def draw(self, weights: Any) -> int:
        return self._note("roll", super().draw(weights), False)

    def _note(self, kind: str, value: Any, is_seen: bool, is_needed: bool = True) -> Any:
        if is_seen or not self.in_setup:
            own = (value,) * is_seen
            self._heard[kind] = self._heard[kind].then(Heard(own * is_needed, own, (own or (Unseen(),)) * is_needed))
            self._luck += [value] * (kind == "roll" and is_needed)
        return value


def recollections_of(game: Script, profile: Any, seats: Sequence[int]) -> list[Recollection]:
    """Those of these seats, in the order of the profile's table."""
    table, glimpse, found = profile.table, cache(_Witness(game, (BEST,) * game.players).glimpse), []
    for first, key in progress.steps(sorted(zip(table.firsts.tolist(), table.keys.tolist(), strict=True)), LISTING()):
        if (seat := int(profile.seats[first])) in seats:
            calls = (glimpse(row, tuple(trail), seat) for row, trail in profile.example(key))
            found.append(Recollection(first, seat, tuple(calls)))
    return found


class Report:
    """What a person says of a choice. The state is that of some call's beginning, and the rolls and choices are those
    since. Or it is what the seat sees now, and they are the last ones that led to it, perhaps all."""

    def __init__(self, positions: Positions, state: Any, seat: int, rolls: Any, chosen: Any, asker: int) -> None:
        """It is the turn of `seat`. The choice is more likely that of `asker` than another's."""
        game: Any = positions.game
        self._positions, self._names = positions, seat_labels(game)
        self._state, self._seat, self._asker = state, seat, asker
        self._rolls, self._chosen = as_list(rolls), as_list(chosen)
        self.views = [GivenView(positions, state, own) for own in range(positions.game.players)]
        self._distances: dict[int, int | None] = {}

    def position_among(self, reached: set[Position]) -> Position:
        """The one that was given in full, or else the only one that looks like this to the asker."""
        with suppress(InputError):
            if (whole := self._positions.of(self._state, self._seat)) in reached:
                return whole
        states = {own: self._positions.layout.state_at(own) for own in reached if own[-1] == self._seat}
        views = {own: view_of(state, self._asker) for own, state in states.items()}
        distances = {own: self._distance(view, self._asker) for own, view in views.items()}
        if (least := min((own for own in distances.values() if own is not None), default=None)) is None:
            raise InputError(NEVER_THERE())
        first, *others = (own for own, distance in distances.items() if distance == least)
        if others:
            fields = fields_of(states[first]).items()
            unsure = (name for name, value in fields if any(getattr(states[own], name) != value for own in others))
            raise InputError(WHOLE_STATE(fields=listed(unsure)))
        return first

    def may_be_anothers(self, known: list[Recollection]) -> bool:
        """Whether choices were given that lead to none of these without something left out."""
        return bool(self._chosen) and all(any(rank[:2]) for each in known for rank in self._ranks(each))

    def fitting(self, known: list[Recollection]) -> list[Recollection]:
        """Those that fit best, which all look alike now."""
        ranks = [min(self._ranks(each), default=None) for each in known]
        if not (best := min(filter(None, ranks), default=None)):
            raise InputError(self._why_none([each for each in known if each.seat == self._asker], self._asker))
        alike: dict[str, list[Recollection]] = {}
        for each in (each for each, rank in zip(known, ranks, strict=True) if rank == best):
            alike.setdefault(repr((each.seat, each.now.view, each.now.name, each.now.options)), []).append(each)
        groups = list(alike.values())
        # A card that the seat has drawn tells which of them is meant. It never tells their histories apart.
        drawn = [own for own in groups if any(spelling(each.now.luck) == spelling(self._rolls) for each in own)]
        if len(groups) > 1 and len(drawn) != 1:
            raise InputError(self._what_is_missing([own[0] for own in groups]))
        return groups[0] if len(groups) == 1 else drawn[0]

    def _ranks(self, known: Recollection) -> Iterator[tuple[int, ...]]:
        """For each way to read the report as this one, how far-fetched that is."""
        is_other, rolls, chosen = known.seat != self._asker, Heard(), Heard()
        for back, call in enumerate(reversed(known.calls), 1):
            rolls, chosen = call.rolls.then(rolls), call.chosen.then(chosen)
            if len(rolls.needed) > len(self._rolls) or len(chosen.needed) > len(self._chosen):
                return
            if not (rolls.fits(self._rolls) and chosen.fits(self._chosen)):
                continue
            now, is_partial = known.now, any(own.rolls.needed or own.chosen.needed for own in known.calls[:-back])
            readings = (call.state, call.mover), (now.state, now.mover), (now.view, now.mover)
            for reading, (state, mover) in enumerate(readings):
                distance = self._distance(state, known.seat)
                if distance is not None and (mover == self._seat or not is_other):
                    yield distance, is_partial, is_other, mover != self._seat, reading > 0, back > 1

    def _distance(self, view: State, seat: int) -> int | None:
        """How many of the fields that were left out differ from `setup()`, and more than any if a hand had to be
        sorted. None if one that was given differs."""
        if id(view) not in self._distances:
            given, example = self.views[seat].fields, self._positions.layout.example
            others = [name for name, value in given.items() if not _fits(getattr(view, name), value)]
            fits = all(self._fits_if_sorted(view, name, seat) for name in others)
            fixed = example.keys() - given.keys() - set(self._positions.lucky_fields)
            differing = sum(not _fits(example[name], getattr(view, name)) for name in fixed)
            self._distances[id(view)] = differing + len(example) * len(others) if fits else None
        return self._distances[id(view)]

    def _fits_if_sorted(self, view: State, name: str, seat: int) -> bool:
        """Scripts keep a hand sorted, and a person lists it in any order."""
        given, entries = self.views[seat].fields[name], getattr(view, name)
        if (name, Private) in self._positions.layout.marks and isinstance(entries[seat], list):
            with suppress(TypeError):
                typed, own = (sorted(map(spelling, hand), key=repr) for hand in (given[seat], entries[seat]))
                if typed == own and entries[seat] == sorted(entries[seat]):
                    given = [*given[:seat], entries[seat], *given[seat + 1 :]]
        return _fits(entries, given)

    def _why_none(self, known: list[Recollection], seat: int) -> str:
        who = self._names[seat]
        if not known:
            return NEVER_CHOOSES(seat=who)
        views = {id(call.state): call.state for each in known for call in each.calls}
        views |= {id(each.now.view): each.now.view for each in known}
        for name, given in self.views[seat].fields.items():
            if not any(self._fits_if_sorted(view, name, seat) for view in views.values()):
                given, *values = self._plainest(name, seat, [given, *(getattr(each.now.view, name) for each in known)])
                return NEVER_SEES(seat=who, name=name, given=shown(given), examples=_examples(values))
        near = min(known, key=lambda each: self._distance(each.now.view, seat) is None).now
        return NEVER_COMES(seat=who, example=_as_typed(near))

    def _what_is_missing(self, several: list[Recollection]) -> str:
        seat, views = several[0].seat, [fields_of(each.now.view) for each in several]
        if any(each.seat != seat for each in several):
            return WHO_ASKS()
        values = {name: self._plainest(name, seat, [view[name] for view in views]) for name in views[0]}
        values["chosen"] = [list(each.now.chosen.seen) for each in several]
        values["rolls"] = [list(each.now.rolls.seen) for each in several]
        name = next((name for name, own in values.items() if len(set(map(repr, own))) > 1), "rolls")
        return SAY_MORE(seat=self._names[seat], name=name, examples=_examples(values[name]))

    def _plainest(self, name: str, seat: int, values: list[Any]) -> list[Any]:
        """Of a private field the seat's own entries, unless the others' lengths differ."""
        if (name, Private) not in self._positions.layout.marks:
            return values
        lengths = {(owner, getattr(own, "length", None)) for value in values for owner, own in enumerate(value)}
        owners = [owner for owner, length in lengths if length is not None]
        return values if len(owners) > len(set(owners)) else [value[seat] for value in values]


def _fits(value: Any, pattern: Any) -> bool:
    """`Unseen` in the pattern stands for anything, or for any list of its length."""
    if isinstance(pattern, Unseen):
        return pattern.length in (None, len(value) if isinstance(value, list) else getattr(value, "length", None))
    if isinstance(pattern, list | tuple) and isinstance(value, list | tuple):
        return len(value) == len(pattern) and all(map(_fits, value, pattern))
    return bool(value == pattern) or spelling(value) == spelling(pattern)


def _examples(values: list[Any]) -> str:
    texts = sorted(set(map(shown, values)), key=lambda text: (len(text), text))
    return listed(texts if len(texts) <= _MOST_EXAMPLES else [*texts[:_MOST_EXAMPLES], ANOTHER()], "or")


def _as_typed(call: Glimpse) -> str:
    since = {"rolls": list(call.rolls.needed), "chosen": list(call.chosen.needed)}
    return ", ".join([shown(call.state, 200), *(f"{name}={shown(own)}" for name, own in since.items() if own)])
