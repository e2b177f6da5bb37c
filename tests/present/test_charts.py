import os
import subprocess
import sys
import warnings
from itertools import pairwise

import pytest
from helpers import ROOT, FirstSix
from matplotlib.figure import Figure

import playodds as po
from playodds.present import charts, numbers

KINDS = {
    "lines": lambda ax: charts.lines(ax, [1, 2], {"": [0.1, 0.2]}, "x", "y"),
    "bars": lambda ax: charts.bars(ax, ["a", "b"], {"": [0.1, 0.2]}, "x", numbers.percent),
    "histogram": lambda ax: charts.histogram(ax, [0.1, 0.2], [1, 2, 3]),
}


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def colour_of(handle):
    return handle.get_color() if hasattr(handle, "get_color") else (handle.get_facecolor(), handle.get_edgecolor())


@pytest.mark.parametrize("kind", KINDS)
def test_a_second_plot_gets_its_own_colour_and_label(kind):
    ax = charts.plotted(Figure().subplots(), KINDS[kind], "A finding.", "A note.", "one")
    assert (ax.get_legend(), ax.get_title("left")) == (None, "A finding.\nA note.")
    for label in ("$two$", "one"):
        charts.plotted(ax, KINDS[kind], "Another finding.", "A note.", label)
    assert (legend_of(ax), ax.get_title("left")) == (["one", "$two$", "one (3)"], "A note.")
    assert len(set(map(colour_of, ax.get_legend().legend_handles))) == 3
    ax.clear()
    assert charts.plotted(ax, KINDS[kind], "Afresh.").get_legend() is None


def test_bars_of_two_results_stand_side_by_side():
    ax = Figure().subplots()
    results = [po.solve(po.HoppToddler(players=players, toys=3)) for players in (2, 3)]
    for odds in results:
        assert odds.plot(ax) is ax
    spans = sorted((bar.get_y(), bar.get_y() + bar.get_height()) for bar in ax.patches)
    assert all(below[1] <= above[0] for below, above in pairwise(spans))
    assert [bars[0].get_width() for bars in ax.containers] == [odds.win[0] for odds in results]


def test_a_legend_of_two_lines_reads_from_left_to_right():
    names = [f"The seat {number}" for number in range(5)]
    ax = charts.lines(Figure().subplots(), [1, 2], {name: [0, 1] for name in names}, "x", "y")
    ax.figure.draw_without_rendering()
    places = {text.get_text(): text.get_window_extent() for text in ax.get_legend().get_texts()}
    assert len({round(place.y0) for place in places.values()}) == 2
    assert sorted(places, key=lambda name: (-round(places[name].y0), places[name].x0)) == names


def test_every_count_has_a_tick():
    ax = charts.lines(Figure().subplots(), range(1, 21), {"": range(20)}, "x", "y")
    assert [tick for tick in ax.get_xticks() if ax.get_xlim()[0] < tick < ax.get_xlim()[1]] == list(range(1, 21))


def test_axes_keep_their_decimal_commas_after_the_language_is_switched_back():
    ax = Figure().subplots()
    with po.use_language("de"):
        charts.plotted(ax, lambda own: charts.lines(own, [0.25, 0.75], {"": [0.001, 0.009]}, "x", "y"), "")
    ax.figure.draw_without_rendering()
    ticks = [label.get_text() for label in (*ax.get_xticklabels(), *ax.get_yticklabels())]
    assert "0,5" in ticks
    assert any(tick.startswith("0,4") and tick.endswith("%") for tick in ticks)
    assert not any("." in tick for tick in ticks)


def named(name):
    return charts.plotted(Figure().subplots(), lambda ax: charts.bars(ax, [name], {"": [1]}, "x", str), "")


def test_a_letter_that_the_default_font_lacks_is_taken_from_another():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ax = named("Ida \N{HIRAGANA LETTER NO}")  # which matplotlib's own STIX has
        ax.figure.draw_without_rendering()
    assert len(ax.get_yticklabels()[0].get_fontfamily()) == 2


def test_a_letter_that_no_font_has_gets_a_warning(monkeypatch):
    monkeypatch.setattr("playodds.present.lettering._family_with", lambda letter: None)
    with pytest.warns(UserWarning, match="No installed font has the letters 子花"):
        named("花子")


@pytest.mark.slow
def test_a_report_needs_no_backend(tmp_path):
    """A notebook hands its own to every program, even to one in an environment that lacks it."""
    code = (
        "import importlib.metadata, os, sys; sys.modules['matplotlib_inline'] = None\n"
        "importlib.metadata.entry_points = lambda **_: importlib.metadata.EntryPoints()\n"
        "from playodds.cli import main; main(sys.argv[1:]); print(os.environ['MPLBACKEND'])"
    )
    backend = "module://matplotlib_inline.backend_inline"
    command = [sys.executable, "-c", code, "report", f"{ROOT}/tests/helpers.py:FirstSix", f"--out={tmp_path}"]
    command += ["--games=100"]
    ran = subprocess.run(command, env=os.environ | {"MPLBACKEND": backend}, capture_output=True, text=True)
    assert (ran.stderr, ran.stdout.split()[-1]) == ("", backend)
    assert list(tmp_path.glob("*.png"))


def test_a_seat_keeps_its_number_on_its_line():
    assert charts.wrapped("It is Seat 3 who wins", 10) == ["It is", "Seat 3 who", "wins"]


def test_a_plot_makes_its_own_axes():
    assert po.solve(FirstSix()).plot().figure.axes[0].patches
