"""The engine protocol, and the default engine, which answers everything from a game's rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError

if TYPE_CHECKING:
    from playodds.engines.exact.chain import Chain
    from playodds.engines.exact.course import Course
    from playodds.engines.exact.story import Story
    from playodds.engines.playouts.tally import Simulator
    from playodds.engines.playouts.traces import Trace


class Prospects(Protocol):
    """Every seat's exact share in every position."""

    @property
    def allies(self) -> Sequence[tuple[int, ...]]:
        """The groups of seats that always win together."""

    def visited(self) -> Iterable[tuple[int | None, Array, Array]]:
        """In chunks: a mover, the mean number of turns that begin in each of k positions, and the shares there
        (k, seats). Positions from which the game can never end are left out."""

    def shares_at(self, state: Any) -> Sequence[float]: ...


class Engine:
    """One game's answers. A built-in game overrides a method for speed, or where it knows more than its rules show.

    An exact method raises `TooLarge` where the budget does not reach. Solvers are imported late, since numba is slow
    to import.
    """

    sweep_key: ClassVar[str | None] = None
    """A key of whole numbers for which `sweep` is quicker than solving each value alone."""
    notes_stories: ClassVar[bool] = False
    """Whether `story` is the engine's own, and its `simulator` counts the same."""

    def __init__(self, game: Any, budget: Budget, strategies: Any = None) -> None:
        self.game, self.budget, self.strategies = game, budget, strategies
        self.caveats: dict[str, Any] = {}
        """Fields of `Odds`, about the choices of the simulator that this engine gave last."""

    def solve(self) -> Odds:
        return self.chain().odds()

    def solve_in_fractions(self) -> Odds:
        from playodds.engines.exact import rational

        return rational.solve(self.game, self.budget)

    def sweep(self, games: Sequence[Game]) -> list[Odds]:
        """The odds of games that differ from this one only in `sweep_key`."""
        return [type(self)(game, self.budget, self.strategies).solve() for game in games]

    def chain(self) -> "Chain":
        from playodds.engines.exact.chain import Chain
        from playodds.engines.exact.exploration import explore

        return Chain(self.game, explore(self.game, self.budget), self.budget)

    def start_shares(self) -> tuple[Array, Array]:
        """Every legal start, and each seat's share from there: two arrays of the shape (starts, seats)."""
        from playodds.engines.exact.starts import start_shares

        return start_shares(self.game, self.budget)

    def prospects(self) -> Prospects:
        return self._kept_course

    def scored(self) -> "Story":
        """The exact story of a game that has `scores`."""
        from playodds.engines.exact.story import Story

        return Story(self._kept_course)

    def story(self, half_time: int) -> dict[str, Any]:
        """Margins, lead changes and comebacks, as fields of `Feelings`."""
        return self.scored().told(half_time)

    def traces(self, seed: int, max_turns: int) -> Iterator["Trace"]:
        """Game after game with random dice, each kept turn by turn."""
        from playodds.engines.playouts.traces import traces_of

        return traces_of(self.game, seed, max_turns)

    def best_choice(self, seat: int, **position: Any) -> Any:
        """What each option is worth to `seat` in one position."""
        raise InputError(f"{name_of(self.game)} has no choices that playodds can see.")

    def simulator(self, half_time: int = 0) -> "Simulator":
        """With `half_time`, the simulator also notes each game's story."""
        from playodds.engines.playouts.turn_games import simulator_for

        return simulator_for(self.game, self.budget)

    @property
    def needs_solver(self) -> bool:
        """Whether a simulation needs the exact solver too, for a `best` seat's policy."""
        return False

    @property
    def strategies_used(self) -> tuple[Any, ...] | None:
        """By seat, for the simulator that this engine gave last; None for a game without choices."""
        return None

    @cached_property
    def _kept_course(self) -> "Course":
        return self._course()

    def _course(self) -> "Course":
        from playodds.engines.exact.course import course_of

        return course_of(self.game, self.chain(), self.budget)
