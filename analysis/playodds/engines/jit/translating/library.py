"""The functions, methods and members of `turn` that compile. Each takes the body, any owner, and the arguments."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce, wraps

from playodds.engines.jit.translating.body import Body, evaluate
from playodds.engines.jit.translating.calls import apply
from playodds.engines.jit.translating.loops import (
    UNBUILT,
    collection,
    counter,
    cursor,
    each,
    first_of,
    loop,
    new_list,
    next_item,
)
from playodds.engines.jit.translating.phrases import name_of_event, place_as_word
from playodds.engines.jit.translating.repertoire import REPERTOIRE, translates
from playodds.engines.jit.translating.secrets import marked, observed, seen_by_nobody, seen_unless
from playodds.engines.jit.translating.values import (
    NOTHING,
    ONE,
    ZERO,
    Counting,
    Generator,
    Given,
    Known,
    Lazy,
    Phrase,
    Several,
    Spread,
    Unsupported,
    Value,
    Word,
)
from playodds.engines.jit.words import (
    AGAIN,
    CHOICE,
    ENUMS,
    FLOAT,
    KIND,
    LIMIT,
    LIST,
    NEW_TEXT,
    ROLLED,
    SEAT,
    SET,
    TEXT,
    TUPLE,
    UNBOUND,
)


def _runs(name: str, whole: bool = False) -> Callable[..., Value]:
    return lambda f, value, /: f.run(name, f.as_word(value), whole=whole)


def _combinations(skip: int) -> Callable[..., Value]:
    return lambda f, items, /, r: Lazy(cursor(f, f.run("combinations", new_list(f, items), f.as_word(r), skip)))


REPERTOIRE.update(
    {
        "len()": lambda f, value, /: f.run("length", f.outline(value), whole=True),
        "int()": _runs("to_whole", whole=True),
        "round()": _runs("rounded", whole=True),
        "math.floor()": _runs("floor", whole=True),
        "math.ceil()": _runs("ceiling", whole=True),
        "math.sqrt()": _runs("square_root"),
        "pow()": lambda f, base, exponent, /: f.operate("power", f.as_word(base), f.as_word(exponent)),
        "bool()": lambda f, value, /: f.bool_of(f.truth(f.outline(value))),
        "list()": lambda f, items=None, /: new_list(f, items) if items else f.sequence(LIST, []),
        "tuple()": lambda f, items=None, /: f.let(f"{new_list(f, items)} + {TUPLE - LIST}") if items else f.literal(()),
        "iter()": lambda f, items, /: Lazy(cursor(f, items)),
        "sum()": lambda f, items, /, start=ZERO: _fold(f, "add", items, f.as_word(start)),
        "math.prod()": lambda f, items, /, *, start=ONE: _fold(f, "multiply", items, f.as_word(start)),
        "min()": lambda f, *args, key=NOTHING, default=None: _extreme(f, args, key, default, largest=False),
        "max()": lambda f, *args, key=NOTHING, default=None: _extreme(f, args, key, default, largest=True),
        "any()": lambda f, items, /: f.bool_of(_search(f, items, "")),
        "all()": lambda f, items, /: f.bool_of(f"not {_search(f, items, 'not ')}"),
        "itertools.combinations()": _combinations(skip=1),
        "itertools.combinations_with_replacement()": _combinations(skip=0),
    }
)


@translates("abs()")
def _abs(f: Body, value: Value, /) -> Value:
    word = f.as_word(value)
    return f.run("absolute", word, whole=word.whole or not f.program.allows_floats)


@translates("float()")
def _float(f: Body, value: Value, /) -> Value:
    if isinstance(value, Known) and type(value.value) is str and value.value in ("inf", "-inf"):
        return f.literal(float(value.value))
    return f.run("to_float", f.as_word(value))


@translates("divmod()")
def _divmod(f: Body, a: Value, b: Value, /) -> Value:
    words = f.as_word(a), f.as_word(b)
    return Several((f.operate("floor_divide", *words), f.operate("modulo", *words)))


@translates("isinstance()")
def _isinstance(f: Body, value: Value, kind: Value, /) -> Value:
    word = f.as_word(value)
    kinds = {str: TEXT, tuple: TUPLE, list: LIST, float: FLOAT}
    tests = {int: f"{word} < {LIMIT}"} | {python: f"{word} & {KIND} == {ours}" for python, ours in kinds.items()}
    if not isinstance(kind, Known) or not isinstance(kind.value, type) or kind.value not in tests:
        raise Unsupported("isinstance with another type than int, float, str, tuple or list")
    return f.bool_of(tests[kind.value])


@translates("super()")
def _parent(f: Body) -> Value:
    names = "__class__", *f.function.__code__.co_varnames[:1]
    match [evaluate(ast.Name(name, ast.Load()), f) for name in names]:
        case [Known(value=type() as kind), Known(value=itself)] if isinstance(itself, kind) and not f.inlining:
            return Known((id(kind), id(itself)), super(kind, itself))
    raise Unsupported("super")


@translates("sorted()")
def _sorted(f: Body, items: Value, /, *, key: Value = NOTHING, reverse: Value = ZERO) -> Value:
    result = new_list(f, items, ordered=key != NOTHING)
    _sort(f, result, key=key, reverse=reverse)
    return result


@translates(".sort()")
def _sort(f: Body, owner: Word, /, *, key: Value = NOTHING, reverse: Value = ZERO) -> None:
    if key == NOTHING and reverse == ZERO:
        f.do("sort", owner)
        return
    keys, falling = owner, f.let(f"whole({f.as_word(reverse)}) != 0")
    if key != NOTHING:
        keys, taken = f.sequence(LIST, []), f.run("emptied", owner)
        with each(f, taken) as item:
            f.do("append", keys, f.as_word(apply(f, key, [item], {})))
        f.do("put_back", owner, taken)
    f.do("sort_by", owner, keys, falling)


def _fold(f: Body, operator: str, items: Value, start: Word) -> Value:
    if isinstance(items, Word) and items.parts and all(word.whole for word in (start, *items.parts)):
        return reduce(partial(f.operate, operator), items.parts, start)
    result, floats = f.let(start), f.program.allows_floats
    lost = f.let(0.0) if floats and operator == "add" else None
    if not start.whole:
        f.emit(f"require({start} & {KIND} != {TEXT})")
    with each(f, items, ordered=not start.whole) as item:
        word = f.as_word(item)
        whole = start.whole and (word.whole or (operator == "add" and not floats))
        result = Word(result.code, whole, doubt=start.doubt)
        if lost and not whole:
            f.emit(f"{lost} += rounded_off(m, {result}, {word})")
        f.emit(f"{result} = {f.operate(operator, result, word)}")
    if floats and isinstance(items, Word):  # unlike whole numbers, floats depend on the order of a set
        f.emit(f"if {result} >= {LIMIT}: in_order(m, {items})")
    return f.run("compensated", result, lost, start.doubt | ENUMS) if lost and not whole else result


def _search(f: Body, items: Value, negation: str) -> Word:
    found = f.let(False)
    with each(f, items, until=found, ordered=False) as item:
        f.emit(f"{found} = {negation}{f.truth(f.as_word(item))}")
    return found


def _extreme(f: Body, args: tuple[Value, ...], key: Value, default: Value | None, largest: bool) -> Value:
    def beats(new: Word, old: Word) -> str:
        return f.compare("<", old, new) if largest else f.compare("<", new, old)

    if not args or (default and (len(args) > 1 or isinstance(args[0], Spread))):
        raise Unsupported("min or max with these arguments")
    if len(args) > 1 and key == NOTHING:
        first, *others = (f.as_word(arg) for arg in args)
        best = f.copy(first)
        for word in others:
            f.emit(f"if {beats(word, best)}: {best} = {word}")
            best = best.joined(word)
        return best
    items = args[0] if len(args) == 1 else Several(args)
    if isinstance(items, Spread):
        items = items.items
        f.emit(f"require(length(m, {items}) > 1)")
    best, best_rank = f.let(UNBOUND), f.let(UNBOUND)
    with each(f, items, ordered=key != NOTHING) as item:
        word = f.as_word(item)
        rank = word if key == NOTHING else f.as_word(apply(f, key, [word], {}))
        if isinstance(items, Generator) and not rank.whole:  # among sets, the best depends on the order
            f.emit(f"require({rank} & {KIND} != {SET})")
        best, best_rank = replace(word, code=best.code, parts=()), Word(best_rank.code, rank.whole)
        f.emit(f"if {best} == {UNBOUND} or {beats(rank, best_rank)}: {best}, {best_rank} = {word}, {rank}")
    if default:
        f.emit(f"if {best} == {UNBOUND}: {best} = {(word := f.as_word(default))}")
        best = best.joined(word)
    f.emit(f"require({best} != {UNBOUND})")
    return best


@translates("next()")
def _next(f: Body, iterator: Value, default: Value | None = None, /) -> Value:
    if not isinstance(iterator, Generator | Lazy):
        raise Unsupported("next of anything but a generator")
    result = f.let(f.as_word(default) if default else 0)
    return next_item(f, iterator, lambda: f.emit("pass" if default else "require(False)"), result)


@translates("range()")
def _range(f: Body, start: Value, stop: Value | None = None, step: Value = ONE, /) -> Value:
    first, last, stride = (f.as_word(f.kept(part)) for part in ((start, stop, step) if stop else (ZERO, start, step)))
    return Counting(first, stride, f.run("range_length", first, last, stride))


@translates("enumerate()")
def _enumerate(f: Body, items: Value, /, start: Value = ZERO) -> Value:
    inner, count = cursor(f, items), counter(f, None, 0 if start == ZERO else f"whole({f.as_word(start)})")
    return Lazy(lambda end: Several((count(end), inner(end))))


@translates("zip()")
def _zip(f: Body, items: Value, /, *more: Value, strict: Value = ZERO) -> Value:
    first, *others = (cursor(f, part) for part in (items, *more))
    is_strict = None if strict == ZERO else f.let(f.truth(f.as_word(strict)))

    def advance(end: Callable[[], None]) -> Value:
        def end_of_first() -> None:
            for other in others if is_strict else []:
                with f.block(f"if {is_strict}"), loop(f, other):
                    f.emit("require(False)")
            end()

        def end_of_other() -> None:
            if is_strict:
                f.emit(f"require(not {is_strict})")
            end()

        return Several((first(end_of_first), *(other(end_of_other) for other in others)))

    return Lazy(advance)


@translates("reversed()")
def _reversed(f: Body, items: Value, /) -> Value:
    sequence = f.let(f.as_word(items))
    length = f.run("sequence_length", sequence)
    count = counter(f, length)
    return Lazy(lambda end: f.run("item", sequence, f"{length} - 1 - {count(end)}"))


@translates("map()")
def _map(f: Body, function: Value, items: Value, /) -> Value:
    inner = cursor(f, items)
    return Lazy(lambda end: apply(f, function, [inner(end)], {}))


@translates("filter()")
def _filter(f: Body, function: Value, items: Value, /) -> Value:
    inner = cursor(f, items)

    def advance(end: Callable[[], None]) -> Value:
        result = f.let(0)
        with first_of(f, end) as found, loop(f, inner, found) as item:
            f.emit(f"{result} = {(word := f.as_word(item))}")
            verdict = word if function == NOTHING else f.as_word(apply(f, function, [word], {}))
            f.emit(f"{found} = {f.truth(verdict)}")
        return result

    return Lazy(advance)


@translates("itertools.product()")
def _product(f: Body, *pools: Value, repeat: Value | None = None) -> Value:
    lists = f.sequence(LIST, [new_list(f, pool) for pool in pools])
    if repeat:
        f.emit(f"require({(times := f.as_word(repeat))} > 0)")
        lists = f.run("repeated", lists, times)
    return Lazy(cursor(f, f.run("product", lists)))


def _does(name: str) -> Callable[..., None]:
    return lambda f, owner, value, /: f.do(name, owner, f.as_word(value))


REPERTOIRE.update(
    {
        ".append()": _does("append"),
        ".remove()": _does("remove"),
        ".insert()": lambda f, owner, index, value, /: f.do("insert", owner, f.as_word(index), f.as_word(value)),
        ".clear()": lambda f, owner, /: f.do("clear", owner),
        ".reverse()": lambda f, owner, /: f.do("reverse", owner),
        ".copy()": lambda f, owner, /: f.run("copy", owner),
        ".count()": lambda f, owner, value, /: f.run("occurrences", owner, f.as_word(value), whole=True),
    }
)


@translates(".index()")
def _index(f: Body, owner: Word, value: Value, /) -> Value:
    if not f.is_number_in_list(word := f.as_word(value), owner):
        return f.run("position", owner, word, whole=True)
    f.emit(f"require({(found := f.run('find_number', owner, word, whole=True))} >= 0)")
    return found


@translates(".pop()")
def _pop(f: Body, owner: Word, index: Value | None = None, default: Value | None = None, /) -> Value:
    words = [f.as_word(value) for value in (index, default) if value]
    if owner.nesting and not default:
        return f.item_of(owner, f"pop(m, {owner}, {words[0] if words else -1})")
    return f.run(("pop_any", "take", "take_or")[len(words)], owner, *words)


@translates(".extend()")
def _extend(f: Body, owner: Word, items: Value, /) -> None:
    if not isinstance(items, UNBUILT):
        f.do("extend", owner, f.as_word(items))
        return
    f.do("growing", owner)
    with each(f, items) as item:  # which may read the list as it grows
        f.do("append", owner, f.as_word(item))


@translates("turn.choice")
def _choice(f: Body) -> Value:
    if not f.choosing:
        raise Unsupported("turn.choice outside a strategy")
    f.do("expect", f"m[{CHOICE}] != {UNBOUND}", NEW_TEXT)
    return f.let(f"m[{CHOICE}]")


def _die(f: Body, die: Value) -> Word:
    word = collection(f, die)
    if word.doubt and not word.nesting:
        f.emit(f"if {word} == 1: no_bool(m, {word.doubt})")  # True is no die
    return word


@translates("turn.roll()")
def _roll(f: Body, die: Value, *, secret: Value = ZERO) -> Value:
    word = _die(f, die)
    seen_unless(f, secret)
    if word.whole:
        return observed(f, "observe_roll", f.run("roll_pips", word, whole=True))
    return observed(f, "observe_roll", f.item_of(word, f"roll(m, {word}, {f.program.allows_floats})"))


@translates("turn.roll_many()")
def _roll_many(f: Body, count: Value, die: Value | None = None, *, secret: Value = ZERO) -> Value:
    words = f.as_word(count), _die(f, die) if die else 6
    seen_unless(f, secret)
    return observed(f, "observe_dice", f.run("roll_many", *words))


@translates("turn.deal()")
def _deal(f: Body, pile: Value) -> Value:
    seen_by_nobody(f)
    return f.item_of(word := f.as_word(pile), f"deal(m, {word})")


@translates("turn.shuffle()")
def _shuffle(f: Body, items: Value) -> None:
    seen_by_nobody(f)
    f.do("shuffle", f.as_word(items))


@translates("turn.draw()")
def _draw(f: Body, weights: Value) -> Value:
    word = collection(f, weights)
    seen_by_nobody(f)
    return f.run("draw", word, whole=True)


def _name_of_choice(f: Body, name: Value | None) -> Word:
    """Only a strategy can read it, and then not an f-string."""
    return Word(str(UNBOUND)) if isinstance(name, Phrase) else f.as_word(name or f.literal(""))


def _choose(f: Body, options: Value, seat: Value = NOTHING, name: Value | None = None, *, secret: Value = ZERO) -> Word:
    words = collection(f, options), f.as_word(seat), _name_of_choice(f, name)
    seen_unless(f, secret, words[1])
    return observed(f, "observe", f.run("choose", *words))


def _choose_together(f: Body, options: Value, name: Value | None = None) -> Value:
    return f.run("choose_together", collection(f, options), _name_of_choice(f, name))


def _show(f: Body, value: Value, to: Value = NOTHING) -> None:
    f.do("show", f.as_word(value), f.as_word(to))


def _count(f: Body, name: Value, amount: Value = ONE, at: Value = NOTHING) -> None:
    event = name_of_event(f, name), f.as_word(amount)
    if f.program.keeps_places:
        f.do("count_at", *event, place_as_word(f, at))
    else:
        f.do("count", *event)


def _score(f: Body, points: Value, seat: Value = NOTHING) -> None:
    f.do("score", f.as_word(points), f.as_word(seat))


def _new_state(f: Body, /, **fields: Value) -> Value:
    if fields.keys() != f.program.fields.keys():
        raise Unsupported("a State with other fields")
    words = {name: f.as_word(value) for name, value in fields.items()}
    f.do("new_state")
    for name, word in words.items():
        f.set_field(name, word)
    return Given.STATE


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
        "turn.seat": lambda f: f.number(f"within(m[{SEAT}], 0, 64)"),
        "turn.rolled": lambda f: f.let(f"m[{ROLLED}]"),
        "turn.choose()": _only_in_play(_choose),
        "turn.choose_together()": _only_in_play(_choose_together),
        "turn.show()": _only_in_play(_show),
        "turn.again()": _only_in_play(lambda f: f.emit(f"m[{AGAIN}] = 1")),
        "turn.next()": _only_in_play(lambda f, seat: f.do("pass_to", f.as_word(seat))),
        "turn.count()": _only_in_play(_count),
        "turn.score()": _only_in_play(_score),
        "turn.lasts()": _only_in_play(lambda f, seconds: f.do("lasts", f.as_word(seconds))),
        "turn.say()": _only_in_play(lambda f, text: None),
        "playodds.model.scripts.state.State()": _new_state,
        "playodds.model.scripts.marks.Private()": lambda f, by_seat: marked(f, by_seat),
        "playodds.model.scripts.marks.Hidden()": marked,
        "turn.finish()": _only_in_play(_finish),
        "turn.lose()": _only_in_play(lambda f, seat: f.do("lose", f.as_word(seat))),
        "turn.finish_highest()": _only_in_play(_finish_highest),
    }
)
