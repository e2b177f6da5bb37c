"""The smallest rule change that makes a game fair, short enough, or as hard as wanted."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from playodds.analyses.balance import Balance, balanced, start_key
from playodds.analyses.character import Effect
from playodds.analyses.compare import with_vary
from playodds.analyses.sweeps import STRATEGIES, Setup, if_possible
from playodds.analyses.tuning.offer import Offer
from playodds.analyses.tuning.search import Search
from playodds.analyses.tuning.wish import Candidate, Wish
from playodds.engines.effort import Effort
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import keys_of, name_of
from playodds.results.odds import RANDOM_FOR_BEST, Odds, always_ends
from playodds.results.plain import plain
from playodds.results.result import Result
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
    candidates: tuple[Candidate, ...]
    """Every change that was tried, the smallest first. The first is the game as it is."""
    goal: str | float
    goal_met: bool
    within: float | None
    minutes: float | None
    exhaustive: bool
    """False if there were too many changes to try, so that a search may have missed a better one."""
    method: str
    """"exact" if every candidate was solved, and otherwise "simulated"."""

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
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    **alternatives: Any,
) -> Tuning:
    """A rule change for a goal. It never advises a game that may not end, or whose outcome is certain.

    Of values that you give it takes the best. Where it picks them, it takes the smallest change that is good enough
    and keeps the game's character: few more ties, and from half to double the length.

    Parameters
    ----------
    game : any game with keys.
    goal : "fair", "winner", "tie" or "nobody-loses". For a cooperative game, the chance to win that you want.
    minutes : keep to rules with which 9 games in 10 are over by then.
    within : take the smallest change that comes this close to the goal, such as a gap of 0.01: fewest keys, then
        fewest rules dropped, then nearest numbers, then the earliest listed.
    vary : alternatives as a dict, for a key that is named like an option here.
    strategies, exact, memory, insist, games, seed, executor : as in `compare`.
    **alternatives : for each key that may change, its values. Any key may also stay as it is. Without any, those
        of the game's member `alternatives` are tried, or else nearby values, one key at a time.

    Examples
    --------
    >>> po.tune(po.load("pig", goal=20), within=0.06, head_start=[(0, k) for k in range(10)]).changes
    {'head_start': (0, 8)}
    """
    require_game(game)
    alternatives = with_vary(game, vary, alternatives)
    if strategies is not None and STRATEGIES in keys_of(game) and not is_script(game):
        alternatives[STRATEGIES], strategies = strategies, None  # the game's own key
    effort = Effort.of(memory, insist, exact, strategies, games=games, seed=seed)
    return tuned(Offer(game, alternatives), Wish.of(game, goal, minutes, within), effort, executor)


def tuned(
    offer: Offer, wish: Wish, effort: Effort, executor: Executor | None = None, head_start: Balance | None = None
) -> Tuning:
    """`head_start` saves looking for one again."""
    before = effort.odds(offer.game)
    stand_in = RANDOM_FOR_BEST in before.notes
    as_played = replace(effort, strategies="random") if stand_in else effort
    wish = wish.keeping(before) if offer.is_picked else wish
    if before.allies:
        return _result(wish, before, [wish.candidate(before, Setup(offer.game, {}))])
    if offer.is_picked and wish.measure == "gap" and start_key(offer.game) and always_ends(before):
        head_start = head_start or if_possible(
            offer.game, effort, lambda: balanced(offer.game, None, as_played, resamples=0, within=wish.within)
        )
        if head_start:
            offer.add_head_start(head_start.start)
    search = Search(offer, wish, as_played, executor)
    winner = search.run()
    if not stand_in and any(candidate.random_for_best for candidate in search.tried.values()):
        # Changes can be compared only if the same strategies play them all.
        stand_in, search = True, Search(offer, wish, replace(effort, strategies="random"), executor)
        before, winner = search.effort.odds(offer.game), search.run()
    setup = None if winner is None else offer.setup(winner)
    after = _confirmed(setup, before, search.effort) if setup else None
    if stand_in:
        before, after = replace(before, notes=(RANDOM_FOR_BEST,)), after and replace(after, notes=(RANDOM_FOR_BEST,))
    candidates = [search.tried[point] for point in sorted(search.tried, key=offer.size)]
    return _result(search.wish, before, candidates, setup, after, search.tried_all)


def _result(
    wish: Wish,
    before: Odds,
    candidates: list[Candidate],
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
        goal=wish.goal,
        goal_met=bool(setup and after and wish.is_met_by(wish.candidate(after, setup))),
        within=wish.within,
        minutes=wish.minutes,
        exhaustive=exhaustive,
        method="exact" if all(candidate.method == "exact" for candidate in candidates) else "simulated",
    )


def _confirmed(setup: Setup, before: Odds, effort: Effort) -> Odds:
    if not setup.changes and before.method == "exact":
        return before
    strategies = effort.strategies if setup.strategies is None else setup.strategies
    fresh = replace(effort.plan, seed=effort.plan.seed ^ 2)
    return replace(effort, plan=fresh, strategies=strategies, known=None).odds(setup.game)
