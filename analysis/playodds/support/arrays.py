"""Short names for array types, and arrays in memory of their own."""

import math
import mmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any  # a scipy.sparse array; scipy ships no types


def own_pages(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Zeros that begin with a page, take up only the pages that are touched, and go back to the system when freed."""
    size = max(1, math.prod(shape) * np.dtype(dtype).itemsize)
    try:
        return np.ndarray(shape, dtype, mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
    except OSError as error:
        raise MemoryError from error
