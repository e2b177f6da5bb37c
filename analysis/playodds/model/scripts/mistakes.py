"""Errors that name the script's line, the state and the fix."""

import inspect
import linecache
import logging
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Any

from playodds.model.scripts.reach import functions_of
from playodds.model.scripts.state import Layout, Position, State
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script, Turn
from playodds.support.errors import InputError, TooLarge, listed, shown, suggestion

NOT_IN_PLACE = "play returns a value. It changes s in place and returns nothing; turn.finish(seat) ends the game."
SEAT_SET = "play sets turn.seat. Use turn.next(seat) to say who has the next turn."
AGAIN_AND_NEXT = "play calls both turn.again() and turn.next(). Call turn.next() in the last call of the turn."
LOOP_WITH_AGAIN = (
    "A loop that has no fixed end belongs outside play: keep what it needs in the state, and call turn.again()."
)
ENDLESS_TURN = "the turn never ends, since play keeps calling turn.again(). Call it only while the same turn goes on."
_warned_of: set[str] = set()


class StrategyFault(InputError):
    def __init__(self, strategy: Callable[..., Any], fault: str) -> None:
        super().__init__(f"the strategy {getattr(strategy, '__name__', shown(strategy))} {fault}")
        self.place = place_of(strategy)


class EndlessLoop(InputError):
    def __init__(self, place: str) -> None:
        super().__init__("this loop never ends, since it comes round with nothing changed. Check its condition.")
        self.place = place


def place(file: str, line: int) -> str:
    text = linecache.getline(file, line).strip()
    return f"{Path(file).name}, line {line}" + (f" ({text[:100]})" if text else "")


def place_of(function: Callable[..., Any]) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not code:
        return shown(function)
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return place(code.co_filename, line)


def origin(layout: Layout, position: Position) -> str:
    return f"from {shown(layout.restored(position[:-1]), 200)} with turn.seat {position[-1]}"


def at_position(game: Script, layout: Layout, position: Position, fault: str) -> InputError:
    """For a fault of `play` as a whole."""
    return InputError(f"{place_of(game.play)}, {origin(layout, position)}: {fault}")


def in_play(game: Script, strategies: Strategies, layout: Layout, position: Position, error: Exception) -> InputError:
    """Whatever went wrong during a call, as an error that says where."""
    if getattr(error, "is_placed", False):  # from a playout inside this call
        return error  # type: ignore[return-value]
    where = _innermost(game, strategies, reversed([*traceback.walk_tb(error.__traceback__)]))
    where = error.place if isinstance(error, StrategyFault | EndlessLoop) else where
    kind = TooLarge if isinstance(error, TooLarge) else InputError
    placed = kind(f"{where}, {origin(layout, position)}: {_explained(error, layout)}")
    placed.is_placed = True  # type: ignore[attr-defined]
    return placed


def running_line(game: Script, strategies: Strategies, running: FrameType) -> str:
    return _innermost(game, strategies, traceback.walk_stack(running))


def warn_of_long_call(game: Script, where: str) -> None:
    """Once for a script."""
    if (script := place_of(game.play)) not in _warned_of:
        _warned_of.add(script)
        logging.getLogger("playodds.long_calls").warning(
            f"{where}: one call of play has been running for seconds, and is at this line. "
            "If it should not take so long, stop it and look for a loop without end."
        )


def spoiling_line(game: Script, run: Callable[[], object], layout: Layout, state: State) -> str:
    """The line of the script after which `state` never fits its layout again, while `run` plays."""
    files, latest, culprit = _files(game, ()), place_of(game.play), ""

    def watch(frame: FrameType, event: str, _: object) -> Any:
        nonlocal latest, culprit
        if frame.f_code.co_filename not in files:
            return None
        culprit = (culprit or latest) if layout.fault(state) else ""
        running = frame.f_back if event == "return" else frame  # the caller's line goes on after a return
        if event != "call" and running and running.f_code.co_filename in files:
            latest = place(running.f_code.co_filename, running.f_lineno)
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        run()
    finally:
        sys.settrace(before)
    return culprit or latest


def _innermost(game: Script, strategies: Strategies, outward: Iterable[tuple[FrameType, int]]) -> str:
    files = _files(game, strategies)
    lines = ((frame.f_code.co_filename, line or frame.f_code.co_firstlineno) for frame, line in outward)
    return next((place(file, line) for file, line in lines if file in files), None) or place_of(game.play)


def _files(game: Script, strategies: Strategies) -> set[str]:
    return {function.__code__.co_filename for function in functions_of(game, strategies)}


def _explained(error: Exception, layout: Layout) -> str:
    if isinstance(error, InputError):
        return str(error)
    owner, _, rest = str(error).partition(" object has no attribute ")
    if isinstance(error, AttributeError) and rest:
        name = rest.split("'")[1]
        if owner == "'State'":
            return layout.no_field(name)
        if hasattr(error.obj, "finish_highest"):
            known = [*Turn.__annotations__, *(member for member in vars(Turn) if not member.startswith("_"))]
            return f"turn has no {name!r}.{suggestion(name, known)} It has {listed(known)}."
    if isinstance(error, AttributeError) and str(error).startswith("cannot assign to field"):
        return f"the script changes self ({error}). Keep all that changes in the state s."
    return f"{type(error).__name__}: {str(error).rstrip('.')}."
