from itertools import product

import pytest
from helpers import SHORT_TRACK, FirstSix

import playodds as po

UNEVEN = [{"landings": {"+2": 3, "off": 1, "white": 1}}, {"landings": {"+1": 1, "off": 3, "move": 1, "purple": 1}}]
TINY = {"steps": 3, "colours": [2, 2], "set_size": 2}


def by_trying_every_start(game, last):
    gaps = {}
    for start in product(range(last + 1), repeat=game.players):
        if min(start) == 0 and len(set(start)) == len(start) - start.count(0) + 1:
            odds = po.solve(game.replace(start=start))
            if not odds.unfinished:
                gaps[start] = odds.gap
    return min(gaps, key=lambda start: (round(gaps[start], 9), sum(start))), min(gaps.values())


@pytest.mark.parametrize(
    ("game", "last"),
    [
        (po.HoppToddler(start=[2, 0]), 6),
        (po.HoppToddler(players=3, toys=4, held=[1, 0, 0]), 4),
        (po.HoppToddler(pip_die=[1]), 6),
        (po.HoppOlder(**TINY, picks="best"), 3),
        (po.HoppOlder(**TINY, players=3, swaps=["random", "leader", "leader"]), 3),
        (po.HoppOlder(**TINY, players=3, swaps=["leader", "best", "leader"], picks=["blind", "best", "blind"]), 3),
        (po.HeliHopper(track=SHORT_TRACK, pilots=UNEVEN), 6),
        (po.HeliHopper(track=SHORT_TRACK, pilots=[*UNEVEN, {}]), 5),
        (po.HeliHopper(track=[2, 2, 2, 1, 2, 2], landings={"-1": 1, "blank": 1}), 5),
    ],
    ids=type,
)
def test_finds_the_true_optimum(game, last):
    result = po.balance(game, max_start=last)
    start, gap = by_trying_every_start(game, last)
    assert (result.start, result.method) == (start, "exact")
    assert (result.gap_before, result.gap_after) == pytest.approx((po.solve(game).gap, gap), abs=1e-9)


def test_a_search_by_simulation_comes_close():
    game = po.HeliHopper(track=[1, *[1, 2, 3, 4] * 5], pilots=[*UNEVEN, {}])
    searched, exact = po.balance(game, memory="1MB", games=30_000), po.balance(game)
    assert searched.method == "simulated"
    assert po.solve(game.replace(start=searched.start)).gap < exact.gap_after + 0.1 < exact.gap_before


def test_refusals():
    with pytest.raises(ValueError, match="never end"):
        po.balance(po.HeliHopper(track=SHORT_TRACK, landings={"off": 1}))
    with pytest.raises(ValueError, match="built-in"):
        po.balance(FirstSix())
    with pytest.raises(po.TooLarge):
        po.balance(po.HeliHopper(players=6), exact=True)


def resampled(factor, child=3):
    tables = [{"+2": 6, "off": 4}, {"+2": child, "off": 10 - child}]
    pilots = [{"landings": {spot: int(count * factor) for spot, count in table.items()}} for table in tables]
    return po.resample_flights(po.HeliHopper(track=SHORT_TRACK * 2, pilots=pilots), resamples=100)


def test_more_flights_narrow_the_interval_until_they_tell():
    few, many = resampled(1), resampled(100)
    assert (few.too_few, few.favoured, many.too_few, many.favoured) == (True, None, False, 0)
    assert "too few flights" in few.verdict
    assert few.win[0][0] < many.win[0][0] < many.win[0][1] < few.win[0][1]


def test_a_single_flight_each_is_too_few_though_every_resample_agrees():
    result = po.resample_flights(
        po.HeliHopper(track=SHORT_TRACK, pilots=[{"landings": {"+4": 1}}, {"landings": {"off": 1}}])
    )
    assert (result.win[0], result.too_few) == ((1, 1), True)
