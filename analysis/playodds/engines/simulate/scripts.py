"""Play a script in Python, with random dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable, choice_key
from playodds.engines.simulate.random_play import RandomPlay
from playodds.engines.simulate.rollouts import Deputy
from playodds.engines.simulate.tally import UNCOUNTED, Tally
from playodds.model.scripts import mistakes
from playodds.model.scripts.observing import Observing, extended, first_key
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.referee import Winners
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import Kept, Total
from playodds.model.scripts.turn import Script
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.errors import InputError
from playodds.support.messages import Message

UNSOLVED_CHOICE = Message("this choice never came up while solving. Take all luck from turn, and keep all memory in s.")


@dataclass(frozen=True)
class ScriptSimulator:
    game: Script
    strategies: Strategies
    policy: PolicyTable | None = None
    in_python = True

    @property
    def batch(self) -> int:
        """Good play is slow, so that even a few hundred games are worth sharing out among the threads."""
        return 125 if any(each.kind is Kind.GOOD for each in self.strategies) else 1000

    @cached_property
    def kept(self) -> Kept:
        return Kept.of(self.game, self.strategies)

    def play(
        self, games: int, state: Array, max_turns: int, stop: Array, is_enough: Callable[[], bool] = lambda: False
    ) -> Tally:
        """`is_enough` is asked after each game. Like `stop`, it leaves those before."""
        watch = Watch(self.game, self.strategies)
        kind = Remembering if self.policy and self.policy.by_knowledge else Player
        player = kind(self.game, self.strategies, self.policy, uniforms(state).__next__)
        player.stop, player.counts_on = stop.data, True
        endings: Counter[Winners] = Counter()
        lengths, finished = np.zeros(games, int), np.zeros(games, bool)
        amounts: dict[Total, Array] = defaultdict(lambda: np.full(games, UNCOUNTED))
        endless = 0
        for number in range(games):
            progress.under_way(number)
            winners, turns = player.play_game(player.start, max_turns)
            if stop[0] or is_enough():
                games = number
                break
            endless += player.is_endless
            if winners is None and not player.is_endless:
                mistakes.warn_of_growth(self.game, player.layout, player.state, turns)
            if winners is not None:
                endings[winners] += 1
                player.counts_on = False  # results give the totals of the games that end, if any do
                lengths[number], finished[number] = turns, True
            for name, amount in player.counted.items():
                amounts[name][number] = amount
            if number in (0, games - 1):
                watch.check(mistakes.origin(player.layout, player.position))
        tally = Tally.of(games, endings, np.bincount(lengths[finished], minlength=1))
        tally.endless = endless
        return tally.note(amounts, lengths, finished, self.kept)


def uniforms(state: Array) -> Iterator[float]:
    """The one stream of numbers from 0 to 1 that all luck comes from, given four words of state."""
    bits = np.random.SFC64(0)
    bits.state = {**bits.state, "state": {"state": state}}
    generator = np.random.Generator(bits)
    while True:
        yield from generator.random(512).tolist()


class Player(RandomPlay):
    """For any seats. A choice by the policy takes one number from `uniform` too."""

    def __init__(
        self, game: Script, strategies: Strategies, policy: PolicyTable | None, uniform: Callable[[], float]
    ) -> None:
        super().__init__(game, strategies, uniform)
        self._policy = policy

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self.strategies[seat].kind is Kind.ROLLOUTS:
            self._deputy.stop = self.stop
            results = self._deputy.gains(self.position, self.trail, seat, len(options), self.strategies[seat].playouts)
            return self.by_weight([result == max(results) for result in results])
        table = self._policy and self._policy.at(self.position)
        if not table or not (chances := table.chances_at(self._key(seat), len(options))):
            raise InputError(UNSOLVED_CHOICE())
        return self.by_weight(chances)

    def _key(self, seat: int) -> int:
        return choice_key(self.position, self.trail, seat, self.together)

    @cached_property
    def _deputy(self) -> Deputy:
        return Deputy(self.game, self.strategies, self._uniform)


class Remembering(Observing, Player):
    """Keeps track of what the solver's seats know, if the policy goes by that. Each game begins at the start."""

    def __init__(
        self, game: Script, strategies: Strategies, policy: PolicyTable | None, uniform: Callable[[], float]
    ) -> None:
        super().__init__(game, strategies, policy, uniform)
        self._by_knowledge = bool(policy and policy.by_knowledge)
        self.followed: list[int] = [s for s, each in enumerate(strategies) if each.needs_solver and self._by_knowledge]
        self._known: dict[int, int] = {}

    def call(self, position: Position) -> Position:
        if position == self.start:  # to which such a game never comes back
            self._known = {seat: first_key(seat) for seat in self.followed}
        following = super().call(position)
        self._known = {seat: self.knowledge_key(seat) for seat in self.followed}
        return following

    def knowledge_key(self, seat: int) -> int:
        """During a call."""
        return extended(self._known[seat], self.observed[seat])

    def _key(self, seat: int) -> int:
        return self.knowledge_key(seat) if self._by_knowledge else super()._key(seat)
