"""Ask balance or tune, and say what to put into the controls to follow the advice."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playodds.analyses.balance import balanced
from playodds.analyses.evaluator import MOST_GAMES, Evaluator
from playodds.analyses.goals import FAIR_GAP
from playodds.analyses.sweeps import Setup
from playodds.analyses.tune import tuned
from playodds.analyses.tuning.objective import Objective
from playodds.analyses.tuning.offer import Offer, nearby
from playodds.app import messages as say
from playodds.app.setups import AVERAGE, GOAL, MINUTES, EditedSetup
from playodds.app.shelf import Source
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.aims import aim_of
from playodds.model.builtin import start_key, varied
from playodds.model.game import is_script
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.totals import has_clock
from playodds.present import numbers
from playodds.present.controls import Event, summary_data
from playodds.results.odds import EQUAL, always_ends, minutes_of
from playodds.results.plain import plain
from playodds.results.result import Result, presenter_of
from playodds.support import values
from playodds.support.errors import InputError, shown

TEAM_GOALS = (0.5, 0.25, 0.4, 0.6, 0.75, 0.9)
SETUPS_IN_BUDGET = 10
"""A fix solves many setups. One that would take more than this part of the time is simulated."""


def fixes_for(setup: EditedSetup) -> dict[str, Any]:
    """The fixes that suit the game, and the goals to choose from."""
    game = setup.game
    suits = {
        "balance": start_key(game) is not None,
        "tune": bool(hooks.alternatives_of(game) or nearby(game)),
    }
    return {
        "fixes": [(name, words()) for name, words in say.FIXES.items() if suits[name]],
        "goals": _goals_for(setup),
        "timed": has_clock(game),
    }


def _goals_for(setup: EditedSetup) -> list[tuple[str, str]]:
    """The first is the default."""
    if not hooks.is_cooperative(game := setup.game):
        return [(name, words()) for name, words in say.GOALS.items()]
    chances = [(str(chance), say.WIN_CHANCE(percent=numbers.percent(chance, 0))) for chance in TEAM_GOALS]
    for_score = is_script(game) and aim_of(game, setup.aim).is_score
    suits = {"points": for_score or (is_script(game) and calls_on_turn(game, "score")), "minutes": has_clock(game)}
    averages = [(unit, words()) for unit, (words, _) in say.AVERAGES.items() if suits.get(unit, True)]
    return averages if for_score else chances + averages


def wish_of(setup: EditedSetup) -> tuple[str, float | None]:
    """The goal and the time limit."""
    offered = fixes_for(setup)
    goal, minutes = setup.sent.get(GOAL, offered["goals"][0][0]), offered["timed"] and setup.sent.get(MINUTES)
    if goal not in [name for name, _ in offered["goals"]]:
        raise InputError(say.NO_CHOICE(value=shown(goal)))
    try:
        return goal, float(values.amount("minutes", minutes)) if minutes else None
    except InputError:
        raise InputError(say.NO_MINUTES(value=shown(minutes))) from None


def effort_of_search(setup: EditedSetup, effort: Effort) -> Effort:
    effort = setup.effort_as_answered(effort)
    if effort.engine(setup.game).needs_solver:  # so no simulation could stand in
        return effort
    return replace(effort, budget=replace(effort.budget, seconds=effort.budget.seconds / SETUPS_IN_BUDGET))


def fix(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    setup, kind = EditedSetup.sound(source, request), values.word("fix", request.get("fix"), list(say.FIXES))
    game, (goal, minutes), effort = setup.game, wish_of(setup), effort_of_search(setup, effort)
    if kind == "balance":
        balance = balanced(game, None, effort, within=FAIR_GAP)
        start = {str(start_key(game)): balance.start} if balance.start != balance.start_before else {}
        remarks = [] if goal == "fair" else [say.ONLY_EVENS(goal=say.GOALS[goal]())]
        yield _advised(
            balance, setup, start, remarks + (_on_time(varied(game, start), minutes, effort) if minutes else [])
        )
    else:
        wanted = dict(_goals_for(setup))[goal]
        if goal in say.AVERAGES:
            number = str(setup.sent.get(AVERAGE))
            if not re.fullmatch(r"-?\d{1,15}([.,]\d+)?", number):
                raise InputError(say.NO_AVERAGE())
            goal, wanted = f"{number} {goal}", say.AVERAGES[goal][1](number=number)
        tuning = tuned(Offer(game, {}), Objective.of(game, goal, minutes, None), effort)
        event = _advised(tuning, setup, tuning.changes or {}, [])
        if tuning.changes == {} and not tuning.goal_met:  # "keep the rules" would sound as if all were well
            summary, title = event["summary"], say.OUT_OF_REACH(goal=wanted)
            summary |= {"title": title, "lines": [summary["title"], *summary["lines"]]}
        yield event


def _on_time(game: Any, limit: float, effort: Effort) -> list[str]:
    """A head start is not chosen by the clock, so say whether the game fits."""
    odds = Evaluator(effort, timed=True).odds(Setup(game, {}))
    needed = minutes_of(odds, MOST_GAMES) if always_ends(odds) else None
    if needed is None:
        return [say.TIME_UNKNOWN()]
    sentence = say.IN_TIME if needed <= limit + EQUAL else say.NOT_IN_TIME
    return [numbers.marked(sentence(limit=numbers.minutes_limit(limit), needed=numbers.minutes_within(needed)), odds)]


def _advised(result: Result, setup: EditedSetup, wanted: Mapping[str, Any], remarks: list[str]) -> Event:
    new = {key: value for key, value in wanted.items() if plain(value) != plain(getattr(setup.game, key, None))}
    summary = summary_data(presenter_of(result).summary(result))
    return {"type": "fix", "summary": summary, "remarks": remarks, "changes": setup.texts_for(new) if new else None}
