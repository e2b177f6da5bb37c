"""From one slide to the next when a seat's swaps are `best`, and so depend on the sandbox.

Arrays here have a row for each position and a column for each sandbox.
"""

from collections.abc import Callable

import numpy as np

from playodds.games.hopp.exact.layout import SETTLED, Layout, even_choice
from playodds.games.hopp.exact.pieces import Pieces
from playodds.support.arrays import Array

AS_GOOD = 1e-12


def best_swaps(layout: Layout, seat: int, after_slide: list[Array]) -> tuple[list[Array], Array]:
    """By mover, the share of the swapper `seat` in each position, and the masks of every swapper's best swaps.

    Two swappers are the only two players, so that one's loss is the other's gain.
    """
    pieces = layout.pieces
    # A swap that is not allowed is replaced by one that is, which changes no maximum or minimum.
    targets = np.where(pieces.allowed.T, pieces.swapped.T, pieces.swapped[range(pieces.size), pieces.allowed.argmax(1)])
    options = {}

    def after_swap(mover: int, later: Array) -> Array:
        options[mover] = later[targets]
        return options[mover].max(axis=0) if mover == seat else options[mover].min(axis=0)

    shares = _iterated(layout, after_slide, after_swap)
    masks = []
    for mover in layout.swappers:
        gains = options[mover] if mover == seat else -options[mover]
        masks.append(best_bits(list(np.where(pieces.allowed.T[:, :, None], gains, -np.inf)), np.dtype(np.uint8)))
    return shares, np.array(masks)


def shares_with_swaps(layout: Layout, masks: Array, after_slide: list[Array]) -> list[Array]:
    """By mover, one seat's share in each position, where the swappers follow their `masks`."""
    choices = _choices(layout, masks)
    return _iterated(
        layout, after_slide, lambda mover, later: (later[layout.pieces.swapped.T] * choices[mover]).sum(axis=0)
    )


def _iterated(layout: Layout, after_slide: list[Array], after_swap: Callable[[int, Array], Array]) -> list[Array]:
    pieces, players = layout.pieces, layout.players
    sliding = [pieces.slides @ shares for shares in after_slide]
    shares = [np.zeros_like(sliding[0])] * players
    for _ in range(layout.rounds + 1):
        for mover in reversed(range(players)):
            later = shares[(mover + 1) % players]
            if mover in layout.swappers:
                shares[mover] = pieces.climbs @ later + pieces.arrow * after_swap(mover, later)
            else:
                shares[mover] = pieces.moves[mover] @ later
            shares[mover] += sliding[mover]
    return shares


def _choices(layout: Layout, masks: Array) -> dict[int, list[Array]]:
    return {
        seat: even_choice(np.ascontiguousarray(own), layout.players)
        for seat, own in zip(layout.swappers, masks, strict=True)
    }


def best_bits(options: list[Array], dtype: np.dtype[np.unsignedinteger]) -> Array:
    """A bit for each option that is as good as the best."""
    enough = np.max(options, axis=0) - AS_GOOD
    masks = np.zeros(enough.shape, dtype)
    for bit, values in enumerate(options):
        masks |= (values >= enough).astype(dtype) << dtype.type(bit)
    return masks


def choosing_turn(pieces: Pieces, choice: list[Array], mass: Array) -> Array:
    """The mass after a turn of the best seat in which it does not slide."""
    after = pieces.climbs.T @ mass
    for option, chance in enumerate(choice):
        after[pieces.swapped[:, option]] += pieces.arrow * chance * mass  # a swap permutes the positions
    return after


def visits_with_swaps(layout: Layout, masks: Array, arriving: Array) -> Array:
    """As `SlideKernel.visits`, where the swappers follow their `masks`."""
    pieces, players, choices = layout.pieces, layout.players, _choices(layout, masks)
    mass, visits, floor = np.zeros_like(arriving[0]), np.zeros_like(arriving), SETTLED * arriving.sum()
    for turn in range((layout.rounds + 1) * players):
        seat = turn % players
        if turn < players:
            mass += arriving[seat]
        visits[seat] += mass
        if seat in choices:
            mass[~pieces.can_slide[seat]] = 0
            mass = choosing_turn(pieces, choices[seat], mass)
        else:
            mass = pieces.moves[seat].T @ mass
        if seat == players - 1 and mass.sum() <= floor:
            break
    return visits
