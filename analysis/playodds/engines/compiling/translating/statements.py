"""Every kind of statement."""

import ast

from playodds.engines.compiling.translating import calls  # noqa: F401 (it registers with `evaluate`)
from playodds.engines.compiling.translating.assigning import (
    assign,
    bind,
    field_to_change,
    item,
    names_in,
    optional,
    set_item,
)
from playodds.engines.compiling.translating.body import Body, condition, evaluate
from playodds.engines.compiling.translating.expressions import OPERATORS
from playodds.engines.compiling.translating.loops import cursor, loop
from playodds.engines.compiling.translating.values import NOTHING, Closure, Unsupported, Value, Word
from playodds.engines.compiling.words import LINE


def write_block(f: Body, statements: list[ast.stmt]) -> None:
    for statement in statements:
        f.line = statement.lineno
        if not isinstance(statement, ast.Pass | ast.Break | ast.Continue | ast.FunctionDef):
            f.emit(f"m[{LINE}] = {f.program.statement_number(f.place)}")
        _write(f, statement)


def _write(f: Body, node: ast.stmt) -> None:
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            pass
        case ast.Expr(value=value):
            evaluate(value, f)
        case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
            assign(f, target, evaluate(value, f))
        case ast.Assign(targets=targets, value=value):
            word = f.kept(f.word(value))
            for target in targets:
                assign(f, target, word)
        case ast.AugAssign():
            _update(f, node)
        case ast.Delete(targets=[ast.Subscript(value=owner, slice=index)]):
            f.do("take", f.word(owner), f.word(index))
        case ast.If():
            _branch(f, f"if {condition(node.test, f)}", node.body, node.orelse)
        case ast.Match():
            _match(f, f.let(f.word(node.subject)), node.cases)
        case ast.For() | ast.While():
            _loop(f, node)
        case ast.Break():
            if f.breaks[-1]:
                f.emit(f"{f.breaks[-1]} = True")
            _leave(f, "break")
        case ast.Continue():
            _leave(f, "continue")
        case ast.Return(value=value):
            _leave(f, f"return {optional(f, value)}")
        case ast.Assert(test=test):
            f.emit(f"require({condition(test, f)})")
        case ast.Raise():
            f.emit("require(False)")
            _leave(f, f"return {NOTHING}")
        case ast.FunctionDef(name=name, decorator_list=[]):
            bind(f, name, Closure(node, f.scope), fixed=name in f.assigned_once)
        case _:
            raise Unsupported(ast.unparse(node).partition("\n")[0].rstrip(":"))


def _leave(f: Body, line: str) -> None:
    f.emit(line)
    f.bound = set(f.variables)  # no way leads on from here, so none lacks a value


def _update(f: Body, node: ast.AugAssign) -> None:
    def updated(old: Word) -> Word:
        if type(node.op) not in OPERATORS:
            raise Unsupported(ast.unparse(node))
        if isinstance(node.op, ast.Add):
            return f.operate("add_in_place", old, f.word(node.value))
        new = f.operate(OPERATORS[type(node.op)], old, f.word(node.value))
        return new if new.whole else f.run("in_place", old, new)

    match node.target:
        case ast.Subscript(value=owner, slice=index):
            place = f.word(owner), f.word(index)
            set_item(f, *place, updated(item(f, *place)))
        case ast.Attribute() as target:
            field = field_to_change(f, target)
            f.do("set_field", field, updated(f.field(target.attr)))
        case target:
            assign(f, target, updated(f.word(target)))


def _branch(f: Body, head: str, body: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
    before = set(f.bound), dict(f.latest)
    with f.block(head):
        write_block(f, body)
    bound, latest = f.bound, f.latest
    f.bound, f.latest = before
    if otherwise:
        with f.block("else"):
            write_block(f, otherwise)
    f.bound &= bound
    f.latest = dict(f.latest.items() & latest.items())


def _match(f: Body, subject: Word, cases: list[ast.match_case]) -> None:
    """Only for patterns that are plain values."""
    name = ast.Name(f"<{subject}>", ast.Load())

    def test(pattern: ast.pattern) -> ast.expr:
        match pattern:
            case ast.MatchValue(value=value):
                return ast.Compare(name, [ast.Eq()], [value])
            case ast.MatchSingleton(value=None):
                return ast.Compare(name, [ast.Is()], [ast.Constant(None)])
            case ast.MatchOr(patterns=patterns):
                return ast.BoolOp(ast.Or(), [*map(test, patterns)])
            case ast.MatchAs(pattern=None, name=None):
                return ast.Constant(True)
        raise Unsupported(ast.unparse(pattern))

    chain: list[ast.stmt] = []
    f.scope[name.id] = subject
    for case in reversed(cases):
        fits = ast.BoolOp(ast.And(), [test(case.pattern), case.guard or ast.Constant(True)])
        chain = [ast.If(fits, case.body, chain, lineno=case.pattern.lineno)]
    write_block(f, chain)


def _loop(f: Body, node: ast.For | ast.While) -> None:
    broken = f.let(False).code if node.orelse else None
    f.breaks.append(broken)
    advance = cursor(f, node.iter) if isinstance(node, ast.For) else lambda: _round(f, node.test)
    for name in names_in(node):  # whatever the loop assigns may be of another sort in the next round
        f.latest.pop(str(f.scope.get(name)), None)
    with loop(f, advance) as current:
        if isinstance(node, ast.For):
            assign(f, node.target, current)
        write_block(f, node.body)
    f.breaks.pop()
    if broken:
        _branch(f, f"if not {broken}", node.orelse, [])


def _round(f: Body, test: ast.expr) -> Value:
    f.do("burn", 1)
    f.emit(f"if not ({condition(test, f)}): break")
    return NOTHING
