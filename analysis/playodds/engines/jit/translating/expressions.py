"""Every kind of expression but calls."""

import ast
import builtins
import enum
import inspect
from collections import namedtuple
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from types import FunctionType, MemberDescriptorType, MethodType
from typing import Any

from playodds.engines.jit.translating.assigning import assign, item, optional
from playodds.engines.jit.translating.body import Body, condition, evaluate
from playodds.engines.jit.translating.loops import (
    UNBUILT,
    collection,
    comprehension,
    cursor,
    each,
    first_cursor,
    source,
)
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.values import (
    ONE,
    ZERO,
    Closure,
    Counting,
    Generator,
    Given,
    Known,
    Several,
    Unsupported,
    Value,
    Veiled,
    View,
    Word,
)
from playodds.engines.jit.words import ADDRESS, LIMIT, LIST, PLAYERS, TUPLE

_OPERATORS = {
    "Add": "add",
    "Sub": "subtract",
    "Mult": "multiply",
    "Div": "divide",
    "FloorDiv": "floor_divide",
    "Mod": "modulo",
    "Pow": "power",
    "BitAnd": "bit_and",
    "BitOr": "bit_or",
    "BitXor": "bit_xor",
    "LShift": "shift_left",
    "RShift": "shift_right",
}
# The descriptors that give the same each time, and so may be read once, before the game begins.
_STEADY: tuple[type, ...]
_STEADY = (FunctionType, staticmethod, classmethod, cached_property, MemberDescriptorType, enum.property)
_STEADY += type(cache(len)), type(vars(namedtuple("_", "field"))["field"]), type(vars(dict)["fromkeys"])


def operator(f: Body, node: ast.BinOp | ast.AugAssign, a: Word, b: Word) -> Word:
    return f.translate(type(node.op).__name__, node, a, b)


REPERTOIRE.update(
    {node: partial(lambda name, f, a, b: f.operate(name, a, b), name) for node, name in _OPERATORS.items()}
)


@translates("Constant")
def _constant(f: Body, node: ast.Constant) -> Value:
    return f.literal(node.value)


@translates("Name")
def _name(f: Body, node: ast.Name) -> Value:
    if node.id in f.scope:
        return f.read(f.scope[node.id])
    function = f.function
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    try:
        if node.id in cells:
            return Known((id(cells[node.id]),), cells[node.id].cell_contents)
        names = function.__globals__ if node.id in function.__globals__ else vars(builtins)
        return Known((id(names), node.id), names[node.id])
    except (KeyError, ValueError):
        raise Unsupported(node.id) from None


@translates("Attribute")
def _attribute(f: Body, node: ast.Attribute) -> Value:
    return attribute(f, evaluate(node.value, f), node)


def attribute(f: Body, owner: Value, node: ast.Attribute) -> Value:
    name = node.attr
    if owner is Given.STATE:
        return f.visible_field(name)
    if owner is Given.TURN:
        return f.translate(f"turn.{name}", node)
    if not isinstance(owner, Known):
        return f.run("member", f.as_word(owner), f.as_word(f.literal(name)))
    path = (*owner.path, name)
    member = inspect.getattr_static(type(owner.value), name, None)
    if type(member) is property and isinstance(member.fget, FunctionType):  # it may build a new list each time
        return f.program.call(f, Known(path, member.fget), [owner], {})
    with suppress(Exception):
        if _is_steady(owner.value, name):
            return Known(path, getattr(owner.value, name))
    raise Unsupported(node)


def _is_steady(owner: Any, name: str) -> bool:
    if isinstance(owner, super):
        return isinstance(getattr(owner, name), MethodType | FunctionType)
    kind = type(inspect.getattr_static(owner, name))
    is_stored = kind in _STEADY or not hasattr(kind, "__get__")
    return is_stored and not isinstance(type(owner).__getattribute__, FunctionType)


@translates("Subscript")
def _subscript(f: Body, node: ast.Subscript) -> Value:
    value, index = source(f, node.value), node.slice
    if isinstance(value, Veiled) and value.is_by_seat and not isinstance(index, ast.Slice):
        seat = f.word(index)
        return f.veiled(item(f, value.word, seat), f.let(f"{seat} % m[{PLAYERS}]").code)
    owner = f.as_word(value)
    if isinstance(index, ast.Slice):
        return f.translate("Slice as an index", index, owner, index)
    return item(f, owner, f.word(index))


@translates("Slice as an index")
def _slice(f: Body, owner: Word, node: ast.Slice) -> Value:
    return f.run("sliced", owner, *(optional(f, part) for part in (node.lower, node.upper, node.step)))


@translates("BinOp")
def _binary(f: Body, node: ast.BinOp) -> Value:
    a = f.as_word(left := evaluate(node.left, f))
    b = f.as_word(right := evaluate(node.right, f))
    if isinstance(left, Known) and isinstance(right, Known) and isinstance(node.op, ast.FloorDiv):
        with suppress(ZeroDivisionError):  # dividing is slow, and keys stay as they are
            if type(left.value) is type(right.value) is int and abs(left.value) < LIMIT:
                return f.as_word(Known((left.path, "//", right.path), left.value // right.value))
    return operator(f, node, a, b)


@translates("UnaryOp")
def _unary(f: Body, node: ast.UnaryOp) -> Value:
    return f.translate(type(node.op).__name__, node, node.operand)


@translates("USub")
def _minus(f: Body, operand: ast.expr) -> Value:
    if isinstance(operand, ast.Constant) and isinstance(operand.value, int | float):
        return f.literal(-operand.value)
    return f.operate("subtract", ZERO, f.word(operand))


REPERTOIRE.update(
    UAdd=lambda f, operand: f.operate("add", ZERO, f.word(operand)),
    Invert=lambda f, operand: f.number(f"~whole({f.word(operand)})"),
    Not=lambda f, operand: f.bool_of(f"not ({condition(operand, f)})"),
    Compare=lambda f, node: f.bool_of(condition(node, f)),
    # The head of the block that works out the next operand:
    And=lambda f, test: f"if {test}",
    Or=lambda f, test: f"if not {test}",
)


@translates("BoolOp")
def _and_or(f: Body, node: ast.BoolOp) -> Value:
    result = f.copy(f.word(node.values[0]))
    for operand in node.values[1:]:
        with f.block(f.translate(type(node.op).__name__, node, f.truth(result))):
            f.emit(f"{result} = {(word := f.word(operand))}")
        result = result.joined(word)
    return result


@translates("IfExp")
def _either(f: Body, node: ast.IfExp) -> Value:
    result, words = f.fresh(), []
    for head, branch in (f"if {condition(node.test, f)}", node.body), ("else", node.orelse):
        with f.block(head):
            words.append(f.word(branch))
            f.emit(f"{result} = {words[-1]}")
    return replace(Word.joined(*words), code=result)


@translates("NamedExpr")
def _walrus(f: Body, node: ast.NamedExpr) -> Value:
    if f.inlining:
        raise Unsupported(":= in a lambda")
    word, bound = f.word(node.value), set(f.bound)
    assign(f, node.target, word)
    f.bound = bound  # it may stand in a branch of its expression
    return word


@translates("Lambda")
def _lambda(f: Body, node: ast.Lambda) -> Value:
    if node.args.defaults or any(node.args.kw_defaults):
        raise Unsupported("a lambda with a default")
    return Closure(node, f.scope)


@translates("Tuple")
def _tuple(f: Body, node: ast.Tuple) -> Value:
    if any(isinstance(part, ast.Starred) for part in node.elts):
        return f.let(f"{list_display(f, node.elts)} + {TUPLE - LIST}")
    if all(isinstance(part, ast.Constant) for part in node.elts):
        return f.literal(ast.literal_eval(node))
    return Several(tuple(f.kept(evaluate(part, f)) for part in node.elts))


@translates("List")
def _list(f: Body, node: ast.List) -> Value:
    return list_display(f, node.elts)


def list_display(f: Body, parts: list[ast.expr]) -> Word:
    if not any(isinstance(part, ast.Starred) for part in parts):
        return f.sequence(LIST, [f.word(part) for part in parts])
    result = f.sequence(LIST, [])
    for part in parts:
        if isinstance(part, ast.Starred):
            f.translate("Starred as an item", part, result, part)
        else:
            f.do("push", f"{result} & {ADDRESS}", f.word(part))
    return result


@translates("Starred as an item")
def _starred(f: Body, result: Word, node: ast.Starred) -> None:
    f.do("extend", result, collection(f, source(f, node.value)))


@translates("Set")
def _set(f: Body, node: ast.Set) -> Value:
    result = f.run("new_set", 0)  # its order depends on what Python's compiler makes of it
    for part in node.elts:
        f.do("include", result, f.word(part))
    return result


@translates("Dict")
def _dict(f: Body, node: ast.Dict) -> Value:
    result = f.run("new_dict", 0)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            raise Unsupported("**")
        f.do("store", result, f.word(key), f.word(value))
    return result


@translates("GeneratorExp")
def _generator(f: Body, node: ast.GeneratorExp) -> Value:
    items, opening = source(f, node.generators[0].iter), len(f.lines)
    first = cursor(f, items)
    ordering = next((line for line in range(opening, len(f.lines)) if "in_order(" in f.lines[line]), None)
    return Generator(node, first, f.scope, ordering)


@translates("ListComp")
def _list_comprehension(f: Body, node: ast.ListComp | ast.SetComp) -> Value:
    at = f.run("new_header", 0, 8)
    with comprehension(f, node.generators, first_cursor(f, node.generators), f.scope):
        f.do("push", at, f.word(node.elt))
    return f.new_list(at)


@translates("SetComp")
def _set_comprehension(f: Body, node: ast.SetComp) -> Value:
    return f.run("set_of", _list_comprehension(f, node))


@translates("DictComp")
def _dict_comprehension(f: Body, node: ast.DictComp) -> Value:
    result = f.run("new_dict", 0)
    with comprehension(f, node.generators, first_cursor(f, node.generators), f.scope):
        f.do("store", result, f.word(node.key), f.word(node.value))
    return result


@translates("UnaryOp as a test")
def _negation(f: Body, node: ast.UnaryOp) -> str:
    return f"not ({condition(node.operand, f)})" if isinstance(node.op, ast.Not) else f.truth(f.word(node))


@translates("BoolOp as a test")
def _all_or_any(f: Body, node: ast.BoolOp) -> str:
    result = f.let(condition(node.values[0], f))
    for operand in node.values[1:]:
        with f.block(f.translate(type(node.op).__name__, node, result)):
            f.emit(f"{result} = {condition(operand, f)}")
    return result.code


@translates("Compare as a test")
def _comparison(f: Body, node: ast.Compare) -> str:
    left, result = f.word(node.left), f.fresh()
    with ExitStack() as stack:
        for index, (relation, operand) in enumerate(zip(node.ops, node.comparators, strict=True)):
            if index:
                stack.enter_context(f.block(f"if {result}"))
            if isinstance(relation, ast.In | ast.NotIn) and index == len(node.ops) - 1:
                code = f.translate(type(relation).__name__, node, left, _searched(f, operand))
            else:
                code = f.translate(type(relation).__name__, node, left, left := f.word(operand))
            f.emit(f"{result} = {code}")
    return result


def _searched(f: Body, node: ast.expr) -> Value:
    if isinstance(node, ast.Set):
        with suppress(ValueError, TypeError):
            return f.literal(ast.literal_eval(node))
    return source(f, node)


@translates("In")
def _is_in(f: Body, sought: Word, items: Value) -> str:
    if isinstance(items, Counting) and items.step == ONE:
        return f"0 <= whole({sought}) - {items.start} < {items.length}"
    if not isinstance(items, UNBUILT):
        word = f.as_word(items)
        if f.is_number_in_list(sought, word) and not isinstance(items, Known):  # a constant has an index
            return f"find_number(m, {word}, {sought}) >= 0"
        return f"contains(m, {word}, {sought})"
    if isinstance(items, View) and items.part != "values":
        f.emit(f"require(is_key(m, {sought}, True))")
    found = f.let(False)
    with each(f, items, until=found) as one:
        f.emit(f"{found} = {f.compare('==', f.as_word(one), sought)}")
    return found.code


@translates("Is")
def _is(f: Body, a: Word, b: Word) -> str:
    if a.is_bool and b.is_bool:
        return f"{a} == {b}"
    if a.is_bool or b.is_bool:
        truth, other = (a, b) if a.is_bool else (b, a)
        f.emit(f"if {other} == {truth}: no_bool(m, {other.doubt})")
        return "False"
    return f"identical(m, {a}, {b})"


REPERTOIRE.update(
    Eq=lambda f, a, b: f.compare("==", a, b),
    NotEq=lambda f, a, b: f"not ({f.compare('==', a, b)})",
    Lt=lambda f, a, b: f.compare("<", a, b),
    LtE=lambda f, a, b: f.compare("<=", a, b),
    Gt=lambda f, a, b: f.compare("<", b, a),
    GtE=lambda f, a, b: f.compare("<=", b, a),
    IsNot=lambda f, a, b: f"not ({_is(f, a, b)})",
    NotIn=lambda f, a, b: f"not ({_is_in(f, a, b)})",
)
