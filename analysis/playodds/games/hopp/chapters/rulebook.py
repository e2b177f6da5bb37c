"""The verdict on the toddler rulebook's advice: a sentence, a figure, tables and a corrected wording."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playodds.analyses.recommend import ToyCount
from playodds.games.hopp.audit import Claim, Finding, Verdict, overall
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import Counts, draw_ties, spread
from playodds.present import charts, numbers
from playodds.present import recommend as worded
from playodds.present.report.common import stem
from playodds.present.report.page import Figure, Table, TextFile

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Where each claim stands among the rulebook's four pieces of advice.
NUMBERS = dict(zip(Claim, (1, 2, 3, 3, 4), strict=True))


def verdict(findings: Sequence[Finding]) -> str:
    """In one sentence. Among three or four, the rule about divisible counts is what matters."""
    tested = {overall(findings, claim) for claim in Claim} - {Verdict.UNTESTED}
    if not tested:
        return say.RULEBOOK_UNTESTED()
    if tested == {Verdict.HOLDS}:
        return say.RULEBOOK_RIGHT()
    divisible = overall(findings, Claim.DIVISIBLE_SHARES), overall(findings, Claim.DIVISIBLE_ALL_TIE)
    if divisible == (Verdict.FAILS, Verdict.HOLDS):
        return say.RULEBOOK_HALF_RIGHT()
    return say.RULEBOOK_WRONG()


def score(findings: Sequence[Finding]) -> str:
    verdicts = [overall(findings, claim) for claim in {finding.claim for finding in findings}]
    return say.CLAIMS_THAT_HOLD(verdicts.count(Verdict.HOLDS), claims=len(verdicts))


def figure(game: Any, counts: Mapping[int, Counts], findings: Sequence[Finding]) -> Figure:
    """The rulebook's counts, in a group for each number of players."""
    groups: dict[int, dict[int, ToyCount]] = {}
    place = 0
    for players, own in counts.items():
        groups[players] = dict(enumerate(own.advised, place))
        place += len(own.advised) + 1

    def draw(ax: "Axes") -> "Axes":
        draw_ties(ax, {place: own for group in groups.values() for place, own in group.items()})
        for players, group in groups.items():
            for place in (place for place, own in group.items() if own.toys % players == 0):
                ax.axvspan(place - 0.5, place + 0.5, color="#F6DFA8", zorder=0, label=say.DIVISIBLE())
            middle = sum(group) / len(group)
            ax.text(middle, 1.02, say.CHILDREN(players), ha="center", transform=ax.get_xaxis_transform())
        ax.set_xlabel(say.RULEBOOK_COUNTS())
        return charts.legend(ax)

    title, note = verdict(findings), numbers.source_note(*findings)
    return Figure(stem(game, "rulebook"), title, say.RULEBOOK_ALT(finding=title), note, draw, 4.3)


def verdicts_table(game: Any, findings: Sequence[Finding]) -> Table:
    """A row for each claim. The CSV file has one for each number of players too."""
    rows = []
    for claim in dict.fromkeys(finding.claim for finding in findings):
        evidence = " ".join(_evidence(finding) for finding in findings if finding.claim == claim)
        rows.append((say.CLAIMS[claim](), f"{say.VERDICTS[overall(findings, claim)]()}\n{evidence}"))
    data = [
        {"number": NUMBERS[own.claim], "claim": say.CLAIMS[own.claim](), "verdict": own.verdict.value}
        | {"evidence": _evidence(own), "method": own.method, "players": own.players}
        | {"verdict_text": say.VERDICTS[own.verdict]()}
        for own in findings
    ]
    header = (say.RULEBOOK_SAYS(), say.VERDICT())
    return Table(stem(game, "rulebook"), say.RULEBOOK_TESTED(), [header, *rows], data, numbers.source_note(*findings))


def numbers_table(game: Any, findings: Sequence[Finding]) -> Table:
    data = [
        {"claim": finding.claim.value, "players": finding.players, "toys": own.toys}
        | {"divisible": own.toys % finding.players == 0, "measure": finding.measure, "value": finding.values[own.toys]}
        | {"verdict": finding.verdict.value, "method": own.method}
        | {"claim_text": say.CLAIMS[finding.claim](), "verdict_text": say.VERDICTS[finding.verdict]()}
        for finding in findings
        for own in finding.counts
    ]
    return Table(stem(game, "rulebook-numbers"), say.RULEBOOK_NUMBERS(), [], data)


def corrected_wording(game: Any, counts: Mapping[int, Counts], findings: Sequence[Finding]) -> TextFile:
    """It keeps what holds and replaces what does not."""
    paragraphs = [" ".join(_wording_for(own)) for own in counts.values()]
    if overall(findings, Claim.MORE_IS_LONGER) == Verdict.HOLDS:
        paragraphs.append(say.CLAIMS[Claim.MORE_IS_LONGER]())
    return TextFile(stem(game, "corrected-wording"), say.CORRECTED_WORDING(), paragraphs)


def _wording_for(counts: Counts) -> list[str]:
    players, advised = counts.game.players, counts.game.advised_toys()
    sentences = [say.PUT_OUT(players=players, counts=numbers.span(advised[0], advised[-1]))]
    for goal, sentence in say.WORDING.items():
        advice = counts.advice.recommend(goal, toys=advised, asides=False)
        if advice.chosen and advice.goal_met:
            often, minutes = worded.measure(advice.chosen, goal), advice.chosen.mean_minutes or 0
            fields = {"often": numbers.how_often(often), "minutes": numbers.minutes(minutes)}
            sentences.append(sentence(toys=advice.toys, **fields))
            if quicker := advice.quicker:
                sentences.append(say.NEARLY_AS_WELL(quicker.toys, minutes=numbers.minutes(quicker.mean_minutes or 0)))
    return sentences


def _evidence(finding: Finding) -> str:
    if finding.verdict == Verdict.UNTESTED:
        return say.MAY_NOT_END()
    if finding.claim == Claim.MORE_IS_LONGER:
        fewest, most = finding.counts[0], finding.counts[-1]
        added = ((most.mean_minutes or 0) - (fewest.mean_minutes or 0)) / (most.toys - fewest.toys)
        return say.EACH_TOY_ADDS(players=finding.players, minutes=numbers.number(added, 1))
    if finding.claim == Claim.SEVEN_DECIDES:
        return worded.effect(finding.counts[0], "winner")
    divisible, others = (
        spread([chance for toys, chance in finding.values.items() if (toys % finding.players == 0) == wanted])
        for wanted in (True, False)
    )
    sentence = say.EVEN_EVIDENCE if finding.claim == Claim.EVEN_TIES else say.DIVISIBLE_EVIDENCE
    return sentence(players=finding.players, divisible=divisible, others=others)
