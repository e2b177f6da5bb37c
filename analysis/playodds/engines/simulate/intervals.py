"""Confidence intervals from counts. Each misses the true value at most about 5 times in 100."""

import math
from collections.abc import Callable

from scipy import special

Interval = tuple[float, float]

MISS = 0.05
Z = float(special.ndtri(1 - MISS / 2))
FEWEST_FOR_A_MEAN = 30  # games
_SKEW = 8  # Student's interval is too narrow for skewed values such as lengths, by a part that shrinks as 1 / games


def proportion(part: float, games: int, miss: float = MISS) -> Interval:
    """Clopper and Pearson's interval for a chance, from the `part` of the games that hit. It holds for rare events too.

    >>> [round(1e6 * bound, 2) for bound in proportion(1e-6, 10**9)]
    [0.94, 1.06]
    """
    # scipy's betaincinv goes wrong for some large counts, so its inverse is searched for.
    hits = round(part * games)
    misses, seen = games - hits, hits / games
    low = _edge(lambda chance: special.betainc(hits, misses + 1, chance) > miss / 2, seen, 0.0) if hits else 0.0
    high = _edge(lambda chance: special.betainc(misses, hits + 1, 1 - chance) > miss / 2, seen, 1.0) if misses else 1.0
    return low, high


def mean_interval(total: float, squares: float, games: int) -> Interval:
    """For a mean, from the sum of the games' values and of their squares. Too few games give no bounds at all."""
    if games < FEWEST_FOR_A_MEAN:
        return -math.inf, math.inf
    mean = total / games
    if total == squares and total == int(total):  # counts that were all 0 or 1, and perhaps show no spread yet
        return proportion(mean, games)
    error = math.sqrt(max(0.0, squares / games - mean**2) / (games - 1))
    spread = float(special.stdtrit(games - 1, 1 - MISS / 2)) * (1 + _SKEW / games) * error
    return mean - spread, mean + spread


def share_interval(total: float, squares: float, games: int) -> Interval:
    """As `mean_interval`, for values from 0 to 1."""
    if total == squares:
        return proportion(total / games, games)
    # Two made-up wins and two losses keep the interval honest near 0 and 1 (Agresti and Coull).
    mean, mean_square = (total + 2) / (games + 4), (squares + 2) / (games + 4)
    spread = Z * math.sqrt((mean_square - mean**2) / (games + 3))
    return max(0.0, mean - spread), min(1.0, mean + spread)


def median_rank(games: int) -> int:
    """The median lies between the value of this rank from below and that from above. 0 if there are too few games."""
    rank = max(0, int(games / 2 - Z / 2 * math.sqrt(games)) + 2)
    while rank and (rank > games or special.betainc(games - rank + 1, rank, 0.5) > MISS / 2):
        rank -= 1
    return rank


def _edge(is_plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    """By bisection: where the plausible chances end."""
    width = abs(outside - inside)
    start = inside
    while abs(outside - inside) > max(1e-10 * min(abs(outside - start), outside or width), math.ulp(outside)):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
    return outside
