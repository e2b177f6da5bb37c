"""Errors that name the script's line, the state and the fix."""

import inspect
import linecache
import logging
import sys
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

from playodds.model.keys import name_of
from playodds.model.scripts.reach import functions_of
from playodds.model.scripts.state import Layout, Position, State, magnitude_of, no_field
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script, Turn
from playodds.support.errors import InputError, Place, listed, shown, suggestion
from playodds.support.messages import Message, grouped

NOT_IN_PLACE = Message(
    "play returns a value. It changes s in place and returns nothing; turn.finish(seat) ends the game."
)
SEAT_SET = Message("play sets turn.seat. Use turn.next(seat) to say who has the next turn.")
AGAIN_AND_NEXT = Message("play calls both turn.again() and turn.next(). Call turn.next() in the last call of the turn.")
LOOP_WITH_AGAIN = Message(
    "A loop that has no fixed end belongs outside play: keep what it needs in the state, and call turn.again()."
)
ENDLESS_TURN = Message(
    "the turn never ends, since play keeps calling turn.again(). Call it only while the same turn goes on."
)
ENDLESS_LOOP = Message("this loop never ends, since it comes round with nothing changed. Check its condition.")
AT_LINE, AT_CODE = Message("{name}, line {line}"), Message("{name}, line {line} ({code})")
ORIGIN, IN_SETUP = Message("from {state} with turn.seat {seat}"), Message("while setting up")
NO_STATE = Message("setup() returns {value}. Return a State: return po.State(at=[0, 0]).")
NOT_IN_SETUP = Message(
    "setup is no turn of the game. It may roll, draw, deal, shuffle and name the first mover with turn.next; "
    "choosing, turn.again() and the end of the game belong in play."
)
ENDLESS_LUCK = Message("this loop never stops rolling or drawing. Check its condition.")
LONG_CALL = Message(
    "{where}: one call of play has been running for seconds, and is at this line. "
    "If it should not take so long, stop it and look for a loop without end."
)
STILL_GROWING = Message(
    "A game of {game} was stopped unfinished after {turns} turns, when {field} had come to {value}. "
    "If that can grow without bound, check the rule that should end the game."
)
_LONG_GAME, _GROWTH = 10_000, 100  # turns; what a number must have been multiplied by
_warned_of: set[tuple[Place, Message]] = set()

BROKEN_OFF = Message("the call was broken off.")
BAD_WEIGHTS = Message(
    "turn.draw has the weights {weights}. Give a list of numbers of 0 or more, not all 0: refill an empty deck "
    "before drawing from it."
)
CHANGES_STATE = Message("changes s. A strategy only looks: work on a copy, such as list(s.at).")
NO_OPTION = Message("returns {picked}. Return one of its options: {options}.")
BAD_COUNT = Message('turn.count has {name} and {amount}. Give a name and a number: turn.count("coins", 2).')
BAD_SCORES = Message("turn.finish_highest has {scores}. Give a list with a score for each seat.")
SEVERAL_SEATS = Message(" Give several on their own: turn.finish(*seats).")
BAD_SEAT = Message("turn.{method} has the seat {seat}. Seats count from 0 to {last}.{hint}")
IN_A_STRATEGY = Message("a strategy calls turn.{method}. It may only look, roll and return an option.")
BAD_OPTIONS = Message('turn.{method} has {options}. Give one list of options: turn.{method}(["roll", "hold"]).')
NO_OPTIONS = Message(
    "turn.{method} has no options. Test for that first, and return or finish where nothing can be done."
)
NOT_BY_SEAT = Message(
    "{name} is private, and is {value}. Give a list with one entry for each of the {players} seats, "
    "or use po.Hidden for what nobody sees."
)
OTHER_MARKS = Message("setup marks other fields from one game to the next. Mark a field in every game, or in none.")
SECRET_IN_DISGUISE = Message(
    "turn.{method} is given secret= in a roundabout way. Write it in the call itself: turn.{method}(..., secret=True)."
)
OF_STRATEGY = Message("the strategy {name} {fault}")
NOT_OF_TURN = Message("turn has no {name}.{suggestion} It has {known}.")
CHANGES_SELF = Message("the script changes self ({error}). Keep all that changes in the state s.")


def of_strategy(strategy: Callable[..., Any], fault: str) -> InputError:
    name = getattr(strategy, "__name__", shown(strategy))
    return InputError(OF_STRATEGY(name=name, fault=fault), place=place_of(strategy))


def place(file: str, line: int) -> Place:
    code = linecache.getline(file, line).strip()[:100]
    return Place(file, line, AT_CODE if code else AT_LINE, code)


def place_of(function: Callable[..., Any]) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not code:
        return Place("", None, "{code}".format, shown(function))
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return place(code.co_filename, line)


def origin(layout: Layout, position: Position) -> str:
    if position == layout.unset:
        return IN_SETUP()
    return ORIGIN(state=shown(layout.restored(position[:-1]), 200), seat=position[-1])


def checked_state(state: object) -> State:
    if not isinstance(state, State):
        raise InputError(NO_STATE(value=shown(state)))
    return state


def at_position(game: Script, layout: Layout, position: Position, fault: str) -> InputError:
    """For a fault of `play` as a whole."""
    return InputError(
        fault, place=place_of(game.setup if position == layout.unset else game.play), state=origin(layout, position)
    )


def in_play(game: Script, strategies: Strategies, layout: Layout, position: Position, error: Exception) -> InputError:
    """Whatever went wrong during a call, as an error that says where."""
    mistake = error if isinstance(error, InputError) else InputError(_explained(error, list(layout.example)))
    if mistake.state:  # from a playout inside this call
        return mistake
    where = mistake.place or _innermost(game, strategies, reversed([*traceback.walk_tb(error.__traceback__)]))
    if where == place_of(game.play) and position == layout.unset:
        where = place_of(game.setup)
    return mistake.replace(place=where, state=origin(layout, position))


def running_line(game: Script, strategies: Strategies, running: FrameType) -> Place:
    return _innermost(game, strategies, traceback.walk_stack(running))


def warn_of_long_call(game: Script, where: str) -> None:
    _warn_once(game, "playodds.long_calls", LONG_CALL, where=where)


def warn_of_growth(game: Script, layout: Layout, state: State, turns: int) -> None:
    """For a game that has been stopped, since many more may be about to take as long."""
    for name, example in layout.example.items() if turns >= _LONG_GAME else ():
        if magnitude_of(value := getattr(state, name)) > _GROWTH * (1 + magnitude_of(example)):
            fields = {"game": name_of(game), "turns": grouped(turns), "field": f"s.{name}", "value": shown(value)}
            _warn_once(game, "playodds", STILL_GROWING, **fields)


def _warn_once(game: Script, logger: str, message: Message, /, **fields: object) -> None:
    if (occasion := (place_of(game.play), message)) not in _warned_of:
        _warned_of.add(occasion)
        logging.getLogger(logger).warning(message(**fields))


def spoiling_line(game: Script, run: Callable[[], object], layout: Layout, state: State) -> Place:
    """The line of the script after which `state` never fits its layout again, while `run` plays."""
    files, latest = _files(game, ()), place_of(game.play)
    culprit: Place | None = None

    def watch(frame: FrameType, event: str, _: object) -> Any:
        nonlocal latest, culprit
        if frame.f_code.co_filename not in files:
            return None
        culprit = (culprit or latest) if layout.fault(state) else None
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


def _innermost(game: Script, strategies: Strategies, outward: Iterable[tuple[FrameType, int]]) -> Place:
    files = _files(game, strategies)
    lines = ((frame.f_code.co_filename, line or frame.f_code.co_firstlineno) for frame, line in outward)
    return next((place(file, line) for file, line in lines if file in files), None) or place_of(game.play)


def _files(game: Script, strategies: Strategies) -> set[str]:
    return {function.__code__.co_filename for function in functions_of(game, strategies)}


def _explained(error: Exception, fields: list[str]) -> str:
    """Python's own errors have only their text to go by."""
    owner, _, rest = str(error).partition(" object has no attribute ")
    if isinstance(error, AttributeError) and rest:
        name = rest.split("'")[1]
        if owner == "'State'":
            return no_field(name, getattr(error.obj, "__slots__", fields))
        if hasattr(error.obj, "finish_highest"):
            known = [*Turn.__annotations__, *(member for member in vars(Turn) if not member.startswith("_"))]
            return NOT_OF_TURN(name=repr(name), suggestion=suggestion(name, known), known=listed(known))
    if isinstance(error, AttributeError) and str(error).startswith("cannot assign to field"):
        return CHANGES_SELF(error=error)
    return f"{type(error).__name__}: {_in_terms_of_turn(error).rstrip('.')}."


def _in_terms_of_turn(error: Exception) -> str:
    """For wrong arguments, Python names a method by the referee's class that has it."""
    owner, _, rest = str(error).partition(".")
    referee = error.__traceback__ and error.__traceback__.tb_frame.f_locals.get("self")  # it has caught the error
    is_of_turn = rest.partition("()")[0] in vars(Turn) and any(kind.__name__ == owner for kind in type(referee).__mro__)
    return f"turn.{rest}" if is_of_turn else str(error)
