"""Every pattern of colours that the seats' styles can lead to, layer by layer.

Colours are interchangeable, so a pattern keeps them sorted. Toys that can no longer be part of a set are left out of
the hands, and colours that are open to nobody are merged into one *pile*. The toddler game is all pile.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.styles import Colour, aimed_at
from playodds.support.arrays import Array
from playodds.support.budget import DEFAULT_MEMORY, EXACT_ANSWER, GB, Budget, over_budget
from playodds.support.messages import Message, local_digits

# The colours that still matter, and the toys in the pile.
Pattern = tuple[tuple[Colour, ...], int]

NO_TOY, COMPLETES_SET = -1, -2
MOST_PATTERNS = 120_000  # at the default budget: patterns are found in Python, at about 25,000 a second
# Finding the patterns may take this much even on a smaller budget, so that a refusal can name the whole need.
_BYTES_TO_COUNT = 0.1 * GB

TOO_MANY_WAYS = Message("The colours can lie in more than {most} ways, too many for an exact answer.")
RAISE_BOTH = Message("Raise the budget with --memory, add --insist (in Python, memory= and insist=True)")


@dataclass(frozen=True)
class PatternLayer:
    patterns: Sequence[Any]
    following: int
    """The number of patterns in the next layer."""
    targets: Array
    """(seats, patterns, options): the next layer's pattern after the seat takes that, NO_TOY or COMPLETES_SET."""
    chances: list[list[Array] | None]
    """`chances[seat][toys to take - 1]` is (patterns, options): how the seat chooses. None for a best seat."""


class ColourPatterns:
    """A pattern's options are its colours, and last its pile."""

    def __init__(self, setup: PlainSetup, budget: Budget) -> None:
        self._setup, self._budget = setup, budget
        self._options, self._set_size = len(setup.colours) + 1, setup.set_size
        # A best seat breaks ties by colour, so it has to see how many there are.
        self._merges = not setup.best_seats
        self._after_taking = cache(lambda colour, seat: colour.taken_by(seat).reduced(setup.set_size))

    def pattern_of(self, colours: Sequence[Colour]) -> Pattern:
        return self._tidied([colour.reduced(self._set_size) for colour in colours], 0)

    def layers(self) -> Iterator[PatternLayer]:
        require_patterns(self._setup, self._budget, self.fewest())
        patterns, found = [self.pattern_of(self._setup.colours)], 1
        while True:
            following: dict[Pattern, int] = {}
            targets, chances = [], []
            for seat, style in enumerate(self._setup.picks):
                by_handful = self._chances(patterns, seat)
                targets.append(self._targets(patterns, seat, np.any(by_handful, axis=0), following))
                chances.append(None if style == "best" else by_handful)
                require_patterns(self._setup, self._budget, found + len(following))
            yield PatternLayer(patterns, len(following), np.array(targets), chances)
            patterns, found = list(following), found + len(following)

    def fewest(self) -> float:
        """A lower bound: seats that may take any toy bring about every mix of what they can do to each colour."""
        free = [seat for seat, style in enumerate(self._setup.picks) if style in ("blind", "best")]
        count = 1.0
        for colour, copies in Counter(self._setup.colours).items():
            kinds, frontier = {colour}, {colour}
            while frontier and len(kinds) < 20_000:
                frontier = {self._after_taking(kind, seat) for kind in frontier for seat in free if kind.left}
                frontier = {kind for kind in frontier if max(kind.held) < self._set_size <= kind.left + max(kind.held)}
                kinds |= frontier
            count = min(1e30, count * min(10**30, math.comb(len(kinds) + copies - 1, copies)))
        return count

    def _chances(self, patterns: list[Pattern], seat: int) -> list[Array]:
        """As in `PatternLayer`. A best seat may take whatever a blind one may."""

        def chances(to_take: int) -> Array:
            weights = np.array([self._weights(pattern, seat, to_take) for pattern in patterns], float)
            return weights / weights.sum(axis=1, keepdims=True)

        largest = len(self._setup.handfuls)
        if self._setup.picks[seat] == "blocker":  # the only style that looks at the size of its handful
            return [chances(to_take) for to_take in range(1, largest + 1)]
        return [chances(1)] * largest

    def _weights(self, pattern: Pattern, seat: int, to_take: int) -> list[int]:
        colours, pile = pattern
        style = self._setup.picks[seat]
        if style != "best" and (aims := aimed_at(style, colours, seat, to_take, self._set_size)):
            return [option in aims for option in range(self._options)]
        return [colour.left for colour in colours] + [0] * (self._options - 1 - len(colours)) + [pile]

    def _targets(self, patterns: list[Pattern], seat: int, possible: Array, following: dict[Pattern, int]) -> Array:
        """(patterns, options). New patterns get their numbers in `following`."""
        targets = np.full(possible.shape, NO_TOY, np.int32)
        reached = (self._after(patterns[row], seat, option) for row, option in np.argwhere(possible).tolist())
        targets[possible] = [following.setdefault(new, len(following)) if new else COMPLETES_SET for new in reached]
        return targets

    def _after(self, pattern: Pattern, seat: int, option: int) -> Pattern | None:
        """None if the toy completes a set."""
        colours, pile = pattern
        if option == self._options - 1:
            return colours, pile - 1
        changed = self._after_taking(colours[option], seat)
        if changed.held[seat] == self._set_size:
            return None
        return self._tidied([*colours[:option], *colours[option + 1 :], changed], pile)

    def _tidied(self, colours: list[Colour], pile: int) -> Pattern:
        if self._merges:
            for closed in [colour for colour in colours if colour.left + max(colour.held) < self._set_size]:
                colours.remove(closed)
                pile += closed.left
        return tuple(sorted(colours)), pile


def bytes_of_a_pattern(setup: PlainSetup) -> int:
    return 300 + setup.players * (len(setup.colours) + 1) * (4 + 8 * len(setup.handfuls))


def require_patterns(setup: PlainSetup, budget: Budget, count: float) -> None:
    most = math.inf if budget.insists else MOST_PATTERNS * max(1.0, budget.bytes / (DEFAULT_MEMORY * GB))
    if count * bytes_of_a_pattern(setup) > _BYTES_TO_COUNT:
        budget.require(EXACT_ANSWER(), count * bytes_of_a_pattern(setup))
    if count > most:
        raise over_budget(
            TOO_MANY_WAYS(most=local_digits(f"{most:,.0f}")),
            RAISE_BOTH,
        )
