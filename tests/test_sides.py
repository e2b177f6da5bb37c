"""Teams and losers, through every engine and analysis."""

import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from multiprocessing import get_context
from types import SimpleNamespace

import pytest
from helpers import Table
from team_games import PAIRS, THREE, UNEVEN, Partners, Prowl, Sprint, Sudden, Tug
from twins import assert_same_games, assert_same_graph

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.simulate.precision import parts_of
from playodds.model.sides import AllBut, Sides


@pytest.fixture(autouse=True)
def small_games_stay_in_python(request):
    with warm_up_of(0 if "large" in request.node.name else math.inf):
        yield


def ends_it(players, chance=Fraction(1, 3)):
    """By seat: the chance that the game ends in its turn."""
    return [chance * (1 - chance) ** seat / (1 - (1 - chance) ** players) for seat in range(players)]


def tug_by_recursion(game, best):
    """Each side's share. The seats in `best` take evenly the moves that serve their side best, the others any."""
    sides = list(game.teams.values()) if game.teams else [[seat] for seat in range(game.players)]

    def mean(rows):
        return tuple(sum(column) / len(rows) for column in zip(*rows, strict=True))

    def after(at, turns, steps, pushed):
        seat, at = turns % game.players, list(at)
        at[seat] += steps
        at[(seat + 1) % game.players] = max(0, at[(seat + 1) % game.players] - pushed)
        if at[seat] < game.goal and turns + 1 < game.rounds * game.players:
            return value(tuple(at), turns + 1)
        if game.arriving_loses:
            first = [at.index(max(at)) not in side for side in sides]
        else:
            first = [any(at[seat] == max(at) for seat in side) for side in sides]
        return tuple(Fraction(own, sum(first)) for own in first)

    @cache
    def value(at, turns):
        moves = [(1, 0)], [(0, 0), (3, 0)], [(1, -1), (1, 1), (1, 1)]
        options = [mean([after(at, turns, *way) for way in move]) for move in moves]
        own = next(number for number, side in enumerate(sides) if turns % game.players in side)
        top = max(option[own] for option in options)
        return mean([option for option in options if option[own] == top or turns % game.players not in best])

    return value(tuple(game.head_start) or (0,) * game.players, 0)


def text(result):
    return " ".join(str(result).split())


def test_a_seat_wins_for_its_team_and_results_follow_the_order_of_the_teams():
    odds, (fox, *hens) = po.solve(Sudden(teams=UNEVEN), fractions=True), ends_it(4)
    assert (odds.sides, odds.players, odds.favoured) == (("Hens", "Fox"), 4, (0,))
    assert odds.win == odds.share == odds.lose[::-1] == (sum(hens), fox)
    assert (odds.tie, odds.gap, odds.allies) == (0, sum(hens) - fox, {})
    assert "Team Hens is favoured, by a gap of 16.9 percentage points." in text(odds)
    assert "Team Hens: Seat 2, Seat 3 and Seat 4. Team Fox: Seat 1." in text(odds)
    assert odds.to_dict()["sides"] == ["Hens", "Fox"]
    assert odds.to_frame()[["team", "win", "lose"]].values.tolist() == [
        ["Hens", sum(hens), fox],
        ["Fox", fox, sum(hens)],
    ]


@pytest.mark.parametrize(
    ("teams", "tie", "all_tie"), [(UNEVEN, 1, 1), (THREE, 1, 0), ({"A": [0, 1], "B": [2, 3]}, 0, 0)]
)
def test_a_tie_is_between_teams(teams, tie, all_tie):
    odds = po.solve(Sudden(faces=("tie",), teams=po.Teams(teams)))
    assert (odds.tie, odds.all_tie, odds.share[0]) == (tie, all_tie, 1 / (1 + tie))


def test_a_turn_game_takes_teams():
    game = Table({0: [(1, po.Finished(0)), (2, po.Finished(2)), (3, po.Finished(0, 2)), (4, po.Finished(1, 2))]}, 4)
    game.teams = PAIRS
    assert po.solve(game).share == pytest.approx((0.8, 0.2))
    assert po.chain(game).to_frame().loc[0, ["win_0", "win_1", "tie"]].tolist() == pytest.approx([0.6, 0, 0.4])
    assert po.check(game, games=2000)


def test_teams_in_another_form_are_the_users_own():
    assert po.solve(Sudden(teams=dict(PAIRS))).win == pytest.approx(ends_it(4))


def test_one_team_of_all_is_a_cooperative_game():
    odds = po.solve(Sudden(faces=("win", "lose", "lose"), teams=po.Teams({"Us": range(4)})))
    assert (*odds.win, *odds.lose, odds.no_winner) == pytest.approx((1 / 3, 2 / 3, 2 / 3))
    assert "The game is won 33.33%" in text(odds)


@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        ([[0, 2], [1, 3]], "Give each team a name"),
        ({"A": [0, 1, 2, 3], "B": []}, "Give each team a name"),
        ({"A": 0, "B": [1, 2, 3]}, "Give each team a name"),
        ({"A": [0, 1], "B": [1, 2, 3]}, "the seat 1 twice"),
        ({"A": [1, 3], "B": [2, 4]}, "count from 0 to 3"),
        ({"A": [0], "B": [1]}, "make teams a property"),
    ],
)
def test_every_seat_is_in_one_team(teams, cause):
    with pytest.raises(po.InputError, match=cause):
        po.solve(Sudden(teams=po.Teams(teams)))


def test_a_cooperative_game_has_no_rival_teams():
    game = Sudden(teams=PAIRS)
    game.cooperative = True
    with pytest.raises(po.InputError, match="Keep one of the two"):
        po.solve(game)


def test_seats_that_always_win_together_are_told_how_to_be_a_team():
    game = Table({0: [(2, po.Finished(0)), (1, po.Finished(1, 2))]}, 3)
    assert 'teams = po.Teams({"A": [0], "B": [1, 2]})' in text(po.solve(game))
    shown = text(po.check(game, games=1000))
    assert "Seat 2 and Seat 3 win 33.333%" in shown
    assert "Tie" not in shown


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_with_a_loser_is_worded_and_measured_by_losing(players):
    odds, lose = po.solve(Sudden(players, ("lose", "", "")), fractions=True), ends_it(players)
    assert (odds.lose, odds.gap, odds.gap_by) == (tuple(lose), lose[0] - lose[-1], "lose")
    assert odds.share == tuple((1 - own) / (players - 1) for own in lose)
    assert odds.favoured == (players - 1,)
    assert f"Seat 1 loses {lose[0]} =" in text(odds)
    assert "Seat 1 loses most often" in text(odds)
    assert not {"Tie", "wins", "share"} & set(text(odds).split())


def test_any_game_has_chances_to_lose():
    odds = po.solve(Sudden(3, ("win", "tie", "flood")), fractions=True)
    assert (odds.lose, odds.gap_by) == ((Fraction(1, 3), Fraction(2, 3), 1), "share")
    stuck = po.solve(Table({0: [(1, po.Finished(0)), (3, 1)], 1: [(1, 1)]}))
    assert stuck.lose == (0, 0.25)


def test_a_game_that_ends_in_every_way_lists_each_once():
    odds, ends = po.solve(Sudden(3, ("win", "lose", "tie", "flood", ""))), ends_it(3, Fraction(4, 5))
    assert odds.lose == pytest.approx([(1 + 1 + (seat == 2)) / 4 for seat in range(3)])
    rows = [line.rsplit(None, 2 if "loser" in line else 1) for line in str(odds).splitlines() if line.endswith("%")]
    chances = {label: float(chance[:-1]) / 100 for label, chance, *_ in rows}
    assert sum(chances.values()) == pytest.approx(1, abs=1e-3)
    assert [chances[label] for label in ("Seat 1 is the only loser", "Seat 1 wins alone", "Tie")] == pytest.approx(
        [ends[0] / 4, ends[0] / 4, 1 / 4], abs=1e-4
    )


def test_a_team_loses_together():
    odds, lose = po.solve(Sudden(faces=("lose", "", ""), teams=THREE)), ends_it(4)
    assert odds.lose == pytest.approx([lose[0] + lose[3], lose[1], lose[2]])
    assert "Team A loses most often" in text(odds)


def test_a_loser_is_a_seat():
    class Careless(Sudden):
        def play(self, s, turn):
            turn.lose(4)

    with pytest.raises(po.InputError, match=r"turn\.lose has the seat 4"):
        po.solve(Careless())


@pytest.mark.parametrize("game", [Sudden(teams=UNEVEN), Sudden(faces=("lose", "tie", "", ""), teams=THREE)])
def test_a_simulation_has_intervals_by_side(game):
    exact, played = po.solve(game), po.simulate(pickle.loads(pickle.dumps(game)), 4000)
    for key in "win", "share", "lose":
        assert all(low <= p <= high for p, (low, high) in zip(getattr(exact, key), played.intervals[key], strict=True))
    assert played.intervals["gap"][0] <= exact.gap <= played.intervals["gap"][1] < exact.gap + 0.1
    assert (played.gap_by, played.favoured) == (exact.gap_by, exact.favoured)
    assert played.to_frame()["lose_high"].tolist() == [high for _, high in played.intervals["lose"]]
    assert po.check(game, games=2000)


@pytest.mark.parametrize("best", [(0, 1, 2, 3), (0, 1, 2), (3,)])
@pytest.mark.parametrize("game", [Tug(rounds=1), Tug(rounds=1, teams=UNEVEN, arriving_loses=True)])
def test_best_seats_play_for_their_team(game, best):
    strategies = ["best" if seat in best else "random" for seat in range(4)]
    assert po.solve(game, strategies=strategies, fractions=True).share == tug_by_recursion(game, best)


def test_a_decision_is_worth_the_teams_share():
    game = Tug(rounds=1)
    assert max(po.policy(game).at().worth) == pytest.approx(tug_by_recursion(game, range(4))[0])


def test_a_decision_tells_the_chance_to_lose():
    game = Tug(players=3, rounds=1, teams=None, arriving_loses=True)
    policy = po.policy(game)
    first, frame = policy.at(), policy.to_frame()
    assert min(first.lose) == pytest.approx(1 - 2 * tug_by_recursion(game, range(3))[0])
    assert frame["lose"].tolist() == pytest.approx((1 - 2 * frame["share"]).tolist())
    assert "chance to lose" in text(first)
    assert "share" not in text(first)
    assert po.policy(Tug(rounds=1)).at().lose is None


def test_a_win_alone_may_be_worth_a_greater_chance_to_lose():
    class Dare(Sudden):
        def play(self, s, turn):
            faces = ["win", "lose", "again"] if turn.choose(["dare", "duck"]) == "dare" else ["lose", *["next"] * 3]
            if (face := turn.roll(faces)) == "win":
                turn.finish(0)
            elif face == "again":
                turn.again()
            else:
                turn.lose(0 if face == "lose" else 1)

    decision = po.policy(Dare(players=3)).at()
    assert (decision.best, *decision.worth) == (("dare",), pytest.approx(1 / 2), pytest.approx(3 / 8))
    assert decision.to_frame()["lose"].tolist() == pytest.approx([1 / 2, 1 / 4])
    assert "dare 50.00% 50.00% duck 25.00% 37.50% 12.5" in text(decision)
    assert "Best play goes by the share" in text(decision)


def test_a_result_says_that_the_best_seat_wins_for_its_team():
    said = [
        any("partners do not add" in line for line in po.simulate(game, 1, strategies=choices).assumptions)
        for game, choices in [(Tug(), "random"), (Tug(teams=None), "random"), (Sprint(), None)]
    ]
    assert said == [True, False, False]


def test_a_tie_of_all_but_one_is_told_how_to_name_the_loser():
    class Maid(Sudden):
        def play(self, s, turn):
            turn.finish(*turn.roll(self.faces))

    assert "turn.lose(seat)" in text(po.solve(Maid(3, ((0, 1), (1, 2), (0, 2)))))
    assert "turn.lose(seat)" not in text(po.solve(Maid(4, ((0, 1), (1, 2), (0, 2, 3)))))


@pytest.mark.parametrize("loser", [False, True])
def test_a_precision_holds_for_losing_only_in_a_game_with_a_loser(loser):
    """Each of 8 seats is among the first in half the games, and no other chance is near a half."""
    endings = {tuple((seat + step) % 8 for step in range(4)): 1000 for seat in range(8)}
    pilot = SimpleNamespace(games=8001, timed_out=0, endings=endings | {(AllBut if loser else tuple)(range(7)): 1})
    nearest = min(abs(part - 1 / 2) for part in parts_of(pilot, Sides.listed(Sudden(8))))
    assert nearest == pytest.approx(0 if loser else 3 / 8, abs=1e-3)


@pytest.mark.parametrize(
    ("keys", "goal", "words"),
    [
        ({"teams": PAIRS}, "winner", ["One team wins alone", "Team advantage"]),
        ({"last_loses": True}, "winner", ["There is a clear result in every game", "Clear result"]),
        ({"last_loses": True}, "tie", ["There is never a tie."]),
    ],
)
def test_advice_on_toys_speaks_of_teams_or_of_the_loser(keys, goal, words):
    @dataclass
    class Toys(Sudden):
        toys: int = 4
        last_loses: bool = False

        def play(self, s, turn):
            if turn.roll(self.toys) == 1:
                (turn.lose if self.last_loses else turn.finish)(turn.seat)

    shown = text(po.recommend(Toys(**keys), goal))
    assert [own for own in words if own not in shown] == []
    assert "child" not in shown


def test_rollouts_play_for_the_team():
    class Gift(Sudden):
        """Half of first place for the team of three, or all of it in 7 games of 10."""

        def play(self, s, turn):
            if turn.choose(["share", "gamble"], seat=1) == "share":
                turn.finish(0, 1)
            turn.finish(1 if turn.roll(10) <= 7 else 0)

    # Counted by seat, a quarter of the tie would beat a third of the gamble.
    assert po.simulate(Gift(teams=UNEVEN), 5, strategies="rollouts:200").tie == 0


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{}, {"players": 3, "teams": None, "last_loses": True}])
def test_a_head_start_is_by_seat_and_levels_the_sides(keys):
    game, found = Sprint(**keys), po.balance(Sprint(**keys), max_start=1)
    starts = [start for start in product(range(2), repeat=game.players) if 0 in start]
    odds = {start: po.solve(Sprint(**keys, head_start=start)) for start in starts}
    before, after = odds[starts[0]], min(odds.values(), key=lambda own: own.gap)
    assert after.gap < before.gap
    assert (found.start, found.gap_after) == (after.game.head_start, pytest.approx(after.gap))
    assert (found.share_before, found.share_after) == (before.share, after.share)
    assert (found.teams, found.lose_after) == ((None, after.lose) if keys else (("Red", "Blue"), None))
    assert found.to_frame()["share_after"].tolist() == list(after.share * (1 if keys else 2))
    assert ("loses then" if keys else "Seat 3 Red") in text(found)


def test_tune_counts_no_tie_where_one_loses():
    game = Sudden(3, ("lose", "tie", "tie", ""))
    found = po.tune(game, "winner", faces=[("lose", "", ""), ("lose", "tie")])
    assert found.changes == {"faces": ("lose", "", "")}
    assert sorted(own.value for own in found.candidates) == pytest.approx([0, 1 / 2, 2 / 3])


def test_a_change_of_teams_counts_seats_from_1():
    found = po.tune(Sudden(teams=UNEVEN), teams=[po.Teams({"A": [0, 3], "B": [1, 2]})])
    assert "A (Seat 1 and Seat 4) and B (Seat 2 and Seat 3)" in text(found)


@pytest.mark.slow
def test_skill_seats_a_whole_team():
    game = Tug(rounds=1, teams=UNEVEN)
    found = po.skill(game)
    hens, fox = tug_by_recursion(game, (1, 2, 3))[0], tug_by_recursion(game, (0,))[1]
    assert (found.share, found.luck) == pytest.approx(((hens + fox) / 2, 1 / 2))
    assert found.curve[0] == pytest.approx(1 - hens)  # the child is the fox
    assert "A team that always chooses well" in text(found)


@pytest.mark.slow
def test_skill_tells_how_often_one_loses():
    game = Tug(players=3, rounds=1, teams=None, arriving_loses=True)
    lose = sum(1 - 2 * tug_by_recursion(game, (seat,))[seat] for seat in range(3)) / 3
    found = po.skill(game)
    assert found.lose["best"]["random"] == pytest.approx(lose)
    assert f"lose in {round(100 * lose)} of 100 games" in text(found)


def test_feelings_are_of_teams():
    """With a goal of 1 nobody leads before the end, and the winners' margin is 1."""
    felt = po.feelings(Sprint(goal=1))
    assert (felt.margin, felt.comeback) == (pytest.approx({1: 1}), 0)
    assert felt.swings[0][0].tolist() == pytest.approx([2 / 3, 1 / 3])
    exact, played = po.feelings(Sprint()), po.feelings(Sprint(), simulate=True, games=1500)
    assert all(low <= getattr(exact, key) <= high for key, (low, high) in played.intervals.items())
    assert "cannot be compared" in text(po.feelings(Sprint(goal=1, teams=UNEVEN)))


def test_a_game_is_decided_once_the_loser_is_sure():
    class Doomed(Sudden):
        """The first turn picks the loser, and the fourth tells."""

        def setup(self):
            return po.State(loser=-1)

        def play(self, s, turn):
            s.loser = turn.roll(4) - 1 if turn.seat == 0 else s.loser
            if turn.seat == 3:
                turn.lose(s.loser)

    felt = po.feelings(Doomed())
    assert (felt.open_turns, felt.decided_turns, *felt.hopeless_turns) == pytest.approx((1, 3, 0, 0.25, 0.25, 0.25))
    assert sorted(felt.swings[0][-1]) == [0, 0, 0, 1]


def test_a_key_called_lose_keeps_its_column():
    @dataclass
    class Penalty(Sudden):
        lose: int = 1

    assert po.compare(Penalty(players=2), lose=[1, 2])["lose"].tolist() == [1, 1, 2, 2]


def test_a_sweep_may_vary_the_teams():
    frame = po.compare(Sudden(teams=PAIRS), teams=[PAIRS, {"Fox": [0], "Hens": [1, 2, 3]}])
    first, second, third, fourth = ends_it(4)
    assert frame["team"].tolist() == ["Red", "Blue", "Fox", "Hens"]
    assert frame["win"].tolist() == pytest.approx([first + third, second + fourth, first, 1 - first])
    assert "wins, by team" in frame._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize("teams", [None, PAIRS, UNEVEN, THREE])
@pytest.mark.parametrize("arriving_loses", [False, True])
def test_compiled_code_agrees(teams, arriving_loses):
    game = Tug(teams=teams, arriving_loses=arriving_loses)
    assert_same_graph(game, "best")
    assert_same_games(game, "rollouts:3")
    assert_same_games(Sudden(faces=("win", "lose", "tie", "flood", ""), teams=teams))


@pytest.mark.slow
@pytest.mark.parametrize("game", [Tug(), Tug(teams=UNEVEN), Tug(teams=THREE), Tug(teams=THREE, arriving_loses=True)])
def test_best_play_over_two_rounds(game):
    assert po.solve(game).share == pytest.approx(tug_by_recursion(game, range(4)))


@pytest.mark.slow
def test_a_loser_comes_back_from_other_processes():
    game = Sudden(faces=("lose", "win", ""), teams=THREE)
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert po.simulate(game, 3000, executor=executor).to_dict() == po.simulate(game, 3000).to_dict()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "lang", "words"),
    [
        (Sprint(), "en", ["Team Red wins in", "The teams' chances are not even."]),
        (Sprint(), "de", ["Team Red gewinnt in", "Gespielt wird in Teams."]),
        (Sudden(3, ("lose", "", "")), "en", ["Seat 1 loses in 47 of 100 games", "loses, by seat"]),
        (Sudden(3, ("lose", "", "")), "de", ["Spieler 1 verliert in 47 von 100 Partien"]),
    ],
)
def test_the_report_names_the_team_or_the_loser(game, lang, words, tmp_path):
    po.report(game, tmp_path, lang=lang, games=2000)
    page = (tmp_path / "index.html").read_text().replace("&#39;", "'")
    assert [own for own in words if own not in page] == []
    assert ">Tie<" not in page


@pytest.mark.slow
def test_on_a_large_board_the_mice_need_a_lead_of_7():
    assert po.tune(Prowl(), lead=range(5, 10)).changes == {"lead": 7}


@pytest.mark.slow
def test_in_a_large_race_the_partners_who_begin_win_5_games_in_9():
    odds = po.solve(Partners())
    assert (*odds.win, odds.regret) == pytest.approx((0.556, 0.444, 0), abs=5e-4)
