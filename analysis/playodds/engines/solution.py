"""All that an analysis can ask of a game's exact solution, and the general way to answer it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from playodds.engines.story import OddsSource, Story
from playodds.model.builtin import varied
from playodds.model.scripts.strategies import RANDOM, Strategies
from playodds.results.odds import Odds
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message

if TYPE_CHECKING:
    from playodds.engines.event_sums import EventSums
    from playodds.engines.graph.policy_table import PolicyTable
    from playodds.engines.graph.state_space import StateSpace
    from playodds.engines.layers.solver import LayerSolver
    from playodds.engines.solve.chain import Chain
    from playodds.engines.solve.profile import Profile

# At least: for each seat, a start has a state in which it is to move.
_BYTES_PER_STATE, _SECONDS_PER_STATE = 600, 2e-4

EVERY_START = Message("Solving every start")


class StateValues(Protocol):
    """Every side's share in every position, and how often a game comes there."""

    @property
    def allies(self) -> Sequence[tuple[int, ...]]:
        """The groups of seats that always win together."""

    def visited(self) -> Iterable[tuple[int | None, Array, Array]]:
        """In chunks: a mover, the mean number of turns that begin in each of k positions, and the shares there
        (k, sides). Positions from which the game can never end are left out."""

    def shares_at(self, state: Any) -> Sequence[float]:
        """For a state of a `Trace`."""

    def event_sums(self) -> "EventSums":
        """For a game with `turn` and `scores`."""


class Solution:
    """Each part is worked out when it is asked for, and raises `TooLarge` where the budget does not reach.

    Here the parts come from the game's graph. A built-in game overrides those that it can answer without one, so the
    general solver is imported late.
    """

    def __init__(
        self,
        game: Any,
        budget: Budget,
        space: "StateSpace | None" = None,
        strategies: Strategies | None = None,
        exactly: bool = False,
        instead: str = "",
        **further: Any,
    ) -> None:
        """By default `space` is that of the game's `turn`. `strategies` is None for a game without choices. `instead`
        is what to advise if their policy is out of reach. `further` are fields for its `Odds`."""
        self._instead, self._further = instead, further
        self.game, self.budget, self._space, self._strategies, self._exactly = game, budget, space, strategies, exactly
        self._refusal: InputError | None = None

    def odds(self) -> Odds:
        """From the start, with the distribution of lengths."""
        from playodds.engines.solve.odds import odds_of

        return self._labelled(odds_of(self.space, self.profile.chain, self._exactly), **self.profile.caveats)

    def _labelled(self, odds: Odds, **caveats: Any) -> Odds:
        names = tuple(each.shown for each in self._strategies) if self._strategies else None
        return replace(odds, strategies=names, **caveats, **self._further)

    @property
    def has_profile(self) -> bool:
        return "profile" in vars(self)

    def profile_at(self, position: tuple[int, ...], if_known: bool = False) -> "Profile | None":
        """One for the choices of the call from there, if a game comes there. With `if_known`, nothing is solved."""
        if layers := self.by_layers(if_known):
            return layers.profile_at(position)
        return None if if_known and not self.has_profile else self.profile

    def by_layers(self, if_known: bool = False) -> "LayerSolver | None":
        """For a large script. None where the whole graph is to answer."""
        return None

    def policy_to_play(self, may_stand_in: bool) -> tuple["PolicyTable", dict[str, Any]]:
        """For a simulator, with the fields of `Odds` that go with it. `may_stand_in`: another strategy would do."""
        return self.profile.table, self.profile.caveats

    def chain(self) -> "Chain":
        return self._chain

    def values(self, budget: Budget) -> StateValues:
        """`budget` is for a solver that must work anew to keep every state. A graph has them all."""
        from playodds.engines.solve.story import ChainValues

        return ChainValues(self.space, self.profile, self._chain)

    def chances_to_lose(self) -> StateValues:
        """As `values`, with each side's chance to lose in place of its share."""
        from playodds.engines.solve.story import ChainValues

        return ChainValues(self.space, self.profile, self._chain, "lose")

    def story(self, odds: OddsSource) -> Story:
        """For a game that has `scores`."""
        from playodds.engines.solve.story import ChainStory

        return ChainStory(self.space, self.profile, self._chain).told(odds)

    def start_shares(self) -> tuple[Array, Array]:
        """Every value of the key `start` that the game accepts, and the shares from there: both (starts, seats).

        The starts are the first positions of one graph, so a state that several of them reach is solved once.
        """
        from playodds.engines.explore.state_spaces import TurnStates

        game, places, first_states = self.game, range(self.game.last_start + 1), {}
        states = game.players * float(len(places)) ** game.players
        self.budget.require(EVERY_START(), states * _BYTES_PER_STATE, states * _SECONDS_PER_STATE)
        for start in product(places, repeat=game.players):
            with suppress(InputError):
                first_states[start] = varied(game, {"start": start}).start()
        numbers = {state: number for number, state in enumerate(dict.fromkeys(first_states.values()))}
        shares = Solution(game, self.budget, TurnStates(game, self.budget, list(numbers))).chain().shares
        return np.array(list(first_states)), shares[[numbers[state] for state in first_states.values()]]

    @cached_property
    def profile(self) -> "Profile":
        """The policy of every seat, and what each option is worth. A refusal is remembered too."""
        from playodds.engines.solve.profile import profile_of

        if self._refusal is None:
            try:
                strategies = self._strategies or (RANDOM,) * self.game.players
                if self.space.has_secrets and any(each.needs_solver for each in strategies):
                    from playodds.engines.solve.trees.profile import profile_with_secrets as profile_of
                with progress.shown():
                    return profile_of(self.space, strategies, self.budget, self._exactly)
            except TooLarge as refusal:
                # A copy has no traceback, which holds the whole graph.
                self._refusal = refusal.replace(alternative=self._instead or refusal.alternative)
        raise self._refusal

    @cached_property
    def space(self) -> "StateSpace":
        from playodds.engines.explore.state_spaces import TurnStates

        return self._space or TurnStates(self.game, self.budget)

    @cached_property
    def _chain(self) -> "Chain":
        from playodds.engines.solve.chain import Chain

        return Chain(self.space, self.profile.chain, partial(Solution.odds, self))  # never a built-in game's own
