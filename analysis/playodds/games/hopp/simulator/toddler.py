"""The toddler game, a thousand games in lockstep. Every loop over lanes is free of branches, so LLVM
turns it into vector instructions."""

import numpy as np

from playodds.engines.simulate.dice import LANES, STREAMS, lane_die, roll_lanes, seed_streams, u8, u16
from playodds.engines.simulate.tally import Tally
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.support.arrays import Array
from playodds.support.kernels import helper, kernel


class ToddlerSimulator:
    batch = 2**19

    def __init__(self, setup: PlainSetup) -> None:
        self.die = lane_die([min(int(pips), setup.steps + 1) for pips in setup.move_die])
        self.start, self.held = np.array(setup.start, np.uint8), np.array(setup.held, np.uint16)
        self.toys, self.steps, self.skip = setup.toys, setup.steps, setup.occupied == "skip"

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        players = len(self.start)
        endings, lengths = np.zeros(2**players, np.int64), np.zeros(max_turns + 1, np.int64)
        toys = np.zeros((players, self.toys + int(self.held.max()) + 1), np.int64)
        rules = self.die, self.start, self.held, self.toys, self.steps, self.skip
        longest = _play(*rules, games, state, stop, endings, lengths, toys)
        return Tally.of(games, endings, lengths[: longest + 1], toys=toys)


@kernel
def _play(
    die: Array,
    start: Array,
    held: Array,
    toys: int,
    steps: int,
    skip: bool,
    games: int,
    state: Array,
    stop: Array,
    endings: Array,
    lengths: Array,
    toy_counts: Array,
) -> int:
    players, longest = len(start), 0
    streams, words = np.empty(4 * STREAMS, np.uint64), np.empty(STREAMS, np.uint64)
    draws = words.view(np.uint16)
    seed_streams(state, streams)
    places, taken = np.empty((players, LANES), np.uint8), np.empty((players, LANES), np.uint8)
    left, target, most = np.empty(LANES, np.uint8), np.empty(LANES, np.uint8), np.empty(LANES, np.uint16)
    for first in range(0, games, LANES):
        lanes = running = min(LANES, games - first)
        left[:], taken[:] = toys, 0
        for seat in range(players):
            places[seat] = start[seat]
        for turn in range(1, len(lengths)):
            seat = (turn - 1) % players
            roll_lanes(streams, words, draws, die, lanes, target)
            make_way(places, seat, skip, lanes, target)
            ended = _arrive(places[seat], taken[seat], left, target, u8(steps), lanes)
            lengths[turn] += ended
            running -= ended
            longest = max(longest, turn)
            if running == 0 or stop[0]:
                break
        _count_toys(taken, held, left, lanes, most, target, endings, toy_counts)
    return longest


@helper
def make_way(places: Array, seat: int, skip: bool, lanes: int, target: Array) -> None:
    """Turn each lane's roll into the step that the mover reaches, knocking off or skipping who is there."""
    players, own = len(places), places[seat]
    for lane in range(lanes):
        target[lane] = u8(target[lane] + own[lane])
    for _ in range(players - 1 if skip else 1):
        for later in range(1, players):
            other = places[(seat + later) % players]
            if skip:
                for lane in range(lanes):
                    target[lane] = u8(target[lane] + u8(other[lane] == target[lane]))
            else:
                for lane in range(lanes):
                    other[lane] = u8(0) if other[lane] == target[lane] else other[lane]


@helper
def _arrive(own: Array, taken: Array, left: Array, target: Array, steps: int, lanes: int) -> int:
    """Returns how many games this ends. Pieces in a finished game move on, but find no more toys."""
    ended = u16(0)
    for lane in range(lanes):
        slides, before = target[lane] > steps, left[lane]
        takes = u8(slides & (before != u8(0)))
        own[lane] = u8(0) if slides else target[lane]
        taken[lane] = u8(taken[lane] + takes)
        left[lane] = u8(before - takes)
        ended = u16(ended + u16(slides & (before == u8(1))))
    return np.int64(ended)  # type: ignore[return-value]


@helper
def _count_toys(
    taken: Array,
    held: Array,
    left: Array,
    lanes: int,
    most: Array,
    winners: Array,
    endings: Array,
    toy_counts: Array,
) -> None:
    for lane in range(lanes):
        most[lane] = winners[lane] = 0
    for seat in range(len(held)):
        own, before = taken[seat], held[seat]
        for lane in range(lanes):
            most[lane] = max(most[lane], u16(own[lane] + before))
    for seat in range(len(held)):
        own, before, bit, counts = taken[seat], held[seat], u8(1 << seat), toy_counts[seat, held[seat] :]
        for lane in range(lanes):
            winners[lane] |= bit if u16(own[lane] + before) == most[lane] else u8(0)
        for lane in range(lanes):
            counts[own[lane]] += left[lane] == 0
    for lane in range(lanes):
        endings[winners[lane]] += left[lane] == 0
