"""The older variant's length distribution: step the pieces and the sandbox together, turn by turn.

With simple styles the seats' totals cannot change when the game ends, so patterns stand in for sandboxes:
10,000 in place of 344,000 for four blind players.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import numpy as np
from scipy import sparse

from playodds.games.hopp.exact.forward import Flow
from playodds.games.hopp.exact.layout import SPARSE_SECONDS, Layout, blocks, even_choice
from playodds.games.hopp.exact.pieces import TURNS
from playodds.games.hopp.exact.sandbox import Layer
from playodds.games.hopp.exact.swaps import choosing_turn
from playodds.games.hopp.policy import Policy
from playodds.results.length import Table
from playodds.support import progress
from playodds.support.arrays import Array

NEGLIGIBLE = 1e-14
DROPPED = 1e-19  # of a block of sandboxes
_CELLS_IN_CACHE = 60_000

# From the mass that slides, by sandbox and entry, to that after the handful. A last row holds the games ended.
Handful = Callable[[Array], Array]


def length_table(flow: Flow, policy: Policy | None) -> Table:
    layout = flow.layout
    layers = layout.layers if policy else list(layout.patterns.layers(totals=False))
    # A policy leaves most of the sandboxes that it could reach unvisited.
    kept = [
        np.flatnonzero(flow.reached[taken][: layer.live]) if policy else np.arange(layer.live)
        for taken, layer in enumerate(layers)
    ]
    size, pieces = sum(map(len, kept)), layout.pieces
    turns = 3 * flow.totals[TURNS] + 20
    memory = 8.0 * size * (pieces.size + (3 + 3 * bool(layout.pickers)) * pieces.entries)
    layout.budget.require("The distribution of lengths", memory, turns * size * pieces.size * SPARSE_SECONDS / 2)
    numbers = np.concatenate([rows + layout.offsets[taken] for taken, rows in enumerate(kept)])
    handfuls = [
        _best_handful(
            layout.patterns.handfuls,
            policy.picks[policy.pickers.index(seat)],
            numbers,
            _targets(layers, kept, seat),
        )
        if policy and seat in policy.pickers
        else _simple_handful(layout, layers, kept, seat)
        for seat in range(layout.players)
    ]
    swaps = policy.swaps[:, numbers] if policy and layout.swappers else None
    return Table.walk(progress.steps(_Stepper(layout, size, swaps).turns(handfuls), "Lengths, turn"), NEGLIGIBLE)


class _Stepper:
    """The mass by position and sandbox, in blocks of sandboxes. Blocks that are next to empty are dropped."""

    def __init__(self, layout: Layout, size: int, swaps: Array | None) -> None:
        self.layout, self.pieces, self.swaps = layout, layout.pieces, swaps
        self.moves, self.slides = [own.T.tocsr() for own in self.pieces.moves], self.pieces.slides.T.tocsr()
        self.alive = [own.astype(float) for own in self.pieces.can_slide]
        self.parts = blocks(size, self.pieces.size, _CELLS_IN_CACHE)
        self.masses = {0: np.zeros((self.pieces.size, self.parts[0].stop))}
        self.masses[0][self.pieces.start, 0] = 1
        self.weights = np.eye(1, len(self.parts))[0]
        # By sandbox and entry: who has slid in this turn, and who came back from a handful in the last.
        self.slid, self.landed = (np.zeros((size, self.pieces.entries)) for _ in range(2))

    def turns(self, handfuls: list[Handful]) -> Iterator[tuple[float, float]]:
        firsts = [part.start for part in self.parts]
        with ThreadPoolExecutor(2) as pool:
            for seat in cycle(range(self.layout.players)):
                halves = range(0, len(firsts), 2), range(1, len(firsts), 2)
                list((pool.map if len(firsts) > 8 else map)(partial(self._move, seat), halves))
                after, alive = handfuls[seat](self.slid), self.alive[(seat + 1) % self.layout.players]
                self.landed = after[:-1]
                self.weights += np.add.reduceat(np.einsum("ij,j", self.landed, alive[: self.pieces.entries]), firsts)
                yield float(after[-1].sum()), float(self.weights.sum())

    def _move(self, seat: int, numbers: range) -> None:
        pieces, players = self.pieces, self.layout.players
        for number in numbers:
            part, mass = self.parts[number], self.masses.pop(number, None)
            if self.weights[number] <= DROPPED:
                self.weights[number] = self.slid[part] = 0
                continue
            mass = np.zeros((pieces.size, part.stop - part.start)) if mass is None else mass
            mass[: pieces.entries] += self.landed[part].T
            self.slid[part] = (self.slides @ mass).T
            if self.swaps is not None and seat in self.layout.swappers:
                masks = self.swaps[self.layout.swappers.index(seat), part]
                mass = choosing_turn(pieces, even_choice(masks.T, players), mass)
            else:
                mass = self.moves[seat] @ mass
            self.masses[number] = mass
            self.weights[number] = (self.alive[(seat + 1) % players] @ mass).sum()


def _targets(layers: Sequence[Layer], kept: list[Array], seat: int) -> Array:
    """By kept sandbox and option: the next kept sandbox, or their count for the end of the game."""
    firsts, targets = np.cumsum([0, *map(len, kept)]), []
    for taken, layer in enumerate(layers[:-1]):
        renumbered = np.full(len(layers[taken + 1].held) + 1, firsts[-1], np.int32)
        renumbered[kept[taken + 1]] = np.arange(firsts[taken + 1], firsts[taken + 2])
        targets.append(renumbered[layer.targets[seat, kept[taken]]])
    return np.vstack(targets)


def _simple_handful(layout: Layout, layers: Sequence[Layer], kept: list[Array], seat: int) -> Handful:
    targets = _targets(layers, kept, seat)
    size = len(targets)
    whole, total = sparse.eye_array(size + 1, format="csr"), sparse.csr_array((size + 1, size + 1))
    for index, chance in enumerate(layout.patterns.handfuls):
        by_layer = (layout.patterns[taken].chances[seat] or [] for taken in range(len(layers) - 1))
        chances = np.vstack([own[index][layers[taken].patterns[kept[taken]]] for taken, own in enumerate(by_layer)])
        rows, options = np.nonzero(chances)
        cells = np.append(rows, size), np.append(targets[rows, options], size)
        whole = sparse.csr_array((np.append(chances[rows, options], 1), cells), whole.shape) @ whole
        total += chance * whole
    return total[:size].T.tocsr().dot


def _best_handful(handfuls: Array, picks: Array, rows: Array, targets: Array) -> Handful:
    from playodds.games.hopp.exact.best_picks import take_best

    def take(slid: Array) -> Array:
        owed = np.zeros((len(slid) + 1, slid.shape[1]))
        for index in reversed(range(len(handfuls))):
            owed[:-1] += handfuls[index] * slid
            taking, owed = owed, np.zeros_like(owed)
            owed[-1] = taking[-1]
            take_best(taking, rows, picks[:, index], targets, owed)
        return owed

    return take
