"""The exact solvers of the built-in games."""

from functools import partial
from itertools import product

from measure import goal, in_new_process, seconds, side_by_side

import playodds as po


def _solved(game):
    """Without a warm-up run, for work that is too long to repeat."""
    found = []
    solving = seconds(lambda: found.append(po.solve(game)))
    return {"seconds": solving, "length": seconds(found[0].length.median)}


def largest_toddler():
    return {"seconds": side_by_side(lambda: po.solve(po.HoppToddler(players=4, toys=12)).length.median())[0]}


def four_blind():
    return _solved(po.HoppOlder(players=4, picks="blind"))


def four_pilots():
    return _solved(po.HeliHopper(players=4))


def toddler():
    largest = in_new_process("exact", "largest_toddler")
    goal("Toddler, 4 players, 12 toys, with lengths", largest["seconds"], "s", at_most=0.3)
    goal("The same: memory", largest["gb"], "GB", at_most=0.5)
    table, fractions = side_by_side(
        lambda: po.compare(po.HoppToddler(), players=range(2, 5), toys=range(1, 21)),
        lambda: po.solve(po.HoppToddler(toys=7), fractions=True),
        rounds=3,
    )
    goal("Toddler table, 2 to 4 players, 1 to 20 toys", table, "s", at_most=2)
    goal("Toddler, 2 players, 7 toys, in fractions", fractions, "s", at_most=10)
    solving, events = side_by_side(*(partial(f, po.HoppToddler()) for f in (po.solve, po.events)))
    goal("Toddler, 2 players: events against one solve", events / solving, "times", at_most=2)


def older():
    def solve(picks):
        return po.solve(po.HoppOlder(picks=picks)).length.median()

    pairs = product(["blind", "collector", "blocker"], repeat=2)
    *fixed, perfect = side_by_side(*(partial(solve, picks) for picks in [*pairs, "best"]), rounds=2)
    goal("Older, 2 players, the slowest pair of simple styles, with lengths", max(fixed), "s", at_most=1)
    goal("Older, perfect play for 2, with lengths", perfect, "s", at_most=20)
    blind = in_new_process("exact", "four_blind")
    goal("Older, 4 blind players, with lengths", blind["seconds"] + blind["length"], "s", at_most=12)
    goal("The same: memory", blind["gb"], "GB", at_most=2)


def heli():
    for players, limit in ((2, 0.2), (3, 3)):
        solving, balancing = side_by_side(
            *(lambda f=f, n=players: f(po.HeliHopper(players=n)) for f in (po.solve, po.balance))
        )
        goal(f"Heli Hopper, {players} players, with lengths", solving, "s", at_most=limit)
        goal("The same: balance against one solve", balancing / solving, "times", at_most=2)
        (events,) = side_by_side(partial(po.events, po.HeliHopper(players=players)))
        goal("The same: events against one solve", events / solving, "times", at_most=2)
    four = in_new_process("exact", "four_pilots")
    goal("Heli Hopper, 4 players, with lengths", four["seconds"], "s", at_most=15)
    goal("The same: memory", four["gb"], "GB", at_most=4)
