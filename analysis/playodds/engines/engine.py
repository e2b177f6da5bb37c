"""An engine picks a game's solution and its simulator. This one serves any game with `turn`."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from playodds.engines.simulate.plan import Plan
from playodds.engines.solution import Solution
from playodds.engines.story import OddsSource, Story, own_half_time
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.model.sides import Sides
from playodds.results.events import Chances, Events
from playodds.results.odds import Odds
from playodds.support import clock, progress
from playodds.support.budget import SOLVERS_SHARE, Budget
from playodds.support.errors import SIMULATE, InputError, TooLarge
from playodds.support.messages import Message, grouped

if TYPE_CHECKING:
    from playodds.engines.host import Host
    from playodds.engines.learned_values import LearnedValues
    from playodds.engines.simulate.tally import Simulator, Tally
    from playodds.engines.simulate.traces import Trace

GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON = 1000, 5000

NO_CHOICES = Message("{game} has no choices that playodds can see.")
NO_EVENTS = Message(
    '{game} counts no events. A script notes one in play, with its place: turn.count("lands", at=square).'
)
NO_PLACES = Message(
    "{game} lists only where a turn can lead, so it has no events. Give it a method scores(state) with each seat's "
    "place, or write it as a script with turn.count."
)
NEVER_ENDS = Message("{game} can never end with these rules, so nothing has a mean for a game. Watch one to see why.")
STILL_RUNNING = Message("Some games were still running after {max_turns} turns, so they have no margin.")
PLAY_SIMPLER = Message("choose a simpler way to play")
BEST_NEEDS_SOLVER = Message("A best seat needs the exact solver. ")


class Engine:
    """A built-in game overrides a method for speed, or where it knows more than its rules show.

    Simulators are imported late, since numba is slow to import.
    """

    sweep_key: ClassVar[str | None] = None
    """A key of whole numbers for which `sweep` is quicker than solving each value alone."""

    def __init__(self, game: Any, budget: Budget, strategies: Any = None) -> None:
        self.game, self.budget, self.strategies = game, budget, strategies
        self.has_further_questions = False
        """Whether its solution is to answer more than the odds."""

    @cached_property
    def solution(self) -> Solution:
        return Solution(self.game, self.budget)

    def solution_in_fractions(self) -> Solution:
        return Solution(self.game, self.budget, exactly=True)

    def solve(self, exactly: bool = False) -> Odds:
        return (self.solution_in_fractions() if exactly else self.solution).odds()

    def sweep(self, games: Sequence[Game]) -> list[Odds]:
        """The odds of games that differ from this one only in `sweep_key`."""
        return [type(self)(game, self.budget, self.strategies).solve() for game in games]

    def best_choice(self, seat: int, **position: Any) -> Any:
        """What each option is worth to `seat` in one position."""
        raise InputError(NO_CHOICES(game=name_of(self.game)))

    def simulator(self, half_time: int = 0) -> "Simulator":
        """With `half_time`, a built-in game's simulator also counts each game's story."""
        from playodds.engines.simulate.turn_games import simulator_for

        return simulator_for(self.game, self.budget)

    def played(self, plan: Plan, half_time: int = 0) -> tuple["Tally", Plan]:
        from playodds.engines.simulate.run import run

        try:
            with clock.share(SOLVERS_SHARE):
                simulator = self.simulator(half_time)
        except TooLarge as refusal:
            raise for_best(refusal) from None
        return run(simulator, plan, Sides.listed(self.game))

    def score_on_demand(self, plan: Plan) -> dict[str, Any]:
        """The field `score` of a simulation's `Odds`, where it takes playing the games again."""
        return {}

    def host(self, people: tuple[int, ...] = ()) -> "Host":
        from playodds.engines.turn_host import TurnHost, for_chances

        solution = self.solution if self.solution.has_profile else Solution(self.game, for_chances(self.budget))
        return TurnHost(solution, people)

    def traces(self, seed: int, max_turns: int) -> Iterator["Trace"]:
        """Game after game with random dice, each kept turn by turn."""
        from playodds.engines.simulate.traces import trace_of
        from playodds.engines.turn_host import TurnHost

        host, dice = TurnHost(self.solution), random.Random(seed)
        while True:
            yield trace_of(host.turns_by(dice), max_turns)

    def played_story(self, plan: Plan, odds: OddsSource) -> Story:
        """The simulated counterpart of `Solution.story`."""
        from playodds.engines.simulate.traces import PlayedStory

        with clock.share(SOLVERS_SHARE):
            story = PlayedStory(self.game, self._planned_traces(plan))
        return story.told(odds)

    def _planned_traces(self, plan: Plan) -> Iterator["Trace"]:
        from playodds.engines.simulate.run import FEWEST_GAMES, SIMULATING

        games, traces = plan.games or GAMES_IN_PYTHON, self.traces(plan.seed, plan.max_turns or MAX_TURNS_IN_PYTHON)
        return (next(traces) for _ in clock.in_time_for(progress.steps(range(games), SIMULATING()), FEWEST_GAMES))

    def events(self, plan: Plan | None) -> Events:
        """Exactly, or else TooLarge. With a `plan`, the chances may be simulated by it."""
        if not hooks.method(self.game, "scores"):
            raise InputError(NO_PLACES(game=name_of(self.game)))
        if not (sums := self.solution.values(self.budget).event_sums()).turns:
            raise InputError(NEVER_ENDS(game=name_of(self.game)))
        return sums.events(self.game, lambda: self.played_events(plan)._found_chances if plan else Chances())

    def played_events(self, plan: Plan) -> Events:
        from playodds.engines.simulate.events import played_events
        from playodds.engines.simulate.hosted import HostedSimulator
        from playodds.engines.turn_host import IN_ORDER, MOVER_GUESSED

        found = played_events(self.game, HostedSimulator(host := self.host()), plan, GAMES_IN_PYTHON)
        return replace(found, notes=(MOVER_GUESSED,)) if IN_ORDER in host.notes else found

    def estimated_values(self, plan: Plan) -> "LearnedValues | None":
        """The counterpart of `Solution.values`, where all seats play a strategy that has estimates."""
        return None

    @property
    def needs_solver(self) -> bool:
        """Whether a simulation needs the exact solver too, for a `best` seat's policy."""
        return False

    @property
    def remembers(self) -> bool:
        """Whether a simulation keeps track of what each seat knows, which is slow."""
        return False

    @property
    def strategy_names(self) -> tuple[Any, ...] | None:
        """By seat, as they were asked for; None for a game without choices."""
        return None

    @property
    def simulation_notes(self) -> dict[str, Any]:
        """Fields of `Odds` that say how a simulation makes its choices."""
        return {}


class BuiltInEngine(Engine):
    """For a game whose simulator counts the story as it plays."""

    def played_story(self, plan: Plan, odds: OddsSource) -> Story:
        half_time = own_half_time(odds())
        tally, plan = self.played(plan, half_time)
        if tally.timed_out and plan.max_turns:
            raise InputError(STILL_RUNNING(max_turns=grouped(plan.max_turns)))
        return self._story_from(tally, half_time)

    def _story_from(self, tally: "Tally", half_time: int) -> Story:
        from playodds.engines.simulate.estimates import story_from

        return story_from(tally, half_time)


def for_best(refusal: TooLarge) -> InputError:
    """A simulation is no way out, since it would need the solver too."""
    simpler = PLAY_SIMPLER() if refusal.alternative == SIMULATE() else refusal.alternative
    return refusal.within(BEST_NEEDS_SOLVER(), alternative=simpler)
