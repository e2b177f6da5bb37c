"""Play a script's games all abreast, a call at a time, for a policy that is quick only if it is asked in bulk."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from playodds.engines.simulate.scripts import Player, ScriptSimulator, uniforms
from playodds.engines.simulate.tally import UNCOUNTED, Tally
from playodds.model.scripts.referee import Winners
from playodds.model.scripts.totals import Total
from playodds.support.arrays import Array


@dataclass(frozen=True)
class AbreastSimulator(ScriptSimulator):
    """For a game that the solver has shown to end."""

    @property
    def batch(self) -> int:
        return 250

    def play(self, games: int, state: Array, max_turns: int, stop: Array, is_enough: object = None) -> Tally:
        """After a stop it has no games, since those that are over by then are the short ones."""
        assert self.policy
        player = Player(self.game, self.strategies, None, uniforms(state).__next__)
        player.stop, running = stop.data, dict.fromkeys(range(games), player.start)
        endings: Counter[Winners] = Counter()
        lengths, finished = np.zeros(games, int), np.zeros(games, bool)
        amounts: dict[Total, Array] = defaultdict(lambda: np.full(games, UNCOUNTED))
        while running and not stop[0]:
            player._policy = self.policy.at(*running.values())
            for number, position in list(running.items()):
                running[number] = player.call(position)
                lengths[number] += player.ends_turn
                for name, amount in player.noted:
                    amounts[name][number] += amount
                if player.winners is not None:
                    endings[player.winners], finished[number] = endings[player.winners] + 1, True
                if finished[number] or lengths[number] == max_turns:
                    del running[number]
        if running:
            return Tally()
        tally = Tally.of(games, endings, np.bincount(lengths[finished], minlength=1))
        return tally.note(amounts, lengths, finished, self.kept)
