"""Calls. As in Python, all arguments are worked out in the order in which they stand, and then the function runs."""

import ast
import inspect
from collections.abc import Callable, Sequence
from functools import cache
from types import BuiltinFunctionType
from typing import Any

from playodds.engines.jit.translating.assigning import bind, is_word
from playodds.engines.jit.translating.body import Body, evaluate
from playodds.engines.jit.translating.constants import full_name
from playodds.engines.jit.translating.expressions import attribute, list_display
from playodds.engines.jit.translating.loops import source
from playodds.engines.jit.translating.phrases import place
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.values import (
    NOTHING,
    Closure,
    Given,
    Known,
    Listed,
    Spread,
    Unsupported,
    Value,
)

_signature = cache(inspect.signature)


@translates("Call")
def _call(f: Body, node: ast.Call) -> Value:
    function = _callee(f, node.func)
    if not isinstance(function, Listed | Known | Closure):
        raise Unsupported(f"a call of {ast.unparse(node.func)}")
    if any(keyword.arg is None for keyword in node.keywords):
        raise Unsupported("**")
    keywords = {str(keyword.arg): keyword.value for keyword in node.keywords}
    roles = _bound(f, function, node.args, keywords) if isinstance(function, Listed) else {}

    def argument(part: ast.expr) -> Value:
        role = next((name for name, given in roles.items() if given is part), "")
        return _ROLES[role](f, part) if role in _ROLES else evaluate(part, f)

    if not any(isinstance(arg, ast.Starred) for arg in node.args):
        before = len(f.lines)
        args = [*map(argument, node.args)]
        is_new = len(args) == 1 and isinstance(node.args[0], ast.Call | ast.SetComp) and len(f.lines) > before
        if function == Listed("sorted()") and is_new and not keywords and f" {args[0]} = set_of(" in f.lines[-1]:
            f.lines[-1] = f.lines[-1].replace("set_of", "sorted_set_of")  # since nothing else can see that set
            return args[0]
    elif keywords and len(node.args) == 1:  # Python reads such a source last
        raise Unsupported("* before a keyword")
    else:
        args = [Spread(list_display(f, node.args))]
    given = {name: argument(part) for name, part in keywords.items()}
    if isinstance(function, Known) and getattr(node, "is_mute", False):
        return f.program.call(f, function, args, given, is_mute=True)
    return apply(f, function, args, given)


def apply(f: Body, function: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
    if isinstance(function, Listed):
        f.program.uses.update(f"{function.name[:-1]}{name})" for name in _bound(f, function, args, keywords))
        return REPERTOIRE[function.name](f, *function.owner, *args, **keywords) or NOTHING
    if isinstance(function, Closure) and isinstance(function.node, ast.Lambda):
        return _inline(f, function.node, function, args, keywords)
    if isinstance(function, Known | Closure):
        return f.program.call(f, function, args, keywords)
    raise Unsupported("a function that is picked during the game")


def _callee(f: Body, node: ast.expr) -> Value:
    if isinstance(node, ast.Attribute):
        owner = source(f, node.value) if node.attr == "get" else evaluate(node.value, f)
        if owner is Given.TURN:
            return _listed(f, f"turn.{node.attr}()", node)
        if is_word(owner):
            return Listed(_listed(f, f".{node.attr}()", node).name, (f.as_word(f.kept(owner)),))
        function = attribute(f, owner, node)
    else:
        function = evaluate(node, f)
    if isinstance(function, Known) and isinstance(function.value, type | BuiltinFunctionType):
        return _listed(f, f"{full_name(function.value)}()", node)
    return function


def _listed(f: Body, name: str, node: ast.expr) -> Listed:
    f.program.uses.entry(name, node)
    return Listed(name)


# How an argument is worked out, by the name of its parameter in the repertoire.
_ROLES: dict[str, Callable[[Body, ast.expr], Value]] = {
    **dict.fromkeys(["items", "die", "weights", "options"], source),
    **dict.fromkeys(["function", "key"], _callee),
    "at": place,
}


def _bound(f: Body, function: Listed, args: Sequence[Any], keywords: dict[str, Any]) -> dict[str, Any]:
    try:
        return _signature(REPERTOIRE[function.name]).bind(f, *function.owner, *args, **keywords).arguments
    except TypeError:
        raise Unsupported(f"{function.name} with these arguments") from None


def _inline(f: Body, node: ast.Lambda, closure: Closure, args: list[Value], keywords: dict[str, Value]) -> Value:
    names = [parameter.arg for parameter in node.args.args]
    spec = node.args
    if keywords or len(names) != len(args) or spec.vararg or spec.kwarg or spec.kwonlyargs or spec.posonlyargs:
        raise Unsupported("a lambda with these arguments")
    if node in f.inlining:
        raise Unsupported("a lambda that calls itself")
    f.inlining.append(node)
    with f.inner_scope(closure.scope, names):
        for name, value in zip(names, args, strict=True):
            bind(f, name, value, fixed=True)
        result = evaluate(node.body, f)
    f.inlining.pop()
    if not is_word(result) and not isinstance(result, Known):  # it could outlive the lambda's variables
        raise Unsupported("a lambda that gives a function or an iterator")
    return f.kept(result)
