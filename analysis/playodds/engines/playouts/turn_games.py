"""Simulate any game: by a walk on its explored chain, or by playing `turn` where that is too large."""

import random
from collections import Counter
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from playodds.engines.exact.exploration import Graph, explore
from playodds.engines.playouts.dice import uniform
from playodds.engines.playouts.tally import Tally
from playodds.model.game import SUM_TOLERANCE, Finished, Game, checked_turn, winning_seats
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.kernels import kernel

MOST_STATES_TO_WALK = 500_000


def simulator_for(game: Game, budget: Budget) -> "ChainWalker | TurnPlayer":
    try:
        return ChainWalker(explore(game, budget, most_states=MOST_STATES_TO_WALK))
    except TooLarge:
        return TurnPlayer(game)


class ChainWalker:
    batch = 2**15

    def __init__(self, graph: Graph) -> None:
        size, self.endings = len(graph.states), graph.endings
        self.turns = graph.outcomes()
        _accumulate(self.turns.indptr, self.turns.data)
        # A game that can no longer end would time out whatever it rolls, so it is stopped there.
        can_end = sparse.csr_array((np.diff(graph.exits.indptr) > 0)[None, :])
        backward = sparse.vstack([graph.matrix.T.tocsr(), can_end], format="csr")
        backward.resize(size + 1, size + 1)
        self.hopeful = np.zeros(size + 1, bool)
        self.hopeful[csgraph.breadth_first_order(backward, size, return_predecessors=False)] = True

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        counts, lengths = np.zeros(len(self.endings), np.int64), np.zeros(max_turns + 1, np.int64)
        chain = self.turns.indptr, self.turns.indices, self.turns.data, self.hopeful
        longest = _walk(*chain, games, state, stop, counts, lengths)
        endings: Counter[tuple[int, ...]] = Counter()
        for winners, count in zip(self.endings, counts.tolist(), strict=True):
            endings[winners] += count
        return Tally.of(games, endings, lengths[: longest + 1])


@kernel
def _accumulate(bounds: Array, chances: Array) -> None:
    for state in range(len(bounds) - 1):
        for edge in range(bounds[state] + 1, bounds[state + 1]):
            chances[edge] += chances[edge - 1]


@kernel
def _walk(
    bounds: Array,
    targets: Array,
    cumulative: Array,
    hopeful: Array,
    games: int,
    dice: Array,
    stop: Array,
    endings: Array,
    lengths: Array,
) -> int:
    size, longest = len(bounds) - 1, 0
    for _ in range(games):
        state = 0
        for turn in range(1, len(lengths)):
            if not hopeful[state]:
                break
            # The last outcome takes whatever rounding leaves, so no draw falls outside.
            draw, low, high = uniform(dice), bounds[state], bounds[state + 1] - 1
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if cumulative[middle] <= draw else (low, middle)
            state = targets[low]
            if state >= size:
                endings[state - size] += 1
                lengths[turn] += 1
                longest = max(longest, turn)
                break
        if stop[0]:
            break
    return longest


class TurnPlayer:
    batch = 100
    in_python = True

    def __init__(self, game: Game) -> None:
        self.game = game

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        dice = random.Random(state.tobytes())
        endings: Counter[tuple[int, ...]] = Counter()
        lengths = []
        for _ in range(games):
            position = self.game.start()
            for turn in range(1, max_turns + 1):
                if stop[0]:
                    break
                before, position = position, self._next(position, dice)
                if isinstance(position, Finished):
                    endings[winning_seats(position, self.game.players, before)] += 1
                    lengths.append(turn)
                    break
        return Tally.of(games, endings, np.bincount(np.array(lengths, int), minlength=1))

    def _next(self, position: Any, dice: random.Random) -> Any:
        try:
            weights, targets = zip(*self.game.turn(position), strict=True)
            total = sum(weights)
            if min(weights) >= 0 and (isinstance(total, Integral) or abs(total - 1) <= SUM_TOLERANCE):
                return dice.choices(targets, weights)[0]
        except (TypeError, ValueError, OverflowError):
            pass  # the careful check says what is wrong
        chances, targets = zip(*checked_turn(self.game, position), strict=True)
        return dice.choices(targets, list(map(float, chances)))[0]
