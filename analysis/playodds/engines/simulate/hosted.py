"""Games that a host plays in Python, to count their events."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from playodds.engines.simulate.tally import UNCOUNTED, Tally
from playodds.model.scripts.totals import Kept, Total
from playodds.support import progress
from playodds.support.arrays import Array


@dataclass(frozen=True)
class HostedSimulator:
    host: Any
    """A `TurnHost`."""
    batch = 100
    in_python = True

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        endings, lengths, finished = Counter[Any](), np.zeros(games, int), np.zeros(games, bool)
        amounts: dict[Total, Array] = defaultdict(lambda: np.full(games, UNCOUNTED))
        for number in range(games):
            if stop[0]:
                return Tally()
            progress.under_way(number)
            _, *turns = islice(self.host.turns(int(state[0]) + number), max_turns + 1)
            for spot, count in Counter(spot for turn in turns for spot in self.host.spots(turn)).items():
                amounts[spot][number] = count
            if turns[-1].winners is not None:
                endings[turns[-1].winners] += 1
                lengths[number], finished[number] = len(turns), True
        tally = Tally.of(games, endings, np.bincount(lengths[finished], minlength=1))
        return tally.note(amounts, lengths, finished, Kept())
