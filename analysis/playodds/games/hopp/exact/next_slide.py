"""From any position to the next slide, where no swap depends on the toys."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from playodds.games.hopp.exact.elimination import System
from playodds.games.hopp.exact.pieces import Pieces
from playodds.support.arrays import Array


class NextSlide:
    """Everything here solves x[seat] = gain[seat] + moves[seat] @ x[seat + 1], where seat 0 follows the last.

    Put together, a round of these is one equation for seat 0: x = gain of a round + whole round @ x.
    """

    def __init__(self, pieces: Pieces) -> None:
        self._pieces, whole_round = pieces, pieces.moves[0]
        for moves in pieces.moves[1:]:
            whole_round = whole_round @ moves
        self._over_rounds = System(whole_round, sum(pieces.moves[1:], pieces.moves[0])).solve

    def summed(self, gains: Sequence[Array]) -> list[Array]:
        """By mover, (positions, columns): the sum of every mover's `gains` up to the next slide."""
        moves, players = self._pieces.moves, self._pieces.players
        of_a_round = gains[-1]
        for seat in reversed(range(players - 1)):
            of_a_round = gains[seat] + moves[seat] @ of_a_round
        by_mover = [self._over_rounds(of_a_round)] * players
        for seat in reversed(range(1, players)):
            by_mover[seat] = gains[seat] + moves[seat] @ by_mover[(seat + 1) % players]
        return by_mover

    def visits(self, arriving: Array) -> Array:
        """How many turns begin in each position up to the next slide, for mass that is `arriving` there.

        Both are (movers, positions, columns).
        """
        moves, players = self._pieces.moves, self._pieces.players
        reaching_seat_0 = np.zeros_like(arriving[0])
        for seat in range(1, players):
            reaching_seat_0 = moves[seat].T @ (reaching_seat_0 + arriving[seat])
        visits = arriving.copy()
        visits[0] = self._rounds_begun.T @ (arriving[0] + reaching_seat_0)
        for seat in range(1, players):
            visits[seat] += moves[seat - 1].T @ visits[seat - 1]
        return visits

    def by_distance(self) -> list[Array]:
        """Where all seats move alike. Item d is (entries + 1, entries): the chance that the next slide is by the piece
        that moves d turns after the mover, and into that entry. The rows are the entries, and last the start.
        """
        pieces = self._pieces
        rows = np.append(np.arange(pieces.entries), pieces.start)
        chances = self._over_rounds(pieces.slides.toarray())
        found, way_there = [chances[rows]], pieces.moves[0][rows]
        for _ in range(1, pieces.players):
            found.append(way_there @ chances)
            way_there = way_there @ pieces.moves[0]
        return found

    @cached_property
    def landings(self) -> Array:
        """(landings + 1, landings): the chance of the next landing, after each landing and last from the start."""
        players, entries = self._pieces.players, self._pieces.entries
        if len(set(self._pieces.setup.swaps)) > 1:
            slides = self._pieces.slides.toarray()
            return self._after_landings([np.kron(np.eye(1, players, seat), slides) for seat in range(players)])
        chances = np.empty((players * entries + 1, players, entries))
        for distance, block in enumerate(self.by_distance()):
            chances[-1, distance] = block[-1]
            for slider in range(players):
                chances[slider * entries : (slider + 1) * entries, (slider + 1 + distance) % players] = block[:-1]
        return chances.reshape(len(chances), -1)

    @cached_property
    def rewards(self) -> Array:
        """(landings + 1, rewards): those up to the next slide, with rows as in `landings`."""
        return self._after_landings(self._pieces.rewards)

    def _after_landings(self, gains: Sequence[Array]) -> Array:
        first, *others = self.summed(gains)
        after_slider = [sums[: self._pieces.entries] for sums in (*others, first)]
        return np.vstack([*after_slider, first[self._pieces.start]])

    @cached_property
    def _rounds_begun(self) -> Array:
        """(positions, positions): how many rounds begin in each position, from each."""
        return self._over_rounds(np.eye(self._pieces.size))
