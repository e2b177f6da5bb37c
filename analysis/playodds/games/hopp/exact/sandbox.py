"""The sandboxes of Hopp und Hui!, in layers by the number of toys taken.

Colours are interchangeable, so they are kept sorted, and those open to nobody are merged into one pile.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from playodds.games.hopp.exact.endings import leader_masks
from playodds.games.hopp.plain_setup import Setup
from playodds.games.hopp.styles import Colour, aimed_at
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import DEFAULT_MEMORY, GB, Budget
from playodds.support.errors import TooLarge

# The colours that still matter, and the toys in the pile.
Pattern = tuple[tuple[Colour, ...], int]
# Gives each sandbox a small number that remembers its past: (toys by seat, the tags before, toys taken).
Tagger = Callable[[Array, Array, int], Array]

MOST_PATTERNS = 120_000  # at the default budget: patterns are found in Python, at about 25,000 a second
TAGS = 256


@dataclass(frozen=True)
class Choices:
    """One layer of patterns. An *option* is one of a pattern's colours, or last, its pile.

    `targets[seat, pattern, option]` is a pattern of the next layer, -1 if no such toy is left, or -2 for a set.
    `chances[seat][toys to take - 1][pattern, option]` is how the seat chooses; None for a best seat.
    """

    patterns: list[Pattern]
    targets: Array
    chances: list[list[Array] | None]


@dataclass(frozen=True)
class Layer:
    """Sandboxes: patterns with each seat's toys in all. The first `live` play on; the rest are over."""

    patterns: Array
    held: Array
    tags: Array
    live: int
    set_winners: Array
    """For each sandbox that is over: the seat that completed a set, or -1."""
    targets: Array
    """By seat, live sandbox and option: a sandbox of the next layer, or -1."""

    def winners(self) -> Array:
        """For each sandbox that is over, a bit for each winner."""
        return np.where(self.set_winners < 0, leader_masks(self.held[self.live :]), 1 << self.set_winners.clip(0))


class Patterns:
    """Every pattern that the seats' styles can lead to. The toddler game is a sandbox that is all pile."""

    def __init__(self, setup: Setup, budget: Budget) -> None:
        self.players, self.set_size, self.styles = setup.players, setup.set_size, setup.picks
        colours, pips, self.held = setup.colours, setup.handful_die, np.array(setup.held)
        # A best seat breaks ties by colour, so it has to see how many there are.
        self.merging = not setup.best_seats
        self.toys, self.options = sum(colour.left for colour in colours), len(colours) + 1
        self.handfuls = np.bincount(np.minimum(pips, self.toys))[1:] / len(pips)
        """`handfuls[k]` is the chance that a slide brings k + 1 toys."""
        self._most = math.inf if budget.insists else MOST_PATTERNS * max(1.0, budget.bytes / (DEFAULT_MEMORY * GB))
        self._budget, self._taken = budget, cache(self._take)
        self._require(self._fewest_patterns(colours))
        self._layers: list[Choices] = []
        self._next = [self.pattern_of([colour.reduced(self.set_size) for colour in colours], 0)]
        self._found = 1

    def __getitem__(self, taken: int) -> Choices:
        while len(self._layers) <= taken:
            self._layers.append(self._grow())
        return self._layers[taken]

    def number_of(self, colours: Sequence[Colour], taken: int) -> int:
        return self[taken].patterns.index(self.pattern_of([colour.reduced(self.set_size) for colour in colours], 0))

    def _grow(self) -> Choices:
        patterns, numbers = self._next, dict[Pattern, int]()
        targets = np.full((self.players, len(patterns), self.options), -1, np.int32)
        chances: list[list[Array] | None] = []
        for seat, style in enumerate(self.styles):
            kinds = len(self.handfuls) if style == "blocker" else 1  # only a blocker looks at the handful
            weights = np.array([self._weights(p, seat, k + 1) for k in range(kinds) for p in patterns], float)
            weights = weights.reshape(kinds, len(patterns), self.options)
            rows, options = np.nonzero(weights.any(axis=0))
            following = [
                self._after(patterns[row], seat, option)
                for row, option in zip(rows.tolist(), options.tolist(), strict=True)
            ]
            targets[seat, rows, options] = [numbers.setdefault(p, len(numbers)) if p else -2 for p in following]
            weights /= weights.sum(axis=2, keepdims=True)
            chances.append(None if style == "best" else list(weights) * (len(self.handfuls) // kinds))
            self._require(self._found + len(numbers))
        self._next, self._found = list(numbers), self._found + len(numbers)
        return Choices(patterns, targets, chances)

    def _weights(self, pattern: Pattern, seat: int, to_take: int) -> list[int]:
        colours, pile = pattern
        style = self.styles[seat]
        if style != "best" and (aims := aimed_at(style, colours, seat, to_take, self.set_size)):
            return [option in aims for option in range(self.options)]
        return [colour.left for colour in colours] + [0] * (self.options - 1 - len(colours)) + [pile]

    def _after(self, pattern: Pattern, seat: int, option: int) -> Pattern | None:
        """None if the toy completes a set."""
        colours, pile = pattern
        if option == self.options - 1:
            return colours, pile - 1
        taken = self._taken(colours[option], seat)
        if taken.held[seat] == self.set_size:
            return None
        return self.pattern_of([*colours[:option], *colours[option + 1 :], taken], pile)

    def _take(self, colour: Colour, seat: int) -> Colour:
        return colour.taken_by(seat).reduced(self.set_size)

    def pattern_of(self, colours: list[Colour], pile: int) -> Pattern:
        if self.merging:
            closed = [colour for colour in colours if colour.left + max(colour.held) < self.set_size]
            for colour in closed:
                colours.remove(colour)
                pile += colour.left
        return tuple(sorted(colours)), pile

    def _fewest_patterns(self, colours: Sequence[Colour]) -> float:
        """Seats that may take any toy bring about every mix of what they can do to each colour."""
        free = [seat for seat, style in enumerate(self.styles) if style in ("blind", "best")]
        count = 1.0
        for colour, copies in Counter(colours).items():
            kinds, frontier = {colour}, {colour}
            while frontier and len(kinds) < 20_000:
                frontier = {self._taken(c, seat) for c in frontier for seat in free if c.left}
                frontier = {c for c in frontier if max(c.held) < self.set_size <= c.left + max(c.held)}
                kinds |= frontier
            count = min(1e30, count * min(10**30, math.comb(len(kinds) + copies - 1, copies)))
        return count

    def _require(self, patterns: float) -> None:
        per_pattern = 300 + self.players * self.options * (4 + 8 * len(self.handfuls))
        self._budget.require("The exact answer", patterns * per_pattern)
        if patterns > self._most:
            raise TooLarge(
                f"The colours can lie in more than {self._most:,.0f} ways, too many for an exact answer. "
                "Raise the budget with --memory, add --insist (in Python, memory= and insist=True), or simulate."
            )

    def layers(self, *, totals: bool = True, tagger: Tagger | None = None) -> Iterator[Layer]:
        """The sandboxes. Without `totals` they are just the patterns, which is all that the length needs."""
        base = self.toys + 1
        place_value = base ** np.arange(self.players) * totals
        span = base**self.players * TAGS
        keys, live = np.zeros(1, np.int64), 1
        for taken in range(self.toys + 1):
            patterns, codes, tags = keys // span, keys % span // TAGS, keys % TAGS
            held = self.held + codes[:, None] // base ** np.arange(self.players) % base
            known = len(self._next if taken == len(self._layers) else self[taken].patterns)
            live = int(np.searchsorted(patterns, known)) if taken < self.toys else 0
            set_winners = (patterns[live:] - known).clip(-1)
            targets = np.full((self.players, live, self.options), -1, np.int32)
            if live:
                onward = self[taken].targets[:, patterns[:live]].astype(np.int64)
                # Sets come after the next layer's patterns, one for each seat.
                sets = self[taken].targets.max(initial=-1) + 1 + np.arange(self.players)[:, None, None]
                possible = onward != -1
                onward = np.where(onward == -2, sets, onward) * span
                for seat in range(self.players):
                    now = held[:live] + np.eye(self.players, dtype=int)[seat]
                    now_tags = tagger(now, tags[:live], taken + 1) if tagger else 0
                    onward[seat] += ((codes[:live] + place_value[seat]) * TAGS + now_tags)[:, None]
                keys, targets[possible] = np.unique(onward[possible], return_inverse=True)
            yield Layer(patterns, held.astype(np.int16), tags, live, set_winners, targets)
            if not live:
                return

    def picks(self, taken: int, layer: Layer, seat: int, to_take: int, width: int) -> Sparse:
        """The chances that a seat with a simple style takes a toy from each sandbox to each of the next."""
        chances = self[taken].chances[seat]
        assert chances is not None
        weights = chances[to_take - 1][layer.patterns[: layer.live]]
        rows, options = np.nonzero(weights)
        return sparse.csr_array(
            (weights[rows, options], (rows, layer.targets[seat, rows, options])), (layer.live, width)
        )
