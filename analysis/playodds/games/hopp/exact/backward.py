"""Work back from the last sandbox to the first: each seat's share from any position, and the best choices.

`owed[seat][k]` holds, by tracked seat, sandbox and entry, the share when `seat` has k toys still to take.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playodds.games.hopp.exact.layout import Layout, blocks, even_choice
from playodds.games.hopp.exact.swaps import best_bits, best_swaps, shares_with_swaps
from playodds.games.hopp.plain_setup import Setup
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget


@dataclass(frozen=True)
class Values:
    picks: Array
    swaps: Array
    """The best choices, as `Policy` holds them."""
    before_slide: Array
    """By tracked seat, mover and position: the share with the first sandbox."""
    after_a_toy: list[list[Array]]
    """`owed` for the second layer."""


def start_shares(setup: Setup, budget: Budget) -> tuple[Array, Array]:
    """Every legal start, and each seat's share from there."""
    layout = Layout(setup, budget, arrays=setup.players)
    return np.array(layout.pieces.places), pull(layout, range(setup.players)).before_slide[:, 0].T


def pull(layout: Layout, tracked: Sequence[int], kept: list[Array] | None = None) -> Values:
    """The shares of the `tracked` seats, which include every best seat."""
    pieces, handfuls, count = layout.pieces, layout.patterns.handfuls, layout.offsets[-1]
    picks = np.zeros((len(layout.pickers), count, len(handfuls), pieces.entries), layout.pick_type)
    swaps = np.zeros((len(layout.swappers), count, pieces.size), np.uint8)
    owed = [[_with_endings(layout, -1, tracked) for _ in handfuls] for _ in range(layout.players)]
    with progress.bar("Working back", count) as advance:
        for taken in reversed(range(len(layout.layers) - 1)):
            live, after_a_toy = layout.layers[taken].live, [list(own) for own in owed] if taken == 0 else []
            for seat, own in enumerate(owed):
                slid = _with_endings(layout, taken, tracked)
                for to_take, chance in enumerate(handfuls, 1):
                    values = _with_endings(layout, taken, tracked)
                    if seat in layout.pickers:
                        masks = picks[layout.pickers.index(seat), layout.rows(taken), to_take - 1]
                        _pick_best(layout.layers[taken].targets[seat], own.pop(0), tracked.index(seat), values, masks)
                    else:
                        chances = layout.picks(taken, seat, to_take)
                        for row, later in zip(values, own.pop(0), strict=True):
                            row[:live] = chances @ later
                    slid[:, :live] += chance * values[:, :live]
                    own.append(values)
                own[:] = slid, *own[:-1]
            slides = [own[0][:, :live] for own in owed]
            if kept is not None:
                kept.insert(0, np.array(slides))
            if taken:
                _back_to_last_slide(layout, tracked, slides, swaps[:, layout.rows(taken)])
            advance(live)
    return Values(picks, swaps, _from_any_position(layout, tracked, slides, swaps[:, :1]), after_a_toy)


def _with_endings(layout: Layout, taken: int, tracked: Sequence[int]) -> Array:
    """Values for a layer: 0 where the game goes on, and the final shares where it is over."""
    layer = layout.layers[taken]
    values = np.zeros((len(tracked), len(layer.held), layout.pieces.entries))
    won = layer.winners() >> np.arange(layout.players)[:, None] & 1
    values[:, layer.live :] = (won / won.sum(axis=0))[list(tracked), :, None]
    return values


def _pick_best(targets: Array, later: Array, own: int, values: Array, masks: Array) -> None:
    for block in blocks(len(targets), later.shape[2], 50_000):
        columns = targets[block, :-1].T
        options = [np.where(column[:, None] < 0, -1.0, later[:, column]) for column in columns]
        masks[block] = best_bits([option[own] for option in options], masks.dtype)
        for chance, option in zip(even_choice(masks[block], len(options)), options, strict=True):
            values[:, block] += chance * option


def _back_to_last_slide(layout: Layout, tracked: Sequence[int], slides: list[Array], masks: Array) -> None:
    """Replace the value of each landing before its handful by that of the landing after its handful."""
    players, pieces = layout.players, layout.pieces
    for block in blocks(slides[0].shape[1], pieces.size, 40_000 if layout.swappers else 2_000_000):
        if not layout.swappers:
            for row in range(len(tracked)):
                before = np.hstack([own[row, block] for own in slides]) @ layout.kernel.next.T
                for own, part in zip(slides, np.hsplit(before, players), strict=True):
                    own[row, block] = part
        else:
            by_mover = _with_best_swaps(layout, tracked, [own[:, block] for own in slides], masks[:, block])
            for slider, own in enumerate(slides):
                own[:, block] = by_mover[:, (slider + 1) % players, : pieces.entries].transpose(0, 2, 1)


def _with_best_swaps(layout: Layout, tracked: Sequence[int], slides: list[Array], masks: Array) -> Array:
    """By tracked seat, mover, position and sandbox. Fills `masks` on the way."""
    seat = layout.swappers[0]
    after_slide = [[np.ascontiguousarray(own[row].T) for own in slides] for row in range(len(tracked))]
    shares, chosen = best_swaps(layout, seat, after_slide[tracked.index(seat)])
    masks[:] = chosen.transpose(0, 2, 1)
    return np.array(
        [
            shares if other == seat else shares_with_swaps(layout, chosen, own)
            for other, own in zip(tracked, after_slide, strict=True)
        ]
    )


def _from_any_position(layout: Layout, tracked: Sequence[int], slides: list[Array], masks: Array) -> Array:
    if layout.swappers:
        return _with_best_swaps(layout, tracked, slides, masks)[..., 0]
    pieces = layout.pieces
    by_mover = [sum(first @ own[:, 0].T for first, own in zip(layout.kernel.first, slides, strict=True))]
    for seat in reversed(range(1, layout.players)):
        later = by_mover[1 % len(by_mover)]
        by_mover.insert(1, pieces.slides @ slides[seat][:, 0].T + pieces.moves[seat] @ later)
    return np.array(by_mover).transpose(2, 0, 1)
