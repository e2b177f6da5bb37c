"""The smallest change of steps, die or starts that makes the toddler game fair, as `tune` finds it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from playodds.analyses.character import Effect
from playodds.analyses.tune import Tuning, tuned
from playodds.analyses.tuning.objective import Objective
from playodds.analyses.tuning.offer import Offer
from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import ASIDE_SECONDS, FAIR
from playodds.present import character, labels, numbers
from playodds.present.messages import recommend as names
from playodds.present.messages.character import BEFORE_AND_AFTER
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Table, if_legal, if_solvable
from playodds.results.odds import Odds

STEPS = (4, 5, 6, 7)
DICE = (
    (1, 1, 1, 2, 2, 2),
    (1, 1, 1, 2, 2, 3),
    (1, 1, 2, 2, 2, 3),
    (1, 1, 2, 2, 3, 3),
    (1, 1, 2, 3, 3, 3),
    (1, 2, 2, 2, 3, 3),
    (1, 1, 2, 2, 3, 4),
    (1, 2, 3, 4, 5, 6),
)


def fix_for(game: Any, effort: Effort) -> Tuning | None:
    """None where the game is beyond the budget.

    Four players have a thousand starts on each slide, too many to solve one by one. One backward pass gives the
    shares from all of them, so `tune` is offered only the slides, dice and starts that can succeed.
    """
    effort = effort.aside(ASIDE_SECONDS)
    slides: list[dict[str, Any]] = [{}, *({"steps": own} for own in STEPS), *({"pip_die": own} for own in DICE)]
    games = dict.fromkeys(filter(None, (if_legal(game, **changes) for changes in slides)))
    screened = [found for own in games if (found := if_solvable(effort, partial(_with_nearest_start, own, effort)))]
    if not screened:
        return None
    enough = max(FAIR, min(gap for gap, _ in screened))
    offered = {key: [getattr(own, key) for gap, own in screened if gap <= enough] for key in say.CHANGES}
    return tuned(Offer(game, offered, picked=True), Objective.of(game, "fair", None, FAIR), effort)


def _with_nearest_start(game: Any, effort: Effort) -> tuple[float, Any]:
    """The gap and the game with the nearest start that is fair enough, or else with the fairest."""
    starts, shares = effort.engine(game).solution.start_shares()
    gaps = np.where(shares.sum(axis=1) > 1 - 1e-9, np.ptp(shares, axis=1), np.inf)  # the game must end
    distances = np.abs(starts - np.array(game.start)).sum(axis=1)
    nearest = np.lexsort((gaps, distances, np.maximum(gaps, FAIR)))[0]
    return float(gaps[nearest]), game.replace(start=starts[nearest].tolist())


def tip(game: Any, fixes: Sequence[Tuning]) -> list[str]:
    """For a parent, where a head start alone is enough."""
    enough = (fix for fix in fixes if fix.before.game == game and fix.goal_met and set(fix.changes or ()) == {"start"})
    return [sentence for fix in enough for sentence in (say.TO_EVEN_OUT(), _change(fix))]


def table(game: Any, fixes: Sequence[Tuning]) -> list[Block]:
    pairs = [(fix, fix.after) for fix in fixes if fix.after]
    if not pairs:
        return []
    header = ("", say.THE_CHANGE(), names.MEASURES["fair"](), say.TIES_IN_PERCENT(), names.MEAN_MINUTES())
    rows = [
        (labels.size_of(after.game), _change(fix), _gaps(fix.before, after), *character.cells(after.game, fix.effect))
        for fix, after in pairs
    ]
    data = [
        {"players": after.players}
        | {key: labels.value_text(getattr(after.game, key)) for key in ("toys", *say.CHANGES)}
        | {"gap_before": fix.before.gap, "gap_after": after.gap, "goal_met": fix.goal_met}
        | Effect.of(fix.before, after).to_dict()
        | {"method": fix.method}
        for fix, after in pairs
    ]
    tried = say.FIXES_TRIED(steps=numbers.span(STEPS[0], STEPS[-1]), dice=len(DICE))
    note = f"{tried} {numbers.source_note(*fixes)}"
    return [Table(stem(game, "smallest-fix"), say.SMALLEST_FIX(), [header, *rows], data, note)]


def _change(fix: Tuning) -> str:
    before: Any = fix.before.game
    changes, sentences = fix.changes or {}, []
    if "steps" in changes:
        sentences.append(say.CHANGES["steps"](value=changes["steps"]))
    if "pip_die" in changes:
        sentences.append(say.CHANGES["pip_die"](value=numbers.all_of(changes["pip_die"])))
    for seat, step in enumerate(changes.get("start", ())):
        if step != before.start[seat]:
            sentences.append(say.CHANGES["start"](seat=seat + 1, value=step))
    if fix.goal_met:
        return " ".join(sentences) or say.NO_CHANGE()
    return " ".join([say.NO_FIX(), *sentences]) if sentences else say.NONE_HELPS()


def _gaps(before: Odds, after: Odds) -> str:
    return BEFORE_AND_AFTER(before=numbers.in_points(before.gap), after=_gap(after.gap))


def _gap(gap: float) -> str:
    """With two decimals, so that 0.96 is seen to be under 1."""
    return numbers.number(100 * gap, 2)
