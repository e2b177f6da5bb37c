"""A network with one hidden layer: its estimate for the features in the log, and how it learns from lessons."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.native import (
    Memory,
    Native,
    called_through,
    floats_at,
    helper,
    singles_at,
    uint32s_at,
    words_at,
)

_LAYER = ir.VectorType(ir.FloatType(), r.UNITS)
_LEAK = 1 / 16
_LARGEST_AMOUNT, _LARGEST_ODDS = 4.0, 16.0
_WORK, _WORK_TO_LEARN = 20, 14  # for each output, and for each feature
_WORK_OF_AN_OPTION = 50
_WORTH_WEIGHT = 0.3  # how much an error in an option's worth counts beside its mix, which has the same weights


def _on_layers(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """An operation on UNITS floats at once. Each whole number among its parameters is the machine address of such."""

    def declare(write: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
            given = [builder.inttoptr(arg, _LAYER.as_pointer()) if arg.type == ir.IntType(64) else arg for arg in args]
            return write(builder, *given) or context.get_dummy_value()

        def typed(typing: Any, first: Any, second: Any, third: Any) -> Any:
            return result(*parameters), lower

        return intrinsic(typed)

    return declare


def _shuffled(builder: Any, layer: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(layer, layer, ir.VectorType(ir.IntType(32), len(places))(places))


@_on_layers(types.none, types.int64, types.int64, types.float32)
def _add(builder: Any, target: Any, source: Any, times: Any) -> None:
    copies = _shuffled(builder, builder.insert_element(_LAYER(None), times, ir.IntType(32)(0)), [0] * r.UNITS)
    product = builder.fmul(builder.load(source, align=4), copies)
    builder.store(builder.fadd(builder.load(target, align=4), product), target, align=4)


@_on_layers(types.none, types.int64, types.int64, types.int64)
def _rectify(builder: Any, target: Any, source: Any, signs: Any) -> None:
    values, is_on = builder.load(source, align=4), builder.fcmp_ordered(">", builder.load(signs, align=4), _LAYER(None))
    builder.store(builder.select(is_on, values, builder.fmul(values, _LAYER([_LEAK] * r.UNITS))), target, align=4)


@_on_layers(types.float32, types.int64, types.int64, types.float32)
def _dot(builder: Any, one: Any, other: Any, plus: Any) -> Any:
    """Summed in a fixed order, so that every processor gets the same."""
    sums, width = builder.fmul(builder.load(one, align=4), builder.load(other, align=4)), r.UNITS
    while width := width // 2:
        sums = builder.fadd(*(_shuffled(builder, sums, [*range(first, first + width)]) for first in (0, width)))
    return builder.fadd(builder.extract_element(sums, ir.IntType(32)(0)), plus)


@helper
def _amount(b: Memory, place: int) -> float:
    scaled = singles_at(b[r.LOG_AMOUNTS])[place] * singles_at(b[r.SCALES])[uint32s_at(b[r.LOG_ROWS])[place]]
    return max(-_LARGEST_AMOUNT, min(_LARGEST_AMOUNT, scaled))


@helper
def layer(b: Memory, number: int) -> int:
    """The machine address of one of five to work in. The first holds zeros."""
    return b[r.LAYERS] + number * r.ROW_BYTES


@helper
def add_up(b: Memory, target: int, source: int, first: int, last: int) -> None:
    """One layer becomes another, plus the weights of these features in the log."""
    for word in range(r.ROW_BYTES // 8):
        words_at(target)[word] = words_at(source)[word]
    weights, rows = b[r.WEIGHTS], uint32s_at(b[r.LOG_ROWS])
    for place in range(first, last):
        _add(target, weights + r.ROW_BYTES * np.int64(rows[place]), _amount(b, place))


@helper
def _output(b: Memory, view: int, index: int) -> int:
    """The number of the output for an entry of an estimate. Seats count from the one that looks."""
    players, seat = b[r.PLAYERS], view >> 1
    place = index if index == players else index - seat + players * (index < seat)
    return (view & 1 if b[r.ROTATES] else view) * (players + 1) + place


@helper
def _is_share(b: Memory, index: int) -> bool:
    return index < b[r.PLAYERS] and b[r.FOR_POINTS] == 0


@helper
def entry(b: Memory, hidden: int, view: int, index: int) -> float:
    """Of the estimate for a rectified layer."""
    weights = b[r.OUTPUTS] + 4 * r.OUTPUT_WIDTH * _output(b, view, index)
    total = _dot(hidden, weights, singles_at(weights)[r.UNITS])
    b[r.WORK] += _WORK
    if _is_share(b, index):
        return 1 / (1 + math.exp(-max(-_LARGEST_ODDS, min(_LARGEST_ODDS, total))))
    return total * floats_at(b[r.SPREADS])[index]


@helper
def gained(b: Memory, index: int) -> float:
    """What the probe has reported already, of one entry of an estimate."""
    if index == b[r.PLAYERS]:
        return b[r.ENDS_TURN]
    points, side = 0, words_at(b[r.SIDES])[index]
    for seat in range(b[r.PLAYERS] * b[r.FOR_POINTS]):
        points += words_at(b[r.POINTS])[seat] * (side >> seat & 1)
    return points


@helper
def rectify(hidden: int) -> None:
    _rectify(hidden, hidden, hidden)


@helper
def leaning(b: Memory, seen: int, first: int, last: int) -> float:
    """The log odds of an option with these features, in a view that adds up to `seen`. It is left in layer 2."""
    add_up(b, layer(b, 2), seen, first, last)
    rectify(layer(b, 2))
    b[r.WORK] += _WORK_OF_AN_OPTION
    return _dot(layer(b, 2), b[r.LEANING], 0.0)


@helper
def soften(b: Memory, count: int) -> None:
    """Turn the log odds in CHANCES into chances."""
    chances, top, total = floats_at(b[r.CHANCES]), -np.inf, 0.0
    for option in range(count):
        top = max(top, chances[option])
    for option in range(count):
        chances[option] = math.exp(max(-_LARGEST_ODDS, chances[option] - top))
        total += chances[option]
    for option in range(count):
        chances[option] /= total


@helper
def _fit_outputs(b: Memory, lesson: int, view: int, hidden: int, slope: int) -> None:
    """Towards the lesson's targets. `slope` becomes that of the rectified layer."""
    reals, width, size = floats_at(b[r.ITSELF]), b[r.PLAYERS] + 1, _dot(hidden, hidden, 1.0)
    add_up(b, slope, layer(b, 0), 0, 0)
    for index in range(width):
        error = floats_at(b[r.TARGETS])[lesson * width + index] - entry(b, hidden, view, index)
        error = max(-1.0, min(1.0, error / floats_at(b[r.SPREADS])[index]))
        output, squares = _output(b, view, index), singles_at(b[r.OUTPUT_SQUARES])
        weights = b[r.OUTPUTS] + 4 * r.OUTPUT_WIDTH * output
        _add(slope, weights, error * (reals[r.TURNS_WEIGHT] if index == width - 1 else 1.0))
        squares[output] += error * error * size
        change = reals[r.OUTPUT_RATE] * error / math.sqrt(squares[output])
        _add(weights, hidden, change)
        singles_at(weights)[r.UNITS] += change


@helper
def _fit_weights(b: Memory, first: int, last: int, slope: int, pace: float) -> None:
    """Of these features in the log."""
    size, rate, squares = _dot(slope, slope, 0.0), np.float32(pace), singles_at(b[r.SQUARES])
    for place in range(first, last):
        row, amount = np.int64(uint32s_at(b[r.LOG_ROWS])[place]), np.float32(_amount(b, place))
        squares[row] += amount * amount * size
        _add(b[r.WEIGHTS] + r.ROW_BYTES * row, slope, rate * amount / math.sqrt(squares[row]))
    b[r.WORK] += _WORK_TO_LEARN * (last - first)


@called_through(r.LEARN_TO_MIX)
def _learn_to_mix(b: Memory, lesson: int, at: int) -> None:
    """A policy gradient: an option gets likelier if the game then went better than estimated. A bonus for entropy keeps
    the others in play."""
    reals, decision, chances = floats_at(b[r.ITSELF]), words_at(at), floats_at(b[r.CHANCES])
    seen, hidden, slope, slopes = layer(b, 1), layer(b, 2), layer(b, 3), layer(b, 4)
    count, cuts, view = decision[r.OFFERED], words_at(at + 8 * r.OPTIONS_BEGIN), words_at(b[r.VIEWS])[lesson]
    errors, entropy = floats_at(b[r.ERRORS] + 8 * lesson * (b[r.PLAYERS] + 1)), 0.0
    gain = reals[r.GAIN_SCALE] * (reals[r.PER_VALUE] * errors[view >> 1] + reals[r.PER_TURN] * errors[b[r.PLAYERS]])
    add_up(b, seen, layer(b, 0), decision[r.VIEW_BEGINS], cuts[0])
    add_up(b, slopes, layer(b, 0), 0, 0)
    for option in range(count):
        chances[option] = leaning(b, seen, cuts[option], cuts[option + 1])
    soften(b, count)
    drift = math.log(chances[decision[r.TAKEN]] / floats_at(at)[r.ITS_CHANCE])
    gain -= reals[r.CAUTION] * max(-1.0, min(1.0, drift))
    for option in range(count):
        entropy -= chances[option] * math.log(chances[option])
    for option in range(count):
        leaning(b, seen, cuts[option], cuts[option + 1])
        add_up(b, slope, layer(b, 0), 0, 0)
        is_taken, chance = option == decision[r.TAKEN], chances[option]
        if is_taken:
            _fit_outputs(b, lesson, view + 1, hidden, slope)
            _add(slope, slope, _WORTH_WEIGHT - 1)
        push = gain * (is_taken - chance) - reals[r.TEMPERATURE] * chance * (math.log(chance) + entropy)
        _add(slope, b[r.LEANING], push)
        _rectify(slope, slope, hidden)
        _add(slopes, slope, 1.0)
        _fit_weights(b, cuts[option], cuts[option + 1], slope, reals[r.OPTION_RATE])
    _fit_weights(b, decision[r.VIEW_BEGINS], cuts[0], slopes, reals[r.VIEW_RATE])


def _learn(b: Memory) -> None:
    """One step of AdaGrad for each lesson, in the given ORDER."""
    hidden, slope = layer(b, 1), layer(b, 2)
    for step in range(b[r.LESSONS]):
        lesson = words_at(b[r.ORDER])[step]
        first, last = words_at(b[r.BOUNDS])[lesson], words_at(b[r.BOUNDS])[lesson + 1]
        cut = words_at(b[r.DECISIONS])[lesson]
        if cut >= 0:
            last = words_at(b[r.CUTS])[cut + r.VIEW_BEGINS]
            _learn_to_mix(b, lesson, b[r.CUTS] + 8 * cut)
        add_up(b, hidden, layer(b, 0), first, last)
        rectify(hidden)
        _fit_outputs(b, lesson, words_at(b[r.VIEWS])[lesson], hidden, slope)
        _rectify(slope, slope, hidden)
        _fit_weights(b, first, last, slope, floats_at(b[r.ITSELF])[r.RATE])


LEARN, LEARN_TO_MIX = Native(_learn), Native(_learn_to_mix)
