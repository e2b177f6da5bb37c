"""Choosing together: Goofspiel as OpenSpiel judges and solves it, and a long staircase."""

import time
from dataclasses import dataclass

from bluffing import ENOUGH, timed_rounds
from measure import goal, side_by_side

import playodds as po
from playodds.engines.graph.policy_table import choice_key
from playodds.engines.script_engine import ScriptEngine
from playodds.model.scripts.referee import set_up
from playodds.support.budget import Budget

CARDS = 4


@dataclass(frozen=True)
class Goofspiel:
    players: int = 2

    def setup(self):
        cards = list(range(1, CARDS + 1))
        return po.State(hands=[cards[:], cards[:]], prizes=cards, lead=0)

    def play(self, s, turn):
        prize = turn.deal(s.prizes)
        first, second = turn.choose_together({0: s.hands[0], 1: s.hands[1]})
        s.hands[0].remove(first)
        s.hands[1].remove(second)
        s.lead += prize * ((first > second) - (first < second))
        if not s.prizes:
            turn.finish_highest([s.lead, 0])


def solved():
    return ScriptEngine(Goofspiel(), Budget()).solution.profile.table


def for_open_spiel(game, table):
    """There the seats choose one after the other, and action a is the card a + 1."""
    layout, chances, waiting = set_up(Goofspiel())[0], {}, [game.new_initial_state()]
    while waiting:
        state = waiting.pop()
        waiting += map(state.child, state.legal_actions())
        if (seat := state.current_player()) >= 0:
            cards = [action + 1 for action in state.history()]
            done = len(cards) // 3
            prizes, first, second = (cards[own : 3 * done : 3] for own in range(3))
            left, *hands = ([c for c in range(1, CARDS + 1) if c not in gone] for gone in (prizes, first, second))
            lead = sum(prize * ((a > b) - (a < b)) for prize, a, b in zip(prizes, first, second, strict=True))
            position = layout.position(po.State(hands=hands, prizes=left, lead=lead), done % 2)
            mix = table.chances_at(choice_key(position, [left.index(cards[3 * done])], seat, 1), len(left))
            chances[state.information_state_string()] = [*zip(state.legal_actions(), mix, strict=True)]
    return chances


def run():
    import pyspiel

    game = pyspiel.convert_to_turn_based(pyspiel.load_game("goofspiel", {"num_cards": CARDS}))
    judged = pyspiel.exploitability(game, pyspiel.TabularPolicy(for_open_spiel(game, solved())))
    goal(f"Goofspiel with {CARDS} cards, as OpenSpiel judges our policy", judged, "exploitability", at_most=1e-9)
    (ours,), began = side_by_side(solved), time.perf_counter()
    solver = pyspiel.CFRPlusSolver(game)
    theirs = timed_rounds(
        solver.evaluate_and_update_policy,
        lambda: pyspiel.exploitability(game, solver.average_policy()),
        time.perf_counter() - began,
        patience=100,
    )["seconds"]
    goal(f"The same, against its CFR+ to {ENOUGH}", theirs / ours, "times as fast", at_least=10, detail=f"{ours:.2f} s")
    goal("A staircase of 1,000 stairs", po.solve(po.load("staircase", stairs=1000)).regret, "regret", at_most=1e-9)
