"""A simulator that plays in Python until compiling pays. A seed gives the same counts either way."""

from dataclasses import dataclass

from playodds.engines.compiling.patience import Patience, say_why_not
from playodds.engines.compiling.translation import GaveUp, Translation
from playodds.engines.playouts.tally import Tally
from playodds.engines.scripts.playouts.player import ScriptSimulator
from playodds.model.scripts.strategies import Kind
from playodds.support.arrays import Array


@dataclass(frozen=True)
class CompilingSimulator:
    plain: ScriptSimulator
    translation: Translation
    batch = ScriptSimulator.batch

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        patience = Patience("playing", self.plain.game)
        rolls_out = any(each.kind is Kind.ROLLOUTS for each in self.plain.strategies)  # one game is many games
        if not rolls_out and not patience.is_spent():
            tally = self.plain.play(games, state, max_turns, stop, patience.is_spent)
            if not patience.is_spent():
                return tally
        return self._play_compiled(games, state, max_turns, stop)

    def _play_compiled(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        from playodds.engines.compiling.playouts.batch import Batch

        batch = Batch(self.translation, self.plain.strategies, self.plain.policy, games, state, max_turns, stop)
        try:
            batch.play()
            return batch.tally()
        except GaveUp as gave_up:
            obstacle = gave_up
        if stop[0]:
            return Tally()
        self.plain.play(1, batch.dice, max_turns, stop)  # if the script is at fault, this says how
        say_why_not(self.plain.game, obstacle)
        return self.plain.play(games, state, max_turns, stop)
