"""A setup laid out for solving: the pieces and every layer of sandboxes, if the budget reaches."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from playodds.games.hopp.exact import blind
from playodds.games.hopp.exact.costs import Cost
from playodds.games.hopp.exact.next_slide import NextSlide
from playodds.games.hopp.exact.patterns import ColourPatterns, PatternLayer
from playodds.games.hopp.exact.pieces import Pieces
from playodds.games.hopp.exact.sandboxes import Layer, Tagger, sandbox_layers
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.support.budget import EXACT_ANSWER, Budget
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

MOST_COLOURS_FOR_BEST = 64  # a bit for each
# Beyond the budget, sandboxes are still counted up to this many, so that the refusal names a budget that works.
_WORTH_COUNTING = 3_000_000

TOO_MANY_COLOURS = Message("A best seat can handle up to {most} colours. Use fewer.")


class Layout:
    """The caller keeps `tracked` values for each sandbox and landing; with `every_position`, for all layers at once."""

    def __init__(
        self,
        setup: PlainSetup,
        budget: Budget,
        *,
        tracked: int = 1,
        tagger: Tagger | None = None,
        every_position: bool = False,
    ) -> None:
        if setup.best_seats and len(setup.colours) > MOST_COLOURS_FOR_BEST:
            raise TooLarge(TOO_MANY_COLOURS(most=MOST_COLOURS_FOR_BEST))
        self.setup, self.budget, self.pieces = setup, budget, Pieces(setup)
        self.layers: list[Layer] = []
        cost = Cost(self.pieces, tracked, every_position)
        for layer in sandbox_layers(setup, _patterns(setup, budget, by_colour=every_position), tagger=tagger):
            cost.add(layer)
            fits = cost.memory <= budget.bytes
            if cost.seconds > budget.seconds or not (fits or cost.sandboxes < _WORTH_COUNTING):
                break
            if fits:
                self.layers.append(layer)
        budget.begin(EXACT_ANSWER(), cost.memory if fits else cost.memory_with_lengths, cost.seconds)
        self._firsts = np.cumsum([0, *(layer.live for layer in self.layers)]).tolist()
        self.live: int = self._firsts[-1]

    @cached_property
    def next_slide(self) -> NextSlide:
        return NextSlide(self.pieces)

    def rows(self, taken: int) -> slice:
        """Where a layer's live sandboxes stand among all live ones."""
        return slice(self._firsts[taken], self._firsts[taken + 1])


def _patterns(setup: PlainSetup, budget: Budget, by_colour: bool) -> Iterator[PatternLayer]:
    """Blind draws are followed by their counts, unless the colours may well make fewer patterns."""
    colours = ColourPatterns(setup, budget)
    all_blind = set(setup.picks) == {"blind"} and not setup.best_seats
    if all_blind and not by_colour and blind.count_patterns(setup) <= 4 * colours.fewest():
        return blind.layers(setup, budget)
    return colours.layers()


def blocks(rows: int, width: int, cells: int) -> list[slice]:
    """Slices of about `cells` numbers, to keep temporary arrays small."""
    step = max(1, cells // width)
    return [slice(first, min(rows, first + step)) for first in range(0, rows, step)]
