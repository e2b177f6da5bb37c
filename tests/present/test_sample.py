"""The report's sample game."""

import pytest

import playodds as po
from playodds.engines.effort import Effort
from playodds.engines.solve import profile
from playodds.present.report import sample


@pytest.mark.slow
def test_it_is_the_game_that_watch_tells_and_stays_short():
    game = po.load("snakes-and-ladders", players=1, sides=2)
    (table,) = sample.odds_and_sample(game, Effort.of(seed=5))[1].blocks
    turns = po.watch(game, 5).to_frame()
    assert [row["text"] for row in table.data] == turns["text"].tolist()
    assert len(table.rows) < 30 < len(turns)
    assert table.rows[-1][2] == turns["text"].iloc[-1]


def test_a_fault_in_the_games_words_costs_no_report():
    class Mute(type(po.load("pig"))):
        def describe(self, s, say):
            say("{pot}", pots=s.pot)

    game = Mute(goal=4)
    assert "describe fails" in sample.odds_and_sample(game, Effort.of())[1].blocks[0]


def test_a_built_in_games_turns_have_their_pictures():
    game = po.HoppToddler(toys=1)
    (table,) = sample.odds_and_sample(game, Effort.of())[1].blocks
    match = po.watch(game)
    assert table.pictures[1:] == [turn.picture for turn in (match.start, *match.turns)]
    assert "[1] is the Pliplom of seat 1" in table.note


def test_the_solve_for_the_odds_gives_its_chances_however_large_the_game_seems(monkeypatch):
    solves, solve = [], profile.profile_of
    monkeypatch.setattr(profile, "profile_of", lambda *given: solves.append(1) or solve(*given))
    monkeypatch.setattr("playodds.engines.script_host._FOR_BEST_PLAY", 0)
    odds, section = sample.odds_and_sample(po.load("pig", goal=4), Effort.of())
    (table,) = section.blocks
    assert table.rows[1][3:] == tuple(f"{share:.0%}" for share in odds.share)
    assert "They are exact." in table.note
    assert len(solves) == 1
