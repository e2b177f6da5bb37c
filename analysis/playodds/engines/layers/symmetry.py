"""Seats that are alike: the rules stay the same if everybody moves up a seat. One position then stands for several.

A position is *folded* by seeing it from its mover, who becomes seat 0. That seat is its *shift*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.graph.policy_table import keys_of, mixed
from playodds.engines.jit.explore.chunks import Chunk
from playodds.engines.jit.explore.odometer import TO_ENDING, TO_NODE, TO_POSITION
from playodds.engines.jit.runtime.tables import mixed as _mixed
from playodds.engines.layers.seat_use import treats_seats_alike
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.state import size_of
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.model.sides import BY_LOSING
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

_MOST_GUESSES = 100
_u64 = np.uint64


@dataclass(frozen=True, eq=False)
class Symmetry:
    sources: Array
    """(shifts, width): seen from that seat, where each number of a position comes from."""
    holds_seat: Array
    """bool (width,): a number there that is a seat is counted from that seat."""
    is_proved: bool = False
    """Whether the script's text shows it, so that no calls need be compared."""

    @classmethod
    def none(cls, width: int) -> "Symmetry":
        return cls(np.arange(width)[None], np.zeros(width, bool), True)

    @property
    def shifts(self) -> int:
        return len(self.sources)

    def seen_from(self, positions: Array, seats: Array | int) -> Array:
        seen, seats = np.empty(positions.shape, positions.dtype), np.full(len(positions), seats, np.int8)
        _see(np.ascontiguousarray(positions), seats, self.sources, self.holds_seat, seen)
        return seen

    def folded(self, positions: Array) -> tuple[Array, Array]:
        """With their shifts."""
        shifts = (positions[:, -1] * (self.shifts > 1)).astype(np.int8)
        return self.seen_from(positions, shifts), shifts

    def winners_from(self, winners: tuple[int, ...], seat: int) -> tuple[int, ...]:
        if self.shifts == 1:
            return winners
        return type(winners)(sorted((winner - seat) % self.shifts for winner in winners))

    def fingerprints(self, chunk: Chunk, seat: int) -> Array:
        """uint64 (positions,): a hash of all that each call can do, seen from `seat`.

        Chances add up in it, so it does not depend on how the edges and nodes happened to be merged.
        """
        notes = [0]
        for before, tag, value in chunk.notes.tolist():
            notes.append(mixed(notes[before], (tag, value)))
        numerators, denominators, rests = chunk.labels.astype(_u64).T
        marks = keys_of(np.column_stack([denominators, np.array(notes, _u64)[rests // 2], rests % 2])) | _u64(1)
        weights = numerators * np.where((denominators == 1) & (rests == 0), _u64(1), marks)
        everybody, seats = 2**self.shifts - 1, chunk.endings & ~BY_LOSING
        endings = (seats >> seat | (seats & 2**seat - 1) << self.shifts - seat) & everybody | chunk.endings & BY_LOSING
        owners = np.where(chunk.owners == CHANCE, CHANCE, (chunk.owners - seat) % self.shifts)
        hashes = np.empty((max(len(chunk.outcomes), len(owners), len(endings)), 4), _u64)
        hashes[: len(endings), TO_ENDING] = keys_of(endings[:, None])
        outcomes = self.seen_from(chunk.outcomes, seat)
        _fingerprint(outcomes, owners, chunk.bounds, chunk.targets, chunk.codes, weights, hashes.ravel())
        return hashes[chunk.roots, TO_NODE]


def guesses(game: Script, strategies: Strategies, sample: Array) -> Iterator[Symmetry]:
    """The likeliest first: that every list as long as `players` is by seat, and that no field holds a seat."""
    fields, players = set_up(game)[0].example, game.players
    by_seat, for_seats, first = {}, [], 0
    for name, value in fields.items():
        columns = first + np.arange(count_of(value))
        first += len(columns)
        if not isinstance(value, int) and len(value) == players and len({*map(count_of, value)}) == 1:
            by_seat[name] = columns
        if len(columns) and sample[:, columns].max() in (players - 1, players):
            for_seats.append(columns)
    of_numbers = [name for name in by_seat if all(isinstance(entry, int) for entry in fields[name])]
    has_functions = any(each.kind is Kind.FUNCTION for each in strategies)
    is_proved = not has_functions and treats_seats_alike(game, by_seat, of_numbers)
    doubts = range(len(for_seats) + len(by_seat))
    others = (set(these) for count in range(len(doubts) + 1) for these in combinations(doubts, count))
    for otherwise in islice(others, _MOST_GUESSES):
        sources, holds_seat = np.tile(np.arange(first + 1), (players, 1)), np.arange(first + 1) == first
        for doubt, columns in enumerate(for_seats):
            holds_seat[columns] = doubt in otherwise
        for doubt, columns in enumerate(by_seat.values(), len(for_seats)):
            if doubt not in otherwise:
                sources[:, columns] = [np.roll(columns, -seat * len(columns) // players) for seat in range(players)]
        yield Symmetry(sources, holds_seat, is_proved and not otherwise)


def count_of(value: object) -> int:
    """Of the numbers in a part of a flat state."""
    return 1 if isinstance(value, int) else size_of(value)


@partial(kernel, allocates=False)
def _see(positions: Array, seats: Array, sources: Array, holds_seat: Array, seen: Array) -> None:
    players = len(sources)
    for row in range(len(positions)):
        seat = _u64(seats[row])
        for column in range(positions.shape[1]):
            number = positions[row, _u64(sources[seat, column])]
            if holds_seat[column] and 0 <= number < players:
                number += (players if number < seats[row] else 0) - seats[row]
            seen[row, column] = number


@partial(kernel, allocates=False)
def _fingerprint(
    outcomes: Array, owners: Array, ends: Array, targets: Array, codes: Array, weights: Array, hashes: Array
) -> None:
    """`hashes` is by target."""
    for row in range(len(outcomes)):
        key = _mixed(0, 0)
        for column in range(outcomes.shape[1]):
            key = _mixed(key, outcomes[row, column])
        hashes[4 * row + TO_POSITION] = key
    edge = 0
    for node in range(len(owners)):
        total = _u64(0)
        while edge < ends[node]:
            part = weights[codes[edge]] * hashes[targets[edge]]
            total += part if owners[node] == CHANCE else _u64(_mixed(_mixed(part, owners[node]), 0))
            edge += 1
        hashes[4 * node + TO_NODE] = total
