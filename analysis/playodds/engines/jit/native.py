"""What we ask of numba: functions of words that allocate nothing and can give up.

To *give up* is to return at once through every caller. Compiled code does so wherever Python would raise, and
wherever it cannot be sure to do what Python does. Python then takes the same step, and its outcome stands.

A *helper* is inlined into its callers. A *routine* is called through its slot in memory, and is compiled only when
a script first comes to it: most scripts never need most routines, and none is compiled twice.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils, config, event
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin

from playodds.engines.jit.code_cache import cache_of
from playodds.engines.jit.words import ARGUMENTS, LANES, MISSING, PLAY, RUNTIME_ROUTINES
from playodds.support import clock
from playodds.support.arrays import Array
from playodds.support.collection import seldom_collected

F = TypeVar("F", bound=Callable[..., Any])
Memory = Array  # in compiled code, a bare pointer to words

_WORDS = types.CPointer(types.int64)
_TYPES = {Memory: _WORDS, int: types.int64, bool: types.boolean, float: types.float64, None: types.none}
_OPTIONS = {
    "nopython": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_rewrites": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
_IDLE_PASSES = "InlineClosureLikes", "InlineInlinables", "InlineOverloads", "LiteralPropagationSubPipelinePass"


class _Pipeline(CompilerBase):  # type: ignore[misc]
    """numba's own, without the passes that look in vain for what our code never has."""

    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [each for each in manager.passes if each[0].__name__ not in _IDLE_PASSES]
        manager.finalize()
        return [manager]


class Native(CPUDispatcher):  # type: ignore[misc]
    """A function with the one signature that its annotations give, compiled when it is first needed."""

    def __init__(self, function: Callable[..., Any], inline: bool = False) -> None:
        super().__init__(function, targetoptions={**_OPTIONS, "forceinline": inline}, pipeline_class=_Pipeline)
        self.only_signature, self.address = _signature(function), 0
        self._cache = cache_of(function)

    def get_call_template(self, args: Any, keywords: Any) -> Any:
        """Have arguments converted, where numba would compile anew for each literal number."""
        if not self.overloads:
            self.compile(self.only_signature)
            self.disable_compile()
        return super().get_call_template(args, keywords)

    def compiled(self, stop: Array | None = None) -> int:
        """The machine address of its code. Raises Stopped if `stop[0]` is set before that is ready."""
        if not self.address:
            with global_compiler_lock, clock.compiler, _without_vectors(), seldom_collected(), _watching(stop):
                self.compile(self.only_signature)
                result = self.overloads[self.only_signature.args]
                self.address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
        return self.address


class Stopped(BaseException):
    """Like KeyboardInterrupt, which only the main thread gets, it passes through numba's handlers."""


@contextmanager
def _watching(stop: Array | None) -> Iterator[None]:
    class Watch(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if stop is not None and stop[0]:
                raise Stopped

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:run_pass", Watch()):
        yield


@contextmanager
def _without_vectors() -> Iterator[None]:
    """Our loops make a few rounds, and vector instructions only slow them down."""
    before, config.LOOP_VECTORIZE = config.LOOP_VECTORIZE, False
    try:
        yield
    finally:
        config.LOOP_VECTORIZE = before


RUNTIME: dict[int, Native] = {}
"""The routines that every script shares, by slot."""


def helper(function: F) -> F:
    return cast(F, Native(function, inline=True))


def routine(function: F) -> F:
    slot = RUNTIME_ROUTINES + len(RUNTIME)
    assert slot < PLAY
    RUNTIME[slot] = Native(function)
    return called_through(slot)(function)


def called_through(slot: int) -> Callable[[F], F]:
    """Make calls of a function go to whichever routine `slot` holds. Its first parameter is the memory."""

    def declare(function: F) -> F:
        signature = _signature(function)

        class Typing(AbstractTemplate):  # type: ignore[misc]
            key = function

            def generic(self, args: Any, keywords: Any) -> Any:
                return signature

        def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
            return _call(context, builder, ir.IntType(64)(slot), signature, args)

        infer_global(function, types.Function(Typing))
        lower_builtin(function, *signature.args)(lower)
        return function

    return declare


@intrinsic  # type: ignore[untyped-decorator]
def call(typing: Any, m: Any, slot: Any) -> Any:
    """Call one of the script's own functions."""

    def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _call(context, builder, args[1], types.int64(_WORDS), args[:1])

    return types.int64(_WORDS, types.int64), lower


@intrinsic  # type: ignore[untyped-decorator]
def attempt(typing: Any, m: Any, slot: Any) -> Any:
    """Call a routine that takes only the memory, and go on even if it gives up."""

    def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _call(context, builder, args[1], types.none(_WORDS), args[:1], gives_up_too=False)

    return types.none(_WORDS, types.int64), lower


def _call(context: Any, builder: Any, slot: Any, signature: Any, args: Any, gives_up_too: bool = True) -> Any:
    address = builder.load(builder.gep(args[0], [slot]))
    with builder.if_then(cgutils.is_null(builder, address), likely=False):
        builder.store(slot, cgutils.gep(builder, args[0], MISSING))
        context.call_conv.return_exc(builder)
    # numba's convention: where to put the result and the exception, then the arguments. It returns a status.
    form = context.call_conv.get_function_type(signature.return_type, signature.args)
    with builder.goto_entry_block():
        result = builder.alloca(form.args[0].pointee)
    exception = builder.bitcast(cgutils.gep(builder, args[0], ARGUMENTS), form.args[1])  # which nobody reads
    packed = context.get_arg_packer(signature.args).as_arguments(builder, args)
    status = builder.call(builder.inttoptr(address, form.as_pointer()), [result, exception, *packed])
    if gives_up_too:
        with builder.if_then(builder.icmp_signed("!=", status, status.type(0)), likely=False):
            context.call_conv.return_exc(builder)
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


def _signature(function: Callable[..., Any]) -> Any:
    *parameters, result = (_TYPES[note] for note in inspect.get_annotations(function).values())
    return result(*parameters)


def _instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function that writes LLVM instructions for one argument into one that compiled code can call."""

    def declare(write: Callable[..., Any]) -> Any:
        def typed(typing: Any, value: Any) -> Any:
            return result(*parameters), lambda context, builder, _, args: write(context, builder, *args)

        typed.__name__ = write.__name__
        return intrinsic(typed)

    return declare


@_instruction(types.none, types.boolean)
def require(context: Any, builder: Any, condition: Any) -> Any:
    """Give up unless the condition holds."""
    with builder.if_then(builder.not_(condition), likely=False):
        context.call_conv.return_exc(builder)
    return context.get_dummy_value()


@_instruction(types.boolean, types.boolean)
def usually(context: Any, builder: Any, condition: Any) -> Any:
    """The condition, with a hint that it nearly always holds."""
    form = ir.FunctionType(condition.type, [condition.type] * 2)
    expect = cgutils.get_or_insert_function(builder.module, form, "llvm.expect.i1")
    return builder.call(expect, [condition, cgutils.true_bit])


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def within(typing: Any, word: Any, low: Any, high: Any) -> Any:
    """A word that has just been read, and is sure to be in `range(low, high)`. LLVM drops the checks that follow."""

    def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
        ends = [args[0].type(end.literal_value) for end in (low, high)]
        args[0].set_metadata("range", builder.module.add_metadata(ends))
        return args[0]

    return types.int64(word, low, high), lower


@_instruction(types.int64, types.float64)
def bits_of(context: Any, builder: Any, number: Any) -> Any:
    return builder.bitcast(number, ir.IntType(64))


@_instruction(types.float64, types.int64)
def float_of(context: Any, builder: Any, bits: Any) -> Any:
    return builder.bitcast(bits, ir.DoubleType())


@_instruction(types.int64, types.int64)
def bits_set(context: Any, builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@intrinsic  # type: ignore[untyped-decorator]
def move_words(typing: Any, m: Any, target: Any, source: Any, count: Any) -> Any:
    """From one address on to another. They may overlap."""

    def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, builder.gep(args[0], [args[1]]), builder.gep(args[0], [args[2]]), args[3], 8)
        return context.get_dummy_value()

    return types.none(_WORDS, types.int64, types.int64, types.int64), lower


def _lanes_that_are(relation: str) -> Any:
    def typed(typing: Any, m: Any, at: Any, word: Any) -> Any:
        def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
            lanes, small = ir.VectorType(ir.IntType(64), LANES), ir.IntType(32)
            words = builder.load(builder.bitcast(builder.gep(args[0], [args[1]]), lanes.as_pointer()), align=8)
            first = builder.insert_element(lanes(None), args[2], small(0))
            copies = builder.shuffle_vector(first, first, ir.VectorType(small, LANES)(None))
            bits = builder.bitcast(builder.icmp_signed(relation, words, copies), ir.IntType(LANES))
            return builder.zext(bits, ir.IntType(64))

        return types.int64(_WORDS, types.int64, types.int64), lower

    return intrinsic(typed)


# (m, at, word): a bit for each of the LANES words from an address on, compared all at once and with no branch.
lanes_equal, lanes_from = _lanes_that_are("=="), _lanes_that_are(">=")


def _pointer_to(item: Any) -> Any:
    def point(context: Any, builder: Any, address: Any) -> Any:
        return builder.inttoptr(address, context.get_value_type(types.CPointer(item)))

    return _instruction(types.CPointer(item), types.int64)(point)


# An array that Python owns, from its machine address.
words_at, floats_at, singles_at = _pointer_to(types.int64), _pointer_to(types.float64), _pointer_to(types.float32)
uint8s_at, uint32s_at = _pointer_to(types.uint8), _pointer_to(types.uint32)
