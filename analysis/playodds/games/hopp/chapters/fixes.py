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
from playodds.present import changes, character, labels, numbers, words
from playodds.present.messages import recommend as names
from playodds.present.messages.character import BEFORE_AND_AFTER
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Table, if_legal, if_solvable
from playodds.results.odds import Odds
from playodds.support.arrays import Array

KEYS = ("steps", "pip_die", "start")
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
    offered = {key: [getattr(own, key) for gap, own in screened if gap <= enough] for key in KEYS}
    return tuned(Offer(game, offered, picked=True), Objective.of(game, "fair", None, FAIR), effort)


def _gaps_by_start(game: Any, effort: Effort) -> tuple[Array, Array]:
    starts, shares = effort.engine(game).solution.start_shares()
    return starts, np.where(shares.sum(axis=1) > 1 - 1e-9, np.ptp(shares, axis=1), np.inf)  # the game must end


def _with_nearest_start(game: Any, effort: Effort) -> tuple[float, Any]:
    """The gap and the game with the nearest start that is fair enough, or else with the fairest."""
    starts, gaps = _gaps_by_start(game, effort)
    distances = np.abs(starts - np.array(game.start)).sum(axis=1)
    nearest = np.lexsort((gaps, distances, np.maximum(gaps, FAIR)))[0]
    return float(gaps[nearest]), game.replace(start=starts[nearest].tolist())


def start_for(games: Sequence[Any], effort: Effort) -> tuple[int, ...] | None:
    """One start for games that differ only in their toys. It makes none of them less fair, and is the nearest of
    those that come close to the fairest. None where they are beyond the budget."""
    found = if_solvable(effort, lambda: [_gaps_by_start(game, effort.aside(ASIDE_SECONDS)) for game in games])
    if not found:
        return None
    starts, gaps = found[0][0], np.array([own for _, own in found])
    distances = np.abs(starts - np.array(games[0].start)).sum(axis=1)
    harms = (gaps > gaps[:, [distances.argmin()]]).any(axis=0)
    worst = np.where(harms, np.inf, gaps.max(axis=0))
    enough = FAIR if worst.min() <= FAIR else worst.min() + FAIR / 2
    return tuple(starts[np.lexsort((worst, distances, worst > enough))[0]].tolist())


def table(game: Any, fixes: Sequence[Tuning]) -> list[Block]:
    pairs = [(fix, fix.after) for fix in fixes if fix.after]
    if not pairs:
        return []
    header = ("", say.THE_CHANGE(), names.MEASURES["fair"](), say.TIES_IN_PERCENT(), names.MEAN_MINUTES())
    rows = [
        (labels.size_of(after.game), _change(fix), _gaps(fix.before, after), *character.cells(fix.effect))
        for fix, after in pairs
    ]
    data = [
        {"players": after.players}
        | {key: labels.value_text(getattr(after.game, key)) for key in ("toys", *KEYS)}
        | {"gap_before": fix.before.gap, "gap_after": after.gap, "goal_met": fix.goal_met}
        | Effect.of(fix.before, after).to_dict()
        | {"method": fix.method, "changes_text": _change(fix)}
        for fix, after in pairs
    ]
    tried = say.FIXES_TRIED(steps=numbers.span(STEPS[0], STEPS[-1]), dice=len(DICE))
    note = f"{tried} {numbers.source_note(*fixes)}"
    return [Table(stem(game, "smallest-fix"), say.SMALLEST_FIX(), [header, *rows], data, note)]


def _change(fix: Tuning) -> str:
    new = fix.changes or {}
    sentences = [
        own(value=words.of_value(fix.before.game, key, new[key])) for key, own in say.CHANGES.items() if key in new
    ]
    sentences += changes.starts(fix.before.game, new["start"]) if "start" in new else []
    if fix.goal_met:
        return " ".join(sentences) or say.NO_CHANGE()
    return " ".join([say.NO_FIX(), *sentences]) if sentences else say.NONE_HELPS()


def _gaps(before: Odds, after: Odds) -> str:
    return BEFORE_AND_AFTER(before=numbers.in_points(before.gap), after=_gap(after.gap))


def _gap(gap: float) -> str:
    """With two decimals, so that 0.96 is seen to be under 1."""
    return numbers.number(100 * gap, 2)
