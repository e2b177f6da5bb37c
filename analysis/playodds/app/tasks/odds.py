"""A setup's odds: exactly, or as a simulation that shows while the exact answer is on its way."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playodds import registry
from playodds.app import messages as say
from playodds.app.setups import EditedSetup
from playodds.app.shelf import Source
from playodds.app.tasks.fixes import fixes_for
from playodds.app.tasks.pinning import digest_of, gap_label
from playodds.app.tasks.toys import children_for
from playodds.app.tasks.transfers import command_line
from playodds.engines.effort import Effort, simulated
from playodds.engines.simulate.intervals import proportion
from playodds.engines.simulate.run import GAMES_IN_PYTHON
from playodds.model import hooks
from playodds.present import distribution, findings, labels, numbers
from playodds.present import odds as shown
from playodds.present.controls import Event, summary_data
from playodds.present.messages import odds as ending
from playodds.results.odds import Odds, always_ends, is_for_score, level_tie, minutes_of
from playodds.results.result import presenter_of
from playodds.results.sight import Caution

ROUNDS = ((100, 1000), (1000, 10_000), (10_000, 10_000))
"""Each round of a preview: its games, and the turns after which a game is stopped. The commands' own round follows."""
UNSEEN_SECONDS = 0.03
"""A round that is quicker than this is not shown, because the next follows before anybody could read it."""


def exact(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    setup = EditedSetup(source, request)
    yield (
        setup.form()
        | fixes_for(setup)
        | {"command": command_line(setup, setup.strategies), "children": children_for(setup.game)}
    )
    if not setup.problems:
        effort = setup.effort(effort)
        yield from _answers(effort.engine(setup.game).solve(), setup, effort)


def preview(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    setup = EditedSetup(source, request)
    if setup.problems:
        return
    effort = setup.effort_without_solver(effort)
    engine = effort.engine(setup.game)
    if engine.needs_solver:
        return
    for games, max_turns in ROUNDS:
        if games >= GAMES_IN_PYTHON and getattr(engine.simulator(), "in_python", False):
            break
        began = time.monotonic()
        odds = simulated(engine, replace(effort.plan, games=games, max_turns=max_turns))
        if time.monotonic() - began > UNSEEN_SECONDS:
            yield _answer(odds, setup, _is_measured(odds.game)) | {"goesOn": True}
    yield from _answers(simulated(engine, effort.plan), setup, effort)


def _is_measured(game: Any) -> bool:
    entry = registry.ancestor_of(type(game))
    return bool(entry and entry.uncertainty and any(getattr(game, key) for key in entry.file_keys))


def _answers(odds: Odds, setup: EditedSetup, effort: Effort) -> Iterator[Event]:
    """Odds that rest on measurements name no favourite until it is known how unsure they are."""
    answer, entry = _answer(odds, setup, _is_measured(odds.game)), registry.ancestor_of(type(odds.game))
    yield answer
    if entry and entry.uncertainty and (doubt := registry.imported(entry.uncertainty)(odds.game, effort.plan.seed)):
        summary = presenter_of(doubt).summary(doubt)
        yield answer | {"verdict": " ".join(summary.findings), "doubt": summary_data(replace(summary, findings=()))}


def _answer(odds: Odds, setup: EditedSetup, is_measured: bool) -> Event:
    summary, verdict, wins = shown.summary(odds, name_favourite=False), findings.fairness(odds), findings.wins(odds)
    stuck, of_the_table = findings.stuck(odds)[:1], (*shown.table_notes(odds), ending.INTERVALS())
    lines = [line for line in summary.findings if line not in of_the_table and (is_measured or line not in stuck)]
    bars = (is_for_score(odds) and distribution.bands(odds)) or shown.endings(odds)
    return {
        "type": "answer",
        "exact": odds.method == "exact",
        "method": numbers.method_text(odds),
        "headline": labels.headline_of(odds.game),
        "verdict": wins if is_measured else " ".join([*stuck, verdict]),
        "bars": [(label, chance, _chance_text(chance, odds)) for label, chance in bars.items()],
        "note": " ".join(_notes(odds, setup)),
        "measures": _measures(odds),
        "lines": lines,
        "details": summary_data(
            replace(summary, title="", findings=[own for own in summary.findings if own in of_the_table])
        ),
        "digest": digest_of(odds, setup),
        "command": command_line(setup, setup.strategies and odds.strategies),
    }


def _chance_text(chance: float, odds: Odds) -> str:
    if not odds.games:
        return numbers.percent(chance)
    low, high = proportion(chance, odds.games)
    return say.PLUS_MINUS(value=numbers.percent(chance), margin=numbers.number(50 * (high - low), 1))


def _notes(odds: Odds, setup: EditedSetup) -> list[str]:
    notes = [numbers.source_note(odds)] * bool(hooks.illustrations_of(odds.game)) + [say.MARGINS()] * bool(odds.games)
    notes += [line for line in odds.assumptions if isinstance(line, Caution)]
    asked = setup.strategies or ["best"] * odds.players
    return notes + [say.RANDOM_STANDS_IN()] * bool(odds.strategies and list(map(str, odds.strategies)) != asked)


def _measures(odds: Odds) -> list[tuple[str, str]]:
    found = [(name, numbers.amount(score.mean(), 1)) for name, score in distribution.named_scores(odds).items()]
    if not hooks.is_cooperative(odds.game) and not odds.allies:
        gap = gap_label(odds) or (say.GAP_WITH_TIES() if odds.tie else say.GAP())
        found += [(gap, numbers.points(odds.gap)), (say.TIES(), numbers.percent(level_tie(odds)))]
    if always_ends(odds):
        found.append((say.LENGTH(), numbers.turns_and_time(odds.length.mean(), minutes_of(odds))))
    return found
