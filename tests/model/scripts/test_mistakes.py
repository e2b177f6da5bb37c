"""Each mistake names the script's line, the state and the fix, in the solver and in the simulator."""

import inspect
import random
import re
from collections import deque
from dataclasses import dataclass, field

import numpy as np
import pytest
from small_scripts import script

import playodds as po

DECK = [1, 2, 3]
MISTAKES = {}
both_engines = pytest.mark.parametrize("ask", [po.solve, po.simulate])


def mistake(fix):
    """The line that the error must name ends in a comment."""
    return lambda play: MISTAKES.setdefault(play, fix) and play


@mistake(r"s\.pot is the float .*//")
def a_float(s, turn):
    s.pot += turn.roll(6) / 4  # here
    s.at[0] = 1


@mistake(r"s\.at\[1\]\['fuel'\] is the float 0.5")
def a_float_deep_inside(s, turn):
    s.at[1] = {"fuel": 0.5}  # here
    s.pot = 1


@mistake(r"s\.at is deque.*of the type deque. A state holds whole numbers")
def another_type(s, turn):
    s.at = deque([1])  # here


@mistake(r"s\.at holds itself")
def a_list_in_itself(s, turn):
    s.at.append(s.at)  # here


@mistake("no field 'pott'. Did you mean.*pot")
def a_misspelt_field_written(s, turn):
    s.pott = 1  # here


@mistake("no field 'att'. Did you mean.*at")
def a_misspelt_field_read(s, turn):
    s.pot = s.att[0]  # here


@mistake("turn has no 'rol'. Did you mean.*roll")
def a_misspelt_method(s, turn):
    turn.rol(6)  # here


@mistake("no options. Test for that first")
def no_options(s, turn):
    turn.choose([place for place in s.at if place > 0])  # here


@mistake("Give one list of options")
def a_word_as_options(s, turn):
    turn.choose("roll", "hold")  # here


@mistake("refill an empty deck")
def an_empty_deck(s, turn):
    turn.draw(s.at)  # here


@mistake("Give the number of sides")
def a_die_without_sides(s, turn):
    turn.roll(0)  # here


@mistake("Seats count from 0 to 1")
def a_seat_too_many(s, turn):
    turn.finish(2)  # here


@mistake(r"turn\.finish\(\*seats\)")
def winners_as_a_list(s, turn):
    turn.finish([0, 1])  # here


@mistake("a score for each seat")
def too_few_scores(s, turn):
    turn.finish_highest([1])  # here


@mistake("Give a name and a number")
def a_count_without_a_name(s, turn):
    turn.count(3)  # here


@mistake("IndexError")
def an_index_out_of_range(s, turn):
    s.at[1 + turn.roll(6)] = 1  # here


@mistake("changes s in place")
def a_returned_state(s, turn):  # here
    return s


@mistake(r"Use turn\.next")
def a_changed_seat(s, turn):  # here
    turn.seat += 1


@mistake("in the last call of the turn")
def again_and_next(s, turn):  # here
    turn.again()
    turn.next(1)


@mistake("changes DECK, which is outside the state. Keep all that changes in s")
def a_changed_module_list(s, turn):
    DECK.append(1)  # here
    turn.finish(0)


def marked_line(function):
    lines, first = inspect.getsourcelines(function)
    number = next(number for number, line in enumerate(lines) if line.rstrip().endswith("# here"))
    return re.escape(f"test_mistakes.py, line {first + number} ({lines[number].strip()})")


@both_engines
@pytest.mark.parametrize("play", MISTAKES, ids=lambda play: play.__name__)
def test_the_error_names_line_state_and_fix(ask, play):
    state = re.escape("State(at=[0, 0], pot=0) with turn.seat 0")
    with pytest.raises(po.InputError, match=f"^{marked_line(play)}, from {state}: .*{MISTAKES[play]}"):
        ask(script(play, 2, at=[0, 0], pot=0))


def with_random(s, turn):
    turn.finish(random.randrange(2))  # here


def with_numpy(s, turn):
    turn.finish(np.random.randint(2))  # here


def with_a_late_import(s, turn):
    from random import choice  # here

    turn.finish(choice([0, 1]))


@both_engines
@pytest.mark.parametrize("play", [with_random, with_numpy, with_a_late_import])
def test_dice_of_its_own_are_refused(ask, play):
    with pytest.raises(po.InputError, match=rf"^{marked_line(play)}: the script rolls its own dice.*turn\.roll"):
        ask(script(play, 2))


@dataclass
class KeepsScoreInSelf:
    players: int = 1
    total: int = 0

    def setup(self):
        return po.State()

    def play(self, s, turn):
        self.total += turn.roll(6)  # here
        if self.total > 10:
            turn.finish(0)


@dataclass
class DealsFromSelf(KeepsScoreInSelf):
    deck: list = field(default_factory=lambda: [1, 2, 3])

    def play(self, s, turn):
        if self.deck.pop() == 1:  # here
            turn.finish(0)


@both_engines
@pytest.mark.parametrize("kind", [KeepsScoreInSelf, DealsFromSelf])
def test_state_in_self_is_refused(ask, kind):
    with pytest.raises(
        po.InputError, match=rf"^{marked_line(kind.play)}, .*changes self\.\w+.*Keep all that changes in s"
    ):
        ask(kind())


def changes_the_state(s, turn, options):  # here
    s.pot += 1
    return options[0]


def returns_no_option(s, turn, options):  # here
    return "maybe"


def finishes(s, turn, options):
    turn.finish(0)  # here


@both_engines
@pytest.mark.parametrize(
    ("strategy", "fix"),
    [(changes_the_state, "only looks"), (returns_no_option, r"'maybe'.*\[0, 1\]"), (finishes, "may only look")],
)
def test_a_strategys_mistake_names_its_line(ask, strategy, fix):
    game = script(lambda s, turn: turn.finish(turn.choose([0, 1])), 2, pot=0)
    with pytest.raises(po.InputError, match=rf"^{marked_line(strategy)}, from State\(pot=0\).*{fix}"):
        ask(game, strategies=strategy)


@pytest.mark.parametrize(
    ("state", "fix"),
    [({"at": [0, 0]}, r"Return a State"), (po.State(pot=0.5), "float 0.5"), (po.State(at=range(2)), "range")],
)
def test_a_wrong_setup_is_named(state, fix):
    with pytest.raises(po.InputError, match=rf"test_mistakes\.py, line \d+.*{fix}"):
        po.solve(script(lambda s, turn: turn.finish(), members={"setup": lambda self: state}))


def test_a_number_never_wraps_round():
    def play(s, turn):
        s.grains *= 1000

    with pytest.raises(po.InputError, match=r"s\.grains has outgrown 64 bits"):
        po.solve(script(play, grains=1))
