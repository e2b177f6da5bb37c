"""Advice, cards and findings speak in words."""

import dataclasses

import pytest
from matplotlib.figure import Figure
from worded_games import Bog, Cherries, code_in

import playodds as po
from playodds import registry
from playodds.analyses.review import Review
from playodds.analyses.sweeps import setup_with
from playodds.engines.effort import Effort
from playodds.games.hopp.chapters.fixes import start_for
from playodds.model import hooks
from playodds.model.builtin import varied
from playodds.present import changes, compare, findings, labels
from playodds.present.report import any_game, common


def test_code_is_noticed():
    assert all(map(code_in, ["pip_die", "at = 3", "[52, 31]", "well is False", "to last-seat"]))


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("name", registry.entries())
def test_no_change_to_one_of_our_games_is_worded_in_code(name, lang):
    game = po.load(name)
    with po.use_language(lang):
        texts = list(labels.assumptions_of(game))
        for key, values in hooks.alternatives_of(game).items():
            for change in ({key: value} for value in values):
                texts += [*changes.instructions(game, change), changes.in_short(game, change)]
                texts += [changes.values_tried(game, key, [*values]), changes.from_the_box(varied(game, change))]
    assert code_in(" ".join(texts)) == []


@pytest.mark.parametrize(
    ("game", "change", "english", "german"),
    [
        (
            Cherries(),
            {"head_start": (0, 1)},
            "The second player starts with one cherry.",
            "Spieler 2 bekommt zu Beginn 1 Kirsche.",
        ),
        (
            po.HoppToddler(names=["Ida", "Max"]),
            {"start": (0, 2)},
            "Max starts on step 2.",
            "Max startet auf Stufe 2.",
        ),
        (
            po.HoppToddler(),
            {"occupied": "skip"},
            "from “knock the other piece off” to “go on to the next free step”.",
            "freie",
        ),
    ],
    ids=["a unit", "a name and a place", "codes"],
)
def test_an_instruction(game, change, english, german):
    assert english in changes.instructions(game, change)[0]
    with po.use_language("de"):
        assert german in changes.instructions(game, change)[0]


def test_a_family_gets_a_change_as_a_rule():
    goose = po.load("goose")
    assert changes.instructions(goose, {"trap_turns": 1}, as_rules=True) == [
        "Wait in the well or in prison: one turn instead of “until freed”."
    ]
    with po.use_language("de"):
        assert "2 Runden statt" in changes.instructions(goose, {"trap_turns": 2}, as_rules=True)[0]


def test_a_report_leaves_out_the_refusal_that_a_command_quotes():
    odds = Effort.of(memory="1kB", games=200).odds(Cherries(cherries_needed=30))
    assert "--memory" in str(odds)
    said = [block for block in common.odds_section(odds).blocks if isinstance(block, str)]
    assert "simulated" in said[0]
    assert "refused" not in said[0] + common.result_table(odds, "odds").note


@pytest.mark.parametrize(
    ("change", "mark", "source"), [({}, False, "Computed exactly."), ({"deep_bog": False}, True, "as marked.")]
)
def test_a_card_speaks_of_a_simulation_only_where_it_marks_one(change, mark, source):
    odds, fix = po.solve(Bog()), dataclasses.replace(po.tune(Bog()), changes=change, method="simulated")
    first, *_, note = any_game._card(Review(odds, [], None, None, True, None, fix, False))
    assert ("(simulated)" in repr(first)) == mark
    assert note.text.endswith(source)


def test_chances_that_round_alike_are_told_apart():
    assert findings.how_often_each(0.984, 0.98) == ["in 98.4% of games", "in 98.0% of games"]


@pytest.mark.parametrize(
    ("name", "keys", "said"),
    [
        ("orchard", {"fruit": 4}, "Changed rules: “Fruit on each tree” is 4 instead of 10."),
        ("hopp-toddler", {"steps": 5, "players": 3}, "Changed rules: “Steps of the slide” is 5 instead of 6."),
        ("goose", {"well": False}, "Changed rules: Without “The well”."),
        ("goose", {"head_start": [0, 3]}, "Changed rules: The second player starts on square 3."),
        ("goose", {"head_start": [0, 0], "seconds_per_turn": 3}, ""),
        ("hopp-toddler", {"toys": 8, "names": ["Ida", "Max"], "first": 2}, ""),
        ("hopp-older", {"players": 4, "picks": "blind"}, ""),
        ("heli-hopper", {"fields": [1, 2, 3], "players": 3}, ""),
    ],
)
def test_what_differs_from_the_box(name, keys, said):
    assert changes.from_the_box(po.load(name, **keys)) == said


def test_stuck_states_that_read_alike_count_as_one():
    @dataclasses.dataclass
    class Pits:
        pits: int = 3
        players = 1

        def setup(self):
            return po.State(pit=0)

        def play(self, s, turn):
            s.pit = s.pit or turn.roll(self.pits + 1)
            if s.pit > self.pits:
                turn.finish(0)

        def describe(self, s, say):
            say("The piece is in a pit.")

    odds = po.solve(Pits())
    assert findings.stuck(odds)[1:] == ["In 75.0% of games it stops in this position. The piece is in a pit."]
    assert sorted(own["state"] for own in odds.to_dict()["stuck"]) == [f"State(pit={pit})" for pit in (1, 2, 3)]
    assert findings.stuck_positions(po.solve(Pits(9))) == {"The piece is in a pit.": "at least 50.0%"}


def test_the_gallery_refuses_in_german():
    with po.use_language("de"):
        for make in lambda: po.load("pig", goal=0), lambda: varied(po.load("pig"), {"goal": 0}):
            with pytest.raises(po.InputError, match="Punkte zum Sieg"):
                make()


def test_the_cards_start_for_three_children_narrows_the_gap_with_each_count():
    games = [po.HoppToddler(players=3, toys=toys) for toys in (9, 10)]
    start = start_for(games, Effort.of())
    assert all(po.solve(game.replace(start=start)).gap < po.solve(game).gap for game in games)


@pytest.mark.slow
def test_tunes_plot_names_the_advised_change_and_the_most_even():
    class Timed(Cherries):
        seconds_per_turn = 10

    result = po.tune(Timed(), within=0.01, minutes=2, cherries_needed=[3, 5, 16])
    ax = result.plot(Figure().subplots())
    named = [" ".join(text.get_text().split()) for text in ax.get_legend().get_texts()]
    fairest = min(result.candidates, key=lambda own: own.gap)
    assert "Cherries to win: 5 (advised)" in named
    assert fairest.changes == {"cherries_needed": 16}
    assert "Cherries to win: 16 (too long)" in named


def test_no_cell_of_a_comparison_is_blank_because_its_row_is_simulated():
    setups = [setup_with(Bog(), {"deep_bog": deep}) for deep in (True, False)]
    results = po.solve(setups[0].game), po.simulate(setups[1].game, 200)
    header, exact, simulated = compare.table([compare.Line.of(*pair) for pair in zip(results, setups, strict=True)])
    assert [row[header.index("never ends")] for row in (exact, simulated)] == ["25.0%", "none seen"]
    assert " / " in exact[header.index("wins, by seat")]
