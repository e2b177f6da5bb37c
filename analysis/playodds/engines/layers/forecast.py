"""What a solve by layers is going to take, and the refusal that names a budget for it."""

import os
from typing import NamedTuple

from playodds.model.keys import name_of
from playodds.support.budget import GB, Budget, over_budget, rounded_up, size_text
from playodds.support.errors import InputError, duration
from playodds.support.messages import Message, grouped

_SECONDS_EACH, _USEFUL_CORES = 25e-6, 2  # for a folded position, as in Ur
_SPARE_MEMORY, _SPARE_TIME = 1.25, 2  # times the forecast, in the budget that is named

FIRST_GUESS = Message("Perhaps {duration}, {memory} or more")  # short, to leave room in a terminal for the progress
ABOUT = Message("{game} seems to have about {count} states. Solving them")
BEYOND = Message("{work} would take about {duration} and {needed} of memory, and the budget is {allowed}.")
TRY = Message("Try {flags} (in Python, {arguments})")


class Forecast(NamedTuple):
    game: object
    folded: float
    """Positions, each of which stands for `shifts`."""
    shifts: int
    memory: float

    @property
    def seconds(self) -> float:
        return self.folded * _SECONDS_EACH / min(_USEFUL_CORES, os.cpu_count() or 1)

    def begin(self, budget: Budget) -> str:
        """The line that is shown meanwhile. Raises TooLarge."""
        if self.memory > budget.bytes:
            raise self.refusal(budget)
        budget.begin(self._work, seconds=self.seconds)
        return FIRST_GUESS(memory=size_text(rounded_up(self.memory)), duration=duration(self.seconds))

    def refusal(self, budget: Budget) -> InputError:
        """For want of memory."""
        needed, allowed = size_text(rounded_up(self.memory)), size_text(budget.bytes)
        cause = BEYOND(work=self._work, duration=duration(self.seconds), needed=needed, allowed=allowed)
        enough = f"{rounded_up(_SPARE_MEMORY * self.memory) / GB:g}"
        is_long = budget.insists or _SPARE_TIME * self.seconds > budget.seconds
        flags, arguments = f"--memory {enough}" + " --insist" * is_long, f"memory={enough}" + ", insist=True" * is_long
        return over_budget(cause, TRY, flags=flags, arguments=arguments)

    @property
    def _work(self) -> str:
        return ABOUT(game=name_of(self.game), count=grouped(int(rounded_up(self.folded * self.shifts))))
