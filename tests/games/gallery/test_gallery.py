"""Scripts work wherever a game does."""

import dataclasses
import inspect
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest

import playodds as po
from playodds.games.gallery import FAMILY

NAMES = [entry.name for entry in FAMILY.games]
SMALL = {
    "pig": {"goal": 10},
    "shut-the-box": {"tiles": 6},
    "orchard": {"fruit": 2, "raven": 3, "players": 2},
    "goose": {"players": 1, "trap_turns": 2},
    "ur": {"pieces": 1},
    "snakes-and-ladders": {"players": 1},
    "ludo": {"players": 2, "pieces": 1, "track": 8},
    "card-race": {"goal": 4, "copies": (2, 1, 1, 1)},
    "berry-trail": {"goal": 6, "singles": 1, "doubles": 0},
    "magpies": {"ranks": 3, "copies": 2},
    "wolf-and-shepherds": {"path": 2, "dice": 1, "to_save": 2, "to_catch": 1},
    "honey-pot": {"dice": 2, "rounds": 2},
    "liars-dice": {"faces": 2},
    "staircase": {"stairs": 9},
    "mau-mau": {"players": 2, "hand": 2},
    "hopp-toddler-script": {"toys": 2},
    "hopp-older-script": {"colours": (2, 1), "set_size": 2, "steps": 2},
}


@pytest.mark.parametrize("name", NAMES)
def test_each_game_is_listed_is_short_and_passes_its_check(name, cli):
    game = po.load(name, **SMALL[name])
    assert name in cli("games").out
    lines = inspect.getsource(sys.modules[type(game).__module__]).splitlines()
    assert len([line for line in lines if line.strip()]) <= 62
    if name == "mau-mau":  # which no solver reaches
        assert sum(po.simulate(game, 50, strategies="keep_jacks").win) == pytest.approx(1)
    else:
        assert po.check(game, 300).passed


@pytest.mark.parametrize("name", NAMES)
def test_no_number_may_be_negative(name):
    for key, value in dataclasses.asdict(po.load(name)).items():
        if not isinstance(value, bool) and key not in ("head_start", "moves"):
            with pytest.raises(po.InputError, match=key):
                po.load(name, **{key: [-1, *value[1:]] if isinstance(value, tuple) else -1})


@pytest.mark.parametrize(
    ("name", "last"),
    [("pig", 99), ("goose", 62), ("snakes-and-ladders", 99), ("card-race", 14), ("hopp-toddler-script", 6)],
)
def test_a_start_is_on_the_track_and_for_every_seat(name, last):
    assert po.load(name, head_start=[0, last]).head_start == (0, last)
    for start in [0, last + 1], [0], [0, 1, 2]:
        with pytest.raises(po.InputError, match="head_start"):
            po.load(name, head_start=start)


def test_keys_that_do_not_go_together_are_refused_and_unusual_ones_are_not():
    for name, keys in ("card-race", {"moves": [1, 2, 3, 4, 5]}), ("hopp-toddler-script", {"head_start": [2, 2]}):
        with pytest.raises(po.InputError, match=next(iter(keys))):
            po.load(name, **keys)
    assert po.solve(po.load("card-race", goal=2, moves=[1, 2, 3, 4, 5], copies=[0, 1, 1, 1, 1])).win[0] == 1
    assert po.solve(po.load("pig", goal=4, head_start=[-30, 0]), strategies="random").favoured == (1,)
    assert po.solve(po.load("orchard", fruit=1, raven=1, basket=0)).win[0] == pytest.approx(1 / 5)


def test_our_own_games_give_what_counting_by_hand_gives():
    def solved(name, **keys):
        return po.solve(po.load(name, **keys), fractions=True)

    # Only the two single yellow cards of twelve stop short of square 2.
    assert solved("berry-trail", goal=2).win[1] == Fraction(2, 12) * Fraction(10, 11)
    assert solved("magpies", ranks=1, copies=6).events == {"stand-offs": 3}
    assert solved("magpies", ranks=3, copies=1, players=3).win == (Fraction(1, 3),) * 3
    assert solved("magpies", ranks=3, copies=1).win == (Fraction(1, 2),) * 2  # nobody gets the spare card
    # The only sheep is caught if it stops on the only square.
    assert solved("wolf-and-shepherds", path=1, to_save=1, to_catch=1, players=2).win[0] == Fraction(1, 3)
    # A pair is all there is. Otherwise keep the higher die and roll the other.
    pots = [2 * a if a == b else Fraction(4 * max(a, b) + 21, 6) for a in range(1, 7) for b in range(1, 7)]
    assert solved("honey-pot", dice=2, rounds=3).score[0].mean() == 3 * sum(pots) / 36


@pytest.mark.slow
def test_the_games_with_secrets_give_their_known_answers():
    assert po.solve(po.load("liars-dice")).win[0] == pytest.approx(4 / 9, abs=1e-9)
    assert po.solve(po.load("liars-dice", faces=4, wild=True)).win[0] == pytest.approx(17 / 32, abs=1e-9)
    assert po.solve(po.load("staircase", head_start=[0, 3])).win[0] == pytest.approx(0.4288714983, abs=1e-9)


def test_mau_mau_follows_its_rules():
    def after(card, *others, deck=(), **how):
        hands = [[card, *others], [("clubs", "9")], [("clubs", "10")]]
        state = {"hands": hands, "deck": list(deck), "top": ("hearts", "king"), "suit": "hearts"}
        return po.replay(po.load("mau-mau"), state, **how)

    spare, ace = ("spades", "9"), ("spades", "ace")
    assert after(("hearts", "ace")).winners == (0,)
    assert after(("hearts", "8"), spare).next_seat == 2
    assert after(("clubs", "jack"), spare, chosen=["spades"]).state.suit == "spades"
    assert after(spare, deck=[ace], rolls=[ace]).state.hands[0] == [spare, ace]
    # The second card to take comes from those played, which make a new deck.
    taken = after(("hearts", "7"), spare, deck=[ace], rolls=[ace, ("hearts", "king")]).state
    assert (len(taken.hands[1]), taken.deck, taken.played) == (3, [], [])


def test_compare_keeps_its_strategies_by_seat():
    frame = po.compare(po.load("pig"), goal=[6, 8], strategies=["best", "random"])
    wins = [po.solve(po.load("pig", goal=goal), strategies=["best", "random"]).win[0] for goal in (6, 8)]
    assert frame.query("seat == 0")["win"].tolist() == pytest.approx(wins)


def test_the_chain_has_the_odds_from_every_position():
    game = po.load("pig", goal=10)
    chain, policy = po.chain(game), po.policy(game)
    assert chain.matrix.sum(axis=1) + chain.exits.sum(axis=1) == pytest.approx(1)
    for state, row in chain.to_frame().iloc[::4].iterrows():
        odds = policy.odds(state, int(row["seat"]))
        assert (row["win_0"], row["turns"]) == pytest.approx((odds.win[0], odds.length.mean()))


def test_the_story_of_a_script_is_that_of_the_built_in_game():
    keys = {"toys": 3, "steps": 3}
    ours, theirs = po.feelings(po.load("hopp-toddler-script", **keys)), po.feelings(po.HoppToddler(**keys))
    assert ours.margin == pytest.approx(theirs.margin)
    assert (ours.lead_changes, *ours.hopeless_turns) == pytest.approx((theirs.lead_changes, *theirs.hopeless_turns))


def test_a_simulated_story_agrees_with_the_exact_one():
    game, strategies = po.load("pig", goal=12), ["random", 0.5]
    exact, played = (po.feelings(game, strategies=strategies, simulate=flag) for flag in (False, True))
    assert played.lead_changes == pytest.approx(exact.lead_changes, abs=0.08)
    assert played.mean_margin == pytest.approx(exact.mean_margin, abs=0.5)
    assert all(swing[0] == pytest.approx(po.solve(game, strategies=strategies).share) for swing in exact.swings)


def test_another_process_plays_the_same_games():
    game, plan = po.load("pig", goal=10), {"games": 300, "strategies": ["best", "hold_at_20"]}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = po.simulate(game, executor=pool, **plan)
    here = po.simulate(game, **plan)
    assert (there.win, there.events) == (here.win, here.events)


@pytest.mark.slow
def test_a_report_on_a_script(tmp_path):
    page = po.report(po.load("shut-the-box", tiles=5), tmp_path / "report").read_text(encoding="utf-8")
    assert "Shut the Box" in page
    assert "tiles shut" in page
