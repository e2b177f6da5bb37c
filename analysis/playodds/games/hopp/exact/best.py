"""The best play in the older variant, as a policy."""

import numpy as np

from playodds.games.hopp.exact.backward import pull
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.older import HoppOlder
from playodds.games.hopp.policy import Policy, as_text
from playodds.support.arrays import Array
from playodds.support.budget import Budget


def best_policy(game: HoppOlder, budget: Budget | None = None, layout: Layout | None = None) -> Policy:
    """Solved once for each game object, which keeps it."""
    if "_policy" not in vars(game):
        vars(game)["_policy"] = _solved(game, layout or Layout(game, budget or Budget(), arrays=len(game._best_seats)))
    return vars(game)["_policy"]


def sandbox_keys(layout: Layout, taken: int) -> Array:
    """The keys of a layer's live sandboxes, as `Policy` describes them."""
    layer = layout.layers[taken]
    colours = [[toys for c in pattern for toys in (c.left, *c.held)] for pattern, _ in layout.patterns[taken].patterns]
    return np.hstack(
        [layer.held[: layer.live].astype(np.uint8), np.array(colours, np.uint8)[layer.patterns[: layer.live]]]
    )


def numbers_in(policy: Policy, layout: Layout) -> list[Array]:
    """For each layer of another layout of the same game, its sandboxes' numbers in the policy."""
    return [
        policy.sandboxes[np.searchsorted(as_text(policy.keys), as_text(sandbox_keys(layout, taken)))]
        for taken in range(len(layout.layers) - 1)
    ]


def _solved(game: HoppOlder, layout: Layout) -> Policy:
    values = pull(layout, game._best_seats)
    keys = np.vstack([sandbox_keys(layout, taken) for taken in range(len(layout.layers) - 1)])
    order = np.argsort(as_text(keys))
    positions = np.full((game.steps + 1,) * game.players, -1, np.int32)
    positions[tuple(np.transpose(layout.pieces.places))] = np.arange(layout.pieces.size)
    return Policy(
        game.set_size,
        game.steps,
        keys[order],
        order,
        positions.ravel(),
        layout.pickers,
        values.picks,
        values.swaps,
    )
