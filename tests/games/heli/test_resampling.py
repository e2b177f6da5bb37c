"""What a few test flights leave unsure."""

import numpy as np
import pytest
from helpers import ROOT, SHORT_TRACK

import playodds as po
from playodds.games.heli import start_range
from playodds.games.heli.resampling import middle_95
from playodds.games.heli.resampling import resampled as resamples_of

FLIGHTS = ROOT / "docs/examples/flights.csv"
FIELDS = [1, 2, 3, 4] * 5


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


@pytest.mark.parametrize("resamples", [40, 200, 1000])
def test_the_interval_spans_95_percent_on_average(resamples):
    spans = np.diff(middle_95(np.random.default_rng(1).random((resamples, 4000))))
    assert 0.9485 < spans.mean() < 0.953


def flown(factor=1, third=(), **keys):
    mum = {"off": 5, "blank": 2, "move": 3, "-1": 3, "+2": 6, "x2": 2, "purple": 1, "white": 1}
    ida = {"off": 8, "blank": 2, "move": 4, "+2": 4, "green": 1, "+1": 1}
    tables = {"Mum": mum, "Ida": ida, **dict(third)}
    pilots = [po.Pilot(name, {spot: count * factor for spot, count in own.items()}) for name, own in tables.items()]
    return po.HeliHopper(flights=pilots, **{"fields": FIELDS} | keys)


@pytest.mark.parametrize("keys", [{}, {"first": "Ida", "hard_misses": 3, "white_helps": "last-seat"}])
def test_the_range_is_that_of_balancing_each_resample(keys):
    game = flown(2, **keys)
    result = po.balance(game, resamples=40, seed=3)
    races = [game.replace(pilots=own, first=None) for own in resamples_of(game, 40, np.random.default_rng(3))]
    starts = np.array([po.balance(race).start for race in races])
    assert result.start_interval == tuple(zip(starts.min(axis=0), starts.max(axis=0), strict=True))
    wins = [po.solve(race.replace(start=result.start)).win[0] for race in races]
    assert result.uncertainty.share_interval[0] == pytest.approx((min(wins), max(wins)), abs=1e-3)


@pytest.mark.slow
def test_the_flights_asked_for_about_halve_the_range():
    few, many = (po.balance(flown(factor, fields=FIELDS * 2)) for factor in (3, 12))
    assert few.uncertainty.more_flights == (190, 200)
    assert 0.35 < np.ptp(many.start_interval[1]) / np.ptp(few.start_interval[1]) < 0.7
    assert po.balance(flown(10_000)).uncertainty.more_flights == (0, 0)


@pytest.mark.slow
def test_the_estimated_range_is_near_the_solved_one(monkeypatch):
    game = flown(3, fields=FIELDS * 2)
    solved = po.balance(game)
    monkeypatch.setattr(start_range.duel, "MOST_PLACES", 0)
    monkeypatch.setattr(start_range, "MOST_CELLS_TO_SOLVE", 0)
    estimated = po.balance(game)
    assert (estimated.uncertainty.method, solved.uncertainty.method) == ("estimated", "exact")
    assert abs(np.subtract(estimated.start_interval, solved.start_interval)).max() <= 4  # of 40 places
    assert "estimated" in str(estimated)


def test_three_pilots_have_a_range_each():
    result = po.balance(flown(third={"Ben": {"off": 9, "blank": 6, "+2": 4, "black": 1}}), resamples=40)
    assert all(low <= own <= high > low for own, (low, high) in zip(result.start, result.start_interval, strict=True))


def test_a_resample_without_a_hit_asks_for_the_last_place():
    pilots = [po.Pilot("Mum", {"+2": 8, "off": 4}), po.Pilot("Ida", {"+2": 1, "off": 4})]
    result = po.balance(po.HeliHopper(flights=pilots, fields=FIELDS))
    assert (result.start_interval[1][1], result.uncertainty.too_few) == (20, True)
    assert "too narrow" in str(result)


def test_the_command_never_calls_a_head_start_from_flights_just_exact(cli):
    arguments = "balance", "heli-hopper", "--flights", FLIGHTS, "--resamples", 40
    data, text = cli(*arguments, "--json").json, " ".join(cli(*arguments).out.split())
    low, high = data["start_interval"][1]
    assert (data["start_interval"][0], low + 5 < data["start"][1] < high - 3) == ([0, 0], True)
    assert f"place {low} to {high} for Ida" in text
    assert ("120 more flights each" in text, "Exact" in text) == (True, False)
    assert "start_low,start_high" in cli(*arguments, "--csv").out
    assert "unsure" in str(po.balance(flown(), resamples=0))


def test_hit_rates_that_are_no_flights_have_no_range():
    result = po.balance(po.HeliHopper(fields=FIELDS, pilots=flown().pilots))
    assert (result.start_interval, "start_interval" in result.to_dict()) == (None, False)


def test_the_results_plot_and_tabulate():
    for result in po.balance(flown(), resamples=40), po.resample_flights(flown(fields=[1, 2, 3]), 40):
        assert len(result.to_frame()) == 2
        assert "flights" in result.plot().get_title("left")
