"""The toy count to use. docs/advice.md tells how it is chosen."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, ClassVar

from playodds import registry
from playodds.analyses.evaluator import Candidate, Evaluator, turns_p90
from playodds.analyses.goals import NEARLY_AS_GOOD, Goal, goal_named, time_limit
from playodds.analyses.sweeps import Setup, setups_of
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model import hooks
from playodds.model.builtin import varied
from playodds.model.game import Game, require_game
from playodds.model.keys import keys_of, name_of
from playodds.model.sides import Sides
from playodds.results.labels import assumptions_of
from playodds.results.odds import EQUAL, Odds, listed_allies
from playodds.results.plain import plain
from playodds.results.result import Result, presenter_of
from playodds.support import clock
from playodds.support.budget import DEFAULT_MEMORY, keep_to_time
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message

# By how much a house rule must beat the advice to be named: beside a range, and beside a single count.
FAR_BETTER, VISIBLY_BETTER = 0.05, 0.001
MUCH_SHORTER = 0.75  # for `quicker`, as a part of the mean length
# Roughly how fast the general solver fills memory.
BYTES_A_SECOND = 25e6
NEARBY = 3  # toys either way, where no counts are advised

NO_TOYS = Message("{game} has no toys to recommend a count of. Try tune, balance or compare.")


@dataclass(frozen=True)
class ToyCount(Candidate):
    toys: int
    share: tuple[float, ...]
    turns_p90: float | None
    strategies: tuple[Any, ...] | None
    _allies: dict[tuple[int, ...], float] = field(default_factory=dict, compare=False, repr=False)
    _lose: tuple[float, ...] = field(default=(), compare=False, repr=False)
    """If the gap is taken of these."""
    _has_teams: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def of(cls, odds: Odds, _: Setup | None = None) -> "ToyCount":
        turns = turns_p90(odds)
        return cls(
            **cls.fields_from(odds, turns),
            toys=hooks.toys_of(odds.game) or 0,
            share=tuple(odds.share),
            turns_p90=turns,
            strategies=odds.strategies,
            _allies=odds.allies,
            _lose=odds.lose if odds.gap_by == "lose" else (),
            _has_teams=bool(Sides.listed(odds.game).names),
        )

    @property
    def noise(self) -> float:
        """At most how far a simulated chance is off, 19 times in 20."""
        return self.games**-0.5 if self.games else 0.0


class Adviser:
    """Serves any game with a key `toys`. A built-in game names a subclass in the registry, and subclasses of that
    game inherit it.
    """

    toys_in_box: ClassVar[int | None] = None
    """Where this is known, every count up to it is looked at as a house rule."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def advised(self) -> tuple[int, ...]:
        """The rulebook's counts, from the game's method `advised_toys`. A single count is a rule, not a range."""
        return tuple(sorted(self.game.advised_toys())) if hasattr(self.game, "advised_toys") else ()

    def nearby(self) -> list[int]:
        """For a game whose rulebook gives no counts: its `alternatives`, or else the real games near its own."""
        own = hooks.toys_of(self.game) or self.game.players
        around = range(max(min(own, self.game.players), own - NEARBY), own + NEARBY + 1)
        return sorted({own, *hooks.alternatives_of(self.game).get("toys", around)})

    def house_counts(self) -> list[int]:
        """The other counts that make a real game: at least one toy for each player, and no more than there are."""
        advised = self.advised()
        most = self.toys_in_box or max(advised, default=0)
        return [toys for toys in range(self.game.players, most + 1) if toys not in advised]

    def styles(self) -> Mapping[str, Mapping[str, Any]]:
        """Ways to play that the rulebook leaves open: by name, the keys that they change."""
        return {}

    def on_count(self, toys: int) -> list[str]:
        """Sentences on what else changes with this many toys."""
        return []

    def on_styles(self, goal: str, styles: Mapping[str, ToyCount]) -> list[str]:
        """Sentences on how far the answer moves between the `styles`."""
        return []


def adviser_for(game: Any) -> Adviser:
    entry = registry.ancestor_of(type(game))
    kind: type[Adviser] = registry.imported(entry.adviser) if entry and entry.adviser else Adviser
    return kind(game)


@dataclass(frozen=True, repr=False)
class Recommendation(Result):
    _presenter = "recommend"

    toys: int | None
    """None if no count is sure to end, or ends in time, or if there are `allies`."""
    reason: str
    goal: str
    goal_met: bool
    """False if no candidate meets the goal. `toys` is then the one that comes nearest."""
    as_good: tuple[int, ...]
    """Other counts that serve the goal as well."""
    runner_up: int | None
    candidates: tuple[ToyCount, ...]
    minutes: float | None
    method: str
    assumptions: tuple[str, ...]
    rulebook_toys: tuple[int, ...] = ()
    """The counts that the rulebook advises."""
    is_house_rule: bool = False
    """Whether `toys` is not one of them."""
    house_rule: ToyCount | None = None
    """A count outside the rulebook's that serves the goal better than `toys`."""
    other_counts: tuple[ToyCount, ...] = ()
    """Those that were looked at only for a house rule."""
    styles: Mapping[str, ToyCount] = field(default_factory=dict, hash=False)
    """The odds with `toys` under each way to play that the rulebook leaves open."""
    range_given: bool = False
    """Whether the candidates are the caller's own."""
    game: Any = field(default=None, compare=False)
    allies: dict[tuple[int, ...], float] = field(default_factory=dict, hash=False)
    """As in `Odds`, if every count has some. Ties and the gap say nothing about such a game."""
    refusal: str | None = None
    """As in `Odds`, for the first count that was simulated."""

    def __post_init__(self) -> None:
        if not self.reason:  # which is how it shows itself, in the language of this moment
            object.__setattr__(self, "reason", presenter_of(self).reason(self))

    @property
    def chosen(self) -> ToyCount | None:
        """The odds with `toys`."""
        return self.candidate(self.toys)

    @property
    def quicker(self) -> ToyCount | None:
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

    def candidate(self, toys: int | None) -> ToyCount | None:
        return next((own for own in (*self.candidates, *self.other_counts) if own.toys == toys), None)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        data = {key: _spelled_out(own) for key, own in vars(self).items() if key not in ("game", "allies", "refusal")}
        more = {"allies": listed_allies(self.allies), "refusal": self.refusal}
        return plain(data | {key: own for key, own in more.items() if own})


def _spelled_out(value: Any) -> Any:
    """Candidates as dicts with every key, also where its value is None."""
    if isinstance(value, Mapping):
        return {key: _spelled_out(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_spelled_out, value))
    if isinstance(value, ToyCount):
        return {key: own for key, own in vars(value).items() if not key.startswith("_")}
    return value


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
    aim: str | None = None,
    seconds: float | None = None,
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
    memory, insist, strategies, aim : as in `solve`.
    games, seed : as in `simulate`, for counts that are simulated.
    executor : any `concurrent.futures` executor to share the counts out to.
    seconds : as in `compare`.

    Examples
    --------
    >>> po.recommend(po.HoppToddler(players=3), "winner", minutes=20).toys
    10
    >>> hurried = po.recommend(po.HoppToddler(players=4), "winner", minutes=10)
    >>> hurried.toys, hurried.is_house_rule
    (4, True)
    """
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed)
    return in_time(seconds, lambda: ToyCounts(game, effort, executor).recommend(goal, minutes, toys))


class ToyCounts:
    """One setup's odds for each toy count, each solved when it is first needed, and the advice from them.

    House rules and styles are side questions: they are simulated if solving one would take over `aside_seconds`.
    """

    def __init__(self, game: Game, effort: Effort, executor: Executor | None = None, aside_seconds: float = 2) -> None:
        require_game(game)
        if "toys" not in keys_of(game):
            raise InputError(NO_TOYS(game=name_of(game)))
        self.game: Any = game
        self.adviser = adviser_for(game)
        self._main = Evaluator(effort, executor, timed=True)
        self._aside = Evaluator(_aside(game, effort, aside_seconds), executor, timed=True)
        self._known: dict[int, ToyCount] = {}
        self._styles: dict[int, dict[str, ToyCount]] = {}

    def recommend(
        self, goal: str, minutes: float | None = None, toys: Iterable[int] | int | None = None, *, asides: bool = True
    ) -> Recommendation:
        """As the function `recommend`. Without `asides` it names no better house rule, and tries no styles."""
        aim, minutes = goal_named(goal), time_limit(self.game, minutes)
        advised = self.adviser.advised()
        if toys is None:
            candidates, usable = self._within_the_rules(aim, minutes)
        else:
            candidates = sorted(
                {own.toys: own for own in self._solved(self.game, toys)}.values(), key=attrgetter("toys")
            )
            usable = _usable(candidates, minutes)
        allies = candidates[0]._allies if all(own._allies for own in candidates) else {}
        best = None if allies else _best(usable, aim)
        equals = [own for own in usable if best and own != best and aim.cost(own) <= aim.cost(best) + EQUAL]
        second = _best([own for own in usable if best and own != best and own not in equals], aim)
        others = self.house_counts() if best and asides and toys is None and self.adviser.toys_in_box else []
        if len(advised) == 1:  # a table of one count would say nothing
            candidates = sorted({*candidates, *others}, key=attrgetter("toys"))
        is_exact = all(own.method == "exact" for own in candidates)
        return Recommendation(
            toys=best.toys if best else None,
            reason="",
            goal=aim.name,
            goal_met=best is not None and aim.met(best),
            as_good=tuple(own.toys for own in equals),
            runner_up=second.toys if second else None,
            candidates=tuple(candidates),
            minutes=minutes,
            method="exact" if is_exact else "simulated",
            assumptions=assumptions_of(
                varied(self.game, {"toys": best.toys}) if best else self.game,
                best.strategies if best else None,
                self._main.effort.aim,
            ),
            rulebook_toys=advised,
            is_house_rule=bool(best and advised and best.toys not in advised),
            house_rule=best and self._house_rule(best, _usable(others, minutes), aim),
            other_counts=tuple(own for own in others if own not in candidates),
            styles=self.styles(best.toys) if best and asides else {},
            range_given=toys is not None,
            game=self.game,
            allies=allies,
            refusal=None if is_exact else self._main.refusal or self._aside.refusal,
        )

    def candidates(self, counts: Sequence[int], *, aside: bool = False) -> list[ToyCount]:
        if missing := [toys for toys in counts if toys not in self._known]:
            self._known |= zip(missing, self._solved(self.game, missing, aside), strict=True)
        return [self._known[toys] for toys in counts]

    def house_counts(self) -> list[ToyCount]:
        """Empty if they are beyond the budget, or do not go with the rest of the setup."""
        try:
            return self.candidates(self.adviser.house_counts(), aside=True)
        except (TooLarge, InputError):
            return []

    def styles(self, toys: int) -> dict[str, ToyCount]:
        """Without those that are beyond the budget."""
        if toys not in self._styles:
            self._styles[toys] = {}
            for name, changes in self.adviser.styles().items():
                try:
                    (self._styles[toys][name],) = self._solved(varied(self.game, changes), [toys], aside=True)
                except TooLarge:
                    continue
        return self._styles[toys]

    def _within_the_rules(self, goal: Goal, minutes: float | None) -> tuple[list[ToyCount], list[ToyCount]]:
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

    def _house_rule(self, best: ToyCount, others: Sequence[ToyCount], goal: Goal) -> ToyCount | None:
        rival = _best([own for own in others if goal.met(own)], goal)
        if rival is None:
            return None
        enough = VISIBLY_BETTER if len(self.adviser.advised()) == 1 else FAR_BETTER
        return rival if goal.cost(best) - goal.cost(rival) >= enough + best.noise + rival.noise else None

    def _solved(self, game: Game, toys: Iterable[int] | int, aside: bool = False) -> list[ToyCount]:
        """Side questions are refused once the time is up."""
        setups = setups_of(game, {"toys": toys})
        with clock.share(1 / 2 if aside else 2 / 3):
            found = (self._aside if aside else self._main).answers(setups, ToyCount.of, may_stop=aside)
            if len(found) < len(setups):
                keep_to_time()
        return found


def _aside(game: Game, effort: Effort, seconds: float) -> Effort:
    """Only a game's own engine can forecast its time. The general ones are held by memory instead."""
    aside, entry = effort.aside(seconds), registry.entry_of(type(game))
    if aside is effort or (entry and entry.engine):
        return aside
    return replace(aside, budget=replace(aside.budget, bytes=min(aside.budget.bytes, BYTES_A_SECOND * seconds)))


def _usable(candidates: Iterable[ToyCount], minutes: float | None) -> list[ToyCount]:
    return [own for own in candidates if own.always_ends and own.fits(minutes)]


def _best(candidates: Sequence[ToyCount], goal: Goal) -> ToyCount | None:
    """Of counts as good, the one with the smallest gap, then the fewest toys."""
    for cost in (goal.cost, lambda own: own.gap):
        least = min(map(cost, candidates), default=0)
        candidates = [own for own in candidates if cost(own) <= least + EQUAL]
    return min(candidates, key=attrgetter("toys"), default=None)
