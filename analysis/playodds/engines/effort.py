"""How to get an answer: from which engine, within which budget, and when to simulate in its place."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from playodds import registry
from playodds.engines.engine import BuiltInEngine, Engine, for_best
from playodds.engines.simulate.plan import MOST_GAMES, Plan
from playodds.model.aims import Aim, aim_of
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import name_of
from playodds.model.scripts.strategies import LearnedName
from playodds.results.odds import Odds
from playodds.results.result import presenter_of
from playodds.support import clock, progress
from playodds.support.budget import DEFAULT_MEMORY, SOLVERS_SHARE, Budget
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message, grouped

_ROUGH_SECONDS, _SECONDS_FOR_GOOD = 0.5, 20

ROUGHLY = Message("Meanwhile, a rough answer from {games} simulated games: {figures}")
ROUGHLY_AT_RANDOM = Message("Meanwhile, a rough answer from {games} simulated games with random choices: {figures}")
NO_AIM = Message("{game} is not a script, so its players can only aim to win.")
NO_STRATEGIES = Message("{game} is not a script with turn.choose, so it takes no strategies.")


def engine_for(
    game: Game,
    budget: Budget,
    strategies: Any = None,
    aim: str | None = None,
    wants_score: bool = False,
    rotate: bool = False,
) -> Engine:
    require_game(game)
    if is_script(game) and rotate:
        from playodds.engines.rotation import RotatingEngine

        return RotatingEngine(game, budget, strategies, aim=aim, wants_score=wants_score)
    if is_script(game):
        from playodds.engines.script_engine import ScriptEngine  # which the built-in games need not wait for

        return ScriptEngine(game, budget, strategies, aim=aim, wants_score=wants_score)
    if strategies is not None or rotate:
        raise InputError(NO_STRATEGIES(game=name_of(game)))
    if aim is not None and aim_of(game, aim) is not Aim.WIN:
        raise InputError(NO_AIM(game=name_of(game)))
    entry = registry.entry_of(type(game))
    return (registry.imported(entry.engine) if entry and entry.engine else Engine)(game, budget)


@dataclass(frozen=True)
class Effort:
    """Exactly within the budget, or else by simulation unless `exact`."""

    budget: Budget
    plan: Plan
    exact: bool = False
    strategies: Any = None
    known: list[tuple[Any, Odds]] | None = field(default=None, compare=False, repr=False)
    """If a list: the answers so far, each with the strategies asked for, so that no setup is solved twice."""
    aim: str | None = None
    """None leaves it to the game."""
    wants_score: bool = False
    """Whether `odds.score` will be asked for, so that a script with only `scores(s)` need not be solved twice."""
    rotate: bool = False
    """Whether the strategies take each seat in turn. It is for odds alone."""
    refusal: str | None = None
    """For questions about a game that has proved too large: why. Its odds are then simulated at once."""

    @classmethod
    def of(
        cls,
        memory: float | str = DEFAULT_MEMORY,
        insist: bool = False,
        exact: bool = False,
        strategies: Any = None,
        aim: str | None = None,
        rotate: bool = False,
        **plan: Any,
    ) -> "Effort":
        return cls(Budget.of(memory, insist), Plan(**plan), exact, strategies, aim=aim, rotate=bool(rotate))

    def remembering(self) -> "Effort":
        return replace(self, known=[] if self.known is None else self.known)

    def aside(self, seconds: float = 8) -> "Effort":
        """For side questions, which are simulated rather than waited for."""
        if self.exact or self.budget.insists:
            return self
        return replace(self, budget=replace(self.budget, seconds=seconds))

    def using_all_time(self) -> "Effort":
        """For a call's only question: unless the games are given, a time limit alone ends its simulation."""
        is_open = math.isfinite(clock.left()) and not (self.plan.games or self.plan.precision)
        return replace(self, plan=replace(self.plan, games=MOST_GAMES)) if is_open else self

    def beyond(self, refusal: TooLarge | str) -> "Effort":
        """For further questions about a game that the solver has refused."""
        reason = refusal.replace(context="", alternative="") if isinstance(refusal, TooLarge) else refusal
        return replace(self, refusal=str(reason))

    def engine(self, game: Game) -> Engine:
        return engine_for(game, self.budget, self.strategies, self.aim, self.wants_score, self.rotate)

    def odds(self, game: Game, engine: Engine | None = None) -> Odds:
        """An `engine` that is given keeps its solution for further questions."""
        if known := self.recalled(game):
            return known
        if self.refusal:
            return self.noted(replace(self.simulated(game), refusal=self.refusal))
        if engine:
            engine.has_further_questions = True
        engine = engine or self.engine(game)
        if not engine.needs_solver and any(isinstance(name, LearnedName) for name in engine.strategy_names or ()):
            # A learned player is itself rough, and slow to ask in every position.
            engine.budget = self.aside(min(self.budget.seconds, _SECONDS_FOR_GOOD)).budget
        try:
            with clock.share(1 if self.exact or engine.needs_solver else SOLVERS_SHARE):
                return self.noted(self.solved(engine))
        except TooLarge as refusal:
            self.allow_simulation(engine, refusal)
            reason = str(refusal)  # the error itself holds all that was explored
        return self.noted(replace(simulated(engine, self.plan), refusal=reason))

    def solved(self, engine: Engine, exactly: bool = False) -> Odds:
        """A built-in game's solver can forecast its time. Nobody knows how many states another game has."""
        if isinstance(engine, BuiltInEngine):
            return engine.solve(exactly)
        with progress.meanwhile(lambda: self._rough_answer(engine)):
            return engine.solve(exactly)

    def _rough_answer(self, engine: Engine) -> str:
        from playodds.engines.jit.warm_up import warm_up_of

        at_random = bool(engine.strategy_names) and (self.strategies is None or engine.needs_solver)
        quick = replace(replace(self, strategies="random", rotate=False) if at_random else self, plan=Plan())
        with clock.ignored(), clock.limit(_ROUGH_SECONDS), warm_up_of(math.inf):
            odds = quick.simulated(engine.game)
        figures = "; ".join(" ".join(row[:2]).strip() for row in presenter_of(odds).summary(odds).rows[1:])
        return (ROUGHLY_AT_RANDOM if at_random else ROUGHLY)(games=grouped(odds.games or 0), figures=figures)

    def simulated(self, game: Game) -> Odds:
        return simulated(self.engine(game), self.plan)

    def allow_simulation(self, engine: Engine, refusal: TooLarge) -> None:
        """Pass the exact solver's refusal on, unless a simulation may stand in."""
        if engine.needs_solver:
            raise for_best(refusal) from None
        if self.exact:
            raise refusal

    def recalled(self, game: Game) -> Odds | None:
        alike = (odds for used, odds in self.known or () if used == self.strategies and odds.rotate == self.rotate)
        return next((odds for odds in alike if odds.game == game), None)

    def noted(self, odds: Odds) -> Odds:
        if self.known is not None:
            self.known.append((self.strategies, odds))
        return odds


def simulated(engine: Engine, plan: Plan) -> Odds:
    with clock.for_all_questions():  # these take a while to import
        import numba  # noqa: F401

        from playodds.engines.simulate.estimates import odds_from

    odds = odds_from(engine.game, *engine.played(plan))
    return replace(odds, **engine.simulation_notes, **engine.score_on_demand(plan))
