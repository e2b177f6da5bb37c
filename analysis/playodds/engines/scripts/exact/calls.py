"""Look inside one call of `play`, for what the graph does not keep: options by name, rolls and final states."""

from collections.abc import Iterator
from typing import Any

from playodds.engines.scripts.policy_table import PolicyTable, mixed
from playodds.model.scripts.referee import Referee, Winners
from playodds.model.scripts.state import Position, State
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script


class Walk(Referee):
    """Goes every way through a call, with the open choices made by `policy`."""

    def __init__(self, game: Script, strategies: Strategies, policy: PolicyTable) -> None:
        super().__init__(game, strategies)
        self._policy = policy

    def endings(self, position: Position) -> Iterator[tuple[float, Winners, State]]:
        self._waiting: list[tuple[list[int], float]] = [([], 1.0)]
        while self._waiting:
            (self._path, self._chance), self._depth = self._waiting.pop(), 0
            self.call(position)
            if self.winners is not None:
                yield self._chance, self.winners, self.state

    def evenly(self, count: int) -> int:
        return self.by_weight([1] * count)

    def by_weight(self, weights: list[Any]) -> int:
        if self._depth == len(self._path):
            total = sum(weights)
            ways = [([*self._path, i], self._chance * float(w / total)) for i, w in enumerate(weights) if w]
            self._path, self._chance = ways.pop()
            self._waiting += ways
        self._depth += 1
        return self._path[self._depth - 1]

    def open_choice(self, options: list[Any], seat: int) -> int:
        return self.by_weight(self._policy.chances_at(mixed(0, (*self.position, *self.trail)), len(options)) or [])
