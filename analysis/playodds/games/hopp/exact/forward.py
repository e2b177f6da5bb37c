"""Move mass from the first layer to the last, one toy at a time.

Two kinds of mass are kept for one layer at a time, each of the shape (live sandboxes, entries):

    after_slide[seat] = the sum over the landings of owing[their slider, 0] * the chance that this seat slides next
    the next layer's owing[seat, k - 1] = (owing[seat, k] + handfuls[k] * after_slide[seat]), spread over its options

The seat has slid into that entry, and has k toys still to take; in `after_slide` it has yet to roll for them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playodds.games.hopp.exact.layout import Layout, blocks
from playodds.games.hopp.exact.pieces import KNOCKS, Pieces
from playodds.games.hopp.exact.swaps import visits_with_swaps
from playodds.games.hopp.policy import Policy
from playodds.support.arrays import Array
from playodds.support.budget import solving


class Endings(NamedTuple):
    """A row for each sandbox in which the game is over."""

    held: Array
    winners: Array
    set_winners: Array
    tags: Array
    chances: Array


@dataclass(frozen=True)
class Flow:
    layout: Layout
    reached: list[Array]
    """By layer, (sandboxes,): the chance of passing through each."""
    rewards: Array
    """Their means for a whole game."""
    landed: list[Array]
    """By layer, if asked for: `owing[slider, 0]` as (live sandboxes, landings)."""

    def endings(self) -> Endings:
        by_layer = (
            (layer.held[layer.live :], layer.winners(), layer.set_winners, layer.tags[layer.live :], mass[layer.live :])
            for layer, mass in zip(self.layout.layers, self.reached, strict=True)
        )
        return Endings(*map(np.concatenate, zip(*by_layer, strict=True)))


def flow_through(
    layout: Layout, policy: Policy | None = None, numbers: list[Array] | None = None, keep_layers: bool = False
) -> Flow:
    """`numbers` gives each layer's live sandboxes their numbers in the policy, if that was made for other layers."""
    seats, entries, handfuls = range(layout.setup.players), layout.pieces.entries, layout.setup.handfuls
    reached, rewards, landed = [np.ones(1)], np.zeros(KNOCKS + len(seats)), []
    owing = {(seat, 0): np.zeros((1, entries)) for seat in seats}
    with solving(total=layout.live) as advance:
        for taken, layer in enumerate(layout.layers[:-1]):
            in_policy = numbers[taken] if numbers else np.r_[layout.rows(taken)]
            landed += [np.hstack([owing[seat, 0] for seat in seats])] if keep_layers else []
            masks = policy.swaps[:, in_policy] if policy and policy.swappers else None
            rewards += _to_next_slide(layout, masks, [owing[seat, 0] for seat in seats], at_start=not taken)
            reached.append(np.zeros(layer.following))
            for seat in seats:
                after_slide = owing.pop((seat, 0))
                for to_take, chance in enumerate(handfuls, 1):
                    taking = chance * after_slide + owing.pop((seat, to_take), 0)
                    if policy and seat in policy.pickers:
                        masks = policy.picks[policy.pickers.index(seat), :, to_take - 1]
                        after = after_best_picks(taking, in_policy, masks, layer.targets[seat], layer.following)
                    else:
                        after = layer.picks(seat, to_take).T.tocsr() @ taking
                    reached[-1] += after @ np.ones(entries)
                    owing[seat, to_take - 1] = after[: layout.layers[taken + 1].live]
            advance(layer.live)
    return Flow(layout, reached, rewards, landed)


def after_best_picks(mass: Array, in_policy: Array, masks: Array, targets: Array, following: int) -> Array:
    from playodds.games.hopp.exact.best_picks import take_best  # simple styles get by without numba

    after = np.zeros((following, mass.shape[1]))
    take_best(mass, in_policy, masks, targets, after)
    return after


def arrivals(pieces: Pieces, landed: Array | None) -> Array:
    """(movers, positions, sandboxes), from (sandboxes, landings). Without `landed`, the game is at its start."""
    arriving = np.zeros((pieces.players, pieces.size, 1 if landed is None else len(landed)))
    if landed is None:
        arriving[0, pieces.start] = 1
    else:
        arriving[:, : pieces.entries] = np.roll(landed.T.reshape(pieces.players, pieces.entries, -1), 1, axis=0)
    return arriving


def _to_next_slide(layout: Layout, masks: Array | None, by_slider: list[Array], at_start: bool) -> Array:
    """Turn each `owing[seat, 0]` into `after_slide[seat]`, in place. Returns the rewards on the way."""
    pieces, rewards = layout.pieces, np.zeros(KNOCKS + layout.setup.players)
    for block in blocks(len(by_slider[0]), pieces.size, 2_000_000 if masks is None else 40_000):
        landed = np.hstack([mass[block] for mass in by_slider])
        if masks is not None:
            visits = visits_with_swaps(pieces, arrivals(pieces, None if at_start else landed), masks[:, block])
            sliding = np.hstack([(pieces.slides.T @ turns).T for turns in visits])
            rewards += sum(turns.sum(axis=1) @ gains for turns, gains in zip(visits, pieces.rewards, strict=True))
        elif at_start:
            sliding = layout.next_slide.landings[-1:]
            rewards += layout.next_slide.rewards[-1]
        else:
            sliding = landed @ layout.next_slide.landings[:-1]
            rewards += landed.sum(axis=0) @ layout.next_slide.rewards[:-1]
        for mass, columns in zip(by_slider, np.hsplit(sliding, pieces.players), strict=True):
            mass[block] = columns
    return rewards
