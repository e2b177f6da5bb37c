"""Where a script's graph and its simulator come from: Python for small work, compiled code for the rest."""

import hashlib
import math
import time
from collections.abc import Callable
from functools import cache, partial

from playodds.engines.explore.attempts import Attempt, Listener, attempt
from playodds.engines.explore.scripts import Explorer
from playodds.engines.explore.secrets import SecretExplorer
from playodds.engines.graph.graph import Graph
from playodds.engines.graph.policy_table import LookingAhead, PolicyTable
from playodds.engines.jit.cache import recalled, remembered
from playodds.engines.jit.explore.limits import Limits, Sizes
from playodds.engines.jit.explore.replay import replay
from playodds.engines.jit.simulate.scouting import scout, scout_in_python, seems_vast, wandering
from playodds.engines.jit.simulate.simulator import CompilingSimulator
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import GaveUp, Translation, translate
from playodds.engines.jit.trust import Differs, distrust, is_trusted, require_tested_numba, say_why_not
from playodds.engines.jit.warm_up import WarmUp, always_waits, never_waits
from playodds.engines.simulate.abreast import AbreastSimulator
from playodds.engines.simulate.growth import require_bounds
from playodds.engines.simulate.scripts import ScriptSimulator
from playodds.engines.simulate.tally import Simulator
from playodds.model.keys import name_of
from playodds.model.scripts import mistakes
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.referee import secrets_of, set_up
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.model.weights import BadWeights
from playodds.support import clock
from playodds.support.budget import Budget, keep_to_time

_COMPILER_BYTES = 100e6  # what numba itself takes
_GLANCE = 0.02  # seconds
_CHUNK_SECONDS = 0.001  # compiled code takes that long for a layer of positions, however thin
_PYTHON_BYTES_PER_CALL = 110  # at least: a node and an edge
_PYTHONS_SHARE = 0.1  # of the memory, beyond which compiling pays, since it keeps positions far smaller
_SECONDS_BEFORE_SCOUTING, _SECONDS_FOR_A_CENSUS = 4, 1
_SECONDS_BEFORE_DOUBTING = 0.5  # that the states have an end
_DOUBTING = 0.05  # the share of the time so far that goes into proving that they have none


def graph_of(
    game: Script,
    strategies: Strategies,
    budget: Budget,
    start: Position | None = None,
    exactly: bool = False,
    listener: Listener | None = None,
) -> Graph:
    """Every position that can follow `start`, or else the start of the game. Raises TooLarge beyond the budget.

    With `exactly`, a weight that is no simple fraction is refused.
    """
    observes = any(each.needs_solver for each in strategies) and bool(secrets_of(game))
    how = tuple(each.kind for each in strategies) if observes else ()
    with attempt(game, (wandering(strategies), start, exactly, how), budget) as this:
        this.listener = listener or this.listener
        explorer = (SecretExplorer if observes else Explorer)(game, strategies, budget, start, exactly)
        return _graph_of(game, strategies, budget, explorer, exactly, this)


def _graph_of(
    game: Script, strategies: Strategies, budget: Budget, explorer: Explorer, exactly: bool, this: Attempt
) -> Graph:
    start = explorer.positions[0]
    is_new = not WarmUp("exploring", game).is_over()

    def doubt(seconds: float) -> None:
        require_bounds(game, wandering(strategies), start, _DOUBTING * seconds)

    def scouted_in_python(times: int) -> float:
        doubt(_SECONDS_BEFORE_SCOUTING)
        return scout_in_python(game, strategies, start, times)

    may_compile = budget.bytes >= _COMPILER_BYTES and not isinstance(explorer, SecretExplorer)
    compiles = may_compile and _outgrows_python(game, strategies, explorer, budget, doubt)
    if compiles and (graph := _compiled_graph(game, strategies, budget, start, is_new, exactly, doubt, this)):
        return graph
    before = explorer.done
    limits = Limits(name_of(game), budget, scouted_in_python, this)
    if not explorer.run(_SECONDS_BEFORE_DOUBTING):
        limits.compare_with_earlier()
    if not explorer.run(_SECONDS_BEFORE_SCOUTING - _SECONDS_BEFORE_DOUBTING):
        seconds_each = _SECONDS_BEFORE_SCOUTING / (explorer.done - before)
        limits.look_ahead(explorer.position_bytes + _PYTHON_BYTES_PER_CALL, seconds_each)
        explorer.run()
    return explorer.graph()


def simulator_of(game: Script, strategies: Strategies, policy: PolicyTable | None) -> Simulator:
    """`policy` is for the seats whose strategies need the solver."""
    plain = ScriptSimulator(game, strategies, policy)
    Watch(game, strategies)  # refuses a script with dice of its own
    if isinstance(policy, LookingAhead):
        return AbreastSimulator(game, strategies, policy)
    if policy and policy.by_knowledge:  # only Python keeps track of what a seat knows
        return plain
    try:
        translation = translate(game, strategies)
        require_tested_numba()
        return CompilingSimulator(plain, translation, is_trusted(translation))
    except Unsupported as obstacle:
        say_why_not(game, obstacle)
        return plain


def _outgrows_python(
    game: Script, strategies: Strategies, explorer: Explorer, budget: Budget, doubt: Callable[[float], None]
) -> bool:
    """Explore in Python until that is done, or compiling pays."""
    warm_up, began = WarmUp("exploring", game), time.thread_time()
    doubt_at = _SECONDS_BEFORE_DOUBTING
    was_slow = cache(partial(_has_outgrown_python, game, strategies, explorer.positions[0]))
    while not never_waits():
        if explorer.run(_GLANCE):
            warm_up.is_over()
            return False
        if (seconds := time.thread_time() - began) > doubt_at:
            doubt(seconds)
            doubt_at *= 4
        ahead = (len(explorer.positions) - explorer.done) * seconds / max(1, explorer.done)
        is_slow = (warm_up.is_over(ahead) or (not always_waits() and was_slow())) and ahead > _CHUNK_SECONDS
        if is_slow or explorer.memory > _PYTHONS_SHARE * budget.bytes:
            if len(explorer.positions[-1]) > len(explorer.positions[0]):  # a pile may grow for ever
                doubt(_SECONDS_BEFORE_DOUBTING)
            warm_up.end()
            break
    return True


def _has_outgrown_python(game: Script, strategies: Strategies, start: Position) -> bool:
    """In an earlier process, with these very keys. Its machine code is then likely to be on disk too."""
    try:
        return recalled(("seems vast", _identity(translate(game, strategies, start)))) is not None
    except Unsupported:
        return False


def _identity(translation: Translation) -> object:
    """All that its positions depend on: the code, every key and constant that it reads, and the start."""
    return translation.sources, hashlib.sha256(translation.image.data).digest(), translation.start


def _compiled_graph(
    game: Script,
    strategies: Strategies,
    budget: Budget,
    start: Position,
    is_new: bool,
    exactly: bool,
    doubt: Callable[[float], None],
    this: Attempt,
    expects_types: bool = True,
) -> Graph | None:
    """None if Python must go on."""

    def census(times: int) -> float:
        if this.too_many_before == math.inf:
            doubt(_SECONDS_BEFORE_SCOUTING)
        return scout(translation, strategies, budget, times)

    def scouted(times: int) -> float:
        if clock.left() < _SECONDS_FOR_A_CENSUS:
            return 0
        fewest = remembered(("census", _identity(translation), budget.bytes, times), partial(census, times))
        WarmUp("playing", game).end()
        if times == 1:
            this.listener.has_at_least(fewest)
        return fewest

    try:
        translation = translate(game, strategies, start, expects_types)
        require_tested_numba()
        if not is_trusted(translation):
            return None
        limits = Limits(name_of(game), budget, scouted, this)
        if this.too_many_before < math.inf:
            keep_to_time(_SECONDS_FOR_A_CENSUS)
            limits.compare_with_earlier()
        guess = partial(seems_vast, game, strategies, start)
        if is_new and remembered(("seems vast", _identity(translation)), guess):  # then no explorer may be needed
            limits.look_ahead(Sizes(found=1, done=1, position_bytes=len(start), nodes=1, edges=1, keys=0).memory)
        from playodds.engines.jit.explore.explorer import explore

        graph = explore(translation, strategies, limits.check, exactly, limits.require_room)
        replay(game, strategies, graph, limits.readings)
        return graph
    except BadWeights:  # Python comes to that draw too, and names its line
        return None
    except (Unsupported, GaveUp) as error:
        obstacle = error.with_traceback(None)  # which holds all that was explored
    if isinstance(obstacle, Differs):
        distrust(translation)
    if isinstance(obstacle, GaveUp) and obstacle.position:
        _raise_any_mistake(game, strategies, budget, obstacle.position)
        if translation.may_be_surprised(obstacle):
            return _compiled_graph(game, strategies, budget, start, is_new, exactly, doubt, this, expects_types=False)
    say_why_not(game, obstacle)
    return None


def _raise_any_mistake(game: Script, strategies: Strategies, budget: Budget, position: Position) -> None:
    watch = Watch(game, strategies)
    Explorer(game, strategies, budget, position).expand(position)
    watch.check(mistakes.origin(set_up(game)[0], position))
