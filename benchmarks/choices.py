"""Exact answers for scripts, against Storm, OpenSpiel and a plain script. Ratios leave compiling out."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from pathlib import Path
from unittest.mock import Mock, patch

import numpy as np
from measure import goal, in_new_process, seconds, side_by_side
from scipy import sparse
from scipy.sparse.linalg import bicgstab

import playodds as po
from playodds.engines import layered_solution
from playodds.engines.jit.choosing import graph_of
from playodds.engines.jit.explore import limits
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.layers import store
from playodds.games.gallery import goose
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget


@dataclass
class Dreidel:
    """Whoever cannot pay is out, which -1 coins stands for. The last one left wins."""

    players: int = 4
    coins: int = 10

    def setup(self):
        return po.State(coins=[self.coins - 1] * self.players, pot=self.players)

    def play(self, s, turn):
        me, face = turn.seat, turn.roll(["nun", "gimel", "hey", "shin"])
        if face == "shin":
            self.pay(s, me)
        elif face != "nun":
            taken = s.pot if face == "gimel" else (s.pot + 1) // 2
            s.coins[me] += taken
            s.pot -= taken
        if s.pot == 0:
            for seat in range(self.players):
                self.pay(s, seat)
        left = [
            seat % self.players for seat in range(me + 1, me + 1 + self.players) if s.coins[seat % self.players] >= 0
        ]
        if len(left) == 1:
            turn.finish(left[0])
        else:
            turn.next(left[0])

    def pay(self, s, seat):
        if s.coins[seat] >= 0:
            s.pot += min(1, s.coins[seat])
            s.coins[seat] -= 1


def plain_dreidel(players=4, coins=10):
    """The wins and the mean length as a user would find them: a dict of states, and one sparse solve."""
    states = [(0, players, *[coins - 1] * players)]
    numbers, sources, targets, wins = {states[0]: 0}, [], [], []
    for source, (me, pot_before, *before) in enumerate(states):
        for taken in (0, pot_before, (pot_before + 1) // 2, -1):
            held, pot = before.copy(), pot_before - max(taken, -before[me])
            held[me] += taken
            if pot == 0:
                pot, held = sum(own > 0 for own in held), [max(-1, own - 1) for own in held]
            left = [seat % players for seat in range(me + 1, me + 1 + players) if held[seat % players] >= 0]
            if len(left) == 1:
                wins.append((source, left[0]))
                continue
            if (state := (left[0], pot, *held)) not in numbers:
                numbers[state] = len(states)
                states.append(state)
            sources.append(source)
            targets.append(numbers[state])
    size = len(states)
    system = sparse.eye_array(size) - sparse.csr_array((np.full(len(sources), 0.25), (targets, sources)), (size, size))
    start = np.eye(1, size)[0]
    # From a guess of 0, bicgstab breaks down at once on a right-hand side with a single entry.
    visits, failed = bicgstab(system.tocsr(), start, np.full(size, 1 / size), rtol=1e-10)
    assert not failed
    last, winners = np.transpose(wins)
    return [*np.bincount(winners, visits[last] / 4), visits.sum()]


def goose_model(players):
    """The game in the PRISM language. `p` is a seat's square, and `w` whether it waits at the inn."""
    seats, rules = range(players), goose.Goose()
    lines = ["dtmc", f"formula over = {'|'.join(f'p{seat}={goose.GOAL}' for seat in seats)};", "module game"]
    lines += [f"mover : [0..{players - 1}] init 0;"]
    lines += [f"p{seat} : [0..{goose.GOAL}] init 0; w{seat} : bool init false;" for seat in seats]
    for seat, here in product(seats, range(goose.GOAL)):
        turn, passed = f"[] !over & mover={seat} & p{seat}={here}", f"(mover'={(seat + 1) % players})"

        def taken(square, seat=seat):
            return f"({'|'.join(f'p{other}={square}' for other in seats if other != seat)})"

        throws = product(range(1, 7), repeat=2)
        landings = ((here == 0 and goose.OPENINGS.get(dice)) or rules.walk(here, sum(dice)) for dice in throws)
        squares = Counter(goose.LEADS_TO.get(landing, landing) for landing in landings)
        moves = []
        for square, count in squares.items():
            stays = "false" if rules.is_trap(square) else "true" if square == here else taken(square)
            waits = f"&(w{seat}'=!{stays})" * (square == goose.INN)
            moves.append(f"{count}/36:(p{seat}'={stays}?{here}:{square}){waits}&{passed}")
        free = taken(here) if rules.is_trap(here) else f"!w{seat}"
        lines += [f"{turn} & {free} -> {' + '.join(moves)};", f"{turn} & !({free}) -> (w{seat}'=false)&{passed};"]
    return "\n".join([*lines, "[] over -> true;", "endmodule", 'rewards "turns" !over : 1; endrewards'])


def goose_with_storm():
    import stormpy

    questions = [*(f"P=? [F p{seat}={goose.GOAL}]" for seat in range(3)), "R=? [F over]"]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "goose.prism")).write_text(goose_model(3))
        began = time.perf_counter()
        program = stormpy.parse_prism_program(str(path))
        properties = stormpy.parse_properties(";".join(questions), program)
        chain = stormpy.build_model(program, properties)
        results = [stormpy.model_checking(chain, own, only_initial_states=True) for own in properties]
    return {
        "seconds": time.perf_counter() - began,
        "answers": [own.get_value(chain.initial_states[0]) for own in results],
    }


def pig_with_open_spiel():
    import pyspiel

    sys.modules.setdefault("cvxpy", Mock())  # imported for games with simultaneous moves, and not used here
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game, began = pyspiel.load_game("pig", {"winscore": 20}), time.perf_counter()
    values = value_iteration(game, depth_limit=-1, threshold=1e-6, cyclic_game=True)
    return {"seconds": time.perf_counter() - began, "answers": [(1 + values[str(game.new_initial_state())]) / 2]}


def answers(game):
    odds = po.solve(game)
    assert max(odds.regret, odds.error_bound) <= 1e-9
    return [*odds.win, odds.length.mean()]


def against(work, game, theirs, at_least, rounds=3):
    with warm_up_of(0):
        ours, found = side_by_side(lambda: answers(game), rounds=rounds)[0], answers(game)
    if any(abs(a / b - 1) > 1e-3 for a, b in zip(theirs["answers"], found, strict=False)):
        raise RuntimeError(f"{work}: {theirs['answers']} is not our {found}")
    detail = f"{ours:.3g} s against {theirs['seconds']:.3g} s"
    goal(work, theirs["seconds"] / ours, "times", at_least=at_least, detail=detail)


def after_compiling(game, smaller, published=None, **budget):
    """No layers are on disk beforehand."""
    with warm_up_of(0), tempfile.TemporaryDirectory() as empty, patch.object(store, "folder", lambda: Path(empty)):
        answers(smaller)
        with patch.object(layered_solution, "LARGE", 0), patch.object(limits, "_SCOUT_AT_BYTES", 0):
            answers(smaller)  # by layers
        began = time.perf_counter()
        odds = po.solve(game, **budget)
        odds.length.ppf(0.99)
    first = odds.win[0]
    assert odds.regret <= 1e-9
    if published and abs(first - published) > 1e-10:
        raise RuntimeError(f"{game}: {first} is not {published}")
    return {"seconds": time.perf_counter() - began}


def goose_for_four():
    return after_compiling(po.load("goose", players=4), po.load("goose", trap_turns=2))


def ur(pieces, **budget):
    published = {3: 0.5162011022, 4: 0.5161592336, 5: 0.5160261156, 7: 0.515404732509}[pieces]
    return after_compiling(po.load("ur", pieces=pieces), po.load("ur"), published, **budget)


ur_with_three, ur_with_four, ur_with_five = (partial(ur, pieces) for pieces in (3, 4, 5))
ur_with_seven = partial(ur, 7, memory=16, insist=True)


@dataclass
class UpperBoxes:
    """Solitaire Yahtzee with only its upper boxes, and no bonus. One roll to a call."""

    players: int = 1
    boxes: int = 6
    aim = "high-score"

    def setup(self):
        return po.State(open=list(range(1, self.boxes + 1)), kept=(), rolls=0)

    def play(self, s, turn):
        dice = sorted([*s.kept, *turn.roll_many(5 - len(s.kept))])
        if s.rolls < 2:
            s.kept = turn.choose(sorted({kept for size in range(6) for kept in combinations(dice, size)}))
            s.rolls += 1
            turn.again()
            return
        box = turn.choose(s.open)
        turn.score(box * dice.count(box))
        s.open.remove(box)
        s.kept, s.rolls = (), 0
        if not s.open:
            turn.finish(0)


def upper_boxes():
    began = time.perf_counter()
    mean = po.solve(UpperBoxes()).score[0].mean()
    return {"seconds": time.perf_counter() - began, "mean": mean}


def yahtzee():
    found = in_new_process("choices", "upper_boxes")
    goal("Yahtzee's six upper boxes, alone", found["seconds"], "s", at_most=30, detail=f"mean {found['mean']:.4f}")


def rivals():
    storm, open_spiel = (in_new_process("choices", name) for name in ("goose_with_storm", "pig_with_open_spiel"))
    against("Goose for three: speed against Storm", po.load("goose", players=3), storm, 15)
    against("Pig to 20, perfect play: speed against OpenSpiel", po.load("pig", goal=20), open_spiel, 100, rounds=30)
    began = time.perf_counter()
    plain = {"answers": plain_dreidel(), "seconds": time.perf_counter() - began}
    against("Dreidel for four with 10 coins: speed against a plain script with bicgstab", Dreidel(), plain, 3)


def cold(game):
    """A first run, with compiling, and the best of three later ones."""
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty}
        command = [sys.executable, "-m", "playodds", "odds", game]
        first, *later = (
            seconds(lambda: subprocess.run(command, env=environment, check=True, capture_output=True)) for _ in "1234"
        )
    goal(f"`playodds odds {game}`, first run with compiling", first, "s", at_most=15)
    goal(f"`playodds odds {game}`, second run", min(later), "s", at_most=2.5)


def growth():
    with warm_up_of(0):
        small, large = side_by_side(*(lambda n=n: answers(po.load("pig", goal=n)) for n in (47, 100)), rounds=3)
    goal("Ten times the states: Pig to 100 against Pig to 47", large / small, "times", at_most=13)


def tuning():
    game = po.load("pig", goal=47)
    states = len(graph_of(game, by_seat(game, None), Budget()).positions)
    took = seconds(lambda: po.tune(game, head_start=[(first, second) for first in range(5) for second in range(10)]))
    goal(f"`tune` over 50 settings of Pig to 47, with best play and {states:,} states", took, "s", at_most=60)


def large():
    yahtzee()
    three_pieces = in_new_process("choices", "ur_with_three")
    goal("Ur with 3 pieces, perfect play", three_pieces["seconds"], "s", at_most=30)
    four_pieces = within("Ur with 4 pieces, perfect play", "ur_with_four", 35, 1)
    goal("Ten times the states: Ur with 4 pieces against 3", four_pieces / three_pieces["seconds"], "times", at_most=14)
    within("Ur with 5 pieces, in the default budget", "ur_with_five", 300, 4)
    within("Goose for four, exact", "goose_for_four", 60, 1.5)


def largest():
    within("Ur with 7 pieces, perfect play", "ur_with_seven", 3600, 16)


def within(work, function, most_seconds, most_gb):
    found = in_new_process("choices", function)
    goal(work, found["seconds"], "s", at_most=most_seconds)
    goal("The same: memory", found["gb"], "GB", at_most=most_gb)
    return found["seconds"]


def run():
    rivals()
    cold("pig")
    cold("ludo")
    growth()
