"""A simulator that plays in Python until compiling pays. A seed gives the same counts either way."""

import threading
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from playodds.engines.graph.policy_table import mixed
from playodds.engines.jit.translation import GaveUp, Translation, translate
from playodds.engines.jit.trust import Differs, distrust, say_why_not
from playodds.engines.jit.warm_up import WarmUp
from playodds.engines.simulate.run import StartOver
from playodds.engines.simulate.scripts import Player, ScriptSimulator, uniforms
from playodds.engines.simulate.tally import Tally
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Kind
from playodds.support.arrays import Array
from playodds.support.errors import InputError

if TYPE_CHECKING:
    from playodds.engines.jit.simulate.batch import Batch

_MOST_VISITS = 10_000  # of a longer game, the rest is compared only by its result
_BATCHES_PER_REPLAY = 32  # of one game, which costs as much as some hundreds of compiled ones


class _Surprised(StartOver):
    """A field may have come to hold another type than in setup()."""


class _Spares(dict[object, "Batch"]):
    """Batches that have been played, and can be restarted. They stay in this process."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Spares, ()


@dataclass(frozen=True)
class CompilingSimulator:
    plain: ScriptSimulator
    translation: Translation
    is_trusted: bool = True
    replays: bool = False
    spares: _Spares = field(default_factory=_Spares, compare=False, repr=False)

    @property
    def batch(self) -> int:
        return self.plain.batch

    def for_batch(self, number: int) -> "CompilingSimulator":
        return replace(self, replays=True) if number % _BATCHES_PER_REPLAY == 1 else self

    def after(self, fault: StartOver) -> "CompilingSimulator":
        if isinstance(fault, _Surprised):
            translation = translate(self.plain.game, self.plain.strategies, expects_types=False)
            return replace(self, translation=translation, spares=_Spares())
        distrust(self.translation)
        say_why_not(self.plain.game, Differs(*fault.args))
        return replace(self, is_trusted=False)

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        if not self.is_trusted:
            return self.plain.play(games, state, max_turns, stop)
        warm_up = WarmUp("playing", self.plain.game)
        thinks = any(each.kind in (Kind.ROLLOUTS, Kind.GOOD) for each in self.plain.strategies)  # slow in Python
        tally = Tally()
        if not thinks and not warm_up.is_over():
            tally = self.plain.play(games, state, max_turns, stop, warm_up.over_rounds(games))
            if tally.games == games or stop[0]:
                return tally
        return max(self._play_compiled(games, state, max_turns, stop), tally, key=lambda own: own.games)

    def _play_compiled(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        from playodds.engines.jit.simulate.batch import Batch

        plain, traced = self.plain, (_MOST_VISITS * self.replays, games - 1)
        key = threading.get_ident(), games, max_turns, id(stop), self.replays
        if spare := self.spares.pop(key, None):
            batch = spare.restart(state)
        else:
            batch = Batch(self.translation, plain.strategies, plain.policy, games, state, max_turns, stop, *traced)
        try:
            batch.play()
            if self.replays and not stop[0]:
                _replay(plain, batch, max_turns, stop)
            if batch.can_restart:
                self.spares[key] = batch
            return batch.tally(plain.kept)
        except Differs as difference:
            raise StartOver(str(difference)) from None
        except GaveUp as gave_up:
            obstacle = gave_up
        if stop[0]:
            return batch.tally(plain.kept)
        self.plain.play(1, batch.dice, max_turns, stop)  # if the script is at fault, this says how
        if self.translation.may_be_surprised(obstacle):
            raise _Surprised
        say_why_not(self.plain.game, obstacle)
        return self.plain.play(games, state, max_turns, stop)


def _replay(plain: ScriptSimulator, batch: "Batch", max_turns: int, stop: Array) -> None:
    """Play the last game again in Python, with the same dice, and compare it call by call. Raises Differs."""
    follower = _Follower(plain.game, plain.strategies, plain.policy, uniforms(batch.dice).__next__)
    follower.keys, follower.stop = batch.visits()[0].view(np.uint64)[::-1].tolist(), stop.data
    follower.position = follower.start
    try:
        winners, turns = follower.play_game(follower.start, max_turns)
        events = {name: amount for name, amount in follower.counted.items() if amount}
        agrees = batch.last_game() == ((None, None, {}) if winners is None else (winners, turns, events))
    except InputError:
        agrees = False
    if not agrees and not stop[0]:
        raise Differs.at(follower.layout, follower.position)


class _Follower(Player):
    keys: list[int]
    """Of the positions that compiled code played from, last first."""

    def call(self, position: Position) -> Position:
        if self.keys and self.keys.pop() != mixed(0, position):
            raise InputError("The call before led elsewhere.")
        return super().call(position)
