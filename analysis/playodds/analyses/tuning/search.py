"""Try rule changes: all of them where that is affordable, and otherwise those near the best so far."""

import time
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from playodds.analyses.sweeps import MOST_SETUPS, Setup, answers
from playodds.analyses.tuning.offer import Offer, Point
from playodds.analyses.tuning.wish import Candidate, Wish
from playodds.engines.effort import Effort
from playodds.support import progress

ALWAYS_TRIED = 100  # so many changes are all tried, however long that takes
MOST_SECONDS = 300
MOST_IN_A_SEARCH = 1000
BEAM = 6  # a search ends when the neighbours of this many of the best have been tried
FIRST_GAMES, GROWTH, LAST_GAMES = 2_000, 4, 100_000


class Search:
    def __init__(self, offer: Offer, wish: Wish, effort: Effort, executor: Executor | None) -> None:
        self.offer, self.wish, self.effort, self.executor = offer, wish, effort, executor
        self.tried: dict[Point, Candidate] = {}
        self._illegal: set[Point] = set()
        self._last_games = effort.plan.games or LAST_GAMES
        self._games = min(FIRST_GAMES, self._last_games)

    def run(self) -> Point | None:
        """The winner, or None if no change gives a game that can be advised."""
        began = time.monotonic()
        self._try([self.offer.origin, *self.offer.neighbours(self.offer.origin)])
        seconds = (time.monotonic() - began) / len(self.tried) * (len(self.offer) - len(self.tried))
        affordable = self.effort.budget.insists or seconds <= MOST_SECONDS
        if len(self.offer) <= ALWAYS_TRIED or (affordable and len(self.offer) <= MOST_SETUPS):
            progress.expect(
                "Trying the other changes", seconds, quicker="Give fewer alternatives for a quicker answer."
            )
            self._try(self.offer)
        else:
            self._climb()
        self._race()
        return self._winner()

    @property
    def tried_all(self) -> bool:
        return len(self.tried) + len(self._illegal) == len(self.offer)

    def _try(self, points: Iterable[Point]) -> None:
        made = {point: self.offer.setup(point) for point in dict.fromkeys(points) if point not in self.tried}
        self._illegal |= {point for point, setup in made.items() if setup is None}
        setups = {point: setup for point, setup in made.items() if setup}
        found = answers(list(setups.values()), self._with_games(), self.wish.candidate, self.executor)
        self.tried |= zip(setups, found, strict=True)

    def _with_games(self) -> Effort:
        """All candidates get the same seed, and so the same dice. A short simulation is not worth remembering."""
        return replace(self.effort, plan=replace(self.effort.plan, games=self._games, precision=None), known=None)

    def _climb(self) -> None:
        visited = {self.offer.origin}
        while len(self.tried) < MOST_IN_A_SEARCH:
            point = next((point for point in sorted(self.tried, key=self._rank)[:BEAM] if point not in visited), None)
            if point is None:
                return
            visited.add(point)
            self._try(self.offer.neighbours(point))

    def _rank(self, point: Point) -> tuple[Any, ...]:
        """Sorts the most promising first, also among changes that cannot be advised."""
        candidate, wish = self.tried[point], self.wish
        cost = 0 if wish.is_good_enough(candidate) else wish.cost(candidate)
        return not candidate.always_ends, candidate.certain, wish.overtime(candidate), cost, self.offer.size(point)

    def _race(self) -> None:
        """Play more and more games of the simulated changes that may still win, and drop the clear losers."""
        while self._games < self._last_games and (points := self._contenders()):
            self._games = min(GROWTH * self._games, self._last_games)
            setups = [setup for point in points if (setup := self.offer.setup(point))]
            play = partial(_played, self.wish, self._with_games())
            found = (self.executor.map if self.executor else map)(play, setups)
            self.tried |= zip(points, progress.steps(found, "Playing the best changes again"), strict=True)

    def _contenders(self) -> list[Point]:
        wish = self.wish
        allowed = sorted((point for point, own in self.tried.items() if wish.allows(own)), key=self.offer.size)
        costs = {point: wish.cost_interval(self.tried[point]) for point in allowed}
        # Intervals are widened by half, since among many candidates some always fall outside their own.
        costs = {point: (low - (high - low) / 4, high + (high - low) / 4) for point, (low, high) in costs.items()}
        bar = max(min((high for _, high in costs.values()), default=0), wish.within or 0)
        found = []
        for point, (low, high) in costs.items():
            if low <= bar and self.tried[point].method != "exact":
                found.append(point)
            if wish.within is not None and high <= wish.within:  # no larger change can win now
                break
        return found

    def _winner(self) -> Point | None:
        finalists = list(map(id, self.wish.finalists(self.tried.values())))
        return min(
            (point for point, own in self.tried.items() if id(own) in finalists), key=self.offer.size, default=None
        )


def _played(wish: Wish, effort: Effort, setup: Setup) -> Candidate:
    effort = effort if setup.strategies is None else replace(effort, strategies=setup.strategies)
    return wish.candidate(effort.simulated(setup.game), setup)
