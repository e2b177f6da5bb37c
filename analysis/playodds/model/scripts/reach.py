"""The functions and values that a script's rules can reach, found from their code without running it."""

import dis
import inspect
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property, lru_cache, partial
from itertools import islice, pairwise
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.support.signatures import signature_of

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})
_OURS = str(Path(__file__).parents[1])
UNSET = object()
_MOST_ENTRIES = 200


class Mention(NamedTuple):
    """A place where the code names something that outlives a call: a member of self, a global or a closure."""

    name: str
    holder: Any
    """The game, a module's globals, a closure's cell, or None for a module imported on the spot."""
    file: str
    line: int
    stores: bool

    def value(self) -> Any:
        name = self.name.removeprefix("self.")
        if name != self.name:
            value = inspect.getattr_static(self.holder, name, UNSET)
            worked_out = isinstance(inspect.getattr_static(type(self.holder), name, None), property | cached_property)
            return getattr(type(self.holder), name) if worked_out else getattr(self.holder, name, value)
        if isinstance(self.holder, dict):
            return self.holder.get(name, UNSET)
        try:
            return self.holder.cell_contents
        except (AttributeError, ValueError):
            return UNSET


def functions_of(game: Script, strategies: Strategies) -> list[FunctionType]:
    """`play`, `setup`, the strategies in use, and the script's own functions that they name."""
    choosers = [each.chooser(game) for each in strategies if each.kind is Kind.FUNCTION]
    return functions_from(game, [game.play, game.setup, *choosers])


def functions_from(game: Script, roots: list[Any]) -> list[FunctionType]:
    found = list(dict.fromkeys(filter(None, map(_plain_function, roots))))
    own_files = {function.__code__.co_filename for function in found}
    for function in found:  # which grows on the way
        inherited = [vars(kind).get(function.__name__) for kind in type(game).__mro__]  # for super()
        named = [part for mention in mentions(game, function) for part in _parts(mention.value())]
        for other in filter(None, map(_plain_function, named + inherited * ("super" in function.__code__.co_names))):
            file = other.__code__.co_filename
            if other not in found and (file in own_files or not file.startswith((*_LIBRARIES, _OURS, "<frozen"))):
                found.append(other)
    return found


def _callable_by(game: Script, strategies: Strategies = ()) -> list[FunctionType]:
    """As `functions_of`. Rules that pick a method by its name, with getattr(self, ...), may call any."""
    functions = functions_of(game, strategies)
    codes = [code for function in functions for code in _nested(function.__code__) if "getattr" in code.co_names]
    pairs = (pair for code in codes for pair in pairwise(step.argval for step in dis.get_instructions(code)))
    if ("getattr", "self") in pairs:
        return functions_from(game, [*functions, *(member for _, member in inspect.getmembers(type(game)))])
    return functions


def has_choices(game: Script, strategies: Strategies) -> bool:
    """Whether the rules name a way to choose anywhere. Without one, a simulation needs no solver."""
    codes = (code for function in _callable_by(game, strategies) for code in _nested(function.__code__))
    return any("choose" in code.co_names or "choose_together" in code.co_names for code in codes)


def constants_of(game: Script) -> list[Any]:
    """All values that the rules name, with what those hold. It is the same in every process, though not in order."""
    functions = functions_of(game, ())
    modules = {function.__module__ for function in functions} | {type(game).__module__}
    waiting = [getattr(game, field.name) for field in fields(game)] if is_dataclass(game) else []
    for function in functions:
        waiting += [function.__defaults__, *(code.co_consts for code in _nested(function.__code__))]
        for mention in mentions(game, function):
            with suppress(Exception):  # a property may fail where the rules never ask for it
                is_member = mention.holder is game
                waiting.append(getattr(game, mention.name.removeprefix("self.")) if is_member else mention.value())
    found: dict[int, Any] = {id(game): game}
    while waiting:
        if not isinstance(value := waiting.pop(), int | float) or isinstance(value, Enum):
            if id(value) not in found:
                waiting += _held_by(value, modules)
            found[id(value)] = value
    return list(found.values())


def _held_by(value: Any, modules: set[str]) -> list[Any]:
    """Of objects, only the script's own are opened."""
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if isinstance(value, Enum):
        return [value.name, value.value]
    if isinstance(value, type) and issubclass(value, Enum):
        return list(value)
    if is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name, None) for field in fields(value)]
    if (value if isinstance(value, type) else type(value)).__module__ in modules:
        return [member for name, member in getattr(value, "__dict__", {}).items() if not name.startswith("_")]
    return []


def calls_on_turn(game: Script, name: str) -> bool:
    """Whether the rules call this method of `turn`. A field or a method of the script's own may have the same name."""
    functions, turn = _callable_by(game), _names_of_turn(game)
    has_own = hasattr(game, name) or any(function.__name__ == name for function in functions)
    for code in (code for function in functions for code in _nested(function.__code__) if name in code.co_names):
        for before, step in pairwise(dis.get_instructions(code)):
            if step.argval == name and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                is_called = step.opname == "LOAD_METHOD" or "NULL" in step.argrepr
                if _variable(before) in turn or (is_called and not has_own):
                    return True
    return False


def passes_secret(game: Script) -> bool:
    """Whether the rules roll or choose with `secret=`, unless that is False, or a key of the game that is off."""
    functions = _callable_by(game)
    own = {function.__name__ for function in functions if "secret" in signature_of(function).parameters}
    return any(
        name in ("roll", "roll_many", "choose")
        and (name not in own or owner in _names_of_turn(game))
        and not _is_off(game, *last)
        for function in functions
        for code in _nested(function.__code__)
        for owner, name, last in _calls_with(code, "secret")
    )


def _calls_with(code: CodeType, keyword: str) -> Iterator[tuple[Any, Any, list[dis.Instruction]]]:
    """For each call with this keyword: the names around its last dot, and the steps around the end of that argument.

    It follows the depth of the stack, on which the callee is the last thing to be loaded below its arguments.
    """
    if not any(type(constant) is tuple and keyword in constant for constant in code.co_consts):
        return
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    depth, after_jump, loaded, ended, end = 0, dict[int, int](), dict[int, tuple[Any, Any]](), dict[int, int](), 0
    for index, step in enumerate(steps):
        depth = after_jump.get(step.offset, depth)
        if step.opname == "KW_NAMES" or (step.opname == "LOAD_CONST" and steps[index + 1].opname == "CALL_KW"):
            from_last = code.co_consts[step.arg or 0][::-1]
            end = ended.get(depth - from_last.index(keyword), index - 1) if keyword in from_last else 0
        if step.opcode in dis.hasjrel:
            after_jump[step.argval] = depth + dis.stack_effect(step.opcode, step.arg, jump=True)
        depth += dis.stack_effect(step.opcode, step.arg, jump=False)
        if step.opcode not in dis.hasjrel:
            ended[depth] = index
        if step.opname.startswith("LOAD"):
            is_member = step.opname in ("LOAD_ATTR", "LOAD_METHOD")
            loaded[depth] = _variable(steps[index - 1]) if is_member else None, _variable(step)
        elif step.opname == "PUSH_NULL":
            loaded[depth] = loaded.get(depth - 1, (None, None))
        elif end and step.opname in ("CALL", "CALL_KW"):
            yield *loaded.get(depth + 1, (None, None)), steps[end - 1 : end + 2]
            end = 0


def _is_off(game: Script, before: dis.Instruction, last: dis.Instruction, after: dis.Instruction) -> bool:
    """Whether an argument that ends in the step `last` is plainly false."""
    if after.is_jump_target or last.is_jump_target:
        return False
    if last.opname == "LOAD_ATTR" and _variable(before) == "self":
        return getattr(game, last.argval, True) is False
    return last.opname == "LOAD_CONST" and last.argval is False


def _variable(step: dis.Instruction) -> Any:
    """One step may load two."""
    return step.argval[-1] if isinstance(step.argval, tuple) and step.argval else step.argval


def _names_of_turn(game: Script) -> list[str]:
    return [*list(signature_of(game.play).parameters)[1:2], "turn"]


def mentions(game: Script, function: FunctionType) -> Iterator[Mention]:
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    members = (vars(kind).values() for kind in type(game).__mro__[:-1])
    is_method = any(function is _plain_function(member) for own in members for member in own)
    itself = function.__code__.co_varnames[:1] if is_method else ()
    for kind, name, owner, *where in _names_in(function.__code__, function.__code__.co_filename):
        if kind == "GLOBAL":
            yield Mention(name, function.__globals__, *where)
        elif kind == "DEREF" and name in cells:
            yield Mention(name, cells[name], *where)
        elif kind == "IMPORT":
            yield Mention(name, None, *where)
        elif kind == "ATTR" and owner in itself:
            yield Mention(f"self.{name}", game, *where)
        elif kind == "ATTR" and isinstance(module := function.__globals__.get(owner), ModuleType):
            yield Mention(name, vars(module), *where)


@lru_cache(1024)
def _names_in(outer: CodeType, file: str) -> list[Any]:
    """For each use of a name: its kind, the name, the variable before its dot, the file, the line, and if it stores."""
    found = []
    for code in _nested(outer):
        latest = ""
        for step in dis.get_instructions(code):
            line = (step.positions and step.positions.lineno) or code.co_firstlineno
            ending = "IMPORT" if step.opname == "IMPORT_NAME" else step.opname.rpartition("_")[2]
            if (kind := ending.replace("METHOD", "ATTR")) in ("GLOBAL", "DEREF", "IMPORT", "ATTR"):
                found.append((kind, step.argval, latest, file, line, step.opname.startswith("STORE")))
            if step.opname not in ("COPY", "EXTENDED_ARG", "SWAP"):
                loads = step.opname.startswith(("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "STORE_FAST_LOAD"))
                latest = (step.argval[-1] if isinstance(step.argval, tuple) else step.argval) if loads else ""
    return found


def _parts(value: Any) -> list[Any]:
    """What a function may call through a value: itself, the entries of a table, or the methods of a helper."""
    entries = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    held = [value, *islice(entries, _MOST_ENTRIES)]
    kinds = {each if isinstance(each, type) else type(each) for each in held}
    own = [base for kind in kinds for base in kind.__mro__ if base.__module__ != "builtins"]
    return held + [member for base in own for member in vars(base).values()]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _plain_function(value: Any) -> FunctionType | None:
    """The function inside a method, a property, a partial or a cached function."""
    if isinstance(value, property):
        value = value.fget
    elif isinstance(value, partial | cached_property):
        value = value.func
    if not callable(value):
        return None
    value = inspect.unwrap(getattr(value, "__func__", value))
    return value if isinstance(value, FunctionType) else None
