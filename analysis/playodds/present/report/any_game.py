"""The chapter for a game that playodds knows nothing about but its turns."""

from playodds.engines.effort import Effort
from playodds.present import labels, wording
from playodds.present.report import common
from playodds.present.report.page import Bullets, Chapter
from playodds.results.odds import Odds, always_ends


def chapter(odds: Odds, effort: Effort) -> Chapter:
    advice = [wording.fairness(odds)]
    if not always_ends(odds):
        advice = ["Change the rules before you play: this game may never end."]
    advice += [
        f"{labels.ENDINGS[key]()}: {wording.often(getattr(odds, key))}."
        for key in ("tie", "no_winner")
        if getattr(odds, key)
    ]
    advice += [*wording.length_sentences(odds), wording.source_note(odds)]
    sections = [
        common.odds_section(odds),
        common.check_section([odds], effort),
        common.assumptions_section(odds.game),
    ]
    return Chapter(odds.game, advice, sections, [Bullets(advice)])
