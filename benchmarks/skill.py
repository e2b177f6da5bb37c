"""Luck against skill in games too large to solve, as a first run: with compiling and learning."""

import json
import os
import subprocess
import sys
import tempfile
import time

from measure import goal
from waiting import DRAFTS, NIGHT_FLIGHT

GAMES = {"Ludo": "ludo", "a game like Mau-Mau": f"{DRAFTS}:Shedding", "a cooperative race": NIGHT_FLIGHT}


def run():
    for name, game in GAMES.items():
        with tempfile.TemporaryDirectory() as empty:
            environment, began = os.environ | {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty}, time.perf_counter()
            command = [sys.executable, "-m", "playodds", "skill", game, "--json"]
            found = json.loads(subprocess.run(command, env=environment, check=True, capture_output=True).stdout)
            goal(f"`skill` of {name}, first run", time.perf_counter() - began, "s", at_most=60)
        goal("The same: its widest margin", 100 * found["error"], "points", at_most=1)
