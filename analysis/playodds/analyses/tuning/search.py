"""Try rule changes: all of them where that is affordable, and otherwise those near the best so far."""

import time
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from playodds.analyses.character import MUCH_LONGER, MUCH_SHORTER
from playodds.analyses.sweeps import MOST_SETUPS, Setup, answers, if_possible, setup_with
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
        self.tried_all = True
        self._illegal: set[Point] = set()
        self._last_games = effort.plan.games or LAST_GAMES
        self._games = min(FIRST_GAMES, self._last_games)

    def run(self) -> Point | None:
        """The winner, or None if no change gives a game that can be advised."""
        began = time.monotonic()
        self._try([self.offer.origin, *self.offer.neighbours(self.offer.origin)])
        for key, edge, beyond in self.offer.beyond_edges():
            self._go_on(key, edge, beyond)
        self._try_the_rest((time.monotonic() - began) / len(self.tried))
        if all(own.ruled_out for own in self.tried.values()):
            self._let_the_length_go()
        self._race()
        return self._winner()

    def _try_the_rest(self, seconds_each: float) -> None:
        offer = self.offer
        if offer.is_picked and any(own.method == "exact" and self.wish.is_good_enough(own) for own in self._alone()):
            self._try(point for point in offer if len(offer.changes(point)) == 1)  # no pair of changes can win now
            return
        seconds = seconds_each * (len(offer) - len(self.tried))
        affordable = self.effort.budget.insists or seconds <= MOST_SECONDS
        if len(self.offer) <= ALWAYS_TRIED or (affordable and len(self.offer) <= MOST_SETUPS):
            progress.expect(
                "Trying the other changes", seconds, quicker="Give fewer alternatives for a quicker answer."
            )
            self._try(self.offer)
        else:
            self._climb()
            self.tried_all = len(self.offer) <= MOST_SETUPS and {*self.offer} <= self.tried.keys() | self._illegal

    def _alone(self) -> list[Candidate]:
        return [own for own in self.tried.values() if len(own.changes) <= 1]

    def _go_on(self, key: str, edge: int, beyond: range) -> None:
        """Past the last listed value of a key, while each step helps and no one change is good enough."""
        wish, as_it_is = self.wish, self.tried[self.offer.origin]
        last = self.tried.get(self.offer.add(key, edge))
        for value in beyond:
            if last is None or any(map(wish.is_good_enough, self._alone())):
                return
            others = [own for own in self._alone() if own is not last and own.changes.keys() <= {key}]
            shortens = 0 < wish.overtime(last) < min(map(wish.overtime, others), default=0)
            is_best = not last.ruled_out and all(own.ruled_out or wish.cost(last) < wish.cost(own) for own in others)
            helps = is_best and (last is as_it_is or as_it_is.ruled_out or wish.beats(last, as_it_is))
            if not (shortens or helps):
                return
            last = self._try_beyond(key, value)

    def _try_beyond(self, key: str, value: int) -> Candidate | None:
        """None if the rules fail with a value that their author never listed, or if it makes the game too large."""
        game, effort, as_it_is = self.offer.game, self._with_games(), self.tried[self.offer.origin]

        def answer() -> Candidate:
            setup = setup_with(game, {key: value})
            odds = effort.engine(setup.game).solve() if as_it_is.method == "exact" else effort.simulated(setup.game)
            return self.wish.candidate(odds, setup)

        found = if_possible(game, replace(effort, exact=False), answer)
        if found:
            self.tried[self.offer.add(key, value)] = found
        return found

    def _let_the_length_go(self) -> None:
        """For a game that must change, to end or to end in time, where nothing else will do."""
        lengths = MUCH_SHORTER, MUCH_LONGER
        self.wish = replace(self.wish, tolerated=self.wish.tolerated + lengths)
        self.tried |= {at: replace(own, ruled_out=None) for at, own in self.tried.items() if own.ruled_out in lengths}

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
        faults = not candidate.always_ends, candidate.certain, wish.overtime(candidate), bool(candidate.ruled_out)
        return *faults, cost, self.offer.size(point)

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
        allowed = sorted((point for point, own in self.tried.items() if not own.ruled_out), key=self.offer.size)
        costs = {point: wish.cost_interval(self.tried[point]) for point in allowed}
        # Intervals are widened by half, since among many candidates some always fall outside their own.
        costs = {point: (low - (high - low) / 4, high + (high - low) / 4) for point, (low, high) in costs.items()}
        bar = wish.bar(min((high for _, high in costs.values()), default=0))
        found = []
        for point, (low, high) in costs.items():
            if (low <= bar or point == self.offer.origin) and self.tried[point].method != "exact":
                found.append(point)
            if wish.within is not None and high <= wish.within:  # no larger change can win now
                break
        return found

    def _winner(self) -> Point | None:
        finalists = list(map(id, self.wish.finalists(self.tried[self.offer.origin], self.tried.values())))
        return min(
            (point for point, own in self.tried.items() if id(own) in finalists), key=self.offer.size, default=None
        )


def _played(wish: Wish, effort: Effort, setup: Setup) -> Candidate:
    effort = effort if setup.strategies is None else replace(effort, strategies=setup.strategies)
    return wish.candidate(effort.simulated(setup.game), setup)
