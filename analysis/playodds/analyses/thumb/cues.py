"""All that a rule of thumb might look at, made from the shapes of a game's states and options alone.

Cues are offered freely, the plainest first. Those that fail on some sample, or tell nothing, are dropped later.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from playodds.analyses.thumb.rules import Cue
from playodds.model import hooks
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.referee import secrets_of
from playodds.model.scripts.state import State
from playodds.model.sides import Sides
from playodds.support.arrays import Array

PLACES = ("at", "pos", "position", "positions", "place", "places", "square", "squares")
"""Fields that say where pieces stand."""
HANDS = ("hand", "hands")
_MOST_NAMED = 24  # options, and likewise events
_MOST_PAIRS = 200
_OF_OTHERS = ("shared at", "other at")
_IS_NUMBER, _IS_TUPLE = "isinstance(o, int)", "isinstance(o, tuple)"


class Sample(NamedTuple):
    """One choice that came up."""

    s: State
    """In a game with secrets, as a function strategy gets it. So a cue that would peek fails."""
    turn: Any
    """It has `rolled` and `choice`."""
    me: int
    options: list[Any]
    previews: list[Any]
    """Each a `Preview`, or None where what follows may rest on something that the chooser does not know."""
    regrets: Array
    """By option: how much worse it is than the best."""
    stops: list[bool]
    """By option: whether it ends a turn that could go on."""
    follows: bool
    """Whether it comes up only if the turn has gone on from the sample before."""
    mix: Array
    """By option: how often the expert takes it."""
    may_mix: bool
    """Whether a rule may leave it to a die."""


class _Field(NamedTuple):
    name: str
    size: str
    """Makes a number of it, or of a seat's part: the number itself, a length or a sum."""
    is_by_seat: bool
    is_places: bool
    is_hidden: bool = False

    def part(self, state: str, seat: str = "me") -> str:
        return f"{state}.{self.name}" + f"[{seat}]" * self.is_by_seat

    def value_in(self, sample: Sample) -> Any:
        if self.is_hidden:
            return []
        return getattr(sample.s, self.name)[sample.me] if self.is_by_seat else getattr(sample.s, self.name)

    def of(self, state: str, seat: str = "me") -> str:
        return self.size.format(self.part(state, seat))

    def of_others(self, state: str) -> str:
        return f"[{self.of(state, 'p')} for p in range(len(s.{self.name})) if p != me]"

    def cues(self, if_by_seat: dict[str, str], if_shared: dict[str, str]) -> Iterator[Cue]:
        """From sources by kind."""
        if not self.is_places or self.size == "{}":  # nobody adds up the squares of several pieces
            for kind, source in (if_by_seat if self.is_by_seat else if_shared).items():
                yield Cue(kind, source, self.name, is_total=self.size != "{}")


def of_positions(game: Any, samples: Sequence[Sample]) -> Iterator[Cue]:
    teams = Sides.listed(game)
    yield from (Cue("team", f"me in {seats}", name) for name, seats in zip(teams.names, teams.seats, strict=False))
    for field in _fields(game, samples):
        own, best = field.of("s"), f"max({field.of_others('s')})"
        by_seat = {"own": own, "other": best, "anyone": f"max({own}, {best})"}
        yield from field.cues(by_seat | {"lead": f"{own} - {best}", "lag": f"{best} - {own}"}, {"shared": own})
        if not _see_ahead(samples):
            yield from _by_name(field, samples)
    if not (calls_on_turn(game, "draw") or calls_on_turn(game, "deal")):  # which set `rolled` too
        yield Cue("roll", "turn.rolled")


def of_options(game: Any, samples: Sequence[Sample]) -> Iterator[Cue]:
    fields = _fields(game, samples)
    are_pieces = any(_hold_the_options(field, samples) for field in fields if field.is_places)
    yield from _of_their_own([option for sample in samples for option in sample.options], are_pieces)
    yield Cue("rolled", "turn.rolled.count(o)")
    # What has been shuffled is luck still to come, though it lies in the state.
    is_open = not calls_on_turn(game, "shuffle")
    yield from (cue for field in fields for cue in _looked_up(field) if is_open or cue.kind not in _OF_OTHERS)
    if not _see_ahead(samples):
        yield from _by_parts(fields, samples)
    elif is_open:
        yield from _effects(game, samples, fields)


def _see_ahead(samples: Sequence[Sample]) -> bool:
    return all(sample.previews[0] for sample in samples)


def _by_name(field: _Field, samples: Sequence[Sample]) -> Iterator[Cue]:
    """Of a field that holds no number, such as a card or a bid: what it is, and the numbers in that."""
    own, values = field.part("s"), [field.value_in(sample) for sample in samples]
    if all(isinstance(value, str | Enum | tuple | None) for value in values):
        whose = "own" if field.is_by_seat else "shared"
        numbers = _numbers_in(own, values)
        yield from (Cue(f"{whose} part", source, field.name, place) for place, source in enumerate(numbers))
        for value in _commonest(value for value in values if not isinstance(value, tuple)):
            yield Cue(f"{whose} is", _equals(own, value), field.name, value)


def _by_parts(fields: list[_Field], samples: Sequence[Sample]) -> Iterator[Cue]:
    """Where rules cannot look ahead, they take an option apart, and compare it with what the chooser holds."""
    options = [option for sample in samples for option in sample.options]
    numbers = _numbers_in("o", options)
    guard = f"{numbers[0]} >= 0" if numbers else ""
    yield from (Cue("part number", source, value=place, guard=guard) for place, source in enumerate(numbers))
    for field in (field for field in fields if field.is_by_seat):
        own = field.part("s")
        for place, source in enumerate(numbers):
            yield Cue("part copies", f"{own}.count({source})", field.name, place, guard)
            yield Cue("part is own", f"{own} == {source}", field.name, place, guard)
        yield Cue("own copies", f"sum([o in item for item in {own}])", field.name)
        alike = f"sum([a == b for item in {own} for a, b in zip(item, o)])"
        yield Cue("in common", alike, field.name, guard=_IS_TUPLE)


def _numbers_in(source: str, values: list[Any]) -> list[str]:
    """Sources for the two numbers of a pair, or of a word such as "2x5". They give -1 for any other value."""
    found = {value: re.findall(r"\d+", value) for value in values if type(value) is str}
    pairs = {value: [*map(int, numbers)] for value, numbers in found.items() if len(numbers) == 2}
    pairs |= {v: [*v] for v in values if type(v) is tuple and [*map(type, v)] == [int, int] and min(v) >= 0}
    tables = [{value: pair[place] for value, pair in pairs.items()} for place in range(2)]
    return [f"{table!r}.get({source}, -1)" for table in tables if 1 < len(table) <= _MOST_PAIRS]


def _equals(source: str, value: Any) -> str:
    return f"{source}.name == {value.name!r}" if isinstance(value, Enum) else f"{source} == {value!r}"


def _of_their_own(options: list[Any], are_pieces: bool) -> Iterator[Cue]:
    plain = _commonest(option for option in options if isinstance(option, int | str | Enum | None))
    if len(plain) > 2:
        yield Cue("piece" if are_pieces else "number", "o", guard=_IS_NUMBER)
    for option in plain:
        kind = "option" if not are_pieces else "new piece" if option == min(0, *plain) else "piece on"
        yield Cue(kind, _equals("o", option), value=option)
    tuples = [option for option in options if isinstance(option, tuple)]
    if len(set(map(len, tuples))) > 1:  # several things at once, such as dice
        sizes = {
            "length": "len(o)",
            "largest": "max(o, default=0)",
            "sum": "sum(o)",
            "alike": "len(o) * (len(set(o)) == 1)",
        }
        yield from (Cue(kind, source, guard=_IS_TUPLE) for kind, source in sizes.items())
    elif words := _commonest(part for option in tuples for part in option if type(part) is str):  # such as cards
        yield Cue("number", "max([part for part in o if isinstance(part, int)], default=0)", guard=_IS_TUPLE)
        yield from (Cue("part", f"{word!r} in o", value=word, guard=_IS_TUPLE) for word in words)


def _looked_up(field: _Field) -> Iterator[Cue]:
    """A field at the option, or at one of its parts."""
    name, own = field.name, field.part("s")
    lists = {"piece at" if field.is_places else "shared at": f"s.{name}"}
    lists |= {"piece" if field.is_places else "own at": own} if field.is_by_seat else {}
    keys = {"o": "True"} | {f"o[{part}]": f"{_IS_TUPLE} and len(o) > {part}" for part in range(2)}
    for key, has_key in keys.items():
        is_index = f"{has_key} and isinstance({key}, int) and {key} >= 0"
        for kind, items in lists.items():
            for source in f"{items}[{key}]", f"len({items}[{key}])":
                yield Cue(kind, source, name, guard=is_index, safeguard=f"{key} < len({items})")
            yield Cue(kind, f"{items}.get({key}, 0)", name, guard=has_key)
        if field.is_by_seat and not field.is_places and name not in HANDS:
            theirs = f"max([row[{key}] for p, row in enumerate(s.{name}) if p != me])"
            yield Cue("other at", theirs, name, guard=is_index, safeguard=f"{key} < len({own})")
    if not field.is_places:
        yield Cue("own copies" if field.is_by_seat else "copies", f"{own}.count(o)", name)


def _effects(game: Any, samples: Sequence[Sample], fields: list[_Field]) -> Iterator[Cue]:
    yield Cue("win", "me in then.winners")
    noted = (name for sample in samples for then in sample.previews for name, _ in then.noted if isinstance(name, str))
    for name in _commonest(noted):
        yield from (Cue("event", f"then.counted({name!r}) > 0", name), Cue("events", f"then.counted({name!r})", name))
    for name in _commonest(then.choice for sample in samples for then in sample.previews if then.choice):
        yield Cue("choice", f"then.choice == {name!r}", name)
    yield Cue("again", "then.follows == me")
    yield Cue("points", "then.counted(me)")
    for field in fields:
        own, others = field.of("then.state"), f"sum({field.of_others('then.state')})"
        if field.is_places:
            yield from [Cue("progress", own), Cue("set back", others)][: 1 + field.is_by_seat]
        else:
            yield from field.cues({"own then": own, "others then": others}, {"shared then": own})
    if hooks.method(game, "scores"):
        yield Cue("score", "turn.game.scores(then.state)[me]")


def _commonest(values: Iterable[Any]) -> list[Any]:
    return [value for value, _ in Counter(values).most_common(_MOST_NAMED)]


def _fields(game: Any, samples: Sequence[Sample]) -> list[_Field]:
    found, secrets = [], secrets_of(game)
    for name in samples[0].s.__slots__:
        if name in secrets.hidden:
            found.append(_Field(name, "len({})", False, False, is_hidden=True))
            continue
        values = [getattr(sample.s, name) for sample in samples]
        is_by_seat = name in secrets.private or (game.players > 1 and all(_has_entries(game, own) for own in values))
        if name in secrets.private:
            parts = [value[sample.me] for value, sample in zip(values, samples, strict=True)]
        else:
            parts = [part for value in values for part in value] if is_by_seat else values
        is_places = name in PLACES or (not is_by_seat and _moves_like_pieces(name, samples[:200]))
        found.append(_Field(name, _size_of(parts), is_by_seat, is_places))
    return found


def _has_entries(game: Any, value: Any) -> bool:
    is_card = isinstance(value, tuple) and any(isinstance(part, str | Enum) for part in value)
    return isinstance(value, list | tuple) and len(value) == game.players and not is_card


def _moves_like_pieces(name: str, samples: Sequence[Sample]) -> bool:
    """Whether an option moves one of its numbers on, and by steps of many sizes."""
    if not _see_ahead(samples):
        return False
    try:
        steps = np.array(
            [
                np.subtract(getattr(then.state, name), getattr(each.s, name))
                for each in samples
                for then in each.previews
            ],
            int,
        )
    except (TypeError, ValueError):  # it is no row of numbers
        return False
    return steps.ndim == 2 and steps.min() == 0 and np.count_nonzero(steps, 1).max() == 1 and len(np.unique(steps)) > 3


def _size_of(values: list[Any]) -> str:
    if all(isinstance(value, dict) for value in values):
        return "sum({}.values())"
    if all(isinstance(value, Sized) for value in values):
        return "sum({})" if len(set(map(len, values))) == 1 else "len({})"
    return "{}"


def _hold_the_options(field: _Field, samples: Sequence[Sample]) -> bool:
    rows = map(field.value_in, samples)
    return all(
        isinstance(row, list) and all(option in row for option in each.options)
        for row, each in zip(rows, samples, strict=True)
    )
