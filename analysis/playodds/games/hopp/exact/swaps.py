"""From one slide to the next when a seat's swaps are `best`, and so depend on the sandbox.

Arrays here have a row for each position and a column for each sandbox.
"""

import numpy as np

from playodds.games.hopp.exact.layout import SETTLED, Layout, even_choice
from playodds.games.hopp.exact.pieces import KNOCKS, Pieces
from playodds.support.arrays import Array

AS_GOOD = 1e-12


def values_before_slide(layout: Layout, after_slide: list[Array], masks: Array | None) -> tuple[list[Array], Array]:
    """By mover, the value of each position, given that of each landing. Without `masks`, swaps maximise it.

    Also returns the masks of the swaps made.
    """
    pieces, players = layout.pieces, layout.players
    sliding = [pieces.slides @ values for values in after_slide]
    choice = None if masks is None else even_choice(masks, players - 1)
    values = [np.zeros_like(sliding[0])] * players
    for _ in range(layout.rounds + 1):
        for seat in reversed(range(players)):
            later = values[(seat + 1) % players]
            if seat == layout.swapper:
                options = later[pieces.swapped.T]
                swapping = options.max(axis=0) if choice is None else (options * choice).sum(axis=0)
                values[seat] = pieces.climbs @ later + pieces.arrow * swapping
            else:
                values[seat] = pieces.moves[seat] @ later
            values[seat] += sliding[seat]
    return values, best_bits(list(options), np.dtype(np.uint8)) if masks is None else masks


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


def flow_to_next_slide(layout: Layout, masks: Array, landed: Array | None) -> tuple[Array, Array]:
    """The next landings of these sandboxes (a row for each), and the rewards on the way.

    Without `landed`, the game is at its start.
    """
    pieces, players = layout.pieces, layout.players
    choice = even_choice(np.ascontiguousarray(masks.T), players - 1)
    mass = np.zeros((pieces.size, len(masks)))
    mass[pieces.start] = landed is None
    entering = [] if landed is None else np.hsplit(landed, players)
    floor = SETTLED * (1.0 if landed is None else landed.sum())
    visits = np.zeros((players, *mass.shape))
    for turn in range((layout.rounds + 1) * players):
        seat = turn % players
        if entering and turn < players:
            mass[: pieces.entries] += entering[seat - 1].T
        visits[seat] += mass
        if seat == layout.swapper:
            mass[~pieces.can_slide[seat]] = 0
            mass = choosing_turn(pieces, choice, mass)
        else:
            mass = pieces.moves[seat].T @ mass
        if seat == players - 1 and mass.sum() <= floor:
            break
    rewards = sum(
        (own.sum(axis=1) @ pieces.rewards[seat] for seat, own in enumerate(visits)),
        np.zeros(KNOCKS + players),
    )
    return np.hstack([(pieces.slides.T @ own).T for own in visits]), rewards
