"""What a `best` seat of the older variant does in every position: plain data, made by the exact solver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from playodds.games.hopp.slide import Places
from playodds.games.hopp.styles import Colour
from playodds.support.arrays import Array
from playodds.support.errors import InputError

KEPT = "_policy"  # the attribute of a game that holds it


@dataclass(frozen=True, eq=False)
class Policy:
    """A sandbox is looked up by its *key*: each seat's toys in all, then for each colour the toys left and
    each seat's toys. A seat's toys of a colour that is closed to it count as 0, and the colours are sorted.
    """

    set_size: int
    steps: int
    keys: Array
    """A row of bytes for each sandbox, in lexicographic order."""
    sandboxes: Array
    """For each key, the sandbox's number in `picks` and `swaps`."""
    positions: Array
    """A position's number. The index has the places as digits in base steps + 1, the next mover's first."""
    pickers: tuple[int, ...]
    picks: Array
    """By picker, sandbox, toys to take less 1, and position: a bit for each best colour, in sorted order."""
    swappers: tuple[int, ...]
    swaps: Array
    """By swapper, sandbox and position: bit k is set if the piece that moves k turns later is a best partner.
    Bit 0 stands for no swap."""

    def picks_at(self, seat: int, places: Places, colours: Sequence[Colour], to_take: int) -> list[int]:
        sandbox, order = self._find(colours)
        best = self.picks[self.pickers.index(seat), sandbox, to_take - 1, self._position(places, seat + 1)]
        return [colour for bit, colour in enumerate(order) if int(best) >> bit & 1]

    def swaps_at(self, seat: int, places: Places, colours: Sequence[Colour]) -> list[int]:
        best = self.swaps[self.swappers.index(seat), self._find(colours)[0], self._position(places, seat)]
        return [(seat + later) % len(places) for later in range(len(places)) if best >> later & 1]

    def _find(self, colours: Sequence[Colour]) -> tuple[int, list[int]]:
        reduced = [colour.reduced(self.set_size) for colour in colours]
        order = sorted(range(len(colours)), key=reduced.__getitem__)
        totals = [sum(held) for held in zip(*(colour.held for colour in colours), strict=True)]
        key = bytes([*totals, *(toys for c in order for toys in (reduced[c].left, *reduced[c].held))])
        row = int(np.searchsorted(as_text(self.keys), key))
        if row == len(self.keys) or self.keys[row].tobytes() != key:
            raise InputError("These styles never lead to this sandbox. Ask best_choice, which starts from it.")
        return self.sandboxes[row], order

    def _position(self, places: Places, mover: int) -> int:
        digits = [places[(mover + later) % len(places)] for later in range(len(places))]
        return self.positions[np.ravel_multi_index(digits, (self.steps + 1,) * len(places))]


def kept_policy(game: object, solve: Callable[[], Policy]) -> Policy:
    """Solved once and kept with the game, since the rules ask for it in every turn."""
    if KEPT not in vars(game):
        vars(game)[KEPT] = solve()
    return vars(game)[KEPT]


def as_text(keys: Array) -> Array:
    """Each row of bytes as one string, so that numpy can sort and search them."""
    return np.ascontiguousarray(keys).view(f"S{keys.shape[1]}").ravel()
