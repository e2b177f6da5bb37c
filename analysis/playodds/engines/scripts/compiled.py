"""Where a script's graph and its simulator come from."""

from playodds.engines.playouts.tally import Simulator
from playodds.engines.scripts.exact.explorer import explore
from playodds.engines.scripts.graph import DecisionGraph
from playodds.engines.scripts.playouts.player import ScriptSimulator
from playodds.engines.scripts.policy_table import PolicyTable
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.support.budget import Budget


def graph_of(game: Script, strategies: Strategies, budget: Budget, start: Position | None = None) -> DecisionGraph:
    """Every position that can follow `start`, or else the start of the game. Raises TooLarge beyond the budget."""
    return explore(game, strategies, budget, start)


def simulator_of(game: Script, strategies: Strategies, policy: PolicyTable | None) -> Simulator:
    """`policy` is for the seats whose strategies need the solver."""
    return ScriptSimulator(game, strategies, policy)
