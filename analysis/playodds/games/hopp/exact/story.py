"""What the children of Hopp und Hui! live through, exactly.

A sandbox's tag holds the last sole leader, counted from 1 (LEADER); whether the last toy changed it (CHANGED); and a
bit for each seat that was behind at half time (from BEHIND_SHIFT up).
"""

from functools import partial

import numpy as np

from playodds.engines.story import Story
from playodds.games.hopp.exact.best_play import numbers_in
from playodds.games.hopp.exact.endings import leader_masks
from playodds.games.hopp.exact.forward import flow_through
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.pieces import KNOCKS
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.policy import Policy
from playodds.support.arrays import Array
from playodds.support.budget import Budget

LEADER, CHANGED, BEHIND_SHIFT = 0b111, 0b1000, 4


def story(setup: PlainSetup, policy: Policy | None, half_time: int, budget: Budget) -> Story:
    layout = Layout(setup, budget, tagger=partial(_tags, _sole_leader(np.array([setup.held])), half_time))
    flow = flow_through(layout, policy, numbers_in(policy, layout) if policy else None)
    held, winners, _, tags, chances = flow.endings()
    alone = winners & (winners - 1) == 0
    won = (winners[:, None] >> np.arange(setup.players) & 1).astype(bool)
    margins = np.where(alone, (held * won).sum(axis=1) - (held * ~won).max(axis=1), 0)
    changes = (mass[layer.tags & CHANGED > 0].sum() for layer, mass in zip(layout.layers, flow.reached, strict=True))
    possible = np.unique(margins[chances > 0]).tolist()
    return Story(
        margin={margin: float(chances[margins == margin].sum()) for margin in possible},
        lead_changes=float(sum(changes)),
        comeback=float(chances[alone & (winners & (tags >> BEHIND_SHIFT) > 0)].sum()),
        half_time=half_time,
        no_toy=float(chances[held.min(axis=1) == 0].sum()),
        knock_offs=tuple(flow.rewards[KNOCKS:].tolist()),
    )


def _sole_leader(held: Array) -> Array:
    """Counted from 1; 0 where the lead is shared."""
    ahead = leader_masks(held)
    return np.where(ahead & (ahead - 1) == 0, held.argmax(axis=1) + 1, 0)


def _tags(first_leader: Array, half_time: int, held: Array, before: Array, taken: int) -> Array:
    last, now = first_leader if taken == 1 else before & LEADER, _sole_leader(held)
    changed = (now > 0) & (last > 0) & (now != last)
    behind = 2 ** held.shape[1] - 1 - leader_masks(held) if taken == half_time else before >> BEHIND_SHIFT
    return np.where(now > 0, now, last) | changed * CHANGED | behind << BEHIND_SHIFT
