"""Leduc poker and Liar's dice to an exploitability of 1e-4, against OpenSpiel and LiteEFG.

Exploitability is OpenSpiel's: the mean of the two players' regrets, where a win is worth 1 and a loss -1.
"""

import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from measure import goal, in_new_process, side_by_side

import playodds as po
from playodds.engines.jit.choosing import graph_of
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.trees.cfr import discounted_cfr
from playodds.engines.solve.trees.histories import Tree
from playodds.engines.solve.trees.play import Play
from playodds.engines.solve.trees.sequences import ZeroSum
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget

ENOUGH = 1e-4
# With the seconds after which each is stopped, and how many times as fast we want to be.
PEERS = {"OpenSpiel": ("with_open_spiel", 100, 100), "LiteEFG": ("with_lite_efg", 20, 1)}


@dataclass(frozen=True)
class Leduc:
    """Card c has the rank c // 2. The suits do not matter, but OpenSpiel's game has them too."""

    players: int = 2
    aim = "high-score"

    def setup(self, turn):
        deck = list(range(6))
        card = [turn.deal(deck), turn.deal(deck)]
        return po.State(card=po.Private(card), board=-1, stake=1, raises=0, has_moved=False)

    def play(self, s, turn):
        move = turn.choose(["fold"] * (s.raises > 0) + ["call"] + ["raise"] * (s.raises < 2))
        if move == "fold":
            return self.pay(s, turn, 1 - turn.seat)
        if s.raises:
            s.stake += 2 if s.board < 0 else 4
        if move == "raise" or not s.has_moved:
            s.raises, s.has_moved = s.raises + (move == "raise"), True
        elif s.board < 0:
            s.board, s.raises, s.has_moved = turn.deal([card for card in range(6) if card not in s.card]), 0, False
            turn.next(0)
        else:
            first, second = [3 if card // 2 == s.board // 2 else card // 2 for card in s.card]
            return turn.finish(0, 1) if first == second else self.pay(s, turn, int(second > first))

    def pay(self, s, turn, winner):
        turn.score(s.stake, winner)
        turn.score(-s.stake, 1 - winner)
        turn.finish(winner)


@dataclass(frozen=True)
class LiarsDice:
    """One die each, and sixes are wild. Bids are numbered in rising order."""

    players: int = 2

    def setup(self, turn):
        return po.State(die=po.Private([turn.roll(6), turn.roll(6)]), bid=-1)

    def play(self, s, turn):
        bid = turn.choose([*range(s.bid + 1, 12)] + ["liar"] * (s.bid >= 0))
        if bid == "liar":
            is_true = sum(die in (s.bid % 6 + 1, 6) for die in s.die) > s.bid // 6
            turn.finish(1 - turn.seat if is_true else turn.seat)
        else:
            s.bid = bid


# With the title, and OpenSpiel's payoff for our gain of 0 and for each 1 more.
GAMES = {"leduc_poker": (Leduc(), "Leduc poker", 0, 1), "liars_dice": (LiarsDice(), "Liar's dice", -1, 2)}


def roughly(game, enough):
    """From the script to a policy with a proved regret, by the solver that large games get."""
    strategies, budget = by_seat(game, "best"), Budget()
    tree = Tree(graph_of(game, strategies, budget), budget)
    play = Play(tree, Stakes(game, [0, 1], tree.graph.endings, strategies[0].aim), tree.at_random())
    found = discounted_cfr(ZeroSum(*play.sides, play.policy, play.gains[0]), enough, budget)
    for side, chances in zip(play.sides, found, strict=True):
        play.policy[side.options] = chances
    assert play.regret <= enough
    return tree.table(play.policy)


def as_open_spiel_judges(name, profile, tables):
    """Each table's exploitability, and the first player's mean. Both games list their luck and options alike."""
    import pyspiel

    game, states = pyspiel.load_game(name), {}
    for key in profile.table.keys.tolist():
        state = states[key] = game.new_initial_state()
        for index in (index for _, trail in profile.example(key) for index in trail):
            state.apply_action(state.legal_actions()[index])
    for table in tables:
        chances = pyspiel.UniformRandomPolicy(game).policy_table()  # which stays where there is a single option
        for key, state in states.items():
            actions = state.legal_actions()
            chances[state.information_state_string()] = [
                *zip(actions, table.chances_at(key, len(actions)), strict=True)
            ]
        policy = pyspiel.TabularPolicy(chances)
        yield (
            pyspiel.exploitability(game, policy),
            pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0],
        )


def timed_rounds(one_round, exploitability, seconds, patience):
    """The time of the rounds, on top of `seconds`. Looking at the exploitability is free."""
    rounds, reached = 0, 1.0
    while reached > ENOUGH and seconds < patience:
        began, more = time.perf_counter(), 1 + rounds // 8
        for _ in range(more):
            one_round()
        rounds, seconds = rounds + more, seconds + time.perf_counter() - began
        if rounds > 100 or seconds >= patience:  # a look is slow, and none is that near so soon
            reached = exploitability()
    return {"seconds": seconds, "reached": reached}


def with_open_spiel(name, patience):
    import pyspiel

    game, began = pyspiel.load_game(name), time.perf_counter()
    solver = pyspiel.CFRPlusSolver(game)
    return timed_rounds(
        solver.evaluate_and_update_policy,
        lambda: pyspiel.exploitability(game, solver.average_policy()),
        time.perf_counter() - began,
        patience,
    )


def with_lite_efg(name, patience):
    """Its CFR+, which is quicker than its discounted CFR. Reading the game's file counts, but not writing it."""
    import LiteEFG
    import pyspiel
    from LiteEFG.baselines import CFRplus

    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home  # where it keeps that file
        LiteEFG.OpenSpielEnv(pyspiel.load_game(name))
        graph, began = CFRplus.graph(), time.perf_counter()
        game = LiteEFG.FileEnv(str(next(Path(home).rglob("*.openspiel"))), traverse_type="Enumerate")
    game.set_graph(graph)

    def one_round():
        graph.update_graph(game)
        game.update_strategy(graph.current_strategy())

    def exploitability():
        return sum(game.exploitability(graph.current_strategy(), "linear-avg-iterate")) / 2

    return timed_rounds(one_round, exploitability, time.perf_counter() - began, patience)


def ours(name):
    game, title, least, scale = GAMES[name]
    rough, exact = side_by_side(lambda: roughly(game, ENOUGH / scale), lambda: po.solve(game), rounds=2)
    profile = ScriptEngine(game, Budget(), "best").solution.profile
    (near, _), (gap, mean) = as_open_spiel_judges(name, profile, [roughly(game, ENOUGH / scale), profile.table])
    if near > ENOUGH or gap > 1e-9 or abs(least + scale * profile.sides.gains(profile.chain)[0] - mean) > 1e-9:
        raise RuntimeError(f"{title}: OpenSpiel finds the exploitabilities {near} and {gap}, and the mean {mean}")
    return rough, exact


def run():
    for name, (_, title, *_) in GAMES.items():
        rough, exact = ours(name)
        for peer, (function, patience, at_least) in PEERS.items():
            theirs = in_new_process("bluffing", function, name, patience)
            detail = f"{rough:.2g} s, or {exact:.2g} s for `solve` to 1e-9, against {theirs['seconds']:.3g} s"
            if theirs["reached"] > ENOUGH:
                detail += f", stopped at {theirs['reached']:.1e}"
            work = f"{title} to 1e-4: speed against {peer}"
            goal(work, theirs["seconds"] / rough, "times", at_least=at_least, detail=detail)
