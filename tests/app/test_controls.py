"""From a game's keys to controls, and from what is typed there back to a game."""

import pytest
from helpers import ROOT

import playodds as po
from playodds import registry
from playodds.app.setups import AIM, STRATEGIES, EditedSetup
from playodds.app.shelf import Shelf
from playodds.model.keys import keys_of
from playodds.results.plain import setup_of

FLIGHTS = ROOT / "docs/examples/flights.csv"


def setup_for(game, **changes):
    return EditedSetup(Shelf(str(game)).named, {"changes": changes})


def controls_in(setup):
    return {control["key"]: control for control in setup.form()["controls"]}


@pytest.mark.parametrize("name", registry.entries())
def test_every_key_has_a_control_that_gives_its_own_value_back(name):
    game, controls = po.load(name), controls_in(setup_for(name))
    assert set(controls) - {STRATEGIES, AIM} == set(keys_of(game))
    assert len({control["label"] for control in controls.values()}) == len(controls)
    for key, control in controls.items():
        assert "_" not in control["label"]
        assert control["kind"] != "locked"
        if control["seats"] is None and control["text"] and key not in ("first", AIM):
            typed = setup_for(name, **{key: control["text"]})
            assert (typed.problems, setup_of(typed.game)[key]) == ({}, setup_of(game)[key])


@pytest.mark.parametrize("name", [name for name, entry in registry.entries().items() if entry.controls])
def test_a_built_in_game_describes_only_keys_that_it_has_and_choices_that_it_takes(name):
    assert set(registry.imported(registry.entries()[name].controls)) <= set(keys_of(po.load(name)))
    for key, control in controls_in(setup_for(name)).items():
        for value, _ in control["choices"]:
            assert setup_for(name, **{key: [value] if control["seats"] else value}).problems == {}


def test_a_designers_keys_get_labels_and_kinds_from_the_code(own_file):
    controls = controls_in(setup_for(own_file))
    assert {key: (own["label"], own["kind"], own["text"]) for key, own in controls.items()} == {
        "players": ("Players", "number", "2"),
        "goal": ("Goal", "number", "1"),
        "faces": ("Faces", "list", "0, 1"),
        "head_start": ("Head start", "number", ["0", "0"]),
        "shared_win": ("Shared win", "switch", "false"),
        "weather": ("Weather", "text", "SUN"),
        "trouble": ("Trouble", "text", "no"),
        "motto": ("Motto", "text", "fair play"),
        "board": ("Board", "locked", ""),
        "rules_file": ("Rules file", "locked", ""),
        "seconds_per_turn": ("Seconds for a turn", "number", "30"),
    }
    assert controls["goal"]["hint"] == "heads needed to win"
    assert controls["weather"]["choices"] == [("SUN", "sun"), ("HEAVY_RAIN", "heavy rain")]
    game = setup_for(own_file, weather="HEAVY_RAIN", shared_win="true", seconds_per_turn="7,5").game
    assert (game.weather.value, game.shared_win, game.seconds_per_turn) == (2, True, 7.5)


@pytest.mark.parametrize("text", ["1, 2, arrow", "1 2 arrow", "1;2;arrow", "[1,2,arrow]", '1, 2, "arrow",'])
def test_a_list_may_be_typed_in_several_ways(text):
    assert tuple(setup_for("hopp-older", number_die=text).game.number_die) == (1, 2, "arrow")


def test_a_list_may_have_one_entry():
    assert tuple(setup_for("hopp-toddler", pip_die="2").game.pip_die) == (2,)


def test_defaults_and_lists_by_seat_follow_the_number_of_players():
    setup = setup_for("hopp-toddler", start=["", "2"], names=["12", "true", "c", "gone"], players="3")
    assert (setup.game.toys, setup.game.start, setup.game.names) == (10, (0, 2, 0), ("12", "true", "c"))
    assert controls_in(setup)["toys"]["text"] == "10"
    assert setup_for("hopp-older", hands=["", "1 0 2 0"]).game.hands == ((0, 0, 0, 0), (1, 0, 2, 0))


def test_lists_stay_in_the_order_written_whoever_begins():
    setup = setup_for("hopp-toddler", names=["Papa", "Ida"], start=["", "2"], first="2")
    assert (setup.game.names, setup.game.start) == (("Ida", "Papa"), (2, 0))
    controls = controls_in(setup)
    assert (controls["start"]["seats"], controls["start"]["text"]) == (["Papa", "Ida"], ["0", "2"])


def test_each_bad_value_is_blamed_on_its_own_control():
    setup = setup_for("hopp-toddler", toys="many", players="3", start=["4", "4"], pip_die="1, -2", steps="5")
    assert set(setup.problems) == {"toys", "start", "pip_die"}
    assert setup.problems["toys"] == "“Toys” is 'many'; give a whole number from 1 to 200."
    assert (setup.game.players, setup.game.steps) == (3, 5)


@pytest.mark.parametrize("sent", [None, 3, {}, ["1", 2], "9" * 30_000])
@pytest.mark.parametrize("key", ["toys", "start", "occupied"])
def test_what_no_control_would_send_is_refused(key, sent):
    assert list(setup_for("hopp-toddler", **{key: sent}).problems) == [key]


def test_the_browser_cannot_name_a_file(own_file, monkeypatch):
    monkeypatch.chdir(FLIGHTS.parent)
    for sent in (str(FLIGHTS), "flights.csv", {"name": str(FLIGHTS)}, {"name": str(FLIGHTS), "text": str(FLIGHTS)}):
        for key in ("flights", "Flights", " flights"):
            assert setup_for("heli-hopper", **{key: sent}).game.flights is None
        assert list(setup_for("heli-hopper", flights=sent).problems) == ["flights"]
    paths = {"board": "plain", "rules_file": "plain", "motto": "flights.csv", "faces": '1, "../flights"'}
    assert setup_for(own_file, **paths).problems.keys() == paths.keys()


def test_the_browser_cannot_send_python(own_file, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert list(setup_for(own_file, motto="print(1)").problems) == ["motto"]
    for key in ("goal", "faces", "motto", "weather"):
        assert list(setup_for(own_file, **{key: code}).problems) == [key]
    for name in ("__init__", "setup", code):
        assert list(setup_for("pig", **{STRATEGIES: [name]}).problems) == [STRATEGIES]
    assert not (tmp_path / "ran").exists()


def test_a_key_that_has_left_the_file_is_left_out_and_said(own_file):
    setup = setup_for(own_file, gone="3", goal="2")
    assert (setup.problems, setup.game.goal) == ({}, 2)
    assert setup.form()["notice"] == "This game has no rule “gone”. The answer leaves it out."


@pytest.mark.parametrize(
    ("game", "key", "text", "said"),
    [
        ("hopp-toddler", "pip_die", "1, -2", "An entry of “Pips on the die” is -2;"),
        ("hopp-older", "colours", "1, -2", "An entry of “Toys of each colour” is -2;"),
        ("hopp-older", "hands", ["1 0", ""], "Each hand needs 4 numbers: the toys that it holds of each colour."),
        ("pig", "sides", "0", "“Points to win”, “Sides of the die” and “Seconds for a turn” must be above 0."),
        ("orchard", "basket", "-1", "“Fruit on each tree”, “Steps of the raven” and “Seconds for a turn” must be"),
        ("card-race", "moves", "1", "“Cards of each kind” needs a number of cards for each of the moves,"),
    ],
)
def test_an_error_calls_each_key_by_its_label_and_leaves_plain_words_alone(game, key, text, said):
    assert setup_for(game, **{key: text}).problems[key].startswith(said)


def test_a_scripts_own_strategy_is_offered_in_the_readers_language():
    with po.use_language("de"):
        assert controls_in(setup_for("pig"))[STRATEGIES]["choices"][-1] == ("hold_at_20", "bei 20 aufhören")


def test_a_game_with_keys_from_the_command_has_an_address_of_its_own():
    shelf = Shelf("pig", {"goal": 7})
    assert (shelf.named.load({}).goal, shelf.sources["pig"].load({})) == (7, po.load("pig"))
    assert shelf.menu()["Your game"] == {shelf.named.id: "Pig, with your rules"}
