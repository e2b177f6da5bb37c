"""A result says what it rests on, gives true reasons, and has no line that contradicts its neighbour."""

import pickle
import re
from dataclasses import dataclass, replace

import pytest
from helpers import Table
from small_scripts import script

import playodds as po
from playodds.present import numbers


def text(result):
    return " ".join(str(result).split())


def partners(s, turn):
    """Seats 0 and 2 win with a first roll of 1 or 2 in 3."""
    turn.finish(*((0, 2) if turn.roll(3) < 3 else (1, 3)))


def guess_the_hand(s, turn):
    hidden = turn.choose(["left", "right"], seat=0)
    turn.finish(1 if turn.choose(["left", "right"], seat=1) == hidden else 0)


def pick_a_die(s, turn):
    s.at[turn.seat] += turn.roll(turn.choose([2, 3]))
    if s.at[turn.seat] >= 4:
        turn.finish(turn.seat)


@pytest.mark.parametrize(
    "answer",
    [
        lambda: po.solve(script(partners, 4)),
        lambda: po.solve(script(partners, 4), fractions=True),
        lambda: po.simulate(script(partners, 4), 4000),
        lambda: po.solve(Table({0: [(2, po.Finished(0, 2)), (1, po.Finished(3, 1))]}, 4)),
        lambda: po.solve(Table({0: [(2, po.Finished(0, 2)), (1, po.Finished(3, 1))]}, 4), fractions=True),
    ],
)
def test_seats_that_always_win_together_are_shown_as_sides(answer):
    odds = answer()
    assert odds.allies == pytest.approx({(0, 2): 2 / 3, (1, 3): 1 / 3}, abs=0.02 if odds.games else 1e-12)
    assert [side["seats"] for side in odds.to_dict()["allies"]] == [[0, 2], [1, 3]]
    assert "Seat 1 and Seat 3 always win together" in text(odds)
    assert "Tie" not in text(odds)
    assert "favoured" not in text(odds)


@pytest.mark.parametrize(
    ("endings", "allies"),
    [
        ([(0, 1), (0, 2), (1, 2)], []),
        ([(0,), (0, 1, 2)], []),
        ([(0, 1, 2)], []),
        ([(0,), ()], []),
        ([(0,), (1, 2)], [(1, 2)]),
        ([(0, 1, 2), ()], [(0, 1, 2)]),
    ],
)
def test_ties_alone_make_no_allies(endings, allies):
    odds = po.solve(script(lambda s, turn: turn.finish(*turn.roll(endings)), 3))
    assert list(odds.allies) == allies
    assert ("cooperative = True" in text(odds)) == (allies == [(0, 1, 2)])


def test_a_few_simulated_games_show_no_allies():
    assert not po.simulate(script(partners, 4), 10).allies


@pytest.mark.parametrize("strategies", ["best", ["random", "best"], 0.5])
def test_a_seat_that_answers_anothers_choice_is_named(strategies):
    odds = po.solve(script(guess_the_hand, 2), strategies=strategies)
    assert "see the whole state" in odds.to_dict()["assumptions"][1]
    assert "Seat 2 chooses knowing what another seat has just chosen" in text(odds)


def test_every_result_with_best_play_says_what_the_players_see():
    game = script(pick_a_die, 2, at=[0, 0])
    results = po.solve(game), po.simulate(game, 100), po.skill(game), po.feelings(game), po.policy(game).at()
    for result in results:
        assert "see the whole state" in text(result)
        assert "chooses knowing" not in text(result)
    assert "see the whole state" not in text(po.solve(game, strategies="random"))


def test_where_every_option_wins_the_length_is_called_that_of_random_play():
    game = po.load("pig", players=1, goal=10)
    odds = po.solve(game)
    assert odds.length.mean() == pytest.approx(po.solve(game, strategies="random").length.mean())
    for result in (odds, po.simulate(game, 100)):
        assert "the length is that of random choices" in text(result)
    assert not po.solve(po.load("pig", goal=10)).notes


def test_learners_and_simulations_carry_the_caveat_of_their_equilibrium():
    game = script(pick_a_die, 3, at=[0, 0, 0])
    for odds in (po.solve(game, strategies=0.5), po.simulate(game, 100)):
        assert odds.equilibrium is True
        assert "may exist" in text(odds)


def test_unequal_strategies_are_not_taken_for_a_seats_luck():
    duel = po.solve(script(pick_a_die, 2, at=[0, 0]), strategies=["best", "random"])
    styles = po.solve(po.HoppOlder(colours=[2, 2], set_size=2, steps=2, picks=["collector", "blind"]))
    for odds in (duel, styles):
        assert "comes out ahead" in text(odds)
        assert "is favoured" not in text(odds)


@pytest.mark.parametrize(("lead", "verdict"), [(2, "The game is fair"), (6, "Seat 1 is favoured")])
def test_a_gap_that_prints_as_nothing_is_fair(lead, verdict):
    odds = po.solve(Table({0: [(50_000 + lead, po.Finished(0)), (50_000, po.Finished(1))]}))
    assert verdict in text(odds)


def test_equal_turns_never_show_as_unequal_minutes():
    game = Table()
    game.seconds_per_turn = 10
    for turns in range(9, 200):
        mean, bound = (numbers.duration(game, turns, bound=flag) for flag in (False, True))
        under, minutes = re.search(r"\((under )?(\d+)", bound).groups()
        assert under or bound == mean
        assert turns / 6 <= int(minutes) < turns / 6 + 1


def test_a_piece_that_circles_for_ever_is_not_called_stuck_in_one_place():
    def circle(s, turn):
        s.at = (s.at + turn.roll(2)) % 8

    as_turns = Table({at: [(1, (at + 1) % 8), (1, (at + 2) % 8)] for at in range(8)})
    for game in (script(circle, 2, at=0), as_turns):
        assert "round and round" in text(po.solve(game))
    assert "it stops in this position. At: 0." in text(po.solve(script(lambda s, turn: None, 2, at=0)))


def tolls(s, turn):
    """A turn costs 1. It ends the game, or traps it for ever, each with 1 in `s.sides`."""
    turn.count("tolls")
    roll = 3 if s.trapped else 1 + turn.draw([1, 1, s.sides - 2])
    s.trapped = s.trapped or roll == 2
    if roll == 1:
        turn.finish(0)


def test_events_and_length_are_over_the_same_games():
    game = script(tolls, trapped=False, sides=8)
    assert "take 4.0 turns" in text(po.solve(game))
    assert "“tolls” 4.00." in text(po.solve(game))
    played = po.simulate(game, 2000, max_turns=200)
    assert played.events["tolls"] == pytest.approx(played.length.if_it_ends().mean())
    low, high = played.intervals["events"]["tolls"]
    assert low < 4 < high
    assert f"[{low:.2f} to {high:.2f}]" in text(played)


def test_where_no_simulated_game_ends_the_events_are_those_until_it_is_stopped():
    odds = po.simulate(script(lambda s, turn: turn.count("laps")), 100, max_turns=50)
    assert odds.events == {"laps": 50}
    assert "until a game was stopped" in text(odds)


def test_a_copy_of_a_result_keeps_the_events_of_the_games_that_end():
    odds = po.solve(po.load("goose"))
    assert "Counted in the games that end" in text(odds)
    assert text(pickle.loads(pickle.dumps(odds))) == text(odds)


def test_a_slow_script_that_can_get_stuck_has_a_length_if_it_ends():
    ended = po.solve(script(tolls, trapped=False, sides=2_000_000)).length.if_it_ends()
    assert ended.mean() == pytest.approx(1_000_000)
    assert ended.median() == pytest.approx(693_147, abs=1)


def test_a_fallback_gives_the_refusal_that_exact_gives(cli):
    command = "odds", "pig", "--set", "goal=5", "--strategies", "rollouts:2", "--games", 30
    refusal = cli(*command, "--json").json["refusal"]
    assert refusal in cli(*command, "--exact").err
    assert refusal in " ".join(cli(*command).out.split())


@dataclass
class Relay:
    players: int = 4
    head_start: tuple = (0, 0, 0, 0)
    winners: str = "team"

    def setup(self):
        return po.State(at=list(self.head_start))

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(turn.choose([1, 3]))
        if s.at[turn.seat] >= 3:
            turn.finish(*{"team": (turn.seat, (turn.seat + 2) % 4), "nobody": (), "mover": (turn.seat,)}[self.winners])


def test_skill_counts_a_teams_win_whole_and_offers_it_no_head_start():
    found = po.skill(Relay())
    assert found.luck == pytest.approx(0.5)
    assert found.head_start is None
    assert "always win together" in text(found)


def test_skill_answers_without_a_head_start_where_none_can_help_the_child():
    assert po.skill(Relay(2, (0, 0), "nobody")).head_start is None
    ahead = po.skill(Relay(2, (0, 0), "mover"), child=0.9)
    assert ahead.curve[0.9] > 0.6
    assert ahead.head_start.start == (0, 0)
    assert "needs no head start" in text(ahead)


def test_feelings_know_when_a_team_has_as_good_as_won():
    def play(s, turn):
        s.turns += 1
        if s.turns == 1:
            s.caught = turn.roll(9) > 1
        if s.turns == 6:
            turn.finish(*((0,) if s.caught else (1, 2)))

    felt = po.feelings(script(play, 3, {"scores": lambda self, s: [s.caught, 0, 0]}, turns=0, caught=False))
    assert felt.comeback is felt.mean_margin is None  # allies never lead or win alone
    assert (felt.open_turns, felt.decided_turns) == pytest.approx((1, 5))
    assert "Seat 1 is the clear favourite from the start, and comes first in 89 of 100 games" in text(felt)
    assert "stays open" not in text(felt)


def test_a_head_start_that_the_rules_ignore_is_called_so():
    class Forgetful(Relay):
        def setup(self):
            return po.State(at=[0, 0])

    assert "A head start changes nothing" in text(po.balance(Forgetful(2, (0, 0), "mover")))


def test_a_regret_too_small_to_print_is_not_given_as_zero():
    nearly = replace(po.solve(script(pick_a_die, 3, at=[0, 0, 0])), equilibrium=False, regret=7e-8)
    assert "No seat could gain even 0.01 percentage points" in text(nearly)
