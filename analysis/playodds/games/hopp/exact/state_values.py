"""Every seat's share in every state of Hopp und Hui!, and how often a turn begins there.

There are too many states to keep. So only the landings of each sandbox are kept, from one pass in each direction, and
the positions between two slides are worked out from them, a block of sandboxes at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.event_sums import EventSums
from playodds.games.hopp.exact import events
from playodds.games.hopp.exact.backward import shares_before_roll, work_back
from playodds.games.hopp.exact.best_play import policy_from
from playodds.games.hopp.exact.forward import arrivals, flow_through
from playodds.games.hopp.exact.layout import Layout, blocks
from playodds.games.hopp.exact.patterns import ColourPatterns
from playodds.games.hopp.exact.swaps import visits_with_swaps
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving


class Block(NamedTuple):
    """Some sandboxes of one layer."""

    visits: Array
    """(movers, positions, sandboxes)"""
    shares: Array
    """(seats, movers, positions, sandboxes)"""
    after_slide: Array
    """(sliders, seats, sandboxes, entries)"""


class HoppValues:
    """`going_on_from` gives the setup of the game that begins in a state."""

    allies = ()

    def __init__(self, setup: PlainSetup, budget: Budget, going_on_from: Callable[[Any], PlainSetup]) -> None:
        self._layout = layout = Layout(setup, budget, tracked=setup.players, every_position=True)
        self._going_on_from, self._pattern_of = going_on_from, ColourPatterns(setup, budget).pattern_of
        self._solved = work_back(layout, range(setup.players), keep_layers=True)
        self._last_asked: tuple[tuple[int, int], Array] | None = None
        self.pieces = layout.pieces

    def _blocks(self) -> Iterator[Block]:
        layout, pieces = self._layout, self.pieces
        policy = policy_from(layout, self._solved) if layout.setup.best_seats else None
        by_layer = flow_through(layout, policy, keep_layers=True).landed
        with solving(total=layout.live) as advance:
            for taken, landed in enumerate(by_layer):
                for block in blocks(len(landed), pieces.size, 100_000):
                    arriving = arrivals(pieces, landed[block] if taken else None)
                    if layout.setup.swappers:
                        visits = visits_with_swaps(pieces, arriving, self._swap_masks(taken, block))
                    else:
                        visits = layout.next_slide.visits(arriving)
                    yield Block(visits, self._shares(taken, block), self._solved.after_slide[taken][:, :, block])
                    advance(block.stop - block.start)

    def visited(self) -> Iterator[tuple[int, Array, Array]]:
        for visits, shares, _ in self._blocks():
            for mover in range(self.pieces.players):
                # Where nobody has a share, the game can never end.
                reached = (visits[mover] > 0) & shares[:, mover].any(axis=0)
                yield mover, visits[mover][reached], shares[:, mover][:, reached].T

    def event_sums(self) -> EventSums:
        return events.sums(self.pieces, self._blocks())

    def shares_at(self, state: Any) -> Sequence[float]:
        now = self._going_on_from(state)
        taken = self._layout.setup.toys - now.toys
        layer = self._layout.layers[taken]
        pattern = layer.patterns.patterns.index(self._pattern_of(now.colours))
        fits = (layer.pattern == pattern) & (layer.held[: layer.live] == now.held).all(axis=1)
        (sandbox,) = np.flatnonzero(fits).tolist()
        # A game stays in one sandbox for several turns.
        if not self._last_asked or self._last_asked[0] != (taken, sandbox):
            self._last_asked = (taken, sandbox), self._shares(taken, slice(sandbox, sandbox + 1))
        return self._last_asked[1][:, state.seat, self._layout.pieces.position_of(now.start, state.seat), 0].tolist()

    def _shares(self, taken: int, block: slice) -> Array:
        """(seats, movers, positions, sandboxes)"""
        after_slide, masks = list(self._solved.after_slide[taken][:, :, block]), self._swap_masks(taken, block)
        return np.array(
            [shares_before_roll(self._layout, after_slide, seat, masks) for seat in range(len(after_slide))]
        )

    def _swap_masks(self, taken: int, block: slice) -> Array:
        return self._solved.swaps[:, self._layout.rows(taken)][:, block]
