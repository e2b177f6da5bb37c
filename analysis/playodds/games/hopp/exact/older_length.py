"""The older variant's length distribution: step the pieces and the sandbox together, turn by turn.

With simple styles, who has how many toys cannot change when the game ends, so patterns stand in for sandboxes. With a
policy, only the sandboxes that it reaches are followed. Those followed are numbered through all layers, and one more
number stands for the end of the game.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import numpy as np
from scipy import sparse

from playodds.games.hopp.exact import costs
from playodds.games.hopp.exact.forward import Flow, after_best_picks
from playodds.games.hopp.exact.layout import blocks
from playodds.games.hopp.exact.pieces import TURNS, Pieces
from playodds.games.hopp.exact.sandboxes import Layer, sandbox_layers
from playodds.games.hopp.exact.swaps import swap_choices, swapper_moves
from playodds.games.hopp.policy import Policy
from playodds.results.length import LengthTable
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import FOLLOWING, LENGTHS, solving

NEGLIGIBLE = 1e-14
DROPPED = 1e-19  # of a block of sandboxes
WORTH_COMPILING = 3.0  # seconds
_MEANS_TO_FOLLOW = 5.5  # after so many times the mean length, hardly any game is left
_COMPILED_GAIN = 3
_CELLS_IN_CACHE = 60_000

# From the mass that slides, (followed, entries), to that after the handful, (followed + 1, entries).
Handful = Callable[[Array], Array]


def length_table(flow: Flow, policy: Policy | None) -> LengthTable:
    layout, setup = flow.layout, flow.layout.setup
    if policy:
        layers = layout.layers
        followed = [np.flatnonzero(mass[: layer.live]) for layer, mass in zip(layers, flow.reached, strict=True)]
    else:
        layers = list(sandbox_layers(setup, (layer.patterns for layer in layout.layers), count_toys=False))
        followed = [np.arange(layer.live) for layer in layers]
    size = sum(map(len, followed))
    memory, seconds = costs.of_lengths(layout.pieces, size, flow.rewards[TURNS])
    compiled = not policy and seconds > WORTH_COMPILING
    layout.budget.begin(LENGTHS(), memory, seconds / _COMPILED_GAIN if compiled else seconds)
    in_policy = np.concatenate([rows + layout.rows(taken).start for taken, rows in enumerate(followed)])

    def handful(seat: int) -> Handful:
        if not policy or seat not in policy.pickers:
            return _simple_handful(setup.handfuls, layers, followed, seat).dot
        masks = policy.picks[policy.pickers.index(seat)]
        return partial(_best_handful, setup.handfuls, masks, in_policy, _targets(layers, followed, seat))

    if compiled:
        from playodds.games.hopp.exact import compiled_turns

        matrices = [_simple_handful(setup.handfuls, layers, followed, seat) for seat in range(setup.players)]
        turns = compiled_turns.turns(layout.pieces, matrices, DROPPED)
    else:
        stepper = _Stepper(layout.pieces, size, policy.swaps[:, in_policy] if policy else None)
        turns = stepper.turns([handful(seat) for seat in range(setup.players)])

    def watched() -> Iterator[tuple[float, float]]:
        with solving(FOLLOWING, _MEANS_TO_FOLLOW * flow.rewards[TURNS]) as advance:
            for turn in turns:
                yield turn
                advance(1)

    return LengthTable.walk(watched(), NEGLIGIBLE)


class _Stepper:
    """The mass, as (positions, sandboxes) for each block of sandboxes. Blocks that are next to empty are dropped."""

    def __init__(self, pieces: Pieces, size: int, swap_masks: Array | None) -> None:
        self.pieces, self.swap_masks = pieces, swap_masks
        self.moves, self.slides = [moves.T.tocsr() for moves in pieces.moves], pieces.slides.T.tocsr()
        self.alive = [can_slide.astype(float) for can_slide in pieces.can_slide]
        self.blocks = blocks(size, pieces.size, _CELLS_IN_CACHE)
        self.masses = {0: np.zeros((pieces.size, self.blocks[0].stop))}
        self.masses[0][pieces.start, 0] = 1
        self.block_totals = np.eye(1, len(self.blocks))[0]
        # (sandboxes, entries): what has slid in this turn, and what came back from a handful in the last.
        self.slid, self.landed = (np.zeros((size, pieces.entries)) for _ in range(2))

    def turns(self, handfuls: list[Handful]) -> Iterator[tuple[float, float]]:
        """Each turn's chance of ending the game, and of a later end."""
        players, firsts = self.pieces.players, [block.start for block in self.blocks]
        halves = range(0, len(firsts), 2), range(1, len(firsts), 2)
        with ThreadPoolExecutor(2) as pool:
            for seat in cycle(range(players)):
                list((pool.map if len(firsts) > 8 else map)(partial(self._move, seat), halves))
                after, alive = handfuls[seat](self.slid), self.alive[(seat + 1) % players][: self.pieces.entries]
                self.landed = after[:-1]
                self.block_totals += np.add.reduceat(np.einsum("ij,j", self.landed, alive), firsts)
                yield float(after[-1].sum()), float(self.block_totals.sum())

    def _move(self, seat: int, numbers: range) -> None:
        pieces = self.pieces
        for number in numbers:
            block, mass = self.blocks[number], self.masses.pop(number, None)
            if self.block_totals[number] <= DROPPED:
                self.block_totals[number] = self.slid[block] = 0
                continue
            mass = np.zeros((pieces.size, block.stop - block.start)) if mass is None else mass
            mass[: pieces.entries] += self.landed[block].T
            self.slid[block] = (self.slides @ mass).T
            if self.swap_masks is not None and seat in pieces.setup.swappers:
                mass = swapper_moves(pieces, swap_choices(pieces, self.swap_masks[:, block])[seat], mass)
            else:
                mass = self.moves[seat] @ mass
            self.masses[number] = mass
            self.block_totals[number] = (self.alive[(seat + 1) % pieces.players] @ mass).sum()


def _targets(layers: Sequence[Layer], followed: list[Array], seat: int) -> Array:
    """(followed, options): the number of the next sandbox."""
    firsts, targets = np.cumsum([0, *map(len, followed)]), []
    for taken, layer in enumerate(layers[:-1]):
        numbers = np.full(layer.following + 1, firsts[-1], np.int32)
        numbers[followed[taken + 1]] = np.arange(firsts[taken + 1], firsts[taken + 2])
        targets.append(numbers[layer.targets[seat, followed[taken]]])
    return np.vstack(targets)


def _simple_handful(handfuls: Sequence[float], layers: Sequence[Layer], followed: list[Array], seat: int) -> Sparse:
    """(followed + 1, followed): the chance of each sandbox after a whole handful, from each before."""
    targets = _targets(layers, followed, seat)
    end = len(targets)
    k_toys, total = sparse.eye_array(end + 1, format="csr"), sparse.csr_array((end + 1, end + 1))
    for k, chance in enumerate(handfuls, 1):
        chances = np.vstack([layer.chances(seat, k)[rows] for layer, rows in zip(layers[:-1], followed, strict=False)])
        rows, options = np.nonzero(chances)
        cells = np.append(rows, end), np.append(targets[rows, options], end)
        k_toys = sparse.csr_array((np.append(chances[rows, options], 1), cells), k_toys.shape) @ k_toys
        total += chance * k_toys
    return total[:end].T.tocsr()


def _best_handful(handfuls: Sequence[float], masks: Array, in_policy: Array, targets: Array, slid: Array) -> Array:
    owing = np.zeros((len(slid) + 1, slid.shape[1]))
    for to_take in range(len(handfuls), 0, -1):
        owing[:-1] += handfuls[to_take - 1] * slid
        ended, owing = owing[-1], after_best_picks(owing, in_policy, masks[:, to_take - 1], targets, len(owing))
        owing[-1] += ended
    return owing
