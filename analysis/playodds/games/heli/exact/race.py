"""Heli Hopper: follow the probability of every position, turn by turn, until next to none is left."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from playodds.engines.exact.exploration import explore
from playodds.engines.exact.longest import longest_game
from playodds.games.heli.exact.grid import Grid
from playodds.games.heli.exact.turn import Flights, Turns
from playodds.games.heli.game import HeliHopper, State
from playodds.results.length import Length, Table
from playodds.results.odds import Odds, chances_from
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import PATIENCE_SECONDS, Budget

NEGLIGIBLE = 1e-13
NEGLIGIBLE_FOR_STARTS = 1e-10
MOST_ROUNDS = 2**13  # slower pilots go to the general solver, which does not walk through the turns
MOST_STATES = 40_000  # for the general solver: a turn in fractions takes about a millisecond
SECONDS_PER_CELL = 1.2e-9  # of one stage


def solve(game: HeliHopper, budget: Budget) -> Odds:
    plan = plan_for(game, budget, values=1)
    if plan:
        won = np.zeros(game.players)
        table = Table.walk(_turns(game, *plan, won), NEGLIGIBLE)
    if not plan or table.tail > NEGLIGIBLE:
        from playodds.engines.exact.chain import Chain

        return Chain(
            game, explore(game, budget, most_states=math.inf if budget.insists else MOST_STATES), budget
        ).odds()
    turns = np.arange(len(table.pmf))
    mean = float(table.pmf @ turns + table.tail * len(turns))
    return Odds(
        game=game,
        **chances_from({(seat,): max(0.0, chance) for seat, chance in enumerate(won)}, game.players),
        unfinished=0.0,
        error_bound=table.tail,
        length=Length(lambda: table, mean=mean, longest=partial(longest_game, game, budget)),
    )


def _turns(game: HeliHopper, turns: Turns, expected: float, won: Array) -> Iterator[tuple[float, float]]:
    mass, after = np.zeros(turns.grid.shape), np.zeros(turns.grid.shape)
    mass[tuple(game.start)] = 1
    with progress.bar("Solving", expected) as advance:
        for turn in count():
            turns.push(turn % game.players, mass, after)
            mass, after = after, mass
            ended = turns.grid.take_finished(turn % game.players, mass)
            won += ended
            advance(turn < expected - 1)
            yield max(0.0, float(ended.sum())), max(0.0, float(mass.sum()))


def start_shares(game: HeliHopper, budget: Budget) -> tuple[Array, Array]:
    """Every legal start, and each seat's share from there."""
    plan = plan_for(game, budget, values=game.players)
    if not plan:
        return _start_shares_by_chain(game, budget)
    turns, expected = plan
    grid, on_track = turns.grid, (slice(-1),) * game.players
    legal = grid.legal[on_track]
    values, before = (np.zeros((*grid.shape, game.players)) for _ in range(2))
    with progress.bar("Working back", expected) as advance:
        for rounds in range(4 * MOST_ROUNDS):
            for mover in reversed(range(game.players)):
                for seat, cells in reversed(grid.finishes(mover)):
                    values[cells] = np.eye(game.players)[seat]
                turns.pull(mover, values, before)
                values, before = before, values
            advance(game.players * ((rounds + 1) * game.players < expected))
            accounted = (values @ np.ones(game.players))[on_track]
            if accounted.min(where=legal, initial=1) > 1 - NEGLIGIBLE_FOR_STARTS:
                return np.argwhere(legal), values[on_track][legal] / accounted[legal, None]
    return _start_shares_by_chain(game, budget)


def _start_shares_by_chain(game: HeliHopper, budget: Budget) -> tuple[Array, Array]:
    from playodds.engines.exact.chain import Chain

    states = game.players * len(game.track) ** game.players
    budget.require("Solving every start for pilots this slow", states * 3e3, states * PATIENCE_SECONDS / MOST_STATES)
    starts = np.argwhere(Grid(len(game.track), game.players).legal[(slice(-1),) * game.players])
    graph = explore(game, budget, [State(0, tuple(places)) for places in starts.tolist()])
    return starts, Chain(game, graph, budget)._values[: len(starts), game.players : 2 * game.players]


def least_size(game: HeliHopper, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    flyers = game._race.flyers
    moving = sum(any(r for number in set(game.track) for r in own.results(number)) for own in flyers)
    states = game.players * math.perm(len(game.track) - max(game.start) + moving - 1, moving) / 2
    loop = states if any("move" in own.once for own in flyers) else game.players
    return states, loop, 10 * loop


def plan_for(game: HeliHopper, budget: Budget, values: int) -> tuple[Turns, float] | None:
    """The turn and about how often it is applied, or None if no pilot surely finishes in reasonable time."""
    players, places = game.players, len(game.track) + 1
    flights = [Flights(game, seat) for seat in range(players)]
    cells, spots = float(places) ** players, max(len(own.flyer.once) for own in flights)
    purple = len(set().union(*(own.results() for own in flights))) * any(own.colours["purple"] for own in flights)
    collisions = 16 * players * min(1, players / places) + 12
    memory = cells * (64 * values + 16 + players + collisions) + 24.0 * players * purple * places**2
    preparing = 2e-5 * players * len(set(game.track)) * spots
    # Pilots who never get anywhere have few states, so memory alone refuses only where finding out is slow.
    budget.require("The exact answer", memory * (preparing > 1), preparing)
    rounds = _rounds(flights)
    if rounds is None:
        return None
    stages = players * purple + (3 * players + 4) * max(1, spots / 18)
    budget.require("The exact answer", memory, values * players * rounds * stages * (cells * SECONDS_PER_CELL + 1e-5))
    return Turns(flights, Grid(len(game.track), players)), players * rounds


def _rounds(flights: list[Flights]) -> float | None:
    """About how many rounds pass until the race is over, all but surely, from the worst start."""
    powers = [own.alone() for own in flights]
    rounds, before = 1, 1.0
    while rounds <= MOST_ROUNDS:
        running = math.prod(power.sum(axis=1).max() for power in powers)
        if running < NEGLIGIBLE:
            part = math.log(NEGLIGIBLE / before) / math.log(max(running, 1e-300) / before)
            return rounds * (1 + part) / 2 + 1
        powers, rounds, before = [power @ power for power in powers], 2 * rounds, running
    return None
