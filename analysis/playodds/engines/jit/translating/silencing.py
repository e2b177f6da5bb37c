"""Takes out of a function all that only serves `turn.say`, or a place that nobody has asked for.

What is left of such an expression is its *effects*: the parts that could change the game, such as a roll, in their
order. A variable or a parameter that nothing else reads is *unheard*, and only the effects are left of what it is
given. A function is *mute* where nothing reads its result.
"""

import ast
import builtins
import inspect
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any, TypeVar

from playodds.engines.jit.translating.values import Given
from playodds.model.scripts.source import Definition, definition_of

N = TypeVar("N", bound=ast.AST)

_READING_ALL = str, repr, format, len, sum, abs, min, max, sorted, list, tuple, int, float, bool, round, chr, ord
_LOOKING = *_READING_ALL, range, enumerate, zip, reversed, map, filter, any, all, set, dict, divmod, isinstance
_LOOKING_METHODS = {name for name in dir(str) if name[0] != "_"} | {"get", "keys", "values", "items", "most_common"}
_IN_ORDER = ast.JoinedStr, ast.FormattedValue, ast.BinOp, ast.Tuple, ast.List, ast.Subscript, ast.Attribute, ast.Starred
_NEW = ast.Constant, ast.JoinedStr, ast.List, ast.ListComp, ast.BinOp


def silenced(
    node: Definition, function: FunctionType, known: dict[str, Any], is_mute: bool, keeps_places: bool
) -> Definition:
    """`known` are the arguments that are the same in every call. Calls of mute functions get the mark `is_mute`."""
    if is_mute or any(is_text(part) or getattr(part, "attr", "") in ("say", "count") for part in _parts(node)):
        return _Silencer(node, function, known, keeps_places, ()).silenced(is_mute)
    return node


def is_text(node: ast.AST) -> bool:
    match node:
        case ast.JoinedStr() | ast.Constant(str()) | ast.Call(ast.Name("str")):
            return True
        case ast.Call(ast.Attribute(owner, "format" | "join")) | ast.BinOp(owner, ast.Mod()):
            return is_text(owner)
        case ast.BinOp(left, ast.Add(), right):
            return is_text(left) or is_text(right)
    return isinstance(node, ast.IfExp) and is_text(node.body) and is_text(node.orelse)


class _Silencer:
    def __init__(
        self,
        node: Definition,
        function: FunctionType,
        known: dict[str, Any],
        keeps_places: bool,
        callers: tuple[FunctionType, ...],
    ) -> None:
        self.node, self.keeps_places, self.callers = node, keeps_places, (*callers, function)
        parts = _parts(node)
        own = [*_names([node], ast.Store), *(part.arg for part in parts if isinstance(part, ast.arg))]
        own += [part.name for part in parts[1:] if isinstance(part, ast.FunctionDef)]
        self.known = vars(builtins) | function.__globals__ | dict.fromkeys([*own, *function.__code__.co_freevars])
        self.known |= {name: value for name, value in known.items() if own.count(name) == 1}
        self.unheard = set(own).intersection(_names([node], ast.Load))  # until they are seen to be read
        new = [name for part in parts if (name := _given_new_value(part))]
        self.unshared = {name for name in new if new.count(name) == own.count(name)}
        self.own_methods = _methods_beside(function)

    def silenced(self, is_mute: bool) -> Definition:
        while True:
            node = self._visit(self.node, is_mute)
            updated = [part.target for part in _parts(node) if isinstance(part, ast.AugAssign)]
            if not (heard := self.unheard.intersection([*_names([node], ast.Load), *_names(updated, ast.Store)])):
                return node
            self.unheard -= heard

    def _visit(self, node: Any, is_mute: bool = False) -> Any:
        if not isinstance(node, ast.AST):
            return [self._visit(each, is_mute) for each in node] if isinstance(node, list) else node
        if not (isinstance(node, ast.stmt) or any(isinstance(part, ast.Call | ast.stmt) for part in _parts(node))):
            return node
        if words := self._words_in(node):
            return ast.copy_location(ast.Expr(self._effects(words)), node)
        if isinstance(node, ast.Return) and node.value and is_mute:
            return _with(node, value=self._effects(node.value))
        if isinstance(node, ast.Call):
            return self._call(node)
        is_mute &= node is self.node or not isinstance(node, Definition)
        return _with(node, **{name: self._visit(part, is_mute) for name, part in ast.iter_fields(node)})

    def _words_in(self, statement: ast.AST) -> ast.expr | None:
        """If all that a statement does is unheard, the expression that it reads."""
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                return statement.value if name in self.unheard else None
            case ast.AugAssign(target=ast.Name(id=name), value=value) if name in self.unheard:
                return value if name in self.unshared or is_text(value) else None
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name), "append" | "extend"), [value])):
                return value if name in self.unheard & self.unshared else None
            case ast.If(test=head) | ast.For(iter=head) if self.unheard.intersection(_names([statement], ast.Load)):
                targets = _names([statement.target], ast.Store) if isinstance(statement, ast.For) else []
                inner = [*statement.body, *statement.orelse]
                return head if self.unheard.issuperset(targets) and all(map(self._is_idle, inner)) else None
        return None

    def _is_idle(self, statement: ast.stmt) -> bool:
        is_said = isinstance(statement, ast.Expr) and self._is_on_turn(statement.value, "say")
        words = getattr(statement, "value", None) if is_said else self._words_in(statement)
        return words is not None and not self._acts(words)

    def _call(self, node: ast.Call, is_mute: bool = False) -> ast.Call:
        unheard: list[ast.expr] = []
        if self._is_on_turn(node, "say"):
            return _with(node, args=[self._in_order(_arguments(node))], keywords=[])
        if self._is_on_turn(node, "count") and not self.keeps_places:
            unheard = [*node.args[2:], *(keyword.value for keyword in node.keywords if keyword.arg == "at")]
        elif callee := self._callee(node, is_mute):
            silencer, given, _ = callee
            unheard = [part for name, part in given.items() if name in silencer.unheard and self._meaning(part) is None]

        def argument(part: ast.expr) -> ast.expr:
            return self._effects(part) if part in unheard else self._visit(part)

        args, keywords = (
            [*map(argument, node.args)],
            [_with(each, value=argument(each.value)) for each in node.keywords],
        )
        return _with(node, func=self._visit(node.func), args=args, keywords=keywords, is_mute=is_mute)

    def _effects(self, node: ast.expr) -> ast.expr:
        if not self._acts(node):
            return ast.Constant(None)
        match node:
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(self._visit(test), self._effects(body), self._effects(orelse))
            case ast.BoolOp(op, [*tests, last]):
                return ast.BoolOp(op, [*self._visit(tests), self._effects(last)])
            case ast.ListComp(item, clauses):
                return ast.ListComp(self._effects(item), self._visit(clauses))
            case ast.Call() if self._is_looking(node, _READING_ALL):
                parts = [node.func, *_arguments(node)]
                return self._in_order(
                    ast.ListComp(part.elt, part.generators) if isinstance(part, ast.GeneratorExp) else part
                    for part in parts
                )
            case ast.Call() if not isinstance(self._meaning(node.func), type):
                return self._call(node, is_mute=True)
            case ast.Call() | ast.GeneratorExp():
                # An iterator acts only as far as it is read. In a list it does not compile, and so is left to Python.
                return ast.List([self._visit(node)], ast.Load())
            case _ if isinstance(node, _IN_ORDER):
                return self._in_order(part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        return self._visit(node)

    def _in_order(self, parts: Iterable[ast.expr]) -> ast.expr:
        effects = [self._effects(part) for part in parts if self._acts(part)]
        return ast.Tuple(effects, ast.Load()) if effects else ast.Constant(None)

    def _acts(self, node: ast.AST) -> bool:
        """Whether an expression, or a function that has been silenced, may change the game."""
        for part in _parts(node):
            if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
                return True
            if isinstance(part, ast.NamedExpr | ast.AugAssign | ast.Nonlocal | ast.Global):
                return True
            if isinstance(part, ast.Expr) and getattr(getattr(part.value, "func", None), "attr", "") == "count":
                return True  # that of `turn`, under any name
            if isinstance(part, ast.Call) and not (self._is_on_turn(part, "say") or self._is_looking(part, _LOOKING)):
                callee = self._callee(part, is_mute=True)
                if not callee or callee[0]._acts(callee[2]):
                    return True
        return False

    def _is_looking(self, call: ast.Call, functions: tuple[Any, ...]) -> bool:
        """Whether it is one of these built-in functions, or a method that only looks, and calls nothing that acts."""
        function = self._meaning(call.func)
        if isinstance(call.func, ast.Attribute):
            takes_turn = any(self._meaning(part) is Given.TURN for part in (call.func.value, *_arguments(call)))
            is_own = takes_turn or isinstance(function, FunctionType | MethodType)
            is_unknown = self._meaning(call.func.value) is None and not is_text(call.func.value)
            may_be_own = is_unknown and call.func.attr in self.own_methods
            return call.func.attr in _LOOKING_METHODS and not (is_own or may_be_own)
        called = [keyword.value for keyword in call.keywords if keyword.arg == "key"]
        called += call.args[:1] if function is map or function is filter else []
        acts = any(self._acts(each if isinstance(each, ast.Lambda) else ast.Call(each, [], [])) for each in called)
        return any(function is each for each in functions) and not acts

    def _is_on_turn(self, node: ast.AST, method: str) -> bool:
        match node:
            case ast.Call(ast.Attribute(owner, name)):
                return name == method and self._meaning(owner) is Given.TURN
        return False

    def _callee(self, call: ast.Call, is_mute: bool) -> tuple["_Silencer", dict[str, ast.expr], Definition] | None:
        """For one of the script's functions that is mute or speaks: its silencer, its arguments, and what is left."""
        function, owner = self._meaning(call.func), []
        if isinstance(function, MethodType):
            owner, function = [function.__self__], function.__func__
        if not isinstance(function, FunctionType) or function in self.callers:
            return None
        if not (is_mute or "say" in function.__code__.co_names) or not (node := definition_of(function)):
            return None
        names = [parameter.arg for parameter in (*node.args.posonlyargs, *node.args.args)]
        in_place = [] if any(isinstance(part, ast.Starred) for part in call.args) else call.args
        given = dict(zip(names[len(owner) :], in_place, strict=False))
        given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
        known = {name: self._meaning(part) for name, part in given.items()} | dict(zip(names, owner, strict=False))
        silencer = _Silencer(node, function, known, self.keeps_places, self.callers)
        return silencer, given, silencer.silenced(is_mute)

    def _meaning(self, node: ast.expr) -> Any:
        """What a name or its member stands for in every call, or else None."""
        if not isinstance(node, ast.Attribute):
            return self.known.get(node.id) if isinstance(node, ast.Name) else None
        owner = self._meaning(node.value)
        member = None if owner is None else inspect.getattr_static(owner, node.attr, None)
        if isinstance(member, FunctionType | staticmethod | classmethod):
            return getattr(owner, node.attr)
        return None if hasattr(member, "__get__") else member


@lru_cache(maxsize=4096)
def _parts(node: ast.AST) -> tuple[ast.AST, ...]:
    return node, *(part for child in ast.iter_child_nodes(node) for part in _parts(child))


def _methods_beside(function: FunctionType) -> set[str]:
    """Those of the classes in its module. Which object is asked may show only during the game."""
    classes = [each for each in function.__globals__.values() if isinstance(each, type)]
    members = [member for each in classes if each.__module__ == function.__module__ for member in vars(each).items()]
    return {name for name, member in members if inspect.isroutine(member)}


def _with(node: N, **fields: Any) -> N:
    vars(node := copy(node)).update(fields)
    return node


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _names(nodes: Iterable[ast.AST], context: type) -> list[str]:
    parts = (part for node in nodes for part in _parts(node))
    return [part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, context)]


def _given_new_value(statement: ast.AST) -> str | None:
    """The variable to which it gives no value that could be changed under another name."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name if isinstance(statement.value, _NEW) or is_text(statement.value or statement) else None
        case ast.AugAssign(target=ast.Name(id=name)):
            return name
    return None
