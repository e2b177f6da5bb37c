"""The chapter that sets several games, or variants of one, side by side."""

from collections.abc import Mapping, Sequence
from functools import partial

from playodds.analyses.compare import setups_in
from playodds.analyses.evaluator import Evaluator
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.game import Game
from playodds.present import compare, compare_plot, numbers
from playodds.present.compare import Line
from playodds.present.messages import any_game as say
from playodds.present.report.common import result_figure
from playodds.present.report.page import Chapter, Figure, Table
from playodds.results.odds import Odds, always_ends, team_win


def comparison(variants: Mapping[str, Game], effort: Effort) -> Chapter:
    solved = Evaluator(effort).answers(setups_in(variants, {}), lambda odds, setup: (odds, setup))
    lines = [Line.of(*pair) for pair in solved]
    together = all(line.cooperative for line in lines)
    figures = [lines_figure(lines, f"compared-{key}", key) for key in ("team_win" if together else "gap", "mean")]
    return Chapter(
        game=solved[0][0].game,
        advice=_advice({setup.variant: odds for odds, setup in solved}),
        sections=[],
        page=[lines_table(lines, "compared", say.COMPARISON()), *figures],
        title=say.COMPARISON(),
        short_title=say.COMPARISON_SHORT(),
    )


def _advice(variants: Mapping[str, Odds]) -> list[str]:
    ending = {name: odds for name, odds in variants.items() if always_ends(odds)}
    rivals = {name: odds for name, odds in ending.items() if not (hooks.is_cooperative(odds.game) or odds.allies)}
    lines = []
    if rivals:
        name = min(rivals, key=lambda name: rivals[name].gap)
        lines.append(numbers.marked(say.FAIREST(variant=name, gap=numbers.points(rivals[name].gap)), rivals[name]))
    elif ending and not any(odds.allies for odds in ending.values()):
        name = max(ending, key=lambda name: team_win(ending[name]))
        often = numbers.how_often(team_win(ending[name]))
        lines.append(numbers.marked(say.EASIEST(variant=name, often=often), ending[name]))
    if ending:
        name = min(ending, key=lambda name: ending[name].length.mean())
        duration = numbers.duration(ending[name].game, ending[name].length.mean())
        lines.append(numbers.marked(say.QUICKEST(variant=name, duration=duration), ending[name]))
    stuck = [name for name in variants if name not in ending]
    return [*lines, say.NOT_ENDING(variants=numbers.all_of(stuck))] if stuck else lines


def lines_table(lines: Sequence[Line], name: str, caption: str) -> Table:
    summary = compare.summary(lines)
    return Table(name, caption, summary.rows, compare.rows(lines), " ".join(summary.findings))


def lines_figure(lines: Sequence[Line], name: str, measure: str) -> Figure:
    return result_figure(partial(compare_plot.plot, lines, measure=measure), name, min(2.4 + 0.3 * len(lines), 12))
