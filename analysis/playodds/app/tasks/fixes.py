"""Ask recommend, balance or tune, and say what to put into the controls to follow the advice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from playodds.analyses.balance import balanced
from playodds.analyses.goals import FAIR_GAP
from playodds.analyses.recommend import ToyCounts
from playodds.analyses.tune import tuned
from playodds.analyses.tuning.objective import Objective
from playodds.analyses.tuning.offer import Offer, nearby
from playodds.app import messages as say
from playodds.app.setups import EditedSetup
from playodds.app.shelf import Source
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import start_key
from playodds.model.keys import keys_of
from playodds.present import numbers
from playodds.present.controls import Event, summary_data
from playodds.results.plain import plain
from playodds.results.result import Result, presenter_of
from playodds.support import values
from playodds.support.errors import InputError

TEAM_GOALS = (0.5, 0.25, 0.4, 0.6, 0.75, 0.9)
SETUPS_IN_BUDGET = 10
"""A fix solves many setups. One that would take more than this part of the time is simulated."""


def fixes_for(setup: EditedSetup) -> dict[str, Any]:
    """The fixes that suit the game, and the goals to choose from."""
    game, is_team = setup.game, hooks.is_cooperative(setup.game)
    suits = {
        "recommend": not is_team and "toys" in keys_of(game) and hasattr(game, "advised_toys"),
        "balance": start_key(game) is not None,
        "tune": bool(hooks.alternatives_of(game) or nearby(game)),
    }
    team_goals = [(str(chance), say.WIN_CHANCE(percent=numbers.percent(chance, 0))) for chance in TEAM_GOALS]
    return {
        "fixes": [(name, words()) for name, words in say.FIXES.items() if suits[name]],
        "goals": team_goals if is_team else [(name, words()) for name, words in say.GOALS.items()],
        "timed": hooks.minutes(game, 1) is not None,
    }


def fix(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    setup, kind = EditedSetup.sound(source, request), values.word("fix", request.get("fix"), list(say.FIXES))
    game, goal, minutes = setup.game, request.get("goal", "fair"), request.get("minutes") or None
    try:
        minutes = None if minutes is None or kind == "balance" else values.amount("minutes", minutes)
    except InputError as error:
        yield {"type": "problem", "text": str(error), "key": "minutes", "english": True}
        return
    effort = setup.effort(effort)
    effort = replace(effort, budget=replace(effort.budget, seconds=effort.budget.seconds / SETUPS_IN_BUDGET))
    if kind == "recommend":
        advice = ToyCounts(game, effort).recommend(goal, minutes)
        yield _advised(advice, setup, {} if advice.toys is None else {"toys": advice.toys})
    elif kind == "balance":
        balance = balanced(game, None, effort, within=FAIR_GAP)
        moves = balance.start != balance.start_before
        yield _advised(balance, setup, {str(start_key(game)): balance.start} if moves else {})
    else:
        tuning = tuned(Offer(game, {}), Objective.of(game, goal, minutes, None), effort)
        yield _advised(tuning, setup, tuning.changes or {})


def _advised(result: Result, setup: EditedSetup, wanted: Mapping[str, Any]) -> Event:
    new = {key: value for key, value in wanted.items() if plain(value) != plain(getattr(setup.game, key, None))}
    summary = presenter_of(result).summary(result)
    return {"type": "fix", "summary": summary_data(summary), "changes": setup.texts_for(new) if new else None}
