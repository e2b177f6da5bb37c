"""The toddler rulebook's four pieces of advice, put to the test, and a wording that the numbers bear out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from playodds.analyses.recommend import GOALS, Candidate, choose
from playodds.games.hopp.toddler import HoppToddler
from playodds.present.wording import in_games, percent
from playodds.results.odds import EQUAL
from playodds.support.errors import listed

# By number of players, then by toy count.
Table = Mapping[int, Mapping[int, Candidate]]

HOLDS, PARTLY, FAILS, UNTESTED = "holds", "partly holds", "does not hold", "cannot be tested"


@dataclass(frozen=True)
class Verdict:
    number: int
    claim: str
    verdict: str
    evidence: str
    method: str


def audit(table: Table) -> list[Verdict]:
    """Advice about a number of players that the table lacks is left out."""
    verdicts = _for_two(table[2]) if 2 in table else []
    verdicts += [_divisible(n, table[n], measure) for measure in ("tie", "all_tie") for n in table if n > 2]
    return [*verdicts, _longer(table)]


def corrected_wording(game: HoppToddler, table: Table) -> list[str]:
    """Advice for the rulebook, which keeps what holds and replaces what does not."""
    lines = []
    for players, counts in table.items():
        advised = _advised(players, counts)
        best = {goal: choose(game, advised, goal, None) for goal in GOALS}
        if best["fair"].toys is None:
            lines.append(f"{players} players: with these rules the game may never end.")
            continue
        line = f"{players} players: put out {advised[0].toys} to {advised[-1].toys} toys."
        together, alone, shared = (counts[best[goal].toys or 0] for goal in ("nobody-loses", "winner", "tie"))
        if together.all_tie > EQUAL:
            line += (
                f" For children who lose badly, use {together.toys}: everybody ties in {in_games(together.all_tie)}."
            )
        if shared != together and shared.tie > together.tie + EQUAL:
            line += f" First place is shared most often with {shared.toys} ({in_games(shared.tie)})."
        lines.append(f"{line} For a single winner, use {alone.toys}: there is one in {in_games(1 - alone.tie)}.")
    return lines + ["More toys make a longer game."] * (_longer(table).verdict == HOLDS)


def _advised(players: int, counts: Mapping[int, Candidate]) -> list[Candidate]:
    return [counts[toys] for toys in HoppToddler(players=players).advised_toys()]


def _verdict(number: int, claim: str, tests: Sequence[bool], evidence: str, used: Sequence[Candidate]) -> Verdict:
    method = "exact" if all(own.method == "exact" for own in used) else "simulated"
    if not all(own.always_ends for own in used):
        return Verdict(number, claim, UNTESTED, "With these rules the game may never end.", method)
    return Verdict(number, claim, HOLDS if all(tests) else PARTLY if any(tests) else FAILS, evidence, method)


def _for_two(counts: Mapping[int, Candidate]) -> list[Verdict]:
    six, seven, eight = used = _advised(2, counts)
    likelier = [own.tie > seven.tie + EQUAL for own in (six, eight)]
    ties = (
        f"A tie has a chance of {percent(six.tie)} with 6 toys, "
        f"{percent(seven.tie)} with 7 and {percent(eight.tie)} with 8."
    )
    single = f"One child wins alone in {percent(1 - seven.tie)} of games."
    return [
        _verdict(1, "Two players: with 6 or 8 toys a tie is likelier.", likelier, ties, used),
        _verdict(2, "Two players: 7 toys give a single winner.", [seven.tie <= EQUAL], single, [seven]),
    ]


def _divisible(players: int, counts: Mapping[int, Candidate], measure: str) -> Verdict:
    used = _advised(players, counts)
    even, odd = ([own for own in used if (own.toys % players == 0) == wanted] for wanted in (True, False))
    tests = [getattr(a, measure) > getattr(b, measure) + EQUAL for a in even for b in odd]
    # Winning most comparisons is partly right; losing most of them is wrong.
    tests = tests if sum(tests) > len(tests) / 2 else [False]
    meaning = "a shared first place" if measure == "tie" else "a tie of everybody"
    divisible, rest = (
        listed(f"{percent(getattr(own, measure))} with {own.toys}" for own in part) for part in (even, odd)
    )
    claim = f"{'Three' if players == 3 else 'Four'} players: a count divisible by {players} makes {meaning} likelier."
    return _verdict(3, claim, tests, f"Divisible: {divisible}. Others: {rest}.", used)


def _longer(table: Table) -> Verdict:
    steps = [(a, b) for counts in table.values() for a, b in pairwise(counts[toys] for toys in sorted(counts))]
    added = [b.mean_turns - a.mean_turns for a, b in steps]
    evidence = f"Each further toy adds {min(added):.1f} to {max(added):.1f} turns on average."
    return _verdict(4, "More toys make a longer game.", [turns > 0 for turns in added], evidence, [b for _, b in steps])
