"""Give a value to a name, a field, an item, or a pattern of them."""

import ast

from playodds.engines.jit.translating.body import Body, evaluate
from playodds.engines.jit.translating.constants import is_data
from playodds.engines.jit.translating.repertoire import translates
from playodds.engines.jit.translating.values import (
    NOTHING,
    Closure,
    Counting,
    Given,
    Known,
    Phrase,
    Several,
    Unsupported,
    Value,
    Veiled,
    Word,
)
from playodds.engines.jit.words import LIMIT

_NAMEABLE = Known | Closure | Given | Phrase


def assign(f: Body, target: ast.expr, value: Value) -> None:
    f.translate(f"{type(target).__name__} as a target", target, target, value)


@translates("Name as a target")
def _name(f: Body, target: ast.Name, value: Value) -> None:
    is_in_comprehension = isinstance(value, Veiled) and str(f.scope[target.id]) in f.inner_variables
    bind(f, target.id, value, fixed=target.id in f.assigned_once or is_in_comprehension)


@translates("Attribute as a target")
def _field(f: Body, target: ast.Attribute, value: Value) -> None:
    f.set_field(field_to_change(f, target), f.as_word(value))


@translates("Subscript as a target")
def _item(f: Body, target: ast.Subscript, value: Value) -> None:
    owner = f.word(target.value)
    match target.slice:
        case ast.Slice(lower=lower, upper=upper, step=None):
            f.do("set_slice", owner, optional(f, lower), optional(f, upper), f.as_word(value))
        case index:
            set_item(f, owner, f.word(index), f.as_word(value))


@translates("Tuple as a target", "List as a target")
def _pattern(f: Body, target: ast.Tuple | ast.List, value: Value) -> None:
    for part, own in zip(target.elts, _unpack(f, target.elts, value), strict=True):
        assign(f, part, own)


@translates("Starred as a target")
def _rest(f: Body, target: ast.Starred, value: Value) -> None:
    assign(f, target.value, value)


def item(f: Body, owner: Word, index: Word) -> Word:
    return f.item_of(owner, f"{'element' if owner.nesting else 'item'}(m, {owner}, {index})")


def set_item(f: Body, owner: Word, index: Word, value: Word) -> None:
    f.do("set_element" if owner.nesting else "set_item", owner, index, value)


def bind(f: Body, name: str, value: Value, fixed: bool) -> None:
    """A name that is `fixed` is never assigned again, so from here on it may stand for what is no word."""
    variable = f.scope[name]
    if not isinstance(variable, Word):
        raise Unsupported(f"a new value for {name}")
    is_nameable = isinstance(value, Veiled) or (isinstance(value, _NAMEABLE) and not is_word(value))
    if fixed and variable.code not in f.doubtful and is_nameable:
        f.write(variable, NOTHING)  # the variable only tells that the name has been assigned
        if isinstance(value, Veiled):  # a loop may come to another entry, and leave the name as it is
            value = Veiled(f.copy(value.word), f.let(value.viewer).code, value.is_by_seat)
        f.meanings[variable] = value
    else:
        f.write(variable, value)


def is_word(value: Value) -> bool:
    return isinstance(value, Word | Several | Counting | Veiled) or (isinstance(value, Known) and is_data(value.value))


def field_to_change(f: Body, target: ast.Attribute) -> str:
    if evaluate(target.value, f) is not Given.STATE or f.choosing:
        raise Unsupported(f"a change of {ast.unparse(target)}")
    return target.attr


def optional(f: Body, node: ast.expr | None) -> Word:
    return f.word(node) if node else NOTHING


def names_in(target: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _unpack(f: Body, parts: list[ast.expr], value: Value) -> list[Value]:
    star = next((index for index, part in enumerate(parts) if isinstance(part, ast.Starred)), None)
    if star is None and isinstance(value, Several) and len(value.parts) == len(parts):
        return list(value.parts)
    if star is None:
        items = f.run("unpacked", owner := f.as_word(value), len(parts))
        return [f.item_of(owner, f"m[{items} + {index}]") for index in range(len(parts))]
    whole, after = f.run("list_of", f.as_word(value)), len(parts) - star - 1
    f.emit(f"require(length(m, {whole}) >= {len(parts) - 1})")
    return [
        *(f.run("item", whole, index) for index in range(star)),
        f.run("sliced", whole, star, -after or LIMIT - 1, 1),
        *(f.run("item", whole, index) for index in range(-after, 0)),
    ]
