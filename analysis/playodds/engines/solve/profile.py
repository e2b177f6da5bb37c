"""A strategy profile: what every seat chooses. The learners are settled first, and the best seats answer them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve import value_iteration
from playodds.engines.solve.aims import aimed_play
from playodds.engines.solve.best_play import BestPlay
from playodds.engines.solve.choices import Choices, Mix, by_chance
from playodds.engines.solve.components import ordered
from playodds.engines.solve.end_components import Endless
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.together import Tables, against_mix, tables_of
from playodds.model.aims import Aim
from playodds.model.scripts.strategies import BEST, Kind, Strategies, all_like
from playodds.model.sides import AllBut
from playodds.results.odds import OPTIONS_TIE
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError

_MOST_NAMED = 3  # positions of a loop


@dataclass(frozen=True, eq=False)
class Profile:
    choices: Choices
    """Those of all seats that need the solver."""
    sides: Stakes
    play: BestPlay
    """Of the best seats, once the learners' choices are made."""
    slips: Mix | None
    """The learners' choices."""
    regret: float
    one_of_many: bool
    is_proved: bool
    """All three as in `BestPlay`, over the best seats' play and that which the learners copy."""
    options_tie: bool
    """Whether every option is as good as any other."""

    @classmethod
    def of(
        cls, choices: Choices, sides: Stakes, play: BestPlay, slips: Mix | None = None, copied: BestPlay | None = None
    ) -> "Profile":
        plays = [each for each in (play, copied) if each and len(each.picked)]
        regret, one_of_many = max([0.0, *(p.regret for p in plays)]), any(p.one_of_many for p in plays)
        is_proved, options_tie = all(p.is_proved for p in plays), bool(plays) and all(p.is_indifferent for p in plays)
        return cls(choices, sides, play, slips, regret, one_of_many, is_proved, options_tie)

    @property
    def equilibrium(self) -> bool | None:
        """None where best play is unique, and proved."""
        return (self.one_of_many or None) if self.is_proved else False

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
        own = self.play.picked if self.play.mix is None else self.play.mix.codes
        codes = np.zeros(len(best), own.dtype)
        codes[best] = own
        mix = self.choices.evenly(codes) if self.play.mix is None else Mix(codes, self.play.mix.chances)
        return mix if self.slips is None else mix.where(best, self.slips)

    @cached_property
    def table(self) -> PolicyTable:
        return self.choices.table(self.mix)

    def table_from(self, position: int) -> PolicyTable:
        """By position and trail, for the call at this position of the reachable chain."""
        return self.table

    def worth(self, seat: int, options: Array) -> Array:
        """What these options of a best seat are worth to it: its share, or the points or turns still to come.

        It is the worst infinity where the game then may not end, and nan where that was not worked out. Where
        seats choose together, it is the mean over the others' mixes.
        """
        side, graph = int(self.sides.columns[seat]), self.choices.graph
        rewards = self.sides.rewards(graph.labels)

        def after(these: Array | slice) -> Array:
            values = self.play.values_of(side, self._targets[these])
            if rewards is None:
                return values.clip(0, 1)
            return self.sides.aim.sign * (values + rewards[graph.codes[self.choices.is_option][these], side]) + 0.0

        return self._unseeing(after, options)

    def chances_to_win(self, options: Array) -> Array | None:
        """After each of these options, if the aim is speed."""
        return None if self.play.winning is None else self._chances(self.play.winning[:, 0], options)

    def chances_to_lose(self, seats: Array | int, options: Array) -> Array | None:
        """The chooser's, after each of these options of best seats, if `turn.lose` can end a game played to win."""
        if self._losing is None:
            return None
        by_side = np.array([self._chances(losing, options) for losing in self._losing])
        return by_side[self.sides.columns[seats], np.arange(len(options))]

    def _chances(self, by_node: Array, options: Array) -> Array:
        return self._unseeing(lambda these: by_node[self._targets[these]], options).clip(0, 1)

    def _unseeing(self, after: Callable[[Array | slice], Array], options: Array) -> Array:
        """`after` values options by what they lead to, which in a joint choice depends on the others' picks."""
        if not self._together:
            return after(options)
        return against_mix(self._together, after(slice(None)), self.mix.by_option)[options]

    @cached_property
    def _together(self) -> list[Tables]:
        return tables_of(self.choices)

    @cached_property
    def _losing(self) -> Array | None:
        """(sides, nodes). None too if the sweeps do not settle."""
        endings = self.choices.graph.endings
        if self.sides.aim is not Aim.WIN or not any(isinstance(winners, AllBut) for winners in endings):
            return None
        return self.from_every_node(self.sides.worth_in_floats.T == 0)

    def from_every_node(self, by_ending: Array) -> Array | None:
        """(columns, nodes): the mean of these chances (columns, endings), also where the choices never lead."""
        graph = by_chance(self.choices.weighed(self.mix), np.unique(self.choices.owners).tolist())
        values = np.zeros((len(by_ending), len(graph.owners)))
        values[:, : by_ending.shape[1]] = by_ending
        return values.clip(0, 1) if all(value_iteration.iterate(graph, own, None) for own in values) else None

    @cached_property
    def _targets(self) -> Array:
        return self.choices.targets


def profile_of(space: StateSpace, strategies: Strategies, budget: Budget, exactly: bool) -> Profile:
    try:
        return _profile_of(space, strategies, budget, exactly)
    except Endless as endless:
        states = list(dict.fromkeys(map(space.text_of, endless.positions[:100])))
        loop = ", ".join(states[:_MOST_NAMED] + ["…"] * (len(states) > _MOST_NAMED))
        raise InputError(endless.message(aim=strategies[0].aim, loop=loop)) from None


def _profile_of(space: StateSpace, strategies: Strategies, budget: Budget, exactly: bool) -> Profile:
    choices, aim = Choices(ordered(space.explore(strategies, exactly))), strategies[0].aim
    best, learners = (
        [s for s, each in enumerate(strategies) if each.kind is kind] for kind in (Kind.BEST, Kind.LEARNER)
    )
    sides = Stakes(space.game, best, choices.graph.endings, aim)
    if not learners or not len(choices.nodes):
        return Profile.of(choices, sides, aimed_play(choices, sides, budget, exactly))
    all_open = len(best) + len(learners) == len(strategies)
    theirs = choices if all_open else Choices(ordered(space.explore(all_like(BEST, strategies), exactly)))
    everybody = Stakes(space.game, range(len(strategies)), theirs.graph.endings, aim)
    perfect = aimed_play(theirs, everybody, budget, exactly)
    same = slice(None) if all_open else _same_options(choices, theirs)
    if perfect.mix is None:
        slips = _slips(choices, perfect.picked[same], strategies)
    else:
        slips = _slips_from_mix(choices, np.asarray(perfect.mix.chances)[perfect.mix.codes[same]], strategies)
    answer = aimed_play(Choices(choices.made(slips, learners)), sides, budget, exactly)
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


def _slips_from_mix(choices: Choices, perfect: Array, strategies: Strategies) -> Mix:
    """The same, where `perfect` has each option's chance, as a float or a Fraction."""
    skills = np.array([each.skill for each in strategies], perfect.dtype)[choices.owners]
    return Mix.of((1 - skills) / choices.by_option(choices.sizes).astype(perfect.dtype) + skills * perfect)
