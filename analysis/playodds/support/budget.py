"""How much memory and time an exact answer may take."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playodds.support import clock, progress
from playodds.support.errors import SIMULATE, InputError, TooLarge, duration, shown
from playodds.support.messages import Message, local_digits

DEFAULT_MEMORY = 4.0
TIME_LIMIT_SECONDS = 15 * 60
SOLVERS_SHARE = 0.75  # of a time limit. In the rest, a simulation is still half as precise as in all of it.
GB = 1e9
MORE_MEMORY = Message("Raise it with --memory (in Python, memory=)")
MORE_TIME = Message("Add --insist (in Python, insist=True) to wait for it")
EXACT_ANSWER, LENGTHS = Message("The exact answer"), Message("The distribution of lengths")
EXPLORING, EXPLORING_STATES = Message("Exploring {game}"), Message("Exploring states")
SOLVING, FOLLOWING = Message("Solving"), Message("Following the game turn by turn")
WORKING_BACK = Message("Working back from the end")
MORE_SECONDS = Message("Give it more with --seconds (in Python, seconds=)")
_HOPE = 3  # an estimate of the time may be so many times too high
_UNITS = {"": GB, "k": 1e3, "m": 1e6, "g": GB, "t": 1e12}

NO_SIZE = Message("memory is {memory}; give a number of GB such as 8, or a size: 500MB.")
NEEDS_MEMORY = Message("{work} needs at least {needed} of memory, and the budget is {allowed}.")
NEEDS_TIME = Message("{work} would take {duration} or more.")
OUT_OF_TIME = Message("The exact answer does not fit into the time.")
INTERRUPTED = Message("The exact answer was not finished.")


@dataclass(frozen=True)
class Budget:
    bytes: float = DEFAULT_MEMORY * GB
    seconds: float = TIME_LIMIT_SECONDS

    @classmethod
    def of(cls, memory: float | str = DEFAULT_MEMORY, insist: bool = False) -> "Budget":
        """From what users type: a number of GB, or a size such as "500MB"."""
        size = re.fullmatch(r"(\d*[.,]?\d+(?:e[-+]?\d+)?) *(?:([kmgt])i?b?)?", str(memory).strip().lower())
        amount = float(size[1].replace(",", ".")) * _UNITS[size[2] or ""] if size else 0
        if not 0 < amount < math.inf:
            raise InputError(NO_SIZE(memory=shown(memory)))
        return cls(amount, math.inf if insist else TIME_LIMIT_SECONDS)

    @property
    def insists(self) -> bool:
        return math.isinf(self.seconds)

    def require(self, work: str, memory: float = 0, seconds: float = 0) -> None:
        """Refuse `work` unless its needs fit: what it has taken so far, or an estimate."""
        if memory > self.bytes:
            needed, allowed = size_text(_enough_for(memory)), size_text(self.bytes)
            raise over_budget(NEEDS_MEMORY(work=work, needed=needed, allowed=allowed), MORE_MEMORY)
        if seconds > self.seconds:
            raise over_budget(NEEDS_TIME(work=work, duration=duration(seconds)), MORE_TIME)
        if seconds > clock.MOMENT:
            keep_to_time()

    def begin(self, work: str, memory: float = 0, seconds: float = 0) -> None:
        """As `require`, for work that starts now, and need not if it is sure to be late."""
        self.require(work, memory, seconds)
        if seconds > _HOPE * clock.MOMENT:
            keep_to_time(seconds / _HOPE)


def keep_to_time(needed: float = 0) -> None:
    if clock.is_up(needed):
        raise TooLarge(INTERRUPTED()) if clock.current().is_interrupted else over_budget(OUT_OF_TIME(), MORE_SECONDS)


@contextmanager
def solving(work: Message = SOLVING, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """A progress bar for exact work, which is given up when the time is over."""
    began = clock.now()

    def advance_in_time(amount: float) -> None:
        advance(amount)
        if clock.now() - began > clock.MOMENT:
            keep_to_time()

    with progress.bar(work(), total) as advance:
        yield advance_in_time


def over_budget(cause: str, remedy: Message, **fields: str) -> TooLarge:
    """A refusal that a larger budget would lift."""
    return TooLarge(cause, remedy=remedy(**fields), needs_flag=True, alternative=SIMULATE())


def _enough_for(memory: float) -> float:
    """To the three digits that are shown, so that a budget of the figure shown is enough."""
    return rounded_up(min(memory, 1e18) * (1 + 1e-12), digits=3, largest_step=GB)


def rounded_up(amount: float, digits: int = 2, largest_step: float = math.inf) -> float:
    step = min(largest_step, 10 ** (math.floor(math.log10(max(1, amount))) + 1 - digits))
    return math.ceil(amount / step) * step


def rounded_down(count: float) -> int:
    """To two digits, for a refusal that says "more than"."""
    return int(float(f"{0.95 * count:.2g}"))


def size_text(amount: float) -> str:
    return local_digits(_size(amount))


def _size(amount: float) -> str:
    if amount >= 100 * GB:
        return f"{min(amount / GB, 1e9):,.0f} GB"
    return f"{amount / GB:.3g} GB" if amount >= GB / 2 else f"{amount / 1e6:.3g} MB"
