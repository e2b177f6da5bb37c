"""How often each roll does what on the slide, and what that does to the mover's share."""

from collections.abc import Iterable

import numpy as np

from playodds.engines.event_sums import EventSums
from playodds.games.hopp.exact.pieces import Pieces
from playodds.games.hopp.told import ARROWS, KNOCK_OFFS, LANDINGS, SLIDES_DOWN
from playodds.model.scripts.totals import Spot
from playodds.support.arrays import Array


def sums(pieces: Pieces, blocks: Iterable[tuple[Array, Array, Array]]) -> EventSums:
    """`blocks` are those of `HoppValues`."""
    players, top = pieces.players, pieces.setup.steps
    # Over all movers and sandboxes: by position the turns, and by roll too the mover's gain in them.
    turns, gains, stuck = np.zeros(pieces.size), np.zeros((len(pieces.rolls), pieces.size)), 0.0
    for visits, shares, after_slide in blocks:
        for mover, can_slide in enumerate(pieces.can_slide):
            own, stuck = visits[mover] * can_slide[:, None], stuck + visits[mover][~can_slide].sum()
            turns += own.sum(axis=1)
            after = np.vstack([shares[mover, (mover + 1) % players], after_slide[mover, mover].T])
            gains -= np.einsum("ps,ps->p", own, shares[mover, mover])
            for gain, roll in zip(gains, pieces.rolls, strict=True):
                gain += np.einsum("ps,ps->p", own, after[roll.targets + pieces.size * (roll.steps > top)])

    found = EventSums(turns.sum(), stuck)
    for gain, roll in zip(gains, pieces.rolls, strict=True):
        where = {Spot(SLIDES_DOWN.text, None): roll.steps > top}
        for step in range(1, top + 1) if roll.pips else ():
            where[Spot(LANDINGS.text, step)] = roll.steps == step
            where[Spot(KNOCK_OFFS.text, step)] = (roll.steps == step) & roll.knocked.any(axis=1)
        for spot, positions in where.items():
            found.add(spot, roll.chance * turns[positions].sum(), roll.chance * gain[positions].sum())
    # A share is the mean of those after the turn, so the arrow gains what the numbers lose.
    lost = -sum(roll.chance * gain.sum() for gain, roll in zip(gains, pieces.rolls, strict=True))
    found.add(Spot(ARROWS.text, None), pieces.arrow * found.turns, lost)
    return found
