"""Single games of a script, kept turn by turn."""

from collections.abc import Iterator

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.simulate.scripts import Player, uniforms
from playodds.engines.simulate.traces import Trace
from playodds.model import hooks
from playodds.model.scripts import mistakes
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script


def traces_of(
    game: Script, strategies: Strategies, policy: PolicyTable | None, seed: int, max_turns: int
) -> Iterator[Trace]:
    """Game after game. The states of a trace are positions."""
    watch, scores_of = Watch(game, strategies), hooks.method(game, "scores")
    dice = uniforms(np.random.SeedSequence(seed).generate_state(4, np.uint64))
    player = _Diarist(game, strategies, policy, dice.__next__)
    while True:
        player.calls, player.ends_turn = [], True
        winners, _ = player.play_game(player.start, max_turns)
        watch.check(mistakes.origin(player.layout, player.position))
        scores = (
            [*(player.scores_at(at) for at, _ in player.calls), tuple(scores_of(player.state))] if scores_of else []
        )
        yield Trace([position for position, begins_turn in player.calls if begins_turn], scores, winners)


class _Diarist(Player):
    calls: list[tuple[Position, bool]]
    """Where each call began, and whether a turn began with it."""

    def call(self, position: Position) -> Position:
        self.calls.append((position, self.ends_turn))
        return super().call(position)
