"""The older variant: the odds from one pass through the sandboxes, the length on first use."""

import math
from functools import partial

from playodds.engines.exact.longest import longest_game
from playodds.games.hopp.exact.backward import start_shares
from playodds.games.hopp.exact.best import best_policy
from playodds.games.hopp.exact.endings import odds_fields
from playodds.games.hopp.exact.forward import push
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.older_length import length_table
from playodds.games.hopp.exact.pieces import STUCK, TURNS
from playodds.games.hopp.older import HoppOlder
from playodds.results.length import Length
from playodds.results.odds import Odds
from playodds.support.budget import Budget

__all__ = ["least_size", "solve", "start_shares"]


def solve(game: HoppOlder, budget: Budget) -> Odds:
    layout = Layout(game, budget, arrays=max(1, len(game._best_seats)))
    policy = best_policy(game, layout=layout) if layout.has_policy else None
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
        **odds_fields(held, winners, chances, game.toys),
        set_win=min(1.0, float(chances[sets >= 0].sum())),
        unfinished=stuck,
        length=length,
    )


def least_size(game: HoppOlder, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    layout = Layout(game, budget)
    loop = game.players * layout.pieces.size / 2
    # Fractions go through `turn`, which tells the colours apart.
    orders = math.factorial(min(len(game.colours), 4)) / 4
    return max(1, orders) * loop * layout.offsets[-1], loop, loop * len(layout.layers)
