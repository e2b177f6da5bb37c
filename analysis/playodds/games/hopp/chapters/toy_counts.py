"""For both variants of Hopp und Hui!: every toy count for each number of players, and the advice from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from playodds.analyses.compare import sweep
from playodds.analyses.recommend import GOALS, TOYS_IN_THE_BOX, Candidate, Recommendation, choose
from playodds.engines.effort import Effort
from playodds.present import charts, labels
from playodds.present.odds import rows as odds_rows
from playodds.present.report.common import marked, stem
from playodds.present.report.page import Figure, Table, aside, if_legal, if_solvable
from playodds.present.wording import often, percent, points, source_note
from playodds.results.odds import EQUAL, Odds
from playodds.support.errors import listed

MINUTES = (None, 5, 10, 15, 20, 30)
GOAL_LABELS = {"nobody-loses": "Nobody loses", "winner": "A clear winner", "fair": "Fairness"}
TOYS = range(1, TOYS_IN_THE_BOX + 1)


@dataclass(frozen=True)
class Counts:
    """One number of players."""

    game: Any
    candidates: Mapping[int, Candidate]
    rows: Sequence[Mapping[str, Any]]

    def best(self, goal: str, minutes: float | None = None) -> Recommendation:
        toys = self.game.advised_toys() if minutes is None else TOYS
        return choose(self.game, [self.candidates[count] for count in toys], goal, minutes)

    def effect(self, best: Recommendation) -> str:
        """In a few words, what the recommended count achieves."""
        if best.toys is None:
            return ""
        chosen = self.candidates[best.toys]
        chance = 1 - chosen.tie if best.goal == "winner" else chosen.all_tie
        return marked(f"gap {points(chosen.gap)}" if best.goal == "fair" else often(chance), chosen)

    def column(self, measure: str) -> list[float]:
        return [getattr(self.candidates[toys], measure) for toys in TOYS]

    @property
    def note(self) -> str:
        simulated = [toys for toys, own in self.candidates.items() if own.method != "exact"]
        return f"Simulated with {listed(simulated)} toys; otherwise exact." if simulated else "Exact."


def count_toys(game: Any, effort: Effort) -> dict[int, Counts]:
    """By number of players, for those that the setup allows."""
    found = {}
    for players in (2, 3, 4):
        if own := game if players == game.players else if_legal(game, players=players):
            answers = if_solvable(effort, partial(sweep, own, {"toys": TOYS}, aside(effort, 3), _digest))
            if answers:
                rows = [row for _, by_seat in answers for row in by_seat]
                found[players] = Counts(own, {candidate.toys: candidate for candidate, _ in answers}, rows)
    return found


def _digest(odds: Odds) -> tuple[Candidate, list[dict[str, Any]]]:
    return Candidate.of(odds), odds_rows(odds)


def advice_sentences(counts: Mapping[int, Counts]) -> list[str]:
    sentences = []
    for players, own in counts.items():
        alone, together = own.best("winner"), own.best("nobody-loses")
        if alone.toys is None or together.toys is None:
            sentences.append(f"{players} children: {alone.reason}")
            continue
        win, tie = own.candidates[alone.toys], own.candidates[together.toys]
        text = (
            f"{players} children: put out {win.toys} toys for a clear winner, "
            f"which you get in {marked(often(1 - win.tie), win)}."
        )
        if together.goal_met:
            text += f" Put out {tie.toys} so that nobody loses in {marked(often(tie.all_tie), tie)}."
        else:
            text += " No count in the range lets everybody tie."
        if win.minutes_p90:
            text += f" With {win.toys} toys, 9 games in 10 are over within {win.minutes_p90:.0f} minutes."
        sentences.append(text)
    return sentences


def card_table(game: Any, counts: Mapping[int, Counts]) -> Table:
    def cell(own: Counts, goal: str) -> str:
        best = own.best(goal)
        if best.toys is None or not best.goal_met:
            return "not possible"
        return f"{best.toys} toys\n{own.effect(best)}"

    rows = [[players, *(cell(own, goal) for goal in GOAL_LABELS)] for players, own in counts.items()]
    note = source_note(*(candidate for own in counts.values() for candidate in own.candidates.values()))
    return Table("", "How many toys?", [["Children", *GOAL_LABELS.values()], *rows], [], note)


def picker_data(game: Any, counts: Mapping[int, Counts]) -> dict[str, Any]:
    """Every answer that the picker can give. The page only looks them up."""
    if not counts:
        return {}
    answers, charts_by_goal = [], {}
    for players, own in counts.items():
        for goal in GOAL_LABELS:
            heights = [1 - value if goal == "winner" else value for value in own.column(GOALS[goal].measure)]
            label = "Gap between the seats (lower is fairer)" if goal == "fair" else f"Chance that {GOALS[goal].event}"
            charts_by_goal[f"{players} {goal}"] = {
                "label": label,
                "heights": [round(h, 5) for h in heights],
                "note": own.note,
            }
            for minutes in MINUTES:
                best = own.best(goal, minutes)
                reason, _, more = best.reason.partition(". ")
                allowed = [c.toys for c in best.candidates if c.always_ends and c.fits(minutes)]
                answer = {
                    "toys": best.toys,
                    "reason": reason.rstrip(".") + ".",
                    "more": more,
                    "allowed": allowed,
                    "met": best.goal_met,
                    "effect": own.effect(best),
                }
                answers.append({"players": players, "goal": goal, "minutes": minutes, **answer})
    choices = {
        "players": list(counts),
        "goals": list(GOAL_LABELS.items()),
        "minutes": MINUTES,
        "default": game.players,
    }
    return {"title": labels.title_of(game), **choices, "answers": answers, "charts": charts_by_goal}


def all_counts_table(game: Any, counts: Mapping[int, Counts]) -> Table:
    return Table(stem(game, "toy-counts"), "Every toy count", [], [row for own in counts.values() for row in own.rows])


def ties_figure(own: Counts, range_label: str) -> Figure:
    players, advised = own.game.players, own.game.advised_toys()
    series = {"first place shared": own.column("tie"), "everybody ties": own.column("all_tie")}
    ties = {toys: own.candidates[toys].tie for toys in advised}
    most, least = max(ties, key=ties.__getitem__), min(ties, key=ties.__getitem__)
    title = (
        f"{players} players: in the marked range, a tie is likeliest with {most} toys ({percent(ties[most], 0)}) "
        f"and rarest with {least} ({percent(ties[least], 0)})"
    )
    if players == 2:  # for two, both kinds of tie are the same
        series = {"tie: nobody loses": own.column("tie")}
    if ties[most] - ties[least] <= EQUAL:
        title = f"{players} players: in the marked range, a tie always has a chance of {percent(ties[most], 0)}"

    def draw(ax: Any) -> Any:
        top = 1.05 * max(0.05, *own.column("tie"))
        charts.lines(ax, TOYS, series, "toys", "chance").set_ylim(-0.03 * top, top)
        return charts.mark_range(ax, advised, range_label)

    alt = f"Line chart of ties against toy count. {title}."
    return Figure(stem(own.game, f"ties-{players}-players"), title, alt, own.note, draw)
