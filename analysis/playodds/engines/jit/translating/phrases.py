"""f-strings, which name an event, a place or a choice.

Compiled code sees True as 1, and Python spells them differently. So `doubts_of_names` proves, where it can, that no
bool and no other such *lookalike* comes into a name.
"""

import ast
import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any

from playodds.engines.jit.translating.body import Body, evaluate
from playodds.engines.jit.translating.repertoire import translates
from playodds.engines.jit.translating.silencing import is_text
from playodds.engines.jit.translating.values import Phrase, Several, Unsupported, Value, Word
from playodds.engines.jit.words import BOOLS, ENUMS, IN_TUPLES, KIND, LIMIT, ROLLED, TEXT
from playodds.model.scripts.spelling import is_named_tuple, parts_of

_TESTS = "contains", "truth", "equal", "less", "at_most", "identical"
_LOOKING_UP = "item", "element", "set_element", "get", "take"  # what they do with an index leaves it in no collection
_ROLLING = "roll", "roll_many", "deal"


@translates("JoinedStr")
def _phrase(f: Body, node: ast.JoinedStr) -> Value:
    template, fields = "", []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            word, spec = f.copy(f.word(part.value)), _spec(part)
            if spec:
                f.emit(f"require({_taking(word, spec, part)})")
            elif word.is_bool:
                true, false = (f.as_word(f.literal(str(truth))) for truth in (True, False))
                word = f.let(f"{true} if {word} else {false}")
            template += f"{{:{spec}}}"
            fields.append((word, bool(spec)))
        else:
            template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
    return Phrase(template, tuple(fields)) if fields else f.literal(template.format())


def _spec(field: ast.FormattedValue) -> str:
    parts = getattr(field.format_spec, "values", [])
    if field.conversion > 0 or not all(isinstance(part, ast.Constant) for part in parts):
        raise Unsupported(field)
    return "".join(part.value for part in parts)


def _taking(word: Word, spec: str, field: ast.AST) -> str:
    """The test that the word must pass for Python to take this format."""
    tests = []
    for example, test in (-1, f"{word} < {LIMIT}"), ("", f"{word} & {KIND} == {TEXT}"):
        with suppress(ValueError, OverflowError):
            format(example, spec)
            tests.append(test)
    if not tests:
        raise Unsupported(field)
    return " or ".join(tests)


def name_of_event(f: Body, name: Value) -> Word:
    if not isinstance(name, Phrase):
        return f.as_word(name)
    word = f.as_word(f.literal(name.template))
    for field, is_formatted in name.fields:
        word = f.run("spelt", word, field, is_formatted)
    return word


def place(f: Body, node: ast.expr) -> Value:
    """Strings that are joined with + count as one f-string."""
    if isinstance(node, ast.BinOp | ast.Call) and is_text(node) and "str" not in {*f.scope, *f.function.__globals__}:
        node = ast.JoinedStr(_pieces(node))
    return evaluate(node, f)


def _pieces(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, ast.Add(), right) if is_text(node):
            return _pieces(left) + _pieces(right)
        case ast.Call(ast.Name("str"), [value], []):
            return [ast.FormattedValue(value, -1)]
    return node.values if isinstance(node, ast.JoinedStr) else [ast.FormattedValue(node, -1)]


def place_as_word(f: Body, at: Value) -> Word:
    if isinstance(at, Several):
        at = Several(tuple(name_of_event(f, part) for part in at.parts))
    return name_of_event(f, at)


def lookalikes_in(value: Any) -> int:
    """The bits of all in it that is spelt otherwise than the plain value that compiled code takes it for."""
    if isinstance(value, Enum):
        if not isinstance(value, int | str):
            return lookalikes_in(value.value)
        spelling: object = type(value).__str__, type(value).__format__
        return IN_TUPLES if spelling in ((int.__repr__, int.__format__), (str.__str__, str.__format__)) else ENUMS
    found = BOOLS if isinstance(value, bool) else IN_TUPLES * is_named_tuple(type(value))
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    for part in parts_of(dict(value) if isinstance(value, Mapping) else value):
        found |= lookalikes_in(part)
    return found


def doubts_of_names(sources: dict[int, str], numbers: dict[int, set[str]], held: dict[int, Any]) -> int:
    """The lookalikes that may be among the fields of names. `held` is what slots begin with, and `numbers` has for each
    function the variables that are sure to be plain.

    All that one statement names is put into one class, so a collection is in one with its items and its other names
    (Steensgaard, 1996).
    """
    neighbours: dict[object, set[object]] = defaultdict(set)
    reached: set[object] = set()
    reads_rolled = any(f"= m[{ROLLED}]" in source for source in sources.values())
    for function, source in sources.items():
        tree = ast.parse(f"def _():\n{source}")
        plain = _plain_variables(tree, numbers[function])
        for statement in ast.walk(tree):
            if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr | ast.Return) or not statement.value:
                continue
            value, targets = statement.value, getattr(statement, "targets", [])
            if _called(value) == "spelt":
                reached.update(_holders(value.args[2], function, plain))  # type: ignore[attr-defined]
            elif not (
                _is_test(value) or _called(value) == "count_at" or (targets and ast.unparse(targets[0]) in plain)
            ):
                together = {*_holders(statement, function, plain)}
                if reads_rolled and any(_called(part) in _ROLLING for part in ast.walk(value)):
                    together.add(ROLLED)
                for holder in together:
                    neighbours[holder] |= together
    waiting, found = list(reached), 0
    while waiting:
        holder = waiting.pop()
        found |= BOOLS if isinstance(holder, ast.Call) else lookalikes_in(held.get(holder))  # type: ignore[call-overload]
        waiting += neighbours[holder] - reached
        reached |= neighbours[holder]
    return found


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _is_test(node: ast.AST) -> bool:
    """Its result is only tested, or made a bool by `int`."""
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not) or _called(node) in _TESTS


def _plain_variables(tree: ast.AST, numbers: set[str]) -> set[str]:
    """`numbers`, and the variables that are only ever given those or literal numbers."""
    given: dict[str, list[ast.AST]] = defaultdict(list)
    for statement in ast.walk(tree):
        for target in getattr(statement, "targets", [statement.target] if isinstance(statement, ast.AugAssign) else []):
            for part in ast.walk(target):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    given[part.id].append(statement.value)  # type: ignore[attr-defined]
    plain = numbers | given.keys()
    while doubtful := {
        name
        for name in plain - numbers
        if not all(isinstance(value, ast.Constant) or getattr(value, "id", "") in plain for value in given[name])
    }:
        plain -= doubtful
    return plain


def _holders(node: ast.AST, function: int, plain: set[str]) -> Iterator[object]:
    """Slots by their number, variables and results by their function, and as itself each call that makes a bool."""
    match node:
        case ast.Subscript(slice=ast.Constant(value=slot)):
            yield slot
        case ast.Name(id=name):
            yield from [] if name in plain or name == "m" else [(function, name)]
        case ast.Call(func=ast.Name(id="int")):
            yield node
        case ast.Call(func=ast.Name(id="call" | "call_again"), args=[_, ast.Constant(value=callee)]):
            yield callee, "return"
        case ast.Call(args=args):
            for part in args[:2] + args[3:] if _called(node) in _LOOKING_UP else args:
                yield from _holders(part, function, plain)
        case _:
            yield from [(function, "return")] * isinstance(node, ast.Return)
            for child in ast.iter_child_nodes(node):
                if child is not getattr(node, "test", None):
                    yield from _holders(child, function, plain)
