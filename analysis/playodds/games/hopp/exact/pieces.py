"""One turn of the pieces, as matrices of chances over the positions."""

from collections import Counter
from functools import cached_property
from math import comb, perm
from typing import NamedTuple

import numpy as np
from scipy import sparse

from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.slide import ARROW, GROUND, Places
from playodds.games.hopp.styles import swap_partners
from playodds.support.arrays import Array, Sparse
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

# The columns of rewards. Knock-offs follow, by the seat that suffers them.
TURNS, STUCK, KNOCKS = 0, 1, 2
# Mass this small is no longer followed.
SETTLED = 1e-16
_MOST_ROUNDS = 20_000

ENDLESS_SWAPS = Message("With this number die, best swaps can put off every slide almost for ever. Use simple swaps.")


def count_positions(pieces: int, steps: int) -> int:
    return sum(comb(pieces, up) * perm(steps, up) for up in range(pieces + 1))


class Roll(NamedTuple):
    """What one number on the die does, by position."""

    pips: int
    chance: float
    steps: Array
    """The step that the mover reaches, which is past the last in a slide."""
    targets: Array
    """The next position, which after a slide is an entry."""
    knocked: Array
    """(positions, other pieces): whether each is knocked off."""


class Pieces:
    """
    | member | shape | holds |
    |---|---|---|
    | places | (positions, players) | the steps |
    | number | (steps + 1,) * players | the position with those steps, or -1 |
    | slides | (positions, entries) | the chance of a slide into that entry |
    | climbs | (positions, positions) | the chance of a number that leads there without a slide |
    | moves[seat] | (positions, positions) | `climbs`, plus that seat's swaps |
    | can_slide[seat] | (positions,) | whether anybody can ever slide, with that seat to move |
    """

    def __init__(self, setup: PlainSetup) -> None:
        self.setup, self.players = setup, setup.players
        self.places = _every_position(setup.players, setup.steps)
        self.size, self.entries = len(self.places), count_positions(setup.players - 1, setup.steps)
        self.number = np.full((setup.steps + 1,) * setup.players, -1, np.int32)
        self.number[tuple(self.places.T)] = np.arange(self.size)
        self.start = self.position_of(setup.start, 0)
        self.arrow = setup.move_die.count(ARROW) / len(setup.move_die)
        numbers = Counter(min(int(face), setup.steps + 1) for face in setup.move_die if face != ARROW)
        self.rolls = [self._roll(pips, faces / len(setup.move_die)) for pips, faces in numbers.items()]
        self.climbs, self.slides, self._knocks = self._numbers_rolled()
        by_style = {style: self._moves(style) for style in set(setup.swaps)}
        moves = [by_style[style] for style in setup.swaps]
        self.can_slide = self._can_slide(moves)
        # Positions from which nobody can ever slide are cut off; their mass counts as stuck.
        self.moves = [_only_rows(matrix, alive) for matrix, alive in zip(moves, self.can_slide, strict=True)]

    def position_of(self, places: Places, mover: int) -> int:
        """From the steps in seat order."""
        return int(self.number[places[mover:] + places[:mover]])

    @cached_property
    def rewards(self) -> list[Array]:
        """By mover, (positions, KNOCKS + players): what one turn adds."""
        return [
            np.column_stack([alive, ~alive, np.roll(self._knocks, seat, axis=1) * alive[:, None]])
            for seat, alive in enumerate(self.can_slide)
        ]

    @cached_property
    def swapped(self) -> Array:
        """(positions, players): the position after a swap with the piece that moves k turns later; k = 0 is none."""
        columns = []
        for partner in range(self.players):
            after = self.places.copy()
            after[:, [0, partner]] = after[:, [partner, 0]]
            columns.append(self._for_next_mover(after))
        return np.column_stack(columns)

    @cached_property
    def allowed(self) -> Array:
        """bool, as `swapped`: the swaps that the rules allow."""
        return self._partners("best")

    @cached_property
    def rounds(self) -> int:
        """After this many rounds somebody has slid, all but surely, whatever the best seats' swaps."""
        waiting = self.can_slide[0].astype(float)
        for rounds in range(1, _MOST_ROUNDS):
            for seat in reversed(range(self.players)):
                if seat in self.setup.swappers:
                    waiting = self.climbs @ waiting + self.arrow * (waiting[self.swapped] * self.allowed).max(axis=1)
                else:
                    waiting = self.moves[seat] @ waiting
            if waiting.max() < SETTLED:
                return rounds
        raise TooLarge(ENDLESS_SWAPS())

    def _roll(self, pips: int, chance: float) -> Roll:
        after = self.places.copy()
        step, others = after[:, :1], after[:, 1:]
        step += pips
        for _ in range(self.players - 1 if self.setup.occupied == "skip" else 0):
            step += (others == step).any(axis=1, keepdims=True)
        knocked, reached = (others == step) & (step != GROUND), step[:, 0].copy()
        others[knocked] = step[reached > self.setup.steps] = GROUND
        return Roll(pips, chance, reached, self._for_next_mover(after), knocked)

    def _numbers_rolled(self) -> tuple[Sparse, Sparse, Array]:
        """`climbs`, `slides`, and by position and piece the chance of being knocked off."""
        targets, slid = np.zeros((len(self.rolls), self.size), int), np.zeros((len(self.rolls), self.size), bool)
        chances, knocks = np.zeros(targets.shape), np.zeros(self.places.shape)
        for row, roll in enumerate(self.rolls):
            targets[row], slid[row], chances[row] = roll.targets, roll.steps > self.setup.steps, roll.chance
            knocks[:, 1:] += roll.knocked * roll.chance
        climbs, slides = (
            sparse.csr_array((chances[kept], (np.nonzero(kept)[1], targets[kept])), (self.size, width))
            for kept, width in ((~slid, self.size), (slid, self.entries))
        )
        return climbs, slides, knocks

    def _for_next_mover(self, places: Array) -> Array:
        return self.number[tuple(np.roll(places, -1, axis=1).T)]

    def _partners(self, style: str) -> Array:
        chosen = np.zeros((self.size, self.players), bool)
        for position, places in enumerate(self.places.tolist()):
            for partner in swap_partners(style, places, 0, self.setup.arrow, self.setup.swappable):
                chosen[position, partner] = True
        return chosen

    def _moves(self, style: str) -> Sparse:
        """For "best" every swap is alike here, which tells where the pieces can get."""
        if not self.arrow:
            return self.climbs
        chosen = self._partners(style)
        sources, partners = np.nonzero(chosen)
        chances = self.arrow / chosen.sum(axis=1)[sources]
        return self.climbs + sparse.csr_array((chances, (sources, self.swapped[sources, partners])), self.climbs.shape)

    def _can_slide(self, moves: list[Sparse]) -> list[Array]:
        at_once = np.diff(self.slides.indptr) > 0
        alive, before = [at_once] * self.players, -1
        while before < (found := sum(map(np.count_nonzero, alive))):
            before = found
            for seat in reversed(range(self.players)):
                alive[seat] = at_once | (moves[seat] @ alive[(seat + 1) % self.players] > 0)
        return alive


def _every_position(pieces: int, steps: int) -> Array:
    """The last piece's step changes most slowly, so that the entries come first."""
    places = np.indices((steps + 1,) * pieces).reshape(pieces, -1).T[:, ::-1]
    ordered = np.sort(places, axis=1)
    shares_a_step = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != GROUND)
    return places[~shares_a_step.any(axis=1)]


def _only_rows(matrix: Sparse, kept: Array) -> Sparse:
    return matrix if kept.all() else sparse.csr_array(sparse.diags_array(kept.astype(float)) @ matrix)
