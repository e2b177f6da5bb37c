"""Masks of the best options."""

from collections.abc import Sequence

import numpy as np

from playodds.support.arrays import Array

AS_GOOD = 1e-12


def mask_type(options: int) -> np.dtype[np.unsignedinteger]:
    return np.dtype(np.uint8 if options <= 8 else np.uint64)


def best_options(worth: Sequence[Array]) -> Array:
    """From what each option is worth, a bit for each that is as good as the best."""
    enough, dtype = np.max(worth, axis=0) - AS_GOOD, mask_type(len(worth))
    masks = np.zeros(enough.shape, dtype)
    for bit, values in enumerate(worth):
        masks |= (values >= enough).astype(dtype) << dtype.type(bit)
    return masks


def even_choice(masks: Array, options: int) -> list[Array]:
    """For each option, its chance when those whose bits are set are equally likely."""
    chosen = [(masks >> option & 1).astype(np.uint8) for option in range(options)]
    share = 1 / np.maximum(1, np.sum(chosen, axis=0, dtype=np.uint8))
    return [bit * share for bit in chosen]
