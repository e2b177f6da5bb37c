"""The odds of a race: follow the chance of every position, turn by turn, until next to none is left."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

import numpy as np

from playodds.engines.explore.longest import longest_game
from playodds.games.heli.exact.plan import NEGLIGIBLE, Plan, plan_for
from playodds.games.heli.exact.slabs import Slabs
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper
from playodds.results.length import Length, LengthTable
from playodds.results.odds import Odds, chances_from
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving

FEWEST_CELLS_FOR_SLABS = 700_000


def solve(game: HeliHopper, budget: Budget) -> Odds | None:
    """None for pilots who are too slow to follow turn by turn, or may never finish."""
    # For two, a slab is a single row of cells, which is too short to pay.
    by_slabs = game.players > 2 and (len(game.track) + 1) ** game.players >= FEWEST_CELLS_FOR_SLABS
    if not (plan := plan_for(game, budget, grids=1, by_slabs=by_slabs)):
        return None
    won = np.zeros(game.players)
    follow = Slabs(plan.turns).race if by_slabs else partial(_on_the_whole_grid, plan.turns)
    table = LengthTable.walk(_turns(follow(game.start), plan, won), NEGLIGIBLE)
    if table.tail > NEGLIGIBLE:
        return None
    turns = np.arange(len(table.pmf))
    mean = float(table.pmf @ turns + table.tail * len(turns))
    return Odds(
        game=game,
        **chances_from({(seat,): max(0.0, chance) for seat, chance in enumerate(won)}, game.players),
        unfinished=0.0,
        error_bound=table.tail,
        length=Length(lambda: table, mean=mean, longest=partial(longest_game, game, budget)),
    )


def _turns(race: Iterator[tuple[Array, float]], plan: Plan, won: Array) -> Iterator[tuple[float, float]]:
    """For each turn: the chances that it ends the race, and that the race goes on. Adds each seat's wins to `won`."""
    with solving(total=plan.expected) as advance:
        for turn, (ended, running) in enumerate(race):
            won += ended
            advance(turn < plan.expected - 1)
            yield max(0.0, float(ended.sum())), max(0.0, running)


def _on_the_whole_grid(turns: Turns, start: Sequence[int]) -> Iterator[tuple[Array, float]]:
    """As `Slabs.race`."""
    mass, after = np.zeros(turns.grid.shape), np.zeros(turns.grid.shape)
    mass[tuple(start)] = 1
    for mover in cycle(range(turns.grid.players)):
        turns.push(mover, mass, after)
        mass, after = after, mass
        yield turns.grid.take_finished(mover, mass), float(mass.sum())
