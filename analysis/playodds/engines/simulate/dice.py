"""Random numbers for the kernels: xoshiro256++ (Blackman and Vigna, 2018), one at a time or in lanes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from playodds.support.arrays import Array
from playodds.support.kernels import helper

LANES = 1024  # games in lockstep
STREAMS = LANES // 4  # a 64-bit word rolls four dice
u8, u16, u64 = np.uint8, np.uint16, np.uint64


def lane_die(faces: Sequence[int]) -> Array:
    """A die for `roll_lanes`: each distinct face, over the 16-bit number at which its share ends."""
    values, copies = zip(*sorted(Counter(faces).items()), strict=True)
    return np.array([values, np.cumsum(copies) * (2**16 // len(faces)) - 1], np.uint16)


@helper
def _step(a: np.uint64, b: np.uint64, c: np.uint64, d: np.uint64) -> tuple[np.uint64, ...]:
    total = a + d
    word = ((total << u64(23)) | (total >> u64(41))) + a
    c, d = c ^ a, d ^ b
    return word, a ^ d, b ^ c, c ^ (b << u64(17)), (d << u64(45)) | (d >> u64(19))


@helper
def next_word(state: Array) -> np.uint64:
    """64 random bits. `state` holds the generator's four words, and moves on."""
    word, state[0], state[1], state[2], state[3] = _step(state[0], state[1], state[2], state[3])
    return word


@helper
def below(state: Array, count: int) -> int:
    """One of 0 to count - 1, for a count below 2,048. No chance is off by more than 2**-53."""
    return np.int64(((next_word(state) >> u64(11)) * u64(count)) >> u64(53))  # type: ignore[return-value]


@helper
def uniform(state: Array) -> float:
    """A number from 0 to below 1."""
    return np.int64(next_word(state) >> u64(11)) * 2.0**-53


@helper
def uniform_at(key: np.uint64, count: int) -> float:
    """The number at place `count` in the stream of `key`: SplitMix64 (Steele and others, 2014)."""
    word = key + u64(count) * u64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> u64(27))) * u64(0x94D049BB133111EB)
    return np.int64((word ^ (word >> u64(31))) >> u64(11)) * 2.0**-53


@helper
def seed_streams(state: Array, streams: Array) -> None:
    """Fill `streams` with random words."""
    for cell in range(len(streams)):
        streams[cell] = next_word(state)


@helper
def roll_lanes(streams: Array, words: Array, draws: Array, die: Array, lanes: int, rolls: Array) -> None:
    """Roll a die in each lane. `draws` is `words` seen as 16-bit numbers.

    If any draw falls beyond the last face's share, all are drawn again, so the die has no bias at all.
    """
    used = min(STREAMS, (lanes + 63) // 64 * 16)
    while True:
        for i in range(used):
            a, b, c, d = streams[i], streams[STREAMS + i], streams[2 * STREAMS + i], streams[3 * STREAMS + i]
            words[i], a, b, c, d = _step(a, b, c, d)
            streams[i], streams[STREAMS + i], streams[2 * STREAMS + i], streams[3 * STREAMS + i] = a, b, c, d
        limit, beyond = die[1, die.shape[1] - 1], False
        for lane in range(lanes):
            beyond |= draws[lane] > limit
        if not beyond:
            break
    lowest = u8(die[0, 0])
    for lane in range(lanes):
        rolls[lane] = lowest
    for face in range(1, die.shape[1]):
        rise, edge = u8(die[0, face] - die[0, face - 1]), die[1, face - 1]
        for lane in range(lanes):
            rolls[lane] = u8(rolls[lane] + (rise if draws[lane] > edge else u8(0)))
