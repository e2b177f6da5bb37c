"""How a game runs its course: everybody's chances on the way, and its margins, lead changes and comebacks."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from playodds.engines.event_sums import EventSums
from playodds.engines.graph.policy_table import keys_of, mixed
from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.chain import Chain
from playodds.engines.solve.profile import Profile
from playodds.engines.story import OddsSource, Story, half_time_of, measure_of
from playodds.model import hooks
from playodds.model.sides import Sides, allies_in
from playodds.model.story import NOBODY, Scores, margins, scores_at_half_time, sole_leader
from playodds.results.length import MOST_ENTRIES
from playodds.support.arrays import Array, Sparse
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message, grouped

_NEGLIGIBLE = 1e-14

NO_MOVER = Message(
    "The seats do not move in order, and the rules do not say whose turn it is. Add a method mover(state)."
)
TOO_LONG_TO_COUNT = Message("The game lasts too long to count its turns.")
TURN_BY_TURN = Message("Following the game turn by turn")
TOO_LONG_TO_FOLLOW = Message("The game lasts too long to follow it turn by turn: over {most} turns.")


class ChainValues:
    """The `StateValues` of a graph. Its arrays have an entry for each of the chain's positions."""

    def __init__(self, space: StateSpace, profile: Profile, chain: Chain, measure: str = "share") -> None:
        """With the `measure` "lose", chances to lose take the place of shares."""
        graph, self._measure, self.sides = profile.chain.reachable, measure, Sides.listed(space.game)
        self.space, self.game, self.chain, self.positions = space, space.game, chain, graph.positions
        self.allies = allies_in(space.game, graph.endings)
        self.can_end = profile.chain.finishing[graph.roots] > 0
        if not np.isfinite(profile.chain.visits).all():
            raise TooLarge(TOO_LONG_TO_COUNT())
        self.visits = profile.chain.visits[graph.roots] * self.can_end
        self.start = np.eye(1, len(graph.roots))[0]

    @cached_property
    def shares(self) -> Array:
        return self.chain.shares if self._measure == "share" else self.chain._chances_of(self._measure)

    def visited(self) -> Iterator[tuple[int | None, Array, Array]]:
        turns, movers = (self.start + self.visits @ self.chain.turning) * self.can_end, self.chain.movers
        if movers is None:
            yield None, turns, self.shares
        else:
            for seat in range(self.game.players):
                yield seat, turns[movers == seat], self.shares[movers == seat]

    def shares_at(self, state: Any) -> Sequence[float]:
        keys, order = self._index
        position = self.space.position_of(state)
        row = (0,) * (self.positions.shape[1] - len(position)) + position
        first = keys.searchsorted(key := np.uint64(mixed(0, row)))
        if self.space.has_secrets and len(histories := order[first : keys.searchsorted(key, "right")]) > 1:
            return np.average(self.shares[histories], 0, self.visits[histories]).tolist()
        return self.shares[order[first]].tolist()

    def event_sums(self) -> EventSums:
        if self.chain.movers is None:
            raise InputError(NO_MOVER())
        steps = self.chain.matrix.tocoo()
        movers, flows = self.chain.movers[steps.row], self.visits[steps.row] * steps.data
        sides = np.array(self.sides.of_seat)[movers]
        gains = flows * (self.shares[steps.col, sides] - self.shares[steps.row, sides])
        scores, kinds = np.unique(self.space.scores_at(self.positions)[steps.col, movers], return_inverse=True)
        sums = EventSums(self.visits.sum(), 1 - (self.visits @ self.chain.exits).sum())
        return sums.add_turn_ends(scores.tolist(), *(np.bincount(kinds, own).tolist() for own in (flows, gains)))

    @cached_property
    def _index(self) -> tuple[Array, Array]:
        keys = keys_of(self.positions)
        order = keys.argsort()
        return keys[order], order


class ChainStory(ChainValues):
    def __init__(self, space: StateSpace, profile: Profile, chain: Chain) -> None:
        super().__init__(space, profile, chain)
        self.budget, self.matrix = profile.chain.budget, chain.matrix
        self.scores = np.column_stack(self.sides.totals(list(space.scores_at(self.positions).T)))
        self.first_scores: Scores = tuple(self.scores[0].tolist())
        last = np.flatnonzero(np.diff(chain.exits.indptr) * self.visits).tolist()
        self.endings = [
            (at, chance, self.sides.winning(winners), self.sides.totals(scores))
            for at in last
            for chance, winners, scores in space.endings_from(self.positions[at], profile.table_from(at))
        ]

    def told(self, odds: OddsSource) -> Story:
        finals: dict[tuple[tuple[int, ...], Scores], float] = defaultdict(float)
        for position, chance, winners, scores in self.endings:
            finals[winners, scores] += float(self.visits[position]) * chance
        half_time, setbacks = (
            half_time_of(self.game, self.first_scores, finals, odds),
            hooks.method(self.game, "setbacks"),
        )
        empty_handed = sum(chance for (_, scores), chance in finals.items() if not min(scores))
        return Story(
            margin=margins(finals),
            lead_changes=self._lead_changes(),
            comeback=self._comeback(half_time),
            half_time=half_time,
            measure=measure_of(finals),
            no_toy=empty_handed if hooks.toys_of(self.game) else None,
            knock_offs=setbacks
            and tuple((self.visits @ np.array([*map(setbacks, self.chain.states)], float)).tolist()),
        )

    def _visits_within(self, going: Array, mass: Array, matrix: Sparse) -> Array:
        """The sum over k of mass @ matrix^k, where only the positions that are `going` hold any mass."""
        onward, total, began = matrix.T.tocsr(), np.zeros_like(mass), time.monotonic()
        for _ in range(MOST_ENTRIES):
            mass = mass * going
            if mass.sum() < _NEGLIGIBLE:
                return total
            total += mass
            mass = onward @ mass
            self.budget.require(TURN_BY_TURN(), seconds=time.monotonic() - began)
        raise TooLarge(TOO_LONG_TO_FOLLOW(most=grouped(MOST_ENTRIES)))

    def _lead_changes(self) -> float:
        """A seat keeps the lead through any tie, so follow its mass until somebody leads alone again."""
        on_top = self.scores == self.scores.max(axis=1, keepdims=True)
        leaders = np.where(on_top.sum(axis=1) == 1, on_top.argmax(axis=1), NOBODY)
        last_leaders = [sole_leader(scores) for *_, scores in self.endings]
        changes = 0.0
        for seat in range(len(self.sides)):
            leading = self.visits * (leaders == seat)
            leading += self._visits_within(self.can_end & (leaders == NOBODY), leading @ self.matrix, self.matrix)
            changes += leading @ (self.matrix @ ((leaders != seat) & (leaders != NOBODY)))
            for (position, chance, *_), leader in zip(self.endings, last_leaders, strict=True):
                changes += leading[position] * chance * (leader not in (seat, NOBODY))
        return float(changes)

    def _comeback(self, half_time: int) -> float:
        """Follow the game up to the step in which half time comes, and add the chances of those who are behind."""
        wins = self._wins()
        if (at_once := scores_at_half_time(self.game, None, self.first_scores, half_time)) is not None:
            return float(wins[0] @ np.less(at_once, max(at_once)))
        steps = self.matrix.tocoo()
        crossing, at_half_time = self._crossings(steps.row, steps.col, half_time)
        first_half = sparse.csr_array((steps.data * ~crossing, (steps.row, steps.col)), steps.shape)
        visits = self._visits_within(self.can_end, self.start, first_half)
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
        """(positions, sides): the chance of winning alone."""
        chain = self.chain
        has_ties = any(len(self.sides.winning(ending.winners)) > 1 for ending in chain.endings)
        return chain._chances_of("win") if has_ties else chain.shares
