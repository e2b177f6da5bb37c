"""Timing and reporting for the benchmarks."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

missed: list[str] = []


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*works, rounds=5):
    """Each work's best time. They take turns, so that a busy spell of the machine hits all alike."""
    for work in works:
        work()  # imports and compiles
    return [min(own) for own in zip(*([seconds(work) for work in works] for _ in range(rounds)), strict=True)]


def in_new_process(module, function, *arguments):
    """A function's result, with the process's peak memory in GB under "gb"."""
    code = f"import measure, {module}; measure.answer({module}.{function}(*{arguments!r}))"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def answer(result):
    status = Path("/proc/self/status")
    if status.exists():  # getrusage would count the parent's memory too
        peak = 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps(result | {"gb": peak / 1e9}))


def goal(work, value, unit, *, at_most=None, at_least=None, detail=""):
    met = value <= at_most if at_least is None else value >= at_least
    bound = f"at most {at_most:.3g}" if at_least is None else f"at least {at_least:.3g}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(
        f"| {work} | {figure} {unit}{f' ({detail})' if detail else ''} | {bound} | {'met' if met else 'MISSED'} |",
        flush=True,
    )
    if not met:
        missed.append(work)
