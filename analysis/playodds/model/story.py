"""The words of a game's story, which is told from its `scores`: who leads, by how much, and when half time is."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from playodds.model import hooks

Scores = tuple[float, ...]
# The chance of each way to end: the winners, and the final scores.
Finals = Mapping[tuple[tuple[int, ...], Scores], float]

NOBODY = -1


def sole_leader(scores: Sequence[float]) -> int:
    top = max(scores)
    return list(scores).index(top) if sum(score == top for score in scores) == 1 else NOBODY


def margin(winners: Sequence[int], scores: Scores) -> float:
    """A sole winner's score less the best other's, and otherwise 0."""
    if len(winners) != 1 or len(scores) == 1:
        return 0
    lead = scores[winners[0]] - max(score for seat, score in enumerate(scores) if seat != winners[0])
    return int(lead) if lead == int(lead) else round(lead, 9)


def margins(finals: Finals) -> dict[Any, float]:
    chances: dict[Any, float] = defaultdict(float)
    for (winners, scores), chance in finals.items():
        chances[margin(winners, scores)] += chance
    return dict(sorted(chances.items()))


def half_way(first: Sequence[float], finals: Finals) -> int:
    """The score half way from the best at the start to the best at the end, on average."""
    last = sum(chance * max(scores) for (_, scores), chance in finals.items()) / sum(finals.values())
    return math.ceil((max(first) + last) / 2 - 1e-9)


def scores_at_half_time(game: object, before: Scores | None, after: Scores, half_time: int) -> Scores | None:
    """The scores at half time, if it comes between `before` and `after`. Nothing is before the start.

    Unless the game says otherwise, half time is when the leader's score first reaches `half_time`.
    """
    if own := hooks.method(game, "scores_at_half_time"):
        return None if before is None else own(before, after, half_time)
    return after if max(after) >= half_time else None
