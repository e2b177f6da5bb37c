"""How many games make every chance known to a given precision.

Stopping as soon as the intervals look narrow enough would favour lucky runs. So a pilot with dice of its own settles
the number of games, and is then thrown away (after Stein, 1945): the games that count are an ordinary sample of a fixed
size. The pilot's only use is to spare games where no chance is near a half.
"""

import math
from collections.abc import Sequence

from playodds.engines.simulate.intervals import Z, proportion
from playodds.engines.simulate.tally import Tally
from playodds.model.sides import Sides
from playodds.results.odds import chances_from

_PILOT_MISLEADS = 1e-9  # the chance, for each outcome, that it lies nearer to a half than the pilot allows
_PILOT_PART = 30  # of the most games that can be needed
_SMALLEST_PILOT = 1000


def pilot_games(precision: float) -> int:
    """0 where a pilot is not worth it."""
    games = games_for(precision) // _PILOT_PART
    return games if games >= _SMALLEST_PILOT else 0


def games_for(precision: float, parts: Sequence[float] = (), of_games: int = 0) -> int:
    """So many games put both ends of every outcome's interval within `precision` of its estimate.

    `parts` are those of a pilot, `of_games` games.
    """
    chance = max((_nearest_to_half(part, of_games) for part in parts), default=0.5)
    chance = min(0.5, chance + 4 * precision)  # the estimate will be a little off, and the interval's far end more so
    # A value from 0 to 1 with the mean p has a variance of at most p (1 - p). The last term is for whole counts.
    games = math.ceil((Z / precision) ** 2 * chance * (1 - chance) + 2 / precision)
    step = 10 ** max(0, len(str(games)) - 3)
    return -(-games // step) * step


def parts_of(pilot: Tally, sides: Sides) -> list[float]:
    """The part of the games that each outcome had. Losing is one only in a game with a loser."""
    endings = {winners: count / pilot.games for winners, count in sides.endings(pilot.endings).items()}
    found = chances_from(endings, len(sides))
    by_side = [*found["win"], *found["share"], *(found["lose"] if found["_named_loser"] else ())]
    return [*by_side, found["tie"], found["no_winner"], pilot.timed_out / pilot.games]


def _nearest_to_half(part: float, games: int) -> float:
    """The chance or its complement, whichever is below a half, at its largest."""
    return min(0.5, proportion(min(part, 1 - part), games, _PILOT_MISLEADS)[1])
