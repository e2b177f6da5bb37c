"""The command line: parsing and printing, nothing else."""

import contextlib
import gc
import io
import math
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from playodds.cli.parser import parser

# Status 1 is kept for a check that did not pass.
BAD_INPUT = 2
OUR_FAULT = 70  # EX_SOFTWARE
_OBJECTS_PER_COLLECTION = 200_000  # importing numba and scipy makes about so many, and no garbage


def run() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        # Python sees Ctrl-C only between calls, and one into FLINT or LAPACK can take minutes.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # a file or a pipe holds data
    warnings.formatwarning = lambda message, *_, **__: f"playodds: {message}\n"
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    status = main()
    gc.freeze()  # or Python searches them all for garbage, just to exit
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run_command(argv)
    except Exception:
        import traceback

        traceback.print_exc()
        print("playodds: This is a fault in playodds or its installation, not in your input.", file=sys.stderr)
        return OUR_FAULT


def _run_command(argv: Sequence[str] | None) -> int:
    help_text = io.StringIO()
    try:
        with contextlib.redirect_stdout(help_text):
            arguments = parser().parse_args(argv)
    except SystemExit as stop:
        return _print(help_text.getvalue(), int(stop.code or 0))
    from playodds.cli.output import answer
    from playodds.files.game_modules import blamed_on_user
    from playodds.support import clock

    arguments.stdout = sys.stdout  # for a command that talks with its user
    try:
        with clock.limit(math.inf):  # a Ctrl-C takes its course once the answer is out
            with contextlib.redirect_stdout(sys.stderr):  # what a user's game prints is not data
                text, status = answer(arguments)
            return _print(text, status)
    except MemoryError:
        return _refuse("This machine ran out of memory. Set --memory to less than it has free.")
    except (Exception, SystemExit) as error:
        if mistake := blamed_on_user(error):
            return _refuse(str(mistake))
        raise


def _print(text: str, status: int) -> int:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again at exit
        if not isinstance(error, BrokenPipeError):
            return _refuse(f"The output cannot be written: {error.strerror}.")
    return status


def _refuse(message: str) -> int:
    print(f"playodds: {message}", file=sys.stderr)
    return BAD_INPUT
