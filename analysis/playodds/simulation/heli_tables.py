"""The pilots' tables, in the form in which the Heli Hopper simulator draws from them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playodds.arrays import Array
from playodds.games.heli_hopper import HeliHopper

# What a spot does, besides advancing the figure by number * times + plus.
NOTHING, CALCULATING, MOVE, RED, BLUE, YELLOW, GREEN, MAGENTA, PURPLE, WHITE, BLACK = range(11)
_EFFECTS = {"off": NOTHING, "blank": NOTHING, "move": MOVE, "red": RED, "blue": BLUE, "yellow": YELLOW}
_EFFECTS |= {"green": GREEN, "magenta": MAGENTA, "purple": PURPLE, "white": WHITE, "black": BLACK}

# A pilot's tables. The hard flights follow, in the order red, blue, yellow.
ONCE, RETRIED, HARD = range(3)
FRACTION_BITS = 50


class Tables(NamedTuple):
    """Walker's alias method: a column is drawn, and is kept if a second draw is below its threshold."""

    thresholds: Array
    aliases: Array
    spots: Array
    """For each column: the effect, times and plus."""
    calls: Array
    """By seat and place: the column that the pilot calls on magenta, or -1."""
    track: Array


def tables_of(game: HeliHopper) -> Tables:
    pilots = [
        _flights(pilot.landings or game.landings, [pilot.red, pilot.blue, pilot.yellow])
        for pilot in game._seated
    ]
    names = sorted({name for flights in pilots for table in flights for name in table})
    names += ["blank*"] * (2 ** (len(names) - 1).bit_length() - len(names))
    spots = np.array([_meaning(name) for name in names])
    aliased = [[_alias([table.get(name, 0) for name in names]) for table in flights] for flights in pilots]
    thresholds, aliases = np.ascontiguousarray(np.moveaxis(np.array(aliased, np.uint64), 2, 0))
    calls = []
    for flights in pilots:
        weights = [(column, flights[ONCE].get(name, 0)) for column, name in enumerate(names)]
        hit = [(column, weight, *spots[column, 1:].tolist()) for column, weight in weights if weight]
        hit = [spot for spot in hit if spots[spot[0], 0] == CALCULATING]
        by_number = {number: _call(hit, number) for number in set(game.track)}
        calls.append([by_number[number] for number in game.track])
    return Tables(thresholds, aliases, spots, np.array(calls), np.array(game.track))


def anybody_advances(tables: Tables, game: HeliHopper) -> bool:
    used = {
        name for pilot in game._seated for name, weight in (pilot.landings or game.landings).items() if weight
    }
    hard = any(pilot.red or pilot.blue or pilot.yellow for pilot in game._seated)
    farthest = max(max(game.track) * times + plus for _, times, plus in map(_meaning, used))
    return hard or farthest > 0 or "black" in used or ("magenta" in used and tables.calls.max() >= 0)


def _flights(
    landings: Mapping[str, float], hard: list[Mapping[str, float] | None]
) -> list[dict[str, Fraction]]:
    def exact(table: Mapping[str, float]) -> dict[str, Fraction]:
        return {name: Fraction(str(weight)) for name, weight in table.items()}

    def retried(table: dict[str, Fraction]) -> dict[str, Fraction]:
        """Weights over all pairs of two launches, of which the second counts only after an `off`."""
        total, off = sum(table.values()), table.get("off", 0)
        return {name: (name != "off") * weight * total + off * weight for name, weight in table.items()}

    once = exact(landings)
    clumsy = {name: weight * (1 + (name == "off")) for name, weight in once.items()}
    return [once, retried(once), *(retried(exact(table) if table else clumsy) for table in hard)]


def _meaning(name: str) -> tuple[int, int, int]:
    if name[0] == "x":
        return CALCULATING, int(name[1:]), 0
    return (CALCULATING, 1, int(name)) if name[0] in "+-" else (_EFFECTS.get(name, NOTHING), 0, 0)


def _call(spots: list[tuple[int, Fraction, int, int]], number: int) -> int:
    gains = [(weight, max(0, number * times + plus) + 1, column) for column, weight, times, plus in spots]
    return max(((weight * gain, gain, column) for weight, gain, column in gains), default=(0, 0, -1))[2]


def _alias(weights: list[Fraction | int]) -> tuple[list[int], list[int]]:
    total = sum(weights)
    heights = [Fraction(weight) * len(weights) / total for weight in weights]
    aliases = list(range(len(weights)))
    short = [column for column, height in enumerate(heights) if height < 1]
    tall = [column for column, height in enumerate(heights) if height > 1]
    while short:
        column, donor = short.pop(), tall[-1]
        aliases[column] = donor
        heights[donor] -= 1 - heights[column]
        if heights[donor] <= 1:
            tall.pop()
            short += [donor] * (heights[donor] < 1)
    return [round(height * 2**FRACTION_BITS) for height in heights], aliases
