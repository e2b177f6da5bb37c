"""A simulator that plays in Python until compiling pays. A seed gives the same counts either way."""

from dataclasses import dataclass, replace

from playodds.engines.jit.patience import Patience, say_why_not
from playodds.engines.jit.simulate.replay import MOST_VISITS, replay
from playodds.engines.jit.translation import GaveUp, Translation
from playodds.engines.jit.trust import Differs, distrust
from playodds.engines.simulate.run import StartOver
from playodds.engines.simulate.scripts import ScriptSimulator
from playodds.engines.simulate.tally import Tally
from playodds.model.scripts.strategies import Kind
from playodds.support.arrays import Array

_BATCHES_PER_REPLAY = 32  # of one game, which costs as much as some hundreds of compiled ones


@dataclass(frozen=True)
class CompilingSimulator:
    plain: ScriptSimulator
    translation: Translation
    is_trusted: bool = True
    replays: bool = False
    batch = ScriptSimulator.batch

    def for_batch(self, number: int) -> "CompilingSimulator":
        return replace(self, replays=True) if number % _BATCHES_PER_REPLAY == 1 else self

    def after(self, fault: StartOver) -> "CompilingSimulator":
        distrust(self.translation)
        say_why_not(self.plain.game, Differs(*fault.args))
        return replace(self, is_trusted=False)

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        if not self.is_trusted:
            return self.plain.play(games, state, max_turns, stop)
        patience = Patience("playing", self.plain.game)
        rolls_out = any(each.kind is Kind.ROLLOUTS for each in self.plain.strategies)  # one game is many games
        if not rolls_out and not patience.is_spent():
            tally = self.plain.play(games, state, max_turns, stop, patience.is_spent)
            if not patience.is_spent():
                return tally
        return self._play_compiled(games, state, max_turns, stop)

    def _play_compiled(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        from playodds.engines.jit.simulate.batch import Batch

        plain, traced = self.plain, (MOST_VISITS * self.replays, games - 1)
        batch = Batch(self.translation, plain.strategies, plain.policy, games, state, max_turns, stop, *traced)
        try:
            batch.play()
            if self.replays:
                replay(plain, batch, max_turns, stop)
            return batch.tally()
        except Differs as difference:
            raise StartOver(str(difference)) from None
        except GaveUp as gave_up:
            obstacle = gave_up
        if stop[0]:
            return Tally()
        self.plain.play(1, batch.dice, max_turns, stop)  # if the script is at fault, this says how
        say_why_not(self.plain.game, obstacle)
        return self.plain.play(games, state, max_turns, stop)
