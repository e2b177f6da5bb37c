"""The host for games written as scripts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.host import Chances, Host
from playodds.engines.jit.simulate.scouting import guessed_positions
from playodds.engines.simulate.script_traces import Asked, Narrator
from playodds.engines.solution import Solution, StateValues
from playodds.engines.solve.profile import Profile
from playodds.engines.solve.story import ChainValues
from playodds.model.aims import Aim
from playodds.model.played import IN_THE_MIX, Ask, Played, Worths
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.referee import may_mix, secrets_of
from playodds.model.scripts.strategies import BEST, GOOD, RANDOM, Kind, Strategies, Strategy, all_like, copying_good
from playodds.model.sides import AllBut, Sides
from playodds.results.odds import chances_from
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

if TYPE_CHECKING:
    from playodds.engines.jit.learn.learned import Learned
    from playodds.engines.layers.solver import LayerSolver

# The most positions, by a quick guess, for which the solver is tried: for the chances alone, and for best play.
# The guess counts those that games often reach. There are usually 10 to 50 times as many.
_FOR_CHANCES, _FOR_BEST_PLAY = 200_000, 1_000_000

RANDOM_STANDS_IN = Message("The game is too large to work out best play at once, so random choices stand in for it.")
GOOD_STANDS_IN = Message("The game is too large to work out best play at once, so learned play stands in for it.")
_OUT_OF_REACH = (  # for other reasons than size too, such as three sides
    Message("Best play is out of reach for this game, so learned play stands in for it."),
    Message("Best play is out of reach for this game, so random choices stand in for it."),
)
LEARNING_INSTEAD = Message("Best play is out of reach, so the computer is learning the game")
AS_AGAINST_BEST = Message("The figures take a seat that tries its options in random games for one that plays best.")


class ScriptHost(Host):
    """A person's seat counts as a best one, in the chances and for those who play against it.

    `solve` gives the solution for any strategies. If it `may_stand_in`, it needs none to play.
    """

    def __init__(
        self, solve: Callable[[Strategies], Solution], asked: Strategies, people: tuple[int, ...], may_stand_in: bool
    ) -> None:
        self._aim = asked[0].aim
        self._seated = tuple(_like(BEST, each) if seat in people else each for seat, each in enumerate(asked))
        super().__init__(solve(self._seated), people)
        self.has_choices = has_choices(self.game, self._seated)
        self.has_secrets, self.may_mix = bool(secrets_of(self.game)), may_mix(self.game)
        others = [each for seat, each in enumerate(asked) if seat not in people]
        needs_policy = self.has_choices and any(each.needs_solver for each in others)
        self._is_required = needs_policy and not may_stand_in
        policy = self._policy() if needs_policy else None
        self._playing = playing = self._with_stand_ins() if needs_policy and not policy else self._seated
        rolls_out = self.has_choices and any(each.kind is Kind.ROLLOUTS for each in playing)
        self.notes += (AS_AGAINST_BEST,) * rolls_out
        self.turns_to_scan = 100 if rolls_out else 10_000 if any(each.learned for each in playing) else 50_000
        self.strategies = tuple(each.shown for each in playing) if self.has_choices else None
        self._narrator = Narrator(self.game, playing, policy, {seat: partial(self._worths, seat) for seat in people})

    def _policy(self) -> PolicyTable | None:
        if self._layers:
            return self._layers.policy
        return self._profile.table if self._profile else None

    def _with_stand_ins(self) -> Strategies:
        """A person deserves a good opponent. One who only watches best seats is spared the wait for its learning."""
        from playodds.engines.jit.learn.learned import with_learned

        for_best = GOOD if self.people or any(each.kind is Kind.LEARNER for each in self._seated) else RANDOM
        notes = _OUT_OF_REACH if self.may_mix else (GOOD_STANDS_IN, RANDOM_STANDS_IN)
        self.notes = (notes[for_best is RANDOM],)
        standing = (
            _like(for_best, each) if each.kind is Kind.BEST and seat not in self.people else each
            for seat, each in enumerate(copying_good(self._seated))
        )
        with progress.bar(LEARNING_INSTEAD()) if for_best is GOOD else nullcontext():
            return with_learned(self.game, tuple(standing))

    def turns(self, seed: int, ask: Ask | None = None) -> Iterator[Played]:
        return self._narrator.turns(seed, ask)

    def chances(self, positions: Sequence[Any]) -> Chances | None:
        if self._layers:
            rows, endings = self._layers.shares_at(positions), self._layers.solved.flow.endings
            return None if rows is None else Chances(rows, may_tie=self._may_tie(endings))
        if not (found := super().chances(positions)):
            others = [each for seat, each in enumerate(self._playing) if seat not in self.people]
            if self._aim.is_score or not others or not all(each.learned and each.skill == 1 for each in others):
                return None  # the learned chances are those among good players
            return Chances([*map(self._learned.shares, positions)], method="learned")
        return found._replace(measure=self._measure, may_tie=self._may_tie(self.solution.profile.choices.graph.endings))

    def _may_tie(self, endings: Iterable[tuple[int, ...]]) -> bool:
        sides = Sides.of(self.game)
        return any(sides.winning(winners)[1:] for winners in endings)

    @property
    def _measure(self) -> str:
        endings = self.solution.profile.choices.graph.endings
        return "lose" if any(isinstance(winners, AllBut) for winners in endings) else "share"

    def _solved_values(self) -> StateValues | None:
        if not (profile := self._profile) or (self.people and self.has_secrets):  # they would give secrets away
            return None
        values = ChainValues(self.solution.space, profile, self.solution.chain(), self._measure)
        if self.people and len(profile.choices.nodes):  # who may go where best play never does
            graph, sides = profile.choices.graph, values.sides
            ends = [chances_from({sides.winning(winners): 1.0}, len(sides))[self._measure] for winners in graph.endings]
            if (by_node := profile.from_every_node(np.reshape(ends, (-1, len(sides))).T)) is None:
                return None
            values.positions, values.shares = graph.positions, by_node.T[graph.roots]
        return values

    def _worths(self, seat: int, asked: Asked) -> Worths | None:
        measure = "share" if self._aim is Aim.WIN else self._aim
        if not (profile := self._layers.profile_at(asked.position) if self._layers else self._profile):
            return Worths(tuple(self._learned.worths(asked.position, list(asked.trail), seat)), measure, "learned")
        if (first := profile.table.first_of(asked.knowledge if profile.table.by_knowledge else asked.key)) is None:
            return None
        options = first + np.arange(asked.options)
        if not (found := self._solved_worths(profile, seat, options, measure)):
            return None
        if profile.table.by_knowledge:  # its beliefs rest on tiny slips of the others, which leave traces
            method = "close" if profile.equilibrium is False else "exact"
            found = Worths(tuple(round(value, 6) for value in found.values), found.measure, method)
        mix = profile.table.chances[options]
        is_opposed = sum(each.needs_solver for each in self._seated) > 1  # fixed strategies exploit no habit
        must_mix = is_opposed and self.may_mix
        return found._replace(mix=tuple(mix.tolist())) if must_mix and sum(mix > IN_THE_MIX) > 1 else found

    def _solved_worths(self, profile: Profile, seat: int, options: Array, measure: str) -> Worths | None:
        worth, win = profile.worth(seat, options), profile.chances_to_win(options)
        if win is not None and np.ptp(win) > 1e-9:  # winning comes before speed
            return Worths(tuple(win.tolist()))
        lose, others = profile.chances_to_lose(seat, options), len(Sides.of(self.game)) - 1
        if lose is not None and np.allclose(lose + others * worth, 1):  # the shares tell nothing more
            return Worths(tuple(lose.tolist()), "lose")
        return None if np.isnan(worth).any() else Worths(tuple(worth.tolist()), measure)

    @cached_property
    def _learned(self) -> "Learned":
        from playodds.engines.jit.learn.learned import learned

        seated: Any = next((each.learned for each in self._playing if each.learned), None)
        return seated or learned(self.game, self._aim)

    @cached_property
    def _layers(self) -> "LayerSolver | None":
        """Those of a large game, if they are solved already or best play was asked for.

        They know the chances only of two sides that both play best. For others the whole graph comes first.
        """
        best = {Sides.of(self.game).of_seat[seat] for seat, each in enumerate(self._seated) if each.needs_solver}
        with suppress(TooLarge):
            if not len(best) == len(Sides.listed(self.game)) == 2 and self._profile:
                return None
        return self.solution.by_layers(if_known=not self._is_required) if self.has_choices else None

    @cached_property
    def _profile(self) -> Profile | None:
        """None where it is out of reach, or at a glance not worth waiting for."""
        if self._is_required or self.solution.has_profile:
            return self.solution.profile
        plays_best = self.has_choices and any(each.needs_solver for each in self._seated)
        most = _FOR_BEST_PLAY if plays_best else _FOR_CHANCES
        try:
            is_worth_it = self.solution.budget.insists or guessed_positions(self.game, self._seated) <= most
            return self.solution.profile if is_worth_it else None
        except TooLarge:
            return None


def _like(strategy: Strategy, other: Strategy) -> Strategy:
    """With the other's aim."""
    return all_like(strategy, (other,))[0]
