"""Numbers in plain words, in the reader's language."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import Any

from playodds.model import hooks
from playodds.model.game import Game
from playodds.present.messages import numbers as say
from playodds.results.labels import source_note as source_note
from playodds.support.messages import local_digits

_ROUNDING = 1e-12
_SOLVED_TO, _SELDOM, _NEAR = 1e-6, 0.04, 0.07  # of a mix; the last is a part of the rarer side's chance


def number(value: float | Fraction, digits: int = 0, *, sign: bool = False) -> str:
    """Such as 1,234.5, or in German 1.234,5."""
    return local_digits(f"{float(value):{'+' * sign}z,.{digits}f}")


def short_number(value: float | Fraction) -> str:
    """With as many digits as it needs, up to six: for numbers that a user typed."""
    return local_digits(f"{float(value):g}")


def percent(chance: float | Fraction, digits: int = 1) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    chance, least = float(chance), 10.0**-digits
    if chance <= 0 or chance >= 1 - _ROUNDING:
        text = "0" if chance <= 0 else "100"
    elif least / 2 <= 100 * chance < 100 - least / 2:
        text = number(100 * chance, digits)
    else:
        text = f"<{number(least, digits)}" if chance < 0.5 else f">{number(100 - least, digits)}"
    return say.PERCENT(number=text)


def points(difference: float) -> str:
    """A difference between two chances: "3.9 percentage points"."""
    return say.POINTS(number=in_points(difference))


def in_points(difference: float, *, sign: bool = False) -> str:
    """The same without its unit, for a column whose heading has it."""
    return number(100 * float(difference), 2 if 1e-9 < abs(difference) < 0.001 else 1, sign=sign)


def span(low: object, high: object) -> str:
    return say.RANGE(low=low, high=high)


def how_often(chance: float) -> str:
    """Such as "in 29 of 100 games". What is impossible usually reads better in a sentence of its own."""
    if chance <= 0 or chance >= 1 - _ROUNDING:
        return say.IN_NO_GAME() if chance <= 0 else say.IN_EVERY_GAME()
    if not 0.0005 < chance < 0.9995:
        return say.IN_ALMOST_NO_GAME() if chance < 0.5 else say.IN_ALMOST_EVERY_GAME()
    out_of = 100 if 0.0095 <= chance < 0.9905 else 1000
    return say.IN_SOME_GAMES(games=number(round(chance * out_of)), out_of=number(out_of))


def one_time_in(chance: float | Fraction, is_estimate: bool = False) -> str:
    """How often a mix takes an option: "one time in three", or "about two times in five" where that is not exact."""
    rarer = min(chance := float(chance), 1 - chance)
    if rarer < _SOLVED_TO:
        return say.NEVER() if chance < 0.5 else say.ALWAYS()
    if rarer < _SELDOM:
        return say.NOW_AND_THEN() if chance < 0.5 else say.ALMOST_ALWAYS()

    def roughness(part: Fraction) -> tuple[bool, float]:
        """The exact one comes first, then the simplest that is near, then the nearest."""
        return abs(part - chance) > _SOLVED_TO, max(abs(part - chance), _NEAR * rarer)

    parts = [Fraction(times, out_of) for out_of in range(2, 11) for times in range(1, out_of)]
    part = min([*parts, Fraction(1, 20), Fraction(19, 20)], key=roughness)
    sentence = say.HALF_THE_TIME if part == 0.5 else say.ONE_TIME_IN if part.numerator == 1 else say.TIMES_IN
    times, out_of = (say.COUNTS[n]() if n in say.COUNTS else number(n) for n in part.as_integer_ratio())
    text = sentence(times=times, out_of=out_of)
    return say.ABOUT(often=text) if is_estimate or roughness(part)[0] else text


def amount(value: float | None, digits: int = 0) -> str:
    """A number of turns or minutes, which may be unknown or infinite."""
    if value is None or value != value:
        return say.UNKNOWN()
    if value > 1e308:
        return say.ENDLESS() if value == math.inf else ">1e308"
    return number(value, digits) if value < 1e15 else local_digits(f"{float(value):.3g}")


def turns(count: float, digits: int = 0) -> str:
    """Such as "34 turns", or with digits "33.5 turns"."""
    whole = not digits and count < 1e15
    return say.TURNS(round(count)) if whole else say.MEAN_TURNS(number=amount(count, digits))


def minutes(count: float) -> str:
    """To the nearest minute, for a mean."""
    return say.MINUTES(max(1, round(count)))


def bound(most: float | None) -> str:
    """Rounded up to a tenth."""
    return amount(math.ceil(10 * most - 1e-9) / 10 if most is not None and math.isfinite(most) else most, 1)


def minutes_within(count: float) -> str:
    """Rounded up, for a bound: a game of 15.4 minutes is not over within 15."""
    return say.MINUTES(max(1, math.ceil(count - 1e-9)))


def minutes_limit(count: float) -> str:
    """As the user gave it."""
    return say.MINUTES(int(count)) if count == int(count) else say.BROKEN_MINUTES(number=short_number(count))


def clock(count: float, *, bound: bool = False) -> str:
    """Minutes, or seconds where they are few. Where the nearest minute would be too few for a `bound`, it is "under"
    the next one, so that equal turns never show as unequal minutes."""
    count = round(count, 9)  # a mean and a quantile that are equal may differ by rounding
    if count < 1.5:  # "1 minute" for every length would tell nothing apart
        return say.SECONDS(max(1, math.ceil(60 * count - 1e-9) if bound else round(60 * count)))
    is_under = bound and minutes_within(count) != minutes(count)
    return say.UNDER(minutes=minutes_within(count)) if is_under else minutes(count)


def turns_and_time(count: float, time: float | None, digits: int = 0, *, bound: bool = False) -> str:
    """Turns, with their `time` in minutes where that is known."""
    if time is None or not count < 1e15:
        return turns(count, digits)
    return say.TURNS_AND_MINUTES(turns=turns(count, digits), minutes=clock(time, bound=bound))


def duration(game: Game, count: float, digits: int = 0, *, bound: bool = False) -> str:
    """The same for a game whose turns all take `seconds_per_turn`."""
    return turns_and_time(count, hooks.minutes(game, count), digits, bound=bound)


def runs(counts: Iterable[int]) -> list[str]:
    """Whole numbers with each run of three or more as a range: ["1 to 4", "7"]."""
    found: list[str] = []
    for _, pairs in groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0]):
        run = [count for _, count in pairs]
        found += [span(run[0], run[-1])] if len(run) > 2 else map(str, run)
    return found


def method_word(result: Any) -> str:
    return say.EXACT() if result.method == "exact" else say.SIMULATED()


def method_text(result: Any) -> str:
    """The same, with the games and seed of a simulation."""
    return say.EXACT() if result.method == "exact" else say.SIMULATED_WITH(result.games, seed=result.seed)


def marked(text: str, result: Any) -> str:
    return text if result.method == "exact" else say.MARKED_SIMULATED(text=text)
