"""Choose the few rules that lose least against an expert, over the choices that came up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, combinations, product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from playodds.analyses.thumb import cues
from playodds.analyses.thumb.cues import Sample
from playodds.analyses.thumb.rules import Condition, Cue, Rule, Rules, Way
from playodds.support import clock
from playodds.support.arrays import Array

MOST_RULES = 3
_PER_PART = 1.04  # each rule and each condition must lessen the loss by this factor
_SURE = 2  # standard errors, by which it must do so
_PER_CUE = 0.9995  # what counts of a gain, for each cue that is plainer
_MOST_LIMITS = 100
_TRIED = 4  # of the conditions that seem best for an either-or
_FEW = 1000  # samples, on which a cue is tried first
_BOTH_WAYS = ("shared", "own", "roll", "shared part", "own part", "shared is", "own is")
_MIXES = (1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (1, 5), (2, 5), (3, 5), (4, 5), (1, 10), (9, 10)  # times, out of
_MOST_IN_A_MIX, _SELDOM = 4, 0.01  # options; and the part of the samples that must be mixed for a rule to be
_ONE_WAY = {"win": 1, "again": 1, "alike": 1, "score": 1, "progress": 1, "set back": -1}


class _Scale(NamedTuple):
    """Conditions on one cue, each stricter than the one before."""

    conditions: list[Condition]
    met: Array
    """By sample: how many of them hold."""


class Table:
    """The samples of one choice. Arrays are (options, samples), filled up where a sample has fewer options.

    The options of an equilibrium's mix are all as good, until the others see through whoever keeps to one. So a rule
    also loses `fidelity` for each unit of its squared distance from the expert's mix.
    """

    fidelity = 0.0

    def __init__(self, game: Any, samples: Sequence[Sample]) -> None:
        self.choice = samples[0].turn.choice
        regrets = _spread(np.concatenate([sample.regrets for sample in samples]), samples)
        self._offered, self._regrets = ~np.isnan(regrets), np.nan_to_num(regrets)
        self._mixes = np.nan_to_num(_spread(np.concatenate([sample.mix for sample in samples]), samples))
        self._may_mix = samples[0].may_mix
        self._go_on = _spread(np.concatenate([sample.stops for sample in samples]), samples) == 0
        depths = np.array(
            [*accumulate((each.follows for each in samples), lambda depth, follows: (depth + 1) * follows)]
        )
        self._by_depth = [np.flatnonzero(depths == depth) for depth in range(1, depths.max() + 1)]
        few = samples[:: len(samples) // _FEW + 1]
        telling = (cue for cue in cues.of_options(game, few) if _tells_apart(_of_options(cue, few)))
        self._values = {cue: values for cue in telling if _tells_apart(values := _of_options(cue, samples))}
        self._others = {cue: self._only_other(cue) for cue in self._values}
        read = ((cue, _read(cue.source, samples)) for cue in cues.of_positions(game, samples))
        self._amounts = {cue: values for cue, values in read if len(values) and np.ptp(values) > 0}
        self._scales = [scale for cue in self._amounts for scale in self._scales_of(cue) if scale.conditions]

    def _scales_of(self, cue: Cue) -> Iterator[_Scale]:
        for sign in (1, -1) if cue.kind in _BOTH_WAYS else (1,):
            values = sign * self._amounts[cue]
            limits = np.unique(values)
            if len(limits) > _MOST_LIMITS:
                limits = np.unique(np.quantile(values, np.linspace(0, 1, _MOST_LIMITS), method="lower"))
            limits = limits[1:][(limits[1:] > 0) | (cue.kind in _BOTH_WAYS)]
            yield _Scale(
                [Condition(cue, sign, sign * int(limit)) for limit in limits], limits.searchsorted(values, "right")
            )

    def losses(self, rules: Iterable[Rule]) -> Array:
        """By sample: the regret of these rules, as often as they come there."""
        regret, going_on = self._played(rules)
        return regret * self._reach(going_on)

    def _played(self, rules: Iterable[Rule]) -> tuple[Array, Array]:
        """By sample: the mean regret of the options that these rules leave, and the chance that they do not stop."""
        chances = self._chances(rules)
        regret = (self._regrets * chances).sum(0)
        if self.fidelity:
            regret += self.fidelity * np.square(chances - self._mixes).sum(0)
        return regret, (self._go_on * chances).sum(0)

    def distance_of_random(self) -> float:
        return float(np.square(self._chances([]) - self._mixes).sum())

    def _chances(self, rules: Iterable[Rule]) -> Array:
        parts = [left * (chance / left.sum(0, np.float32)) for chance, left in self._left(rules)]
        return sum(parts[1:], parts[0])

    def is_settled_by(self, rules: Iterable[Rule]) -> bool:
        return all(left.sum(0).max() == 1 for _, left in self._left(rules))

    def _left(self, rules: Iterable[Rule]) -> Iterator[tuple[float, Array]]:
        """For each way that the dice of the mixes can fall: its chance, and the options that are left."""
        own = [rule for rule in rules if rule.choice == self.choice]
        for ways in product(*(rule.ways for rule in own)):
            left = self._offered
            for rule, way in zip(own, ways, strict=True):
                holds = np.ones(left.shape[1], bool)
                for cue, sign, limit in rule.conditions:
                    holds &= sign * self._amounts[cue] >= sign * limit
                signs = np.where(holds, way.sign, -rule.sign if rule.otherwise else 0).astype(np.float32)
                values = np.where(left, signs * self._values[way.cue], np.nan)
                left = left & ~(values < np.fmax.reduce(values))
            yield prod(way.times for way in ways) / prod(rule.out_of for rule in own), left

    def _reach(self, going_on: Array) -> Array:
        reach = np.ones_like(going_on)
        for later in self._by_depth:
            reach[later] = reach[later - 1] * going_on[later - 1]
        return reach

    def _gains(self, old: list[Rule], new: list[Rule]) -> Array:
        """By sample: what it saves to turn to the new rules there, and not one sample later in the turn.

        These add up to what the new rules save under a condition that goes on holding for the rest of a turn, as
        that of a rule to stop does. A rule to go on is taken the other way round.
        """
        (regret, going_on), (new_regret, new_going_on) = self._played(old), self._played(new)
        if new_going_on.sum() > going_on.sum():
            return -self._gains(new, old)
        afterwards = np.zeros_like(regret)
        for later in reversed(self._by_depth):
            afterwards[later - 1] = new_regret[later] + new_going_on[later] * afterwards[later]
        return self._reach(going_on) * (regret - new_regret + (going_on - new_going_on) * afterwards)

    def extensions(self, rules: list[Rule]) -> Iterator[tuple[float, list[Rule]]]:
        """Lists with one more rule, each with what that saves. Of cues that do the same, the plainer saves more."""
        now = self.losses(rules).sum()
        for place in {0, *(index + 1 for index, rule in enumerate(rules) if rule.choice == self.choice)}:
            head, tail = rules[:place], rules[place:]
            for rank, cue in enumerate(clock.in_time_for(self._values)):
                for rule in self._rules_with(cue, head, tail):
                    longer = [*head, rule, *tail]
                    yield (now - self.losses(longer).sum()) * _PER_CUE**rank, longer

    def _rules_with(self, cue: Cue, head: list[Rule], tail: list[Rule]) -> Iterator[Rule]:
        other = self._others[cue]
        signs = (1,) if other else (_ONE_WAY[cue.kind],) if cue.kind in _ONE_WAY else (1, -1)
        mixes = [Rule(self.choice, cue, 1, mix=mix) for mix in self._mixes_with(cue)]
        for rule in [*(Rule(self.choice, cue, sign) for sign in signs), *mixes]:
            yield rule
            for otherwise in [None, *[other] * bool(other and all(each.choice != self.choice for each in tail))]:
                without = [*head, *[Rule(self.choice, cue, -1)] * bool(otherwise), *tail]
                gains = self._gains(without, [*head, rule, *tail])
                for count in (1, 2) if other else (1,):
                    found = sorted(self._conditions(gains, count), key=lambda pair: -pair[0])
                    for _, conditions in found[: _TRIED if other else 1]:
                        yield rule._replace(conditions=conditions, otherwise=otherwise)

    def _mixes_with(self, cue: Cue) -> Iterator[tuple[Way, ...]]:
        """Those that begin with the option that this cue names: against all others, or of a few that are all."""
        if not (self.fidelity and self._may_mix and cue.kind == "option"):
            return
        named = {each: self._mixes[values == 1] for each, values in self._values.items() if each.kind == "option"}
        if 2 < len(named) == len(self._offered) <= _MOST_IN_A_MIX and self._offered.all():
            means = np.array([chances.mean() for chances in named.values()])
            for parts in dict.fromkeys(_in_lowest_terms(np.rint(means * out_of)) for out_of in range(3, 11)):
                ways = tuple(Way(own, each, 1) for own, each in zip(parts, named, strict=True) if own)
                if len(ways) > 1 and ways[0].cue == cue and sum(parts) <= _MIXES[-1][1]:
                    yield ways
        elif (mixed := named[cue][abs(named[cue] - 0.5) < 0.49]).size > _SELDOM * self._offered.shape[1]:
            likely = np.linspace(mixed.mean(), named[cue].mean(), 3)  # where it is mixed, or wherever it is offered
            near = sorted({min(_MIXES, key=lambda mix: abs(mix[0] / mix[1] - own)) for own in likely})
            for times, out_of in _MIXES if len(named) <= _MOST_IN_A_MIX else near:
                yield Way(times, cue, 1), Way(out_of - times, cue, -1)

    def _conditions(self, gains: Array, count: int) -> Iterator[tuple[float, tuple[Condition, ...]]]:
        """For each set of so many scales: the largest sum of gains within some limits, and those."""
        telling = np.flatnonzero(gains)
        for scales in combinations(self._scales, count):
            shape = [len(scale.conditions) + 1 for scale in scales]
            cells = np.ravel_multi_index([scale.met[telling] for scale in scales], shape)
            sums = np.flip(np.bincount(cells, gains[telling], np.prod(shape)).reshape(shape))
            for axis in range(count):
                sums = sums.cumsum(axis)
            sums = np.flip(sums)[(slice(1, None),) * count]
            best = np.unravel_index(sums.argmax(), sums.shape)
            yield sums[best], tuple(scale.conditions[index] for scale, index in zip(scales, best, strict=True))

    def sharpened(self, rule: Rule) -> Rule:
        """A card that is at most the lowest of all is just that card."""
        ends = [
            each._replace(sign=-each.sign)
            for each in rule.conditions * (rule.choice == self.choice and bool(self.fidelity))
            if each.cue.kind == "own" and each.sign * each.limit == (each.sign * self._amounts[each.cue]).max()
        ]
        return rule._replace(conditions=(*rule.conditions, *ends))

    def _only_other(self, cue: Cue) -> Cue | None:
        """If the cue names an option that always stands against the same one: that one's cue."""
        if cue.kind != "option":
            return None
        named = [each for each in self._values if each.kind == "option" and each != cue]
        there = (self._values[cue] == 1).any(0)
        rest = self._offered & (self._values[cue] == 0)
        return next((each for each in named if ((self._values[each] == 1) == rest)[:, there].all()), None)


def _in_lowest_terms(parts: Array) -> tuple[int, ...]:
    whole = parts.astype(int)
    return tuple((whole // np.gcd.reduce(whole)).tolist())


def _read(source: str, samples: Sequence[Sample], inner: str = "") -> Array:
    """Empty for a cue that does not fit this game. An option that it does not speak of gets nan."""
    with suppress(Exception):  # it may fail in any way, as may the game's own `scores`
        values = eval(f"[{source} for s, turn, me, options, previews, *_ in samples {inner}]", {"samples": samples})
        if set(map(type, values)) <= {int, bool, type(None)}:
            return np.array(values, np.float32)
    return np.zeros(0)


def _of_options(cue: Cue, samples: Sequence[Sample]) -> Array:
    values = _read(f"({cue.source}) if {cue.guard} else None", samples, "for o, then in zip(options, previews)")
    return _spread(values, samples) if len(values) else np.zeros((1, 0))


def _tells_apart(values: Array) -> bool:
    return bool((np.fmax.reduce(values) > np.fmin.reduce(values)).any())


def _spread(by_option: Array, samples: Sequence[Sample]) -> Array:
    sizes = np.array([len(sample.options) for sample in samples])
    spread = np.full((sizes.max(), len(sizes)), np.nan, np.float32)
    spread.T[np.arange(sizes.max()) < sizes[:, None]] = by_option
    return spread


def fitted(tables: Sequence[Table], least_gain: float) -> Rules:
    """Add the best rule and choose the earlier ones anew, again and again. Of these lists, take the cheapest:
    each rule and each condition must earn its place."""

    def losses(rules: list[Rule]) -> Array:
        return np.concatenate([table.losses(rules) for table in tables])

    def cost(rules: list[Rule], loss: float | None = None) -> float:
        parts = Rules(tuple(rules)).parts
        return (losses(rules).sum() if loss is None else loss) * _PER_PART**parts + least_gain * parts

    def extended(rules: list[Rule]) -> list[Rule]:
        loss, offers = losses(rules).sum(), (offer for table in tables for offer in table.extensions(rules))
        gainful = (offer for offer in offers if offer[0] > least_gain / 2)
        return min(gainful, key=lambda offer: cost(offer[1], loss - offer[0]), default=(0, rules))[1]

    lists: list[list[Rule]] = [[]]
    while len(rules := lists[-1]) < MOST_RULES and (longer := extended(rules)) != rules:
        for rule in clock.in_time_for(rules, 0):
            longer = min(longer, extended([each for each in longer if each != rule]), key=cost)
        gains = losses(rules) - losses(longer)
        if gains.sum() <= _SURE * np.linalg.norm(gains):
            break
        lists.append(longer)
        if clock.is_up():
            break
    rules = min(lists, key=cost)
    for table in tables:
        rules = [*map(table.sharpened, rules)]
    return Rules(tuple(rules), all(table.is_settled_by(rules) for table in tables))
