"""One setup's odds: solved, simulated, or as a chain to look into."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model.game import Game
from playodds.results.odds import Odds
from playodds.support.budget import DEFAULT_MEMORY

if TYPE_CHECKING:
    from playodds.engines.solve.chain import Chain


def solve(
    game: Game,
    *,
    fractions: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    strategies: Any = None,
    aim: str | None = None,
    rotate: bool = False,
    seconds: float | None = None,
) -> Odds:
    """The exact odds. A game beyond the budget raises `TooLarge`, unless you give `seconds`.

    Parameters
    ----------
    game : any game.
    fractions : give the chances and the mean length as Fractions, with no rounding.
    memory : the budget, in GB or as a size such as "500MB".
    insist : accept work that is expected to take over a quarter of an hour.
    strategies : how a script's seats choose; one for all, or a list by seat. The default is "best".
    aim : what "best" plays for: "win", "high-score", "low-score" or "speed". By default the script's own, or "win".
    rotate : the strategies take each seat in turn, and the odds are by strategy, in the order given.
    seconds : the best answer that this time allows: exact if that fits, and else simulated.

    Examples
    --------
    >>> round(po.solve(po.load("pig", goal=20)).win[0], 4)
    0.6156
    """
    effort = Effort.of(memory, insist, strategies=strategies, aim=aim, rotate=rotate)
    if seconds is None or fractions:
        return in_time(seconds, lambda: effort.solved(effort.engine(game), fractions))
    return in_time(seconds, lambda: effort.using_all_time().odds(game))


def simulate(
    game: Game,
    games: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    *,
    max_turns: int | None = None,
    executor: Executor | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    strategies: Any = None,
    aim: str | None = None,
    precision: float | None = None,
    rotate: bool = False,
    seconds: float | None = None,
) -> Odds:
    """The odds from playing many games, with 95% intervals.

    Parameters
    ----------
    game : any game.
    games : how many to play; by default 100,000, or 10,000 of a game that is played in Python.
    seed : the same seed gives the same counts, on any number of threads and on any executor.
    threads : by default one for each core.
    max_turns : a game is stopped after so many turns; the defaults are those of `games`.
    executor : any `concurrent.futures` executor to play on.
    memory, insist : the budget for a `best` seat's policy, as in `solve`.
    strategies, aim, rotate : as in `solve`.
    precision : in place of `games`, play until every share is known to plus or minus this much.
    seconds : play for so long; with `games` or `precision`, at most so long. Compiling does not count.

    Examples
    --------
    >>> odds = po.simulate(po.load("pig", goal=20), 1000, strategies="random")
    >>> odds.method, odds.games
    ('simulated', 1000)
    """
    plan: dict[str, Any] = {"games": games, "seed": seed, "threads": threads, "max_turns": max_turns}
    effort = Effort.of(memory, insist, False, strategies, aim, rotate, **plan, executor=executor, precision=precision)
    return in_time(seconds, lambda: effort.using_all_time().simulated(game))


def chain(
    game: Game,
    *,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    strategies: Any = None,
    aim: str | None = None,
    seconds: float | None = None,
) -> "Chain":
    """The game's Markov chain, with every state that it can reach.

    Parameters
    ----------
    game, memory, insist, strategies, aim : as in `solve`.
    seconds : raise `TooLarge` if it takes longer.

    Examples
    --------
    >>> frame = po.chain(po.load("pig", goal=10)).to_frame()  # the odds from every state
    >>> round(float(frame["win_0"].iloc[0]), 4)
    0.7094
    """
    engine = Effort.of(memory, insist, strategies=strategies, aim=aim).engine(game)
    return in_time(seconds, lambda: engine.solution.chain())
