"""The toddler game for 4 players and 12 toys, against the Storm model checker."""

import tempfile
import time
from pathlib import Path

from measure import goal, in_new_process, side_by_side

PLAYERS, TOYS, STEPS = 4, 12, 6
SEATS = range(PLAYERS)


def model():
    """The game in the PRISM language. `p` is a seat's step and `t` its toys."""
    taken = "+".join(f"t{seat}" for seat in SEATS)
    lines = ["dtmc", f"formula over = {taken}={TOYS};", "module game", f"mover : [0..{PLAYERS - 1}] init 0;"]
    lines += [f"p{seat} : [0..{STEPS}] init 0; t{seat} : [0..{TOYS}] init 0;" for seat in SEATS]
    for seat in SEATS:
        rolls = []
        for pips in (1, 2, 3):
            step = f"p{seat}+{pips}"
            changes = [f"(p{seat}'={step}>{STEPS}?0:{step})", f"(t{seat}'={step}>{STEPS}?t{seat}+1:t{seat})"]
            changes += [f"(p{other}'=p{other}={step}?0:p{other})" for other in SEATS if other != seat]
            rolls.append(f"1/3:{'&'.join(changes)}&(mover'={(seat + 1) % PLAYERS})")
        lines.append(f"[] mover={seat} & !over -> {' + '.join(rolls)};")
    return "\n".join([*lines, "[] over -> true;", "endmodule", 'rewards "turns" !over : 1; endrewards'])


def with_storm():
    import stormpy

    wins = (" & ".join(f"t{seat}>t{other}" for other in SEATS if other != seat) for seat in SEATS)
    questions = [
        *(f"P=? [F over & {win}]" for win in wins),
        "P=? [F over & t0=t1 & t1=t2 & t2=t3]",
        "R=? [F over]",
    ]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "toddler.prism")).write_text(model())
        began = time.perf_counter()
        program = stormpy.parse_prism_program(str(path))
        properties = stormpy.parse_properties(";".join(questions), program)
        chain = stormpy.build_model(program, properties)
        built = time.perf_counter() - began
        answers = [
            stormpy.model_checking(chain, own, only_initial_states=True).get_value(chain.initial_states[0])
            for own in properties
        ]
    return {
        "seconds": time.perf_counter() - began,
        "built": built,
        "states": chain.nr_states,
        "answers": answers,
    }


def with_playodds():
    import playodds as po

    def answers():
        odds = po.solve(po.HoppToddler(players=PLAYERS, toys=TOYS))
        return [*odds.win, odds.all_tie, odds.length.mean()]

    return {"seconds": side_by_side(answers, rounds=20)[0], "answers": answers()}


def run():
    theirs, ours = in_new_process("storm", "with_storm"), in_new_process("storm", "with_playodds")
    if any(abs(a / b - 1) > 1e-4 for a, b in zip(theirs["answers"], ours["answers"], strict=True)):
        raise RuntimeError(f"Storm and playodds disagree: {theirs['answers']} and {ours['answers']}")
    times = (
        f"{ours['seconds'] * 1e3:.0f} ms against {theirs['seconds']:.0f} s, "
        f"{theirs['built']:.0f} s of it to build {theirs['states']:,} states"
    )
    goal(
        "Toddler, 4 players, 12 toys: speed against Storm",
        theirs["seconds"] / ours["seconds"],
        "times",
        at_least=500,
        detail=times,
    )
    goal(
        "The same: Storm's memory against ours",
        theirs["gb"] / ours["gb"],
        "times",
        at_least=10,
        detail=f"{ours['gb']:.2f} against {theirs['gb']:.2f} GB",
    )
