"""Every seat's share in every state of Hopp und Hui!, and how often a turn begins there.

There are too many states to keep. So only the landings of each sandbox are kept, from one pass in each direction, and
the positions between two slides are worked out from them, a block of sandboxes at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from playodds.games.hopp.exact.backward import pull
from playodds.games.hopp.exact.best import policy_from
from playodds.games.hopp.exact.forward import arrivals, push
from playodds.games.hopp.exact.layout import Layout, blocks
from playodds.games.hopp.exact.swaps import shares_with_swaps, visits_with_swaps
from playodds.games.hopp.plain_setup import Setup
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget


class HoppProspects:
    """`describe` gives the setup of the game that goes on from a state."""

    def __init__(self, setup: Setup, budget: Budget, describe: Callable[[Any], Setup]) -> None:
        self._describe = describe
        self._layout = layout = Layout(setup, budget, arrays=setup.players, every_position=True)
        # By layer: the shares as a slider begins to take toys, (sliders, seats, sandboxes, entries),
        # and the chance of each landing once the toys are taken, (sandboxes, landings).
        self._after_slide: list[Array] = []
        self._landed: list[Array] = []
        solved = pull(layout, range(setup.players), self._after_slide)
        self._swaps = solved.swaps
        push(layout, policy_from(layout, solved) if layout.has_policy else None, landed=self._landed)

    def visited(self) -> Iterator[tuple[int, Array, Array]]:
        layout = self._layout
        with progress.bar("Following every position", layout.offsets[-1]) as advance:
            for taken, landed in enumerate(self._landed):
                for block in blocks(len(landed), layout.pieces.size, 100_000):
                    arriving = arrivals(layout, landed[block] if taken else None)
                    if layout.swappers:
                        visits = visits_with_swaps(layout, self._masks(taken, block), arriving)
                    else:
                        visits = layout.kernel.visits(arriving)
                    shares = self._shares(taken, block)
                    for mover, can_slide in enumerate(layout.pieces.can_slide):
                        # Where nobody has a share, the game is bound to get stuck.
                        reached = (visits[mover] > 0) & can_slide[:, None] & shares[:, mover].any(axis=0)
                        yield mover, visits[mover][reached], shares[:, mover][:, reached].T
                    advance(block.stop - block.start)

    def shares_at(self, state: Any) -> Sequence[float]:
        layout, now = self._layout, self._describe(state)
        taken = layout.setup.toys - now.toys
        layer = layout.layers[taken]
        pattern = layout.patterns.number_of(now.colours, taken)
        (sandbox,) = np.flatnonzero((layer.patterns == pattern) & (layer.held == now.held).all(axis=1))
        shares = self._shares(taken, slice(sandbox, sandbox + 1))
        return shares[:, state.seat, layout.pieces.position_of(now.start, state.seat), 0].tolist()

    def _shares(self, taken: int, block: slice) -> Array:
        """(seats, movers, positions, sandboxes)"""
        layout, by_seat = self._layout, []
        for seat in range(layout.players):
            after_slide = [np.ascontiguousarray(own[seat, block].T) for own in self._after_slide[taken]]
            if layout.swappers:
                by_seat.append(shares_with_swaps(layout, self._masks(taken, block), after_slide))
            else:
                by_seat.append(layout.kernel.summed([layout.pieces.slides @ own for own in after_slide]))
        return np.array(by_seat)

    def _masks(self, taken: int, block: slice) -> Array:
        return self._swaps[:, self._layout.rows(taken)][:, block].transpose(0, 2, 1)
