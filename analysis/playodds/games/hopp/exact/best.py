"""The best play in the older variant, as a policy."""

import numpy as np

from playodds.games.hopp.exact.backward import Values, pull
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.policy import Policy, as_text
from playodds.support.arrays import Array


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


def best_policy(layout: Layout) -> Policy:
    return policy_from(layout, pull(layout, layout.setup.best_seats))


def policy_from(layout: Layout, values: Values) -> Policy:
    setup = layout.setup
    keys = np.vstack([sandbox_keys(layout, taken) for taken in range(len(layout.layers) - 1)])
    order = np.argsort(as_text(keys))
    positions = np.full((setup.steps + 1,) * setup.players, -1, np.int32)
    positions[tuple(np.transpose(layout.pieces.places))] = np.arange(layout.pieces.size)
    return Policy(
        setup.set_size,
        setup.steps,
        keys[order],
        order,
        positions.ravel(),
        layout.pickers,
        values.picks,
        layout.swappers,
        values.swaps,
    )
