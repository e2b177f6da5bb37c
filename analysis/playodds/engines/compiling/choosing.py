"""Where a script's graph and its simulator come from: Python for small work, compiled code for the rest."""

import time

from playodds.engines.compiling.exact.limits import Limits, Sizes
from playodds.engines.compiling.patience import Patience, never_waits, say_why_not
from playodds.engines.compiling.playouts.scouting import scout, scout_in_python, seems_vast
from playodds.engines.compiling.playouts.simulator import CompilingSimulator
from playodds.engines.compiling.translating.values import Unsupported
from playodds.engines.compiling.translation import GaveUp, translate
from playodds.engines.playouts.tally import Simulator
from playodds.engines.scripts.exact.explorer import Explorer
from playodds.engines.scripts.graph import DecisionGraph
from playodds.engines.scripts.playouts.player import ScriptSimulator
from playodds.engines.scripts.policy_table import PolicyTable
from playodds.model.keys import name_of
from playodds.model.scripts import mistakes
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.model.weights import BadWeights
from playodds.support.budget import Budget

_COMPILER_BYTES = 100e6  # what numba itself takes
_GLANCE = 0.02  # seconds
_CHUNK_SECONDS = 0.001  # compiled code takes that long for a layer of positions, however thin
_PYTHON_BYTES_PER_POSITION, _PYTHON_BYTES_PER_NUMBER = 280, 16  # at least
_SECONDS_BEFORE_SCOUTING = 4


def graph_of(
    game: Script, strategies: Strategies, budget: Budget, start: Position | None = None, exactly: bool = False
) -> DecisionGraph:
    """Every position that can follow `start`, or else the start of the game. Raises TooLarge beyond the budget.

    With `exactly`, a weight that is no simple fraction is refused.
    """
    explorer = Explorer(game, strategies, budget, start, exactly)
    start = explorer.positions[0]
    is_new = not Patience("exploring", game).is_spent()
    if budget.bytes >= _COMPILER_BYTES and _outgrows_python(game, explorer):
        try:
            return _compiled_graph(game, strategies, budget, start, is_new, exactly)
        except BadWeights:
            explorer.run()  # which comes to that draw too, and names its line
            return explorer.graph()
        except (Unsupported, GaveUp) as error:
            obstacle = error.with_traceback(None)  # which holds all that was explored
        if isinstance(obstacle, GaveUp) and obstacle.position:
            _raise_any_mistake(game, strategies, budget, obstacle.position)
        say_why_not(game, obstacle)
    began, before = time.thread_time(), explorer.done
    if not explorer.run(_SECONDS_BEFORE_SCOUTING):
        limits = Limits(name_of(game), budget, lambda: scout_in_python(game, strategies, start))
        seconds_each = (time.thread_time() - began) / (explorer.done - before)
        limits.look_ahead(_PYTHON_BYTES_PER_POSITION + _PYTHON_BYTES_PER_NUMBER * len(start), seconds_each)
        explorer.run()
    return explorer.graph()


def simulator_of(game: Script, strategies: Strategies, policy: PolicyTable | None) -> Simulator:
    """`policy` is for the seats whose strategies need the solver."""
    plain = ScriptSimulator(game, strategies, policy)
    Watch(game, strategies)  # refuses a script with dice of its own
    try:
        return CompilingSimulator(plain, translate(game, strategies))
    except Unsupported as obstacle:
        say_why_not(game, obstacle)
        return plain


def _outgrows_python(game: Script, explorer: Explorer) -> bool:
    """Explore in Python until that is done, or compiling pays."""
    patience, began = Patience("exploring", game), time.thread_time()
    while not never_waits():
        if explorer.run(_GLANCE):
            patience.is_spent()
            return False
        ahead = (len(explorer.positions) - explorer.done) * (time.thread_time() - began) / max(1, explorer.done)
        if patience.is_spent(ahead) and ahead > _CHUNK_SECONDS:
            patience.end()
            break
    return True


def _compiled_graph(
    game: Script, strategies: Strategies, budget: Budget, start: Position, is_new: bool, exactly: bool
) -> DecisionGraph:
    translation = translate(game, strategies, start)

    def scouted() -> float:
        Patience("playing", game).end()
        return scout(translation, strategies)

    limits = Limits(name_of(game), budget, scouted)
    if is_new and seems_vast(game, strategies, start):  # then the explorer may need no compiling at all
        limits.look_ahead(Sizes(found=1, done=1, position_bytes=len(start), nodes=1, edges=1, keys=0).memory)
    from playodds.engines.compiling.exact.explorer import explore

    return explore(translation, strategies, limits.check, exactly)


def _raise_any_mistake(game: Script, strategies: Strategies, budget: Budget, position: Position) -> None:
    watch = Watch(game, strategies)
    Explorer(game, strategies, budget, position).expand(position)
    watch.check(mistakes.origin(set_up(game)[0], position))
