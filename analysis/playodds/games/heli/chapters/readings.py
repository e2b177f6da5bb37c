"""Which other readings of the rulebook would change the head start."""

from typing import Any

from playodds.analyses.balance import Balance
from playodds.games.heli.chapters import messages as say
from playodds.games.heli.chapters.head_start import starts_text
from playodds.games.heli.chapters.study import NOTICEABLE, Reading, Study
from playodds.games.heli.present.start_range import names
from playodds.model import hooks
from playodds.present import numbers
from playodds.present.report.common import stem
from playodds.present.report.page import Section, Table
from playodds.results.odds import always_ends


def finding(found: Study) -> str:
    matter = [
        say.WITH_START(reading=_label(found, own), start=_outcome(own)) for own in found.readings if own.changes_advice
    ]
    others = len(found.readings) - len(matter)
    if not matter:
        return say.NO_READING_MATTERS(others)
    return " ".join([say.READINGS_THAT_MATTER(readings="; ".join(matter)), *[say.OTHERS_DO_NOT(others)] * bool(others)])


def section(found: Study) -> Section:
    advised, seat = found.advised, found.advised.curve_seat
    header = say.READING(), say.FAIR_START(), say.WINS_FROM_ADVISED(seat=names(advised)[seat]), say.CHANGES_ADVICE()
    rows = [header, (say.AS_ADVISED(), _start(advised), numbers.percent(advised.share_after[seat]), "")]
    data = []
    for own in found.readings:
        share = own.odds.share[seat - (own.key == "first")]  # there every seat has moved up by one
        wins = numbers.marked(numbers.percent(share), own.odds)
        rows.append((_label(found, own), _outcome(own), wins, (say.YES if own.changes_advice else say.NO)()))
        data += [row | {"reading": _label(found, own)} for row in _rows(own)]
    note = numbers.source_note(*(own.odds for own in found.readings))
    if not all(own.fair for own in found.readings):
        note += " " + say.NOTICEABLE_MEANS(points=numbers.points(NOTICEABLE))
    return Section(
        say.READINGS(), [Table(stem(advised.game, "readings"), say.READINGS(), rows, data, note)], finding(found)
    )


def _label(found: Study, reading: Reading) -> str:
    if reading.key == "first":
        return say.OTHER_BEGINS(seat=names(found.advised)[1])
    if reading.key == "hard_misses":
        return say.HARD_AS_EASY() if reading.value == 1 else say.HARD_MISSES(factor=numbers.short_number(reading.value))
    return say.OTHER_READINGS[reading.key, reading.value]()


def _outcome(reading: Reading) -> str:
    if reading.fair:
        return _start(reading.fair)
    return say.NOT_SOLVED() if always_ends(reading.odds) else say.MAY_NOT_END()


def _start(result: Balance) -> str:
    return starts_text(result) if any(result.start) else say.NO_HEAD_START()


def _rows(reading: Reading) -> list[dict[str, Any]]:
    game: Any = reading.odds.game
    return [
        {"key": reading.key, "value": reading.value, "seat": seat, "name": name, "advised_start": game.start[seat]}
        | {"share": reading.odds.share[seat], "fair_start": reading.fair.start[seat] if reading.fair else None}
        | {"changes_advice": reading.changes_advice, "method": reading.odds.method}
        for seat, name in enumerate(hooks.names_of(game))
    ]
