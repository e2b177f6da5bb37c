"""Loop over anything. Ranges, `enumerate`, `zip` and generators are never built; their loops are written out."""

import ast
import builtins
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from playodds.engines.compiling.translating.assigning import assign, names_in
from playodds.engines.compiling.translating.body import Body, condition, evaluate
from playodds.engines.compiling.translating.values import Known, Several, Unsupported, Value, Word
from playodds.engines.compiling.words import ITEMS, LENGTH, LIST

Cursor = Callable[[], Value]
"""Writes the lines that fetch the next item, or break out of the loop."""

_VIEWS = ("keys", "values", "items")


@contextmanager
def each(f: Body, node: ast.expr, until: Word | None = None, ordered: bool = True) -> Iterator[Value]:
    """What is written inside runs for each item, `until` a flag is set. A set need not be `ordered` for a sum."""
    if isinstance(node, ast.GeneratorExp):
        with comprehension(f, node.generators, until):
            yield evaluate(node.elt, f)
    else:
        with loop(f, cursor(f, node, ordered), until) as item:
            yield item


@contextmanager
def loop(f: Body, advance: Cursor, until: Word | None = None) -> Iterator[Value]:
    before = set(f.bound), dict(f.latest)
    with f.block(f"while not {until}" if until else "while True"):
        yield advance()
    f.bound, f.latest = before


@contextmanager
def comprehension(f: Body, clauses: list[ast.comprehension], until: Word | None = None) -> Iterator[None]:
    first = cursor(f, clauses[0].iter)
    with ExitStack() as stack:
        stack.enter_context(f.inner_scope(f.scope, [name for clause in clauses for name in names_in(clause.target)]))
        for clause in clauses:
            advance = first if clause is clauses[0] else cursor(f, clause.iter)
            assign(f, clause.target, stack.enter_context(loop(f, advance, until)))
            for test in clause.ifs:
                stack.enter_context(f.block(f"if {condition(test, f)}"))
        yield


def new_list(f: Body, node: ast.expr, ordered: bool = True) -> Word:
    """`list(node)`"""
    if not _is_lazy(f, node):
        return f.run("list_of" if ordered else "list_in_any_order", collection(f, node))
    at = f.run("new_header", 0, 8)
    with each(f, node) as item:
        f.do("push", at, f.as_word(item))
    return f.let(f"{at} + {LIST}")


def collection(f: Body, node: ast.expr) -> Word:
    """The items of anything, for a caller that reads them at once and keeps no hold of them."""
    if _is_lazy(f, node):
        return new_list(f, node)
    if isinstance(node, ast.List | ast.Set):
        try:
            return f.as_word(f.literal(ast.literal_eval(node)))
        except (ValueError, TypeError):
            pass
    f.looped_over = node
    return f.word(node)


def builtin_called(f: Body, node: ast.expr) -> Any:
    """The built-in function that this expression calls, if any."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and hasattr(builtins, node.func.id):
        function = None if node.func.id in f.scope else evaluate(node.func, f)
        return function.value if isinstance(function, Known) else None
    return None


def range_of(f: Body, args: list[ast.expr]) -> tuple[Word, Word, Word]:
    """The first number, the step and the length."""
    words = [f.as_word(f.kept(f.word(arg))) for arg in args]
    if not 1 <= len(words) <= 3:
        raise Unsupported("range")
    start, stop, step = [Word("0"), words[0], Word("1")] if len(words) == 1 else [*words, Word("1")][:3]
    return start, step, f.run("range_length", start, stop, step)


def cursor(f: Body, node: ast.expr, ordered: bool = True) -> Cursor:
    match builtin_called(f, node), node:
        case builtins.range, ast.Call(args=args, keywords=[]):
            start, step, length = range_of(f, args)
            f.do("burn", length)
            count = _counter(f, length)
            return count if len(args) == 1 else lambda: f.let(f"{start} + {count()} * {step}", whole=True)
        case builtins.enumerate, ast.Call(args=[inner, *rest], keywords=[] | [ast.keyword(arg="start")] as keywords):
            items, starts = cursor(f, inner), [*rest, *(keyword.value for keyword in keywords)]
            count = _counter(f, None, f"whole({f.word(starts[0])})" if starts else "0")
            return lambda: Several((count(), items()))
        case builtins.zip, ast.Call(args=[_, *_] as args, keywords=keywords):
            return _zipped(f, args, keywords)
        case builtins.reversed, ast.Call(args=[inner], keywords=[]):
            sequence = f.let(f.word(inner))
            length = f.run("sequence_length", sequence)
            count = _counter(f, length)
            return lambda: f.run("item", sequence, f"{length} - 1 - {count()}")
        case builtins.map, ast.Call(args=[function, inner], keywords=[]):
            items = cursor(f, inner)
            return lambda: applied(f, function, items())
        case _, ast.Call(func=ast.Attribute(value=owner, attr=view), args=[]) if _is_view(f, node):
            table = f.word(owner)
            values, keys = _items(f, f.run("values_of", table)), _items(f, table)
            return {"keys": keys, "values": values, "items": lambda: Several((keys(), values()))}[view]
    if isinstance(node, ast.GeneratorExp):
        raise Unsupported(ast.unparse(node))
    return _items(f, collection(f, node), ordered)


def applied(f: Body, function: ast.expr, argument: Value) -> Value:
    """`function(argument)`, as `map` and `key=` need it."""
    name = "<argument>"
    before, f.scope = f.scope, f.scope.new_child({name: argument})
    result = evaluate(ast.Call(function, [ast.Name(name, ast.Load())], []), f)
    f.scope = before
    return result


def _is_lazy(f: Body, node: ast.expr) -> bool:
    lazy = builtin_called(f, node) in (range, enumerate, zip, reversed, map)
    return lazy or isinstance(node, ast.GeneratorExp) or _is_view(f, node)


def _is_view(f: Body, node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=view), args=[], keywords=[]) if view in _VIEWS:
            # The game may have a method of that name.
            return not (isinstance(owner, ast.Name) and isinstance(f.scope.get(owner.id), Known))
    return False


def _counter(f: Body, length: object, start: str = "0") -> Callable[[], Word]:
    following = f.let(start)

    def advance() -> Word:
        if length:
            f.emit(f"if {following} >= {length}: break")
        number = f.let(following, whole=True)
        f.emit(f"{following} += 1")
        return number

    return advance


def _items(f: Body, word: Word, ordered: bool = True) -> Cursor:
    """As in Python, a list may change in length while the loop runs, and a set or a dict may not."""
    word = f.let(word, nesting=word.nesting)
    if word.nesting:
        at = f.let(f"sequence_at({word})")
    else:
        at = f.run("in_order", word) if ordered else f.let(f"header({word})")
    count = _counter(f, f"m[{at} + {LENGTH}]")
    size = None if word.nesting else f.run("fixed_length", word)

    def advance() -> Word:
        if size:
            f.emit(f"require({size} < 0 or {size} == length(m, {word}))")
        return f.item_of(word, f"m[m[{at} + {ITEMS}] + {count()}]")

    return advance


def _zipped(f: Body, args: list[ast.expr], keywords: list[ast.keyword]) -> Cursor:
    match keywords:
        case [] | [ast.keyword(arg="strict", value=ast.Constant(value=False))]:
            cursors = [cursor(f, arg) for arg in args]
        case [ast.keyword(arg="strict", value=ast.Constant(value=True))]:
            words = [collection(f, arg) for arg in args]
            for word in words[1:]:
                f.emit(f"require(length(m, {word}) == length(m, {words[0]}))")
            cursors = [_items(f, word) for word in words]
        case _:
            raise Unsupported("zip")
    return lambda: Several(tuple(advance() for advance in cursors))
