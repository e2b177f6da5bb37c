"""The sandboxes, layer by layer: each pattern with every count of toys by seat that can go with it.

While a layer is built, a sandbox is one number, its *key*: (pattern * codes + code) * TAGS + tag. The *code* has the
toys that each seat has taken as digits, and the *tag* remembers something of the past, for the story. A game won by a
set counts as a further pattern, one for each seat. So sorting the keys puts the live sandboxes first.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from playodds.games.hopp.exact.endings import leader_masks
from playodds.games.hopp.exact.patterns import COMPLETES_SET, NO_TOY, PatternLayer
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.support.arrays import Array, Sparse

# The tags after a toy, from the toys by seat, the tags before, and the number of toys taken.
Tagger = Callable[[Array, Array, int], Array]
TAGS = 256
NO_SET = -1


@dataclass(frozen=True)
class Layer:
    """The first `live` sandboxes play on; in the others the game is over."""

    live: int
    pattern: Array
    """(live,): the number of each one's pattern in `patterns`."""
    patterns: PatternLayer
    held: Array
    """(sandboxes, seats): the toys in all."""
    tags: Array
    """(sandboxes,)"""
    set_winners: Array
    """(sandboxes - live,): the seat that completed a set, or NO_SET."""
    targets: Array
    """(seats, live, options): the next layer's sandbox after the seat takes that, or NO_TOY."""
    following: int
    """The number of sandboxes in the next layer."""

    @property
    def size(self) -> int:
        return len(self.held)

    def winners(self) -> Array:
        """(sandboxes - live,): a bit for each winner."""
        most_toys = leader_masks(self.held[self.live :])
        return np.where(self.set_winners == NO_SET, most_toys, 1 << self.set_winners.clip(0))

    def chances(self, seat: int, to_take: int) -> Array:
        """(live, options): how a seat with a simple style chooses."""
        by_handful = self.patterns.chances[seat]
        assert by_handful is not None
        return by_handful[to_take - 1][self.pattern]

    def picks(self, seat: int, to_take: int) -> Sparse:
        """(live, following): the same, as the chance of each next sandbox."""
        chances = self.chances(seat, to_take)
        rows, options = np.nonzero(chances)
        cells = rows, self.targets[seat, rows, options]
        return sparse.csr_array((chances[rows, options], cells), (self.live, self.following))


def sandbox_layers(
    setup: PlainSetup, pattern_layers: Iterator[PatternLayer], *, tagger: Tagger | None = None, count_toys: bool = True
) -> Iterator[Layer]:
    """Without `count_toys` the sandboxes are just the patterns, which is all that the length of a game needs."""
    players, base = setup.players, setup.toys + 1
    digits, codes = base ** np.arange(players), base**players
    keys, live_patterns = np.zeros(1, np.int64), 1
    for taken in range(setup.toys + 1):
        pattern, code, tags = keys // TAGS // codes, keys // TAGS % codes, keys % TAGS
        held = (setup.held + code[:, None] // digits % base).astype(np.int16)
        live = int(np.searchsorted(pattern, live_patterns)) if taken < setup.toys else 0
        set_winners = (pattern[live:] - live_patterns).clip(NO_SET)
        patterns = next(pattern_layers) if live else PatternLayer([], 0, np.zeros((players, 0, 0), np.int32), [])
        targets, live_patterns = np.ascontiguousarray(patterns.targets[:, pattern[:live]]), patterns.following
        next_keys = np.empty(targets.shape, np.int64)
        for seat, one_more in enumerate(np.eye(players, dtype=int)):
            next_pattern = np.where(targets[seat] == COMPLETES_SET, live_patterns + seat, targets[seat])
            next_code = code[:live] + digits[seat] * count_toys
            next_tags = tagger(held[:live] + one_more, tags[:live], taken + 1) if tagger and live else 0
            next_keys[seat] = next_pattern.astype(np.int64) * codes * TAGS + (next_code * TAGS + next_tags)[:, None]
        possible = targets != NO_TOY
        keys, targets[possible] = np.unique(next_keys[possible], return_inverse=True)
        yield Layer(live, pattern[:live], patterns, held, tags, set_winners, targets, len(keys))
        if not live:
            return
