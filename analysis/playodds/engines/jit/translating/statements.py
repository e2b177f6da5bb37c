"""Every kind of statement."""

import ast
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from playodds.engines.jit.translating.assigning import (
    assign,
    bind,
    field_to_change,
    item,
    names_in,
    optional,
    set_item,
)
from playodds.engines.jit.translating.body import Body, condition, evaluate
from playodds.engines.jit.translating.expressions import operator
from playodds.engines.jit.translating.loops import UNBUILT, cursor, loop, new_list, source
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.values import NOTHING, Closure, Given, Known, Unsupported, Value, Word
from playodds.engines.jit.words import LINE, THE_STATE, TUPLE


def write_block(f: Body, statements: list[ast.stmt]) -> None:
    for statement in statements:
        f.line = statement.lineno
        can_give_up = not isinstance(statement, ast.Pass | ast.Break | ast.Continue | ast.FunctionDef)
        if can_give_up or f.place in f.program.flags:
            note_line(f)
        f.translate(type(statement).__name__, statement, statement)


def note_line(f: Body) -> None:
    f.emit(f"m[{LINE}] = {f.program.statement_number(f.place)}")
    if address := f.program.flags.get(f.place):
        f.emit(f"uint8s_at(m[{f.program.slot(Known(('flag', f.place), address), f.place)}])[0] = 1")


def _leave(f: Body, line: str) -> None:
    f.emit(line)
    f.bound = set(f.variables)  # no way leads on from here, so none lacks a value


REPERTOIRE.update(
    Pass=lambda f, node: None,
    Continue=lambda f, node: _leave(f, "continue"),
    Expr=lambda f, node: evaluate(node.value, f),
)


@translates("Return")
def _return(f: Body, node: ast.Return) -> None:
    value = evaluate(node.value, f) if node.value else NOTHING
    f.gives_state |= value is Given.STATE
    if f.is_play and value == NOTHING and not f.breaks:
        _leave(f, "continue")
    else:
        _leave(f, f"return {THE_STATE if value is Given.STATE else f.as_word(value)}")


@translates("Assign")
def _assign(f: Body, node: ast.Assign) -> None:
    value = evaluate(node.value, f) if len(node.targets) == 1 else f.kept(f.word(node.value))
    if isinstance(value, UNBUILT) and isinstance(node.targets[0], ast.Tuple | ast.List):
        value = new_list(f, value)
    for target in node.targets:
        assign(f, target, value)


@translates("AnnAssign")
def _annotated(f: Body, node: ast.AnnAssign) -> None:
    if node.value:
        assign(f, node.target, evaluate(node.value, f))
    elif not isinstance(node.target, ast.Name):
        raise Unsupported(node)


@translates("AugAssign")
def _update(f: Body, node: ast.AugAssign) -> None:
    def updated(old: Word) -> Word:
        if isinstance(node.op, ast.Add):
            return f.operate("add_in_place", old, f.word(node.value))
        new = operator(f, node, old, f.word(node.value))
        return new if new.whole else f.run("in_place", old, new)

    match node.target:
        case ast.Subscript(value=owner, slice=index):
            place = f.word(owner), f.word(index)
            set_item(f, *place, updated(item(f, *place)))
        case ast.Attribute() as target:
            f.set_field(field := field_to_change(f, target), updated(f.field(field)))
        case target:
            assign(f, target, updated(f.word(target)))


@translates("Delete")
def _delete(f: Body, node: ast.Delete) -> None:
    match node.targets:
        case [ast.Subscript(value=owner, slice=index)] if not isinstance(index, ast.Slice):
            f.do("take", f.word(owner), f.word(index))
        case [ast.Subscript(value=owner, slice=ast.Slice(lower=lower, upper=upper, step=None))]:
            f.do("set_slice", f.word(owner), optional(f, lower), optional(f, upper), f.sequence(TUPLE, []))
        case _:
            raise Unsupported(node)


@translates("Assert")
def _assert(f: Body, node: ast.Assert) -> None:
    if __debug__:
        f.emit(f"require({condition(node.test, f)})")


@translates("Raise")
def _raise(f: Body, node: ast.Raise) -> None:
    f.emit("require(False)")
    _leave(f, f"return {NOTHING}")


@translates("FunctionDef")
def _define(f: Body, node: ast.FunctionDef) -> None:
    if node.decorator_list:
        raise Unsupported(node)
    try:
        hash(tuple(map(ast.literal_eval, node.args.defaults)))
    except (ValueError, TypeError):
        raise Unsupported("an inner function's default that is no plain value") from None
    bind(f, node.name, Closure(node, f.scope), fixed=node.name in f.assigned_once)


class _Branch(NamedTuple):
    line: int
    test: Callable[[], str]
    body: list[ast.stmt]


@translates("If")
def _if(f: Body, node: ast.If) -> None:
    branches: list[_Branch] = []
    rest: list[ast.stmt] = [node]
    while len(rest) == 1 and isinstance(link := rest[0], ast.If):
        branches.append(_Branch(link.lineno, partial(condition, link.test, f), link.body))
        rest = link.orelse
    _first_that_fits(f, branches, rest)


def _first_that_fits(f: Body, branches: Sequence[_Branch], otherwise: list[ast.stmt]) -> None:
    """The branches follow each other, since Python allows only so many blocks within blocks."""
    undecided = f.let(True) if len(branches) > 1 else None
    ends: list[tuple[set[str], dict[str, Word]]] = []
    for branch in branches:
        with ExitStack() as stack:
            if ends:
                stack.enter_context(f.block(f"if {undecided}"))
                f.line = branch.line
                note_line(f)
            with f.block(f"if {branch.test()}"):
                before = set(f.bound), dict(f.latest)
                if undecided:
                    f.emit(f"{undecided} = False")
                write_block(f, branch.body)
        ends.append((f.bound, f.latest))
        f.bound, f.latest = before
    if otherwise:
        with f.block(f"if {undecided}" if undecided else "else"):
            write_block(f, otherwise)
    for bound, latest in ends:
        f.bound &= bound
        f.latest = {name: word.joined(latest[name]) for name, word in f.latest.items() if name in latest}


@translates("Match")
def _match(f: Body, node: ast.Match) -> None:
    subject = ast.Name(f.fresh("<subject>"), ast.Load())
    f.scope[subject.id] = f.copy(f.word(node.subject))

    def branch(case: ast.match_case) -> _Branch:
        test = _test_for(f, case.pattern, subject)
        test = ast.BoolOp(ast.And(), [test, case.guard]) if case.guard else test
        return _Branch(case.pattern.lineno, partial(condition, test, f), case.body)

    _first_that_fits(f, [*map(branch, node.cases)], [])


def _test_for(f: Body, pattern: ast.pattern, subject: ast.expr) -> ast.expr:
    return f.translate(type(pattern).__name__, pattern, pattern, subject)


@translates("MatchAs")
def _wildcard(f: Body, pattern: ast.MatchAs, subject: ast.expr) -> ast.expr:
    if pattern.name:
        raise Unsupported(f"case {ast.unparse(pattern)}")
    return ast.Constant(1)


REPERTOIRE.update(
    MatchValue=lambda f, pattern, subject: ast.Compare(subject, [ast.Eq()], [pattern.value]),
    MatchSingleton=lambda f, pattern, subject: ast.Compare(subject, [ast.Is()], [ast.Constant(pattern.value)]),
    MatchOr=lambda f, pattern, subject: ast.BoolOp(
        ast.Or(), [_test_for(f, each, subject) for each in pattern.patterns]
    ),
)


@translates("For", "While")
def _loop(f: Body, node: ast.For | ast.While) -> None:
    broken = f.let(False).code if node.orelse else None
    f.breaks.append(broken)
    advance = cursor(f, source(f, node.iter)) if isinstance(node, ast.For) else partial(_round, f, node.test)
    for name in names_in(node):  # whatever the loop assigns may be of another sort in the next round
        f.latest.pop(str(f.scope.get(name)), None)
    with loop(f, advance) as current:
        if isinstance(node, ast.For):
            assign(f, node.target, current)
        write_block(f, node.body)
    f.breaks.pop()
    if broken:
        _first_that_fits(f, [_Branch(node.lineno, lambda: f"not {broken}", node.orelse)], [])


def _round(f: Body, test: ast.expr, end: Callable[[], None]) -> Value:
    f.do("burn", 1)
    with f.block(f"if not ({condition(test, f)})"):
        end()
    return NOTHING


@translates("Break")
def _break(f: Body, node: ast.Break) -> None:
    if f.breaks[-1]:
        f.emit(f"{f.breaks[-1]} = True")
    _leave(f, "break")
