"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), on the sequence form's arrays.

The sides take turns. Each matches its chances to its regrets against the other's latest plan, and the mean of its
plans, in which later ones weigh more, nears an equilibrium.
"""

import math

import numpy as np

from playodds.engines.solve.kernels import Kernel, unsigned
from playodds.engines.solve.trees.sequences import ZeroSum
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.budget import SOLVING, Budget

_GAINS, _LOSSES, _PLANS = 1.5, 0.0, 2.0  # the paper's alpha, beta and gamma
_SECONDS, _IF_INSISTED, _WORK_PER_SECOND = 30, 600, 3e8  # work is payoffs and sequences, over all rounds
_FEWEST_ROUNDS, _MOST_ROUNDS, _WORK_BETWEEN_LOOKS = 300, 1e6, 2e7


def discounted_cfr(game: ZeroSum, enough: float, budget: Budget) -> list[Array]:
    """Each side's chances, after the round with the least regret. The work is counted, so that every run agrees."""
    work = _WORK_PER_SECOND * (_IF_INSISTED if budget.insists else min(_SECONDS, budget.seconds))
    most = int(np.clip(work / game.size, _FEWEST_ROUNDS, _MOST_ROUNDS))
    chances = [side.chances_of(np.ones(len(side))) for side in game.sides]
    best, least, done, due = [own.copy() for own in chances], math.inf, 0, 10
    plans = [side.plan_of(own) for side, own in zip(game.sides, chances, strict=True)]
    means, regrets, values = ([np.zeros(len(side)) for side in game.sides] for _ in range(3))
    first, second = (
        (payoffs.indptr.astype(np.uint32), payoffs.indices.astype(np.uint32), payoffs.data, *shape, *arrays)
        for payoffs, side, *arrays in zip(game.payoffs, game.sides, chances, regrets, values, plans, means, strict=True)
        for shape in [(side.bounds.astype(np.uint32), side.parents.astype(np.uint32))]
    )
    with progress.bar(SOLVING(), most) as advance, clock.share(0.6):  # the rest is for the proof and the odds
        while least > enough and done < most:
            rounds = min(due - done, math.ceil(_WORK_BETWEEN_LOOKS / game.size))
            for number in range(done + 1, done + rounds + 1):
                _update(*first, plans[1], number)
                _update(*second, plans[0], number)
            done, is_late = done + rounds, clock.is_up()
            advance(rounds)
            if done == due or is_late:
                found = [side.chances_of(mean) for side, mean in zip(game.sides, means, strict=True)]
                if (regret := game.regret(found)) < least:
                    best, least = found, regret
                due = min(most, done + 10 + done // 8)
            if is_late:
                break
    return best


@Kernel
def _update(
    rows: Array,
    columns: Array,
    payoffs: Array,
    bounds: Array,
    parents: Array,
    chances: Array,
    regrets: Array,
    values: Array,
    plan: Array,
    mean: Array,
    theirs: Array,
    number: int,
) -> None:
    """One side's part of the round with this number, against the plan `theirs`."""
    gains, losses = number**_GAINS / (number**_GAINS + 1), number**_LOSSES / (number**_LOSSES + 1)
    for sequence in range(len(values)):
        value = 0.0
        for entry in range(rows[sequence], rows[sequence + 1]):
            value += payoffs[unsigned(entry)] * theirs[columns[unsigned(entry)]]
        values[sequence] = value
    for back in range(len(parents)):
        own = unsigned(len(parents) - 1 - back)
        first, end, value, total = bounds[own], bounds[own + unsigned(1)], 0.0, 0.0
        for sequence in range(first, end):
            value += chances[unsigned(sequence)] * values[unsigned(sequence)]
        values[parents[own]] += value
        for sequence in range(first, end):
            regret = regrets[unsigned(sequence)] + values[unsigned(sequence)] - value
            regrets[unsigned(sequence)] = regret * (gains if regret > 0 else losses)
            chances[unsigned(sequence)] = max(regret, 0.0)
            total += max(regret, 0.0)
        scale, even = (1 / total, 0.0) if total > 1e-300 else (0.0, 1 / (end - first))
        for sequence in range(first, end):
            chances[unsigned(sequence)] = chances[unsigned(sequence)] * scale + even
    weight = number**_PLANS
    for own in range(len(parents)):
        reach = plan[parents[own]]
        for sequence in range(bounds[own], bounds[own + 1]):
            plan[unsigned(sequence)] = reach * chances[unsigned(sequence)]
            mean[unsigned(sequence)] += weight * plan[unsigned(sequence)]
