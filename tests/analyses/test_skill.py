from dataclasses import dataclass

import pytest
from helpers import FirstSix

import playodds as po


@dataclass
class Doors:
    """Seat 0 opens one of three doors. The first wins with 3/4, the others with 1/4; else seat 1 wins."""

    players: int = 2

    def setup(self):
        return po.State(unused=0)

    def play(self, s, turn):
        door = turn.choose([0, 1, 2])
        if turn.roll(4) <= (3 if door == 0 else 1):
            turn.finish(0)
        elif self.players == 1:
            turn.finish()
        else:
            turn.finish(1)

    def last_door(self, s, turn, options):
        return 2


AT_RANDOM = (3 / 4 + 1 / 4 + 1 / 4) / 3


def test_the_share_is_averaged_over_the_seats():
    found = po.skill(Doors())
    assert found.share == pytest.approx((3 / 4 + 1 - AT_RANDOM) / 2)
    assert (found.luck, found.method) == (pytest.approx(1 / 2), "exact")


def test_the_table_plays_each_strategy_against_each():
    table = po.skill(Doors()).table
    assert list(table.index) == list(table.columns) == ["best", "random", "last_door"]
    assert table.loc["best", "last_door"] == pytest.approx(3 / 4)
    assert (table + table.T).to_numpy() == pytest.approx(1)


def test_a_learning_child_mixes_best_and_random():
    curve = po.skill(Doors(), child=0.3).curve
    assert 0.3 in curve
    assert curve == pytest.approx({level: level * 3 / 4 + (1 - level) * AT_RANDOM for level in curve})


def test_alone_the_share_is_the_chance_to_win():
    found = po.skill(Doors(players=1))
    assert (found.share, found.luck) == pytest.approx((3 / 4, AT_RANDOM))
    assert "With good choices the game is won in 75 of 100 games" in repr(found)


def test_a_game_without_choices_is_all_luck():
    found = po.skill(FirstSix())
    assert (found.share, found.expert) == (pytest.approx(1 / 2), None)
    assert "all luck" in repr(found)
    assert found.plot().patches


def test_the_head_start_evens_the_child():
    game = po.load("pig", goal=12)
    found = po.skill(game, child=0)
    shares = {
        start: po.solve(po.load("pig", goal=12, head_start=start), strategies=["random", "best"]).share[0]
        for start in [(0, 0), *((k, 0) for k in range(1, 12))]
    }
    assert found.head_start.start == min(shares, key=lambda start: abs(shares[start] - 0.5))


def test_a_built_in_game_plays_its_styles():
    keys = {"steps": 2, "colours": [3, 3], "set_size": 3}
    found = po.skill(po.HoppOlder(**keys))
    seats = [
        po.solve(po.HoppOlder(**keys, picks=picks, swaps="random")).share[picks.index("best")]
        for picks in (["best", "blind"], ["blind", "best"])
    ]
    assert found.share == pytest.approx(sum(seats) / 2)


@pytest.mark.parametrize(("child", "cause"), [(1.5, "from 0 to 1"), ("often", "child")])
def test_a_level_that_is_no_chance_is_refused(child, cause):
    with pytest.raises(po.InputError, match=cause):
        po.skill(Doors(), child=child)


def test_the_command_prints_json_and_csv(cli):
    printed = cli("skill", "pig", "--set", "goal=8").out
    data = cli("skill", "pig", "--set", "goal=8", "--json").json
    assert data["table"]["best"]["random"] == data["share"] > 0.5
    assert f"{100 * data['share']:.1f}%" in printed
    assert cli("skill", "pig", "--set", "goal=8", "--csv").out.startswith("strategy,others,seats,share")


def test_a_learning_child_is_named_in_the_odds():
    assert "as well as possible 25% of the time" in repr(po.solve(Doors(), strategies=[0.25, "best"]))
