"""The family's page: from a typed board and tapped landings to a head start.

The browser sends `fields` and `spots` as typed, `pilots` in the order in which they sit, each with a name and tables
of counts, and the index of the `youngest`, or null while that is open.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playodds.analyses.balance import RESAMPLES, Balance, balanced
from playodds.engines.effort import Effort
from playodds.games.heli.app import messages as say
from playodds.games.heli.flights.reading import flown_in
from playodds.games.heli.flights.writing import blank_tally, format_flights
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import (
    DEFAULT_LANDINGS,
    MOST_PILOTS,
    TABLES,
    Pilot,
    checked_pilots,
    is_calculating,
    spot_name,
)
from playodds.games.heli.present.start_range import more_flights, plot_note
from playodds.games.heli.resampling import FEWEST_FLIGHTS
from playodds.games.heli.start_range import start_range
from playodds.model.seating import checked_name
from playodds.present import balance, numbers
from playodds.present.controls import Event, Page, summary_data
from playodds.results.plain import plain
from playodds.support import values
from playodds.support.errors import InputError, listed

USUAL_SPOTS = " ".join(filter(is_calculating, DEFAULT_LANDINGS))
MOST_SPOTS = 40
PATIENCE_SECONDS = 3
"""A family waits for this after every tap, so a race that takes longer to solve is simulated."""
GAMES_FOR_A_START = 20_000


class _Entries:
    """What was entered. `problems` has a message for each part that is wrong."""

    def __init__(self, request: Mapping[str, Any]) -> None:
        self.problems: dict[str, str] = {}
        self.fields = self._fields(str(request.get("fields", "")))
        self.spots = self._spots(str(request.get("spots", USUAL_SPOTS)))
        sent = values.entries("pilots", request.get("pilots"), MOST_PILOTS)
        self.pilots = [self._pilot(number, own) for number, own in enumerate(sent, 1)]
        names = [values.folded(pilot.name or "").rstrip(".,:;") for pilot in self.pilots]
        for pilot, name in zip(self.pilots, names, strict=True):
            if names.count(name) > 1:
                self.problems["names"] = say.SAME_NAME(name=pilot.name)
        youngest = request.get("youngest")
        self.youngest = None if youngest is None else values.whole("youngest", youngest, 0, len(sent) - 1)

    @property
    def in_turn_order(self) -> list[Pilot]:
        first = self.youngest or 0
        return self.pilots[first:] + self.pilots[:first]

    @property
    def calculating(self) -> list[str]:
        """The spots that were typed, and any others on which somebody has landed."""
        flown = (spot for pilot in self.pilots for spot in pilot.landings or () if is_calculating(spot))
        return list(dict.fromkeys([*self.spots, *flown]))

    def _fields(self, text: str) -> list[int]:
        """A phone's number pad has only a comma or a full stop to put between them."""
        words = re.findall(r"[^\s,.;]+", values.folded(text))
        for word in words:
            if not re.fullmatch(r"[0-9]{1,4}", word) or int(word) > values.LARGEST_NUMBER:
                self.problems["fields"] = say.BAD_FIELD(text=word[:20])
                return []
        return list(map(int, words))

    def _spots(self, text: str) -> list[str]:
        """Those that were typed. One that is wrong does not take the others' buttons away."""
        found = []
        for word in re.findall(r"(?:[-+x*\xd7] ?)?[^\s,;]+", values.folded(text))[:MOST_SPOTS]:
            try:
                spot = spot_name(word)
            except InputError:
                spot = ""
            if spot and is_calculating(spot):
                found.append(spot)
            else:
                self.problems.setdefault("spots", say.BAD_SPOT(text=word[:20]))
        return found

    def _pilot(self, number: int, sent: Any) -> Pilot:
        if not isinstance(sent, Mapping):
            raise InputError(say.NO_LANDINGS(number=number))
        (pilot,) = checked_pilots("pilots", [{key: sent[key] for key in TABLES if sent.get(key)}])
        try:
            name = checked_name(sent.get("name", ""))
        except InputError as error:
            name, self.problems["names"] = "", str(error)
        return replace(pilot, name=name or say.PILOT(number=number))


def head_start(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """The buttons and any mistakes, then the head start, then the same with its range, which takes longer."""
    entries = _Entries(request)
    yield {
        "type": "form",
        "spots": entries.calculating,
        "board": say.FIELD_COUNT(len(entries.fields)) if entries.fields else say.NO_BOARD(),
        "problems": entries.problems,
    }
    if entries.problems:
        return
    if grounded := [pilot.name for pilot in entries.pilots if not pilot.landings]:
        yield {"type": "wait", "text": say.FLY_FIRST(names=listed(grounded))}
        return
    if entries.youngest is None:
        yield {"type": "ask"}
        return
    game = HeliHopper(fields=entries.fields or None, flights=entries.in_turn_order)
    effort = replace(effort.aside(PATIENCE_SECONDS), plan=replace(effort.plan, games=GAMES_FOR_A_START))
    result = balanced(game, None, effort, resamples=0)
    yield _answer(result, entries)
    if doubt := start_range(game, result.start, game.last_start, effort, RESAMPLES):
        yield _answer(replace(result, uncertainty=doubt, start_interval=doubt.interval), entries)


def _answer(result: Balance, entries: _Entries) -> Event:
    names, ranges = result.game.names, result.start_interval or [None] * len(result.start)
    seats = list(zip(names, result.start, ranges, strict=True))
    ahead = {name: start for name, start, _ in seats if start}
    how_to = [_where(name, start, entries.fields) for name, start in ahead.items()]
    lines = []
    if result.uncertainty.too_few:
        lines.append(say.FLY_MORE(fewest=FEWEST_FLIGHTS))
    elif result.start_interval:
        lines.append(more_flights(result))
    # What the page for any game needs to show the same race.
    changes = {
        "flights": {"name": "flights.csv", "text": format_flights(entries.in_turn_order)},
        "start": list(map(str, result.start)),
        **({"fields": ", ".join(map(str, entries.fields))} if entries.fields else {}),
    }
    return {
        "type": "start",
        "verdict": " ".join(say.STARTS_AHEAD(start, name=name) for name, start in ahead.items()) or say.NOBODY_AHEAD(),
        "begins": say.BEGINS(name=names[0]),
        "uneven": say.STILL_UNEVEN(gap=numbers.points(result.gap_after)) if result.gap_after > 0.1 else None,
        "howTo": [*how_to, say.OTHERS_START() if ahead else say.ALL_START_ALIKE()],
        "seats": [
            {
                "name": name,
                "start": start,
                "range": span,
                "short": say.SHORT_START(start, name=name) if start else say.SHORT_NONE(name=name),
            }
            for name, start, span in seats
        ],
        "fields": result.game.track[1:],
        "madeUp": not entries.fields,
        "tooFew": result.uncertainty.too_few,
        "lines": lines,
        "note": plot_note(result),
        "details": summary_data(balance.summary(result)),
        "changes": changes,
    }


def _where(name: str, start: int, fields: list[int]) -> str:
    """How to find a start on the board, whose printed numbers do not count its fields."""
    if start == 1:
        return say.ON_THE_START_FIELD(name=name)
    counted = say.COUNT_FIELDS(name=name, count=start)
    return f"{counted} {say.PRINTED_THERE(number=fields[start - 1])}" if fields else counted


def flights_out(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """The youngest comes first, because the commands let a file's first pilot begin."""
    entries = _Entries(request)
    flown = [pilot for pilot in entries.in_turn_order if pilot.landings]
    if "names" in entries.problems or not flown:
        yield {"type": "problem", "text": entries.problems.get("names") or say.NO_FLIGHTS()}
    else:
        yield _file("flights.csv", format_flights(flown))


def template(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    entries = _Entries(request)
    yield _file("template.csv", blank_tally([pilot.name or "" for pilot in entries.pilots], entries.calculating))


def _file(name: str, text: str) -> Event:
    """Without the mark in front, Excel misreads names with accents."""
    return {"type": "file", "name": name, "text": "\ufeff" + text}


def flights_in(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    flown = flown_in(str(request.get("text")), str(request.get("name"))[:100])
    yield {"type": "pilots", "pilots": plain(flown), "notes": [note() for note in flown.notes]}


PAGE = Page(
    __package__,
    say.PAGE,
    tasks={"start": head_start, "flights-out": flights_out, "flights-in": flights_in, "template": template},
    data={"usualSpots": USUAL_SPOTS, "mostPilots": MOST_PILOTS},
)
