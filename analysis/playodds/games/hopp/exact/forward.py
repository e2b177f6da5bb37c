"""Push probability from the first sandbox to the last, one toy at a time.

`owed[seat][k]` holds, by sandbox and entry, the chance that the seat has slid and has k toys still to take.
"""

from dataclasses import dataclass

import numpy as np

from playodds.games.hopp.exact.layout import Layout, blocks
from playodds.games.hopp.exact.pieces import KNOCKS
from playodds.games.hopp.exact.swaps import visits_with_swaps
from playodds.games.hopp.policy import Policy
from playodds.support import progress
from playodds.support.arrays import Array


@dataclass(frozen=True)
class Flow:
    """`reached[taken]` is the chance of passing through each sandbox of a layer, and `totals` the rewards."""

    layout: Layout
    reached: list[Array]
    totals: Array

    def endings(self) -> tuple[Array, Array, Array, Array, Array]:
        """For each way to end: the toys by seat, a bit for each winner, the set's seat, the tag, the chance."""
        columns = [
            (
                layer.held[layer.live :],
                layer.winners(),
                layer.set_winners,
                layer.tags[layer.live :],
                mass[layer.live :],
            )
            for layer, mass in zip(self.layout.layers, self.reached, strict=True)
        ]
        held, winners, sets, tags, chances = map(np.concatenate, zip(*columns, strict=True))
        return held, winners, sets, tags, chances


def push(
    layout: Layout, policy: Policy | None = None, numbers: list[Array] | None = None, landed: list[Array] | None = None
) -> Flow:
    """`numbers` gives each live sandbox's number in the policy, where that was made for other layers."""
    players, entries, handfuls = layout.players, layout.pieces.entries, layout.patterns.handfuls
    reached, totals = [np.ones(1)], np.zeros(KNOCKS + players)
    owed = [[np.zeros((1, entries)) for _ in handfuls] for _ in range(players)]
    with progress.bar("Solving", layout.offsets[-1]) as advance:
        for taken, layer in enumerate(layout.layers[:-1]):
            rows = numbers[taken] if numbers else np.arange(layout.offsets[taken], layout.offsets[taken + 1])
            if landed is not None:
                landed.append(np.hstack([own[0] for own in owed]))
            totals += _to_next_slide(layout, policy, rows, [own[0] for own in owed], taken == 0)
            mass = np.zeros(len(layout.layers[taken + 1].held))
            for seat, own in enumerate(owed):
                slid = own.pop(0)
                for to_take, chance in enumerate(handfuls, 1):
                    if to_take == len(handfuls):
                        slid *= chance
                        taking = slid
                    else:
                        taking = own.pop(0)
                        for block in blocks(layer.live, entries, 30_000):
                            taking[block] += chance * slid[block]
                    after = _take_one(layout, policy, rows, taken, seat, to_take, taking)
                    mass += after @ np.ones(entries)
                    own.append(after[: layout.layers[taken + 1].live])
            reached.append(mass)
            advance(layer.live)
    return Flow(layout, reached, totals)


def arrivals(layout: Layout, landed: Array | None) -> Array:
    """(movers, positions, sandboxes), from (sandboxes, landings). Without `landed`, the game is at its start."""
    pieces = layout.pieces
    arriving = np.zeros((layout.players, pieces.size, 1 if landed is None else len(landed)))
    if landed is None:
        arriving[0, pieces.start] = 1
    else:
        arriving[:, : pieces.entries] = np.roll(landed.T.reshape(layout.players, pieces.entries, -1), 1, axis=0)
    return arriving


def _to_next_slide(layout: Layout, policy: Policy | None, rows: Array, landed: list[Array], first: bool) -> Array:
    """Replace the mass of each landing by that of the next, and return the rewards on the way."""
    pieces, totals = layout.pieces, np.zeros(KNOCKS + layout.players)
    choosing = policy is not None and bool(layout.swappers)
    for block in blocks(len(rows), pieces.size, 40_000 if choosing else 2_000_000):
        mass = np.hstack([own[block] for own in landed])
        if policy and choosing:
            arriving = arrivals(layout, None if first else mass)
            visits = visits_with_swaps(layout, policy.swaps[:, rows[block]].transpose(0, 2, 1), arriving)
            mass = np.hstack([(pieces.slides.T @ own).T for own in visits])
            rewards = sum(own.sum(axis=1) @ each for own, each in zip(visits, pieces.rewards, strict=True))
        elif first:
            mass, rewards = layout.kernel.opening, layout.kernel.first_totals[pieces.start]
        else:
            mass, rewards = mass @ layout.kernel.next, mass.sum(axis=0) @ layout.kernel.totals
        totals += rewards
        for own, part in zip(landed, np.hsplit(mass, layout.players), strict=True):
            own[block] = part
    return totals


def _take_one(
    layout: Layout, policy: Policy | None, rows: Array, taken: int, seat: int, to_take: int, mass: Array
) -> Array:
    if not policy or seat not in policy.pickers:
        return layout.picks(taken, seat, to_take).T.tocsr() @ mass
    from playodds.games.hopp.exact.best_picks import take_best  # simple styles get by without numba

    after = np.zeros((len(layout.layers[taken + 1].held), mass.shape[1]))
    masks = policy.picks[policy.pickers.index(seat), :, to_take - 1]
    take_best(mass, rows, masks, layout.layers[taken].targets[seat], after)
    return after
