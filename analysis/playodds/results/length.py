"""The distribution of a game's length in turns."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from playodds.support.arrays import Array
from playodds.support.errors import TooLarge
from playodds.support.showing import presenter

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ENTRIES = 100_000
LISTED_TAIL = 1e-12


@dataclass(frozen=True)
class Table:
    """`pmf[k]` is the chance of exactly k turns, and `tail` that of ending later than the list reaches."""

    pmf: Array
    tail: float

    @classmethod
    def walk(cls, turns: Iterable[tuple[float, float]], negligible: float) -> "Table":
        """From each turn's chance of ending there and of ending later, until the rest is negligible."""
        pmf, later = [0.0], 0.0
        for ended, later in turns:
            pmf.append(ended)
            if later <= negligible or len(pmf) == MOST_ENTRIES:
                break
        return cls(np.array(pmf), float(later))

    def without_endless(self, endless: float) -> "Table":
        """For a tail that holds all games still running, of which some may yet get stuck."""
        if not endless or self.tail < LISTED_TAIL:
            return self
        return Table(self.pmf, max(0.0, 1 - endless - float(self.pmf.sum())))


class FarTurns(Protocol):
    """Answers for turns beyond any table, for games that last very long."""

    def ends_at(self, turns: int) -> float: ...

    def ends_after(self, turns: int) -> float: ...


class Length:
    """A game's length in turns, with the methods of a frozen discrete distribution from scipy.stats.

    A game that never ends counts as infinitely long. So does a simulated game that timed out, except
    that the mean is then undefined. The table of chances is worked out on first use.
    """

    _refusal: str | None = None
    _note = ""  # for a plot's title: where the numbers come from

    def __init__(
        self,
        table: Callable[[], Table],
        *,
        mean: float | Fraction,
        endless: float = 0.0,
        variance: Callable[[], float] | None = None,
        longest: Callable[[], float] | None = None,
        far: Callable[[], FarTurns] | None = None,
    ) -> None:
        self._make_table, self._mean, self._endless = table, mean, endless
        self._variance, self._longest, self._make_far = variance, longest, far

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
        return _each(lambda turns: min(1.0, self._endless + self._ends_after(turns)), k)

    def ppf(self, q: ArrayLike) -> Any:
        """The fewest turns by which a part q of all games is over."""
        return _each(lambda part: self._quantile(part, 1 - part), q)

    def isf(self, q: ArrayLike) -> Any:
        """The fewest turns that at most a part q of all games outlasts."""
        return _each(lambda part: self._quantile(1 - part, part), q)

    def interval(self, confidence: float) -> tuple[float, float]:
        return self.ppf((1 - confidence) / 2), self.ppf((1 + confidence) / 2)

    def support(self) -> tuple[float, float]:
        return self.ppf(0) + 1, self.ppf(1)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Any:
        return self.ppf(np.random.default_rng(random_state).random(size))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return presenter("plots").plot_length(self, ax)

    def _listed(self) -> Table:
        """The table as JSON gives it: up to where the tail is below 1e-12."""
        last = min(int(np.count_nonzero(self._later >= LISTED_TAIL)), len(self._later) - 1, MOST_ENTRIES - 1)
        return Table(self._table.pmf[: last + 1], float(self._later[last]))

    @cached_property
    def _table(self) -> Table:
        if self._refusal is None:
            try:
                return self._make_table()
            except TooLarge as refusal:
                self._refusal = str(refusal)
        raise TooLarge(self._refusal)

    @cached_property
    def _later(self) -> Array:
        # Summed from the far end, so that small tails keep their digits.
        return self._table.tail + np.append(np.cumsum(self._table.pmf[:0:-1])[::-1], 0.0)

    @cached_property
    def _by(self) -> Array:
        return np.minimum(np.cumsum(self._table.pmf), 1.0)

    @cached_property
    def _far(self) -> FarTurns:
        if self._table.tail < LISTED_TAIL:
            return _FadingTail(self._later)
        if self._make_far is None:
            raise TooLarge(f"The length is known for the first {len(self._later) - 1:,} turns only.")
        return self._make_far()

    @cached_property
    def _var(self) -> float:
        if not math.isfinite(self._mean):
            return float(self._mean)
        if self._variance:
            return max(0.0, self._variance())
        if self._table.tail >= LISTED_TAIL:
            raise TooLarge(f"The length is known for the first {len(self._later) - 1:,} turns only.")
        return float(self._table.pmf @ (np.arange(len(self._later)) - float(self._mean)) ** 2)

    def _pmf(self, turns: float) -> float:
        if turns < 0 or math.isinf(turns) or turns != int(turns):
            return 0.0
        return self._table.pmf[int(turns)] if turns < len(self._later) else self._far.ends_at(int(turns))

    def _cdf(self, turns: float) -> float:
        if turns < len(self._by):
            return self._by[int(turns)] if turns > 0 else 0.0
        return 1 - self._endless - self._ends_after(turns)

    def _ends_after(self, turns: float) -> float:
        if turns < len(self._later):
            return self._later[int(turns)] if turns >= 1 else 1 - self._endless
        return 0.0 if math.isinf(turns) else self._far.ends_after(int(turns))

    def _quantile(self, over: float, running: float) -> float:
        """`over` and `running` sum to 1; whichever is small carries the digits."""
        if min(over, running) < 0:
            return math.nan
        if over == 0:  # scipy gives the place just below the support
            return float(np.argmax(self._by > 0) - 1) if self._by[-1] else math.inf
        if running == 0:
            if self._endless or not self._longest:
                return math.inf if self._endless else float(np.flatnonzero(self._table.pmf)[-1])
            return self._longest()
        rounding = 1e-13  # a quantile that falls exactly on a step belongs to that step
        allowed = running * (1 + rounding) - self._endless
        if allowed < 0:
            return math.inf
        if over < 0.5 and self._by[-1] >= over:
            return float(np.searchsorted(self._by, over * (1 - rounding)))
        if self._later[-1] <= allowed:
            return float(np.count_nonzero(self._later > allowed))
        if running <= self._endless:
            return math.inf
        low, high = len(self._later) - 1, 2 * len(self._later)
        while self._far.ends_after(high) > allowed:
            low, high = high, 2 * high
            if high > 1e300:
                return math.inf
        while high - low > max(1, high * 1e-15):
            middle = (low + high) // 2
            low, high = (middle, high) if self._far.ends_after(middle) > allowed else (low, middle)
        return float(high)

    def __getstate__(self) -> dict[str, Any]:
        # The lazy parts are closures over a solver's arrays, so a copy takes their answers instead.
        answers = {"_table": or_none(lambda: self._table), "_var": or_none(self.var)}
        kept = {key: getattr(self, key) for key in ("_mean", "_endless", "_longest", "_note", "_refusal")}
        return kept | {"_variance": None, "_make_far": None} | {k: v for k, v in answers.items() if v is not None}

    def __repr__(self) -> str:
        return f"Length(mean={float(self._mean):.6g})"

    def _repr_html_(self) -> str:
        rows = [(f"{part} in 10", f"{self.ppf(part / 10):,.0f}") for part in (1, 5, 9)]
        title = f"Length: {float(self._mean):,.1f} turns on average. {self._note}"
        return presenter("summary").Summary(title, [("games", "are over by turn"), *rows]).html()


def or_none(answer: Callable[[], Any]) -> Any:
    """An answer about the length, or None where the budget does not reach it."""
    try:
        return answer()
    except TooLarge:
        return None


class _FadingTail:
    """Continues a table whose tail is negligible, at the rate at which it was fading."""

    def __init__(self, later: Array) -> None:
        self.last, self.tail = len(later) - 1, float(later[-1])
        span = min(60, self.last)  # whole rounds for 1 to 6 players
        fading = span and self.tail and later[-1 - span] > self.tail
        self.rate = (self.tail / later[-1 - span]) ** (1 / span) if fading else 0.0

    def ends_at(self, turns: int) -> float:
        return self.ends_after(turns - 1) * (1 - self.rate)

    def ends_after(self, turns: int) -> float:
        return self.tail * self.rate ** (turns - self.last)


def _each(function: Callable[[float], float], values: ArrayLike) -> Any:
    given = np.asarray(values, dtype=float)
    answers = np.array([math.nan if math.isnan(value) else function(value) for value in given.ravel().tolist()])
    return answers.reshape(given.shape) if given.ndim else float(answers[0])
