"""The engine for games written as scripts."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from playodds.engines.engine import Engine, for_best
from playodds.engines.explore.state_spaces import ScriptStates
from playodds.engines.graph.graph import Graph
from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.jit.choosing import graph_of, simulator_of
from playodds.engines.layered_solution import Census, LayeredSolution, has_layers
from playodds.engines.simulate.plan import Plan
from playodds.engines.solution import Solution
from playodds.model.keys import name_of
from playodds.model.scripts.reach import calls_on_turn, has_choices
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import (
    BEST,
    RANDOM,
    Kind,
    Strategies,
    all_like,
    all_play_good,
    by_seat,
    copying_good,
)
from playodds.model.scripts.totals import Kept, final_scores
from playodds.results.distribution import Distribution
from playodds.results.events import Chances, Events
from playodds.results.odds import GOOD_FOR_BEST, RANDOM_FOR_BEST
from playodds.support.budget import Budget
from playodds.support.errors import SIMULATE, InputError, TooLarge
from playodds.support.messages import Message

if TYPE_CHECKING:
    from playodds.engines.host import Host
    from playodds.engines.jit.learn.learned import Learned
    from playodds.engines.learned_values import LearnedValues
    from playodds.engines.simulate.tally import Simulator
    from playodds.engines.simulate.traces import Trace

_GAMES_FOR_CHANCES = 20_000  # beside exact means

NO_EXACT_ROLLOUTS = Message("The strategy rollouts has no exact odds.")
NO_SCORE = Message(
    "The aim {aim} needs a score, and {game} has none. Call turn.score in play, or add a method scores(s)."
)
TRY_GOOD = Message("simulate the strategy “good”, which learns the game")
CHOOSE_ANOTHER = Message("Choose another")


class _Playing(NamedTuple):
    """How a simulation makes its choices."""

    strategies: Strategies
    policy: PolicyTable | None
    caveats: dict[str, Any]


class ScriptEngine(Engine):
    """Solves from `start`, or else from the start of the game."""

    def __init__(
        self,
        game: Any,
        budget: Budget,
        strategies: Any = None,
        start: Position | None = None,
        aim: str | None = None,
        wants_score: bool = False,
    ) -> None:
        super().__init__(game, budget, strategies)
        self.asked, self.start = by_seat(game, strategies, aim, wants_score), start
        self.aim, self._has_choices = self.asked[0].aim, has_choices(game, self.asked)
        if self.aim.is_score and not Kept.of(game, self.asked).sides:
            raise InputError(NO_SCORE(aim=self.aim, game=name_of(game)))

    @cached_property
    def seated(self) -> Strategies:
        """Those that were asked for, once each good seat has learned the game."""
        if not (self._has_choices and any(each.kind is Kind.GOOD for each in self.asked)):
            return self.asked
        from playodds.engines.jit.learn.learned import with_learned

        return with_learned(self.game, self.asked)

    @cached_property
    def learned(self) -> "Learned":
        """That of the first good seat, or else of the strategy good."""
        from playodds.engines.jit.learn.learned import learned

        seated = (cast("Learned", each.learned) for each in self.seated if each.learned)
        return next(seated, None) or learned(self.game, self.aim)

    @cached_property
    def solution(self) -> Solution:
        self._require_solvable()
        return self._against_best

    def solution_in_fractions(self) -> Solution:
        self._require_solvable()
        return self._solution(self.seated, exactly=True)

    def simulator(self, half_time: int = 0) -> "Simulator":
        return simulator_of(self.game, self._playing.strategies, self._playing.policy)

    def score_on_demand(self, plan: Plan) -> dict[str, Any]:
        return self._final_scores(self._playing.strategies, replace(plan, executor=None))

    def host(self, people: tuple[int, ...] = ()) -> "Host":
        from playodds.engines.script_host import ScriptHost

        solve = self._against_best_for if people else lambda _: self._against_best
        others = (each for seat, each in enumerate(self.asked) if seat not in people)
        is_named = self._asks_for_best and any(each.kind is Kind.BEST for each in others)
        try:
            return ScriptHost(solve, self.seated, people, may_stand_in=not is_named)
        except TooLarge as refusal:
            raise for_best(refusal) from None

    def traces(self, seed: int, max_turns: int) -> Iterator["Trace"]:
        from playodds.engines.simulate.script_traces import Narrator
        from playodds.engines.simulate.scripts import uniforms
        from playodds.engines.simulate.traces import trace_of

        narrator = Narrator(self.game, self._playing.strategies, self._playing.policy)
        dice = uniforms(np.random.SeedSequence(seed).generate_state(4, np.uint64)).__next__
        while True:
            trace = trace_of(narrator.turns_by(dice, dice), max_turns)
            yield trace._replace(states=[narrator.start, *trace.states[1:]])  # before any luck of setup

    def estimated_values(self, plan: Plan) -> "LearnedValues | None":
        from playodds.engines.learned_values import LearnedValues

        if self.aim.is_score or not (self._has_choices and all_play_good(self.asked)):
            return None
        return LearnedValues(self.learned, list(self._planned_traces(plan)))

    def events(self, plan: Plan | None) -> Events:
        from playodds.engines.solve.events import ChainEvents

        if not calls_on_turn(self.game, "count"):
            return Events(game=self.game, mean={}, per_turn={})
        self._require_solvable()
        solution = self._solution(_by_place(self.seated), exactly=False)
        found = ChainEvents(solution.space, solution.profile.chain)

        def chances() -> Chances:
            if plan is None or found.has_quick_chances:
                return Chances(found.chances())
            policy = solution.profile.table if self._has_choices else None
            return self._played_events(_Playing(self.seated, policy, {}), plan, _GAMES_FOR_CHANCES)._found_chances

        return Events(
            game=self.game,
            mean=found.means(),
            per_turn=found.per_turn(),
            swing=found.swings(),
            _chances=chances,
            _final=found.final_spots(),
            unfinished=found.unfinished,
            strategies=self.strategy_names,
            aim=self.aim.value,
        )

    def played_events(self, plan: Plan) -> Events:
        notes = {key: note for key, note in self.simulation_notes.items() if key in ("strategies", "aim", "notes")}
        return replace(self._played_events(self._playing, plan), **notes)

    def _played_events(self, playing: _Playing, plan: Plan, most_games: int | None = None) -> Events:
        from playodds.engines.simulate.events import played_events

        simulator = simulator_of(self.game, _by_place(playing.strategies), playing.policy)
        return played_events(self.game, simulator, plan, most_games)

    @property
    def simulation_notes(self) -> dict[str, Any]:
        return {"strategies": self._names(self._playing.strategies), "aim": self.aim.value, **self._playing.caveats}

    @cached_property
    def _playing(self) -> _Playing:
        """Where best play is out of reach, the default turns to random play, and learners copy good play."""
        if not (self._has_choices and any(each.needs_solver for each in self.asked)):
            return _Playing(self.seated, None, {})
        try:
            return _Playing(self.seated, *self._against_best.policy_to_play(may_stand_in=not self._asks_for_best))
        except TooLarge as refusal:
            if self._asks_for_best:
                raise
            reason = str(refusal)
        if self.strategies is None:
            return _Playing(all_like(RANDOM, self.asked), None, {"notes": (RANDOM_FOR_BEST,), "refusal": reason})
        seated = ScriptEngine(self.game, self.budget, copying_good(self.seated), aim=self.aim).seated
        return _Playing(seated, None, {"notes": (GOOD_FOR_BEST,), "refusal": reason})

    @property
    def needs_solver(self) -> bool:
        return self._asks_for_best and not self._rolls_out  # which is refused for itself, whatever the size

    @property
    def remembers(self) -> bool:
        return bool(self._playing.policy and self._playing.policy.by_knowledge)

    @property
    def _asks_for_best(self) -> bool:
        """By name. The default and learners have a stand-in."""
        return self._has_choices and self.strategies is not None and any(each.kind is Kind.BEST for each in self.asked)

    @property
    def strategy_names(self) -> tuple[Any, ...] | None:
        return self._names(self.asked)

    def _names(self, strategies: Strategies) -> tuple[Any, ...] | None:
        return tuple(each.shown for each in strategies) if self._has_choices else None

    @property
    def _rolls_out(self) -> bool:
        return self._has_choices and any(each.kind is Kind.ROLLOUTS for each in self.asked)

    def _require_solvable(self) -> None:
        if self._rolls_out:
            raise TooLarge(NO_EXACT_ROLLOUTS(), remedy=CHOOSE_ANOTHER(), alternative=SIMULATE())

    @cached_property
    def _against_best(self) -> Solution:
        return self._against_best_for(self.seated)

    def _against_best_for(self, seated: Strategies) -> Solution:
        """No solver can know what rollouts will pick, so a best seat plays against them as against best play."""
        strategies = [BEST if each.kind is Kind.ROLLOUTS else each for each in seated]
        return self._solution(by_seat(self.game, strategies, self.aim, self.asked[0].wants_score), exactly=False)

    def _solution(self, strategies: Strategies, exactly: bool) -> Solution:
        game, budget, start, census = self.game, self.budget, self.start, Census()

        def explore(these: Strategies, exactly: bool) -> Graph:
            score, places = strategies[0].wants_score, strategies[0].wants_places
            alike = tuple(replace(each, wants_score=score, wants_places=places) for each in these)
            return graph_of(game, alike, budget, start, exactly, census)

        space, instead = ScriptStates(game, strategies, explore), TRY_GOOD() if self._asks_for_best else ""
        further = {"aim": self.aim.value, **self._final_scores(strategies, None, exactly)}
        given = game, budget, space, strategies if self._has_choices else None, exactly, instead
        if exactly or not has_layers(game, strategies, start):
            return Solution(*given, **further)
        may_fold = not self.has_further_questions
        return LayeredSolution(*given, census=census, seated=strategies, start=start, may_fold=may_fold, **further)

    def _final_scores(self, strategies: Strategies, plan: Plan | None, exactly: bool = False) -> dict[str, Any]:
        """The field `score`, for a script that has not been scored and could be."""
        scoring = tuple(replace(each, wants_score=True) for each in strategies)
        if strategies[0].wants_score or not final_scores(self.game, scoring):
            return {}
        return {"score": _FinalScores(type(self), copy(self.game), self.budget, scoring, self.start, plan, exactly)}


def _by_place(strategies: Strategies) -> Strategies:
    return tuple(replace(each, wants_places=True) for each in strategies)


@dataclass
class _FinalScores(Sequence[Distribution]):
    """Scoring by `scores(s)` takes time, so the game is solved again with it, or played again, when somebody asks."""

    engine: type[ScriptEngine]
    game: Any
    budget: Budget
    strategies: Strategies
    start: Position | None
    plan: Plan | None
    exactly: bool

    def __getitem__(self, side: Any) -> Any:
        return self._scores[side]

    def __len__(self) -> int:
        return len(self._scores)

    @cached_property
    def _scores(self) -> Sequence[Distribution]:
        engine = self.engine(self.game, self.budget, self.strategies, self.start, self.strategies[0].aim, True)
        if self.plan:
            from playodds.engines.simulate.estimates import odds_from

            return odds_from(self.game, *engine.played(self.plan)).score
        return engine.solve(self.exactly).score

    def __getstate__(self) -> dict[str, Any]:
        if any("<" in getattr(each.function, "__qualname__", "") for each in self.strategies):  # such as a lambda
            return vars(self) | {"strategies": (), "_scores": vars(self).get("_scores", ())}
        return vars(self)
