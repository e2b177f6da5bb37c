import pickle
from dataclasses import dataclass

import pandas as pd
import pytest
from first_orchard import FirstOrchard
from helpers import FirstSix
from matplotlib.figure import Figure

import playodds as po


def test_a_row_for_each_setup_and_seat():
    frame = po.compare(
        po.HoppToddler(), players=range(2, 4), toys=[8, 9], occupied=["knock", "skip"], pip_die=[1, 2, 3]
    )
    assert len(frame) == 4 * (2 + 3)
    row = frame.query("players == 3 and toys == 9 and occupied == 'skip' and seat == 0").squeeze()
    assert (row["win"], row["method"]) == (pytest.approx(0.08243625583560217), "exact")


def test_any_dataclass_field_can_be_varied():
    assert list(po.compare(FirstSix(), faces=[2, 3]).query("seat == 0")["win"]) == pytest.approx([2 / 3, 3 / 5])
    assert po.compare(FirstOrchard(), {"raven_steps": [4, 5, 6]})["win"].is_monotonic_increasing
    with pytest.raises(ValueError, match="Did you mean 'faces'"):
        po.compare(FirstSix(), face=[2])


def test_keys_named_like_new_arguments_keep_their_meaning():
    @dataclass
    class Named(FirstSix):
        strategies: int = 0
        vary: int = 0

    frame = po.compare(Named(), strategies=[1, 2], vary=[3]).query("seat == 0")
    assert frame[["strategies", "vary"]].to_numpy().tolist() == [[1, 3], [2, 3]]


def test_only_what_is_beyond_the_budget_is_simulated():
    frame = po.compare(po.HoppToddler(players=4), toys=[150, 4, 5], games=1000)
    assert list(frame.query("seat == 0")["method"]) == ["simulated", "exact", "exact"]
    with pytest.raises(po.TooLarge):
        po.compare(po.HoppToddler(players=4), toys=[4, 150], exact=True)


def test_simulated_rows_have_intervals_and_mark_what_may_be_luck(cli):
    flags = ["heli-hopper", "--players", 6, "--games", 2000]
    same = cli("compare", *flags, "--vary", "seconds_per_turn=5,6").out
    apart = cli("compare", *flags, "--vary", "start=[[0,0,0,0,0,0],[30,0,0,0,0,0]]").out
    assert (same.count("≈"), apart.count("≈")) == (3, 0)  # the note has one
    assert "±" in same
    assert "2,000 games each" in same


def test_named_variants_show_their_differences():
    frame = po.compare({"die": FirstSix(), "coin": FirstSix(faces=2)}).query("seat == 0")
    assert list(frame["variant"]) == ["die", "coin"]
    assert list(frame["gap_change"]) == pytest.approx([0, 1 / 3 - 1 / 11])
    assert list(frame["mean_change"]) == pytest.approx([0, -4])
    listed = po.compare([FirstSix(), FirstSix(), po.HoppToddler()])
    assert list(listed["variant"].unique()) == ["FirstSix 1", "FirstSix 2", "hopp-toddler"]


def test_several_games_on_the_command_line(cli):
    found = cli("compare", "hopp-toddler", "hopp-older", "--players", "2-3", "--json").json
    assert [(own["variant"], own["players"]) for own in found] == [
        (name, players) for name in ("hopp-toddler", "hopp-older") for players in (2, 3)
    ]


def test_it_plots_one_measure_against_the_varied_key():
    frame = po.compare(FirstSix(), faces=range(2, 7))
    ax = frame.plot(Figure().subplots())
    assert (ax.get_xlabel(), len(ax.lines)) == ("Faces", 1)
    assert ax.lines[0].get_ydata() == pytest.approx([1 / (2 * faces - 1) for faces in range(2, 7)])
    frame.plot(ax, measure="win")
    assert len({line.get_color() for line in ax.lines}) == len({line.get_label() for line in ax.lines}) == 3
    with pytest.raises(ValueError, match="Did you mean 'tie'"):
        frame.plot(measure="tei")


def test_keys_are_shown_in_words_and_stay_code_in_the_columns():
    frame = po.compare(po.load("pig", goal=4), sides=[3, 4])
    assert "sides" in frame.columns
    assert "<th>Sides of the die</th>" in frame._repr_html_()


def test_it_is_still_a_pandas_frame():
    frame = po.compare(FirstSix(), faces=[2, 3])
    assert frame.plot(x="faces", y="mean", ax=Figure().subplots()).lines[0].get_ydata() == pytest.approx([2, 2, 3, 3])
    assert len(frame.plot.bar(y="win", ax=Figure().subplots()).patches) == 4
    assert type(frame[["win"]]) is type(frame.to_frame()) is pd.DataFrame
    assert pickle.loads(pickle.dumps(frame))._repr_html_() == frame._repr_html_()
