"""The methods of collections, and the members of `turn`. Each takes the body, any collection, and the arguments."""

from collections.abc import Callable
from functools import wraps

from playodds.engines.jit.translating.body import Body
from playodds.engines.jit.translating.loops import UNBUILT, collection, each
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.values import (
    NOTHING,
    ONE,
    Generator,
    Lazy,
    Spread,
    Unsupported,
    Value,
    View,
    Word,
)
from playodds.engines.jit.words import AGAIN, CHOICE, LIST, ROLLED, SEAT


def _does(name: str) -> Callable[..., None]:
    return lambda f, owner, value, /: f.do(name, owner, f.as_word(value))


def _view(part: str) -> Callable[..., Value]:
    def translate(f: Body, owner: Word, /) -> Value:
        f.do("values_of", owner)  # only a dict has them
        return View(owner, part)

    return translate


REPERTOIRE.update(
    {
        ".append()": _does("append"),
        ".remove()": _does("remove"),
        ".discard()": _does("discard"),
        ".add()": _does("include"),
        ".insert()": lambda f, owner, index, value, /: f.do("insert", owner, f.as_word(index), f.as_word(value)),
        ".clear()": lambda f, owner, /: f.do("clear", owner),
        ".reverse()": lambda f, owner, /: f.do("reverse", owner),
        ".copy()": lambda f, owner, /: f.run("copy", owner),
        ".index()": lambda f, owner, value, /: f.run("position", owner, f.as_word(value), whole=True),
        ".count()": lambda f, owner, value, /: f.run("occurrences", owner, f.as_word(value), whole=True),
        ".get()": lambda f, owner, index, default=NOTHING, /: f.run("get", owner, f.as_word(index), f.as_word(default)),
        **{f".{part}()": _view(part) for part in ("keys", "values", "items")},
    }
)


@translates(".pop()")
def _pop(f: Body, owner: Word, index: Value | None = None, /) -> Value:
    return f.run("take", owner, f.as_word(index)) if index else f.run("pop", owner, -1)


@translates(".extend()")
def _extend(f: Body, owner: Word, items: Value, /) -> None:
    if not isinstance(items, UNBUILT):
        f.do("extend", owner, f.as_word(items))
        return
    at = f.run("growing", owner)
    with each(f, items) as item:  # which may read the list as it grows
        f.do("push", at, f.as_word(item))


@translates("turn.choice")
def _choice(f: Body) -> Value:
    if not f.choosing:
        raise Unsupported("turn.choice outside a strategy")
    return f.let(f"m[{CHOICE}]")


@translates("turn.roll()")
def _roll(f: Body, die: Value) -> Value:
    word = collection(f, die)
    if word.doubt and not word.nesting:
        f.emit(f"if {word} == 1: no_bool(m, {word.doubt})")  # True is no die
    if word.whole:
        return f.run("roll_pips", word, whole=True)
    return f.item_of(word, f"roll(m, {word}, {f.program.allows_floats})")


@translates("turn.draw()")
def _draw(f: Body, weights: Value) -> Value:
    return f.run("draw", collection(f, weights), whole=True)


def _choose(f: Body, options: Value, seat: Value = NOTHING, name: Value | None = None) -> Value:
    return f.run("choose", collection(f, options), f.as_word(seat), f.as_word(name or f.literal("")))


def _finish(f: Body, *seats: Value) -> None:
    match seats:
        case [Spread(items=items)]:
            f.do("finish", items)
        case [seat]:
            f.do("finish_with", f.as_word(seat))
        case _:
            f.do("finish", f.sequence(LIST, [f.as_word(seat) for seat in seats]))


def _finish_highest(f: Body, scores: Value) -> None:
    if isinstance(scores, Lazy | Generator):
        raise Unsupported("scores that have no length")
    f.do("finish_highest", collection(f, scores))


def _only_in_play(translate: Callable[..., Value | None]) -> Callable[..., Value | None]:
    @wraps(translate)
    def checked(f: Body, *args: Value, **keywords: Value) -> Value | None:
        if f.choosing:
            raise Unsupported("a strategy that does more with turn than look and roll")
        return translate(f, *args, **keywords)

    return checked


REPERTOIRE.update(
    {
        "turn.seat": lambda f: f.number(f"m[{SEAT}]"),
        "turn.rolled": lambda f: f.let(f"m[{ROLLED}]"),
        "turn.choose()": _only_in_play(_choose),
        "turn.again()": _only_in_play(lambda f: f.emit(f"m[{AGAIN}] = 1")),
        "turn.next()": _only_in_play(lambda f, seat: f.do("pass_to", f.as_word(seat))),
        "turn.count()": _only_in_play(lambda f, name, amount=ONE: f.do("count", f.as_word(name), f.as_word(amount))),
        "turn.finish()": _only_in_play(_finish),
        "turn.finish_highest()": _only_in_play(_finish_highest),
    }
)
