"""The older variant: the odds from one pass through the sandboxes, the length on first use."""

import math
from functools import partial

from playodds.engines.exact.longest import longest_game
from playodds.games.hopp.exact.best import best_policy
from playodds.games.hopp.exact.endings import odds_fields
from playodds.games.hopp.exact.forward import push
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.older_length import length_table
from playodds.games.hopp.exact.pieces import STUCK, TURNS
from playodds.games.hopp.plain_setup import Setup
from playodds.games.hopp.policy import kept_policy
from playodds.model.game import Game
from playodds.results.length import Length
from playodds.results.odds import Odds
from playodds.support.budget import Budget


def solve(game: Game, setup: Setup, budget: Budget) -> Odds:
    layout = Layout(setup, budget, arrays=max(1, len(setup.best_seats)))
    policy = kept_policy(game, partial(best_policy, layout)) if layout.has_policy else None
    flow = push(layout, policy)
    held, winners, sets, _, chances = flow.endings()
    stuck = min(1.0, float(flow.totals[STUCK]))
    length = Length(
        lambda: length_table(flow, policy).without_endless(stuck),
        mean=math.inf if stuck else float(flow.totals[TURNS]),
        endless=stuck,
        longest=partial(longest_game, game, budget),
    )
    return Odds(
        game=game,
        **odds_fields(held, winners, chances, setup.toys + sum(setup.held)),
        set_win=min(1.0, float(chances[sets >= 0].sum())),
        unfinished=stuck,
        length=length,
    )


def least_size(setup: Setup, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    layout = Layout(setup, budget)
    loop = setup.players * layout.pieces.size / 2
    # Fractions go through `turn`, which tells the colours apart.
    orders = math.factorial(min(len(setup.colours), 4)) / 4
    return max(1, orders) * loop * layout.offsets[-1], loop, loop * len(layout.layers)
