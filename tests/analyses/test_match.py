"""Watching and playing: every told turn is one that the rules allow, and its figures are those of the solver."""

import csv
import io
import pickle
import signal
from collections import Counter
from dataclasses import dataclass, replace

import pytest

import playodds as po
from playodds.analyses.match import StaleChoices, Table
from playodds.engines.effort import Effort
from playodds.model.scripts.strategies import GOOD
from playodds.present import differences
from playodds.present import match as present
from playodds.support import clock

PIG = po.load("pig", goal=8)


@dataclass
class Race:
    """It has no words of its own."""

    players: int = 2
    goal: int = 4

    def setup(self):
        return po.State(at=[0] * self.players)

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll([0, 1, 2])
        if s.at[turn.seat] >= self.goal:
            self.end(turn)

    def end(self, turn):
        turn.finish(turn.seat)


class Gamble:
    """One choice: the coin wins half of the time, the die one time in six, and giving up never."""

    players = 2

    def setup(self):
        return po.State(over=False)

    def play(self, s, turn):
        sides = {"coin": 2, "die": 6, "give up": 0}[turn.choose(["coin", "die", "give up"])]
        turn.finish(0 if sides and turn.roll(sides) == 1 else 1)


def table_of(game, strategies=None, people=(0,)):
    return Table(game, Effort.of(strategies=strategies), people)


def texts(match):
    return [" ".join(turn.lines) for turn in present.told(match)]


@pytest.mark.parametrize("name", ["goose", "magpies", "wolf-and-shepherds", "berry-trail", "shut-the-box"])
@pytest.mark.slow
def test_each_turn_follows_from_its_rolls_and_choices(name):
    game = po.load(name)
    match = Table(game, Effort.of(strategies="random"), with_chances=False).match(2)
    for before, turn in zip([match.start, *match.turns], match.turns, strict=False):
        again = po.replay(game, before.state, turn.seat, turn.rolls, turn.chosen)
        assert (again.state, again.events) == (turn.state, turn.events)
    assert again.winners == match.winners


@pytest.mark.slow
def test_games_come_as_often_as_the_solver_says():
    table = Table(PIG, Effort.of(strategies=["random", "hold_at_20"]), with_chances=False)
    wins = Counter(table.match(seed).winners for seed in range(1500))
    assert wins[0,] / 1500 == pytest.approx(po.solve(PIG, strategies=["random", "hold_at_20"]).win[0], abs=0.04)


def test_the_chances_are_the_odds_from_each_position():
    match, policy = po.watch(PIG, 2), po.policy(PIG)
    assert (match.method, match.strategies) == ("exact", ("best", "best"))
    assert len(match.turns) > 1
    for turn, following, chances in zip([match.start, *match.turns], match.turns, match.chances, strict=False):
        assert chances == pytest.approx(policy.odds(turn.state, following.seat).share)
    assert match.chances[-1][match.winners[0]] == 1


def test_a_script_without_words_is_told_field_by_field():
    match = po.watch(Race(goal=9), 3, seat=1)
    first = next(number for number, turn in enumerate(match.turns, 1) if any(turn.state.at))
    (pips,) = match.turns[first - 1].rolls
    assert texts(match)[first] == f"Rolls {pips}. At: 0 → {pips}."
    assert "State(" not in str(match)
    assert "[" not in str(match)
    assert "all that Seat 2 sees" in str(match)
    assert str(pickle.loads(pickle.dumps(match))) == str(match)


def test_a_turn_tells_its_steps_in_order_and_in_the_readers_language():
    class Chatty:
        players = 2
        translations = po.Translations(de={"{seat} gets {n} nut|{seat} gets {n} nuts": "{seat} hat {n} Nüsse"})

        def setup(self, turn):
            turn.next(1)
            return po.State(bag=[turn.roll([7])] + [0] * 11)

        def play(self, s, turn):
            turn.draw([0, 1])
            turn.say("{seat} gets {n} nut|{seat} gets {n} nuts", seat=0, n=2)
            turn.choose(["<b>$1$", "no"], seat=0, name="answer")
            turn.count("nuts", 2, at=5)
            turn.score(-3, 0)
            s.bag[11] = 1
            turn.finish(0, 1)

        def first(self, s, turn, options):
            return options[turn.roll([0])]

    match = po.watch(Chatty(), strategies="first")
    assert texts(match)[0].startswith("Rolled: 7. Bag: 7 and 11 times 0.")
    assert present.told(match)[1].lines == [
        "Seat 1 gets 2 nuts.",
        "Seat 1 chooses “<b>$1$” (answer).",
        "Event: “nuts” at 5 (2 times).",
        "Seat 1 scores -3 points, which makes -3.",
        "Bag: 7 and 11 times 0 → 7, 10 times 0 and 1.",
    ]
    assert (
        present.result(match)
        == "Seat 1 and Seat 2 share first place after 1 turn. Points: Seat 1 has -3 and Seat 2 has 0."
    )
    assert match.to_frame()[["seat", "rolls"]].values.tolist() == [[1, (1,)]]
    assert "&lt;b&gt;<span>$</span>1" in match._repr_html_()
    with po.use_language("de"):
        assert "Spieler 1 hat 2 Nüsse." in texts(match)[1]


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ([5, 3, 1], [0, 5, 1], "Field: 3 → 5. Field of Seat 1: 5 → 0."),
        ([[], []], [[], [1]], "Field: empty and empty → empty and (1)."),
        (list(range(20)), list(range(1, 21)), "Field: 0 taken out. Field: 20 added."),
        (list(range(20)), [0] * 12 + [1, 1] + [0] * 6, "Field: 12 times 0, 1, 1 and 6 times 0."),
        ({"red": 1, "green": 2, "blue": 3}, {"red": 1, "green": 5, "blue": 3}, "Field, green: 2 → 5."),
        (None, True, "Field: none → yes."),
    ],
)
def test_what_changed_in_the_turn_of_seat_2(before, after, told):
    lines = differences.between(Race(3), po.State(field=before), po.State(field=after), 1, {"field"})
    assert " ".join(lines) == told


def test_three_shared_cards_are_not_taken_for_three_seats():
    class Market(Race):
        def setup(self):
            return po.State(at=[0, 0, 0], cards=[1, 2, 3])

        def play(self, s, turn):
            s.cards[turn.roll(3) - 1] = turn.roll(6)
            s.cards.sort()
            super().play(s, turn)

    table = Table(Market(3, goal=8), Effort.of("1 GB", False, False, None, None), with_chances=False)
    for seed in range(10):
        match = table.match(seed)
        assert [*differences.fields_by_seat([match.start, *match.turns], 3)][-1] == {"at"}
        assert "Cards of" not in " ".join(texts(match))


def test_a_text_that_lacks_a_field_is_named():
    class Sloppy(Race):
        def end(self, turn):
            turn.say("Wins by {margin}.", lead=1)
            turn.finish(0)

    with pytest.raises(po.InputError, match=r"Wins by \{margin\}.*lead"):
        str(po.watch(Sloppy()))


def test_teams_losers_and_tables_that_play_together():
    class Teams(Race):
        teams = po.Teams({"Cat": [0], "Mice": [1, 2]})

    class OneLoser(Race):
        def end(self, turn):
            turn.lose(2)

    class Together(Race):
        cooperative = True

        def end(self, turn):
            turn.finish(*[0] * (turn.seat == 0))

    teams = po.watch(Teams(3, 2))
    assert teams.chances[0] == pytest.approx(po.solve(Teams(3, 2)).share)
    assert f"Team {'Cat' if teams.winners == (0,) else 'Mice'} wins after" in str(teams)
    loser = po.watch(OneLoser(3, 2))
    assert (loser.winners, loser.measure, loser.chances[0]) == ((0, 1), "lose", pytest.approx((0, 0, 1)))
    assert "Seat 3 loses after" in str(loser)
    assert "lose_2" in loser.to_frame()
    together = po.watch(Together(3, 2))
    assert together.chances[0] == pytest.approx((po.solve(Race(3, 2)).win[0],))
    assert f"The game is {'won' if together.winners else 'lost'} after" in str(together)


@pytest.mark.slow
def test_the_longest_and_the_shortest_of_many_have_a_seed_of_their_own():
    game = Race(players=1)
    shortest, longest = (po.watch(game, which=which, games=300) for which in ("shortest", "longest"))
    assert (len(shortest.turns), shortest.games) == (2, 300)
    assert po.solve(game).length.sf(len(longest.turns)) < 0.02
    assert po.watch(game, longest.seed).turns == longest.turns
    with pytest.raises(po.InputError, match="No stuck game was found among 20 games"):
        po.watch(game, which="stuck", games=20)
    with pytest.raises(po.InputError, match="longest"):
        po.watch(game, which="long")


@pytest.mark.parametrize(("rolls_on", "verdict"), [(False, "is stuck after"), (True, "seems stuck after")])
def test_a_stuck_game_is_told_until_it_goes_round(rolls_on, verdict):
    class Pit(Race):
        def play(self, s, turn):
            if s.at[0] != 3:
                super().play(s, turn)
            elif rolls_on:
                turn.roll(6)

    match = po.watch(Pit(players=1), which="stuck", max_turns=400)
    squares = [turn.state.at[0] for turn in match.turns]
    assert match.winners is None
    assert match.stuck_after == squares.index(3) + 1 >= len(squares) - 2
    assert f"{verdict} {match.stuck_after} turns" in str(match)
    assert match.chances[-1] == (0,)


@pytest.mark.slow
def test_a_long_game_loses_its_middle_only_in_the_text():
    match = po.watch(Race(players=1, goal=400))
    assert len(match.to_frame()) == len(match.turns) > 300
    assert f"{len(match.turns) - 200} turns are left out" in str(match)
    stopped = po.watch(Race(players=1, goal=400), max_turns=50)
    assert (len(stopped.turns), stopped.stuck_after) == (50, None)
    assert "stopped after 50 turns" in str(stopped)


@pytest.mark.slow
def test_a_vast_game_is_told_without_trying_to_solve_it(monkeypatch):
    monkeypatch.setattr("playodds.engines.script_engine.graph_of", lambda *_: pytest.fail("it tried to solve"))
    match = po.watch(po.load("ludo"))
    assert (match.chances, set(match.strategies), len(match.winners)) == (None, {"random"}, 1)
    assert "random choices stand in" in str(match)
    assert "left out, since" in str(match)
    assert match.plot().get_ylabel() == "score"


@pytest.mark.slow
def test_the_curve_has_each_sides_chances():
    match = po.watch(Race())
    assert [tuple(line.get_ydata()) for line in match.plot().lines] == list(zip(*match.chances, strict=True))


def test_the_command_counts_seats_as_the_others_do(cli):
    data = cli("watch", "pig", "--set", "goal=8", "--seed", 2, "--json").json
    rows = list(csv.DictReader(io.StringIO(cli("watch", "pig", "--set", "goal=8", "--seed", 2, "--csv").out)))
    assert (data["turns"][0]["seat"], rows[0]["seat"], len(rows)) == (0, "1", len(data["turns"]))
    assert float(rows[0]["share_1"]) == data["turns"][0]["chances"][0]
    assert tuple(data["winners"]) == po.watch(PIG, 2).winners
    assert "--seat" in cli("watch", "pig", "--seat", 3).err


def test_a_person_is_asked_and_told_the_costliest_choice():
    table = table_of(Gamble())
    assert table.match(1).pending.worths().values == pytest.approx((1 / 2, 1 / 6, 0))
    assert present.costliest(table.match(1, [0])) == "None of your choices could have been better (exact)."
    assert "You chose “die”, but “coin” would have been better" in (said := present.costliest(table.match(1, [1])))
    assert "16.7%, in place of 50.0% (exact)" in said
    for stale in [3], [-1], [0, 0]:
        with pytest.raises(StaleChoices):
            table.match(1, stale)


@pytest.mark.slow
def test_worths_and_chances_are_known_wherever_a_person_goes():
    game, choices = po.load("pig", goal=14), []
    table, policy = table_of(game, "random"), po.policy(game, strategies=["best", "random"])
    while (match := table.match(1, choices)).pending:
        assert match.pending.worths().values == pytest.approx(policy.at(match.pending.turn.state, 0).worth)
        choices.append(1)  # to hold at once is not best here
    assert match.costliest is not None
    for turn, following, chances in zip(match.turns[:3], match.turns[1:], match.chances[1:], strict=False):
        assert chances == pytest.approx(policy.odds(turn.state, following.seat).share)


@pytest.mark.parametrize("strategy", ["random", "rollouts:2"])
@pytest.mark.slow
def test_other_choices_meet_the_same_dice(strategy):
    def dice(option):
        table, choices = Table(PIG, Effort.of(strategies=strategy), (0,), with_chances=False), []
        while (match := table.match(7, choices)).pending:
            choices.append(option)
        assert Table(PIG, Effort.of(strategies=strategy), (0,)).match(7, choices).turns == match.turns
        return [pips for turn in match.turns for pips in turn.rolls]

    short, long = sorted([dice(0), dice(1)], key=len)
    assert len(short) > 1
    assert long[: len(short)] == short


@pytest.mark.slow
def test_learned_play_stands_in_for_best_and_values_the_options(monkeypatch):
    monkeypatch.setattr("playodds.engines.script_host._FOR_BEST_PLAY", 0)
    monkeypatch.setattr("playodds.engines.script_host.GOOD", replace(GOOD, practice=0.05))
    assert table_of(Gamble(), "best").match(1).strategies == ("best", "best")  # by name
    table = table_of(Gamble())
    match = table.match(1)
    worths = match.pending.worths()
    assert (match.strategies[1], match.method, worths.method) == ("good", "learned", "learned")
    assert worths.values == pytest.approx((1 / 2, 1 / 6, 0), abs=0.15)
    assert "learned play stands in" in " ".join(present.basis(match))
    assert "“give up”, but “coin” would have been better" in present.costliest(table.match(1, [2]))
    child = po.watch(Gamble(), strategies=0.5)
    assert (child.strategies, child.chances) == ((0.5, 0.5), None)
    assert "learned play stands in" in str(child)


def test_best_by_name_is_refused_where_it_is_out_of_reach(cli):
    for command in "watch", "play":
        run = cli(command, "pig", "--strategies", "best", "--memory", "1kB")
        assert (run.status, run.out) == (2, "")
        assert "A best seat needs the exact solver" in run.err


@pytest.fixture
def play(cli, monkeypatch):
    def run(typed, *arguments):
        monkeypatch.setattr("sys.stdin", typed if isinstance(typed, io.StringIO) else io.StringIO(typed))
        return cli("play", "--seed", 3, *arguments)

    return run


@pytest.mark.slow
def test_play_in_a_terminal_with_a_slip_a_hint_and_an_undo(play):
    run = play("u\nwhat\n?\nroll\nu\n" + "2\n" * 20, "pig", "--set", "goal=15")
    assert run.status == 0
    for part in "no choice yet", "none of the options", "1) roll    73.2%  best", "taken back", "costliest choice":
        assert part in run.out
    assert run.out.endswith(play("2\n" * 20, "pig", "--set", "goal=15").out.partition("> 2\n")[2])


@pytest.mark.slow
def test_a_game_that_is_left_can_be_taken_up(play):
    class Interrupted(io.StringIO):
        def readline(self):
            if line := super().readline():
                return line
            clock.is_up()  # as a solver does, which would then take Ctrl-C for itself
            signal.raise_signal(signal.SIGINT)
            return "2\n"

    for typed in "2\n", "2\nq\n", Interrupted("2\n"):
        run = play(typed, "pig", "--set", "goal=15")
        assert run.status == 0
        assert run.out.endswith("with --seed 3 --choices 2\n")
    resumed, whole = (
        play("2\n" * 20, "pig", "--set", "goal=15", "--choices", 2),
        play("2\n" * 20, "pig", "--set", "goal=15"),
    )
    assert resumed.out.partition("wins after")[2] == whole.out.partition("wins after")[2] != ""


@pytest.mark.slow
def test_options_that_are_numbers_are_typed_as_they_are(play):
    out = play("1\n0\n", "wolf-and-shepherds", "--seat", 2, "--set", "path=3", "--strategies", "random").out
    assert "1) " not in out
    assert "(square)?" in out
    out = play("b\n", "shut-the-box", "--seed", 2).out
    assert "a) 1 and 2   b) 3" in out
    assert "Chooses 3 (tiles)." in out


@pytest.mark.slow
def test_a_game_without_choices_waits_for_enter(play):
    out = play("\n" * 200, "snakes-and-ladders", "--seat", 2).out
    assert out.count("Press Enter.") == out.count("Seat 2, you") > 0
    assert "wins after" in out
    assert "To go on" in play("", "snakes-and-ladders").out


@pytest.mark.slow
def test_a_seed_gives_feelings_the_games_that_it_gave_in_the_release():
    for game, lengths in (po.load("pig", goal=10), [4, 5, 2, 2]), (po.HoppToddler(), [33, 34, 36, 34]):
        assert [len(swing) for swing in po.feelings(game, seed=3).swings] == lengths


def test_the_gallerys_cards_have_german_names():
    with po.use_language("de"):
        assert "Zieht Gelb 1. Hüpft auf Feld 1." in str(po.replay(po.load("berry-trail"), rolls=[("yellow", 1)]))
