"""Best play for two sides that choose together: each such choice is a matrix game in the sweeps (Shapley, 1953).

The sweeps follow the first side's *lead*, half of what it gains more than the second. If one's gain is the other's
loss, that is the game itself. Otherwise it is a guess at an equilibrium. Either way, only the proof counts.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.solve import value_iteration
from playodds.engines.solve.best_play import MOST_REGRET, NARROW_TIE, BestPlay, Search
from playodds.engines.solve.choices import Choices, Mix, pruned
from playodds.engines.solve.end_components import nearest_the_end
from playodds.engines.solve.kernels import Kernel
from playodds.engines.solve.matrix_games import guarantees, mixes, slack_of
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.together import Tables, answering, plan, product
from playodds.engines.solve.value_iteration import TIE
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

_NEAR_ENOUGH = 1e-3  # a regret with which a result is still given
_LARGEST_DENOMINATOR = 10**6
_SECONDS_IN_PYTHON = 0.7
_BYTES_PER_EDGE, _BYTES_PER_AMOUNT = 220, 32  # at the peak; each option gets labels of its own

THREE_SIDES = Message("Where players choose at the same time, best play can be worked out for two sides at most.")
NOT_OPPOSED = Message(
    "No best play was found: the players choose at the same time, and what one side gains is not always "
    "what the other loses."
)
ALL_MAY_LOSE = Message(
    "No best play was found: the players choose at the same time, and the game can end with everybody losing. "
    "If that is meant as a draw, name all seats in turn.finish, so that they tie."
)
PARTNERS_MIX = Message(
    "No best play was found: partners who choose at the same time would have to toss a secret coin together."
)
MAY_GO_ON = Message(
    "No best play was found: the players choose at the same time and can keep the game going for ever, or nearly so. "
    "Such a game may have no best way to play."
)
STAND_OFF = Message(
    "No best play was found: the game can come to a stand-off, in which each side does best to wait until the other "
    "gives way. The odds depend on who does, and a rule that ends the waiting would settle them."
)
FIX_THE_OTHERS = Message("Let one side play best, and give the others a fixed strategy")
NO_FRACTIONS = Message(
    "Best play mixes its options here, with chances that are no simple fractions, and perhaps no fractions at all. "
    "Solve without fractions."
)


def mixed_play(together: list[Tables], choices: Choices, sides: Stakes, budget: Budget, exactly: bool) -> BestPlay:
    """Raises TooLarge where it finds no equilibrium, and Endless."""
    if len(sides) > 2:
        raise TooLarge(THREE_SIDES(), remedy=FIX_THE_OTHERS())
    each = _BYTES_PER_EDGE + _BYTES_PER_AMOUNT * len(choices.graph.labels.events)
    budget.require(value_iteration.FINDING_BEST_PLAY(), each * len(choices.graph.targets))
    _allow_python_more()
    search = _MixedSearch(choices, together, sides, budget)
    play, reason = search.play(sides.whole / 2), MAY_GO_ON if search.are_opposed else _why_unopposed(choices, sides)
    if sides.whole and not _ends(play):
        # The sweeps took waiting for a draw, and it is worth nothing. So let one side give way, and then the other.
        ending = [each for each in map(search.play, (0, 1)) if _ends(each) and _is_near(each)]
        gains = [sides.gains(each.chain)[0] for each in ending]
        if ending and np.ptp(gains) <= sum(each.regret for each in ending) + MOST_REGRET:
            play = min(ending, key=lambda each: each.regret)
        elif ending:  # to take either would favour a side for no reason
            reason = STAND_OFF
    if not _is_near(play):
        raise TooLarge((PARTNERS_MIX if search.needs_a_coin else reason)(), remedy=FIX_THE_OTHERS())
    return search.confirmed(play) if exactly else play


@cache
def _allow_python_more() -> None:
    """Once, since matrix games bring kernels of their own to load or compile."""
    Kernel.seconds_left += _SECONDS_IN_PYTHON


def _why_unopposed(choices: Choices, sides: Stakes) -> Message:
    won = (shares for shares, winners in zip(sides.worth, choices.graph.endings, strict=True) if winners)
    return ALL_MAY_LOSE if sides.whole and all(sum(shares) == 1 for shares in won) else NOT_OPPOSED


def _ends(play: BestPlay) -> bool:
    return not play.chain.absorption.trapped


def _is_near(play: BestPlay) -> bool:
    return play.regret <= _NEAR_ENOUGH * play.scale


class _MixedSearch(Search):
    def __init__(self, choices: Choices, together: list[Tables], sides: Stakes, budget: Budget) -> None:
        super().__init__(choices, sides, budget, together)
        self.are_opposed, self.needs_a_coin = sides.are_opposed(self.graph.labels), False
        self._lead = np.zeros(len(self.graph.labels.chances)) if self.rewards is None else self.rewards @ [0.5, -0.5]
        self._edges = choices.option_edges
        games = [(each.heads, self._edges[each.matrices(*self._axes(each))]) for each in together]
        self._matrices = value_iteration.Matrices.of(self.graph, games)

    def play(self, for_ever: float) -> BestPlay:
        """The sweeps begin with this value, and keep it where a side that is content with it can wait."""
        sides, values = self.sides, np.full(len(self.graph.owners), float(for_ever))
        values[: len(self.graph.endings)] = sides.worth_in_floats @ [0.5, -0.5] + sides.whole / 2
        settled = value_iteration.iterate(self.graph, values, self._lead, sides.seats[1], matrices=self._matrices)
        play = self._proved(self._mix(values, TIE), values)
        if settled and _is_near(play) and not play.is_proved:
            return min(play, self._proved(self._mix(values, NARROW_TIE), values), key=lambda each: each.regret)
        return play

    def _axes(self, tables: Tables) -> tuple[list[int], list[int]]:
        return tables.axes_of(self.sides.seats[0])

    def _mix(self, values: Array, tie: float) -> Mix:
        choices, graph = self.choices, self.graph
        worth, signs = values[choices.targets] + self._lead[graph.codes[self._edges]], 1 - 2.0 * self.sides.columns
        picked = choices.near_best(lambda _, options: worth[options] * signs[choices.owners[options]], tie)
        chances, is_plain = choices.evenly(picked).by_option, np.ones(len(picked), bool)
        for tables in self.together:
            axes = self._axes(tables)
            games = worth[tables.matrices(*axes)]
            for own, theirs, joint in zip(axes, (games, -games.transpose(0, 2, 1)), mixes(games, tie), strict=True):
                sizes = [tables.cells.shape[1 + axis] for axis in own]
                for axis, mix in zip(own, self._by_seat(theirs, joint, sizes, tie), strict=True):
                    tables.fill(chances, axis, mix)
                    is_plain[tables.levels[axis]] = False
        if self.may_stall and (choices.count(picked & is_plain) > 1).any():  # among equal options, head for the end
            owners = graph.owners.copy()
            owners[choices.nodes[~is_plain[choices.firsts]]] = CHANCE
            plain = Choices(pruned(replace(choices.weighed(Mix.of(chances)), owners=owners)))
            chances[is_plain] = plain.evenly(nearest_the_end(plain, picked[is_plain])).by_option
        return Mix.of(chances)

    def _by_seat(self, games: Array, joint: Array, sizes: list[int], tie: float) -> list[Array]:
        """Each partner mixes alone. Where that loses what their `joint` mix of rows gets, a plan may do."""
        if len(sizes) < 2:
            return [joint] * len(sizes)
        table = joint.reshape(-1, *sizes)
        alone = [
            np.moveaxis(table, 1 + axis, 1).reshape(len(table), size, -1).sum(2) for axis, size in enumerate(sizes)
        ]
        floor = guarantees(games, joint) - slack_of(games, tie)
        fails, is_safe = guarantees(games, product(alone)) < floor, games.min(axis=2) >= floor[:, None]
        by_plan = fails & is_safe.any(axis=1)
        self.needs_a_coin |= bool((fails & ~by_plan).any())
        if by_plan.any():
            for mix, taken in zip(alone, plan(is_safe[by_plan].reshape(-1, *sizes)), strict=True):
                mix[by_plan] = taken / taken.sum(axis=1, keepdims=True)
        return alone

    def _proved(self, mix: Mix, values: Array) -> BestPlay:
        """The odds are the only ones if the sides are opposed, and each one's mix ends the game against any reply."""
        weighed = self.choices.weighed(mix)
        self.one_of_many = not self.are_opposed or (self.may_stall and any(self.stalling_replies(weighed)))
        gains = values[:, None]
        if self.one_of_many or self.needs_a_coin:  # then the sweeps valued something else
            gains = self.values_under(weighed)[0]
        return self.proved(mix, gains)[0]

    def confirmed(self, play: BestPlay) -> BestPlay:
        """With the nearest simple fractions for its chances, if with those every option taken is exactly a best one."""
        from playodds.engines.solve.rational import best_exactly

        assert play.mix
        floats, which = np.unique(play.mix.by_option, return_inverse=True)
        chances = np.array([Fraction(chance).limit_denominator(_LARGEST_DENOMINATOR) for chance in floats])[which]
        if (np.add.reduceat(chances, self.choices.firsts) != 1).any():
            raise TooLarge(NO_FRACTIONS())
        mix = Mix.of(chances)
        weighed = self.choices.weighed(mix)
        for side in range(2):
            reply = Choices(pruned(answering(self.together, weighed, self.sides.others(side), exactly=True)[0]))
            taken = reply.graph.labels.chances[reply.graph.codes[reply.is_option]] > 0
            if len(taken):
                found = best_exactly(reply, self.sides, taken, self.budget, rounded=False)
                if not found or (found[0] != taken).any():
                    raise TooLarge(NO_FRACTIONS())
        return replace(self.played(mix, weighed, play.values), one_of_many=play.one_of_many)
