"""The page's answers are those of the library and the commands."""

import base64
import shlex

import pytest
from helpers import ROOT

import playodds as po
from playodds.app.problems import problem_from
from playodds.app.shelf import Shelf
from playodds.games.heli.flights.reading import flown_in
from playodds.present.messages.odds import SPREAD_UNKNOWN
from playodds.results.plain import setup_of
from playodds.support.messages import has_flags

FLIGHTS = ROOT / "docs/examples/flights.csv"
UPLOADED = {"name": "ours.csv", "text": FLIGHTS.read_text()}


def test_the_answer_has_the_seats_ties_and_length(ask, own_file):
    answer = ask("odds", own_file)["answer"]
    assert answer["verdict"].startswith("Seat 1 is favoured")
    assert answer["bars"] == [
        ["Seat 1 wins", pytest.approx(2 / 3), "66.7%"],
        ["Seat 2 wins", pytest.approx(1 / 3), "33.3%"],
    ]
    assert [text for _, text in answer["measures"]] == ["33.3 percentage points", "0%", "2 turns (60 seconds)"]
    assert (answer["exact"], answer["method"]) == (True, "exact")
    assert dict(ask("odds", own_file, changes={"shared_win": "true"})["answer"]["measures"])["Ties"] == "100%"


def test_a_bad_value_gets_no_answer(ask):
    assert list(ask("odds", "pig", changes={"goal": "far"})) == ["form"]
    with pytest.raises(po.InputError, match="” is 'far'"):
        ask("setup", "pig", changes={"goal": "far"})


def test_a_preview_goes_on_to_the_commands_precision_and_says_how_the_seats_chose(ask, monkeypatch):
    monkeypatch.setattr("playodds.app.tasks.odds.ROUNDS", [(100, 1000)])
    answer = ask("preview", "pig", changes={"goal": "6", "@strategies": ["", "hold_at_20"]})["answer"]
    same = po.simulate(po.load("pig", goal=6), strategies=["random", "hold_at_20"])
    assert (answer["exact"], answer["method"]) == (False, f"simulated, {same.games:,} games, seed 1")
    assert [chance for _, chance, _ in answer["bars"]] == list(same.win)
    assert "±" in answer["bars"][0][2]
    assert "random choices stand in" in answer["note"]


def test_odds_from_a_few_flights_name_no_favourite(ask):
    few = {"name": "few.csv", "text": "landing,Ida,Mum\noff,3,2\n+1,2,3"}
    answer = ask("odds", "heli-hopper", changes={"fields": "1 2 1", "flights": few})["answer"]
    assert answer["verdict"].startswith("There are too few flights")
    assert [row[:2] for row in answer["doubt"]["rows"][1:]] == [["Seat 1 (Ida)", "5"], ["Seat 2 (Mum)", "5"]]


def test_a_pinned_answer_is_compared_with_the_next(ask, own_file):
    pinned, now = (ask("odds", own_file, changes={"players": own})["answer"]["digest"] for own in "23")
    rows = {name: cells for name, *cells in ask("compare", own_file, pinned=pinned, now=now)["comparison"]["rows"]}
    assert rows["Seat 1 wins alone"] == ["66.7%", "57.1%", "-9.5"]  # 2/3 and 4/7
    assert rows["Seat 3 wins alone"] == ["", "14.3%", ""]
    blurred = {"exact": False, "measures": {"0": [0.65, 0.03], "1": [0.25, 0.03]}}
    first, second, *_ = ask("compare", own_file, pinned=pinned, now=blurred)["comparison"]["rows"]
    assert (first[-1], second[-1]) == ("≈ -1.7", "-8.3")
    with pytest.raises(po.InputError, match="Pin it again"):
        ask("compare", own_file, pinned={"measures": 3}, now=now)


@pytest.mark.parametrize(
    ("game", "fixes"),
    [("hopp-toddler", ["balance", "tune"]), ("pig", ["balance", "tune"]), ("orchard", ["tune"])],
)
def test_a_game_is_offered_the_fixes_that_suit_it(ask, game, fixes):
    assert [name for name, _ in ask("odds", game, changes={"players": "none"})["form"]["fixes"]] == fixes


def test_the_toy_count_follows_the_wish(ask):
    wish = {"players": "3", "@goal": "winner", "@minutes": "20"}
    advice = ask("toys", "hopp-toddler", changes=wish)["count"]
    assert (advice["count"], advice["advised"]["toys"]) == ("10 toys", "10")
    with pytest.raises(po.InputError, match="The time limit is 'soon'"):
        ask("toys", "hopp-toddler", changes=wish | {"@minutes": "soon"})


@pytest.mark.parametrize("first", "123")
def test_an_applied_head_start_reaches_the_right_child(ask, first):
    changes = {"players": "3", "toys": "3", "names": ["a", "b", "c"], "first": first}
    changes |= ask("fix", "hopp-toddler", changes=changes, fix="balance")["fix"]["changes"]
    fair = po.balance(po.HoppToddler(players=3, toys=3))
    assert len(set(fair.start)) > 1
    gap, _ = ask("odds", "hopp-toddler", changes=changes)["answer"]["digest"]["measures"]["gap"]
    assert gap == pytest.approx(fair.gap_after)


def test_tune_gives_a_change_to_apply(ask, own_file):
    changes = ask("fix", own_file, fix="tune")["fix"]["changes"]
    gap, _ = ask("odds", own_file, changes=changes)["answer"]["digest"]["measures"]["gap"]
    assert gap == pytest.approx(po.tune(po.load(own_file)).after.gap)
    assert gap < 0.2


def test_a_game_for_a_score_is_tuned_to_a_score(ask):
    changes = {"dice": "1", "rounds": "2"}  # a round gives 3.5 points
    events = ask("odds", "honey-pot", changes=changes)
    assert (events["form"]["goals"][0][0], events["answer"]["measures"][0]) == ("points", ["Average score", "7.0"])
    assert "team" not in events["answer"]["digest"]["measures"]
    with pytest.raises(po.InputError, match="Give the average to aim for"):
        ask("fix", "honey-pot", changes=changes, fix="tune")
    assert ask("fix", "honey-pot", changes=changes | {"@average": "10,5"}, fix="tune")["fix"]["changes"] == {
        "rounds": "3"
    }


def test_the_name_of_an_upload_is_never_opened(own_file, monkeypatch):
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda path: pytest.fail(f"{path} was read"))
    with pytest.raises(po.InputError) as raised:
        flown_in("pilot,landing\nIda,moon", str(own_file))
    assert raised.value.place.file == str(own_file)
    assert "moon" in problem_from(raised.value, Shelf("heli-hopper").named)["text"]


def test_a_setup_file_holds_what_was_changed(ask, tmp_path):
    names = ['Zoë "Z" \\', "Ida"]
    changes = {"names": names, "start": ["", "2"], "first": "2", "steps": "6", "occupied": "skip"}
    file = ask("setup", "hopp-toddler", changes=changes)["file"]
    (path := tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    assert po.load(path) == po.HoppToddler(names=names, start=[0, 2], first=2, occupied="skip")
    assert (path.name, "steps" in file["text"]) == ("hopp-toddler.toml", False)


@pytest.mark.parametrize(
    ("game", "changes"),
    [("heli-hopper", {"flights": UPLOADED, "fields": "1 2 3"}), (ROOT / "docs/examples/race.toml", {})],
)
def test_a_setup_file_carries_its_flights(ask, tmp_path, game, changes):
    file = ask("setup", game, changes=changes | {"first": "2", "start": ["", "1"]})["file"]
    (path := tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    same = po.load(game, flights=FLIGHTS, first=2, start=[0, 1], **({"fields": [1, 2, 3]} if changes else {}))
    opened = po.load(path)
    assert opened.flights
    assert all(setup_of(opened)[key] == setup_of(same)[key] for key in ("pilots", "track", "start"))
    assert ".csv" not in file["text"]


def test_a_scripts_command_line_gives_the_same_odds(ask, cli, own_file):
    for game, changes in (
        ("pig", {"goal": "8", "head_start": ["", "2"], "@strategies": ["0.5", "hold_at_20"]}),
        (own_file, {"faces": "0 0 1", "weather": "HEAVY_RAIN", "motto": "a b", "players": "3"}),
    ):
        _, *arguments = shlex.split(ask("setup", game, changes=changes)["file"]["text"])
        bars = ask("odds", game, changes=changes)["answer"]["bars"]
        assert cli(*arguments, "--json").json["win"] == pytest.approx([chance for _, chance, _ in bars])


@pytest.mark.parametrize(
    "helper", ["1 +", "1 / 0", "def goal(): return 1 / 0"], ids=["syntax", "on import", "in a turn"]
)
def test_a_mistake_in_a_helper_comes_with_its_file_and_line(ask, own_file, helper):
    own_file.with_name("helper.py").write_text(f"# rules\n{helper}\n")
    own_file.write_text("import helper\n" + own_file.read_text().replace(">= self.goal", ">= helper.goal()"))
    with pytest.raises(po.InputError) as raised:
        ask("odds", own_file)
    problem = problem_from(raised.value, Shelf(str(own_file)).named)
    assert problem["heading"] == "There is a mistake in line 2 of helper.py"
    assert dict(problem["excerpt"])[2] == helper


def test_an_upload_may_be_in_any_encoding(ask):
    def sent(data):
        return ask("upload", "heli-hopper", name="x.csv", data=base64.b64encode(data).decode())["upload"]["text"]

    assert sent("Jörg;grün\r\n".encode("cp1252")) == sent("Jörg;grün\n".encode("utf-16")) == "Jörg;grün\n"
    with pytest.raises(po.InputError, match=r"x\.csv is a workbook"):
        sent(b"PK\x03\x04")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("turn.roll(", "turn.rol("),
        ("def setup(self):", "def setup(self)"),
        ("import os", "import oss"),
        ("def play(", "def paly("),
        ("def setup(", "def set_up("),
        ("faces: tuple = (0, 1)", "faces: list = [0, 1]"),
        ("goal: int = 1", "goal: int  # "),
        ("players: int = 2", "players: int  # "),
        ("players: int = 2", "players: int = 0"),
        ("po.State(heads=", "po.State(coin=object(), heads="),
    ],
)
def test_a_mistake_comes_with_its_line(ask, own_file, old, new):
    own_file.write_text(own_file.read_text().replace(old, new))
    line = next(number for number, text in enumerate(own_file.read_text().split("\n"), 1) if new in text)
    with pytest.raises(po.InputError) as raised:
        ask("odds", own_file)
    problem = problem_from(raised.value, Shelf(str(own_file)).named)
    assert problem["heading"] == f"There is a mistake in line {line} of coin_race.py"
    assert new in dict(problem["excerpt"])[line]


def test_a_game_that_gets_a_method_as_it_is_made_has_misspelt_nothing(ask, own_file):
    wrapper = """
class Wrapped:
    def __init__(self):
        self.players, self.start = 2, po.HoppToddler(steps=1, toys=1).start
    def turn(self, state):
        return po.HoppToddler(steps=1, toys=1).turn(state)
"""
    own_file.write_text(own_file.read_text() + wrapper)
    assert ask("odds", f"{own_file}:Wrapped")["answer"]["bars"][0][1] == pytest.approx(
        po.solve(po.HoppToddler(steps=1, toys=1)).win[0]
    )


@pytest.fixture
def on_a_page():
    token = has_flags.set(False)
    yield
    has_flags.reset(token)


def test_the_page_is_told_of_no_flag(on_a_page):
    with pytest.raises(po.TooLarge) as raised:
        po.solve(po.HoppOlder(), memory="1kB")
    problem = problem_from(raised.value, Shelf("hopp-older").named)
    assert problem["tooLarge"]
    assert problem["text"].endswith("and the budget is 0.001 MB.")
    with pytest.raises(po.TooLarge, match=r"the budget is 0\.001 MB\. Choose a simpler way to play\.$"):
        po.simulate(po.HoppOlder(picks="best"), memory="1kB")
    assert SPREAD_UNKNOWN() == "The spread of lengths is beyond the budget."
    with po.use_language("de"):
        assert SPREAD_UNKNOWN() == "Die Streuung der Dauer zu berechnen, wäre zu aufwendig."


@pytest.mark.slow
@pytest.mark.parametrize("analysis", [po.simulate, po.feelings, po.skill, po.balance])
def test_a_refusal_that_a_result_keeps_names_no_flag(on_a_page, analysis):
    refusal = analysis(po.load("pig", goal=6), memory="1kB", games=100).refusal
    assert ("the budget is 0.001 MB." in refusal, "--" in refusal) == (True, False)
