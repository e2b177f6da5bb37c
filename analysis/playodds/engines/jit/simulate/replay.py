"""Play the last game of a compiled batch again in Python, with the same dice, and compare it call by call."""

from typing import TYPE_CHECKING

import numpy as np

from playodds.engines.graph.policy_table import mixed
from playodds.engines.jit.trust import Differs
from playodds.engines.simulate.scripts import Player, ScriptSimulator, uniforms
from playodds.model.scripts.state import Position
from playodds.support.arrays import Array
from playodds.support.errors import InputError

if TYPE_CHECKING:
    from playodds.engines.jit.simulate.batch import Batch

MOST_VISITS = 10_000  # of a longer game, the rest is compared only by its result


def replay(plain: ScriptSimulator, batch: "Batch", max_turns: int, stop: Array) -> None:
    """Raises Differs."""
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
