"""How much to simulate, and where."""

from concurrent.futures import Executor
from dataclasses import dataclass

from playodds.support import values
from playodds.support.errors import InputError, shown

FINEST_PRECISION, MOST_GAMES = 1e-6, 10**15


@dataclass(frozen=True)
class Plan:
    """The arguments of `simulate`, checked. Without `games` or `max_turns` the simulator's defaults hold.

    With `precision`, `games` is only a limit.
    """

    games: int | None = None
    seed: int = 1
    threads: int | None = None
    max_turns: int | None = None
    executor: Executor | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        limits = {"games": (1, MOST_GAMES), "seed": (0, 2**64 - 1), "threads": (1, 1024), "max_turns": (1, 10**7)}
        for key, (low, high) in limits.items():
            if (value := getattr(self, key)) is not None or key == "seed":
                object.__setattr__(self, key, values.whole(key, value, low, high))
        if self.precision is not None:
            precision = float(values.amount("precision", self.precision))
            if not FINEST_PRECISION <= precision < 0.5:
                raise InputError(
                    f"precision is {shown(self.precision)}; give a number from {FINEST_PRECISION:f} to below 0.5. "
                    "0.002 means 0.2 points either way."
                )
            object.__setattr__(self, "precision", precision)
        if self.executor is not None and not hasattr(self.executor, "submit"):
            raise InputError(f"executor is {shown(self.executor)}; give a concurrent.futures.Executor.")
