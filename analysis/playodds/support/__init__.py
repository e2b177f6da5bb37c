"""What every layer needs: errors, checked values, the budget, progress, kernels and messages."""

import time

IMPORTED_AT = time.time()  # source files that have changed since then may not be the code that runs
NEWEST_NUMBA = (0, 68)  # we use its internals: raise this only once the slow tests pass with a newer one
