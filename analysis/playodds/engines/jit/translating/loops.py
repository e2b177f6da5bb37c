"""Loop over anything. Ranges, iterators and generators are never built; their loops are written out."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import EnumType
from functools import partial

from playodds.engines.jit.translating.assigning import assign, names_in
from playodds.engines.jit.translating.body import Body, condition, evaluate
from playodds.engines.jit.translating.values import (
    ONE,
    ZERO,
    Counting,
    Cursor,
    Generator,
    Known,
    Lazy,
    Scope,
    Several,
    Unsupported,
    Value,
    Veiled,
    View,
    Word,
)
from playodds.engines.jit.words import ITEMS, LENGTH

UNBUILT = View | Lazy | Generator
# All that a line may call and yet change nothing that was there before
_LOOKING = """absolute add all_in_outline at_most burn contains element equal find_number fitting floor_divide get
    header identical in_order in_outline in_sight int item length less member modulo multiply new_header occurrences
    position push range_length require sequence_at stamp subtract truth unchanged unpacked whole within"""
_CHANGES = re.compile(rf"m\[\d+\] = |\b(?!(?:{'|'.join(_LOOKING.split())})\()\w+\(")


def source(f: Body, node: ast.expr) -> Value:
    """Like `evaluate`, for one who only reads the items. Then a list or dict of literals need never be built."""
    if isinstance(node, ast.List | ast.Dict):
        with suppress(ValueError, TypeError):
            items = ast.literal_eval(node)
            hash(tuple(items.values() if isinstance(items, dict) else items))  # nothing in it can change
            return f.literal(items)
    return evaluate(node, f)


@contextmanager
def each(f: Body, items: Value, until: Word | None = None, ordered: bool = True) -> Iterator[Value]:
    """What is written inside runs for each item, `until` a flag is set. A set need not be `ordered` for `any`."""
    if isinstance(items, Generator):
        with comprehension(f, items.node.generators, items.first, items.scope, until):
            yield (item := evaluate(items.node.elt, f))
        may_be_float = f.program.allows_floats and not (isinstance(item, Word) and item.whole)
        if not ordered and (until or not may_be_float):  # floats round, and 1.0 equals 1
            _free_the_order(f, items, "in_some_order(m, " if until else "header(")
    else:
        with loop(f, cursor(f, items, ordered), until) as item:
            yield item


def _free_the_order(f: Body, generator: Generator, opener: str) -> None:
    """If a generator only looks, the order of its first source cannot matter to one who reads it in any order."""
    line = generator.ordering
    if line is not None and not f.has_walrus and not any(map(_CHANGES.search, f.lines[line:])):
        f.lines[line] = f.lines[line].replace("in_order(m, ", opener)


@contextmanager
def first_of(f: Body, end: Callable[[], None]) -> Iterator[Word]:
    """For a cursor that needs a loop to find its next item. That loop sets the flag."""
    yield (found := f.let(False))
    with f.block(f"if not {found}"):
        end()


def next_item(f: Body, items: Value, end: Callable[[], None], result: Word | None = None) -> Word:
    result = result or f.let(0)
    with first_of(f, end) as found, each(f, items, until=found) as item:
        f.emit(f"{result} = {f.as_word(item)}")
        f.emit(f"{found} = True")
    return result


@contextmanager
def loop(f: Body, advance: Cursor, until: Word | None = None) -> Iterator[Value]:
    before = set(f.bound), dict(f.latest)
    with f.block(f"while not {until}" if until else "while True"):
        yield advance(lambda: f.emit("break"))
    f.bound, f.latest = before


def first_cursor(f: Body, clauses: list[ast.comprehension]) -> Cursor:
    return cursor(f, source(f, clauses[0].iter))


@contextmanager
def comprehension(
    f: Body, clauses: list[ast.comprehension], first: Cursor, scope: Scope, until: Word | None = None
) -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(f.inner_scope(scope, [name for clause in clauses for name in names_in(clause.target)]))
        for clause in clauses:
            if clause.is_async:
                raise Unsupported("async")
            advance = first if clause is clauses[0] else cursor(f, source(f, clause.iter))
            assign(f, clause.target, stack.enter_context(loop(f, advance, until)))
            for test in clause.ifs:
                stack.enter_context(f.block(f"if {condition(test, f)}"))
        yield


def new_list(f: Body, items: Value, ordered: bool = True) -> Word:
    """`list(items)`"""
    if not isinstance(items, UNBUILT | Counting):
        return f.run("list_of" if ordered else "list_in_any_order", f.as_word(items))
    at = f.run("new_header", 0, 8)
    with each(f, items, ordered=ordered) as item:
        f.do("push", at, f.as_word(item))
    return f.new_list(at)


def collection(f: Body, items: Value) -> Word:
    """For a caller that reads all items before it does anything else, and keeps no hold of the whole."""
    return new_list(f, items) if isinstance(items, UNBUILT) else f.as_word(items)


def cursor(f: Body, items: Value, ordered: bool = True) -> Cursor:
    """`iter(items)`"""
    match items:
        case Lazy():
            return items.cursor
        case Generator(node=ast.GeneratorExp(generators=[_])):  # whose one cursor knows where to go on
            return partial(next_item, f, items)
        case Counting(start=start, step=step, length=length):
            f.do("burn", length)
            count = counter(f, length)
            return count if (start, step) == (ZERO, ONE) else lambda end: f.number(f"{start} + {count(end)} * {step}")
        case Known(path=path, value=kind) if type(kind) is EnumType:
            return cursor(f, Known((*path, "*"), tuple(kind)))
        case Veiled(word=word, is_by_seat=True):
            f.do("all_in_outline", word)
            entries, seats = _items(f, word), counter(f, None)
            return lambda end: Veiled(f.as_word(entries(end)), seats(end).code)
        case View(table=table, part=part):
            keys, values = _items(f, table), _items(f, f.run("values_of", table))

            def pair(end: Callable[[], None]) -> Several:
                return Several((keys(end), values(end)))

            return {"keys": keys, "values": lambda end: pair(end).parts[1], "items": pair}[part]
    return _items(f, f.as_word(items), ordered)


def counter(f: Body, length: object, start: object = 0) -> Callable[[Callable[[], None]], Word]:
    following = f.let(start)

    def advance(end: Callable[[], None]) -> Word:
        if length:
            with f.block(f"if {following} >= {length}"):
                end()
        number = f.number(following)
        f.emit(f"{following} += 1")
        return number

    return advance


def _items(f: Body, word: Word, ordered: bool = True) -> Cursor:
    """As in Python, a list may change while the loop runs. The keys of a dict and the items of a set may not."""
    word = f.copy(word)
    if word.nesting:
        at = f.let(f"sequence_at({word})")
    else:
        at = f.run("in_order", word) if ordered else f.let(f"header({word})")
    count = counter(f, f"m[{at} + {LENGTH}]")
    stamp = None if word.nesting else f.run("stamp", word)

    def advance(end: Callable[[], None]) -> Word:
        if stamp:
            f.do("unchanged", word, stamp)
        return f.item_of(word, f"m[m[{at} + {ITEMS}] + {count(end)}]")

    return advance
