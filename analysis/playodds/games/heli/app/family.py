"""The family's page: from a typed board and tapped landings to a head start.

The browser sends `fields` and `spots` as typed, `pilots` in the order in which they sit, each with a name and tables
of counts, and the index of the `youngest`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playodds.analyses.balance import RESAMPLES, Balance, balanced
from playodds.engines.effort import Effort
from playodds.games.heli.app import messages as say
from playodds.games.heli.flights.reading import parse_flights
from playodds.games.heli.flights.writing import format_flights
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
from playodds.support.errors import InputError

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
        self.youngest = values.whole("youngest", request.get("youngest", 0), 0, len(sent) - 1)

    @property
    def in_turn_order(self) -> list[Pilot]:
        return self.pilots[self.youngest :] + self.pilots[: self.youngest]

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
            raise InputError(f"Pilot {number} has no table of landings.")
        (pilot,) = checked_pilots("pilots", [{key: sent[key] for key in TABLES if sent.get(key)}])
        try:
            name = checked_name(sent.get("name", ""))
        except InputError as error:
            name, self.problems["names"] = "", str(error)
        return replace(pilot, name=name or say.PILOT(number=number))


def head_start(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """The buttons and any mistakes, then the head start, then the same with its range, which takes longer."""
    entries = _Entries(request)
    flown = (spot for pilot in entries.pilots for spot in pilot.landings or () if is_calculating(spot))
    yield {
        "type": "form",
        "spots": list(dict.fromkeys([*entries.spots, *flown])),
        "board": say.FIELD_COUNT(len(entries.fields)) if entries.fields else say.NO_BOARD(),
        "problems": entries.problems,
    }
    if entries.problems:
        return
    if grounded := [pilot.name for pilot in entries.pilots if not pilot.landings]:
        yield {"type": "wait", "text": say.FLY_FIRST(names=numbers.all_of(grounded))}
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
    ahead = [say.STARTS_ON(name=name, field=start) for name, start, _ in seats if start]
    lines = [say.OTHERS_START()] * bool(ahead)
    if result.uncertainty.too_few:
        lines.append(say.FLY_MORE(fewest=FEWEST_FLIGHTS))
    elif result.start_interval:
        lines.append(more_flights(result))
    lines += [say.STILL_UNEVEN(gap=numbers.points(result.gap_after))] * (result.gap_after > 0.1)
    # What the page for any game needs to show the same race.
    changes = {
        "flights": {"name": "flights.csv", "text": format_flights(entries.in_turn_order)},
        "start": list(map(str, result.start)),
        **({"fields": ", ".join(map(str, entries.fields))} if entries.fields else {}),
    }
    return {
        "type": "start",
        "verdict": " ".join(ahead) or say.ALL_START_ALIKE(),
        "seats": [{"name": name, "start": start, "range": span} for name, start, span in seats],
        "tooFew": result.uncertainty.too_few,
        "last": result.game.last_start,
        "lines": lines + [say.NO_BOARD()] * (not entries.fields),
        "note": plot_note(result),
        "details": summary_data(balance.summary(result)),
        "changes": changes,
    }


def flights_out(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """The youngest comes first, because the commands let a file's first pilot begin."""
    entries = _Entries(request)
    flown = [pilot for pilot in entries.in_turn_order if pilot.landings]
    if "names" in entries.problems or not flown:
        yield {"type": "problem", "text": entries.problems.get("names") or say.NO_FLIGHTS()}
    else:  # without the mark in front, Excel misreads names with accents
        yield {"type": "file", "name": "flights.csv", "text": "\ufeff" + format_flights(flown)}


def flights_in(request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    pilots = parse_flights(str(request.get("text")), str(request.get("name"))[:100])
    yield {"type": "pilots", "pilots": plain(pilots)}


PAGE = Page(
    __package__,
    say.PAGE,
    tasks={"start": head_start, "flights-out": flights_out, "flights-in": flights_in},
    data={"usualSpots": USUAL_SPOTS, "mostPilots": MOST_PILOTS},
)
