"""A strategy profile: what every seat chooses. The learners are settled first, and the best seats answer them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.best_play import MOST_REGRET, BestPlay, best_play
from playodds.engines.solve.choices import Choices, Mix
from playodds.engines.solve.components import ordered
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.sides import Sides
from playodds.model.scripts.strategies import BEST, Kind, Strategies
from playodds.results.odds import OPTIONS_TIE
from playodds.support.arrays import Array
from playodds.support.budget import Budget


@dataclass(frozen=True, eq=False)
class Profile:
    choices: Choices
    """Those of all seats that need the solver."""
    sides: Sides
    play: BestPlay
    """Of the best seats, once the learners' choices are made."""
    slips: Mix | None
    """The learners' choices."""
    regret: float
    one_of_many: bool
    """Both as in `BestPlay`, over the best seats' play and that which the learners copy."""
    options_tie: bool
    """Whether every option is as good as any other."""

    @classmethod
    def of(
        cls, choices: Choices, sides: Sides, play: BestPlay, slips: Mix | None = None, copied: BestPlay | None = None
    ) -> "Profile":
        plays = [each for each in (play, copied) if each and len(each.picked)]
        regret, one_of_many = max([0.0, *(p.regret for p in plays)]), any(p.one_of_many for p in plays)
        return cls(choices, sides, play, slips, regret, one_of_many, bool(plays) and all(p.picked.all() for p in plays))

    @property
    def equilibrium(self) -> bool | None:
        """None where best play is unique, and proved."""
        return False if self.regret > MOST_REGRET else self.one_of_many or None

    @property
    def caveats(self) -> dict[str, Any]:
        """Fields of `Odds`, for any result that rests on these choices."""
        return {"regret": self.regret, "equilibrium": self.equilibrium, "notes": (OPTIONS_TIE,) * self.options_tie}

    @property
    def chain(self) -> MarkovChain:
        return self.play.chain

    @cached_property
    def mix(self) -> Mix:
        best = np.isin(self.choices.owners, [seat for side in self.sides.seats for seat in side])
        picked = np.zeros(len(best), bool)
        picked[best] = self.play.picked
        mix = self.choices.evenly(picked)
        if self.slips is None:
            return mix
        return Mix(np.where(best, mix.codes, self.slips.codes + len(mix.chances)), mix.chances + self.slips.chances)

    @cached_property
    def table(self) -> PolicyTable:
        return self.choices.table(self.mix)

    def worth(self, seat: int, options: Array) -> Array:
        """What these options of a best seat are worth to it."""
        return self.play.values_of(int(self.sides.columns[seat]), self._targets[options]).clip(0, 1)

    @cached_property
    def _targets(self) -> Array:
        return self.choices.targets


def profile_of(space: StateSpace, strategies: Strategies, budget: Budget, exactly: bool) -> Profile:
    choices = Choices(ordered(space.explore(strategies, exactly)))
    best, learners = (
        [s for s, each in enumerate(strategies) if each.kind is kind] for kind in (Kind.BEST, Kind.LEARNER)
    )
    sides = Sides(space.game, best, choices.graph.endings)
    if not learners or not len(choices.nodes):
        return Profile.of(choices, sides, best_play(choices, sides, budget, exactly))
    all_open = len(best) + len(learners) == len(strategies)
    theirs = choices if all_open else Choices(ordered(space.explore((BEST,) * len(strategies), exactly)))
    everybody = Sides(space.game, range(len(strategies)), theirs.graph.endings)
    perfect = best_play(theirs, everybody, budget, exactly)
    slips = _slips(choices, perfect.picked if all_open else perfect.picked[_same_options(choices, theirs)], strategies)
    answer = best_play(Choices(choices.made(slips, learners)), sides, budget, exactly)
    return Profile.of(choices, sides, answer, slips, perfect)


def _same_options(ours: Choices, theirs: Choices) -> Array:
    """For each of our options, its number in a graph of the same game in which more choices are open."""
    keys = np.zeros(len(ours.graph.owners), np.uint64)
    keys[ours.graph.choice_nodes] = ours.graph.choice_keys
    order = np.argsort(theirs.graph.choice_keys)
    rows = order[np.searchsorted(theirs.graph.choice_keys, keys[ours.nodes], sorter=order)]
    return theirs.options_at(theirs.graph.choice_nodes[rows])


def _slips(choices: Choices, perfect: Array, strategies: Strategies) -> Mix:
    """With its skill a learner takes one of the `perfect` options, and otherwise any."""
    most = int(choices.sizes.max()) + 1
    shape = len(strategies), most, most
    kinds = choices.owners, choices.by_option(choices.sizes), choices.evenly(perfect).codes
    distinct, which = np.unique(np.ravel_multi_index(kinds, shape), return_inverse=True)
    chances = [Fraction(0)]
    for seat, size, equals in np.transpose(np.unravel_index(distinct, shape)).tolist():
        skill = strategies[seat].skill
        chances.append((1 - skill) / size + (skill / equals if equals else 0))
    codes = np.array([code if chance else 0 for code, chance in enumerate(chances)], np.uint32)
    return Mix(codes[1:][which], chances)
