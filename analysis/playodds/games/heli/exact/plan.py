"""Whether the fast solver suits a race, and what it will cost."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from playodds.games.heli.exact.slabs import MOST_WORKERS
from playodds.games.heli.exact.solo import Solo, Track
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper
from playodds.support.budget import EXACT_ANSWER, Budget

NEGLIGIBLE = 1e-13  # the chance that is unaccounted for when the solver stops
MOST_ROUNDS = 2**13  # slower pilots go to the general solver, which does not walk through the turns
SECONDS_PER_CELL, SECONDS_PER_CELL_BY_SLABS = 1.2e-9, 0.35e-9  # of one stage, on two cores
_MOST_KEPT_MASSES = 19  # with more, rounding takes back what the recurrence gains
_MOST_SPARED = 0.45  # the part of all rounds that it spares with so many


class Plan(NamedTuple):
    turns: Turns
    expected: float
    """About how many turns are followed until the rest is negligible, or known."""
    kept_masses: int
    """How many rounds' masses the `recurrence` may keep."""


def plan_for(game: HeliHopper, budget: Budget, grids: int, by_slabs: bool = False) -> Plan | None:
    """None if no pilot surely finishes in reasonable time. `grids` is how many are taken through each turn."""
    players, places = game.players, len(game.track) + 1
    track, solos = Track(game.track, game.overshoot == "stays"), [Solo(flyer) for flyer in game.race.flyers]
    cells, spots = float(places) ** players, max(len(flyer.opening) for flyer in game.race.flyers)
    purple = len(track.purple_results(solos)) + 1
    collisions = 16 * players * min(1, players / places) + 12
    memory = cells * (64 * grids + 16 + players + collisions) + 24.0 * players * purple * places**2
    memory += by_slabs * 24 * MOST_WORKERS * cells / places  # each worker has three slabs
    preparing = 2e-5 * players * len(set(game.track)) * spots
    # Pilots who never get anywhere have few states, so memory alone refuses only where finding out is slow.
    budget.require(EXACT_ANSWER(), memory * (preparing > 1), preparing)
    rounds = _rounds(track, solos)
    if rounds is None:
        return None
    # A small grid is quickly followed to the end, which keeps every digit of its least chances.
    kept = int(min(_MOST_KEPT_MASSES, max(0, budget.bytes - memory) / (8 * cells))) if by_slabs else 0
    rounds *= 1 - _MOST_SPARED * math.sqrt(kept / _MOST_KEPT_MASSES)
    stages = players * purple + (3 * players + 4) * max(1, spots / 18)
    seconds = cells * (SECONDS_PER_CELL_BY_SLABS if by_slabs else SECONDS_PER_CELL) + 1e-5
    budget.begin(EXACT_ANSWER(), memory, grids * players * rounds * stages * seconds)
    return Plan(Turns(track, solos, game.white_helps == "last-seat"), players * rounds, kept)


def _rounds(track: Track, solos: Sequence[Solo]) -> float | None:
    """From the worst start, if each flew alone. The matrices are squared, and the last doubling is interpolated."""
    powers = [track.rough_turn(solo) for solo in solos]
    rounds, before = 1, 1.0
    while rounds <= MOST_ROUNDS:
        running = math.prod(power.sum(axis=1).max() for power in powers)
        if running < NEGLIGIBLE:
            part = math.log(NEGLIGIBLE / before) / math.log(max(running, 1e-300) / before)
            return rounds * (1 + part) / 2 + 1
        powers, rounds, before = [power @ power for power in powers], 2 * rounds, running
    return None


def least_size(game: HeliHopper) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    flyers = game.race.flyers
    moving = sum(any(step for number in set(game.track) for step in own.results(number)) for own in flyers)
    states = game.players * math.perm(len(game.track) - max(game.start) + moving - 1, moving) / 2
    loop = states if any("move" in own.opening for own in flyers) else game.players
    return states, loop, 10 * loop
