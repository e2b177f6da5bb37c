import pytest

import playodds as po
from playodds.analyses.recommend import ToyCount
from playodds.games.hopp.audit import Claim, Verdict, audit, overall


def findings_for(game, players):
    games = {n: [game.replace(players=n, toys=toys) for toys in range(6, 13)] for n in players}
    return audit({n: {own.toys: ToyCount.of(po.solve(own)) for own in games[n]} for n in players})


def test_the_rulebook_is_right_about_one_kind_of_tie_only():
    findings = findings_for(po.HoppToddler(), [2, 3, 4])
    assert [claim for claim in Claim if overall(findings, claim) != Verdict.HOLDS] == [Claim.DIVISIBLE_SHARES]
    assert overall(findings, Claim.DIVISIBLE_SHARES) == Verdict.FAILS
    ties = next(own.values for own in findings if (own.claim, own.players) == (Claim.DIVISIBLE_SHARES, 3))
    assert ties[9] / ties[8] == pytest.approx(0.51, abs=0.01)


def test_verdicts_follow_the_rules():
    uneven = findings_for(po.HoppToddler(held=[1, 0]), [2])
    assert [own.verdict for own in uneven] == [Verdict.FAILS, Verdict.FAILS, Verdict.HOLDS]
    assert overall(uneven, Claim.DIVISIBLE_SHARES) == Verdict.UNTESTED
    assert {own.verdict for own in findings_for(po.HoppToddler(pip_die=[1]), [2])} == {Verdict.UNTESTED}
