"""Lines of `play` after which other seats know a roll, a choice or a card than their author can mean."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from playodds.model.scripts import mistakes
from playodds.model.scripts.marks import Private
from playodds.model.scripts.reach import functions_from
from playodds.model.scripts.source import Definition, definition_of
from playodds.model.scripts.state import Layout
from playodds.model.scripts.turn import Script
from playodds.support.messages import Message

OPEN_ROLL = Message(
    "{place}: all see this roll, so they know what it puts into {field}. Add secret=True if only the mover sees it. "
    "For other seats' dice, roll in setup or use 1 + turn.draw([1] * 6). If all may see it, write secret=False."
)
OPEN_CHOICE = Message(
    "{place}: all see this choice, so they know what it puts into {field}. Add secret=True if only the chooser sees "
    "it. If all may see it, write secret=False."
)
OPEN_PICKS = Message(
    "{place}: all see these choices once all have chosen, so they know what is put into {field}. "
    "To keep them secret, ask each seat with turn.choose(options, seat=seat, secret=True)."
)
MOVER_SEES_ALL = Message(
    "{place}: the mover sees a secret roll, and so knows what it puts into other seats' entries of {field}. "
    "For their dice, roll in setup or use 1 + turn.draw([1] * 6)."
)
OPEN_FIELD = Message("{place}: this secret goes into {field}, which all see. Mark that with po.Private or po.Hidden.")
NEVER_SHUFFLED = Message(
    "{place}: {field} is never shuffled, so all know its order. To take a random card, write turn.deal({field})."
)

_IF_OPEN = {"roll": OPEN_ROLL, "roll_many": OPEN_ROLL, "choose": OPEN_CHOICE, "choose_together": OPEN_PICKS}
_ARRANGING = ("sorted", "list", "tuple", "set", "sum", "int")


_Spot = tuple[int, int]  # a line and a column


class _Store(NamedTuple):
    target: ast.expr
    value: ast.expr


def open_stores(game: Script, layout: Layout, unshuffled: Collection[str]) -> Iterator[str]:
    """A note for each such line. A value that the rules at once use in another way is taken to be meant as it is."""
    files: dict[str, dict[str, _Function]] = defaultdict(dict)
    found = []
    for function in functions_from(game, [game.play]):
        if tree := definition_of(function):
            beside = files[file := function.__code__.co_filename]
            found.append((file, own := _Function(tree, layout, beside)))
            beside.setdefault(function.__name__, own)
    in_order = set(unshuffled).difference(*(own.filled() for _, own in found))
    for file, own in found:
        for line, note, field in sorted([*own.faults(), *own.pops(in_order)], key=lambda fault: fault[0]):
            yield note(place=mistakes.place(file, line), field=f"s.{field}")


class _Function:
    def __init__(self, tree: Definition, layout: Layout, helpers: dict[str, "_Function"]) -> None:
        self._nodes, self._fields, self._marks = list(ast.walk(tree)), layout.example, dict(layout.marks)
        self._stores, self._helpers = [store for node in self._nodes for store in _stores(node)], helpers
        loops = [node for node in self._nodes if isinstance(node, ast.For)]
        self._loops = {name.id: loop.iter for loop in loops for name in _names(loop.target)}
        self._blocks = [(_start(block[0]), _end(block[-1])) for node in self._nodes for block in _blocks(node)]
        self._choices = [node for node in self._nodes if isinstance(node, ast.Call) and _is_a_choice(node)]

    def filled(self) -> set[str | None]:
        return {self._field(store.target) for store in self._stores}

    def pops(self, piles: Collection[str]) -> Iterator[tuple[int, Message, str]]:
        for node in self._nodes:
            match node:
                case ast.Call(ast.Attribute(pile, "pop"), [] | [ast.Constant() | ast.UnaryOp(_, ast.Constant())]):
                    if (field := self._field(_an_item_of(pile))) and field in piles:
                        yield node.lineno, NEVER_SHUFFLED, field

    def faults(self) -> Iterator[tuple[int, Message, str]]:
        for store in self._stores:
            if field := self._field(store.target):
                for method, call in self._results(store.value):
                    if note := self._fault(store, field, method, call):
                        yield call.lineno, note, field

    def _fault(self, store: _Store, field: str, method: str, call: ast.Call) -> Message | None:
        match _secrecy(call):
            case [] if field in self._marks:
                is_taken_from_the_table = method == "choose" and any(map(self._is_open, call.args[:1]))
                return None if is_taken_from_the_table or self._changes_hands(store, field) else _IF_OPEN[method]
            case [ast.Constant(True)] if field not in self._marks:
                return OPEN_FIELD if call in ast.walk(store.value) or self._is_stored_at_once(call, store) else None
            case [ast.Constant(True)] if method != "choose" and self._marks[field] is Private:
                return MOVER_SEES_ALL if self._is_for_several_seats(store, field) else None
        return None

    def _changes_hands(self, store: _Store, field: str) -> bool:
        """Whether a card goes from one hand to another, as it may well do in the open."""
        for node in self._nodes:
            match node, store.value:
                case ast.Call(ast.Attribute(pile, "remove"), [ast.Name(taken)]), ast.Name(given) if taken == given:
                    if self._field(_an_item_of(pile)) == field and self._marks[field] is Private:
                        return True
        return False

    def _is_stored_at_once(self, call: ast.Call, store: _Store) -> bool:
        """Otherwise the store may be what turns a secret up, once it has done its work."""
        before = [other for other in self._choices if other is not call and _start(other) < _start(store.value)]
        ways_out = [node for node in self._nodes if isinstance(node, ast.Return)] + [*filter(_asks_a_seat, before)]
        return (
            call in self._nodes
            and self._around(call) == self._around(store.value)
            and not any(map(_secrecy, before))
            and not any(_start(call) < _start(node) < _start(store.value) for node in ways_out)
        )

    def _around(self, node: ast.expr) -> set[tuple[_Spot, _Spot]]:
        """The branches and loops that it lies in."""
        return {(start, end) for start, end in self._blocks if start <= _start(node) < end}

    def _results(self, value: ast.expr, followed: tuple[ast.expr, ...] = ()) -> Iterator[tuple[str, ast.Call]]:
        """The rolls and choices that go straight into a value."""
        if value in followed:
            return
        parts, followed = list[ast.expr](), (*followed, value)
        match value:
            case ast.Call(ast.Attribute(ast.Name("self"), name) | ast.Name(name)) if name in self._helpers:
                for node in (helper := self._helpers[name])._nodes:
                    if isinstance(node, ast.Return) and node.value:
                        yield from helper._results(node.value, followed)
            case ast.Call(ast.Attribute(ast.Name(owner), method)) if owner != "self" and method in _IF_OPEN:
                yield method, value
            case ast.Call(ast.Name(function), [part, *_]) if function in _ARRANGING:
                parts = [part]
            case ast.List(items) | ast.Tuple(items):
                parts = items
            case ast.Starred(part) | ast.ListComp(part) | ast.GeneratorExp(part):
                parts = [part]
            case ast.IfExp(_, one, other):
                parts = [one, other]
            case ast.Subscript(ast.Name(table) | ast.Attribute(ast.Name("self" as table)), part) if (
                table.isupper() or table == "self"
            ):
                parts = [part]
            case ast.BinOp(part, _, ast.Constant()) | ast.BinOp(ast.Constant(), _, part):
                parts = [part]
            case ast.BinOp(left, _, right):
                are_both = any(self._results(left, followed)) and any(self._results(right, followed))
                parts = [side for side in (left, right) if are_both or _is_a_list(side)]
            case ast.Name() if self._has_one_use(value):
                parts = self._held_by(value)
        for part in parts:
            yield from self._results(part, followed)

    def _held_by(self, variable: ast.Name) -> list[ast.expr]:
        """What may have been put into it, and not been overwritten, by the time that it is read."""
        held: list[ast.expr] = []
        for target, value in sorted(self._stores, key=lambda store: _start(store.value)):
            if _holder(target) == variable.id and _start(value) < _start(variable):
                overwrites = isinstance(target, ast.Name) and self._around(value) <= self._around(variable)
                held = [value] if overwrites and _end(value) < _start(variable) else [*held, value]
        return held

    def _has_one_use(self, variable: ast.Name) -> bool:
        """Whether it only goes into one field or variable until another seat answers, when it may be turned up.

        What is as well done with a secret is no use: to tell of it, to end the game by it, to take it out of a hand.
        """
        name = variable.id
        answers = [_start(call) for call in self._choices if _asks_a_seat(call) and _start(call) > _start(variable)]
        uses = {node for node in self._nodes if isinstance(node, ast.Name) and node.id == name}
        uses = {node for node in uses if all(_start(node) < answer for answer in answers)}
        for node in self._nodes:
            match node:
                case ast.Call(ast.Attribute(ast.Name(), "say" | "count"), [ast.Constant(str()) | ast.JoinedStr(), *_]):
                    uses -= {*ast.walk(node)}
                case ast.Call(ast.Attribute(ast.Name(), "show" | "finish" | "lose" | "choose")):
                    uses -= {*ast.walk(node)}
                case ast.Assign([ast.Name()], ast.Compare()) if answers:
                    uses -= {*ast.walk(node)}
                case ast.Call(ast.Attribute(pile, "remove")) if not self._is_open(pile):
                    uses -= {*ast.walk(node)}
        filled = set()
        for target, value in self._stores:
            if read := uses.intersection(ast.walk(value)):
                filled.add(self._field(target) or _holder(target))
            uses -= read | ({*ast.walk(target)} if _holder(target) == name else set())
        return not uses and len(filled) <= 1

    def _assigned(self, name: str) -> list[ast.expr]:
        return [value for target, value in self._stores if isinstance(target, ast.Name) and target.id == name]

    def _field(self, target: ast.expr) -> str | None:
        match self._outermost(target)[0]:
            case ast.Attribute(ast.Name(owner), field) if owner != "self" and field in self._fields:
                return field
        return None

    def _outermost(self, target: ast.expr) -> tuple[ast.expr, ast.expr | None]:
        """What a target is a part of, and its first index. That is also so through a name such as `hand`."""
        index: ast.expr | None = None
        followed = set()
        while isinstance(target, ast.Subscript):
            index, target = target.slice, target.value
            if isinstance(target, ast.Name) and target.id not in followed:
                followed.add(name := target.id)
                if name in self._loops:
                    target, index = self._loops[name], target
                elif len(values := self._assigned(name)) == 1:
                    target = values[0]
        return target, index

    def _is_open(self, pile: ast.expr) -> bool:
        while isinstance(pile, ast.Call) and pile.args:
            pile = pile.args[0]
        return self._field(_an_item_of(pile)) not in (None, *self._marks)

    def _is_for_several_seats(self, store: _Store, field: str) -> bool:
        index = self._outermost(store.target)[1]
        if index is None:  # a new list may keep the others' entries
            return all(self._field(node) != field for node in ast.walk(store.value) if isinstance(node, ast.Subscript))
        tested = {name.id for node in self._nodes if isinstance(node, ast.If) for name in _names(node.test)}
        if isinstance(index, ast.Name) and index.id in self._loops.keys() - tested:
            return True
        return any(
            self._field(target) == field
            and self._around(value) == self._around(store.value)
            and self._spelled_out(self._outermost(target)[1] or index) != self._spelled_out(index)
            and any(method != "choose" and _secrecy(call) for method, call in self._results(value))
            for target, value in self._stores
        )

    def _spelled_out(self, index: ast.expr) -> str:
        """So that `me` and `turn.seat` are one seat."""
        values = self._assigned(index.id) if isinstance(index, ast.Name) else []
        return ast.unparse(values[0] if len(values) == 1 else index)


def _stores(node: ast.AST) -> Iterator[_Store]:
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            yield from map(_Store, targets, values)
        case ast.Assign([ast.Tuple(targets)], value):
            yield from (_Store(target, value) for target in targets)
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            yield _Store(target, value)
        case ast.AugAssign(pile, ast.Add(), value) if _is_a_list(value):
            yield _Store(_an_item_of(pile), value)
        case ast.Call(ast.Attribute(pile, "append" | "extend" | "insert" | "add"), [*_, value]):
            yield _Store(_an_item_of(pile), value)


def _secrecy(call: ast.Call) -> list[ast.expr]:
    return [keyword.value for keyword in call.keywords if keyword.arg in ("secret", None)]


def _is_a_choice(call: ast.Call) -> bool:
    return getattr(call.func, "attr", None) in ("choose", "choose_together")


def _asks_a_seat(choice: ast.Call) -> bool:
    names_one = len(choice.args) > 1 or any(keyword.arg == "seat" for keyword in choice.keywords)
    return names_one or getattr(choice.func, "attr", None) == "choose_together"


def _blocks(node: ast.AST) -> list[list[ast.stmt] | list[ast.expr]]:
    match node:
        case ast.If() | ast.For() | ast.While():
            return [block for block in (node.body, node.orelse) if block]
        case ast.match_case():
            return [node.body]
        case ast.ListComp() | ast.GeneratorExp():
            return [[node.elt]]
    return []


def _start(node: ast.stmt | ast.expr) -> _Spot:
    return node.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr) -> _Spot:
    return node.end_lineno or 0, node.end_col_offset or 0


def _holder(target: ast.expr) -> str | None:
    """The variable that a target is, or is a part of."""
    return _holder(target.value) if isinstance(target, ast.Subscript) else getattr(target, "id", None)


def _an_item_of(pile: ast.expr) -> ast.expr:
    return ast.Subscript(pile, ast.Constant(0))


def _is_a_list(value: ast.expr) -> bool:
    match value:
        case ast.List() | ast.ListComp() | ast.Call(ast.Attribute(_, "roll_many")):
            return True
    return False


def _names(target: ast.expr) -> Iterator[ast.Name]:
    return (node for node in ast.walk(target) if isinstance(node, ast.Name))
