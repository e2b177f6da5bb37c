"""Work back from the last layer to the first: the shares of some *tracked* seats, and the best choices.

Three kinds of shares are kept for one layer at a time, each of the shape (tracked, sandboxes, entries):

    owing[seat, k]    = the mean, or for a best seat the best, over its options, of the next layer's owing[seat, k - 1]
    after_slide[seat] = the sum over k of handfuls[k] * owing[seat, k]
    owing[seat, 0]    = the sum over the next landings of their chance * after_slide[their slider]

The seat has slid into that entry, and has k toys still to take; in `after_slide` it has yet to roll for them.
Where the game is over, all three are the final shares.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playodds.games.hopp.exact.layout import Layout, blocks
from playodds.games.hopp.exact.masks import best_options, even_choice, mask_type
from playodds.games.hopp.exact.patterns import NO_TOY
from playodds.games.hopp.exact.sandboxes import Layer
from playodds.games.hopp.exact.swaps import best_swaps, shares_with_swaps
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.support.arrays import Array
from playodds.support.budget import WORKING_BACK, Budget, solving

Owing = dict[tuple[int, int], Array]


@dataclass(frozen=True)
class Shares:
    picks: Array
    swaps: Array
    """The masks of the best choices, as `Policy` holds them."""
    before_roll: Array
    """(tracked, movers, positions), with the first sandbox."""
    after_a_toy: Owing
    """`owing` of the second layer."""
    after_slide: list[Array]
    """By layer, if asked for: (sliders, tracked, live sandboxes, entries)."""


def start_shares(setup: PlainSetup, budget: Budget) -> tuple[Array, Array]:
    """Every legal start, and each seat's share from there: both (starts, seats)."""
    layout = Layout(setup, budget, tracked=setup.players)
    return layout.pieces.places, work_back(layout, range(setup.players)).before_roll[:, 0].T


def work_back(layout: Layout, tracked: Sequence[int], keep_layers: bool = False) -> Shares:
    """Every best seat has to be tracked."""
    return _Backward(layout, tracked).run(keep_layers)


class _Backward:
    def __init__(self, layout: Layout, tracked: Sequence[int]) -> None:
        self.layout, self.tracked = layout, list(tracked)
        self.setup, self.pieces = setup, pieces = layout.setup, layout.pieces
        shape = len(setup.pickers), layout.live, len(setup.handfuls), pieces.entries
        self.picks = np.zeros(shape, mask_type(len(setup.colours)))
        self.swaps = np.zeros((len(setup.swappers), layout.live, pieces.size), np.uint8)

    def run(self, keep_layers: bool) -> Shares:
        layers, seats = self.layout.layers, range(self.setup.players)
        owing = {(seat, k): self._final(layers[-1]) for seat in seats for k in range(len(self.setup.handfuls))}
        kept = []
        with solving(WORKING_BACK, self.layout.live) as advance:
            for taken in reversed(range(1, len(layers) - 1)):
                after_slide = [self._handful(taken, seat, owing) for seat in seats]
                kept += [np.array(after_slide)] if keep_layers else []
                self._to_landings(taken, after_slide)
                advance(layers[taken].live)
        after_a_toy = dict(owing)
        after_slide = [self._handful(0, seat, owing) for seat in seats]
        before_roll = self._before_roll(after_slide, self.swaps[:, :1])[..., 0]
        return Shares(self.picks, self.swaps, before_roll, after_a_toy, [np.array(after_slide), *reversed(kept)])

    def _final(self, layer: Layer) -> Array:
        """The final shares where the game is over, and 0 where it goes on."""
        shares = np.zeros((len(self.tracked), layer.size, self.pieces.entries))
        won = layer.winners() >> np.arange(self.setup.players)[:, None] & 1
        shares[:, layer.live :] = (won / won.sum(axis=0))[self.tracked, :, None]
        return shares

    def _handful(self, taken: int, seat: int, owing: Owing) -> Array:
        """Move the seat's `owing` back to this layer. Returns `after_slide`, as the live part of `owing[seat, 0]`."""
        layer, handfuls = self.layout.layers[taken], self.setup.handfuls
        after_slide, earlier = self._final(layer), {}
        for to_take, chance in enumerate(handfuls, 1):
            later, shares = owing.pop((seat, to_take - 1)), self._final(layer)
            if seat in self.setup.pickers:
                self._pick_best(taken, seat, to_take, later, shares)
            else:
                picks = layer.picks(seat, to_take)
                for row in range(len(self.tracked)):
                    shares[row, : layer.live] = picks @ later[row]
            after_slide[:, : layer.live] += chance * shares[:, : layer.live]
            if to_take < len(handfuls):
                earlier[seat, to_take] = shares
        owing |= earlier | {(seat, 0): after_slide}
        return after_slide[:, : layer.live]

    def _pick_best(self, taken: int, seat: int, to_take: int, later: Array, shares: Array) -> None:
        """Fill in the live part of `shares`, and the seat's masks."""
        targets = self.layout.layers[taken].targets[seat, :, :-1]  # a best seat never sees a pile
        masks = self.picks[self.setup.pickers.index(seat), self.layout.rows(taken), to_take - 1]
        for block in blocks(len(targets), self.pieces.entries, 50_000):
            options = [np.where(target[:, None] == NO_TOY, -1.0, later[:, target]) for target in targets[block].T]
            masks[block] = best_options([option[self.tracked.index(seat)] for option in options])
            for chance, option in zip(even_choice(masks[block], len(options)), options, strict=True):
                shares[:, block] += chance * option

    def _to_landings(self, taken: int, after_slide: list[Array]) -> None:
        """Turn each `after_slide[seat]` into `owing[seat, 0]`, in place."""
        players, entries, swappers = self.setup.players, self.pieces.entries, self.setup.swappers
        masks = self.swaps[:, self.layout.rows(taken)]
        for block in blocks(self.layout.layers[taken].live, self.pieces.size, 40_000 if swappers else 2_000_000):
            part = [shares[:, block] for shares in after_slide]
            if swappers:
                before_roll = self._before_roll(part, masks[:, block])
                for slider, shares in enumerate(part):
                    shares[:] = before_roll[:, (slider + 1) % players, :entries].transpose(0, 2, 1)
                continue
            for row in range(len(self.tracked)):
                landed = np.hstack([shares[row] for shares in part]) @ self.layout.next_slide.landings[:-1].T
                for shares, columns in zip(part, np.hsplit(landed, players), strict=True):
                    shares[row] = columns

    def _before_roll(self, after_slide: list[Array], masks: Array) -> Array:
        """(tracked, movers, positions, sandboxes). Finds the best swaps on the way, and fills in their `masks`."""
        found = {}
        if swappers := self.setup.swappers:
            row = self.tracked.index(swappers[0])
            found[row], masks[:] = best_swaps(self.pieces, _of_one_seat(after_slide, row))
        rows = range(len(self.tracked))
        return np.array([found.get(row) or shares_before_roll(self.layout, after_slide, row, masks) for row in rows])


def shares_before_roll(layout: Layout, after_slide: Sequence[Array], row: int, masks: Array) -> list[Array]:
    """By mover, (positions, sandboxes): the share of the tracked seat in `row`, where swappers follow their `masks`."""
    by_slider = _of_one_seat(after_slide, row)
    if layout.setup.swappers:
        return shares_with_swaps(layout.pieces, by_slider, masks)
    return layout.next_slide.summed([layout.pieces.slides @ shares for shares in by_slider])


def _of_one_seat(after_slide: Sequence[Array], row: int) -> list[Array]:
    """By slider, (entries, sandboxes)."""
    return [np.ascontiguousarray(shares[row].T) for shares in after_slide]
