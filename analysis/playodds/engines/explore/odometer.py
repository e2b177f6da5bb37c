"""Find every way that one call of `play` can go.

`play` is run again and again from the same position. Each roll, draw and choice is a *wheel* of an odometer:
a run reads the wheels in order, and the last wheel that can still turn is turned on for the next run.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from playodds.engines.graph.graph import CHANCE, UNSEEN
from playodds.engines.graph.policy_table import choice_trail, mixed
from playodds.model.scripts import mistakes
from playodds.model.scripts.pools import Pool, copies_of
from playodds.model.scripts.referee import Referee
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.totals import Total
from playodds.model.scripts.turn import Script
from playodds.model.weights import BadWeights, as_fraction
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message

MOST_WHEELS = 400
MOST_READINGS = 4_000_000  # of wheels, over all runs of one call
_READINGS_BEFORE_SAMPLING, _SAMPLES = 100_000, 40

TOO_DEEP = Message(
    "one call of play rolls or chooses over {count} times. "
    "A loop that has no fixed end belongs outside play: keep what it needs in the state, and call turn.again()."
)
TOO_MANY_SETUPS = Message(
    "setup can shuffle and deal in too many ways to list them all. "
    "With a small deck, it may help to deal in play, a card to a call with turn.again(), and to keep each hand sorted."
)
TOO_MANY_HANDS = Message(
    "setup can shuffle and deal in too many ways to list them all. Try fewer cards, and turn.deal without a shuffle."
)
TOO_MANY_WAYS = Message(
    "one call of play can go too many ways to list. Roll several dice at once with turn.roll_many(count). "
    "Or split the call: keep what matters so far in the state, and call turn.again()."
)
DIFFERS = Message("play goes differently from one run to the next. Take all luck from turn, and keep all memory in s.")

Events = tuple[tuple[Total, Any], ...]
Step = tuple[int, bool, Events]  # the target, whether the turn ends, and what was counted
Ratio = tuple[int, int]  # a chance: much quicker than a Fraction
Edges = tuple[tuple[Step, Ratio], ...]
CERTAIN = (1, 1)
_BLIND: Events = ((UNSEEN, 1),)  # what leads from one seat to the next in `choose_together`


@dataclass(slots=True)
class Wheel:
    size: int
    indices: Sequence[int]
    """The outcomes that can happen."""
    weights: Sequence[int] | None = None
    total: int = 1
    turned: int = 0


@dataclass(slots=True)
class _Choice:
    """An open choice that is being explored, with what led to it from the one before."""

    depth: int
    seat: int
    key: int
    chance: Ratio
    events: Events
    options: list[tuple[Step, Ratio]] = field(default_factory=list)
    outcomes: dict[Step, Ratio] = field(default_factory=dict)
    """Those of the current option."""


class Odometer(Referee):
    """Nodes are handed to `add_node(owner, edges)`, and keys to `add_key(key, node)`.

    `add_node` and `target_of(position, winners)` return numbers of the caller's choosing. With `exactly`, a weight
    that is no simple fraction is refused.
    """

    def __init__(
        self,
        game: Script,
        strategies: Strategies,
        target_of: Callable[[Position, tuple[int, ...] | None], int],
        add_node: Callable[[int, Edges], int],
        add_key: Callable[[int, int], None],
        exactly: bool = False,
    ) -> None:
        super().__init__(game, strategies)
        self._exactly = exactly
        self._target_of, self._add_node, self._add_key = target_of, add_node, add_key

    def expand(self, position: Position) -> None:
        """Add the nodes of one call, its root last."""
        wheels: list[Wheel] = []
        choices = [_Choice(-1, CHANCE, 0, CERTAIN, ())]  # the first stands for the call itself
        self._wheels, self._choices, self._readings = wheels, choices, 0
        self._made: dict[tuple[int, Edges], int] = {}
        self._key: int | None = None
        self._most_readings = _READINGS_BEFORE_SAMPLING
        while True:
            self._depth, self._numerator, self._denominator = 0, 1, 1
            target = self._target_of(self.call(position), self.winners)
            if self._depth != len(wheels):
                raise mistakes.at_position(self.game, self.layout, position, DIFFERS())
            _add(choices[-1].outcomes, (target, self.ends_turn, self.noted), (self._numerator, self._denominator))
            self._readings += self._depth
            if not self._turn_on():
                break
        edges = tuple(choices[0].outcomes.items())
        (target, _, events), _ = edges[0]
        if not _is_certain(edges) or events or target not in self._made.values():  # else the call begins with a choice
            self._add_node(CHANCE, edges)

    def _turn_on(self) -> bool:
        """Set the wheels for the next run, closing the options and choices that are done. False after the last."""
        wheels, choices = self._wheels, self._choices
        while wheels:
            wheel, choice = wheels[-1], choices[-1]
            is_choice = choice.depth == len(wheels) - 1
            if is_choice:
                edges, choice.outcomes = tuple(choice.outcomes.items()), {}
                step = edges[0][0] if _is_certain(edges) else (self._node(CHANCE, edges), False, ())
                choice.options.append((step, CERTAIN))
            wheel.turned += 1
            if wheel.turned < len(wheel.indices):
                return True
            wheels.pop()
            if is_choice:
                choices.pop()
                node = (self._add_node if choice.events is _BLIND else self._node)(choice.seat, tuple(choice.options))
                self._add_key(choice.key, node)
                _add(choices[-1].outcomes, (node, False, choice.events), choice.chance)
        return False

    def _node(self, owner: int, edges: Edges) -> int:
        if (owner, edges) not in self._made:
            self._made[owner, edges] = self._add_node(owner, edges)
        return self._made[owner, edges]

    def evenly(self, count: int) -> int:
        if self._depth == len(self._wheels):
            self._mount(Wheel(count, range(count), None, count))
        return self._read(count)

    def by_weight(self, weights: list[Any]) -> int:
        if self._depth == len(self._wheels):
            self._mount(Wheel(len(weights), *_whole_weights(self._exactly, *weights)))
        return self._read(len(weights))

    def face_of(self, faces: Sequence[Any]) -> int:
        if self._depth == len(self._wheels):
            self._mount(Wheel(len(faces), *_whole_weights(self._exactly, *copies_of(faces))))
        return self._read(len(faces))

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        pool = Pool.of(count, faces)
        size = min(pool.size, MOST_READINGS + 1)  # which is refused
        indices, ways = pool.combination(self.evenly(size))
        self._numerator, self._denominator = self._numerator * ways, self._denominator // size * pool.ways
        return indices

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self._depth == len(self._wheels):
            if self._key is None:
                self._key = mixed(0, self.position)
            key = mixed(self._key, choice_trail(self.trail, seat, self.together))
            chance, events = (self._numerator, self._denominator), _BLIND if self.together > 1 else self.noted
            self._choices.append(_Choice(self._depth, seat, key, chance, events))
            self._mount(Wheel(len(options), range(len(options))))
        self._numerator, self._denominator, self.noted = 1, 1, ()
        return self._read(len(options))

    def _mount(self, wheel: Wheel) -> None:
        if self._depth == MOST_WHEELS:
            raise TooLarge(TOO_DEEP(count=MOST_WHEELS))
        readings = self._readings + len(wheel.indices)
        if MOST_READINGS >= readings > self._most_readings:
            is_hopeless = _Sampler(self.game, self.strategies).is_hopeless(self.position)
            self._most_readings = 0 if is_hopeless else MOST_READINGS
        if readings > self._most_readings:
            of_setup = TOO_MANY_HANDS if self.secrets.private else TOO_MANY_SETUPS
            raise TooLarge(of_setup() if self.in_setup else TOO_MANY_WAYS())
        self._wheels.append(wheel)

    def _read(self, size: int) -> int:
        wheel = self._wheels[self._depth]
        if wheel.size != size:
            raise InputError(DIFFERS())
        self._depth += 1
        self._denominator *= wheel.total
        if wheel.weights:
            self._numerator *= wheel.weights[wheel.turned]
        return wheel.indices[wheel.turned]


class _Sampler(Referee):
    """Estimates a call's readings by one random run: their number, times the product of the wheels' sizes.

    That is right on average (Knuth, 1975), so at most every other estimate is double the truth or more.
    """

    def is_hopeless(self, position: Position) -> bool:
        self._dice = random.Random(0)
        return all(self._estimate(position) > 2 * MOST_READINGS for _ in range(_SAMPLES))

    def _estimate(self, position: Position) -> int:
        self._sizes: list[int] = []
        self.call(position)
        return len(self._sizes) * math.prod(self._sizes)

    def evenly(self, count: int) -> int:
        if len(self._sizes) == MOST_WHEELS:
            raise TooLarge(TOO_DEEP(count=MOST_WHEELS))
        self._sizes.append(count)
        return self._dice.randrange(count)

    def by_weight(self, weights: list[Any]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight]
        return possible[self.evenly(len(possible))]

    def face_of(self, faces: Sequence[Any]) -> int:
        return self.by_weight(list(copies_of(faces)))

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        pool = Pool.of(count, faces)
        return pool.combination(self.evenly(pool.size))[0]

    def open_choice(self, options: list[Any], seat: int) -> int:
        return self.evenly(len(options))


def _is_certain(edges: Edges) -> bool:
    """A lone edge is not, where a replay has left the others out."""
    numerator, denominator = edges[0][1]
    return numerator == denominator


def _add(outcomes: dict[Step, Ratio], step: Step, chance: Ratio) -> None:
    if before := outcomes.get(step):
        common = math.lcm(before[1], chance[1])
        chance = before[0] * (common // before[1]) + chance[0] * (common // chance[1]), common
    outcomes[step] = chance


@lru_cache(4096, typed=True)
def _whole_weights(exactly: bool, *weights: Any) -> tuple[list[int], list[int], int]:
    """The indices that can come up, their weights as whole numbers, and the sum of those."""
    indices = [index for index, weight in enumerate(weights) if weight]
    try:
        fractions = [as_fraction(weights[index], exactly) for index in indices]
    except BadWeights as mistake:
        raise InputError(f"turn.draw {mistake}") from None
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    wholes = [int(fraction * scale) for fraction in fractions]
    return indices, wholes, sum(wholes)
