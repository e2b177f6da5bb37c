"""The body of one translated function while it is being written."""

import ast
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import FunctionType
from typing import Any, Protocol

from playodds.engines.jit.translating.constants import bounds_of, nesting_of
from playodds.engines.jit.translating.repertoire import REPERTOIRE, Uses
from playodds.engines.jit.translating.values import (
    NOTHING,
    Closure,
    Counting,
    Generator,
    Given,
    Known,
    Lazy,
    Phrase,
    Scope,
    Several,
    Spread,
    Unsupported,
    Value,
    Veiled,
    View,
    Word,
)
from playodds.engines.jit.words import BOOLS, HEADER, LIMIT, LIST, RANGE, TUPLE, UNBOUND
from playodds.model.scripts.secrets import Secrets

_NOBODY = "-1"
_RELATIONS = {"<": "less", "<=": "at_most", "==": "equal"}
_MAKERS_OF_FLOATS = "divide", "power", "to_float", "square_root"


class Whole(Protocol):
    """What a body needs of the program that it is part of."""

    allows_floats: bool
    keeps_places: bool
    makes_floats: bool
    secrets: Secrets
    is_setting_up: bool
    lookalikes: int
    fields: dict[str, Any]
    flags: Mapping[tuple[str, int], int]
    uses: Uses

    def slot(self, known: Known, place: tuple[str, int]) -> int: ...

    def field(self, name: str) -> int: ...

    def doubt_of(self, field: str) -> int: ...

    def statement_number(self, place: tuple[str, int]) -> int: ...

    def call(
        self, f: "Body", function: Known | Closure, args: list[Value], keywords: dict[str, Value], is_mute: bool = False
    ) -> Value: ...


class Body:
    """Each operation of the script becomes one line with a variable of its own, so Python's order is kept."""

    def __init__(self, program: Whole, function: FunctionType, choosing: bool) -> None:
        self.program = program
        self.function = function  # whose globals and closure the names mean
        self.choosing = choosing  # whether this is, or is called by, a strategy
        self.scope: Scope = ChainMap()
        self.line = function.__code__.co_firstlineno
        self.lines: list[str] = []
        self.variables: set[str] = set()  # those that stand for the script's own
        self.inner_variables: set[str] = set()  # those of them that belong to a comprehension or a lambda
        self.bound: set[str] = set()  # those of them that surely have a value here
        self.latest: dict[str, Word] = {}  # those of them whose value is of a known sort here
        self.doubtful: set[str] = set()  # those that are read where they may have none
        self.numbers: set[str] = set()  # all variables that only ever hold a whole number that is no bool
        self.meanings: dict[Value, Value] = {}  # those of them that stand for what is no word
        self.assigned_once: set[str] = set()  # by the script's names
        self.breaks: list[str | None] = []  # for each open loop with an `else`, the flag that `break` sets
        self.inlining: list[ast.Lambda] = []
        self.is_in_callee = False  # whether a short function is being written in place of its call
        self.is_play = False  # whose lines are in a loop, with a round for each call
        self.has_walrus = False
        self.gives_state = False
        self._depth = 1
        self._names = 0

    @property
    def place(self) -> tuple[str, int]:
        return self.function.__code__.co_filename, self.line

    def can_inline(self) -> bool:
        return not (self.is_in_callee or self.inlining or self.has_walrus)

    def translate(self, name: str, node: ast.AST, *args: Any) -> Any:
        """By the entry of this name, if there is one."""
        return self.program.uses.entry(name, node)(self, *args)

    def emit(self, line: str) -> None:
        self.lines.append("    " * self._depth + line)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.emit(f"{head}:")
        self._depth += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.emit("pass")
        self._depth -= 1

    @contextmanager
    def inner_scope(self, outer: Scope, names: Sequence[str]) -> Iterator[None]:
        before, self.scope = self.scope, outer.new_child({name: self.variable(name) for name in names})
        self.inner_variables.update(map(str, self.scope.maps[0].values()))
        yield
        self.scope = before

    def fresh(self, stem: str = "t") -> str:
        self._names += 1
        return f"{stem}_{self._names}"

    def variable(self, name: str) -> Word:
        self.variables.add(code := self.fresh(name if name.isascii() else "v"))
        return Word(code)

    def let(self, code: object, whole: bool = False, nesting: int = 0) -> Word:
        self.emit(f"{(name := self.fresh())} = {code}")
        return Word(name, whole, nesting)

    def copy(self, word: Word) -> Word:
        return replace(word, code=self.let(word).code)

    def number(self, code: object) -> Word:
        """`code` gives a whole number that is no bool."""
        self.numbers.add((word := self.let(code, whole=True)).code)
        return replace(word, doubt=0)

    def bool_of(self, test: object) -> Word:
        self.program.lookalikes |= BOOLS
        return replace(self.let(f"int({test})", whole=True), is_bool=True)

    def item_of(self, owner: Word, code: object) -> Word:
        """`code` reads an item of `owner`."""
        if owner.nesting == 1:
            return self.let(f"whole({code})", whole=True)
        return self.let(code, nesting=max(0, owner.nesting - 1))

    def field(self, name: str) -> Word:
        code, example = f"m[{self.program.field(name)}]", self.program.fields[name]
        if not isinstance(example, int):
            return self.let(code, nesting=nesting_of(example) if _is_filled(example) else 0)
        return replace(self.let(f"whole({code})", whole=True), doubt=self.program.doubt_of(name))

    def visible_field(self, name: str) -> Value:
        word, secrets = self.field(name), self.program.secrets
        if self.choosing and name in secrets.private:
            return Veiled(word, _NOBODY, is_by_seat=True)
        return self.veiled(word, _NOBODY) if self.choosing and name in secrets.hidden else word

    def veiled(self, word: Word, viewer: str) -> Veiled:
        self.do("in_outline", viewer, word)
        return Veiled(word, viewer)

    def set_field(self, name: str, word: Word) -> None:
        self.do("set_field", self.program.field(name), word)
        if word.doubt:
            self.program.lookalikes |= self.program.doubt_of(name) & ~BOOLS

    def run(self, name: str, *args: object, whole: bool = False) -> Word:
        """Call a function of the runtime for its result. One that is `whole` is no bool."""
        self.program.makes_floats |= name in _MAKERS_OF_FLOATS
        code = f"{name}({', '.join(map(str, ['m', *args]))})"
        return self.number(code) if whole else self.let(code)

    def do(self, name: str, *args: object) -> None:
        self.emit(f"{name}({', '.join(map(str, ['m', *args]))})")

    def read(self, value: Value) -> Value:
        """The value of a name."""
        if isinstance(value, Word) and value.code in self.variables:
            if value.code not in self.bound:
                self.doubtful.add(value.code)
                self.emit(f"require({value} != {UNBOUND})")
            if value in self.meanings:
                return self.meanings[value]
            if self.has_walrus:  # which could change it before the expression is through
                return self.let(value)
            return self.latest.get(value.code, Word(value.code))
        return value

    def write(self, variable: Word, value: Value) -> None:
        word = self.as_word(value)
        if isinstance(self.meanings.get(variable), Veiled):
            raise Unsupported("a new value for the name of something unseen")
        self.emit(f"{variable} = {word}")
        self.latest[variable.code] = replace(word, code=variable.code)
        self.bound.add(variable.code)

    def kept(self, value: Value) -> Value:
        """The same value, safe from assignments to come."""
        if isinstance(value, Word) and value.code in self.variables:
            return self.copy(value)
        return value

    def word(self, node: ast.expr) -> Word:
        return self.as_word(evaluate(node, self))

    def as_word(self, value: Value) -> Word:
        if isinstance(value, Word):
            return value
        if isinstance(value, Known):
            slot = self.program.slot(value, self.place)
            is_bool = isinstance(value.value, bool)
            ends = bounds_of(value.value)
            code = f"within(m[{slot}], {ends[0]}, {ends[1]})" if ends else f"m[{slot}]"
            return Word(code, isinstance(value.value, int), nesting_of(value.value), is_bool, BOOLS * is_bool)
        if isinstance(value, Veiled):
            self.do("in_sight", value.viewer)
            return value.word
        if isinstance(value, Several):
            parts = tuple(map(self.as_word, value.parts))
            return replace(self.sequence(TUPLE, parts), parts=parts)
        if isinstance(value, Counting):
            return self.let(f"{RANGE} + {self.run('counted', value.start, value.step, value.length)}")
        raise Unsupported(f"this use of {described(value)}")

    def outline(self, value: Value) -> Word:
        """`as_word`, for one who reads only its length."""
        return value.word if isinstance(value, Veiled) else self.as_word(value)

    def literal(self, value: Any) -> Value:
        if value is None:
            return NOTHING
        if isinstance(value, bool):
            self.program.lookalikes |= BOOLS
            return Word(f"int({value})", whole=True, is_bool=True)
        if isinstance(value, int) and -LIMIT <= value < LIMIT:
            return Word(str(value), whole=True, doubt=0)
        return Known(("literal", repr(value)), value)

    def sequence(self, kind: int, items: Sequence[Word]) -> Word:
        at = self.run("new_header", len(items), len(items) or 8)
        for position, item in enumerate(items):
            self.emit(f"m[{at} + {HEADER + position}] = {item}")
        return self.new_list(at) if kind == LIST else self.let(f"{at} + {kind}")

    def new_list(self, at: Word) -> Word:
        return replace(self.let(f"{at} + {LIST}"), is_new=True)

    def compare(self, relation: str, a: Word, b: Word) -> str:
        """Code for `a < b`, `a <= b` or `a == b`."""
        if a.whole and b.whole:
            return f"{a} {relation} {b}"
        if (a.whole or b.whole) and not self.program.allows_floats:
            return f"{a} == {b}" if relation == "==" else f"whole({a}) {relation} whole({b})"
        return f"{_RELATIONS[relation]}(m, {a}, {b})"

    def operate(self, name: str, a: Word, b: Word) -> Word:
        """An operator, by its name in runtime/arithmetic.py."""
        # A whole number takes nothing but a float or another of its kind, except to repeat a list.
        implied = (a.whole or b.whole) and not self.program.allows_floats and name != "multiply"
        if name in ("divide", "power") or not (implied or (a.whole and b.whole)):
            result = self.run(name, a, b)
        else:
            x, y = (word if word.whole else f"whole({word})" for word in (a, b))
            sign = {"add": "+", "add_in_place": "+", "subtract": "-"}.get(name)
            result = self.run("fitting", f"{x} {sign} {y}", whole=True) if sign else self.run(name, x, y, whole=True)
        keeps_bools = name.startswith("bit_") and a.doubt and b.doubt
        return replace(result, doubt=BOOLS if keeps_bools else 0)

    def is_number_in_list(self, item: Word, owner: Word) -> bool:
        """Whether `find_number` will do."""
        return item.whole and (owner.is_new or owner.nesting > 0) and not self.program.allows_floats

    def truth(self, word: Word) -> str:
        return f"{word} != 0" if word.whole else f"truth(m, {word})"


def _is_filled(example: Any) -> bool:
    """An empty list does not show what it will hold."""
    return not isinstance(example, list | tuple) or (bool(example) and all(map(_is_filled, example)))


def evaluate(node: ast.expr, f: Body) -> Value:
    """Write the lines that work out an expression."""
    return f.translate(type(node).__name__, node, node)


def condition(node: ast.expr, f: Body) -> str:
    """Like `evaluate`, but gives code for the expression's truth, to be used in the very next line."""
    name = f"{type(node).__name__} as a test"
    return f.translate(name, node, node) if name in REPERTOIRE else f.truth(f.outline(evaluate(node, f)))


def described(value: Value) -> str:
    """For what is no word."""
    if isinstance(value, Given):
        return value.value
    if isinstance(value, View):
        return f".{value.part}()"
    names = {Lazy: "an iterator", Generator: "a generator", Phrase: "an f-string", Spread: "*"}
    return names.get(type(value), "a function")
