"""Find every state that a game can reach, and the chances between them.

States are numbered from 0 in the order in which a breadth-first search finds them, and endings from -1 downward.
A *transition* is one outcome of one state's turn.
"""

import math
import struct
import time
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from playodds.engines.graph.graph import CHANCE, Graph, Label, Labels
from playodds.engines.sizing import states_at_least
from playodds.model import mistakes, weights
from playodds.model.game import Finished, Game, winning_seats
from playodds.model.keys import name_of
from playodds.model.turns import checked_start, read_turn, read_turn_exactly, turn_from
from playodds.support.arrays import Array
from playodds.support.budget import (
    EXPLORING,
    EXPLORING_STATES,
    GB,
    MORE_MEMORY,
    MORE_TIME,
    Budget,
    over_budget,
    solving,
)
from playodds.support.collection import seldom_collected
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message, grouped, local_digits
from playodds.support.sizes import deep_size

# Peak use while exploring and solving, besides the states themselves.
BYTES_PER_STATE = 220
BYTES_PER_TRANSITION = 48
_BYTES_PER_FRACTION = 250
_MOST_STATES_IN_FRACTIONS = 1_000_000
_TRANSITIONS_PER_CHUNK = 30_000  # small enough to stay in the processor's cache
# A search that has come this far is worth a second look.
_MANY_STATES, _VERY_MANY_STATES, _LONG_SECONDS = 20_000, 200_000, 2.0

TOO_MANY_TO_WAIT_FOR = Message("{game} has more than {count} states, which would take too long this way.")
TOO_MANY_TO_HOLD = Message(
    "{game} has more than {count} states, perhaps endlessly many, which is beyond the budget of {size}."
)
ROLLS_DICE = Message("{turn} differs between calls. Roll no dice in it.")


def explore(
    game: Game, budget: Budget, starts: Sequence[Hashable], most_states: float, exactly: bool
) -> tuple[Graph, list[Any]]:
    """The graph of a game with `turn`, whose positions are numbers in the list of its states.

    Parameters
    ----------
    game : the game.
    budget : `TooLarge` is raised as soon as the game is known not to fit.
    starts : the first states; if there are none, the start alone.
    most_states : a further limit, for games whose turns are slow.
    exactly : whether the chances are read as Fractions.
    """
    if exactly and not budget.insists:
        most_states = min(most_states, _MOST_STATES_IN_FRACTIONS)
    explorer = _Explorer(game, budget, most_states, exactly)
    return explorer.search(starts or [game.start()]), explorer.states


class _Chunk:
    """The turns of some states in a row."""

    def __init__(self) -> None:
        self.weights: list[Any] = []  # by transition, as the game gave them
        self.targets: list[int] = []
        self.ends: list[int] = []  # by state: where its transitions end
        self.impossible = 0  # outcomes with the weight 0


class _Explorer:
    def __init__(self, game: Game, budget: Budget, most_states: float, exactly: bool) -> None:
        self.game, self.budget, self.most_states, self.exactly = game, budget, most_states, exactly
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.endings: dict[tuple[int, ...], int] = {}
        # An array for each chunk: every state's number of transitions, and every transition's target and code.
        self.counts: list[Array] = []
        self.targets: list[Array] = []
        self.codes: list[Array] = []
        self.chances: list[Array] = []  # each chunk's distinct ones, in the order of their codes
        self.done = self.transitions = self.labels = 0
        self.chunk = 16  # states
        self.limit = math.inf  # the most states that fit, if no more transitions come
        self.measured, self.state_bytes = 0, 0.0
        self.at_least = 0.0  # states, once random playouts have been asked
        self.compares_well = False

    def search(self, starts: Sequence[Hashable]) -> Graph:
        for start in starts:
            self.numbers[checked_start(start)] = len(self.states)
            self.states.append(start)
        watch, began = mistakes.Watch(self.game), time.thread_time()
        with seldom_collected(), solving(EXPLORING_STATES) as advance:
            while (first := self.done) < len(self.states):
                self._plan_chunk()
                self._read_chunk()
                watch.check(self.states[first : self.done])
                advance(self.done - first)
                began += self._look_ahead(time.thread_time() - began)
        if not self.endings and not watch.trusted:
            mistakes.require_weights_first(self.game)
        return self._graph(len(starts))

    def _read_chunk(self) -> None:
        """Turns are read quickly, until one needs care: it may be too long, or lead somewhere only by rounding."""
        chunk, states = _Chunk(), self.states
        queue = iter(states)  # sees the states that are appended on the way
        queue.__setstate__(self.done)  # type: ignore[attr-defined]
        waiting = islice(queue, self.chunk)
        for state in waiting if self.exactly else self._read_quickly(waiting, chunk):
            self._read_carefully(state, chunk)
            if len(chunk.targets) + chunk.impossible >= _TRANSITIONS_PER_CHUNK / 2:
                break
        if not self.done and chunk.ends[0] < 1000:
            read_turn(self.game, states[0], self.budget)  # sees even the outcomes with no weight
        counts = np.diff(_packed(chunk.ends), prepend=0)
        if self.exactly:
            distinct, codes = _distinct_fractions(chunk.weights)
        else:
            distinct, codes = _distinct_floats(self._chances(chunk.weights, counts))
        self.codes.append(codes.astype(np.uint32) + np.uint32(self.labels))
        self.chances.append(distinct)
        self.targets.append(_packed(chunk.targets))
        self.counts.append(counts)
        self.done += len(counts)
        self.transitions += len(chunk.targets)
        self.labels += len(distinct)

    def _read_quickly(self, waiting: Iterator[Any], chunk: _Chunk) -> Iterator[Any]:
        """Add the turns of the `waiting` states to the chunk, and yield those states whose turn was put back.

        This loop is most of what a large game costs beyond its own turns, so weights are checked after it.
        """
        turn, number_of, states, limit = self.game.turn, self.numbers.setdefault, self.states, self.limit
        typed, targets, ends, most = chunk.weights, chunk.targets, chunk.ends, _TRANSITIONS_PER_CHUNK
        next_number = len(states)
        for state in waiting:
            states_before = next_number
            try:
                for weight, target in islice(turn(state), most):
                    if not weight:
                        chunk.impossible += 1
                        continue
                    number = number_of(target, next_number)
                    if number is next_number:  # the target is new
                        if isinstance(weight, float) and weights.may_be_residue(weight):
                            del self.numbers[target]
                            break
                        if type(target) is Finished or target is Finished or next_number > limit:
                            number = self._add_ending(state, target)
                        else:
                            states.append(target)
                            next_number += 1
                    typed.append(weight)
                    targets.append(number)
                else:
                    if len(targets) + chunk.impossible < most:
                        ends.append(len(targets))
                        continue
            except (TypeError, ValueError) as error:
                if not isinstance(error, InputError):
                    read_turn(self.game, state, self.budget)  # names the mistake, unless it is in the game's own code
                raise
            self._put_back(chunk, states_before)
            yield state
            next_number = len(states)

    def _put_back(self, chunk: _Chunk, states_before: int) -> None:
        """Forget what the last turn has added."""
        for state in self.states[states_before:]:
            del self.numbers[state]
        transitions_before = chunk.ends[-1] if chunk.ends else 0
        del self.states[states_before:], chunk.weights[transitions_before:], chunk.targets[transitions_before:]

    def _read_carefully(self, state: Any, chunk: _Chunk) -> None:
        row: dict[int, Any] = {}
        for chance, target in (read_turn_exactly if self.exactly else read_turn)(self.game, state, self.budget):
            if target not in self.numbers:
                if isinstance(target, Finished) or len(self.states) > self.limit:
                    self._add_ending(state, target)
                else:
                    self.numbers[target] = len(self.states)
                    self.states.append(target)
            number = self.numbers[target]
            row[number] = row[number] + chance if number in row else chance
        chunk.targets += row
        chunk.weights += row.values()
        chunk.ends.append(len(chunk.targets))

    def _add_ending(self, state: Any, target: Any) -> int:
        """Also where the budget stops the search, so that even a turn that yields without end is stopped."""
        if target is Finished:
            read_turn(self.game, state, self.budget)
        if not isinstance(target, Finished):
            raise self._too_large()
        winners = winning_seats(target, self.game.players, state)
        self.numbers[target] = self.endings.setdefault(winners, -1 - len(self.endings))
        return self.numbers[target]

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
        raise InputError(ROLLS_DICE(turn=turn_from(state)))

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
        return self.transitions * (BYTES_PER_TRANSITION if not self.exactly else _BYTES_PER_FRACTION)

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
        self.budget.begin(EXPLORING(game=name_of(self.game)), seconds=expected)
        return time.thread_time() - began

    def _too_large(self) -> TooLarge:
        if not self.compares_well:
            mistakes.require_equal_states(self.game, self.states[: self.done])
        count = max(len(self.states) - 1, _rounded_down(self.at_least))
        found = {"game": name_of(self.game), "count": grouped(count)}
        if max(len(self.states), self.at_least) > self.most_states:
            return over_budget(TOO_MANY_TO_WAIT_FOR(**found), MORE_TIME)
        return over_budget(
            TOO_MANY_TO_HOLD(**found, size=local_digits(f"{self.budget.bytes / GB:.3g} GB")), MORE_MEMORY
        )

    def _graph(self, starts: int) -> Graph:
        self.numbers = {}
        size, endings, chances = len(self.states), len(self.endings), np.concatenate(self.chances)
        targets, codes = np.concatenate(self.targets), np.concatenate(self.codes)
        bounds = np.cumsum(np.concatenate([np.zeros(endings + 1, int), *self.counts]))
        self.targets, self.codes = [], []
        if not chances.all():  # what rounding left has become 0
            possible = chances[codes] > 0
            bounds, targets, codes = np.append(0, np.cumsum(possible))[bounds], targets[possible], codes[possible]
        if self.exactly:
            labels = Labels.of([Label(chance, ends_turn=True) for chance in chances])
        else:
            labels = Labels(chances, np.ones(len(chances), bool), events={}, exact=[])
        return Graph(
            endings=list(self.endings),
            owners=np.full(endings + size, CHANCE, np.int8),
            bounds=bounds.astype(np.uint32),
            targets=np.where(targets < 0, ~targets, targets + endings).view(np.uint32),
            codes=codes.astype(np.uint16 if len(chances) <= 2**16 else np.uint32),
            labels=labels,
            roots=np.arange(endings, endings + size, dtype=np.uint32),
            positions=np.arange(size, dtype=np.int32)[:, None],
            choice_keys=np.zeros(0, np.uint64),
            choice_nodes=np.zeros(0, np.uint32),
            starts=starts,
        )


def _distinct_floats(chances: Array) -> tuple[Array, Array]:
    """As np.unique with its inverse, which would take several times as long."""
    distinct = np.unique(chances)
    return distinct, distinct.searchsorted(chances)


def _distinct_fractions(chances: list[Fraction]) -> tuple[Array, Array]:
    """Fractions are slow to sort and to hash."""
    known: dict[tuple[int, int], int] = {}
    codes = [known.setdefault(chance.as_integer_ratio(), len(known)) for chance in chances]
    return np.array([Fraction(*ratio) for ratio in known], object), np.array(codes)


def _rounded_down(count: float) -> int:
    """To two digits."""
    step = 10 ** max(0, len(str(int(count))) - 2)
    return int(count) // step * step


def _packed(numbers: list[Any], kind: str = "i") -> Array:
    """Several times as fast as np.array."""
    return np.frombuffer(struct.pack(f"{len(numbers)}{kind}", *numbers), kind)
