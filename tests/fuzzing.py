"""Compare random scripts with Python, call by call. For a long run: python tests/fuzzing.py FIRST_SEED COUNT [--numba]

numba takes seconds for each script. So unless it is asked for, Python runs the lines that the translator writes, and
they call the machine code of the runtime. That takes some hundredths of a second.
"""

import argparse
import ctypes
import dataclasses
import random
import sys
import tempfile
import warnings
from collections import Counter
from enum import Enum
from functools import cache, partial
from pathlib import Path

import numpy as np
import random_scripts
from numba import types
from twins import GO_ON, module_from, seated

from playodds.engines.jit import runtime
from playodds.engines.jit import words as w
from playodds.engines.jit.machine import Machine
from playodds.engines.jit.native import RUNTIME, Native
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import translate
from playodds.model.scripts.referee import Referee
from playodds.model.scripts.strategies import Kind
from playodds.model.sides import BY_LOSING, AllBut
from playodds.model.weights import without_rounding
from playodds.support.errors import InputError

OPERATIONS = {
    **{name: value for module in runtime.MODULES for name, value in vars(module).items() if isinstance(value, Native)},
    **{routine.py_func.__name__: routine for routine in RUNTIME.values()},
}
_C_TYPES = {types.int64: ctypes.c_int64, types.float64: ctypes.c_double, types.boolean: ctypes.c_bool}
_SEQUENCES = {w.TUPLE: "tuple", w.LIST: "list", w.RANGE: "range"}


@dataclasses.dataclass
class Findings:
    counts: Counter = dataclasses.field(default_factory=Counter)
    uses: set = dataclasses.field(default_factory=set)
    """Of the repertoire, by scripts of which a call came out as in Python."""
    operations: set = dataclasses.field(default_factory=set)
    """Of the runtime, in calls that came out as in Python."""
    differences: list = dataclasses.field(default_factory=list)


def compare(seeds, folder, numba=False, calls=12):
    findings = Findings()
    for seed in seeds:
        findings.counts["scripts"] += 1
        with warnings.catch_warnings(action="ignore"):  # such as of `is` with a literal
            game = module_from(random_scripts.source(seed), folder / f"random_{seed}.py").Game()
        strategies = seated(game, ["best", "liking", "best"][: game.players], places=seed % 3 == 0)
        try:
            plain, compiled = _InPython(game, strategies), _Compiled(translate(game, strategies), strategies, numba)
        except Unsupported as error:
            findings.counts[f"scripts that do not compile: {error}"] += 1
            continue
        findings.counts["scripts that compile"] += 1
        position = plain.start
        for call in range(calls):
            expected, following = plain.outcome(position, _Dice(seed * calls + call))
            found = compiled.outcome(position, _Dice(seed * calls + call))
            if found is None:
                reason = compiled.memory[w.REASON]
                findings.counts[f"calls left to Python for reason {reason}" if expected else "calls that fail"] += 1
            elif found == expected:
                findings.counts["calls that agree"] += 1
                findings.uses |= compiled.translation.uses
                findings.operations |= compiled.operations
            else:
                findings.differences.append(f"seed {seed}, from {position}:\n  {expected}\n  {found}")
                break
            position = following
    return findings


class _Dice:
    """Decides, and writes down all that it is asked."""

    def __init__(self, seed):
        self.random, self.log = random.Random(seed), []

    def evenly(self, count, *shown):
        self.log.append((count, *shown))
        return self.random.randrange(count)

    def by_weight(self, weights):
        self.log.append([float(weight) for weight in weights])
        return self.random.choices(range(len(weights)), weights)[0]


class _InPython(Referee):
    def outcome(self, position, dice):
        """None for an error, and the position to go on from."""
        self.evenly, self.by_weight = dice.evenly, dice.by_weight
        self.open_choice = lambda options, seat: dice.evenly(len(options), seat, _plain(options))
        try:
            following = self.call(position)
        except InputError:
            return None, self.start
        noted = [(f"{name}", _plain(amount)) for name, amount in self.noted]
        if self.winners is not None:
            by_losing = BY_LOSING * isinstance(self.winners, AllBut)
            return (dice.log, noted, sum(1 << seat for seat in self.winners) + by_losing), self.start
        return (dice.log, noted, following, self.ends_turn), following


def _plain(value):
    """All that compiled code knows of a value: True is 1, and yet 1.0 is not."""
    if isinstance(value, int | str):
        return int(value) if isinstance(value, int) else str(value)
    if isinstance(value, float):
        return "float", value
    if isinstance(value, Enum):
        return "thing", _plain({"name": value.name, "value": value.value})
    if dataclasses.is_dataclass(value):
        return "thing", _plain(vars(value))
    if isinstance(value, set | frozenset):
        return "set" if isinstance(value, set) else "frozenset", sorted(map(_plain, value), key=repr)
    if hasattr(value, "items"):
        return "dict", [(_plain(key), _plain(item)) for key, item in value.items()]
    if value is not None:
        return "tuple" if isinstance(value, tuple) else type(value).__name__, [*map(_plain, value)]
    return None


class _GivesUp(Exception):
    pass


def _require(condition):
    if not condition:
        raise _GivesUp


def _within(word, low, high):
    assert low <= word < high
    return word


def _form(*parameters):
    """numba's convention: where to put the result and the exception, then the arguments. 0 means success."""
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p, *parameters)


@cache
def _operation(name):
    native = OPERATIONS[name]
    native.disable_compile(False)  # a helper that has been inlined has no address yet
    kinds = [_C_TYPES.get(kind, ctypes.c_void_p) for kind in native.only_signature.args]
    function, result = _form(*kinds)(native.compiled()), _C_TYPES.get(native.only_signature.return_type, ctypes.c_bool)
    places = (ctypes.c_int64 * 2)()

    def run(*args):
        addresses = (arg.obj.ctypes.data if isinstance(arg, memoryview) else arg for arg in args)
        _require(function(places, ctypes.addressof(places) + 8, *addresses) == 0)
        return result.from_buffer(places).value

    return run


class _Compiled:
    """A host that asks the same dice."""

    def __init__(self, translation, strategies, numba):
        self.translation, self.strategies = translation, strategies
        self.machine = Machine(translation, {}, GO_ON)
        self.memory = memoryview(self.machine.memory)
        self._callbacks, self._fault = [], None
        for slot, host in {
            w.ROLL: self._roll,
            w.ROLL_MANY: self._roll_many,
            w.DRAW: self._draw,
            w.CHOOSE: self._choose,
            w.COUNT: self._count,
        }.items():
            self._link(slot, host, host.__code__.co_argcount - 1)
        functions = {}
        names = {name: partial(self._run, name) for name in OPERATIONS}
        names |= {"require": _require, "within": _within, "call": lambda m, slot: functions[slot]()}
        for slot, body in {} if numba else translation.sources.items():
            exec(f"def function(m):\n{body}", names)
            functions[slot] = partial(names["function"], self.memory)
            self._link(slot, functions[slot], 0)

    def outcome(self, position, dice):
        """None if it gives up."""
        m, state = self.memory, dice.random.getstate()
        while True:
            self.dice, self.noted, self.operations, m[w.REASON] = dice, [], set(), w.OTHER
            try:
                self._run("load", m, memoryview(np.array(position, np.int64)), len(position))
                self._run("play", m)
                row = np.empty(self.translation.longest, np.int64)
                length = m[w.WINNERS] < 0 and self._run("write_position", m, memoryview(row))
                break
            except _GivesUp:
                if self._fault:
                    raise self._fault from None
                if not self.machine.mend():
                    return None
            dice.random.setstate(state)
            dice.log.clear()
        if m[w.WINNERS] >= 0:
            return dice.log, self.noted, m[w.WINNERS]
        return dice.log, self.noted, tuple(row[:length].tolist()), not m[w.AGAIN]

    def _run(self, name, *args):
        self.operations.add(name)
        return _operation(name)(*args)

    def _link(self, slot, function, count):
        @_form(ctypes.c_void_p, *[ctypes.c_int64] * count)
        def callback(result, exception, memory, *args):
            try:
                result[0] = function(*args) or 0
            except _GivesUp:
                return 1
            except BaseException as error:  # which cannot pass through machine code
                self._fault = error
                return 1
            return 0

        self._callbacks.append(callback)
        self.memory[slot] = ctypes.cast(callback, ctypes.c_void_p).value

    def _roll(self, sides, faces):
        return self.dice.evenly(sides)

    def _roll_many(self, dice, sides, faces):
        m, indices = self.memory, [self.dice.evenly(sides) for _ in self._items(dice)]
        if faces:
            indices = [self._run("find", m, faces, self._items(faces & w.ADDRESS)[index]) for index in indices]
        for cell, index in enumerate(sorted(indices), m[dice + w.ITEMS]):
            m[cell] = index

    def _draw(self, at):
        words = self._items(at)
        _require(all(word < w.LIMIT or word >= w.FLOAT for word in words))
        weights = without_rounding([word if word < w.LIMIT else self._plain(word)[1] for word in words])
        _require(weights and min(weights) >= 0 and 0 < sum(weights) < float("inf"))
        return self.dice.by_weight(weights)

    def _choose(self, options, count, seat):
        if self.strategies[seat].kind is Kind.FUNCTION:
            return self._run("ask_strategy", self.memory, options, seat)
        return self.dice.evenly(count, seat, self._plain(w.LIST + (options & w.ADDRESS)))

    def _count(self, rank, amount):
        self.noted.append((str(self.machine.totals()[rank]), self._plain(amount)))

    def _items(self, at):
        m = self.memory
        return m[m[at + w.ITEMS] : m[at + w.ITEMS] + m[at + w.LENGTH]].tolist()

    def _plain(self, word):
        kind, at = word & w.KIND, word & w.ADDRESS
        if word < w.LIMIT or word == w.NONE:
            return word if word < w.LIMIT else None
        if kind == w.FLOAT:
            return "float", self.machine.memory.view(float)[at].item()
        extra = self.memory[at + w.EXTRA]
        if kind in (w.TEXT, w.THING):
            return self.translation.texts[extra] if kind == w.TEXT else ("thing", self._plain(extra))
        items = [*map(self._plain, self._items(at))]
        if kind == w.SET:
            return "frozenset" if extra & w.FROZEN else "set", sorted(items, key=repr)
        if kind == w.DICT:
            return "dict", [*zip(items, self._plain(extra)[1], strict=True)]
        return _SEQUENCES[kind], items


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--numba", action="store_true", help="compile each script as users' scripts are")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        findings = compare(range(given.first_seed, given.first_seed + given.count), Path(folder), given.numba)
    print(*findings.differences, *(f"{count:9,} {what}" for what, count in sorted(findings.counts.items())), sep="\n")
    print(f"{len(findings.differences):9,} scripts that differ")
    sys.exit(bool(findings.differences))
