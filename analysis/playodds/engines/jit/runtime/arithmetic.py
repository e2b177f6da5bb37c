"""Python's operators. Each helper deals with small whole numbers, and leaves all else to a routine."""

import math
import sys

import numpy as np

from playodds.engines.jit.native import Memory, helper, require, routine, usually
from playodds.engines.jit.runtime.heap import as_float, expect, is_below, new_float
from playodds.engines.jit.runtime.lists import extend, joined, refill, repeated
from playodds.engines.jit.runtime.tables import common, differing, is_frozen, united
from playodds.engines.jit.words import (
    FLOAT,
    KIND,
    LARGE_NUMBER,
    LIMIT,
    LIST,
    LOOKALIKES,
    ODD_FLOAT,
    RANGE,
    SET,
    TUPLE,
)

_SMALL = 1 << 29  # a product of two numbers below this fits
# How Python's `sum` makes up for rounding: not at all, for floats, or also for whole numbers that follow floats.
_COMPENSATES_FLOATS, _COMPENSATES_WHOLES = sys.version_info >= (3, 12), sys.version_info >= (3, 14)


@helper
def fitting(m: Memory, number: int) -> int:
    expect(m, (number >= -LIMIT) & (number < LIMIT), LARGE_NUMBER)
    return number


@helper
def add(m: Memory, a: int, b: int) -> int:
    total = a + b  # beyond LIMIT if either is no whole number
    if usually((total >= -LIMIT) & (total < LIMIT)):
        return total
    return _add_others(m, a, b)


@helper
def add_in_place(m: Memory, a: int, b: int) -> int:
    total = a + b
    if usually((total >= -LIMIT) & (total < LIMIT)):
        return total
    if a & KIND == LIST:
        extend(m, a, b)
        return a
    return _add_others(m, a, b)


@helper
def in_place(m: Memory, old: int, new: int) -> int:
    """After `-=` and its like, a list or a set is still the same object."""
    if usually((old < LIST) | (old >= FLOAT)) or is_frozen(m, old):
        return new
    refill(m, old, new)
    return old


@routine
def _add_others(m: Memory, a: int, b: int) -> int:
    if TUPLE <= a < RANGE:
        return joined(m, a, b)
    return new_float(m, as_float(m, a) + as_float(m, b))


@helper
def rounded_off(m: Memory, total: int, item: int) -> float:
    """What `sum` notes as lost when it adds the item, by Neumaier's method."""
    if not _COMPENSATES_FLOATS or total < FLOAT or (item < FLOAT and not _COMPENSATES_WHOLES):
        return 0.0
    x, y = as_float(m, total), as_float(m, item)
    return (x - (x + y)) + y if abs(x) >= abs(y) else (y - (x + y)) + x


@helper
def compensated(m: Memory, total: int, lost: float, doubt: int) -> int:
    """The result of `sum`. Python makes up for nothing once it has met an IntEnum, or if it begins with a bool."""
    if usually(lost == 0) or not math.isfinite(lost):
        return total
    expect(m, m[LOOKALIKES] & doubt == 0, ODD_FLOAT)
    return new_float(m, as_float(m, total) + lost)


@helper
def subtract(m: Memory, a: int, b: int) -> int:
    rest = a - b
    if usually((b < LIMIT) & (rest >= -LIMIT) & (rest < LIMIT)):
        return rest
    return _subtract_others(m, a, b)


@routine
def _subtract_others(m: Memory, a: int, b: int) -> int:
    if a & KIND == SET:
        return differing(m, a, b)
    return new_float(m, as_float(m, a) - as_float(m, b))


@helper
def multiply(m: Memory, a: int, b: int) -> int:
    if usually(is_below(a + _SMALL | b + _SMALL, 2 * _SMALL)):
        return a * b
    return _multiply_others(m, a, b)


@routine
def _multiply_others(m: Memory, a: int, b: int) -> int:
    if a < LIMIT and b < LIMIT:
        expect(m, abs(float(a) * float(b)) < 0.99 * LIMIT, LARGE_NUMBER)
        return a * b
    if TUPLE <= a < RANGE:
        return repeated(m, a, b)
    if TUPLE <= b < RANGE:
        return repeated(m, b, a)
    return new_float(m, as_float(m, a) * as_float(m, b))


@routine
def divide(m: Memory, a: int, b: int) -> int:
    divisor = as_float(m, b)
    require(divisor != 0)
    return new_float(m, as_float(m, a) / divisor)


@helper
def _are_small(a: int, b: int) -> bool:
    return usually(is_below(a + _SMALL | b - 1, 2 * _SMALL))


@helper
def _quotient(a: int, b: int) -> int:
    """Of small numbers, by much the fastest division. Below 0, a // b is ~(~a // b)."""
    sign = a >> 63
    return int(np.int64(np.uint32(a ^ sign) // np.uint32(b))) ^ sign


@helper
def _remainder(a: int, b: int) -> int:
    sign = a >> 63
    return (int(np.int64(np.uint32(a ^ sign) % np.uint32(b))) ^ sign) + (b & sign)


@helper
def floor_divide(m: Memory, a: int, b: int) -> int:
    return _quotient(a, b) if _are_small(a, b) else _divide_others(m, a, b, False)


@helper
def modulo(m: Memory, a: int, b: int) -> int:
    return _remainder(a, b) if _are_small(a, b) else _divide_others(m, a, b, True)


@routine
def _divide_others(m: Memory, a: int, b: int, remainder: bool) -> int:
    if a < LIMIT and b < LIMIT:
        require(b != 0)
        return a % b if remainder else fitting(m, a // b)
    x, y = as_float(m, a), as_float(m, b)
    require(y != 0)
    return new_float(m, x % y if remainder else x // y)


@routine
def power(m: Memory, a: int, b: int) -> int:
    if a < LIMIT and 0 <= b < LIMIT:
        b = min(b, 2 + b % 2) if abs(a) <= 1 else b
        expect(m, b < 64 and math.pow(abs(a), float(b)) < 0.99 * LIMIT, LARGE_NUMBER)
        result = 1
        for _ in range(b):
            result *= a
        return result
    real = math.pow(as_float(m, a), as_float(m, b))
    expect(m, math.isfinite(real), ODD_FLOAT)
    return new_float(m, real)


@helper
def bit_and(m: Memory, a: int, b: int) -> int:
    return a & b if usually((a < LIMIT) & (b < LIMIT)) else common(m, a, b)


@helper
def bit_or(m: Memory, a: int, b: int) -> int:
    return a | b if usually((a < LIMIT) & (b < LIMIT)) else united(m, a, b)


@helper
def bit_xor(m: Memory, a: int, b: int) -> int:
    return a ^ b if usually((a < LIMIT) & (b < LIMIT)) else united(m, differing(m, a, b), differing(m, b, a))


@helper
def shift_left(m: Memory, a: int, b: int) -> int:
    require(a < LIMIT and 0 <= b < LIMIT)
    b = min(b, 59)
    expect(m, a == 0 or abs(a) < LIMIT >> b, LARGE_NUMBER)
    return a << b


@helper
def shift_right(m: Memory, a: int, b: int) -> int:
    require(a < LIMIT and 0 <= b < LIMIT)
    return a >> min(b, 63)


@helper
def absolute(m: Memory, a: int) -> int:
    if usually((a > -LIMIT) & (a < LIMIT)):
        return abs(a)
    return new_float(m, abs(as_float(m, a)))


@helper
def to_whole(m: Memory, a: int) -> int:
    return a if a < LIMIT else _fitted(m, np.trunc(as_float(m, a)))


@routine
def to_float(m: Memory, a: int) -> int:
    return new_float(m, as_float(m, a))


@routine
def rounded(m: Memory, a: int) -> int:
    return _fitted(m, np.rint(as_float(m, a)))


@routine
def floor(m: Memory, a: int) -> int:
    return _fitted(m, np.floor(as_float(m, a)))


@routine
def ceiling(m: Memory, a: int) -> int:
    return _fitted(m, np.ceil(as_float(m, a)))


@routine
def square_root(m: Memory, a: int) -> int:
    return new_float(m, math.sqrt(as_float(m, a)))


@helper
def _fitted(m: Memory, number: float) -> int:
    expect(m, abs(number) < LIMIT, LARGE_NUMBER)
    return int(number)
