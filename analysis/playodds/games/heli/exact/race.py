"""The odds of a race: follow the chance of every position, turn by turn, until next to nothing is unknown."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

import numpy as np

from playodds.engines.explore.longest import longest_game
from playodds.games.heli.exact.plan import NEGLIGIBLE, Plan, plan_for
from playodds.games.heli.exact.recurrence import Outcome, Recurrence
from playodds.games.heli.exact.slabs import Race, Slabs
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper
from playodds.results.length import Length
from playodds.results.length_table import MOST_ENTRIES, LengthTable
from playodds.results.odds import Odds, chances_from
from playodds.support.budget import Budget, solving

FEWEST_CELLS_FOR_SLABS = 700_000


def solve(game: HeliHopper, budget: Budget) -> Odds | None:
    """None for pilots who are too slow to follow turn by turn, or may never finish."""
    # For two, a slab is a single row of cells, which is too short to pay.
    by_slabs = game.players > 2 and (len(game.track) + 1) ** game.players >= FEWEST_CELLS_FOR_SLABS
    if not (plan := plan_for(game, budget, grids=1, by_slabs=by_slabs)):
        return None
    race = Slabs(plan.turns).race(game.start) if by_slabs else _on_the_whole_grid(plan.turns, game.start)
    wins, running, error_bound = _outcome(race, plan)
    if error_bound > NEGLIGIBLE:
        return None
    table, won = LengthTable(np.append(0, wins.sum(axis=1).clip(0)), running), wins.sum(axis=0)
    turns = np.arange(len(table.pmf))
    mean = float(table.pmf @ turns + table.tail * len(turns))
    return Odds(
        game=game,
        **chances_from({(seat,): max(0.0, chance) for seat, chance in enumerate(won)}, game.players),
        unfinished=0.0,
        error_bound=error_bound,
        length=Length(lambda: table, mean=mean, longest=partial(longest_game, game, budget)),
    )


def _outcome(race: Race, plan: Plan) -> Outcome:
    players, wins, running = plan.turns.grid.players, [], 1.0
    recurrence = Recurrence(plan.kept_masses)
    with solving(total=plan.expected) as advance:
        for won, running, mass in islice(race, MOST_ENTRIES - 1):
            wins.append(won)
            advance(len(wins) < plan.expected)
            if running <= NEGLIGIBLE:
                break
            if len(wins) % players == 0 and (outcome := recurrence.outcome(wins, running, mass)):
                return outcome
    return Outcome(np.array(wins), max(0.0, running), error_bound=max(0.0, running))


def _on_the_whole_grid(turns: Turns, start: Sequence[int]) -> Race:
    """As `Slabs.race`."""
    mass, after = np.zeros(turns.grid.shape), np.zeros(turns.grid.shape)
    mass[tuple(start)] = 1
    for mover in cycle(range(turns.grid.players)):
        turns.push(mover, mass, after)
        mass, after = after, mass
        yield turns.grid.take_finished(mover, mass), float(mass.sum()), mass
