"""What the children of Heli Hopper live through, exactly: copies of the grid keep apart the pasts that matter."""

from functools import reduce
from itertools import count

import numpy as np

from playodds.engines.story import Story
from playodds.games.heli.exact.plan import NEGLIGIBLE, plan_for
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper
from playodds.support.arrays import Array
from playodds.support.budget import FOLLOWING, Budget, solving
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

TOO_SLOW = Message("These pilots are too slow for an exact story of the race; simulate.")


def story(game: HeliHopper, half_time: int, budget: Budget) -> Story:
    players = game.players
    plan = plan_for(game, budget, grids=2 * players + 2)
    if not plan:
        raise TooLarge(TOO_SLOW())
    turns, expected = plan.turns, plan.expected
    axes = turns.grid.axes
    front = reduce(np.maximum, axes)
    sole = [(axis == front) & (sum(other == front for other in axes) == 1) for axis in axes]
    # By the last sole leader, or last, by none yet; before half time; and by a seat that was behind then.
    led, (early,), behind = ([np.zeros(turns.grid.shape) for _ in range(n)] for n in (players + 1, 1, players))
    led[-1][tuple(game.start)] = early[tuple(game.start)] = 1
    visits = np.zeros((players, *turns.grid.shape))
    changes = comeback = 0.0
    with solving(FOLLOWING, expected) as advance:
        for turn in count():
            mover = turn % players
            for seat in range(players):
                for before in set(range(players + 1)) - {seat}:
                    changes += led[before][sole[seat]].sum() * (before < players)
                    led[seat][sole[seat]] += led[before][sole[seat]]
                    led[before][sole[seat]] = 0
                behind[seat] += early * ((front >= half_time) & (axes[seat] < front))
            early[front >= half_time] = 0
            visits[mover] += (running := sum(led))
            if np.sum(running) < NEGLIGIBLE:
                break
            _play(turns, mover, early)
            _play(turns, mover, led[-1])
            for seat in range(players):
                changes += np.delete(_play(turns, mover, led[seat]), seat).sum()
                comeback += _play(turns, mover, behind[seat])[seat]
            advance(turn < expected - 1)
    margin = _margins(turns, visits)
    return Story(margin=margin, lead_changes=float(changes), comeback=float(comeback), half_time=half_time)


def _play(turns: Turns, mover: int, mass: Array) -> Array:
    """One turn in place. Returns each seat's wins."""
    turns.push(mover, mass.copy(), mass)
    return turns.grid.take_finished(mover, mass)


def _margins(turns: Turns, visits: Array) -> dict[int, float]:
    """The places that the runner-up had to go when the winning turn began."""
    grid = turns.grid
    chances = np.zeros(grid.goal + 1)
    for mover, seat in np.ndindex(grid.players, grid.players):
        winning, before = np.zeros((*grid.shape, 1)), np.zeros((*grid.shape, 1))
        for finisher, cells in reversed(grid.finishes(mover)):
            winning[cells] = finisher == seat
        turns.pull(mover, winning, before)
        runner_up = np.broadcast_to(reduce(np.maximum, grid.axes[:seat] + grid.axes[seat + 1 :]), grid.shape)
        chances += np.bincount(grid.goal - runner_up.ravel(), (visits[mover] * before[..., 0]).ravel(), len(chances))
    return {margin: chance for margin, chance in enumerate(chances.tolist()) if chance > 0}
