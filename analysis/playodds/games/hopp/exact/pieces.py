"""Hopp und Hui! between two slides, when only the pieces move.

Positions are seen from the mover: `places[0]` is theirs, and the others follow in turn order. After
a slide the slider is last and on the ground. Such positions are *entries*, and are numbered first.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import comb, perm
from typing import Any

import numpy as np
from scipy import sparse

from playodds.games.hopp.exact.dense import Elimination
from playodds.games.hopp.plain_setup import Setup
from playodds.games.hopp.slide import ARROW, GROUND, Places, climb, swap
from playodds.games.hopp.styles import swap_partners
from playodds.support.arrays import Array, Sparse

FLOPS = 3e10  # of a dense matrix product

# Columns of `Pieces.rewards`. Knock-offs follow, by the seat that suffers them.
TURNS, STUCK, KNOCKS = 0, 1, 2


def count_positions(pieces: int, steps: int) -> int:
    return sum(comb(pieces, up) * perm(steps, up) for up in range(pieces + 1))


def needs(setup: Setup) -> tuple[float, float]:
    """The bytes and seconds that solving the pieces' chain takes."""
    size, landings = count_positions(setup.players, setup.steps), count_landings(setup)
    return 8.0 * size * (1.5 * size + 4 * landings), size**2 * (size + 2.0 * landings) / FLOPS


def count_landings(setup: Setup) -> int:
    """Pairs of a slider and an entry."""
    return setup.players * count_positions(setup.players - 1, setup.steps)


class Pieces:
    def __init__(self, setup: Setup) -> None:
        self.players = setup.players
        self.places = _positions(setup.players, setup.steps)
        self.number = {places: index for index, places in enumerate(self.places)}
        self.size, self.entries = len(self.places), count_positions(setup.players - 1, setup.steps)
        self.start = self.number[tuple(setup.start)]
        self._setup, self.styles = setup, setup.swaps
        self.arrow = setup.move_die.count(ARROW) / len(setup.move_die)
        self._climb(setup.move_die, setup.steps, setup.occupied)
        by_style = {style: self._moves(style) for style in set(self.styles)}
        self.moves = [by_style[style] for style in self.styles]
        self.can_slide = self._can_slide()
        # Positions from which nobody can ever slide are cut off; their probability counts as stuck.
        self.moves = [_rows(moves, alive) for moves, alive in zip(self.moves, self.can_slide, strict=True)]

    def position_of(self, places: Places, mover: int) -> int:
        return self.number[places[mover:] + places[:mover]]

    def _climb(self, faces: Sequence[Any], steps: int, occupied: str) -> None:
        """`climbs` and `slides` hold the chances of the next position, without and with a slide."""
        rolls = Counter(min(face, steps + 1) for face in faces if face != ARROW)
        moved = [climb(places, 0, pips, steps, occupied) for places in self.places for pips in rolls]
        self._targets = np.array([self.number[after[1:] + after[:1]] for after, _ in moved], int)
        self._sources = np.repeat(np.arange(self.size), len(rolls))
        self._chances = np.tile(np.array(list(rolls.values()), float) / len(faces), self.size)
        slid = np.array([slid for _, slid in moved], bool)
        self.climbs, self.slides = (
            sparse.csr_array((self._chances[kept], (self._sources[kept], self._targets[kept])), (self.size, width))
            for kept, width in ((~slid, self.size), (slid, self.entries))
        )

    @cached_property
    def swapped(self) -> Array:
        """(positions, players): the position after a swap with the piece that moves k turns later; k = 0 is none."""
        after = (swap(places, 0, other) for places in self.places for other in range(self.players))
        return np.array([self.number[places[1:] + places[:1]] for places in after]).reshape(self.size, -1)

    def partners(self, style: str) -> Array:
        """bool, as `swapped`: the swaps that a style makes. "best" may make any that the rules allow."""
        chosen = np.zeros((self.size, self.players), bool)
        for row, places in zip(chosen, self.places, strict=True):
            row[swap_partners(style, places, 0, self._setup.arrow, self._setup.swappable)] = True
        return chosen

    @cached_property
    def allowed(self) -> Array:
        return self.partners("best")

    def _moves(self, style: str) -> Sparse:
        """A turn without a slide."""
        if not self.arrow:
            return self.climbs
        chosen = self.partners(style)
        sources, partners = np.nonzero(chosen)
        chances = self.arrow / chosen.sum(axis=1)[sources]
        return self.climbs + sparse.csr_array((chances, (sources, self.swapped[sources, partners])), self.climbs.shape)

    def _can_slide(self) -> list[Array]:
        direct = np.diff(self.slides.indptr) > 0
        alive, before = [direct] * self.players, -1
        while before < (found := sum(map(np.count_nonzero, alive))):
            before = found
            for seat in reversed(range(self.players)):
                alive[seat] = direct | (self.moves[seat] @ alive[(seat + 1) % self.players] > 0)
        return alive

    @cached_property
    def rewards(self) -> list[Array]:
        """By mover: what one turn from each position adds to the columns TURNS, STUCK and KNOCKS."""
        places = np.array(self.places)
        knocked = (places[self._sources, 1:] != GROUND) & (places[self._targets, :-1] == GROUND)
        knocks = np.zeros((self.size, self.players))
        np.add.at(knocks[:, 1:], self._sources, knocked * self._chances[:, None])
        return [
            np.column_stack([alive, ~alive, np.roll(knocks, seat, axis=1) * alive[:, None]])
            for seat, alive in enumerate(self.can_slide)
        ]


class SlideKernel:
    """From one slide to the next. A *landing* is a slider and an entry, numbered slider by slider.

    `next[i, j]` is the chance that landing j follows landing i, and `totals[i]` the rewards on the way.
    `first[slider]` and `first_totals` are the same from each position in which seat 0 is to move, and
    `opening` is the chance of each first landing.
    """

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        players, entries, moves = pieces.players, pieces.entries, pieces.moves
        whole_round = moves[0]
        for later in moves[1:]:
            whole_round = whole_round @ later
        # Only positions that a whole round can lead to need an equation; the others follow from them.
        self._core = np.unique(whole_round.indices)
        self._system = Elimination(whole_round[self._core][:, self._core].toarray())
        slides = pieces.slides.toarray()
        if len(set(pieces.styles)) == 1:  # then only the distance from mover to slider matters
            self.first = [self._over_rounds(slides)]
            for _ in range(1, players):
                self.first.append(moves[0] @ self.first[-1])
            following = np.empty((players, entries, players, entries))
            for slider, distance in np.ndindex(players, players):
                following[slider, :, (slider + 1 + distance) % players] = self.first[distance][:entries]
            self.next = following.reshape(players * entries, -1)
        else:
            first, self.next = self._until_slide([np.kron(np.eye(1, players, seat), slides) for seat in range(players)])
            self.first = np.hsplit(first, players)
        self.first_totals, self.totals = self._until_slide(pieces.rewards)
        self.opening = np.concatenate([own[pieces.start] for own in self.first])[None]

    def _over_rounds(self, per_round: Array) -> Array:
        later = np.zeros_like(per_round)
        later[self._core] = self._system.solve(per_round[self._core])
        for moves in reversed(self._pieces.moves):
            later = moves @ later
        later += per_round
        return later

    def summed(self, rewards: Sequence[Array]) -> list[Array]:
        """By mover and position: the sum of each mover's rewards up to the next slide."""
        moves, players = self._pieces.moves, self._pieces.players
        per_round = rewards[-1]
        for seat in reversed(range(players - 1)):
            per_round = rewards[seat] + moves[seat] @ per_round
        by_mover = [self._over_rounds(per_round)] * players
        for seat in reversed(range(1, players)):
            by_mover[seat] = rewards[seat] + moves[seat] @ by_mover[(seat + 1) % players]
        return by_mover

    def visits(self, arriving: Array) -> Array:
        """By mover and position: the mean number of turns that begin there, up to the next slide."""
        moves, players = self._pieces.moves, self._pieces.players
        at_seat_0 = np.zeros_like(arriving[0])
        for seat in range(1, players):
            at_seat_0 = moves[seat].T @ (at_seat_0 + arriving[seat])
        visits = arriving.copy()
        visits[0] = self._returns.T @ (arriving[0] + at_seat_0)
        for seat in range(1, players):
            visits[seat] += moves[seat - 1].T @ visits[seat - 1]
        return visits

    @cached_property
    def _returns(self) -> Array:
        return self._over_rounds(np.eye(self._pieces.size))

    def _until_slide(self, rewards: Sequence[Array]) -> tuple[Array, Array]:
        by_mover = self.summed(rewards)
        return by_mover[0], np.vstack([own[: self._pieces.entries] for own in by_mover[1:] + by_mover[:1]])


def _positions(pieces: int, steps: int) -> list[Places]:
    found: list[Places] = [()]
    for _ in range(pieces):
        found = [(*rest, step) for step in range(steps + 1) for rest in found if step == GROUND or step not in rest]
    return found


def _rows(matrix: Sparse, kept: Array) -> Sparse:
    return matrix if kept.all() else sparse.csr_array(sparse.diags_array(kept.astype(float)) @ matrix)
