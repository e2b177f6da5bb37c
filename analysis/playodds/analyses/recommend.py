"""The toy count to use. docs/advice.md tells how it is chosen."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, fields, replace
from typing import Any

from playodds import registry
from playodds.analyses.adviser import adviser_for
from playodds.analyses.candidate import Candidate
from playodds.analyses.goals import NEARLY_AS_GOOD, Goal, goal_named
from playodds.analyses.sweeps import sweep
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import varied
from playodds.model.game import Game, require_game
from playodds.model.keys import keys_of, name_of
from playodds.results.labels import assumptions_of
from playodds.results.odds import EQUAL
from playodds.results.plain import plain
from playodds.results.result import Result, presenter_of
from playodds.support import values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge

# By how much a house rule must beat the advice to be named: beside a range, and beside a single count.
FAR_BETTER, VISIBLY_BETTER = 0.05, 0.001
MUCH_SHORTER = 0.75  # for `quicker`, as a part of the mean length
# Roughly how fast the general solver fills memory.
BYTES_A_SECOND = 25e6


@dataclass(frozen=True, repr=False)
class Recommendation(Result):
    _presenter = "recommend"

    toys: int | None
    """None if no count is sure to end, or ends in time."""
    reason: str
    goal: str
    goal_met: bool
    """False if no candidate meets the goal. `toys` is then the one that comes nearest."""
    as_good: tuple[int, ...]
    """Other counts that serve the goal as well."""
    runner_up: int | None
    candidates: tuple[Candidate, ...]
    minutes: float | None
    method: str
    assumptions: tuple[str, ...]
    rulebook_toys: tuple[int, ...] = ()
    """The counts that the rulebook advises."""
    is_house_rule: bool = False
    """Whether `toys` is not one of them."""
    house_rule: Candidate | None = None
    """A count outside the rulebook's that serves the goal better than `toys`."""
    other_counts: tuple[Candidate, ...] = ()
    """Those that were looked at only for a house rule."""
    styles: Mapping[str, Candidate] = field(default_factory=dict, hash=False)
    """The odds with `toys` under each way to play that the rulebook leaves open."""
    range_given: bool = False
    """Whether the candidates are the caller's own."""
    game: Any = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not self.reason:  # which is how it shows itself, in the language of this moment
            object.__setattr__(self, "reason", presenter_of(self).reason(self))

    @property
    def chosen(self) -> Candidate | None:
        """The odds with `toys`."""
        return self.candidate(self.toys)

    @property
    def quicker(self) -> Candidate | None:
        """A much shorter game that serves the goal nearly as well, and is no more of a house rule than `toys`."""
        best, goal = self.chosen, goal_named(self.goal)
        if best is None or not self.goal_met:
            return None
        near = [
            own
            for own in filter(goal.met, _usable(self.candidates, self.minutes))
            if (self.is_house_rule or not self.rulebook_toys or own.toys in self.rulebook_toys)
            and goal.cost(own) <= goal.cost(best) + NEARLY_AS_GOOD
            and own.mean_turns <= MUCH_SHORTER * best.mean_turns
        ]
        return _best(near, goal)

    def candidate(self, toys: int | None) -> Candidate | None:
        return next((own for own in (*self.candidates, *self.other_counts) if own.toys == toys), None)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return plain({own.name: _spelled_out(getattr(self, own.name)) for own in fields(self) if own.name != "game"})


def _spelled_out(value: Any) -> Any:
    """Candidates as dicts with every key, also where its value is None."""
    if isinstance(value, Mapping):
        return {key: _spelled_out(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_spelled_out, value))
    return vars(value) if isinstance(value, Candidate) else value


def recommend(
    game: Game,
    goal: str = "fair",
    *,
    toys: Iterable[int] | int | None = None,
    minutes: float | None = None,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    strategies: Any = None,
) -> Recommendation:
    """The best toy count for a goal.

    It keeps to the rulebook's range while a count there fits the time and meets the goal. Otherwise it goes below
    that range, but never under one toy for each player, and says that this is a house rule.

    Parameters
    ----------
    game : any game with a key `toys`.
    goal : "nobody-loses" (everybody ties), "tie" (first place is shared), "winner" (it is not), or "fair".
    toys : the counts to choose from, in place of the rulebook's. A game without a method `advised_toys` gets those
        near its own.
    minutes : keep to counts with which 9 games in 10 are over by then.
    exact : refuse a count that is beyond the budget, in place of simulating it.
    memory, insist, strategies : as in `solve`.
    games, seed : as in `simulate`, for counts that are simulated.
    executor : any `concurrent.futures` executor to share the counts out to.

    Examples
    --------
    >>> po.recommend(po.HoppToddler(players=3), "winner", minutes=20).toys
    10
    >>> hurried = po.recommend(po.HoppToddler(players=4), "winner", minutes=10)
    >>> hurried.toys, hurried.is_house_rule
    (4, True)
    """
    effort = Effort.of(memory, insist, exact, strategies, games=games, seed=seed)
    return ToyCounts(game, effort, executor).recommend(goal, minutes, toys)


class ToyCounts:
    """One setup's odds for each toy count, each solved when it is first needed, and the advice from them.

    House rules and styles are side questions: they are simulated if solving one would take over `patience` seconds.
    """

    def __init__(self, game: Game, effort: Effort, executor: Executor | None = None, patience: float = 2) -> None:
        require_game(game)
        if "toys" not in keys_of(game):
            raise InputError(f"{name_of(game)} has no toys to recommend a count of. Try tune, balance or compare.")
        self.game: Any = game
        self.adviser = adviser_for(game)
        self._effort, self._aside, self._executor = effort, _aside(game, effort, patience), executor
        self._known: dict[int, Candidate] = {}
        self._styles: dict[int, dict[str, Candidate]] = {}

    def recommend(
        self, goal: str, minutes: float | None = None, toys: Iterable[int] | int | None = None, *, asides: bool = True
    ) -> Recommendation:
        """As the function `recommend`. Without `asides` it names no better house rule, and tries no styles."""
        aim, minutes = goal_named(goal), self._checked_limit(minutes)
        advised = self.adviser.advised()
        if toys is None:
            candidates, usable = self._within_the_rules(aim, minutes)
        else:
            candidates = sorted({own.toys: own for own in self._solved(self.game, toys)}.values(), key=_toys)
            usable = _usable(candidates, minutes)
        best = _best(usable, aim)
        equals = [own for own in usable if best and own != best and aim.cost(own) <= aim.cost(best) + EQUAL]
        second = _best([own for own in usable if own != best and own not in equals], aim)
        others = self.house_counts() if best and asides and toys is None and self.adviser.toys_in_box else []
        if len(advised) == 1:  # a table of one count would say nothing
            candidates = sorted({*candidates, *others}, key=_toys)
        advice = Recommendation(
            toys=best.toys if best else None,
            reason="",
            goal=aim.name,
            goal_met=best is not None and aim.met(best),
            as_good=tuple(own.toys for own in equals),
            runner_up=second.toys if second else None,
            candidates=tuple(candidates),
            minutes=minutes,
            method="exact" if all(own.method == "exact" for own in candidates) else "simulated",
            assumptions=assumptions_of(
                varied(self.game, {"toys": best.toys}) if best else self.game, best.strategies if best else None
            ),
            rulebook_toys=advised,
            is_house_rule=bool(best and advised and best.toys not in advised),
            house_rule=best and self._house_rule(best, _usable(others, minutes), aim),
            other_counts=tuple(own for own in others if own not in candidates),
            styles=self.styles(best.toys) if best and asides else {},
            range_given=toys is not None,
            game=self.game,
        )
        return advice

    def candidates(self, counts: Sequence[int], *, aside: bool = False) -> list[Candidate]:
        if missing := [toys for toys in counts if toys not in self._known]:
            self._known |= zip(missing, self._solved(self.game, missing, aside), strict=True)
        return [self._known[toys] for toys in counts]

    def house_counts(self) -> list[Candidate]:
        """Empty if they are beyond the budget, or do not go with the rest of the setup."""
        try:
            return self.candidates(self.adviser.house_counts(), aside=True)
        except (TooLarge, InputError):
            return []

    def styles(self, toys: int) -> dict[str, Candidate]:
        """Without those that are beyond the budget."""
        if toys not in self._styles:
            self._styles[toys] = {}
            for name, changes in self.adviser.styles().items():
                try:
                    (self._styles[toys][name],) = self._solved(varied(self.game, changes), [toys], aside=True)
                except TooLarge:
                    continue
        return self._styles[toys]

    def _checked_limit(self, minutes: object) -> float | None:
        if minutes is None:
            return None
        limit = float(values.amount("minutes", minutes))
        if hooks.minutes(self.game, 1) is None:
            raise InputError(f"{name_of(self.game)} has no seconds_per_turn, so its minutes are unknown. Add one.")
        return limit

    def _within_the_rules(self, goal: Goal, minutes: float | None) -> tuple[list[Candidate], list[Candidate]]:
        """The counts looked at, and those of them to choose from."""
        advised = self.adviser.advised()
        inside = self.candidates(advised or self.adviser.nearby())
        usable = _usable(inside, minutes)
        # A single count is a rule of the game, and gives way only to the clock.
        settled = bool(usable) if len(advised) == 1 else any(map(goal.met, usable))
        if settled or not advised or (minutes is None and not self.adviser.toys_in_box):
            return inside, usable
        below = self.candidates([toys for toys in self.adviser.house_counts() if toys < advised[0]])
        fewer = _usable(below, minutes)
        return below + inside, fewer if any(map(goal.met, fewer)) or not usable else usable

    def _house_rule(self, best: Candidate, others: Sequence[Candidate], goal: Goal) -> Candidate | None:
        rival = _best([own for own in others if goal.met(own)], goal)
        if rival is None:
            return None
        enough = VISIBLY_BETTER if len(self.adviser.advised()) == 1 else FAR_BETTER
        return rival if goal.cost(best) - goal.cost(rival) >= enough + best.noise + rival.noise else None

    def _solved(self, game: Game, toys: Iterable[int] | int, aside: bool = False) -> list[Candidate]:
        effort = self._aside if aside else self._effort
        found = sweep(game, {"toys": toys}, effort, Candidate.of, self._executor)
        # The chances can be within the budget where the lengths are not, and advice needs both.
        return [
            Candidate.of(effort.simulated(varied(game, {"toys": own.toys})))
            if own.always_ends and own.turns_p90 is None and not effort.exact
            else own
            for own in found
        ]


def _aside(game: Game, effort: Effort, patience: float) -> Effort:
    """Only a game's own engine can forecast its time. The general ones are held by memory instead."""
    aside, entry = effort.aside(patience), registry.entry_of(type(game))
    if aside is effort or (entry and entry.engine):
        return aside
    return replace(aside, budget=replace(aside.budget, bytes=min(aside.budget.bytes, BYTES_A_SECOND * patience)))


def _usable(candidates: Iterable[Candidate], minutes: float | None) -> list[Candidate]:
    return [own for own in candidates if own.always_ends and own.fits(minutes)]


def _best(candidates: Sequence[Candidate], goal: Goal) -> Candidate | None:
    """Of counts as good, the one with the smallest gap, then the fewest toys."""
    for cost in (goal.cost, lambda own: own.gap):
        least = min(map(cost, candidates), default=0)
        candidates = [own for own in candidates if cost(own) <= least + EQUAL]
    return min(candidates, key=_toys, default=None)


def _toys(candidate: Candidate) -> int:
    return candidate.toys
