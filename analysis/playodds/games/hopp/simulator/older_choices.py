"""Which toy a simulated child takes, and how a best seat looks its choice up.

`box` is one game's toys: row 0 is the sandbox, row 1 + seat that seat's hand, with a column for each colour.
"""

import numpy as np

from playodds.engines.simulate.dice import below, u64
from playodds.support.arrays import Array
from playodds.support.kernels import helper

BLIND, COLLECTOR, BLOCKER, BEST = range(4)
PICKS = {"blind": BLIND, "collector": COLLECTOR, "blocker": BLOCKER, "best": BEST}


@helper
def choose(style: int, box: Array, seat: int, to_take: int, left: int, set_size: int, state: Array, tied: Array) -> int:
    """The colour that a simple style takes."""
    colours, count, top = box.shape[1], 0, -1
    if style != BLIND:
        for colour in range(colours):
            own = np.int64(box[1 + seat, colour])
            count, top = _note(own if own + box[0, colour] >= set_size else -2, colour, tied, count, top)
    if style == BLOCKER and not (count > 0 and top + to_take >= set_size):
        spoiling, danger = 0, 1
        for colour in range(colours):
            threat = 0
            for other in range(len(box) - 1):
                theirs = np.int64(box[1 + other, colour])
                threat = max(threat, theirs * ((other != seat) & (theirs + box[0, colour] >= set_size)))
            spoiling, danger = _note(threat, colour, tied[colours + 1 :], spoiling, danger)
        if spoiling:
            return tied[colours + 1 + below(state, spoiling)]
    if count:
        return tied[u64(below(state, count))]
    toy, chosen = below(state, left), 0
    for colour in range(colours):
        toy -= box[0, colour]
        chosen += toy >= 0
    return chosen


@helper
def _note(score: int, colour: int, tied: Array, count: int, top: int) -> tuple[int, int]:
    """Keep the list of the colours with the top score, without a branch."""
    count = 0 if score > top else count
    tied[u64(count)] = colour
    return count + (score >= top), max(top, score)


@helper
def find_sandbox(box: Array, set_size: int, keys: Array, key: Array, order: Array) -> int:
    """The row of a policy's keys for these toys. Leaves the colours, sorted as in the key, in `order`."""
    players, colours = len(box) - 1, box.shape[1]
    for colour in range(colours):  # an insertion sort
        slot = colour
        while slot and _sorts_before(box, set_size, colour, order[slot - 1]):
            order[slot] = order[slot - 1]
            slot -= 1
        order[slot] = colour
    for seat in range(players):
        key[seat] = 0
        for colour in range(colours):
            key[seat] += box[1 + seat, colour]
    for slot in range(colours):
        for row in range(players + 1):
            key[players + slot * (players + 1) + row] = _useful(box, set_size, row, order[slot])
    low, high = 0, len(keys) - 1
    while low < high:
        middle, byte = (low + high) // 2, 0
        while byte < len(key) - 1 and keys[middle, byte] == key[byte]:
            byte += 1
        low, high = (middle + 1, high) if keys[middle, byte] < key[byte] else (low, middle)
    return low


@helper
def _useful(box: Array, set_size: int, row: int, colour: int) -> int:
    return box[row, colour] * (row == 0 or box[row, colour] + box[0, colour] >= set_size)


@helper
def _sorts_before(box: Array, set_size: int, colour: int, other: int) -> bool:
    for row in range(len(box)):
        if _useful(box, set_size, row, colour) != _useful(box, set_size, row, other):
            return _useful(box, set_size, row, colour) < _useful(box, set_size, row, other)
    return False


@helper
def find_position(places: Array, lane: int, mover: int, steps: int, positions: Array) -> int:
    code = 0
    for later in range(len(places)):
        code = code * (steps + 1) + places[(mover + later) % len(places), lane]
    return positions[code]


@helper
def any_bit(mask: int, state: Array, tied: Array) -> int:
    """One of the set bits, each alike."""
    rest, bit, count = u64(mask), 0, 0
    while rest:
        tied[count] = bit
        rest, bit, count = rest >> u64(1), bit + 1, count + np.int64(rest & u64(1))  # type: ignore[assignment]
    return tied[below(state, count)]
