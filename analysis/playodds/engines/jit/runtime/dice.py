"""The simulator's generator. It is inlined into scripts, which so roll and pick at random without calling the host."""

import numpy as np

from playodds.engines.jit.native import Memory, helper, usually
from playodds.engines.jit.words import DICE

_A, _B, _C, _COUNTER = range(DICE, DICE + 4)
_u64 = np.uint64
_ALMOST_ONE = _u64(2**64 - 2**21)  # as a fraction of 64 bits


@helper
def next_bits(m: Memory) -> int:
    """The highest 53 of the next word of numpy's SFC64."""
    a, b, c, counter = _u64(m[_A]), _u64(m[_B]), _u64(m[_C]), _u64(m[_COUNTER])
    word = a + b + counter
    m[_A] = b ^ b >> _u64(11)
    m[_B] = c + (c << _u64(3))
    m[_C] = (c << _u64(24) | c >> _u64(40)) + word
    m[_COUNTER] = counter + _u64(1)
    return int(np.int64(word >> _u64(11)))


@helper
def random_below(m: Memory, count: int) -> int:
    """`int(uniform * count)`. Whole numbers give it sooner, unless the float might be rounded up to the next."""
    bits = next_bits(m)
    product = bits * count
    if usually(count < 1024 and _u64(product << 11) < _ALMOST_ONE):
        return product >> 53
    return int(bits * 2.0**-53 * count)
