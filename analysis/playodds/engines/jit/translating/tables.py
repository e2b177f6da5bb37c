"""What compiles of sets, dicts and Counters. Each function takes the body, any owner, and the arguments."""

from collections.abc import Callable

from playodds.engines.jit.translating.body import Body
from playodds.engines.jit.translating.loops import UNBUILT, collection, cursor, each, first_of, loop
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.values import NOTHING, Lazy, Several, Value, View, Word
from playodds.engines.jit.words import COUNTER, FROZEN, ORDERED


def _maker_of_sets(name: str, marks: int) -> Callable[..., Value]:
    return lambda f, items=None, /: f.run(name, collection(f, items)) if items else f.run("new_set", marks)


def _maker_of_dicts(variety: int) -> Callable[..., Value]:
    def translate(f: Body, items: Value | None = None, /) -> Value:
        table = f.run("new_dict", variety)
        if items:
            _fill(f, table, items, 1)
        return table

    return translate


def _view(part: str) -> Callable[..., Value]:
    def translate(f: Body, owner: Word, /) -> Value:
        f.do("values_of", owner)  # only a dict has them
        return View(owner, part)

    return translate


def _with_set(operate: Callable[[Body, Word, Word], Value]) -> Callable[..., Value]:
    return lambda f, owner, items, /: operate(f, owner, f.run("operand_for", owner, f.as_word(items)))


def _with_default(name: str) -> Callable[..., Value]:
    def translate(f: Body, owner: Word, index: Value, default: Value = NOTHING, /) -> Value:
        return f.run(name, owner, f.as_word(index), f.as_word(default))

    return translate


REPERTOIRE.update(
    {
        "set()": _maker_of_sets("set_of", ORDERED),
        "frozenset()": _maker_of_sets("frozen_set_of", ORDERED | FROZEN),
        "dict()": _maker_of_dicts(0),
        "collections.Counter()": _maker_of_dicts(COUNTER),
        ".add()": lambda f, owner, value, /: f.do("include", owner, f.as_word(value)),
        ".discard()": lambda f, owner, value, /: f.do("discard", owner, f.as_word(value)),
        ".union()": _with_set(lambda f, a, b: f.run("united", a, b)),
        ".difference()": _with_set(lambda f, a, b: f.run("differing", a, b)),
        ".intersection()": lambda f, owner, items, /: f.run("intersected", owner, f.as_word(items)),
        ".issubset()": _with_set(lambda f, a, b: f.bool_of(f"at_most(m, {a}, {b})")),
        ".issuperset()": _with_set(lambda f, a, b: f.bool_of(f"at_most(m, {b}, {a})")),
        ".isdisjoint()": _with_set(lambda f, a, b: f.bool_of(f"length(m, common(m, {a}, {b})) == 0")),
        ".get()": _with_default("get"),
        ".setdefault()": _with_default("set_default"),
        ".update()": lambda f, owner, items, /: _fill(f, owner, items, 1),
        **{f".{part}()": _view(part) for part in ("keys", "values", "items")},
    }
)


def _fill(f: Body, owner: Word, items: Value, sign: int) -> None:
    f.do("fillable", owner)
    if not isinstance(items, UNBUILT):
        f.do("update", owner, f.as_word(items), sign)
        return
    with each(f, items) as item:  # which may read the owner as it fills
        f.do("take_in", owner, f.as_word(item), sign)


@translates(".subtract()")
def _subtract(f: Body, owner: Word, items: Value, /) -> None:
    f.do("counts_of", owner)
    _fill(f, owner, items, -1)


@translates("dict.fromkeys()")
def _from_keys(f: Body, items: Value, value: Value = NOTHING, /) -> Value:
    table, word = f.run("new_dict", 0), f.copy(f.as_word(value))
    with each(f, items) as key:
        f.do("store", table, f.as_word(key), word)
    return table


@translates(".most_common()")
def _most_common(f: Body, owner: Word, /, n: Value = NOTHING) -> Value:
    return f.run("most_common", owner, f.as_word(n))


@translates(".total()")
def _total(f: Body, owner: Word, /) -> Value:
    total = f.number(0)
    with each(f, f.run("counts_of", owner)) as count:
        f.emit(f"{total} = fitting(m, {total} + whole({count}))")
    return total


@translates(".elements()")
def _elements(f: Body, owner: Word, /) -> Value:
    f.do("counts_of", owner)
    pairs, key, left = cursor(f, View(owner, "items")), f.let(0), f.number(0)

    def advance(end: Callable[[], None]) -> Value:
        with f.block(f"if {left} <= 0"), first_of(f, end) as found, loop(f, pairs, found) as pair:
            assert isinstance(pair, Several)
            f.emit(f"{key} = {pair.parts[0]}")
            f.emit(f"{left} = whole({pair.parts[1]})")
            f.emit(f"{found} = {left} > 0")
        f.do("burn", 1)
        f.emit(f"{left} -= 1")
        return f.let(key)

    return Lazy(advance)
