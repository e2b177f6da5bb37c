"""Hopp und Hui! laid out for solving: the pieces' chain, the layers of sandboxes, and what they will cost."""

from functools import cached_property

import numpy as np

from playodds.games.hopp.exact import pieces as piece_chain
from playodds.games.hopp.exact.pieces import FLOPS, Pieces, SlideKernel
from playodds.games.hopp.exact.sandbox import Patterns, Tagger
from playodds.games.hopp.plain_setup import Setup
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

MOST_COLOURS_FOR_BEST = 64  # a bit for each
SPARSE_SECONDS = 6e-9  # for one turn of one position in one sandbox
SETTLED = 1e-16


class Layout:
    """`arrays` says how many values the caller keeps for each sandbox and landing."""

    def __init__(
        self,
        setup: Setup,
        budget: Budget,
        *,
        tagger: Tagger | None = None,
        arrays: int = 1,
        every_position: bool = False,
    ) -> None:
        self.setup, self.budget, self.players = setup, budget, setup.players
        self.pickers, self.swappers = setup.pickers, setup.swappers
        memory, seconds = piece_chain.needs(setup)
        budget.require("The exact answer", memory, seconds)
        self.patterns = Patterns(setup, budget)
        if self.has_policy and self.patterns.options > MOST_COLOURS_FOR_BEST + 1:
            raise TooLarge(f"A best seat can handle up to {MOST_COLOURS_FOR_BEST} colours. Use fewer.")
        self.pieces = Pieces(setup)
        self.layers = []
        landings, handful = piece_chain.count_landings(setup), len(self.patterns.handfuls)
        each_byte, each_second = self._cost_of_a_sandbox(arrays)
        if every_position:
            each_byte += 8.0 * (arrays + 1) * landings
            each_second += (arrays + 1) * self.pieces.size * (2 * self.pieces.size / FLOPS + 4e-8 * self.players)
        for layer in self.patterns.layers(tagger=tagger):
            self.layers.append(layer)
            memory, seconds = memory + layer.live * each_byte, seconds + layer.live * each_second
            working = 8.0 * len(layer.held) * arrays * landings * (handful + 0.8 + self.has_policy)
            budget.require("The exact answer", memory + working, seconds)
        self.offsets = np.cumsum([0, *(layer.live for layer in self.layers)])

    def _cost_of_a_sandbox(self, arrays: int) -> tuple[float, float]:
        options, handful = self.patterns.options, len(self.patterns.handfuls)
        landings = piece_chain.count_landings(self.setup)
        memory = 60.0 + 5 * self.players * options
        seconds = arrays * landings * (2 * landings / FLOPS + 3e-9 * handful * options)
        if self.has_policy:
            masks = len(self.pickers) * handful * self.pieces.entries * self.pick_type.itemsize
            memory, seconds = memory + masks + 3 * options * (self.players + 1), 3 * seconds
        if self.swappers:
            memory += self.pieces.size * len(self.swappers)
            seconds += 2 * arrays * self.rounds * self.players * self.pieces.size * SPARSE_SECONDS
        return memory, seconds

    @property
    def has_policy(self) -> bool:
        return bool(self.setup.best_seats)

    @property
    def pick_type(self) -> np.dtype[np.unsignedinteger]:
        return np.dtype(np.uint8 if self.patterns.options <= 9 else np.uint64)

    @cached_property
    def kernel(self) -> SlideKernel:
        return SlideKernel(self.pieces)

    @cached_property
    def rounds(self) -> int:
        """After this many rounds somebody has slid, all but surely, whatever the best seat's swaps."""
        pieces = self.pieces
        waiting = pieces.can_slide[0].astype(float)
        for rounds in range(1, 20_000):
            for seat in reversed(range(self.players)):
                if seat in self.swappers:
                    waiting = pieces.climbs @ waiting + pieces.arrow * (waiting[pieces.swapped] * pieces.allowed).max(
                        axis=1
                    )
                else:
                    waiting = pieces.moves[seat] @ waiting
            if waiting.max() < SETTLED:
                return rounds
        raise TooLarge("With this number die, best swaps can put off every slide almost for ever. Use simple swaps.")

    def picks(self, taken: int, seat: int, to_take: int) -> Sparse:
        width = len(self.layers[taken + 1].held)
        return self.patterns.picks(taken, self.layers[taken], seat, to_take, width)

    def rows(self, taken: int) -> slice:
        """Where a layer's live sandboxes stand among all live ones."""
        return slice(self.offsets[taken], self.offsets[taken + 1])


def even_choice(masks: Array, options: int) -> list[Array]:
    """For each option, its chance when those whose bits are set are equally likely."""
    chosen = [(masks >> option & 1).astype(np.uint8) for option in range(options)]
    share = 1 / np.maximum(1, np.sum(chosen, axis=0, dtype=np.uint8))
    return [bit * share for bit in chosen]


def blocks(rows: int, width: int, cells: int) -> list[slice]:
    """Slices of about `cells` numbers, to keep temporary arrays small."""
    step = max(1, cells // width)
    return [slice(first, min(rows, first + step)) for first in range(0, rows, step)]
