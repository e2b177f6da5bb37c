"""Gather a call's edges into nodes, merging those that are equal. registers.py defines the words used here."""

import numpy as np

from playodds.engines.jit.explore.registers import (
    BOUNDS,
    CODES,
    EDGE_HINTS,
    EDGE_ROOM,
    EDGES,
    ENDINGS,
    FIRST_NODE,
    FIRST_OUTCOME,
    HINTS,
    LABELS,
    NO_ROOM,
    NODE_HINTS,
    NODES,
    NOTE,
    NOTES,
    OUTCOME_COUNT,
    OUTCOME_HINTS,
    OUTCOME_WORDS,
    OUTCOMES,
    OWNERS,
    PENDING,
    ROW,
    SEGMENT,
    TARGETS,
    TO_ENDING,
    TO_NODE,
    TO_POSITION,
    TOO_NARROW,
    WAITING,
    WANT,
    WIDE,
)
from playodds.engines.jit.explore.table import number_of
from playodds.engines.jit.keys import mixed
from playodds.engines.jit.native import (
    Memory,
    called_through,
    helper,
    require,
    uint8s_at,
    uint32s_at,
    usually,
    words_at,
)
from playodds.engines.jit.words import HOST_ROUTINES, PLACES, WIDTH, WINNERS

NUMBER_ROW, CLOSE_NODE = range(HOST_ROUTINES, HOST_ROUTINES + 2)
_PROBES = 4
_SCATTER = 0x2545F4914F6CDD1D  # any large odd number


@helper
def need(m: Memory, condition: bool, want: int) -> None:
    if not usually(condition):
        m[WANT] = want
        require(False)


@called_through(NUMBER_ROW)
def number_row(m: Memory, table: int, row: int) -> int:
    """Both are machine addresses."""
    found = number_of(words_at(table), words_at(row))
    need(m, found >= 0, NO_ROOM)
    return found


@helper
def note(m: Memory, tag: int, value: int) -> None:
    row = words_at(m[ROW])
    row[0], row[1], row[2] = m[NOTE], tag, value
    m[NOTE] = number_row(m, m[NOTES], m[ROW]) + 1


@helper
def target_of_run(m: Memory) -> int:
    if m[WINNERS] >= 0:
        words_at(m[ROW])[0] = m[WINNERS]
        return 4 * number_row(m, m[ENDINGS], m[ROW]) + TO_ENDING
    count, size = m[OUTCOME_COUNT], m[OUTCOME_WORDS]
    need(m, count < m[EDGE_ROOM], NO_ROOM)
    row = words_at(m[OUTCOMES] + 8 * size * count)
    hints, cell = uint32s_at(m[OUTCOME_HINTS]), _pack(m, row) >> 51
    # An equal outcome that is missed here costs an edge, and is found when the chunks are joined.
    for _ in range(_PROBES):
        cell = cell + 1 & HINTS - 1
        twin = np.int64(hints[cell]) - 1
        if twin >= 0:
            other, word = words_at(m[OUTCOMES] + 8 * size * twin), 0
            while word < size and other[word] == row[word]:
                word += 1
            if word == size:
                return 4 * twin + TO_POSITION  # type: ignore[return-value]
        if twin < m[FIRST_OUTCOME]:
            break
    hints[cell] = m[OUTCOME_COUNT] = count + 1
    return 4 * count + TO_POSITION


@helper
def _pack(m: Memory, row: Memory) -> int:
    """Write the position that has been reached as an outcome. Returns a hash, whose upper bits are the best."""
    places, words = m[PLACES], m[OUTCOME_WORDS]
    if usually(m[WIDE] == 0):
        numbers, spread, row[words - 1] = uint8s_at(m[OUTCOMES] + 8 * words * m[OUTCOME_COUNT]), 0, 0
        for index in range(m[WIDTH]):
            numbers[index] = number = m[m[places + index]]
            spread |= number + 128
        need(m, 0 <= spread < 256, TOO_NARROW)
    else:
        for index in range(words):
            row[index] = m[m[places + index]]
    key = 0
    for index in range(words):
        key = (key + row[index] ^ key >> 32) * _SCATTER
    return key


@helper
def push_edge(m: Memory, target: int, numerator: int, denominator: int, rest: int) -> None:
    need(m, m[PENDING] < m[EDGE_ROOM], NO_ROOM)
    edge = words_at(m[WAITING] + 32 * m[PENDING])
    edge[0], edge[1], edge[2], edge[3] = target, numerator, denominator, rest
    m[PENDING] += 1


@helper
def add_edge(m: Memory, target: int, numerator: int, denominator: int, rest: int) -> None:
    """Add an edge to the current segment, or its chance to an edge that is otherwise the same."""
    hints, cell = uint32s_at(m[EDGE_HINTS]), target + 1021 * rest + 509 * denominator & HINTS - 1
    twin = int(hints[cell])
    if m[SEGMENT] <= twin < m[PENDING]:
        edge = words_at(m[WAITING] + 32 * twin)
        if edge[0] == target and edge[2] == denominator and edge[3] == rest:
            edge[1] += numerator
            return
    hints[cell] = m[PENDING]
    push_edge(m, target, numerator, denominator, rest)


@called_through(CLOSE_NODE)
def close_node(m: Memory, owner: int, first: int) -> int:
    """Make a node of the pending edges from `first` on, unless this call has an equal one. Returns its target."""
    count, start, node = m[PENDING] - first, m[EDGES], m[NODES]
    need(m, start + count <= m[EDGE_ROOM], NO_ROOM)
    targets, codes, bounds = uint32s_at(m[TARGETS]), uint32s_at(m[CODES]), words_at(m[BOUNDS])
    key = owner
    for index in range(count):
        edge = m[WAITING] + 32 * (first + index)
        target, code = words_at(edge)[0], number_row(m, m[LABELS], edge + 8)
        targets[start + index], codes[start + index] = target, code
        key = key * 31 + target + 1021 * code & 0xFFFFFFFF
    m[PENDING] = first
    hints, cell = uint32s_at(m[NODE_HINTS]), mixed(0, key) & HINTS - 1
    twin = int(hints[cell])
    if m[FIRST_NODE] <= twin < node and words_at(m[OWNERS])[twin] == owner and bounds[twin + 1] - bounds[twin] == count:
        same, other = True, bounds[twin]
        for index in range(count):
            same &= targets[other + index] == targets[start + index] and codes[other + index] == codes[start + index]
        if same:
            return 4 * twin + TO_NODE
    hints[cell] = node
    words_at(m[OWNERS])[node] = owner
    m[EDGES] = bounds[node + 1] = start + count
    m[NODES] = node + 1
    return 4 * node + TO_NODE
