"""The key of a choice, as engines/scripts/policy_table.py defines it. It also serves to hash rows of words."""

import numpy as np

from playodds.engines.graph.policy_table import MULTIPLIER, OFFSET
from playodds.engines.jit.native import Memory, helper

_OFFSET, _MULTIPLIER, _HALF = np.uint64(OFFSET), np.uint64(MULTIPLIER), np.uint64(32)


@helper
def mixed(key: int, number: int) -> int:
    bits = (np.uint64(key) + np.uint64(number) + _OFFSET) * _MULTIPLIER
    return int(np.int64(bits ^ bits >> _HALF))


@helper
def key_of(numbers: Memory, count: int) -> int:
    key = 0
    for index in range(count):
        key = mixed(key, numbers[index])
    return key
