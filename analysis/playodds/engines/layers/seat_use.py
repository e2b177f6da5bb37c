"""Prove that seats are alike from how `play` uses them, which spares running every call once for each seat.

It holds if a seat is only ever counted on from the mover, and then picks from a list by seat, is compared with another,
or is told to `turn`; and if such a list is otherwise only asked what does not depend on its order. Whatever is not
known to be harmless leaves the question open.
"""

import ast
from collections.abc import Collection, Iterator
from typing import Any

from playodds.model.scripts.source import definition_of

_TAKE_SEATS = ("finish", "lose", "next")
_TAKE_NONE = ("roll", "roll_many", "draw", "deal", "shuffle", "count", "again")
_IGNORE_ORDER = ("len", "sum", "min", "max", "sorted")
# These bind names in ways of their own, or shorten a list.
_UNREAD = ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.Match, ast.Try, ast.Global, ast.Nonlocal, ast.alias, ast.Delete


def treats_seats_alike(game: Any, by_seat: Collection[str], of_numbers: Collection[str]) -> bool:
    """`by_seat` names the fields that have an entry for each seat, and `of_numbers` those whose entries are numbers."""
    function: Any = getattr(game.play, "__func__", None)
    definition = definition_of(function) if getattr(game.play, "__self__", None) is game else None
    if not isinstance(definition, ast.FunctionDef) or function.__code__.co_argcount != 3:
        return False
    if len([*ast.iter_child_nodes(definition.args)]) != 3:  # with further parameters, or defaults
        return False
    reader = _Reader(function, definition, game.players, by_seat, of_numbers)
    return all(map(reader.is_alike, definition.body))


class _Reader:
    def __init__(
        self, function: Any, definition: ast.FunctionDef, players: int, by_seat: Collection[str], flat: Collection[str]
    ) -> None:
        self.game, self.state, self.turn = function.__code__.co_varnames[:3]
        self._players, self._by_seat, self._flat = players, by_seat, flat
        named = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name) and not _is_read(node)}
        self._builtins = {*_IGNORE_ORDER} - named - {*function.__globals__, *function.__code__.co_freevars}
        self._seats: set[str] = set()
        """The variables that hold seats. `is_alike` sees to it that they never hold anything else."""
        for target, value in (pair for node in ast.walk(definition) for pair in _assigned(node)):
            is_own = isinstance(target, ast.Name) and target.id not in (self.game, self.state, self.turn)
            self._seats |= {ast.unparse(target)} if is_own and self._is_seat(value) else set()

    def is_alike(self, node: ast.AST) -> bool:
        """Whether it does the same, and gives the same, once everybody has moved up a seat."""
        match node:
            case ast.Name(name):
                return name not in (*self._seats, self.state, self.turn) and (name != self.game or _is_read(node))
            case ast.Assign([_]):
                return all(
                    self._is_seat(value) if ast.unparse(target) in self._seats else self._are_alike(target, value)
                    for target, value in _assigned(node)
                )
            case ast.Subscript(ast.Attribute(ast.Name(self.state), field), index) if field in self._by_seat:
                return self._is_seat(index)
            case ast.Attribute(ast.Name(self.state), field):
                return field not in self._by_seat
            case ast.Attribute(ast.Name(self.turn), member):
                return member == "rolled"
            case ast.Call(ast.Attribute(ast.Name(self.turn), method), arguments, keywords):
                return self._is_told_alike(method, arguments, keywords)
            case ast.Call(ast.Attribute(items, "count"), [item], []) | ast.Compare(
                item, [ast.In() | ast.NotIn()], [items]
            ) if self._is_flat(items):
                return self.is_alike(item)
            case ast.Call(ast.Name(name), [items], []) if name in self._builtins and self._is_flat(items):
                return True
            case ast.Compare(one, [ast.Eq() | ast.NotEq()], [other]) if self._is_seat(one):
                return self._is_seat(other)
        return not isinstance(node, _UNREAD) and self._are_alike(*ast.iter_child_nodes(node))

    def _are_alike(self, *nodes: ast.AST) -> bool:
        return all(map(self.is_alike, nodes))

    def _is_told_alike(self, method: str, arguments: list[ast.expr], keywords: list[ast.keyword]) -> bool:
        if method in _TAKE_SEATS:
            return not keywords and all(map(self._is_seat, arguments))
        if method == "choose":
            names_chooser = len(arguments) > 1 or any(each.arg != "name" for each in keywords)
            is_spread = any(isinstance(each, ast.Starred) for each in arguments)
            return not (names_chooser or is_spread) and self._are_alike(*arguments, *keywords)
        if method == "say":  # which changes no result
            return self._are_alike(*arguments, *(each for each in keywords if not self._is_seat(each.value)))
        return method in _TAKE_NONE and self._are_alike(*arguments, *keywords)

    def _is_seat(self, node: ast.AST) -> bool:
        """Whether it moves up with everybody."""
        match node:
            case ast.Name(name):
                return name in self._seats
            case ast.Attribute(ast.Name(self.turn), "seat"):
                return True
            case ast.BinOp(ast.Constant(1), ast.Sub(), seat):
                return self._players == 2 and self._is_seat(seat)
            case ast.BinOp(
                ast.BinOp(seat, ast.Add() | ast.Sub(), steps), ast.Mod(), ast.Attribute(ast.Name(self.game), "players")
            ):
                return self._is_seat(seat) and self.is_alike(steps)
        return False

    def _is_flat(self, node: ast.AST) -> bool:
        match node:
            case ast.Attribute(ast.Name(self.state), field):
                return field in self._flat
        return False


def _assigned(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) and not any(
            isinstance(each, ast.Starred) for each in [*targets, *values]
        ):
            yield from zip(targets, values, strict=True)
        case ast.Assign([target], value):
            yield target, value


def _is_read(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Load)
