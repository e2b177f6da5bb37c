"""Best play on a tree of histories: one side's best reply, or the equilibrium of two. Best replies prove the regret."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from playodds.engines.solve.aims import SPEED_IS_FOR_ONE
from playodds.engines.solve.best_play import MOST_REGRET
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.trees.equilibrium import equilibrium
from playodds.engines.solve.trees.histories import Tree
from playodds.engines.solve.trees.sequences import Sequences, ZeroSum
from playodds.model.aims import Aim
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import SIMULATE, InputError, TooLarge
from playodds.support.messages import Message

_TREMBLE, _TIE, _ROUNDING = 1e-14, 1e-12, 2.0**-52
_LARGEST_DENOMINATOR = 10**6
_SECONDS_PER_FRACTION = 1e-4

NOT_OPPOSED = Message(
    "With secrets, best play for two sides needs one side's gain to be the other's loss, and here both can gain or "
    "lose together."
)
NO_FRACTIONS = Message(
    "The equilibrium of this game has no simple fractions that playodds can find. Solve it without fractions."
)
IN_FRACTIONS = Message("Working in exact fractions")


class Play:
    """The `policy` of all seats, in floats or in Fractions. `sides` are those of the `stakes` that have choices."""

    def __init__(self, tree: Tree, stakes: Stakes, policy: Array) -> None:
        self.tree, self.stakes, self.policy, self.is_exact = tree, stakes, policy.copy(), policy.dtype == object
        self._playing = [side for side, seats in enumerate(stakes.seats) if np.isin(tree.seats, seats).any()]
        self.sides = [Sequences(tree, stakes.seats[side]) for side in self._playing]
        self.gains = self.gains_for(stakes)
        first = [self.gains_for(stakes.aiming(Aim.WIN))] if stakes.aim is Aim.SPEED else []
        self.aims = list(zip(*first, self.gains, strict=True))
        """For each side: the gains that it plays for, and then those that decide among equals."""
        self.scale = max([1.0, *(float(abs(own).max()) for own in self.gains)])

    def gains_for(self, stakes: Stakes) -> list[Array]:
        """For each side: what every edge brings it."""
        graph, kind = self.tree.graph, self.policy.dtype
        if self._playing and (rewards := stakes.rewards(graph.labels)) is not None:
            return [rewards[:, side].astype(int).astype(kind)[graph.codes] for side in self._playing]
        worth = np.array([*stakes.worth, [0] * len(stakes)], kind)
        return [worth[:, side][np.minimum(graph.targets, len(graph.endings))] for side in self._playing]

    @property
    def trembling(self) -> Array:
        """The policy, in which every option has some chance."""
        return np.maximum(self.policy.astype(float), _TREMBLE)

    @cached_property
    def is_indifferent(self) -> bool:
        """Whether no choice matters."""
        return bool(self.sides) and all(self._is_constant(gains) for aims in self.aims for gains in aims)

    def are_opposed(self) -> bool:
        return self.stakes.are_opposed(self.tree.graph.labels) or self._is_constant(self.gains[0] + self.gains[1])

    def _is_constant(self, gains: Array) -> bool:
        """Whatever the sides choose. The mean is a polynomial in their chances, so two random policies tell."""
        dice, policy, means = np.random.default_rng(0), self.policy.astype(float), []
        for _ in range(2):
            for side in self.sides:
                policy[side.options] = side.chances_of(dice.random(len(side)))
            means.append((self.tree.flows(policy) * gains.astype(float)).sum())
        return bool(np.ptp(means) <= _TIE * self.scale)

    def reply(self, own: int, everywhere: bool) -> None:
        """Let a side choose best: in all its information sets, or else only in those that its own choices avoid."""
        side, policy = self.sides[own], self.policy
        kept = policy[side.options] * (not everywhere)
        kept[1:] *= np.repeat(side.plan_of(policy[side.options])[side.parents] > 0, side.sizes)
        kept[0], allowed, flows = policy[-1], np.ones(len(side), bool), side.flows(self.trembling)
        ties = _TIE * self.scale * self._arrivals(side, flows)
        for gains in self.aims[own]:
            if self.is_exact:  # where luck and the others do lead, floats must not decide
                allowed = side.reply(side.gradient(side.flows(policy) * gains), 0 * kept, allowed, kept)[1]
            chances, allowed = side.reply(side.gradient(flows * gains.astype(float)), ties, allowed, kept)
        policy[side.options] = chances

    def _arrivals(self, side: Sequences, flows: Array) -> Array:
        """By sequence: the sum of the flows with its last option."""
        return np.bincount(self.tree.options, flows, self.tree.count + 1)[side.options]

    def worths(self, gains: Sequence[Array]) -> Array:
        """By option of these sides: the mean of its side's gains from there on, given what the chooser knows."""
        worths = np.full(self.tree.count + 1, np.nan)
        for side, own in zip(self.sides, gains, strict=True):
            flows = side.flows(self.trembling)
            values = side.values(side.gradient(flows * own.astype(float)), self.policy[side.options].astype(float))
            worths[side.options] = values / np.maximum(self._arrivals(side, flows), np.finfo(float).tiny)
        return worths

    @cached_property
    def regret(self) -> float:
        """For the aim speed, that of the chance to win. The turns are the fewest among the options that keep it."""
        regret = 0.0
        for side, (gains, *_) in zip(self.sides, self.aims, strict=True):
            gradient = side.gradient(side.flows(self.policy) * gains)
            gap = side.values(gradient)[0] - side.values(gradient, self.policy[side.options])[0]
            steps = 4 * len(self.tree.levels) + np.bincount(side.on_edge).max() + np.bincount(side.parents).max()
            regret = max(regret, float(gap) + (0 if self.is_exact else float(_ROUNDING * steps * self.scale)))
        return regret

    @property
    def is_proved(self) -> bool:
        return self.regret <= MOST_REGRET * self.scale


def best_play(tree: Tree, stakes: Stakes, policy: Array, budget: Budget) -> Play:
    """The other seats keep to `policy`. If that is in Fractions, so is the answer, and its regret is 0."""
    if policy.dtype == object:
        edges = len(tree.options)
        budget.begin(IN_FRACTIONS(), 600.0 * edges, _SECONDS_PER_FRACTION * edges)
    play = Play(tree, stakes, policy)
    if len(play.sides) == 1:
        play.reply(0, everywhere=True)
    elif play.sides and not play.is_indifferent:
        if stakes.aim is Aim.SPEED:
            raise InputError(SPEED_IS_FOR_ONE())
        if not play.are_opposed():
            raise TooLarge(NOT_OPPOSED(), alternative=SIMULATE())
        first, second = play.sides
        game = ZeroSum(first, second, policy.astype(float), play.gains[0].astype(float))
        for side, chances in zip(play.sides, equilibrium(game, play.scale * MOST_REGRET / 2, budget), strict=True):
            play.policy[side.options] = _simplest(side, chances) if play.is_exact else chances
        for own in 0, 1, 0:
            play.reply(own, everywhere=False)
    if play.is_exact and play.regret:
        raise TooLarge(NO_FRACTIONS())
    return play


def _simplest(side: Sequences, chances: Array) -> Array:
    """The Fractions that these chances may stand for."""
    simple = np.array([Fraction(chance).limit_denominator(_LARGEST_DENOMINATOR) for chance in chances.tolist()])
    return side.chances_of(simple)
