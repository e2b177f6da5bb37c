"""The distribution of a game's length in turns."""

import inspect
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from playodds.results.length_table import LISTED_TAIL, AmongEnded, FadingTail, FarTurns
from playodds.results.length_table import MOST_ENTRIES as MOST_ENTRIES
from playodds.results.length_table import LengthTable as LengthTable
from playodds.support.arrays import Array
from playodds.support.errors import InputError, TooLarge, shown
from playodds.support.messages import Message, grouped
from playodds.support.showing import presenter

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KNOWN_ONLY = Message("The length is known for the first {turns} turns only.")


class Length:
    """A game's length in turns, with the methods of a frozen discrete distribution from scipy.stats.

    A game that never ends counts as infinitely long. So does a simulated game that timed out, except
    that the mean is then undefined. The table of chances is worked out on first use.
    """

    _refusal: InputError | None = None
    _make_head: Callable[[float], Array] | None = None
    _head_cdf = np.zeros(1)
    _note: Callable[[], str] | str = ""  # for a plot's title: where the numbers come from

    def __init__(
        self,
        table: Callable[[], LengthTable],
        *,
        mean: float | Fraction,
        endless: float = 0.0,
        variance: Callable[[], float] | None = None,
        longest: Callable[[], float] | None = None,
        far: Callable[[], FarTurns] | None = None,
        ended_mean: Callable[[], float] | None = None,
        head: Callable[[float], Array] | None = None,
    ) -> None:
        """`endless` is the chance of no end, and `ended_mean` the mean of the other games. What is not given comes
        from the table. Where that is costly, `head(q)` gives its chances only until a part q of all games is over.
        """
        self._make_table, self._mean, self._endless = table, mean, endless
        self._variance, self._longest, self._make_far = variance, longest, far
        self._ended_mean, self._make_head = ended_mean, head

    def mean(self) -> float:
        """The mean number of turns; a Fraction when the odds are."""
        return self._mean  # type: ignore[return-value]

    def var(self) -> float:
        return self._var

    def std(self) -> float:
        return math.sqrt(self._var)

    def median(self) -> float:
        return self.ppf(0.5)

    def pmf(self, k: ArrayLike) -> Any:
        """The chance of exactly k turns."""
        return _each(self._pmf, k)

    def cdf(self, k: ArrayLike) -> Any:
        """The chance of at most k turns."""
        return _each(self._cdf, k)

    def sf(self, k: ArrayLike) -> Any:
        """The chance of more than k turns."""
        return _each(self._sf, k)

    def ppf(self, q: ArrayLike) -> Any:
        """The fewest turns by which a part q of all games is over."""
        return _each(self._ppf, q)

    def isf(self, q: ArrayLike) -> Any:
        """The fewest turns that at most a part q of all games outlasts."""
        return _each(self._isf, q)

    def interval(self, confidence: ArrayLike) -> tuple[Any, Any]:
        """The turns between which the middle part `confidence` of all games ends."""
        part = np.asarray(confidence, dtype=float)
        if np.any((part < 0) | (part > 1)):
            raise InputError(f"confidence is {shown(confidence)}; give a number from 0 to 1.")
        return self.ppf((1 - part) / 2), self.ppf((1 + part) / 2)

    def support(self) -> tuple[float, float]:
        return self.ppf(0) + 1, self.ppf(1)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Any:
        """Random lengths, as ints. They are floats only if one is endless or too large for an int64."""
        dice = random_state if isinstance(random_state, np.random.RandomState) else np.random.default_rng(random_state)
        parts = np.atleast_1d(1 - dice.random(size))
        drawn = np.searchsorted(self._cdf_table, parts).astype(float)
        beyond = drawn == len(self._cdf_table)
        drawn[beyond] = self.ppf(parts[beyond])
        lengths = drawn.astype(np.int64) if np.all(drawn < 2.0**63) else drawn
        return lengths.item() if size is None else lengths

    def if_it_ends(self) -> "Length | None":
        """The length of the games that end, leaving out those that get stuck or time out. None if no game ends.

        Examples
        --------
        >>> po.simulate(po.HoppToddler(), max_turns=50).length.if_it_ends().mean() <= 50
        True
        """
        if not self._endless:
            return self
        ending = float(self._table.pmf.sum()) + self._table.tail
        if not ending:
            return None
        table = LengthTable(self._table.pmf / ending, self._table.tail / ending)
        if table.tail < LISTED_TAIL:
            mean = float(table.pmf @ np.arange(len(table.pmf)))
        elif self._ended_mean:
            mean = self._ended_mean()
        else:
            raise self._unknown_so_far()
        last_known = math.inf if table.tail else float(np.flatnonzero(table.pmf)[-1])
        ended = Length(
            lambda: table, mean=mean, longest=partial(float, last_known), far=lambda: AmongEnded(self._far, ending)
        )
        ended._note = self._note
        return ended

    def plot(self, ax: "Axes | None" = None, **style: Any) -> "Axes":
        """Draw the distribution on `ax`, or on a new figure. `style` is as in `Axes.stairs`: `label`, `color`..."""
        return presenter("length").plot(self, ax, **style)

    @cached_property
    def _table(self) -> LengthTable:
        if self._refusal is None:
            try:
                return self._make_table()
            except TooLarge as refusal:
                self._refusal = refusal.replace()
        raise self._refusal.replace()

    @cached_property
    def _later(self) -> Array:
        """By turn: the chance that the game ends, but later."""
        # Summed from the far end, so that small tails keep their digits.
        return self._table.tail + np.append(np.cumsum(self._table.pmf[:0:-1])[::-1], 0.0)

    @cached_property
    def _cdf_table(self) -> Array:
        # Of cdf and sf, the smaller is a sum that keeps its digits, and the larger follows from it.
        by = np.cumsum(self._table.pmf)
        return np.maximum.accumulate(np.where(by < 0.5, by, 1 - self._endless - self._later))

    @cached_property
    def _sf_table(self) -> Array:
        running = self._endless + self._later
        return np.minimum.accumulate(np.where(running <= 0.5, running, 1 - self._cdf_table))

    def _unknown_so_far(self) -> TooLarge:
        return TooLarge(KNOWN_ONLY(turns=grouped(len(self._later) - 1)))

    @cached_property
    def _far(self) -> FarTurns:
        if self._table.tail < LISTED_TAIL:
            return FadingTail(self._later)
        if self._make_far is None:
            raise self._unknown_so_far()
        return self._make_far()

    @cached_property
    def _var(self) -> float:
        if not math.isfinite(mean := as_float(self._mean)):
            return mean
        if self._variance:
            return max(0.0, self._variance())
        if self._table.tail >= LISTED_TAIL:
            raise self._unknown_so_far()
        return float(self._table.pmf @ (np.arange(len(self._later)) - mean) ** 2)

    def _pmf(self, turns: float) -> float:
        if turns < 0 or math.isinf(turns) or turns != int(turns):
            return 0.0
        return self._table.pmf[int(turns)] if turns < len(self._later) else self._far.ends_at(int(turns))

    def _cdf(self, turns: float) -> float:
        if 0 <= turns < len(self._head_cdf) and "_table" not in vars(self):
            return self._head_cdf[int(turns)]
        if turns < len(self._later):
            return self._cdf_table[int(turns)] if turns > 0 else 0.0
        return 1 - self._endless - self._far_tail(turns)

    def _sf(self, turns: float) -> float:
        if turns < len(self._later):
            return self._sf_table[int(turns)] if turns >= 1 else 1.0
        return min(1.0, self._endless + self._far_tail(turns))

    def _far_tail(self, turns: float) -> float:
        return 0.0 if math.isinf(turns) else self._far.ends_after(int(turns))

    def _ppf(self, over: float) -> float:
        if not 0 < over < 1:
            return self._edge(over)
        if self._make_head and over < 0.9999 - self._endless and "_table" not in vars(self):
            self._head_cdf = max(self._head_cdf, np.cumsum(self._make_head(over)), key=len)
            if (turn := self._head_cdf.searchsorted(over - _rounding(over))) < len(self._head_cdf):
                return float(turn)
        return self._first_turn(self._cdf, over, 1 - self._endless, _rounding(over))

    def _isf(self, running: float) -> float:
        if not 0 < running < 1:
            return self._edge(1 - running) if running >= 0 else math.nan
        return self._first_turn(lambda turns: -self._sf(turns), -running, -self._endless, _rounding(running))

    def _edge(self, over: float) -> float:
        """The quantiles 0 and 1. For 0, scipy gives the place just below the support."""
        if over == 0:
            return float(np.argmax(self._table.pmf > 0) - 1) if self._table.pmf.any() else math.inf
        if over != 1:
            return math.nan
        if self._endless:
            return math.inf
        return self._longest() if self._longest else float(np.flatnonzero(self._table.pmf)[-1])

    def _first_turn(self, rising: Callable[[float], float], level: float, limit: float, rounding: float) -> float:
        """Where `rising` reaches `level`, or misses it only by rounding. `limit` is what it tends to."""
        last = len(self._later) - 1
        nearly = level - rounding
        if nearly > limit or (level >= limit and rising(last) < nearly):
            return math.inf
        low, high = 0, last
        while rising(high) < nearly:
            low, high = high, 2 * high + 1
            if high > 1e300:
                return math.inf
        while high - low > max(1, high * 1e-15):
            middle = (low + high) // 2
            low, high = (middle, high) if rising(middle) < nearly else (low, middle)
        # Far out, steps are as small as rounding. A step that hits the level exactly is then the one that was meant.
        exact = (turn for turn in range(high, min(high + 40, last) + 1) if rising(turn) == level)
        return float(next(exact, high))

    def __getstate__(self) -> dict[str, Any]:
        # The lazy parts are closures over a solver's arrays, so a copy takes their answers instead.
        answers = {"_table": or_none(lambda: self._table), "_var": or_none(self.var)}
        kept = {key: getattr(self, key) for key in ("_mean", "_endless", "_longest", "_refusal")}
        if inspect.ismethod(self._longest):
            kept["_longest"] = (longest := or_none(self._longest)) and partial(float, longest)
        ended = or_none(self._ended_mean) if self._endless and self._ended_mean else None
        kept |= {"_note": source_of(self), "_ended_mean": ended and partial(float, ended)}
        return kept | {"_variance": None, "_make_far": None} | {k: v for k, v in answers.items() if v is not None}

    def __repr__(self) -> str:
        return f"Length(mean={as_float(self._mean):.6g})"

    def _repr_html_(self) -> str:
        return presenter("length").summary(self).html()


# What other modules need of a Length, and users do not.


def listed_table(length: Length) -> LengthTable:
    """The table as JSON gives it: up to where the tail is below 1e-12."""
    later = length._later
    last = min(int(np.count_nonzero(later >= LISTED_TAIL)), len(later) - 1, MOST_ENTRIES - 1)
    return LengthTable(length._table.pmf[: last + 1], float(later[last]))


def known_cdf(length: Length) -> Array:
    """By turn, as far as the table reaches: the chance of at most so many turns."""
    return length._cdf_table


def endless_part(length: Length) -> float:
    """The chance that a game never ends, or the part that timed out."""
    return length._endless


def is_fixed(length: Any) -> bool:
    """Whether a Length or a Distribution is the same in every game."""
    median = or_none(length.median)
    return median is not None and math.isclose(median, as_float(length.mean())) and math.isclose(length.pmf(median), 1)


def describe_source(length: Any, note: Callable[[], str] | str) -> None:
    """Have the plot of a Length or a Distribution say where its numbers come from."""
    length._note = note


def source_of(length: Any) -> str:
    return length._note if isinstance(length._note, str) else length._note()


def as_float(mean: float | Fraction) -> float:
    """An exact mean may be too large for a float."""
    return math.inf if mean > 1.7e308 else float(mean)


def or_none(answer: Callable[[], Any]) -> Any:
    """An answer about the length, or None where the budget does not reach it."""
    try:
        return answer()
    except TooLarge:
        return None


def _rounding(chance: float) -> float:
    """How far a sum of chances may be from the same sum as a user types it."""
    return 1e-13 * min(chance, 1 - chance) + math.ulp(chance)


def _each(function: Callable[[float], float], values: ArrayLike) -> Any:
    given = np.asarray(values, dtype=float)
    answers = np.array([math.nan if math.isnan(value) else function(value) for value in given.ravel().tolist()])
    return answers.reshape(given.shape) if given.ndim else float(answers[0])
