"""The exact story of any game that has `scores`: margins, lead changes and comebacks."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from playodds.engines.exact.course import Course
from playodds.model import hooks
from playodds.model.story import NOBODY, Finals, Scores, margins, scores_at_half_time, sole_leader
from playodds.support.arrays import Array


class Story:
    def __init__(self, course: Course) -> None:
        self.course, self.game, self.matrix = course, course.game, course.chain.matrix
        self.scores = course.scores()
        last = np.flatnonzero(np.diff(course.chain.exits.indptr) * course.visits).tolist()
        self.endings = [(position, *ending) for position in last for ending in course.last_turns(position)]

    @property
    def first_scores(self) -> Scores:
        return tuple(self.scores[0].tolist())

    @cached_property
    def finals(self) -> Finals:
        found: dict[tuple[tuple[int, ...], Scores], float] = defaultdict(float)
        for position, chance, winners, scores in self.endings:
            found[winners, scores] += float(self.course.visits[position]) * chance
        return found

    def told(self, half_time: int) -> dict[str, Any]:
        """As fields of `Feelings`."""
        found = {
            "margin": margins(self.finals),
            "lead_changes": self._lead_changes(),
            "comeback": self._comeback(half_time),
        }
        if hooks.toys_of(self.game):
            found["no_toy"] = sum(chance for (_, scores), chance in self.finals.items() if not min(scores))
        if setbacks := hooks.method(self.game, "setbacks"):
            each = np.array([setbacks(state) for state in self.course.chain.states], float)
            found["knock_offs"] = tuple((self.course.visits @ each).tolist())
        return found

    def _lead_changes(self) -> float:
        """A seat keeps the lead through any tie, so follow its mass until somebody leads alone again."""
        course, on_top = self.course, self.scores == self.scores.max(axis=1, keepdims=True)
        leaders = np.where(on_top.sum(axis=1) == 1, on_top.argmax(axis=1), NOBODY)
        last_leaders = [sole_leader(scores) for *_, scores in self.endings]
        changes = 0.0
        for seat in range(self.game.players):
            leading = course.visits * (leaders == seat)
            leading += course.flow(leading @ self.matrix, self.matrix, course.can_end & (leaders == NOBODY))
            changes += leading @ (self.matrix @ ((leaders != seat) & (leaders != NOBODY)))
            for (position, chance, *_), leader in zip(self.endings, last_leaders, strict=True):
                changes += leading[position] * chance * (leader not in (seat, NOBODY))
        return float(changes)

    def _comeback(self, half_time: int) -> float:
        """Follow the game up to the step in which half time comes, and add the chances of those who are behind."""
        course, wins = self.course, self._wins()
        if (at_once := scores_at_half_time(self.game, None, self.first_scores, half_time)) is not None:
            return float(wins[0] @ np.less(at_once, max(at_once)))
        steps = self.matrix.tocoo()
        crossing, at_half_time = self._crossings(steps.row, steps.col, half_time)
        first_half = sparse.csr_array((steps.data * ~crossing, (steps.row, steps.col)), steps.shape)
        visits = course.flow(course.start, first_half, course.can_end)
        behind = at_half_time < at_half_time.max(axis=1, keepdims=True, initial=-np.inf)
        total = (visits[steps.row[crossing]] * steps.data[crossing]) @ (behind * wins[steps.col[crossing]]).sum(axis=1)
        for position, chance, winners, scores in self.endings:
            if visits[position] and len(winners) == 1:
                then = scores_at_half_time(self.game, tuple(self.scores[position].tolist()), scores, half_time)
                total += visits[position] * chance * (then is not None and then[winners[0]] < max(then))
        return float(total)

    def _crossings(self, sources: Array, targets: Array, half_time: int) -> tuple[Array, Array]:
        """Which steps hold half time, and for those the scores at that moment: (crossings, seats)."""
        if not hooks.method(self.game, "scores_at_half_time"):
            crossing = (self.scores.max(axis=1) >= half_time)[targets]
            return crossing, self.scores[targets[crossing]]
        # Few pairs of scores differ, so the game is asked once for each.
        kinds, kind = np.unique(self.scores, axis=0, return_inverse=True)
        pairs, pair = np.unique(kind.ravel()[sources] * len(kinds) + kind.ravel()[targets], return_inverse=True)
        rows = [tuple(row) for row in kinds.tolist()]
        found = [
            scores_at_half_time(self.game, rows[code // len(rows)], rows[code % len(rows)], half_time) for code in pairs
        ]
        crossing = np.array([scores is not None for scores in found], bool)[pair]
        table = np.array([rows[0] if scores is None else scores for scores in found], float).reshape(-1, len(rows[0]))
        return crossing, table[pair[crossing]]

    def _wins(self) -> Array:
        """(positions, seats): the chance of winning alone."""
        chain = self.course.chain
        if all(len(ending.winners) < 2 for ending in chain.endings):
            return self.course.shares
        return chain.to_frame()[[f"win_{seat}" for seat in range(self.game.players)]].to_numpy()
