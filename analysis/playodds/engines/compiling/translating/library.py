"""The built-in and library functions that compile."""

import ast
import itertools
import math
import sys
from collections.abc import Callable
from typing import Any

from playodds.engines.compiling.translating.body import Body, condition, evaluate
from playodds.engines.compiling.translating.loops import applied, collection, each, new_list, range_of
from playodds.engines.compiling.translating.values import Known, Several, Unsupported, Value, Word
from playodds.engines.compiling.words import FLOAT, KIND, LIMIT, LIST, RANGE, TEXT, TUPLE, UNBOUND

FUNCTIONS: dict[Any, Callable[..., Value]] = {}
"""For each function, one that takes the body and then the call's arguments, as syntax."""

Node = ast.expr


def _translates(*functions: Any) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    def note(translate: Callable[..., Value]) -> Callable[..., Value]:
        FUNCTIONS.update(dict.fromkeys(functions, translate))
        return translate

    return note


def _runs(name: str, whole: bool = False) -> Callable[..., Value]:
    return lambda f, argument, /: f.run(name, f.word(argument), whole=whole)


FUNCTIONS |= {
    len: _runs("length", whole=True),
    int: _runs("to_whole", whole=True),
    round: _runs("rounded", whole=True),
    math.floor: _runs("floor", whole=True),
    math.ceil: _runs("ceiling", whole=True),
    math.sqrt: _runs("square_root"),
    pow: lambda f, base, exponent, /: f.run("power", f.word(base), f.word(exponent)),
    bool: lambda f, argument, /: f.let(f"int({condition(argument, f)})", whole=True),
    list: lambda f, items=None, /: new_list(f, items) if items else f.sequence(LIST, []),
    tuple: lambda f, items=None, /: f.let(f"{new_list(f, items)} + {TUPLE - LIST}") if items else f.literal(()),
    set: lambda f, items=None, /: f.run("set_of", collection(f, items)) if items else f.run("new_set", True),
    sum: lambda f, items, /, start=None: _fold(f, "add", items, start or ast.Constant(0)),
    math.prod: lambda f, items, /, *, start=None: _fold(f, "multiply", items, start or ast.Constant(1)),
    min: lambda f, *args, key=None, default=None: _extreme(f, args, key, default, largest=False),
    max: lambda f, *args, key=None, default=None: _extreme(f, args, key, default, largest=True),
    any: lambda f, items, /: f.let(f"int({_search(f, items, '')})", whole=True),
    all: lambda f, items, /: f.let(f"int(not {_search(f, items, 'not ')})", whole=True),
}


@_translates(abs)
def _abs(f: Body, argument: Node, /) -> Value:
    word = f.word(argument)
    return f.run("absolute", word, whole=word.whole or not f.program.allows_floats)


@_translates(float)
def _float(f: Body, argument: Node, /) -> Value:
    if isinstance(argument, ast.Constant) and argument.value in ("inf", "-inf"):
        return f.literal(float(argument.value))
    return f.run("to_float", f.word(argument))


@_translates(divmod)
def _divmod(f: Body, a: Node, b: Node, /) -> Value:
    words = f.word(a), f.word(b)
    return Several((f.operate("floor_divide", *words), f.operate("modulo", *words)))


@_translates(range)
def _range(f: Body, *args: Node) -> Value:
    return f.let(f"{RANGE} + {f.run('counted', *range_of(f, list(args)))}")


@_translates(dict)
def _dict(f: Body, table: Node | None = None, /) -> Value:
    if table is None:
        return f.run("new_dict")
    f.do("values_of", word := f.word(table))
    return f.run("copy", word)


@_translates(isinstance)
def _isinstance(f: Body, value: Node, kind: Node, /) -> Value:
    word, known = f.word(value), evaluate(kind, f)
    kinds = {str: TEXT, tuple: TUPLE, list: LIST, float: FLOAT}
    tests = {int: f"{word} < {LIMIT}"} | {python: f"{word} & {KIND} == {ours}" for python, ours in kinds.items()}
    if not isinstance(known, Known) or not isinstance(known.value, type) or known.value not in tests:
        raise Unsupported("isinstance")
    return f.let(f"int({tests[known.value]})", whole=True)


@_translates(sorted)
def _sorted(f: Body, items: Node, /, *, key: Node | None = None, reverse: Node | None = None) -> Value:
    result = new_list(f, items, ordered=key is not None)
    sort(f, result, key=key, reverse=reverse)
    return result


def sort(f: Body, items: Word, *, key: Node | None = None, reverse: Node | None = None) -> None:
    falling = f.let(condition(reverse, f)) if reverse else False
    keys = items
    if key:
        keys = f.sequence(LIST, [])
        with f.inner_scope(f.scope, ["<items>"]):
            f.scope["<items>"] = items
            with each(f, ast.Name("<items>", ast.Load())) as item:
                f.do("append", keys, f.as_word(applied(f, key, item)))
    if key or reverse:
        f.do("sort_by", items, keys, falling)
    else:
        f.do("sort", items)


@_translates(next)
def _next(f: Body, items: Node, default: Node | None = None, /) -> Value:
    if not isinstance(items, ast.GeneratorExp):
        raise Unsupported("next")
    result, found = f.let(f.word(default) if default else UNBOUND), f.let(False)
    with each(f, items, until=found) as item:
        f.emit(f"{result}, {found} = {f.as_word(item)}, True")
    f.emit(f"require({result} != {UNBOUND})")
    return result


def _fold(f: Body, operator: str, items: Node, start: Node) -> Value:
    if not isinstance(start, ast.Constant):  # which Python works out after the items' source
        with f.inner_scope(f.scope, ["<items>"]):
            f.scope["<items>"] = collection(f, items)
            return _folded(f, operator, ast.Name("<items>", ast.Load()), start)
    return _folded(f, operator, items, start)


def _folded(f: Body, operator: str, items: Node, start: Node) -> Value:
    result = f.let(first := f.word(start))
    with each(f, items, ordered=False) as item:
        word = f.as_word(item)
        whole = first.whole and (word.whole or (operator == "add" and not f.program.allows_floats))
        result = Word(result.code, whole)
        f.emit(f"{result} = {f.operate(operator, result, word)}")
    if sys.version_info >= (3, 12) and operator == "add":  # whose `sum` rounds floats in a way of its own
        f.emit(f"require({result} < {FLOAT})")
    return result


def _search(f: Body, items: Node, negation: str) -> Word:
    found = f.let(False)
    with each(f, items, until=found, ordered=False) as item:
        f.emit(f"{found} = {negation}{f.truth(f.as_word(item))}")
    return found


def _extreme(f: Body, args: tuple[Node, ...], key: Node | None, default: Node | None, largest: bool) -> Value:
    def beats(new: Word, old: Word) -> str:
        return f.compare("<", old, new) if largest else f.compare("<", new, old)

    starred = any(isinstance(arg, ast.Starred) for arg in args)
    if not args or (default and len(args) > 1) or (starred and len(args) == 1):
        raise Unsupported("these arguments of min or max")
    if len(args) > 1 and not key and not starred:
        words = [f.word(arg) for arg in args]
        best = f.let(words[0], whole=all(word.whole for word in words))
        for word in words[1:]:
            f.emit(f"if {beats(word, best)}: {best} = {word}")
        return best
    best, best_rank = f.let(UNBOUND), f.let(UNBOUND)
    with each(f, args[0] if len(args) == 1 else ast.List(list(args), ast.Load()), ordered=key is not None) as item:
        word = f.as_word(item)
        rank = f.as_word(applied(f, key, word)) if key else word
        best, best_rank = Word(best.code, word.whole and not default), Word(best_rank.code, rank.whole)
        f.emit(f"if {best} == {UNBOUND} or {beats(rank, best_rank)}: {best}, {best_rank} = {word}, {rank}")
    if default:
        f.emit(f"if {best} == {UNBOUND}: {best} = {f.word(default)}")
    f.emit(f"require({best} != {UNBOUND})")
    return best


def _product(f: Body, *pools: Node, repeat: Node | None = None) -> Word:
    lists = f.sequence(LIST, [new_list(f, pool) for pool in pools])
    return f.run("product", f.run("repeated", lists, f.word(repeat)) if repeat else lists)


ITERATORS: dict[Any, Callable[..., Word]] = {
    itertools.product: _product,
    itertools.combinations: lambda f, pool, r: f.run("combinations", new_list(f, pool), f.word(r), 1),
    itertools.combinations_with_replacement: lambda f, pool, r: f.run("combinations", new_list(f, pool), f.word(r), 0),
}
"""Like FUNCTIONS, for those whose result can be looped over once. Here they give a list of all of it."""
