"""Every kind of expression but calls."""

import ast
import builtins
import inspect
from contextlib import ExitStack
from types import FunctionType

from playodds.engines.compiling.translating.assigning import assign, item, optional
from playodds.engines.compiling.translating.body import Body, condition, evaluate
from playodds.engines.compiling.translating.loops import builtin_called, collection, comprehension, range_of
from playodds.engines.compiling.translating.values import Closure, Given, Known, Several, Unsupported, Value, Word
from playodds.engines.compiling.words import ADDRESS, CHOICE, LIST, ROLLED, SEAT, TUPLE

OPERATORS = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
    ast.BitAnd: "bit_and",
    ast.BitOr: "bit_or",
    ast.BitXor: "bit_xor",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
}


@evaluate.register
def _constant(node: ast.Constant, f: Body) -> Value:
    return f.literal(node.value)


@evaluate.register
def _name(node: ast.Name, f: Body) -> Value:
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


@evaluate.register
def _attribute(node: ast.Attribute, f: Body) -> Value:
    return attribute(f, evaluate(node.value, f), node.attr)


def attribute(f: Body, owner: Value, name: str) -> Value:
    if owner is Given.STATE:
        return f.field(name)
    if owner is Given.TURN:
        if name not in ("seat", "rolled") and not (name == "choice" and f.choosing):
            raise Unsupported(f"turn.{name}")
        return f.let(f"m[{ {'seat': SEAT, 'rolled': ROLLED, 'choice': CHOICE}[name] }]", whole=name == "seat")
    if not isinstance(owner, Known):
        return f.run("member", f.as_word(owner), f.as_word(f.literal(name)))
    path = (*owner.path, name)
    member = inspect.getattr_static(type(owner.value), name, None)
    if isinstance(member, property) and isinstance(member.fget, FunctionType):  # it may build a new list each time
        return f.program.call(f, Known(path, member.fget), [owner], {})
    try:
        return Known(path, getattr(owner.value, name))
    except Exception:
        raise Unsupported(name) from None


@evaluate.register
def _subscript(node: ast.Subscript, f: Body) -> Value:
    owner, index = f.word(node.value), node.slice
    if isinstance(index, ast.Slice):
        return f.run("sliced", owner, *(optional(f, part) for part in (index.lower, index.upper, index.step)))
    return item(f, owner, f.word(index))


@evaluate.register
def _binary(node: ast.BinOp, f: Body) -> Value:
    if type(node.op) not in OPERATORS:
        raise Unsupported(ast.unparse(node))
    return f.operate(OPERATORS[type(node.op)], f.word(node.left), f.word(node.right))


@evaluate.register
def _unary(node: ast.UnaryOp, f: Body) -> Value:
    match node:
        case ast.UnaryOp(op=ast.Not()):
            return _truth_value(node, f)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return f.literal(-number)
        case ast.UnaryOp(op=ast.Invert()):
            return f.let(f"~whole({f.word(node.operand)})", whole=True)
    return f.operate("subtract" if isinstance(node.op, ast.USub) else "add", Word("0", True), f.word(node.operand))


@evaluate.register(ast.Compare)
def _truth_value(node: ast.expr, f: Body) -> Value:
    return f.let(f"int({condition(node, f)})", whole=True)


@evaluate.register
def _and_or(node: ast.BoolOp, f: Body) -> Value:
    first = f.word(node.values[0])
    result = f.let(first, first.whole)
    for operand in node.values[1:]:
        with f.block(f"if {'not ' * isinstance(node.op, ast.Or)}{f.truth(result)}"):
            f.emit(f"{result} = {(word := f.word(operand))}")
        result = Word(result.code, result.whole and word.whole)
    return result


@evaluate.register
def _either(node: ast.IfExp, f: Body) -> Value:
    result, whole = f.fresh(), True
    for head, branch in (f"if {condition(node.test, f)}", node.body), ("else", node.orelse):
        with f.block(head):
            word = f.word(branch)
            f.emit(f"{result} = {word}")
            whole &= word.whole
    return Word(result, whole)


@evaluate.register
def _walrus(node: ast.NamedExpr, f: Body) -> Value:
    word, bound = f.word(node.value), set(f.bound)
    assign(f, node.target, word)
    f.bound = bound  # it may stand in a branch of its expression
    return word


@evaluate.register
def _lambda(node: ast.Lambda, f: Body) -> Value:
    return Closure(node, f.scope)


@evaluate.register
def _tuple(node: ast.Tuple, f: Body) -> Value:
    if any(isinstance(part, ast.Starred) for part in node.elts):
        return f.let(f"{list_display(f, node.elts)} + {TUPLE - LIST}")
    if all(isinstance(part, ast.Constant) for part in node.elts):
        return f.literal(ast.literal_eval(node))
    return Several(tuple(f.kept(evaluate(part, f)) for part in node.elts))


@evaluate.register
def _list(node: ast.List, f: Body) -> Value:
    return list_display(f, node.elts)


def list_display(f: Body, parts: list[ast.expr]) -> Word:
    if not any(isinstance(part, ast.Starred) for part in parts):
        return f.sequence(LIST, [f.word(part) for part in parts])
    result = f.sequence(LIST, [])
    for part in parts:
        if isinstance(part, ast.Starred):
            f.do("extend", result, collection(f, part.value))
        else:
            f.do("push", f"{result} & {ADDRESS}", f.word(part))
    return result


@evaluate.register
def _set(node: ast.Set, f: Body) -> Value:
    result = f.run("new_set", False)
    for part in node.elts:
        f.do("include", result, f.word(part))
    return result


@evaluate.register
def _dict(node: ast.Dict, f: Body) -> Value:
    result = f.run("new_dict")
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            raise Unsupported("**")
        f.do("store", result, f.word(key), f.word(value))
    return result


@evaluate.register
def _list_comprehension(node: ast.ListComp, f: Body) -> Value:
    at = f.run("new_header", 0, 8)
    with comprehension(f, node.generators):
        f.do("push", at, f.word(node.elt))
    return f.let(f"{at} + {LIST}")


@evaluate.register
def _set_comprehension(node: ast.SetComp, f: Body) -> Value:
    result = f.run("new_set", True)
    with comprehension(f, node.generators):
        f.do("include", result, f.word(node.elt))
    return result


@evaluate.register
def _dict_comprehension(node: ast.DictComp, f: Body) -> Value:
    result = f.run("new_dict")
    with comprehension(f, node.generators):
        f.do("store", result, f.word(node.key), f.word(node.value))
    return result


@condition.register
def _negation(node: ast.UnaryOp, f: Body) -> str:
    return f"not ({condition(node.operand, f)})" if isinstance(node.op, ast.Not) else f.truth(f.word(node))


@condition.register
def _all_or_any(node: ast.BoolOp, f: Body) -> str:
    result = f.let(condition(node.values[0], f))
    for operand in node.values[1:]:
        with f.block(f"if {'not ' * isinstance(node.op, ast.Or)}{result}"):
            f.emit(f"{result} = {condition(operand, f)}")
    return result.code


@condition.register
def _comparison(node: ast.Compare, f: Body) -> str:
    left = f.word(node.left)
    if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
        return f"{'not ' * isinstance(node.ops[0], ast.NotIn)}({_membership(f, left, node.comparators[0])})"
    result = f.fresh()
    with ExitStack() as stack:
        for index, (relation, operand) in enumerate(zip(node.ops, node.comparators, strict=True)):
            if index:
                stack.enter_context(f.block(f"if {result}"))
            right = f.word(operand)
            f.emit(f"{result} = {_relation(f, relation, left, right)}")
            left = right
    return result


def _relation(f: Body, relation: ast.cmpop, a: Word, b: Word) -> str:
    negated = isinstance(relation, ast.NotEq | ast.IsNot | ast.NotIn)
    match relation:
        case ast.Eq() | ast.NotEq():
            code = f.compare("==", a, b)
        case ast.Lt() | ast.LtE():
            code = f.compare("<" if isinstance(relation, ast.Lt) else "<=", a, b)
        case ast.Gt() | ast.GtE():
            code = f.compare("<" if isinstance(relation, ast.Gt) else "<=", b, a)
        case ast.Is() | ast.IsNot():
            code = f"identical({a}, {b})"
        case _:
            code = f"contains(m, {b}, {a})"
    return f"not ({code})" if negated else code


def _membership(f: Body, sought: Word, node: ast.expr) -> str:
    if builtin_called(f, node) is range and isinstance(node, ast.Call) and len(node.args) < 3:
        start, _, length = range_of(f, node.args)
        return f"0 <= whole({sought}) - {start} < {length}"
    return f"contains(m, {collection(f, node)}, {sought})"
