"""What a user meets who waits for a command: silence, forecasts, time limits, and searches in large games."""

import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise, takewhile
from pathlib import Path

from measure import goal

DRAFTS = Path(__file__).with_name("drafts.py")
NIGHT_FLIGHT, PAIRS = f"{DRAFTS}:NightFlight", f"{DRAFTS}:Pairs"
LIMIT = 10
TUNED = {
    "a cooperative race": ["tune", NIGHT_FLIGHT, "--goal", "0.6"],
    "Memory over three head starts": ["tune", PAIRS, "--vary", "head_start=[[2,0],[4,0],[6,0]]"],
}
FORECAST = {
    "Heli Hopper for four": ["odds", "heli-hopper", "--players", "4"],
    "a simulation of Ludo": ["simulate", "ludo", "--games", "1000000"],
    "a table of Pig": ["compare", "pig", "--vary", "goal=60-80"],
}
LIMITED = {
    "odds": ["ur", "--set", "pieces=4"],
    "simulate": ["ludo"],
    "compare": ["pig", "--vary", "goal=60-120"],
    "balance": ["heli-hopper", "--players", "5"],
    "tune": [PAIRS],
    "skill": [NIGHT_FLIGHT],
}


def _heard(arguments, cache):
    """Each line on stderr with its time, and then the end as an empty line."""
    command, began = [sys.executable, "-m", "playodds", *arguments], time.perf_counter()
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PLAYODDS_QUIET": ""}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=environment
    ) as ran:
        lines = [(time.perf_counter() - began, line) for line in ran.stderr]
    assert not ran.returncode, lines
    return [*lines, (time.perf_counter() - began, "")]


def _first_forecast(lines):
    """In seconds, and the time that its step then took."""
    for number, (at, line) in enumerate(lines):
        if found := re.search(r"\] ([^(]+)\(\d+%, about (\d+) (second|minute)", line):
            later = list(takewhile(lambda own: found[1].strip() in own[1], lines[number:]))
            return int(found[2]) * (60 if found[3] == "minute" else 1), lines[number + len(later)][0] - at
    raise AssertionError(f"No forecast in {lines}")


def run():
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, arguments) in enumerate(TUNED.items()):
            runs.append(_heard(arguments, f"{folder}/{number}"))
            goal(f"`tune` of {name}, first run", runs[-1][-1][0], "s", at_most=30)
        for name, arguments in FORECAST.items():
            runs.append(_heard(arguments, folder))
            said, took = _first_forecast(runs[-1])
            detail = f"{said} s for {took:.0f} s"
            goal(f"The forecast for {name} is off by", max(said / took, took / said), "times", at_most=3, detail=detail)
        for name, arguments in LIMITED.items():
            runs += [_heard([name, *arguments, "--seconds", str(LIMIT)], folder) for _ in ("compiles", "counts")]
            goal(f"`{name} --seconds {LIMIT}`", runs[-1][-1][0], "s", at_most=1.2 * LIMIT)
    gaps = (after - before for lines in runs for before, after in pairwise([0, *(at for at, _ in lines)]))
    goal("The longest silence", max(gaps), "s", at_most=5)
