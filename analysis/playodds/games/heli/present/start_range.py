"""How sure a head start is, in words. present/balance.py puts them beside the head start."""

from typing import Any

from playodds.analyses.balance import Balance
from playodds.games.heli import messages as say
from playodds.games.heli.resampling import FEWEST_FLIGHTS
from playodds.games.heli.start_range import StartRange
from playodds.model import hooks
from playodds.present import numbers
from playodds.results.messages import ILLUSTRATION
from playodds.support.errors import listed


def doubts(result: Balance) -> list[str]:
    doubt: StartRange = result.uncertainty
    if doubt.interval is None:
        return [say.RANGE_LEFT_OUT(flights=_flights(doubt))]
    lines = [fair_range(result)]
    if doubt.share_interval:
        low, high = (numbers.percent(chance, 0) for chance in doubt.share_interval[result.curve_seat])
        lines.append(say.CHANCE_COULD_BE(seat=names(result)[result.curve_seat], low=low, high=high))
    how = say.RANGE_SOLVED if doubt.method == "exact" else say.RANGE_ESTIMATED
    return [*lines, more_flights(result), how(resamples=numbers.number(doubt.resamples), seed=doubt.seed)]


def fair_range(result: Balance) -> str:
    doubt: StartRange = result.uncertainty
    ranges = [
        (say.PLACES_FOR if low < high else say.PLACE_FOR)(low=low, high=high, seat=seat)
        for seat, (low, high) in zip(names(result), doubt.interval or (), strict=True)
        if high
    ]
    if not ranges:
        return say.NONE_IN_ANY_RESAMPLE(flights=_flights(doubt))
    return say.FAIR_RANGE(flights=_flights(doubt), ranges=listed(ranges))


def more_flights(result: Balance) -> str:
    doubt: StartRange = result.uncertainty
    if not any(doubt.more_flights):
        return say.ENOUGH_FLIGHTS()
    if len(set(doubt.more_flights)) == 1:
        more = say.MORE_EACH(more=numbers.number(doubt.more_flights[0]))
    else:
        seats = zip(names(result), doubt.more_flights, strict=True)
        more = listed(say.MORE_BY(more=numbers.number(own), seat=seat) for seat, own in seats if own)
    return say.TOO_FEW_FOR_A_RANGE(fewest=FEWEST_FLIGHTS, more=more) if doubt.too_few else say.WOULD_HALVE(more=more)


def exact_if(result: Balance) -> str:
    return say.EXACT_IF_AS_FLOWN(last=result.complete_up_to)


def plot_note(result: Balance) -> str:
    lines = [say.RESTS_ON_FLIGHTS(flights=_flights(result.uncertainty), method=numbers.method_word(result))]
    if made_up := hooks.illustrations_of(result.game):
        lines.append(ILLUSTRATION(parts=listed(made_up)))
    return " ".join(lines)


def seat_columns(doubt: StartRange, seat: int) -> dict[str, Any]:
    low, high = doubt.interval[seat] if doubt.interval else (None, None)
    return {
        "start_low": low,
        "start_high": high,
        "flights": doubt.flights[seat],
        "more_flights": doubt.more_flights[seat],
    }


def names(result: Balance) -> list[str]:
    """Each pilot's own name, or else their seat."""
    return [name or seat for name, seat in zip(hooks.names_of(result.game), result.seats, strict=True)]


def _flights(doubt: StartRange) -> str:
    if len(set(doubt.flights)) == 1:
        return say.FLIGHTS_EACH(doubt.flights[0])
    return say.FLIGHTS_BY_SEAT(counts=listed(map(numbers.number, doubt.flights)))
