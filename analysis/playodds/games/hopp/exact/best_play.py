"""The best seats' choices, from the backward pass to a `Policy`."""

import numpy as np

from playodds.games.hopp.exact.backward import Shares, work_back
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.sandboxes import Layer
from playodds.games.hopp.policy import Policy, as_text
from playodds.support.arrays import Array


def best_policy(layout: Layout) -> Policy:
    return policy_from(layout, work_back(layout, layout.setup.best_seats))


def policy_from(layout: Layout, shares: Shares) -> Policy:
    keys = np.vstack([_keys(layer) for layer in layout.layers[:-1]])
    order = np.argsort(as_text(keys))
    return Policy(
        set_size=layout.setup.set_size,
        steps=layout.setup.steps,
        keys=keys[order],
        sandboxes=order,
        positions=layout.pieces.number.ravel(),
        pickers=layout.setup.pickers,
        picks=shares.picks,
        swappers=layout.setup.swappers,
        swaps=shares.swaps,
    )


def numbers_in(policy: Policy, layout: Layout) -> list[Array]:
    """For each layer of another layout of the same game, its live sandboxes' numbers in the policy."""
    known = as_text(policy.keys)
    return [policy.sandboxes[np.searchsorted(known, as_text(_keys(layer)))] for layer in layout.layers[:-1]]


def _keys(layer: Layer) -> Array:
    """Those of the live sandboxes, as `Policy` describes them."""
    patterns = [
        [toys for colour in colours for toys in (colour.left, *colour.held)] for colours, _ in layer.patterns.patterns
    ]
    return np.hstack([layer.held[: layer.live].astype(np.uint8), np.array(patterns, np.uint8)[layer.pattern]])
