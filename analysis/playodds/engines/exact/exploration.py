"""Find every state that a game can reach, and the chances between them.

States are numbered from 0 in the order in which a breadth-first search finds them, and endings from -1 downward.
A *transition* is one outcome of one state's turn.
"""

import math
import struct
import time
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from playodds.engines.sizing import states_at_least
from playodds.model import mistakes, weights
from playodds.model.game import Finished, Game, winning_seats
from playodds.model.keys import name_of
from playodds.model.turns import checked_start, read_turn, read_turn_exactly, turn_from
from playodds.support import progress
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import GB, Budget
from playodds.support.collection import seldom_collected
from playodds.support.errors import InputError, TooLarge
from playodds.support.sizes import deep_size

# Peak use while exploring and solving, besides the states themselves.
BYTES_PER_STATE = 220
BYTES_PER_TRANSITION = 48
_BYTES_PER_FRACTION = 250
_TRANSITIONS_PER_CHUNK = 30_000  # small enough to stay in the processor's cache
# A search that has come this far is worth a second look.
_MANY_STATES, _VERY_MANY_STATES, _LONG_SECONDS = 20_000, 200_000, 2.0


@dataclass(frozen=True)
class Graph:
    players: int
    states: list[Any]
    matrix: Sparse
    """(states, states): the chance that a turn leads from one to the other."""
    exits: Sparse
    """(states, endings): the chance that a state's turn ends the game in that way."""
    endings: list[tuple[int, ...]]
    """The winners of each."""

    @cached_property
    def leaving(self) -> Array:
        """(states,): the chance that its turn ends the game."""
        return self.exits @ np.ones(len(self.endings))

    def outcomes(self) -> Sparse:
        """A new array with a column for each state, then one for each ending."""
        return sparse.csr_array(sparse.hstack([self.matrix, self.exits], format="csr"))


def explore(game: Game, budget: Budget, roots: Sequence[Hashable] = (), most_states: float = math.inf) -> Graph:
    """The graph of a game with `turn`.

    Parameters
    ----------
    game : the game.
    budget : `TooLarge` is raised as soon as the game is known not to fit.
    roots : the first states; by default the start alone.
    most_states : a further limit, for callers whose work on each state is slow.
    """
    return _Explorer(game, budget, most_states).search(roots)


def explore_exactly(game: Game, budget: Budget, most_states: float) -> tuple[Graph, list[dict[int, Any]]]:
    """As `explore`, and for each state its chances as Fractions, by the number of the next state or the ending."""
    explorer = _Explorer(game, budget, most_states)
    explorer.exact_rows = rows = list[dict[int, Any]]()
    return explorer.search(()), rows


class _Explorer:
    def __init__(self, game: Game, budget: Budget, most_states: float) -> None:
        self.game, self.budget, self.most_states = game, budget, most_states
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.endings: list[tuple[int, ...]] = []
        # An array for each chunk: every state's number of transitions, and every transition's target and chance.
        self.counts: list[Array] = []
        self.targets: list[Array] = []
        self.chances: list[Array] = []
        self.exact_rows: list[dict[int, Any]] | None = None
        self.done = self.transitions = 0
        self.chunk = 16  # states
        self.limit = math.inf  # the most states that fit, if no more transitions come
        self.measured, self.state_bytes = 0, 0.0
        self.at_least = 0.0  # states, once random playouts have been asked
        self.compares_well = False

    def search(self, roots: Sequence[Hashable]) -> Graph:
        for root in roots or [self.game.start()]:
            self.numbers[checked_start(root)] = len(self.states)
            self.states.append(root)
        watch, began = mistakes.Watch(self.game), time.thread_time()
        with seldom_collected(), progress.bar("Exploring states") as advance:
            while (first := self.done) < len(self.states):
                self._plan_chunk()
                self._read_chunk()
                watch.check(self.states[first : self.done])
                advance(self.done - first)
                began += self._look_ahead(time.thread_time() - began)
        if not self.endings and not watch.trusted:
            mistakes.require_weights_first(self.game)
        return self._graph()

    def _read_chunk(self) -> None:
        typed: list[Any] = []  # weights as the game gave them
        targets: list[int] = []
        ends: list[int] = []  # where each state's transitions end
        turn, numbered, states, limit = self.game.turn, self.numbers.setdefault, self.states, self.limit
        queue = iter(states)  # sees the states that are appended on the way
        queue.__setstate__(self.done)  # type: ignore[attr-defined]
        fresh, most, impossible, exactly = len(states), _TRANSITIONS_PER_CHUNK, 0, self.exact_rows is not None
        # This loop is most of what a large game costs beyond its own turns, so the checks come after it.
        for state in islice(queue, self.chunk):
            known = fresh
            try:
                for weight, target in () if exactly else islice(turn(state), most):
                    if weight:
                        number = numbered(target, fresh)
                        if number is fresh:
                            if isinstance(weight, float) and weights.may_be_residue(weight):
                                del self.numbers[target]
                                break
                            if type(target) is Finished or target is Finished or fresh > limit:
                                number = self._add_ending(state, target)
                            else:
                                states.append(target)
                                fresh += 1
                        typed.append(weight)
                        targets.append(number)
                    else:
                        impossible += 1
                else:
                    if len(targets) + impossible < most and not exactly:
                        ends.append(len(targets))
                        continue
            except (TypeError, ValueError) as error:
                if not isinstance(error, InputError):
                    read_turn(self.game, state, self.budget)  # names the mistake, unless it is in the game's own code
                raise
            # This turn may be too long for a chunk, or may lead somewhere only by rounding. So it is read with care.
            for undone in states[known:]:
                del self.numbers[undone]
            del states[known:], typed[ends[-1] if ends else 0 :], targets[ends[-1] if ends else 0 :]
            self._read_carefully(state, typed, targets)
            ends.append(len(targets))
            fresh = len(states)
            if len(targets) + impossible >= most / 2:
                break
        if not self.done and ends[0] < 1000:
            read_turn(self.game, states[0], self.budget)  # sees even the outcomes with no weight
        counts = np.diff(_packed(ends), prepend=0)
        self.chances.append(self._chances(typed, counts))
        self.targets.append(_packed(targets))
        self.counts.append(counts)
        self.done += len(counts)
        self.transitions += len(targets)

    def _read_carefully(self, state: Any, chances: list[Any], targets: list[int]) -> None:
        read = read_turn if self.exact_rows is None else read_turn_exactly
        row: dict[int, Any] = defaultdict(int if self.exact_rows is None else Fraction)
        for chance, target in read(self.game, state, self.budget):
            if target not in self.numbers:
                if isinstance(target, Finished) or len(self.states) > self.limit:
                    self._add_ending(state, target)
                else:
                    self.numbers[target] = len(self.states)
                    self.states.append(target)
            row[self.numbers[target]] += chance
        targets += row
        chances += [max(weights.SMALLEST_CHANCE, float(chance)) for chance in row.values()]
        if self.exact_rows is not None:
            self.exact_rows.append(row)

    def _add_ending(self, state: Any, target: Any) -> int:
        """Also where the budget stops the search, so that even a turn that yields without end is stopped."""
        if target is Finished:
            read_turn(self.game, state, self.budget)
        if not isinstance(target, Finished):
            raise self._too_large()
        self.endings.append(winning_seats(target, self.game.players, state))
        self.numbers[target] = -len(self.endings)
        return -len(self.endings)

    def _chances(self, typed: list[Any], counts: Array) -> Array:
        """Weights as probabilities. A turn that looks at all unusual is worked out on its own."""
        try:
            with np.errstate(over="ignore"):  # only the sum's type matters
                all_ints = isinstance(typed[0], Integral) and isinstance(sum(typed), Integral)
            chances = _packed(typed, "d")
        except (IndexError, TypeError, ArithmeticError, struct.error):
            all_ints, chances = False, np.full(len(typed), np.nan)
        owner = np.repeat(np.arange(len(counts)), counts)
        totals = np.bincount(owner, np.where(chances > weights.LARGEST_RESIDUE, chances, np.nan), len(counts))
        fine = np.isfinite(totals) & (totals > 0)
        if not all_ints and not (whole := abs(totals - 1) <= weights.SUM_TOLERANCE).all():
            inexact = np.fromiter((type(weight) is not int for weight in typed), bool, len(typed))
            fine &= whole | (np.bincount(owner, inexact, len(counts)) == 0)
        chances = chances / np.where(fine, totals, 1)[owner]
        ends = np.cumsum(counts)
        for row in np.flatnonzero(~fine).tolist():
            own = slice(ends[row] - counts[row], ends[row])
            chances[own] = self._unusual_chances(self.states[self.done + row], typed[own])
        return chances

    def _unusual_chances(self, state: Any, typed: list[Any]) -> list[float]:
        try:
            if all(map(weights.is_weight, typed)):
                return weights.float_chances(typed, [1] * len(typed))
        except weights.BadWeights:
            pass
        read_turn(self.game, state, self.budget)  # names the mistake
        raise InputError(f"{turn_from(state)} differs between calls. Roll no dice in it.")

    def _plan_chunk(self) -> None:
        """Count the memory so far, and from it the size of the next chunk."""
        fresh = len(self.states) - self.measured
        sample = self.states[self.measured :: max(1, fresh // 3)]
        size = sum(map(deep_size, sample)) / max(1, len(sample))
        self.state_bytes += fresh * (size + BYTES_PER_STATE)
        self.measured = len(self.states)
        spare = self.budget.bytes - self.state_bytes - self._transition_bytes()
        if spare < 0:
            raise self._too_large()
        self.limit = min(self.most_states, self.measured + spare / (size + BYTES_PER_STATE))
        branching = max(1.0, self.transitions / max(1, self.done))
        # Chunks grow slowly and shrink for big states, so that a state that swells is measured in time.
        affordable = min(0.8 * _TRANSITIONS_PER_CHUNK, self.budget.bytes / 200 / (size + 1)) / branching
        self.chunk = max(1, int(min(2 * self.chunk, affordable)))

    def _transition_bytes(self) -> float:
        return self.transitions * (BYTES_PER_TRANSITION if self.exact_rows is None else _BYTES_PER_FRACTION)

    def _look_ahead(self, seconds: float) -> float:
        """After `seconds` of searching: give up now on what cannot succeed. Return the seconds that this took."""
        began, found = time.thread_time(), len(self.states)
        if found > _MANY_STATES and not self.compares_well:
            mistakes.require_equal_states(self.game, self.states[: self.done])
            self.compares_well = True
        if self.done == found or (found < _VERY_MANY_STATES and seconds < _LONG_SECONDS):
            return 0.0
        seconds_per_state = seconds / self.done
        if not self.at_least and found > 1000:  # with fewer, the turns are so slow that playouts would be too
            # Turns near the start may have more outcomes than most, so only half of theirs are counted on.
            bytes_per_state = self.state_bytes / self.measured + self._transition_bytes() / self.done / 2
            fitting = min(self.most_states, self.budget.bytes / bytes_per_state)
            worth_waiting = self.budget.seconds / seconds_per_state
            self.at_least = states_at_least(self.game, self.budget, min(fitting, worth_waiting), seconds_per_state)
            if self.at_least > fitting:
                raise self._too_large()
        expected = max(found, self.at_least) * seconds_per_state
        self.budget.require(f"Exploring {name_of(self.game)}", seconds=expected)
        progress.expect(f"Exploring {name_of(self.game)}", expected, at_least=True)
        return time.thread_time() - began

    def _too_large(self) -> TooLarge:
        if not self.compares_well:
            mistakes.require_equal_states(self.game, self.states[: self.done])
        count = max(len(self.states) - 1, _rounded_down(self.at_least))
        found, budget = f"{name_of(self.game)} has more than {count:,} states", f"{self.budget.bytes / GB:.3g} GB"
        if max(len(self.states), self.at_least) > self.most_states:
            return TooLarge(
                f"{found}, which would take too long this way. "
                "Add --insist (in Python, insist=True) to wait for it, or simulate."
            )
        return TooLarge(
            f"{found}, perhaps endlessly many, which is beyond the budget of {budget}. "
            "Raise it with --memory (in Python, memory=), or simulate."
        )

    def _graph(self) -> Graph:
        self.numbers = {}
        size = len(self.states)
        targets, chances = np.concatenate(self.targets), np.concatenate(self.chances)
        bounds = np.append(0, np.cumsum(np.concatenate(self.counts)))
        self.targets, self.chances = [], []
        over = np.flatnonzero(targets < 0)
        sources = np.searchsorted(bounds, over, "right") - 1
        exits = sparse.csr_array((chances[over], (sources, -1 - targets[over])), (size, len(self.endings)))
        exits.eliminate_zeros()
        chances[over] = targets[over] = 0
        matrix = sparse.csr_array((chances, targets, bounds.astype(np.int32)), (size, size))
        matrix.eliminate_zeros()
        matrix.sum_duplicates()
        return Graph(int(self.game.players), self.states, matrix, exits, self.endings)


def _rounded_down(count: float) -> int:
    """To two digits."""
    step = 10 ** max(0, len(str(int(count))) - 2)
    return int(count) // step * step


def _packed(numbers: list[Any], kind: str = "i") -> Array:
    """Several times as fast as np.array."""
    return np.frombuffer(struct.pack(f"{len(numbers)}{kind}", *numbers), kind)
