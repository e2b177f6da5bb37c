"""Translate the functions that a script reaches, each once for each way in which it is called."""

import ast
import inspect
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from types import FunctionType, MethodType
from typing import Any

from playodds.engines.jit.translating import library, tables  # noqa: F401 (they fill the repertoire)
from playodds.engines.jit.translating.assigning import is_word, names_in
from playodds.engines.jit.translating.body import Body, described, evaluate
from playodds.engines.jit.translating.repertoire import Uses
from playodds.engines.jit.translating.silencing import silenced
from playodds.engines.jit.translating.statements import note_line, write_block
from playodds.engines.jit.translating.values import (
    NO_SOURCE,
    NOTHING,
    Closure,
    Given,
    Known,
    Phrase,
    Unsupported,
    Value,
    Word,
)
from playodds.engines.jit.words import ARGUMENTS, BOOLS, DICE, ENUMS, FIELDS, PLAY, THE_STATE, UNBOUND
from playodds.model.scripts.secrets import Secrets
from playodds.model.scripts.source import Definition, definition_of
from playodds.support.signatures import signature_of

Place = tuple[str, int]
_Cached = type(cache(len))
_FIELDS_WITH_A_BIT = 60
_MOST_INLINED = 30  # parts of an expression


class Program:
    """Words travel between functions in the ARGUMENTS registers. All else is built into the function called."""

    def __init__(
        self,
        fields: dict[str, Any],
        allows_floats: bool,
        keeps_places: bool,
        flags: Mapping[Place, int],
        secrets: Secrets,
    ) -> None:
        self.fields = fields  # as `setup` gives them, or None where nothing is expected
        self.allows_floats = allows_floats  # if not, the code is quicker, and right only if no float can arise
        self.flags = flags  # as in `translate`
        self.keeps_places = keeps_places  # of events
        self.secrets = secrets
        self.makes_floats = self.is_setting_up = False
        self.lookalikes = 0  # as in the register
        self.uses = Uses()
        self.sources: dict[int, str] = {}  # by slot
        self.numbers: dict[int, set[str]] = {}  # of each, as in its Body
        self.constants: dict[Known, tuple[int, Place]] = {}  # the slot of each, and where it is first used
        self.places: list[Place] = []  # of the statements
        self._slots: dict[Any, int] = {}
        self._giving_state: set[int] = set()

    def slot(self, known: Known, place: Place) -> int:
        return self.constants.setdefault(known, (FIELDS + len(self.fields) + len(self.constants), place))[0]

    def field(self, name: str) -> int:
        if name not in self.fields:
            raise Unsupported(f"s.{name}, which is no field")
        return FIELDS + list(self.fields).index(name)

    def doubt_of(self, field: str) -> int:
        """The bit of LOOKALIKES that is set if this field may hold a bool."""
        index = self.field(field) - FIELDS
        return ENUMS << 1 + index if index < _FIELDS_WITH_A_BIT and type(self.fields[field]) is int else BOOLS

    def statement_number(self, place: Place) -> int:
        self.places.append(place)
        return len(self.places) - 1

    def call(
        self, f: Body, function: Known | Closure, args: list[Value], keywords: dict[str, Value], is_mute: bool = False
    ) -> Value:
        cached = isinstance(function, Known) and _is_cached(function.value)
        if isinstance(function, Closure):
            node, owner = function.node, f.function
            given = _matched(_signature(node), args, keywords, (id(node),))
            captured = {name: f.read(function.scope[name]) for name in _captured(f, function)}
            if any(isinstance(value, Phrase) for value in captured.values()):
                raise Unsupported("an f-string that an inner function reads")
        else:
            owner, args = _unbound(function, args)
            node, captured = _definition(owner), {}
            given = _matched(signature_of(owner, follow_wrapped=False), args, keywords, (id(owner),))
        for value in given.values():
            if not (is_word(value) or isinstance(value, Known) or (isinstance(value, Given) and not cached)):
                raise Unsupported(f"{described(value)} as an argument of {getattr(node, 'name', 'a lambda')}")
        for values in captured, given:
            values.update({name: f.as_word(value) for name, value in values.items() if is_word(value)})
        words = [value for value in [*captured.values(), *given.values()] if isinstance(value, Word)]
        if ARGUMENTS + len(words) > DICE:
            raise Unsupported("so many arguments")
        if isinstance(function, Known) and not (cached or is_mute) and _is_short(node) and f.can_inline():
            return self._inlined(f, node, owner, given)
        slot = self._function(node, owner, captured, given, f.choosing, is_mute)
        for index, word in enumerate(words):
            f.emit(f"m[{ARGUMENTS + index}] = {word}")
        result = f.run("call" if slot in self.sources else "call_again", slot)
        for word in [*words, result] if cached else []:
            f.do("cacheable", word, word is result)
        if slot in self._giving_state:
            f.emit(f"require({result} == {THE_STATE})")
            return Given.STATE
        return result

    def _inlined(self, f: Body, node: Definition, owner: FunctionType, given: dict[str, Value]) -> Value:
        """After an error the body stays in that function, whose place it must name."""
        before = f.function, f.scope, f.line
        statement = _statements(self._silenced(node, owner, given, is_mute=False))[-1]
        f.function, f.scope, f.line, f.is_in_callee = owner, ChainMap(given), statement.lineno, True
        note_line(f)
        value = evaluate(statement.value, f) if statement.value else NOTHING
        result = value if value is Given.STATE else f.copy(f.as_word(value))
        (f.function, f.scope, f.line), f.is_in_callee = before, False
        return result

    def _silenced(self, node: Definition, owner: FunctionType, given: dict[str, Value], is_mute: bool) -> Definition:
        known = {name: each.value for name, each in given.items() if isinstance(each, Known)}
        known |= {name: each for name, each in given.items() if isinstance(each, Given)}
        return silenced(node, owner, known, is_mute, self.keeps_places)

    def entry(self, function: Known, args: list[Value], choosing: bool) -> int:
        """The slot of `play`, `setup`, `scores` or a strategy."""
        owner, args = _unbound(function, args)
        try:
            if _is_cached(function.value):
                raise Unsupported("a cached function of the state")
            given = _matched(signature_of(owner, follow_wrapped=False), args, {}, (id(owner),))
            return self._function(_definition(owner), owner, {}, given, choosing)
        except Unsupported as error:
            error.place = error.place or (owner.__code__.co_filename, owner.__code__.co_firstlineno)
            raise

    def _function(
        self,
        node: Definition,
        owner: FunctionType,
        captured: dict[str, Value],
        given: dict[str, Value],
        choosing: bool,
        is_mute: bool = False,
    ) -> int:
        is_play = not self._slots  # which is translated first, and once more if it calls itself
        key = node, owner, choosing, is_mute, is_play, *map(_sort, [*captured.values(), *given.values()])
        if key in self._slots:
            return self._slots[key]
        slot = self._slots[key] = PLAY + len(self._slots)
        if slot >= FIELDS:
            raise Unsupported("so many functions")
        f = Body(self, owner, choosing)
        if node is definition_of(owner):  # an inner function has been silenced with the outer one
            node = self._silenced(node, owner, given, is_mute)
        stores = Counter(_stores(node))
        f.assigned_once = {name for name, count in stores.items() if count == 1 and name not in given}
        f.is_play = is_play
        f.has_walrus = any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))
        outer = f.scope
        f.scope = ChainMap({name: f.variable(name) for name in stores}, *outer.maps)
        register = ARGUMENTS
        for scope, values in (outer, captured), (f.scope, given):
            for name, value in values.items():
                if isinstance(value, Word):
                    scope[name] = variable = f.variable(name)
                    f.write(variable, Word(f"m[{register}]", value.whole, value.nesting))
                    register += 1
                else:
                    scope[name] = Closure(value.node, outer) if isinstance(value, Closure) else value
        try:
            write_block(f, _statements(node))
            self._giving_state |= {slot} if f.gives_state else set()
            self.numbers[slot] = f.numbers
            unbound = [f"    {variable} = {UNBOUND}" for variable in sorted(f.doubtful)]
            lines = _call_after_call([*unbound, *f.lines]) if is_play else [*unbound, *f.lines]
            self.sources[slot] = _checked("\n".join([*lines, f"    return {NOTHING}"]))
        except Unsupported as error:
            error.place = error.place or f.place
            raise
        return slot


def _call_after_call(lines: list[str]) -> list[str]:
    """Returning to the host takes as long as many a call."""
    head = "is_first = True", "while is_first or goes_on(m):", "    is_first = False"
    return [f"    {line}" for line in (*head, *lines)]


def _statements(node: Definition) -> list[Any]:
    return node.body if isinstance(node, ast.FunctionDef) else [ast.Return(node.body, lineno=node.lineno)]


def _is_short(node: Definition) -> bool:
    """Whether it only returns a short expression that has no names of its own. A call would take longer than that."""
    *before, last = _statements(node)
    if not all(isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant) for each in before):  # a docstring
        return False
    parts = [part for part in ast.walk(last) if isinstance(part, ast.expr | ast.comprehension)]
    has_names = any(isinstance(part, ast.comprehension | ast.Lambda | ast.NamedExpr) for part in parts)
    return isinstance(last, ast.Return) and len(parts) <= _MOST_INLINED and not has_names


def _sort(value: Value) -> object:
    """All that a function's code takes from an argument."""
    return (value.whole, value.nesting) if isinstance(value, Word) else value


@lru_cache(maxsize=256)
def _checked(source: str) -> str:
    try:
        compile(f"def _(m):\n{source}", "", "exec")
    except SyntaxError:
        raise Unsupported("blocks that are nested so deeply") from None
    return source


def _is_cached(function: Any) -> bool:
    return isinstance(function.__func__ if isinstance(function, MethodType) else function, _Cached)


def _unbound(function: Known, args: list[Value]) -> tuple[FunctionType, list[Value]]:
    value = function.value
    if isinstance(value, MethodType):
        args = [Known((id(value.__self__),), value.__self__), *args]
        value = value.__func__
    if isinstance(value, _Cached):  # which changes no result, as long as only plain values go in and out
        value = value.__wrapped__
    if not isinstance(value, FunctionType) or value.__module__ in ("random", "secrets"):
        raise Unsupported(getattr(value, "__name__", type(value).__name__))
    return value, args


def _definition(function: FunctionType) -> Definition:
    if (node := definition_of(function)) is None:
        raise Unsupported(NO_SOURCE)
    return node


def _matched(
    signature: inspect.Signature, args: list[Value], keywords: dict[str, Value], path: tuple[Any, ...]
) -> dict[str, Value]:
    """A value for each parameter, in their order."""
    parameters = signature.parameters.values()
    if any(parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL) for parameter in parameters):
        raise Unsupported("a function with * or ** among its parameters")
    try:
        given = signature.bind(*args, **keywords).arguments
    except TypeError:
        raise Unsupported("arguments that do not fit") from None
    return {p.name: given[p.name] if p.name in given else Known((*path, p.name), p.default) for p in parameters}


def _signature(node: Definition) -> inspect.Signature:
    """Of a function defined inside another. Its defaults are literals."""
    spec = node.args
    if spec.vararg or spec.kwarg or spec.kwonlyargs or spec.posonlyargs:
        raise Unsupported("a function with * or ** among its parameters")
    defaults = [inspect.Parameter.empty] * len(spec.args) + [*map(ast.literal_eval, spec.defaults)]
    pairs = zip(spec.args, defaults[len(spec.defaults) :], strict=True)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Signature([inspect.Parameter(arg.arg, kind, default=default) for arg, default in pairs])


def _stores(node: ast.AST) -> Iterator[str]:
    """The names that a function assigns to, once for each assignment."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child.name
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif isinstance(child, ast.comprehension):
            yield from (name for test in child.ifs for name in _stores(ast.Expr(test)))
        elif not isinstance(child, ast.Lambda):
            yield from _stores(child)


def _free_names(node: ast.AST) -> set[str]:
    """The names in it that belong to no function or comprehension within it."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    if isinstance(node, Definition):
        return names - {*_stores(node), *(parameter.arg for parameter in node.args.args)}
    if clauses := getattr(node, "generators", None):
        own = {name for clause in clauses for name in names_in(clause.target)}
        return (names - own) | _free_names(clauses[0].iter)
    return names


def _captured(f: Body, closure: Closure) -> list[str]:
    """The outer names that an inner function reads, itself or through others."""
    names: set[str] = set()
    waiting = [closure]
    while waiting:
        scope = (function := waiting.pop()).scope
        for name in _free_names(function.node):
            if scope.get(name) != closure.scope.get(name):
                raise Unsupported(f"inner functions that mean different things by {name}")
            if name in scope and name not in names:
                names.add(name)
                if isinstance(value := f.meanings.get(scope[name], scope[name]), Closure):
                    waiting.append(value)
    return sorted(names)
