"""The smallest rule change that makes a game fair, short enough, or as hard as wanted."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from playodds.analyses.balance import Balance, balanced
from playodds.analyses.character import Effect
from playodds.analyses.evaluator import Evaluator, if_possible
from playodds.analyses.sweeps import Setup, alternatives_from
from playodds.analyses.tuning.objective import Objective, RuleChange
from playodds.analyses.tuning.offer import Offer
from playodds.analyses.tuning.search import Search
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time, labelled
from playodds.model.builtin import start_key
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import name_of
from playodds.model.scripts.referee import secrets_of
from playodds.results.odds import Odds, always_ends
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import clock
from playodds.support.budget import DEFAULT_MEMORY


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tuning(Result):
    """The rule change that is advised for a goal. If none can be advised, `changes`, `game` and `after` are None."""

    _presenter = "tune"

    changes: dict[str, Any] | None
    """The keys that differ; empty if the game is best as it is."""
    game: Game | None
    """The game with those changes."""
    before: Odds
    after: Odds | None
    """If simulated, then on fresh games: those that picked the winner would flatter it."""
    candidates: tuple[RuleChange, ...]
    """Every change that was tried, the smallest first. The first is the game as it is."""
    goal: str | float
    goal_met: bool
    within: float | None
    minutes: float | None
    exhaustive: bool
    """False if there were too many changes to try, or too little time, so that a better one may exist."""
    method: str
    """"exact" if every candidate was solved, and otherwise "simulated"."""
    too_large: tuple[dict[str, Any], ...] = ()
    """In a game with secrets: the changes that playodds picked, and left out since best play is out of reach there."""
    failed: tuple[dict[str, Any], ...] = ()
    """The changes that playodds picked, and left out since the rules fail with them."""

    @property
    def effect(self) -> Effect | None:
        """The ties and the mean length, before and after."""
        return Effect.of(self.before, self.after) if self.after else None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        odds = {"before": self.before.to_dict(), "after": self.after and self.after.to_dict()}
        candidates = [vars(candidate) for candidate in self.candidates]
        more = {"game": name_of(self.before.game), "assumptions": (self.after or self.before).assumptions}
        effect = self.effect and self.effect.to_dict()
        return plain(vars(self) | odds | {"candidates": candidates, "effect": effect} | more)


def tune(
    game: Game,
    goal: str | float = "fair",
    minutes: float | None = None,
    within: float | None = None,
    *,
    vary: Mapping[str, Any] | None = None,
    strategies: Any = None,
    aim: Any = None,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    seconds: Any = None,
    **alternatives: Any,
) -> Tuning:
    """A rule change for a goal. It never advises a game that may not end, or whose outcome is certain.

    Of values that you give it takes the best. Where it picks them, it takes the smallest change that is good enough
    and keeps the game's character: few more ties, and from half to double the length.

    Parameters
    ----------
    game : any game with keys.
    goal : "fair", "winner", "tie" or "nobody-loses". For a cooperative game, the chance to win that you want.
        Or a mean: "12 turns", "5 minutes", and for one player or a cooperative game "20 points".
    minutes : keep to rules with which 9 games in 10 are over by then.
    within : take the smallest change that comes this close to the goal, such as a gap of 0.01: fewest keys, then
        fewest rules dropped, then nearest numbers, then the earliest listed.
    vary : alternatives as a dict, for a key that is named like an option here.
    strategies, aim, exact, memory, insist, games, seed, executor, seconds : as in `compare`.
    **alternatives : for each key that may change, its values. Any key may also stay as it is. Without any, those
        of the game's member `alternatives` are tried, or else nearby values, one key at a time.

    Examples
    --------
    >>> po.tune(po.load("pig", goal=20), within=0.06, head_start=[(0, k) for k in range(10)]).changes
    {'head_start': (0, 8)}
    """
    require_game(game)
    alternatives, strategies, aim, seconds = alternatives_from(game, vary, alternatives, strategies, aim, seconds)
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed)
    offer, objective = Offer(game, alternatives), Objective.of(game, goal, minutes, within)
    return in_time(seconds, lambda: tuned(offer, objective, effort, executor))


def tuned(
    offer: Offer,
    objective: Objective,
    effort: Effort,
    executor: Executor | None = None,
    head_start: Balance | None = None,
) -> Tuning:
    """`head_start` saves looking for one again."""
    effort = replace(effort, wants_score=objective.measure == "score")
    evaluator = Evaluator(effort, executor, timed=objective.minutes is not None)
    return labelled(evaluator.search(offer.game, partial(_tuned_from, offer, objective, evaluator, head_start)))


def _tuned_from(
    offer: Offer, objective: Objective, evaluator: Evaluator, head_start: Balance | None, before: Odds
) -> Tuning:
    game: Any = offer.game
    effort = evaluator.effort
    objective = objective.keeping(before) if offer.is_picked else objective
    if before.allies:
        return _result(objective, before, [objective.candidate(before, Setup(game, {}))])
    if offer.is_picked and objective.measure == "gap" and start_key(game) and always_ends(before):
        if not head_start or head_start.strategies != before.strategies:
            part = 0.8 if len(offer.values) == 1 else 0.5  # of the time
            head_start = if_possible(game, effort, lambda: balanced(game, None, effort, 0, objective.within), part)
        if head_start:
            offer.add_head_start(head_start.start)
    # With secrets, some nearby value is nearly always beyond best play. That is no reason to advise for random play.
    is_best = before.method == "exact" and "best" in (before.strategies or ())
    search = Search(
        offer, objective, evaluator, offer.is_picked and is_best and is_script(game) and bool(secrets_of(game))
    )
    with clock.share(4 / 5):
        winner = search.run()
    setup = None if winner is None else offer.setup(winner)
    # The first stream of fresh dice has measured the head start.
    after = None if setup is None else evaluator.afresh(setup, stream=2) if setup.changes or before.games else before
    candidates = [search.tried[point] for point in sorted(search.tried, key=offer.size)]
    found = _result(search.objective, before, candidates, setup, after, search.tried_all)
    return replace(found, too_large=tuple(search.too_large), failed=tuple(search.failed))


def _result(
    objective: Objective,
    before: Odds,
    candidates: list[RuleChange],
    setup: Setup | None = None,
    after: Odds | None = None,
    exhaustive: bool = True,
) -> Tuning:
    return Tuning(
        changes=dict(setup.changes) if setup else None,
        game=setup.game if setup else None,
        before=before,
        after=after,
        candidates=tuple(candidates),
        goal=objective.goal,
        goal_met=bool(setup and after and objective.is_met_by(objective.candidate(after, setup))),
        within=objective.within,
        minutes=objective.minutes,
        exhaustive=exhaustive,
        method="exact" if all(candidate.method == "exact" for candidate in candidates) else "simulated",
    )
