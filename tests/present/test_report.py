import csv
import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from first_orchard import FirstOrchard
from helpers import ROOT, SHORT_TRACK, FirstSix, Table
from matplotlib.figure import Figure
from matplotlib.image import imread
from worded_games import Bog

import playodds as po

NAMES = ["<script>alert(1)</script>", "=1+1", "$x^$"]


class GooseForTwo(type(po.load("goose"))):
    player_counts = (2,)


def page_of(game, folder, **options):
    return html.unescape(po.report(game, folder, games=5000, **options).read_text(encoding="utf-8"))


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_toddler_report(tmp_path):
    page = page_of(po.HoppToddler(), tmp_path, seed=42)
    assert page.index("use 7 toys to get one winner") < page.index("<img") < page.index("A test of the arithmetic")
    for text in ("all tie in 29 of 100 games", "Does not hold", "corrected wording", "seed 42", po.__version__):
        assert text in page
    assert "DISAGREE" not in page
    assert all(len(alt) > 40 for alt in re.findall(r'<img src="data:[^"]*" alt="([^"]*)"', page))
    assert all((tmp_path / name).is_file() for name in re.findall(r'href="([\w.-]+)"', page))
    rows = rows_of(tmp_path / "hopp-toddler-toy-counts.csv")
    (row,) = [row for row in rows if (row["players"], row["toys"], row["seat"]) == ("4", "12", "1")]
    assert (len(rows), float(row["win"])) == (180, pytest.approx(0.18289391873101796))


@pytest.mark.slow
def test_the_editors_page_names_the_change_and_the_length_after_it(tmp_path):
    page = page_of(Bog(), tmp_path)
    assert re.search(r"The recommended change</h\d>\s*<p>[^<]*without the rule “The bog”", page)
    assert "With the recommended change: A game takes" in page


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(tmp_path):
    game, files = po.HoppToddler(start=[0, 1]), []
    for name in ("one", "other"):
        page_of(game, tmp_path / name)
        files.append({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()})
    assert files[0] == files[1]


@pytest.mark.slow
def test_the_older_report_follows_its_setup(tmp_path):
    page = page_of(po.HoppOlder(steps=3, colours=[3, 3], set_size=3, picks=["best", "blind"]), tmp_path)
    for text in ("Luck or skill?", "Spoiler", "five colours", "an optional arrow", "agrees"):
        assert text in page
    assert len(rows_of(tmp_path / "hopp-older-styles.csv")) == 32


@pytest.mark.slow
def test_names_stay_text_everywhere(tmp_path):
    (flights := tmp_path / "f.csv").write_text("pilot,landing\n" + "".join(f"{n},+1\n{n},off\n" for n in NAMES))
    game = po.HeliHopper(flights=flights, track=SHORT_TRACK[:4])
    raw = po.report(game, tmp_path / "out", games=5000).read_text(encoding="utf-8")
    assert NAMES[0] not in raw
    assert all(name in html.unescape(raw) for name in NAMES)
    assert "too few flights" in raw
    assert [row["name"] for row in rows_of(tmp_path / "out/heli-hopper-odds.csv")] == [NAMES[0], "'=1+1", NAMES[2]]
    drawn = "".join(ElementTree.parse(tmp_path / "out/heli-hopper-odds.svg").getroot().itertext())
    assert "Seat 3 ($x^$)" in drawn
    assert "<script" not in game._repr_html_() + po.solve(game)._repr_html_()
    ax = po.solve(game).plot(Figure().subplots())
    ax.figure.savefig(tmp_path / "own.png")  # which fails on text that is taken for a formula


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "finding"),
    [
        (FirstOrchard(), "63 of 100 games"),
        (FirstOrchard(fruit=1), "How hard is FirstOrchard?"),
        (FirstSix(), "Seat 1 is favoured"),
        (Table({0: [(1, 1), (1, po.Finished(0))], 1: [(1, 1)]}), "gets stuck in 50 of 100 games"),
        (Table({0: [(1, po.Finished(0)), (10**9, 0)]}), "1,000,000,001"),
        (po.HoppToddler(pip_die=[1]), "never end"),
        (GooseForTwo(), "The cause is the rules “The well” and “The prison” together."),
    ],
    ids=range(7),
)
def test_a_report_for_any_game(tmp_path, game, finding):
    assert finding in page_of(game, tmp_path)


def test_plots_take_and_return_an_axes():
    odds = po.solve(po.HeliHopper())
    for plot in (odds.plot, odds.length.plot):
        ax = Figure().subplots()
        assert plot(ax) is plot(ax=ax) is ax
        assert "Illustration" in plot().get_title(loc="left")


def test_results_show_as_tables_in_jupyter():
    game = po.HoppToddler()
    for result in (
        game,
        po.solve(game),
        po.solve(game).length,
        po.recommend(game),
        po.balance(game),
        po.feelings(game),
    ):
        assert len(ElementTree.fromstring(result._repr_html_()).findall("table/tr")) > 2


def test_the_readmes_figure_is_the_one_that_its_script_draws(tmp_path):
    subprocess.run([sys.executable, ROOT / "reports/readme_figures.py", tmp_path], check=True)
    (drawn,) = tmp_path.iterdir()
    published, redrawn = imread(ROOT / "reports" / drawn.name), imread(drawn)
    assert published.shape == redrawn.shape
    # Another machine may smooth the edges differently, but a bar or a word that differs changes whole areas.
    assert (abs(published - redrawn).max(axis=2) > 0.5).mean() < 0.0005


@pytest.mark.slow
def test_a_script_that_counts_places_gets_a_heat_map_and_a_sentence(tmp_path):
    game = po.load("snakes-and-ladders", players=1)
    landings = {at: mean for (event, at), mean in po.events(game).mean.items() if event == "landings"}
    assert f"is highest at {max(landings, key=landings.get)} (" in page_of(game, tmp_path)
    assert (tmp_path / "snakes-and-ladders-heat-map.svg").is_file()
    assert len(rows_of(tmp_path / "snakes-and-ladders-places.csv")) == len(landings) + 9 + 10
