"""The two ways to write a game, each as a `StateSpace`."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.explore import turn_games
from playodds.engines.explore.attempts import attempt
from playodds.engines.explore.calls import Walk
from playodds.engines.graph.graph import Graph
from playodds.engines.graph.policy_table import PolicyTable
from playodds.model import hooks
from playodds.model.scripts import mistakes
from playodds.model.scripts.lookalikes import require_same_scores
from playodds.model.scripts.referee import Winners, set_up
from playodds.model.scripts.secrets import Secrets
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.totals import Kept
from playodds.model.story import Scores
from playodds.model.turns import read_ends
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.errors import shown

LastSteps = Callable[[], Iterable[tuple[Array, float]]]


class TurnStates:
    """A position is a state's number. `starts` and `most_states` are as in `turn_games.explore`."""

    states_name_mover, has_secrets, kept = True, False, Kept()

    def __init__(
        self, game: Any, budget: Budget, starts: Sequence[Hashable] = (), most_states: float = math.inf
    ) -> None:
        self.game, self._limits = game, (budget, starts, most_states)

    def explore(self, strategies: Strategies, exactly: bool) -> Graph:
        with attempt(self.game, (self._limits[1:], exactly), self._limits[0]):
            graph, self._states = turn_games.explore(self.game, *self._limits, exactly)
        return graph

    def states_at(self, positions: Array) -> list[Any]:
        return [self._states[number] for number in positions[:, 0].tolist()]

    def text_of(self, position: Array) -> str:
        return shown(self._states[position[0]], 200)

    def position_of(self, state: Any) -> tuple[int, ...]:
        return (self._numbers[state],)

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return {state: number for number, state in enumerate(self._states)}

    def movers_at(self, positions: Array, matrix: Callable[[], Sparse]) -> Array | None:
        """As the game says. Otherwise seats take turns in order, unless that would put two movers in one state."""
        states, players = self.states_at(positions), self.game.players
        if mover := hooks.method(self.game, "mover"):
            return np.array([mover(state) for state in states])
        if all(isinstance(getattr(state, "seat", None), int) for state in states):
            return np.array([state.seat for state in states])
        from scipy.sparse import csgraph  # slow to import, and seldom needed

        movers = csgraph.dijkstra(matrix(), indices=0, unweighted=True).astype(int) % players
        sources, targets = matrix().nonzero()
        return movers if np.all((movers[sources] + 1) % players == movers[targets]) else None

    def scores_at(self, positions: Array) -> Array:
        return np.array([tuple(self.game.scores(state)) for state in self.states_at(positions)], float)

    def endings_from(self, position: Array, policy: PolicyTable) -> Iterable[tuple[float, Winners, Scores]]:
        state = self._states[position[0]]
        for chance, end in read_ends(self.game, state):
            scores = self.game.scores(state) if end.scores is None else end.scores
            yield chance, tuple(sorted(end.winners)), tuple(scores)

    def final_odds(self, last_steps: LastSteps) -> dict[str, Any]:
        """The graph knows only an ending's winners, so the last turns are read again for the rest."""
        if not (final_odds := hooks.method(self.game, "final_odds")):
            return {}
        turns = ((read_ends(self.game, self._states[position[0]]), visits) for position, visits in last_steps())
        return final_odds([(visits * chance, end) for ends, visits in turns for chance, end in ends])

    def endless_turn(self, position: Array) -> Exception:
        return AssertionError("Every step of such a game ends a turn.")


class ScriptStates:
    """A position is a state's numbers, and then the seat to move."""

    states_name_mover = False

    def __init__(self, game: Any, strategies: Strategies, explore: Callable[[Strategies, bool], Graph]) -> None:
        """`explore` picks Python or compiled code."""
        self.kept = Kept.of(game, strategies)
        self.game, self._strategies, self._explore, self._layout = game, strategies, explore, set_up(game)[0]
        self.has_secrets = bool(Secrets.of(game, self._layout))

    def explore(self, strategies: Strategies, exactly: bool) -> Graph:
        return self._explore(strategies, exactly)

    def states_at(self, positions: Array) -> list[Any]:
        return [self._layout.restored(numbers) for numbers in positions[:, :-1].tolist()]

    def text_of(self, position: Array) -> str:
        return shown(self._layout.restored(position[:-1].tolist()), 400)

    def position_of(self, state: Any) -> tuple[int, ...]:
        return state

    def movers_at(self, positions: Array, matrix: Callable[[], Sparse]) -> Array:
        return positions[:, -1].astype(int)

    def scores_at(self, positions: Array) -> Array:
        require_same_scores(self.game, self._layout)
        return np.array([self._walk.scores_at(self._layout.position_in(row)) for row in positions.tolist()], float)

    def endings_from(self, position: Array, policy: PolicyTable) -> Iterable[tuple[float, Winners, Scores]]:
        chances: dict[tuple[Winners, Scores], float] = defaultdict(float)
        for chance, winners, state in self._walk.endings(self._layout.position_in(position.tolist()), policy):
            chances[winners, tuple(self.game.scores(state))] += chance
        return [(chance, winners, scores) for (winners, scores), chance in chances.items()]

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self.game, self._strategies)

    def final_odds(self, last_steps: LastSteps) -> dict[str, Any]:
        return {}

    def endless_turn(self, position: Array) -> Exception:
        return mistakes.at_position(
            self.game, self._layout, self._layout.position_in(position.tolist()), mistakes.ENDLESS_TURN()
        )
