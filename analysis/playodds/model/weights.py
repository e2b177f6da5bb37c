"""From the weights that a turn yields, or that a script draws by, to chances that sum to 1.

Weights that are all ints count equally likely faces. In a turn, any others are probabilities.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import Any

from playodds.support.messages import Message, local_digits

SUM_TOLERANCE = 1e-5
LARGEST_RESIDUE = 1e-14
SMALLEST_CHANCE = 1e-307
"""In floats, a smaller chance is raised to this one, so that what is possible stays possible."""
SMALLEST_RESIDUE = 1e-27
FEW_BITS = 30  # of a float's 53

ROUNDED = Message(
    "has the weight {number}, which is a rounded float, and no simple fraction. For exact fractions, write weights "
    "as ints, as Fraction or as Decimal."
)
NO_OUTCOME = Message("has no outcome. Yield a weight above 0 with a next state or Finished.")
BAD_SUM = Message(
    "has probabilities that sum to {total}. Make them sum to 1, or use only ints, which count equally likely faces."
    " The weight comes before the next state."
)


class BadWeights(Exception):
    """Its text ends a sentence that begins with the turn or the draw."""


def is_weight(weight: Any) -> bool:
    """A finite number of 0 or more, or a float that may be below 0 only by rounding."""
    if type(weight) is int:
        return weight >= 0
    if isinstance(weight, Decimal):
        return weight.is_finite() and weight >= 0
    if isinstance(weight, float):
        return -LARGEST_RESIDUE <= weight < math.inf
    return isinstance(weight, Real) and 0 <= weight < math.inf  # type: ignore[operator]


def may_be_residue(weight: Any) -> bool:
    """Whether a weight looks like what rounding leaves of a difference such as 1 - 0.7 - 0.3.

    Such a residue is tiny, and has few binary digits, since the others have cancelled. 1e-20 has all 53.
    """
    if not isinstance(weight, float) or not -LARGEST_RESIDUE <= weight <= LARGEST_RESIDUE:
        return False
    return weight < 0 or (weight > SMALLEST_RESIDUE and _has_few_bits(weight))


def without_rounding(weights: Sequence[Any]) -> list[Any]:
    """With 0 for each residue. Beside weights that floats hold exactly, such as 0.5, a positive one was meant.

    >>> without_rounding([0.7, 0.3, 1 - 0.7 - 0.3]), without_rounding([0.7, 0.3, 1e-20])
    ([0.7, 0.3, 0], [0.7, 0.3, 1e-20])
    """
    rounded = any(isinstance(weight, float) and not _has_few_bits(weight) for weight in weights)
    return [0 if may_be_residue(weight) and (rounded or weight < 0) else weight for weight in weights]


def float_chances(weights: Sequence[Any], copies: Sequence[int]) -> list[float]:
    """The chance of each outcome, which was yielded `copies` times with its weight. All pass `is_weight`."""
    weights = without_rounding(weights)
    if all(type(weight) is float or weight == 0 for weight in weights):
        amounts: list[Any] = [float(weight) * times for weight, times in zip(weights, copies, strict=True)]
    else:
        amounts = [_as_it_is(weight) * times for weight, times in zip(weights, copies, strict=True)]
    total = _checked_total(weights, amounts)
    return [max(SMALLEST_CHANCE, float(amount / total)) if amount else 0.0 for amount in amounts]


def exact_chances(weights: Sequence[Any], copies: Sequence[int]) -> list[Fraction]:
    """As `float_chances`, with no rounding."""
    weights = without_rounding(weights)
    amounts = [as_fraction(weight, exactly=True) * times for weight, times in zip(weights, copies, strict=True)]
    total = _checked_total(weights, amounts)
    return [amount / total for amount in amounts]


def as_fraction(number: Any, exactly: bool = False) -> Fraction:
    """The fraction that a user meant. A float that suggests none is taken as it prints, or if `exactly` refused.

    >>> [str(as_fraction(number)) for number in (0.1, 1 / 6, 1 - 0.7)]
    ['1/10', '1/6', '3/10']
    """
    if isinstance(number, Rational | Decimal):
        return Fraction(_as_it_is(number))
    # A float32 prints as it was typed, and adding 0 makes a number of numpy's True.
    typed = float(number if isinstance(number, float) else str(number + 0))
    if (meant := _meant(typed)) is None and exactly:
        raise BadWeights(ROUNDED(number=repr(number)))
    return Fraction(repr(typed)) if meant is None else meant


@lru_cache(4096)
def _meant(number: float) -> Fraction | None:
    written, held, size = Decimal(repr(number)), Fraction(number), abs(number)
    digits = len(written.normalize().as_tuple().digits)
    if digits <= 12:
        return Fraction(written)
    if _has_few_bits(number):
        return held
    # Products and quotients err by a few last digits of their own, and differences by those of 1.
    for largest_denominator, error in ((1e6 / math.sqrt(size), 1e-15 * size), (1e6, 4e-16)):
        simple = held.limit_denominator(max(1, int(largest_denominator)))
        if simple and abs(simple - held) <= error:
            return simple
    return Fraction(written) if digits <= 15 else None


def _checked_total(weights: Sequence[Any], amounts: Sequence[Any]) -> Any:
    total = sum(amounts)
    if not total:
        raise BadWeights(NO_OUTCOME())
    if abs(total - 1) > SUM_TOLERANCE and not all(isinstance(weight, Integral) for weight in weights):
        raise BadWeights(BAD_SUM(total=local_digits(f"{float(min(total, 1e308)):.6g}")))
    return total


def _as_it_is(weight: Any) -> int | Fraction:
    if isinstance(weight, int | Integral):
        return int(weight)
    if type(weight) is Fraction:
        return weight
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    return Fraction(weight if isinstance(weight, Decimal) else float(weight))


def _has_few_bits(number: float) -> bool:
    return (math.frexp(number)[0] * 2**FEW_BITS).is_integer()
