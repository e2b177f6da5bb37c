"""The most turns that a game can take."""

import math
from typing import Any

from playodds.model.game import Finished, Game
from playodds.model.turns import read_turn
from playodds.support.budget import Budget
from playodds.support.messages import Message

_BYTES_PER_STATE = 500

FINDING_LONGEST = Message("Finding the longest game")


def longest_game(game: Game, budget: Budget) -> float:
    """The most turns that `game` can take, or inf.

    This is a depth-first search, which stops at the first loop: with one, there is no longest game.
    """
    start = game.start()
    longest: dict[Any, float] = {}
    path: list[tuple[Any, list[Any]]] = []

    def enter(state: Any) -> None:
        longest[state] = math.inf  # which marks it as on the path
        path.append((state, [target for _, target in read_turn(game, state, budget)]))
        budget.require(FINDING_LONGEST(), len(longest) * _BYTES_PER_STATE)

    enter(start)
    while path:
        state, targets = path[-1]
        onward = [target for target in targets if not isinstance(target, Finished)]
        if any(longest.get(target) == math.inf for target in onward):
            return math.inf
        if unseen := [target for target in onward if target not in longest]:
            enter(unseen[0])
        else:
            longest[state] = 1 + max((longest[target] for target in onward), default=0.0)
            path.pop()
    return longest[start]
