"""One setup's odds: solved, simulated, or as a chain to look into."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from playodds.engines.effort import Effort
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
) -> Odds:
    """The exact odds. Never simulates: a game beyond the budget raises `TooLarge`.

    Parameters
    ----------
    game : any game.
    fractions : give the chances and the mean length as Fractions, with no rounding.
    memory : the budget, in GB or as a size such as "500MB".
    insist : accept work that is expected to take over a quarter of an hour.
    strategies : how a script's seats choose; one for all, or a list by seat. The default is "best".
    aim : what "best" plays for: "win", "high-score", "low-score" or "speed". By default the script's own, or "win".
    rotate : the strategies take each seat in turn, and the odds are by strategy, in the order given.

    Examples
    --------
    >>> round(po.solve(po.load("pig", goal=20)).win[0], 4)
    0.6156
    """
    return Effort.of(memory, insist, strategies=strategies, aim=aim, rotate=rotate).engine(game).solve(fractions)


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

    Examples
    --------
    >>> odds = po.simulate(po.load("pig", goal=20), 1000, strategies="random")
    >>> odds.method, odds.games
    ('simulated', 1000)
    """
    plan: dict[str, Any] = {"games": games, "seed": seed, "threads": threads, "max_turns": max_turns}
    effort = Effort.of(memory, insist, False, strategies, aim, rotate, **plan, executor=executor, precision=precision)
    return effort.simulated(game)


def chain(
    game: Game,
    *,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    strategies: Any = None,
    aim: str | None = None,
) -> "Chain":
    """The game's Markov chain, with every state that it can reach.

    Parameters
    ----------
    game, memory, insist, strategies, aim : as in `solve`.

    Examples
    --------
    >>> frame = po.chain(po.load("pig", goal=10)).to_frame()  # the odds from every state
    >>> round(float(frame["win_0"].iloc[0]), 4)
    0.7094
    """
    return Effort.of(memory, insist, strategies=strategies, aim=aim).engine(game).solution.chain()
