"""The toddler rulebook's advice on toy counts, put to the test."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from playodds.analyses.recommend import ToyCount
from playodds.games.hopp.toddler import HoppToddler
from playodds.results.odds import EQUAL

# By number of players, then by toy count.
Counts = Mapping[int, Mapping[int, ToyCount]]


class Claim(StrEnum):
    """The rulebook's "tie" among three or four can be read in two ways, and each is a claim of its own."""

    EVEN_TIES = "even-ties"
    """Two players tie more often with 6 or 8 toys."""
    SEVEN_DECIDES = "seven-decides"
    """Two players with 7 toys have a single winner."""
    DIVISIBLE_SHARES = "divisible-shares"
    """With a count divisible by the number of players, first place is shared more often."""
    DIVISIBLE_ALL_TIE = "divisible-all-tie"
    """With such a count, everybody ties more often."""
    MORE_IS_LONGER = "more-is-longer"


class Verdict(StrEnum):
    HOLDS = "holds"
    PARTLY = "partly holds"
    FAILS = "does not hold"
    UNTESTED = "cannot be tested"


@dataclass(frozen=True)
class Finding:
    claim: Claim
    players: int
    verdict: Verdict
    measure: str
    """The field of `ToyCount` that the claim is about."""
    counts: tuple[ToyCount, ...]
    """The evidence, by toy count."""

    @property
    def method(self) -> str:
        return "exact" if all(own.method == "exact" for own in self.counts) else "simulated"

    @property
    def values(self) -> dict[int, float]:
        return {own.toys: getattr(own, self.measure) for own in self.counts}


def audit(table: Counts) -> list[Finding]:
    """A finding for each claim and each number of players in the table, in the order of `Claim`."""
    findings = []
    for players, counts in table.items():
        advised = [counts[toys] for toys in HoppToddler(players=players).advised_toys()]
        if players == 2:
            findings += _for_two(*advised)
        else:
            findings.append(_divisible(Claim.DIVISIBLE_SHARES, "tie", players, advised))
            findings.append(_divisible(Claim.DIVISIBLE_ALL_TIE, "all_tie", players, advised))
        rising = [counts[toys] for toys in sorted(counts)]
        longer = [more.mean_turns > fewer.mean_turns for fewer, more in pairwise(rising)]
        findings.append(_judged(Claim.MORE_IS_LONGER, players, longer, "mean_turns", rising))
    return sorted(findings, key=lambda finding: list(Claim).index(finding.claim))


def overall(findings: Sequence[Finding], claim: Claim) -> Verdict:
    """One verdict for all numbers of players."""
    verdicts = {finding.verdict for finding in findings if finding.claim == claim}
    if not verdicts or Verdict.UNTESTED in verdicts:
        return Verdict.UNTESTED
    return verdicts.pop() if len(verdicts) == 1 else Verdict.PARTLY


def _for_two(six: ToyCount, seven: ToyCount, eight: ToyCount) -> list[Finding]:
    likelier = [own.tie > seven.tie + EQUAL for own in (six, eight)]
    return [
        _judged(Claim.EVEN_TIES, 2, likelier, "tie", [six, seven, eight]),
        _judged(Claim.SEVEN_DECIDES, 2, [seven.tie <= EQUAL], "tie", [seven]),
    ]


def _divisible(claim: Claim, measure: str, players: int, advised: Sequence[ToyCount]) -> Finding:
    divisible = [getattr(own, measure) for own in advised if own.toys % players == 0]
    others = [getattr(own, measure) for own in advised if own.toys % players]
    duels = [ours > theirs + EQUAL for ours in divisible for theirs in others]
    # Winning most comparisons is partly right; losing most of them is wrong.
    return _judged(claim, players, duels if sum(duels) > len(duels) / 2 else [False], measure, advised)


def _judged(claim: Claim, players: int, tests: Sequence[bool], measure: str, counts: Sequence[ToyCount]) -> Finding:
    if all(own.always_ends for own in counts):
        verdict = Verdict.HOLDS if all(tests) else Verdict.PARTLY if any(tests) else Verdict.FAILS
    else:
        verdict = Verdict.UNTESTED
    return Finding(claim, players, verdict, measure, tuple(counts))
