"""Calls: of `turn`, of a collection's methods, of the library, and of the script's own functions."""

import ast
import inspect
from collections.abc import Callable, Hashable
from typing import Any

from playodds.engines.compiling.translating.assigning import bind, is_word
from playodds.engines.compiling.translating.body import Body, evaluate
from playodds.engines.compiling.translating.expressions import attribute, list_display
from playodds.engines.compiling.translating.library import FUNCTIONS, ITERATORS, sort
from playodds.engines.compiling.translating.loops import collection
from playodds.engines.compiling.translating.values import NOTHING, Closure, Given, Known, Unsupported, Value, Word
from playodds.engines.compiling.words import AGAIN

Node = ast.expr


def _does(name: str) -> Callable[..., None]:
    def translate(f: Body, owner: Word, *args: Node) -> None:
        if len(args) != {"clear": 0, "reverse": 0, "insert": 2}.get(name, 1):
            raise Unsupported(name)
        f.do(name, owner, *map(f.word, args))

    return translate


# Each takes the body, the collection, and the call's arguments as syntax.
_METHODS: dict[str, Callable[..., Value | None]] = {
    **{name: _does(name) for name in ("append", "insert", "remove", "discard", "clear", "reverse")},
    "add": _does("include"),
    "sort": sort,
    "extend": lambda f, owner, items, /: f.do("extend", owner, collection(f, items)),
    "pop": lambda f, owner, index=None, /: f.run("take", owner, f.word(index)) if index else f.run("pop", owner, -1),
    "copy": lambda f, owner: f.run("copy", owner),
    "index": lambda f, owner, item, /: f.run("position", owner, f.word(item), whole=True),
    "count": lambda f, owner, item, /: f.run("occurrences", owner, f.word(item), whole=True),
    "get": lambda f, owner, key, default=None, /: f.run("get", owner, f.word(key), _or(f, default, None)),
}


def _or(f: Body, node: Node | None, default: Any) -> Word:
    return f.word(node) if node else f.as_word(f.literal(default))


def _roll(f: Body, die: Node) -> Word:
    word = collection(f, die)
    return f.run("roll_pips", word, whole=True) if word.whole else f.item_of(word, f"roll(m, {word})")


def _finish(f: Body, *seats: Node) -> None:
    if len(seats) == 1 and not isinstance(seats[0], ast.Starred):
        f.do("finish_with", f.word(seats[0]))
    else:
        f.do("finish", list_display(f, list(seats)))


_DICE: dict[str, Callable[..., Value | None]] = {
    "roll": _roll,
    "draw": lambda f, weights: f.run("draw", collection(f, weights), whole=True),
}
_TURN: dict[str, Callable[..., Value | None]] = {
    **_DICE,
    "choose": lambda f, options, seat=None, name=None: f.run(
        "choose", collection(f, options), _or(f, seat, None), _or(f, name, "")
    ),
    "again": lambda f: f.emit(f"m[{AGAIN}] = 1"),
    "next": lambda f, seat: f.do("pass_to", f.word(seat)),
    "count": lambda f, name, amount=None: f.do("count", f.word(name), _or(f, amount, 1)),
    "finish": _finish,
    "finish_highest": lambda f, scores: f.do("finish_highest", collection(f, scores)),
}


@evaluate.register
def _call(node: ast.Call, f: Body) -> Value:
    if not isinstance(node.func, ast.Attribute):
        return _call_function(f, evaluate(node.func, f), node)
    owner, name = evaluate(node.func.value, f), node.func.attr
    if owner is Given.TURN:
        return _translate((_DICE if f.choosing else _TURN).get(name), node, f)
    if is_word(owner):
        return _translate(_METHODS.get(name), node, f, f.as_word(owner))
    return _call_function(f, attribute(f, owner, name), node)


def _call_function(f: Body, function: Value, node: ast.Call) -> Value:
    if isinstance(function, Known) and isinstance(function.value, Hashable):
        if function.value is super and not node.args:
            return _parent(f)
        if function.value in FUNCTIONS:
            return _translate(FUNCTIONS[function.value], node, f)
        if function.value in ITERATORS and node is f.looped_over:
            return _translate(ITERATORS[function.value], node, f)
    if not isinstance(function, Known | Closure):
        raise Unsupported(ast.unparse(node.func))
    args = [evaluate(arg, f) for arg in node.args]
    keywords = {name: evaluate(value, f) for name, value in _keywords(node).items()}
    if isinstance(function, Closure) and isinstance(function.node, ast.Lambda):
        return _inline(f, function.node, function, args, keywords)
    return f.program.call(f, function, args, keywords)


def _parent(f: Body) -> Known:
    """`super()`"""
    names = "__class__", *f.function.__code__.co_varnames[:1]
    match [evaluate(ast.Name(name, ast.Load()), f) for name in names]:
        case [Known(value=type() as kind), Known(value=itself)] if isinstance(itself, kind):
            return Known((id(kind), id(itself)), super(kind, itself))
    raise Unsupported("super")


def _inline(f: Body, node: ast.Lambda, closure: Closure, args: list[Value], keywords: dict[str, Value]) -> Value:
    names = [parameter.arg for parameter in node.args.args]
    if keywords or len(names) != len(args) or node.args.vararg or node.args.kwonlyargs or node.args.posonlyargs:
        raise Unsupported("lambda")
    with f.inner_scope(closure.scope, names):
        for name, value in zip(names, args, strict=True):
            bind(f, name, value, fixed=True)
        return f.kept(evaluate(node.body, f))


def _translate(translate: Callable[..., Value | None] | None, node: ast.Call, *first: Any) -> Value:
    keywords = _keywords(node)
    try:
        inspect.signature(translate).bind(*first, *node.args, **keywords)  # type: ignore[arg-type]
    except TypeError:
        raise Unsupported(ast.unparse(node.func)) from None
    assert translate
    return translate(*first, *node.args, **keywords) or NOTHING


def _keywords(node: ast.Call) -> dict[str, Node]:
    if any(keyword.arg is None for keyword in node.keywords):
        raise Unsupported("**")
    return {str(keyword.arg): keyword.value for keyword in node.keywords}
