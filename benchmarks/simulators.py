"""The simulators, against plain loops and against themselves on two threads."""

from functools import partial

import numpy as np
import plain
from measure import goal, side_by_side

import playodds as po

CASES = [
    ("Toddler simulator, 2 players", po.HoppToddler(), partial(plain.toddler, players=2, toys=7), 2**26, 10),
    (
        "Toddler simulator, 4 players",
        po.HoppToddler(players=4, toys=12),
        partial(plain.toddler, players=4, toys=12),
        2**25,
        10,
    ),
    ("Older simulator, 2 players", po.HoppOlder(), partial(plain.older, players=2), 2**23, 3),
    ("Older simulator, 4 players", po.HoppOlder(players=4), partial(plain.older, players=4), 2**22, 3),
    ("Heli Hopper simulator, 2 players", po.HeliHopper(), partial(plain.heli, players=2), 2**22, 3),
    ("Heli Hopper simulator, 6 players", po.HeliHopper(players=6), partial(plain.heli, players=6), 2**21, 3),
]


def _require_same_game(name, game, loop):
    wins, lengths = loop(200_000)
    odds = po.simulate(game, games=200_000)
    mean = lengths @ np.arange(len(lengths)) / lengths.sum()
    if abs(mean / odds.length.mean() - 1) > 0.01 or np.abs(wins[:-1] / wins.sum() - odds.win).max() > 0.01:
        raise RuntimeError(f"{name}: the plain loop plays another game.")


def run():
    for name, game, loop, games, factor in CASES:
        _require_same_game(name, game, loop)
        threaded = (partial(po.simulate, game, games, threads=threads) for threads in (1, 2))
        slow, one, two = side_by_side(partial(loop, games // 32), *threaded)
        detail = f"{games / one / 1e6:.1f} million games a second"
        goal(
            f"{name}: one thread against a plain loop",
            32 * slow / one,
            "times",
            at_least=factor,
            detail=detail,
        )
        goal("The same: two threads against one", one / two, "times", at_least=1.7)
