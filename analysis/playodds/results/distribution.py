"""The distribution of a score, or of the minutes that a game takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from playodds.results.length import Length, LengthTable, as_float, or_none, source_of
from playodds.support.arrays import Array
from playodds.support.errors import InputError, TooLarge
from playodds.support.showing import presenter

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Outcomes:
    """Ascending values with their chances. At an *open* end, values with a negligible chance go on without bound."""

    values: Array
    chances: Array
    tail: float = 0.0
    """The chance of the higher values that are left out."""
    is_open_below: bool = False
    is_open_above: bool = False

    @cached_property
    def ranks(self) -> Length:
        """The distribution of a value's place in the list, counted from 1."""
        table = LengthTable(np.append(0.0, self.chances), self.tail)
        return Length(lambda: table, mean=math.nan)

    def rank_of(self, value: ArrayLike) -> Any:
        """That of the highest value up to this one."""
        return np.where(np.isnan(np.asarray(value, float)), math.nan, self.values.searchsorted(value, "right"))

    def at_rank(self, rank: Any) -> Any:
        low, high = -math.inf if self.is_open_below else self.values[0] - 1, self.values[-1]
        ladder = np.concatenate([[low], self.values, [math.inf if self.is_open_above else high, math.nan]])
        return _plain(ladder[np.nan_to_num(np.minimum(rank, len(ladder) - 2), nan=-1).astype(int)])


class Distribution:
    """A score or a time in the games that end, with the methods of `Length`. Its table is worked out on first use.

    Examples
    --------
    >>> score = po.solve(po.load("pig", goal=10)).score[0]
    >>> round(score.mean(), 2), score.median()
    (8.26, 11.0)
    """

    _refusal: InputError | None = None
    _note: Callable[[], str] | str = ""  # as in a Length

    def __init__(self, outcomes: Callable[[float], Outcomes], mean: float | Fraction, is_time: bool = False) -> None:
        """`outcomes(q)` lists the values at least up to the quantile q."""
        self._make_outcomes, self._mean, self._is_time = outcomes, mean, is_time
        self._known: tuple[float, Outcomes] | None = None

    def mean(self) -> float:
        """A Fraction when the odds are, and the game always ends."""
        return self._mean  # type: ignore[return-value]

    def var(self) -> float:
        outcomes = self._up_to(1)
        return float(outcomes.chances @ (outcomes.values - as_float(self._mean)) ** 2)

    def std(self) -> float:
        return math.sqrt(self.var())

    def median(self) -> float:
        return self.ppf(0.5)

    def pmf(self, k: ArrayLike) -> Any:
        """The chance of exactly k."""
        outcomes = self._up_to(1)
        return _plain(outcomes.ranks.pmf(outcomes.rank_of(k)) * np.isin(k, outcomes.values))

    def cdf(self, k: ArrayLike) -> Any:
        """The chance of at most k."""
        return self._up_to(1).ranks.cdf(self._up_to(1).rank_of(k))

    def sf(self, k: ArrayLike) -> Any:
        """The chance of more than k."""
        return self._up_to(1).ranks.sf(self._up_to(1).rank_of(k))

    def ppf(self, q: ArrayLike) -> Any:
        """The least value that a part q of the games does not exceed."""
        outcomes = self._up_to(0.99 if np.all(np.less_equal(q, 0.99)) else 1)
        return outcomes.at_rank(outcomes.ranks.ppf(q) + (np.equal(q, 1) & outcomes.is_open_above))

    def isf(self, q: ArrayLike) -> Any:
        """The least value that at most a part q of the games exceeds."""
        outcomes = self._up_to(1)
        return outcomes.at_rank(outcomes.ranks.isf(q) + (np.equal(q, 0) & outcomes.is_open_above))

    def interval(self, confidence: ArrayLike) -> tuple[Any, Any]:
        """The values between which the middle part `confidence` of the games lies."""
        low, high = self._up_to(1).ranks.interval(confidence)
        is_all = np.equal(confidence, 1) & self._up_to(1).is_open_above
        return self._up_to(1).at_rank(low), self._up_to(1).at_rank(high + is_all)

    def support(self) -> tuple[float, float]:
        return self.ppf(0) + 1, self.ppf(1)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Any:
        """Random values. Scores are ints."""
        outcomes = self._up_to(1)
        ranks = np.minimum(outcomes.ranks.rvs(size, random_state), len(outcomes.values)).astype(int)
        drawn = outcomes.values[ranks - 1].astype(float if self._is_time else np.int64)
        return drawn.item() if size is None else drawn

    def if_it_ends(self) -> "Distribution":
        """Itself, since it holds only the games that end."""
        return self

    def plot(self, ax: "Axes | None" = None, **style: Any) -> "Axes":
        """Draw a histogram on `ax`, or on a new figure. `style` is as in `Axes.stairs`: `label`, `color`..."""
        return presenter("distribution").plot(self, ax, **style)

    def _up_to(self, over: float) -> Outcomes:
        over = over if self._is_time else 1  # only times are so many that stopping early pays
        if self._known and self._known[0] >= over:
            return self._known[1]
        if self._refusal is None:
            try:
                self._known = over, self._make_outcomes(over)
                return self._known[1]
            except TooLarge as refusal:
                self._refusal = refusal.replace()
        raise self._refusal.replace()

    def __getstate__(self) -> dict[str, Any]:
        # A copy takes the answers, and not the solver's arrays.
        if outcomes := or_none(lambda: self._up_to(1)):
            self._known = 1, replace(outcomes)
        return vars(self) | {"_make_outcomes": None, "_note": source_of(self)}

    def __repr__(self) -> str:
        return f"Distribution(mean={float(self._mean):.6g})"

    def _repr_html_(self) -> str:
        return presenter("distribution").summary(self).html()


def outcomes_in(distribution: Distribution) -> Outcomes:
    return distribution._up_to(1)


def listed_distribution(distribution: Distribution) -> dict[str, Any]:
    """As JSON gives it. Times are too many to list."""
    listed = {"mean": distribution.mean(), "median": or_none(distribution.median)}
    if distribution._is_time:
        return listed | {key: or_none(partial(distribution.ppf, q)) for key, q in (("p90", 0.9), ("p99", 0.99))}
    outcomes = or_none(partial(outcomes_in, distribution))
    table = {"values": outcomes and outcomes.values.astype(np.int64), "pmf": outcomes and outcomes.chances}
    return listed | {"std": or_none(distribution.std)} | table


def is_time(distribution: Distribution) -> bool:
    return distribution._is_time


def _plain(numbers: Any) -> Any:
    return numbers if np.ndim(numbers) else float(numbers)
