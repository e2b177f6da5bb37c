"""One batch of compiled games: set up the player's arrays, run it, and read the results."""

import math
from collections.abc import Mapping

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.jit.learn.learned import seat_minds
from playodds.engines.jit.machine import Machine
from playodds.engines.jit.native import Native
from playodds.engines.jit.simulate import player, rollouts
from playodds.engines.jit.translation import Translation
from playodds.engines.jit.words import AT_RANDOM, DICE, MOST_LINKS, NAMES
from playodds.engines.simulate.rollouts import ROLLOUT_WEIGHTS
from playodds.engines.simulate.tally import UNCOUNTED, Tally
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import Kept, Total
from playodds.results.odds import seats_in
from playodds.support import progress
from playodds.support.arrays import Array

_KINDS = {Kind.RANDOM: player.RANDOM, Kind.FUNCTION: player.FUNCTION}
_FIRST_NAMES = 200  # of those that f-strings make, so many have room from the start


class Batch:
    """`dice` is the state of the generator. Up to `most_visits` positions are noted, from game `first_traced` on."""

    def __init__(
        self,
        translation: Translation,
        strategies: Strategies,
        policy: PolicyTable | None,
        games: int,
        dice: Array,
        max_turns: int,
        stop: Array,
        most_visits: int = 0,
        first_traced: int = 0,
    ) -> None:
        self._games, self._stop = games, stop
        totals = len(translation.totals) + MOST_LINKS * bool(translation.image[NAMES])
        needs_trail = translation.chooses and any(each.kind not in _KINDS for each in strategies)
        rolls_out = any(each.kind is Kind.ROLLOUTS for each in strategies)
        routines = rollouts.ROUTINES if rolls_out else player.ROUTINES_WITH_TRAIL
        machine = _seated(translation, strategies, stop, routines if needs_trail else player.ROUTINES)
        self._minds, self._memory = seat_minds(machine, player.MINDS, strategies, stop), machine.memory
        self._machines = [machine, *(own for mind in self._minds for own in mind.machines)]
        memory = machine.memory
        self._seed(dice)
        memory[[player.GAMES, player.MAX_TURNS, player.MOST_VISITS]] = games, max_turns, most_visits
        memory[[player.TRACKING, player.FIRST_TRACED]] = needs_trail, first_traced
        if not needs_trail:
            memory[AT_RANDOM] = ~sum(1 << seat for seat, each in enumerate(strategies) if each.kind is not Kind.RANDOM)
        machine.point(player.START, np.array(translation.start, np.int64))
        memory[player.START_LENGTH] = len(translation.start)
        self._endings = machine.point(player.ENDINGS, np.full(games, player.STOPPED, np.int64))
        self._lengths = machine.point(player.LENGTHS, np.zeros(games, np.int64))
        self._amounts = np.zeros((0, games))
        self._make_room(min(totals, len(translation.totals) + _FIRST_NAMES))
        self._counted = machine.point(player.COUNTED, np.zeros(totals, np.int64))
        self._visited = machine.point(player.VISITED, np.empty(most_visits, np.int64))
        self._visits = machine.point(player.VISITS_BY_GAME, np.zeros(games + 1, np.int64))
        if policy:
            memory[player.CHOICES] = len(policy.keys)
            machine.point(player.POLICY_KEYS, np.ascontiguousarray(policy.keys, np.uint64))
            machine.point(player.POLICY_FIRSTS, np.ascontiguousarray(policy.firsts, np.uint32))
            machine.point(player.POLICY_CHANCES, np.ascontiguousarray(policy.chances, np.float64))
        if rolls_out:
            self._machines.append(deputy := _deputy(translation, strategies, stop, totals))
            machine.point(player.DEPUTY, deputy.memory)

    def _seed(self, dice: Array) -> None:
        for first in DICE, player.DICE_BEFORE:
            self._memory[first : first + 4] = dice.view(np.int64)

    @property
    def can_restart(self) -> bool:
        """Whether its games have left nothing behind that later ones might depend on, such as names or visits."""
        return len(self._machines) == 1 and not (self._minds or self._memory[NAMES] or self._memory[player.MOST_VISITS])

    def restart(self, dice: Array) -> "Batch":
        """For as many other games. Quick games take little longer than setting up a new batch."""
        self._seed(dice)
        for register in player.GAME, player.HAS_COUNTED, player.HAS_ENDED:
            self._memory[register] = 0
        self._amounts[self._counted.nonzero()] = UNCOUNTED
        self._counted.fill(0)
        return self

    def _make_room(self, totals: int) -> bool:
        """False if there is room already."""
        before = self._amounts
        if totals > len(before):
            self._memory[player.TOTALS] = rows = max(totals, 2 * len(before))
            self._amounts = self._machines[0].point(player.AMOUNTS, np.full((rows, self._games), UNCOUNTED))
            self._amounts[: len(before)] = before
        return totals > len(before)

    @property
    def dice(self) -> Array:
        """The generator's state before the game that is being played."""
        return self._memory[player.DICE_BEFORE : player.DICE_BEFORE + 4].view(np.uint64).copy()

    def play(self, most_work: float = math.inf) -> None:
        """Raises GaveUp. Work is counted in quick calls of `play`."""
        memory = self._memory
        while memory[player.GAME] < self._games and most_work > 0 and not self._stop[0]:
            if self._machines[0].run():
                most_work -= memory[player.WORK]
                progress.under_way(memory[player.GAME] * (most_work == math.inf))
                continue
            is_mended = any(machine.mend() for machine in self._machines)
            if not (is_mended or self._make_room(len(self._machines[0].totals()))):
                raise max((machine.gave_up() for machine in self._machines), key=lambda each: each.reason)
            game = memory[player.GAME]  # which begins again
            self._seed(self.dice)
            memory[player.VISITS] = self._visits[game - 1]
            self._amounts[np.flatnonzero(self._counted), game] = UNCOUNTED

    def tally(self, kept: Kept) -> Tally:
        """After a stop, of the games before the one that it may have hit."""
        games = max(0, int(self._memory[player.GAME]) - 1) if self._stop[0] else self._games
        ended_as = self._endings[:games]
        finished = ended_as >= 0
        counts = _counts(ended_as)
        endings = {seats_in(mask): count for mask, count in counts.items() if mask >= 0}
        tally = Tally.of(games, endings, np.bincount(self._lengths[:games][finished], minlength=1))
        tally.endless = counts.get(player.ENDLESS, 0)
        return tally.note(self._by_total(), self._lengths, finished, kept)

    def last_game(self) -> tuple[tuple[int, ...] | None, int | None, dict[Total, float]]:
        """Its winners, its turns and its totals. A game that was stopped has none of them."""
        if self._endings[-1] < 0:
            return None, None, {}
        events = {total: float(amounts[-1]) for total, amounts in self._by_total().items() if amounts[-1]}
        return seats_in(int(self._endings[-1])), int(self._lengths[-1]), events

    def _by_total(self) -> dict[Total, Array]:
        """The amounts of each game."""
        totals, found = self._machines[0].totals(), dict[Total, Array]()
        for rank in self._counted.nonzero()[0].tolist():
            total, amounts = totals[rank], self._amounts[rank]
            found[total] = found[total] + amounts if total in found else amounts
        return found

    def visits(self) -> tuple[Array, Array]:
        """The key of each position played from, and how many there are for each game."""
        return self._visited[: self._memory[player.VISITS]], np.diff(self._visits[self._visits > 0], prepend=0)


def _counts(numbers: Array) -> dict[int, int]:
    """By rising number. For few different ones, this is quicker than `np.unique`."""
    rising, counts, place = np.sort(numbers), {}, 0
    while place < len(rising):
        number = rising.item(place)
        counts[number] = int(rising.searchsorted(number, "right")) - place
        place += counts[number]
    return counts


def _seated(translation: Translation, strategies: Strategies, stop: Array, routines: Mapping[int, Native]) -> Machine:
    machine = Machine(translation, routines, stop)
    kinds = [
        each.playouts or _KINDS.get(each.kind, player.GOOD if each.learned else player.POLICY) for each in strategies
    ]
    machine.point(player.SEATS, np.array(kinds, np.int64))
    for register in player.BEFORE, player.LANDMARK:
        machine.point(register, np.empty(translation.longest, np.int64))
    machine.point(player.TRAIL, np.empty(MOST_ROLLS_IN_A_CALL + 1, np.int64))
    return machine


def _deputy(translation: Translation, strategies: Strategies, stop: Array, totals: int) -> Machine:
    deputy = _seated(translation, strategies, stop, rollouts.DEPUTYS_ROUTINES)
    deputy.memory[[player.GAMES, player.TOTALS]] = 1, totals
    deputy.point(player.AMOUNTS, np.zeros(totals))
    deputy.point(player.COUNTED, np.zeros(totals, np.int64))
    deputy.point(player.START, np.empty(translation.longest, np.int64))
    for register in rollouts.WAY, rollouts.OBSERVED:
        deputy.point(register, np.empty(MOST_ROLLS_IN_A_CALL, np.int64))
    deputy.point(rollouts.WEIGHTS, np.array(ROLLOUT_WEIGHTS[strategies[0].aim]))
    return deputy
