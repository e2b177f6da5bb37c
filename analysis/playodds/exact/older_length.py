"""The older variant's length distribution: step the pieces and the sandbox together, turn by turn.

With simple styles the seats' totals cannot change when the game ends, so patterns stand in for sandboxes:
10,000 in place of 344,000 for four blind players.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from playodds import progress
from playodds.arrays import Array, Sparse
from playodds.exact.forward import Flow
from playodds.exact.layout import SPARSE_SECONDS, Layout, blocks, even_choice
from playodds.exact.pieces import TURNS
from playodds.exact.sandbox import Layer
from playodds.exact.swaps import choosing_turn
from playodds.length import Table
from playodds.policy import Policy

NEGLIGIBLE = 1e-14
DROPPED = 1e-20  # of a block of sandboxes
_CELLS_IN_CACHE = 40_000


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
    memory = 8.0 * size * (pieces.size + 4 * pieces.entries + 20 * pieces.entries * len(layout.pickers))
    layout.budget.require(
        "The distribution of lengths", memory, turns * size * pieces.size * SPARSE_SECONDS / 2
    )
    numbers = np.concatenate([rows + layout.offsets[taken] for taken, rows in enumerate(kept)])
    handfuls = [_handful(layout, layers, kept, seat, policy, numbers) for seat in range(layout.players)]
    swaps = policy.swaps[numbers] if policy and layout.swapper is not None else None
    return Table.walk(progress.steps(_turns(layout, handfuls, size, swaps), "Lengths, turn"), NEGLIGIBLE)


def _turns(
    layout: Layout, handfuls: list[tuple[Sparse, Array]], size: int, swaps: Array | None
) -> Iterator[tuple[float, float]]:
    pieces, players = layout.pieces, layout.players
    moves, slides = [own.T.tocsr() for own in pieces.moves], pieces.slides.T.tocsr()
    parts = blocks(size, pieces.size, _CELLS_IN_CACHE)
    firsts = [part.start for part in parts]
    # Most sandboxes are empty at any one time: not reached yet, or long left behind.
    masses = {0: np.zeros((pieces.size, parts[0].stop))}
    masses[0][pieces.start, 0] = 1
    weights = np.eye(1, len(parts))[0]
    for turn in count():
        seat = turn % players
        slid = np.zeros((size, pieces.entries))
        alive = pieces.can_slide[(seat + 1) % players].astype(float)
        weights[:] = 0
        for number, mass in masses.items():
            slid[parts[number]] = (slides @ mass).T
            if swaps is not None and seat == layout.swapper:
                masses[number] = choosing_turn(pieces, even_choice(swaps[parts[number]].T, players - 1), mass)
            else:
                masses[number] = moves[seat] @ mass
            weights[number] = (alive @ masses[number]).sum()
        onward, ending = handfuls[seat]
        slid = slid.reshape(len(ending), -1)
        landed = (onward @ slid).reshape(size, pieces.entries)
        weights += np.add.reduceat(landed @ alive[: pieces.entries], firsts)
        masses = {
            number: masses[number]
            if number in masses
            else np.zeros((pieces.size, len(landed[parts[number]])))
            for number in np.flatnonzero(weights > DROPPED).tolist()
        }
        for number, mass in masses.items():
            mass[: pieces.entries] += landed[parts[number]].T
        yield float((ending @ slid).sum()), float(weights.sum())


def _handful(
    layout: Layout,
    layers: Sequence[Layer],
    kept: list[Array],
    seat: int,
    policy: Policy | None,
    numbers: Array,
) -> tuple[Sparse, Array]:
    """A seat's whole handful: the (transposed) chances between kept sandboxes, and that of ending the game.

    A best seat looks at the pieces too, so its rows are pairs of a sandbox and an entry.
    """
    firsts = np.cumsum([0, *map(len, kept)])
    size, targets = firsts[-1], []
    for taken, layer in enumerate(layers[:-1]):
        renumbered = np.full(len(layers[taken + 1].held) + 1, size)  # `size` stands for the end of the game
        renumbered[kept[taken + 1]] = np.arange(firsts[taken + 1], firsts[taken + 2])
        targets.append(renumbered[layer.targets[seat, kept[taken]]])
    goals = np.vstack(targets)[:, :, None]
    entries = layout.pieces.entries if seat in layout.pickers else 1
    total = whole = None
    for to_take, chance in enumerate(layout.patterns.handfuls, 1):
        if policy and seat in policy.pickers:
            masks = policy.picks[policy.pickers.index(seat), numbers, to_take - 1]
            chances = np.stack(even_choice(masks, goals.shape[1] - 1), axis=1)
        else:
            by_layer = (layout.patterns[t].chances[seat] or [] for t in range(len(layers) - 1))
            chances = np.vstack(
                [own[to_take - 1][layers[t].patterns[kept[t]]] for t, own in enumerate(by_layer)]
            )[:, :, None]
        row, option, entry = np.nonzero(chances)
        ends = np.arange(size * entries, (size + 1) * entries)
        cells = (
            np.append(row * entries + entry, ends),
            np.append(goals[row, option, 0] * entries + entry, ends),
        )
        one = sparse.csr_array(
            (np.append(chances[row, option, entry], np.ones(entries)), cells), ((size + 1) * entries,) * 2
        )
        whole = one if whole is None else one @ whole
        total = chance * whole if total is None else total + chance * whole
    assert total is not None
    live = total[: size * entries]
    return live[:, : size * entries].T.tocsr(), live[:, size * entries :].sum(axis=1)
