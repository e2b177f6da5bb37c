"""The pilots' tables in the form that the Heli Hopper simulator draws from: steps for each number."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import Pilot
from playodds.support.arrays import Array

# A step of 0 or more advances by that much. These are the others.
BACK, GREEN, PURPLE, WHITE, UNSURE = -1, -2, -3, -4, -5
_ACTIONS = {"green": GREEN, "purple": PURPLE, "white": WHITE}

# For each pilot and number: a turn with all that moves the figure just once, a flight on white, a result.
TURN, ON_WHITE, RESULT = range(3)
GUIDE_BITS = 11

Steps = dict[int, float]


class Tables(NamedTuple):
    """A draw's top bits find the step in `guide`. Where that is UNSURE, the whole draw is looked up in `edges`."""

    first: Array
    """By seat and place: the number of its TURN table."""
    guide: Array
    bounds: Array
    """Table t has the rows `bounds[t]` up to `bounds[t + 1]` of `edges` and `steps`."""
    edges: Array
    """A draw from 0 to 1 takes the first row of its table whose edge is above it."""
    steps: Array
    overshoot_stays: bool
    white_helps_last_seat: bool


def tables_of(game: HeliHopper) -> Tables:
    numbers, which = np.unique(game.track, return_inverse=True)
    pilots = list(dict.fromkeys(game.seated_pilots))
    tables = [table for pilot in pilots for number in numbers.tolist() for table in _steps(game, pilot, number)]
    first = [3 * (pilots.index(pilot) * len(numbers) + which) for pilot in game.seated_pilots]
    cells, guides, edges, steps = np.arange(2**GUIDE_BITS + 1) / 2**GUIDE_BITS, [], [], []
    for table in tables:
        own, chances = map(np.array, zip(*sorted(item for item in table.items() if item[1]), strict=True))
        ends = np.append(np.cumsum(chances[:-1]), 2)  # the last step takes whatever rounding leaves
        low, high = np.searchsorted(ends, cells[:-1], "right"), np.searchsorted(ends, cells[1:], "left")
        guides.append(np.where(low == high, own[low], UNSURE).astype(np.int32))
        edges.append(ends)
        steps.append(own)
    bounds = np.cumsum([0, *map(len, steps)])
    arrays = np.array(first, np.uint32), np.array(guides), bounds, np.concatenate(edges), np.concatenate(steps)
    return Tables(*arrays, game.overshoot == "stays", game.white_helps == "last-seat")


def _steps(game: HeliHopper, pilot: Pilot, number: int) -> tuple[Steps, Steps, Steps]:
    landings = pilot.landings or game.landings
    clumsy = {spot: weight * (game.hard_misses if spot == "off" else 1) for spot, weight in landings.items()}
    some_retry, all_retry = game.action_retries != "none", game.action_retries == "all"
    turn: Steps = defaultdict(float)
    for spot, chance in _launches(landings, retry=True).items():
        if spot in ("red", "blue", "yellow"):
            then = _flight(getattr(pilot, spot) or clumsy, number, some_retry)
        elif spot == "magenta":
            then = _called(landings, number, all_retry)
        else:
            then = {4 if spot == "black" else _ACTIONS.get(spot) or _step(spot, number): 1.0}
        for step, given in then.items():
            turn[step] += chance * given
    result = _flight(landings, number, all_retry)
    result[0] += result.pop(BACK, 0)
    return turn, _flight(landings, number, some_retry), result


def _launches(weights: Mapping[str, float], retry: bool) -> dict[str, float]:
    """With a retry, a spot comes from the first launch, or from the second after an `off`."""
    total = sum(weights.values())
    again = weights.get("off", 0) / total * retry
    return {spot: float(weight / total * ((spot != "off" or not retry) + again)) for spot, weight in weights.items()}


def _flight(weights: Mapping[str, float], number: int, retry: bool) -> Steps:
    steps: Steps = defaultdict(float)
    for spot, chance in _launches(weights, retry).items():
        steps[_step(spot, number)] += chance
    return steps


def _step(spot: str, number: int) -> int:
    if spot[0] == "x":
        return number * int(spot[1:])
    return max(0, number + int(spot)) if spot[0] in "+-" else BACK if spot == "move" else 0


def _called(weights: Mapping[str, float], number: int, retry: bool) -> Steps:
    gains = {spot: _step(spot, number) + 1 for spot, weight in weights.items() if weight and spot[0] in "x+-"}
    if not gains:
        return {0: 1.0}
    call = max(gains, key=lambda spot: (Fraction(str(weights[spot])) * gains[spot], gains[spot]))
    hit = _launches(weights, retry)[call]
    return {gains[call]: hit, 0: 1 - hit}
