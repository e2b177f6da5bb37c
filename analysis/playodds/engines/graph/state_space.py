"""What the solver needs of a game's rules: its graph, and what the graph's positions mean."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from playodds.engines.graph.graph import Graph
from playodds.engines.graph.policy_table import PolicyTable
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.totals import Kept
from playodds.model.story import Scores
from playodds.support.arrays import Array, Sparse


class StateSpace(Protocol):
    """There is one for `turn` games, and one for scripts. A `position` is a row of `Graph.positions`."""

    game: Any
    kept: Kept
    has_secrets: bool
    states_name_mover: bool
    """Whether two positions with different movers always have different states."""

    def explore(self, strategies: Strategies, exactly: bool) -> Graph:
        """Raises TooLarge beyond the budget. If `exactly`, every label has its Fraction."""

    def states_at(self, positions: Array) -> list[Any]:
        """As the game's author knows them."""

    def text_of(self, position: Array) -> str: ...

    def position_of(self, state: Any) -> tuple[int, ...]:
        """For a state of a `Trace`."""

    def movers_at(self, positions: Array, matrix: Callable[[], Sparse]) -> Array | None:
        """Whose turn it is, if that can be known. `matrix` gives the steps between these positions."""

    def scores_at(self, positions: Array) -> Array:
        """(positions, seats), for a game that has `scores`."""

    def endings_from(self, position: Array, policy: PolicyTable) -> Iterable[tuple[float, tuple[int, ...], Scores]]:
        """Each way that the step from there ends a game with `scores`: its chance, the winners and the final scores."""

    def final_odds(self, last_steps: Callable[[], Iterable[tuple[Array, float]]]) -> dict[str, Any]:
        """Fields of `Odds` that the game adds. `last_steps` gives the positions that can end it, with their visits."""

    def endless_turn(self, position: Array) -> Exception:
        """The error for a turn that cannot end from there."""
