"""Try rule changes: all of them where that is affordable, and otherwise those near the best so far."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playodds.analyses.character import MUCH_LONGER, MUCH_SHORTER
from playodds.analyses.evaluator import COMPARING, Evaluator, comes_from_rules
from playodds.analyses.sweeps import MOST_SETUPS, Setup
from playodds.analyses.tuning.objective import Objective, RuleChange
from playodds.analyses.tuning.offer import Offer, Point
from playodds.support import clock, progress
from playodds.support.errors import TooLarge

ALWAYS_TRIED = 100  # so many changes are all tried, however long that takes
MOST_SECONDS = 300
MOST_IN_A_SEARCH = 1000
BEAM = 6  # a search ends when the neighbours of this many of the best have been tried
FIRST_GAMES, GROWTH, LAST_GAMES = 2_000, 4, 100_000


class Search:
    def __init__(self, offer: Offer, objective: Objective, evaluator: Evaluator, only_solves: bool = False) -> None:
        """With `only_solves`, a change that is too large to solve is left out, and noted in `too_large`."""
        self.offer, self.objective, self.evaluator = offer, objective, evaluator
        self.tried: dict[Point, RuleChange] = {}
        self.tried_all = True
        self.too_large: list[dict[str, Any]] = []
        self.failed: list[dict[str, Any]] = []
        self._illegal: set[Point] = set()
        self._only_solves = only_solves
        self._last_games = evaluator.effort.plan.games or LAST_GAMES
        self._games = min(FIRST_GAMES, self._last_games)

    def run(self) -> Point | None:
        """The winner, or None if no change gives a game that can be advised."""
        began = clock.now()
        with clock.share(2 / 3):
            with clock.share(2 / 3):
                self._try([self.offer.origin, *self.offer.neighbours(self.offer.origin)])
            for key, edge, beyond in self.offer.beyond_edges():
                self._go_on(key, edge, beyond)
            self._try_the_rest((clock.now() - began) / len(self.tried))
        if all(own.ruled_out for own in self.tried.values()):
            self._let_the_length_go()
        self._race()
        finalists = list(map(id, self.objective.finalists(self.tried[self.offer.origin], self.tried.values())))
        points = (point for point, own in self.tried.items() if id(own) in finalists)
        return min(points, key=self.offer.size, default=None)

    def _try_the_rest(self, seconds_each: float) -> None:
        offer, self.tried_all = self.offer, True
        if offer.is_picked and any(
            own.method == "exact" and self.objective.is_good_enough(own) for own in self._alone()
        ):
            self._try(point for point in offer if len(offer.changes(point)) == 1)  # no pair of changes can win now
            return
        seconds = seconds_each * (len(offer) - len(self.tried))
        affordable = self.evaluator.effort.budget.insists or seconds <= MOST_SECONDS
        if len(self.offer) <= ALWAYS_TRIED or (affordable and len(self.offer) <= MOST_SETUPS):
            self._try(self.offer)
        else:
            self._climb()
            self.tried_all = len(self.offer) <= MOST_SETUPS and {*self.offer} <= self.tried.keys() | self._illegal

    def _alone(self) -> list[RuleChange]:
        return [own for own in self.tried.values() if len(own.changes) <= 1]

    def _go_on(self, key: str, edge: int, beyond: range) -> None:
        """Past the last listed value of a key, while each step helps and no one change is good enough."""
        objective, limit, as_it_is = self.objective, self.objective.minutes, self.tried[self.offer.origin]
        last = self.tried.get(self.offer.add(key, edge))
        for value in beyond:
            if last is None or any(map(objective.is_good_enough, self._alone())) or clock.is_up():
                return
            others = [own for own in self._alone() if own is not last and own.changes.keys() <= {key}]
            shortens = 0 < last.overtime(limit) < min((own.overtime(limit) for own in others), default=0)
            rivals = [own for own in others if not own.ruled_out]
            is_best = not last.ruled_out and all(objective.cost(last) < objective.cost(own) for own in rivals)
            helps = is_best and (last is as_it_is or as_it_is.ruled_out or objective.beats(last, as_it_is))
            if not (shortens or helps):
                return
            last = self._try_beyond(key, value)

    def _try_beyond(self, key: str, value: int) -> RuleChange | None:
        """None if the rules fail with a value that their author never listed, or if it makes the game too large."""
        changes, method = {key: value}, self.tried[self.offer.origin].method
        with clock.share(1 / 3):
            odds = self.evaluator.trial(self.offer.game, changes, method, games=self._games, precision=None)
        if odds is None:
            return None
        found = self.tried[self.offer.add(key, value)] = self.objective.candidate(odds, Setup(odds.game, changes))
        return found

    def _let_the_length_go(self) -> None:
        """For a game that must change, to end or to end in time, where nothing else will do."""
        lengths = MUCH_SHORTER, MUCH_LONGER
        self.objective = replace(self.objective, tolerated=self.objective.tolerated + lengths)
        self.tried |= {at: replace(own, ruled_out=None) for at, own in self.tried.items() if own.ruled_out in lengths}

    def _try(self, points: Iterable[Point]) -> None:
        made = {point: self.offer.setup(point) for point in dict.fromkeys(points) if point not in self.tried}
        self._illegal |= {point for point, setup in made.items() if setup is None}
        setups = {point: setup for point, setup in made.items() if setup and point not in self._illegal}
        self.tried |= self._solved(setups) if self._only_solves else self._answers(setups)
        self.tried_all &= setups.keys() <= self.tried.keys() | self._illegal

    def _solved(self, setups: dict[Point, Setup]) -> dict[Point, RuleChange]:
        found = {}
        for point, setup in clock.in_time_for(progress.steps(list(setups.items()), COMPARING())):
            try:
                with clock.share(1 / 2) if setup.changes else clock.ignored():
                    found[point] = self.objective.candidate(self.evaluator.odds(setup, "exact"), setup)
            except Exception as error:
                if not (isinstance(error, TooLarge) or self._may_pass_over(error, [setup])):
                    raise
                self._leave_out(point, self.too_large if isinstance(error, TooLarge) else self.failed)
        return found

    def _answers(self, setups: dict[Point, Setup], method: str | None = None) -> dict[Point, RuleChange]:
        plan: dict[str, Any] = {"games": self._games, "precision": None}
        try:
            found = self.evaluator.answers([*setups.values()], self.objective.candidate, method, True, **plan)
            return dict(zip(setups, found, strict=False))
        except Exception as error:
            if not self._may_pass_over(error, setups.values()):
                raise
        if len(setups) == 1:
            self._leave_out(next(iter(setups)), self.failed)
            return {}
        alone = (self._answers({point: setups[point]}, method) for point in clock.in_time_for(setups))
        return {point: own for answer in alone for point, own in answer.items()}

    def _may_pass_over(self, error: Exception, setups: Iterable[Setup]) -> bool:
        """The rules may fail with a value that nobody asked for, such as too few cards to deal."""
        is_picked = self.offer.is_picked and any(setup.changes for setup in setups)
        return is_picked and not isinstance(error, TooLarge) and comes_from_rules(self.offer.game, error)

    def _leave_out(self, point: Point, among: list[dict[str, Any]]) -> None:
        self._illegal.add(point)
        self.tried.pop(point, None)
        among.append(self.offer.changes(point))

    def _climb(self) -> None:
        visited = {self.offer.origin}
        while len(self.tried) < MOST_IN_A_SEARCH and not clock.is_up():
            point = next((point for point in sorted(self.tried, key=self._rank)[:BEAM] if point not in visited), None)
            if point is None:
                return
            visited.add(point)
            self._try(self.offer.neighbours(point))

    def _rank(self, point: Point) -> tuple[Any, ...]:
        """Sorts the most promising first, also among changes that cannot be advised."""
        candidate, objective = self.tried[point], self.objective
        cost = 0 if objective.is_good_enough(candidate) else objective.cost(candidate)
        overtime = candidate.overtime(objective.minutes)
        faults = not candidate.always_ends, candidate.certain, overtime, bool(candidate.ruled_out)
        return *faults, cost, self.offer.size(point)

    def _race(self) -> None:
        """Play more and more games of the simulated changes that may still win, and drop the clear losers."""
        while self._games < self._last_games and (points := self._contenders()) and not clock.is_up():
            self._games = min(GROWTH * self._games, self._last_games)
            setups = {point: setup for point in points if (setup := self.offer.setup(point))}
            for point, own in self._answers(setups, "simulated").items():
                self.tried[point] = max(own, self.tried[point], key=lambda each: each.games or 0)

    def _contenders(self) -> list[Point]:
        objective = self.objective
        allowed = sorted((point for point, own in self.tried.items() if not own.ruled_out), key=self.offer.size)
        costs = {point: objective.cost_interval(self.tried[point]) for point in allowed}
        # Intervals are widened by half, since among many candidates some always fall outside their own.
        costs = {point: (low - (high - low) / 4, high + (high - low) / 4) for point, (low, high) in costs.items()}
        bar = objective.bar(min((high for _, high in costs.values()), default=0))
        found = []
        for point, (low, high) in costs.items():
            if (low <= bar or point == self.offer.origin) and self.tried[point].method != "exact":
                found.append(point)
            if objective.within is not None and high <= objective.within:  # no larger change can win now
                break
        return found
