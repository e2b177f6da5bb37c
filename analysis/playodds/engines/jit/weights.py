"""The weights of a draw, as `without_rounding` in model/weights.py leaves them. They lie at the address `at`."""

import math

from playodds.engines.jit.native import Memory, bits_of, helper, require, usually
from playodds.engines.jit.runtime.heap import as_float
from playodds.engines.jit.words import ITEMS, LENGTH, LIMIT
from playodds.model.weights import FEW_BITS, LARGEST_RESIDUE, SMALLEST_RESIDUE

_LAST_BITS = (1 << 53 - FEW_BITS) - 1


@helper
def weight_at(m: Memory, at: int, index: int) -> float:
    weight = as_float(m, m[m[at + ITEMS] + index])
    if usually(weight > LARGEST_RESIDUE):
        return weight
    require(weight >= -LARGEST_RESIDUE)
    if weight > SMALLEST_RESIDUE and bits_of(weight) & _LAST_BITS == 0:
        for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH]):
            if m[cell] >= LIMIT and bits_of(as_float(m, m[cell])) & _LAST_BITS != 0:  # a rounded float
                return 0.0
    return weight if weight > 0 else 0.0


@helper
def total_weight(m: Memory, at: int) -> float:
    total = 0.0
    for index in range(m[at + LENGTH]):
        total += weight_at(m, at, index)
    require(0 < total < math.inf)
    return total
