"""The older variant: the odds from one pass through the sandboxes, the length on first use."""

import math
from functools import partial

from playodds.games.hopp.exact.best_play import best_policy
from playodds.games.hopp.exact.endings import odds_of
from playodds.games.hopp.exact.forward import flow_through
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.older_length import length_table
from playodds.games.hopp.exact.patterns import ColourPatterns
from playodds.games.hopp.exact.pieces import count_positions
from playodds.games.hopp.exact.sandboxes import NO_SET, sandbox_layers
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.policy import kept_policy
from playodds.model.game import Game
from playodds.results.odds import Odds
from playodds.support.budget import Budget

_HOPELESS_IN_FRACTIONS = 100_000  # sandboxes


def solve(game: Game, setup: PlainSetup, budget: Budget) -> Odds:
    layout = Layout(setup, budget, tracked=max(1, len(setup.best_seats)))
    policy = kept_policy(game, partial(best_policy, layout)) if setup.best_seats else None
    flow = flow_through(layout, policy)
    held, winners, set_winners, _, chances = flow.endings()
    return odds_of(
        game,
        budget,
        (held, winners, chances),
        most_toys=setup.toys + sum(setup.held),
        rewards=flow.rewards,
        lengths=partial(length_table, flow, policy),
        set_win=min(1.0, float(chances[set_winners != NO_SET].sum())),
    )


def least_size(setup: PlainSetup, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    sandboxes = layers = 0
    for layer in sandbox_layers(setup, ColourPatterns(setup, budget).layers()):
        sandboxes, layers = sandboxes + layer.live, layers + 1
        if sandboxes > _HOPELESS_IN_FRACTIONS:
            break
    loop = setup.players * count_positions(setup.players, setup.steps) / 2
    # Fractions go through `turn`, which tells the colours apart.
    orders = math.factorial(min(len(setup.colours), 4)) / 4
    return max(1, orders) * loop * sandboxes, loop, loop * layers
