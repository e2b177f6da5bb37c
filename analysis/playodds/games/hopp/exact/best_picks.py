"""Move probability along a best seat's picks, which depend on the entry as well as the sandbox."""

import numpy as np

from playodds.support.arrays import Array
from playodds.support.kernels import kernel


@kernel
def take_best(mass: Array, rows: Array, masks: Array, targets: Array, after: Array) -> None:
    """Add `mass[sandbox, entry]` to `after`, in equal parts over the options set in `masks[rows[sandbox], entry]`."""
    one = np.uint64(1)
    for sandbox in range(len(targets)):
        for entry in range(mass.shape[1]):
            if mass[sandbox, entry] > 0:
                mask, choices = np.uint64(masks[rows[sandbox], entry]), np.int64(0)
                for option in range(targets.shape[1] - 1):
                    choices += np.int64(mask >> np.uint64(option) & one)
                part = mass[sandbox, entry] / choices
                for option in range(targets.shape[1] - 1):
                    if mask >> np.uint64(option) & one:
                        after[targets[sandbox, option], entry] += part
