"""An equilibrium of two opposed sides: by linear programs where they fit, and otherwise by regret matching."""

import numpy as np
from scipy import sparse

from playodds.engines.solve.trees.cfr import discounted_cfr
from playodds.engines.solve.trees.sequences import ZeroSum
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.budget import SOLVING, Budget

_SECONDS_TO_PROGRAM, _IF_INSISTED, _PATIENCE = 30, 3600, 4  # expected; and how many times that it may take
_BYTES_TO_PROGRAM = 2000  # for each payoff and sequence
_TOLERANCES = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
_TINY = (1e-2, 1e-3, 1e-4, 1e-6, 1e-9)


def equilibrium(game: ZeroSum, enough: float, budget: Budget) -> list[Array]:
    """Each side's chances, by sequence. Their regret is `enough` at most, as far as the work allowed reaches."""
    found, seconds = None, _IF_INSISTED if budget.insists else min(_SECONDS_TO_PROGRAM, budget.seconds)
    expected = 1e-7 * game.size**1.5  # fitted to games of poker and of dice
    if expected <= min(seconds, clock.MOMENT + clock.left() / 2) and game.size * _BYTES_TO_PROGRAM <= budget.bytes:
        with clock.for_all_questions():
            import scipy.optimize  # noqa: F401  (slow to import)
        found = _by_programs(game, enough, clock.now() + min(_PATIENCE * seconds, clock.MOMENT + clock.left() / 2))
    if not found or game.regret(found) > enough:
        found = min(filter(None, [found, discounted_cfr(game, enough, budget)]), key=game.regret)
    return _without_tiny_chances(game, found, enough)


def _by_programs(game: ZeroSum, enough: float, deadline: float) -> list[Array] | None:
    """An equilibrium may waste what an opponent's mistake gives it. So of all that guarantee the game's value, each
    side takes the plan that does best against random play."""
    with progress.bar(SOLVING()):
        if not (first := _Program(game, 0, deadline).solved()):
            return None
        plain, value = [side.chances_of(plan) for side, plan in zip(game.sides, first[:2], strict=True)], first[2]
        keen = []
        for own, (side, other) in enumerate([game.sides, game.sides[::-1]]):
            against = game.payoffs[own] @ other.plan_of(other.chances_of(np.ones(len(other))))
            found = _Program(game, own, deadline).solved(against, value * (1 - 2 * own))
            keen.append(side.chances_of(found[0]) if found else plain[own])
    return keen if game.regret(keen) <= max(enough / 100, game.regret(plain)) else plain


class _Program:
    """Its variables are one side's plan, what that guarantees in all, and what in each of the other's sets."""

    def __init__(self, game: ZeroSum, own: int, deadline: float) -> None:
        self._deadline = deadline
        mine, theirs = game.sides[own].constraints, game.sides[1 - own].constraints
        self._length, self._scale = mine.shape[1], abs(game.payoffs[0].data).max(initial=0) or 1
        self._replies = sparse.hstack([game.payoffs[1 - own] / self._scale, theirs.T])
        self._is_plan = sparse.hstack([mine, sparse.csr_array((mine.shape[0], theirs.shape[0]))])

    def solved(self, gradient: Array | None = None, value: float = 0) -> tuple[Array, Array, float] | None:
        """The plan that guarantees most, or else the best for `gradient` that guarantees `value`; then the dual
        solution, which is the other side's plan, and the guarantee. None if the time runs out."""
        from scipy.optimize import linprog

        length, (replies, variables) = self._length, self._replies.shape
        gains, bounds = np.eye(1, variables, length)[0], np.tile([-np.inf, np.inf], (variables, 1))
        bounds[:length, 0] = 0
        if gradient is not None:
            gains[:length], gains[length] = gradient / (abs(gradient).max() or 1), 0
            bounds[length, 0] = value / self._scale
        root = np.eye(1, self._is_plan.shape[0])[0]
        options = _TOLERANCES | {"time_limit": max(0.0, self._deadline - clock.now())}
        found = linprog(-gains, self._replies, np.zeros(replies), self._is_plan, root, bounds, options=options)
        if not found.success:
            return None
        return found.x[:length].clip(0), (-found.ineqlin.marginals).clip(0), found.x[length] * self._scale


def _without_tiny_chances(game: ZeroSum, chances: list[Array], enough: float) -> list[Array]:
    """As far as the regret allows."""
    most = max(enough / 100, game.regret(chances))
    for tiny in _TINY:
        cut = [side.chances_of(own * (own >= tiny)) for side, own in zip(game.sides, chances, strict=True)]
        if game.regret(cut) <= most:
            return cut
    return chances
