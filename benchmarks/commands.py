"""Whole commands, each in a new process."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from measure import goal, seconds, side_by_side


def _playodds(*arguments, **environment):
    subprocess.run(
        [sys.executable, "-m", "playodds", *arguments],
        check=True,
        capture_output=True,
        env=os.environ | environment,
    )


def run():
    with tempfile.TemporaryDirectory() as folder:
        # An empty cache for numba, so that any compiling would be paid for, and would show.
        cold = partial(_playodds, NUMBA_CACHE_DIR=f"{folder}/cache")
        help_time, odds_time = side_by_side(partial(cold, "--help"), partial(cold, "odds", "hopp-toddler"))
        goal("`playodds --help`", help_time, "s", at_most=0.3)
        goal(
            "`playodds odds hopp-toddler`",
            odds_time,
            "s",
            at_most=1,
            detail="compiles" if os.listdir(folder) else "no compiling",
        )
        report = seconds(partial(cold, "report", "hopp-toddler", "--out", f"{folder}/toddler"))
        goal("The toddler report, compiling included", report, "s", at_most=30)
        report = seconds(partial(_playodds, "report", "--out", f"{folder}/all", NUMBA_CACHE_DIR=f"{folder}/other"))
        goal("The full report, compiling included", report, "s", at_most=70)
