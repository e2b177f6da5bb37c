"""From one slide to the next when some swaps are `best`, and so depend on the sandbox.

No one matrix serves every sandbox then, so the turns are followed for `pieces.rounds` rounds.

| array | shape |
|---|---|
| after_slide[slider] | (entries, sandboxes): one seat's share as that slider begins to take toys |
| shares[mover] | (positions, sandboxes): that seat's share before the roll |
| masks | (swappers, sandboxes, positions), as in `Policy` |
"""

from collections.abc import Callable, Sequence

import numpy as np

from playodds.games.hopp.exact.masks import best_options, even_choice
from playodds.games.hopp.exact.pieces import SETTLED, Pieces
from playodds.support.arrays import Array


def best_swaps(pieces: Pieces, after_slide: Sequence[Array]) -> tuple[list[Array], Array]:
    """The shares of the first swapper, and the masks of all.

    Two swappers are the only two players, so the second makes the first's share as small as it can.
    """
    swappers, allowed = pieces.setup.swappers, pieces.allowed.T
    # A swap that is not allowed is replaced by one that is, which changes no maximum or minimum.
    targets = np.where(allowed, pieces.swapped.T, pieces.swapped[range(pieces.size), allowed.argmax(axis=0)])
    options = {}

    def after_arrow(mover: int, later: Array) -> Array:
        options[mover] = later[targets]
        return options[mover].max(axis=0) if mover == swappers[0] else options[mover].min(axis=0)

    shares = _shares(pieces, after_slide, after_arrow)
    worth = (options[mover] if mover == swappers[0] else -options[mover] for mover in swappers)
    return shares, np.array([best_options(list(np.where(allowed[:, :, None], each, -np.inf))).T for each in worth])


def shares_with_swaps(pieces: Pieces, after_slide: Sequence[Array], masks: Array) -> list[Array]:
    """Any seat's shares, where the swappers follow their masks."""
    choices = swap_choices(pieces, masks)
    return _shares(pieces, after_slide, lambda mover, later: (later[pieces.swapped.T] * choices[mover]).sum(axis=0))


def visits_with_swaps(pieces: Pieces, arriving: Array, masks: Array) -> Array:
    """As `NextSlide.visits`, where the swappers follow their masks."""
    players, choices = pieces.players, swap_choices(pieces, masks)
    mass, visits, negligible = np.zeros_like(arriving[0]), np.zeros_like(arriving), SETTLED * arriving.sum()
    for turn in range((pieces.rounds + 1) * players):
        seat = turn % players
        if turn < players:
            mass += arriving[seat]
        visits[seat] += mass
        if seat in choices:
            mass[~pieces.can_slide[seat]] = 0
            mass = swapper_moves(pieces, choices[seat], mass)
        else:
            mass = pieces.moves[seat].T @ mass
        if seat == players - 1 and mass.sum() <= negligible:
            break
    return visits


def swap_choices(pieces: Pieces, masks: Array) -> dict[int, list[Array]]:
    """By swapper and option, (positions, sandboxes): the chance that it is chosen."""
    by_seat = zip(pieces.setup.swappers, masks, strict=True)
    return {seat: even_choice(np.ascontiguousarray(bits.T), pieces.players) for seat, bits in by_seat}


def swapper_moves(pieces: Pieces, choice: list[Array], mass: Array) -> Array:
    """The mass after a swapper's turn in which it does not slide."""
    after = pieces.climbs.T @ mass
    for option, chance in enumerate(choice):
        if chance.any():
            after[pieces.swapped[:, option]] += pieces.arrow * chance * mass  # a swap permutes the positions
    return after


def _shares(pieces: Pieces, after_slide: Sequence[Array], after_arrow: Callable[[int, Array], Array]) -> list[Array]:
    """Repeat shares[mover] = slides @ after_slide[mover] + moves @ shares[mover + 1], from 0."""
    players, swappers = pieces.players, pieces.setup.swappers
    by_sliding = [pieces.slides @ values for values in after_slide]
    shares = [np.zeros_like(by_sliding[0])] * players
    for _ in range(pieces.rounds + 1):
        for mover in reversed(range(players)):
            later = shares[(mover + 1) % players]
            if mover in swappers:
                shares[mover] = pieces.climbs @ later + pieces.arrow * after_arrow(mover, later)
            else:
                shares[mover] = pieces.moves[mover] @ later
            shares[mover] += by_sliding[mover]
    return shares
