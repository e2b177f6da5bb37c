"""The chapter for a game that playodds knows nothing about but its turns."""

from playodds import describe, wording
from playodds.advice.answer import Effort
from playodds.reporting import common
from playodds.reporting.page import Bullets, Chapter
from playodds.results import Odds


def chapter(odds: Odds, effort: Effort) -> Chapter:
    advice = [wording.fairness(odds)]
    if not odds._always_ends:
        advice = ["Change the rules before you play: this game may never end."]
    advice += [
        f"{describe.ENDINGS[key]}: {wording.often(getattr(odds, key))}."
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
