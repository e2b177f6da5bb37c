"""What the solver tells a simulator: the chance of each option at every open choice, as plain data.

A choice is known by its position and its *trail*, which has a number for each thing decided so far in the call:

| call | adds to the trail |
|---|---|
| `roll(n)` | the pips less 1 |
| `roll(faces)` | the index of the first face that equals the one rolled |
| `draw(weights)` | the index drawn |
| `choose(options)` | the index of the option, whoever picked it (for a function: of the first equal option) |

A `choose` with one option adds nothing, and neither does what a strategy rolls for itself. A `choose_together` adds
its picks once all have chosen. Until then the trail of each seat that is asked ends in -1 less the seat.

A choice's *key* begins as 0. Each number of the position (the seat last), and then of the trail, is mixed in:

    key = (key + number + OFFSET) * MULTIPLIER     (modulo 2**64)
    key ^= key >> 32
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from playodds.support.arrays import Array

OFFSET = 0x9E3779B97F4A7C15
MULTIPLIER = 0xD6E8FEB86659FD93
_MASK = 2**64 - 1


def mixed(key: int, numbers: Iterable[int]) -> int:
    for number in numbers:
        key = (key + number + OFFSET) * MULTIPLIER & _MASK
        key ^= key >> 32
    return key


def choice_key(position: Iterable[int], trail: Iterable[int], seat: int, together: int) -> int:
    return mixed(0, (*position, *choice_trail(trail, seat, together)))


def choice_trail(trail: Iterable[int], seat: int, together: int) -> Iterable[int]:
    """`together` is as in `Referee`, and `trail` has none of its picks."""
    return (*trail, -1 - seat) if together else trail


def keys_of(rows: Array) -> Array:
    """`mixed(0, row)` for each row, as uint64."""
    keys = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        keys = (keys + column.astype(np.uint64) + np.uint64(OFFSET)) * np.uint64(MULTIPLIER)
        keys ^= keys >> np.uint64(32)
    return keys


@dataclass(frozen=True, eq=False)
class PolicyTable:
    """Covers every seat whose strategy needs the solver. A learner's slips are part of its chances."""

    keys: Array
    """uint64 (choices,), ascending."""
    firsts: Array
    """uint32 (choices,): where the choice's options begin in `chances`."""
    chances: Array
    """float64: those of one choice lie side by side, in the options' order, and sum to 1."""
    by_knowledge: bool = False
    """Whether a choice's key is that of all that its chooser knows, as it is where secrets matter."""

    def chances_at(self, key: int, options: int) -> list[float] | None:
        first = self.first_of(key)
        return None if first is None else self.chances[first : first + options].tolist()

    def first_of(self, key: int) -> int | None:
        """None for a choice that the solver never met."""
        row = int(self.keys.searchsorted(np.uint64(key)))
        return int(self.firsts[row]) if row < len(self.keys) and int(self.keys[row]) == key else None

    def at(self, *positions: tuple[int, ...]) -> "PolicyTable":
        """One that has the choices of the calls from these positions."""
        return self


class LookingAhead(PolicyTable):
    """For a game that has too many choices to list. It has none itself, and works out those that are asked for."""

    def __init__(self, table_at: Callable[..., PolicyTable | None]) -> None:
        super().__init__(np.zeros(0, np.uint64), np.zeros(0, np.uint32), np.zeros(0))
        self._table_at = table_at

    def at(self, *positions: tuple[int, ...]) -> PolicyTable:
        return self._table_at(*positions) or self
