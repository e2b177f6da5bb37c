"""Read what `start` and `turn` give, or raise an error that names the state and the fix."""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, compress, islice
from typing import Any, TypeVar

from playodds.model import weights
from playodds.model.game import Finished, Game, winning_seats
from playodds.support.budget import Budget
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message, grouped

Chance = TypeVar("Chance", float, Fraction)

MOST_OUTCOMES = 20_000_000  # in one turn, unless the user insists; nine dice have ten million
_BLOCK = 10_000  # outcomes that are read at a time
_BYTES_PER_OUTCOME = 600

BAD_START = Message("start() gives {state}. Give the state before the first turn.")
START_GIVES = Message("start() gives")
LEADS_TO = Message("{turn} leads to")
THE_TURN = Message("The turn from state {state}")
RETURNS = Message("{turn} returns {given}. Yield (weight, next state) for each outcome.")
ENDLESS_OUTCOMES = Message(
    "{turn} has yielded {most} outcomes, and may never stop. Yield each way that one turn can go, once, with its "
    "weight."
)
IF_IT_STOPS = Message("If it does stop, add --insist (in Python, insist=True)")
NO_PAIR = Message("{turn} yields {pair}. Yield pairs: weight, next state or Finished.")
BAD_WEIGHT = Message(
    "{turn} has the weight {weight}. A weight is a finite number of 0 or more, and comes before the next state."
)
FINISHED_UNCALLED = Message("{turn} yields the class Finished. Call it: Finished(seat), or Finished().")

UNHASHABLE = Message(
    "{origin} the state {state}, which is not hashable. Use tuples, frozensets or frozen dataclasses in place of "
    "lists, sets and dicts."
)


def checked_start(state: Any) -> Hashable:
    _require_hashable(state, START_GIVES())
    if isinstance(state, Finished):
        raise InputError(BAD_START(state=state))
    return state


def read_turn(game: Game, state: Any, budget: Budget) -> list[tuple[float, Any]]:
    """Each possible outcome of one turn: its chance, and the next state or `Finished`. The chances sum to 1."""
    return _read(game, state, budget, weights.float_chances)


def read_ends(game: Game, state: Any) -> list[tuple[float, Finished]]:
    """Each way that an explored turn ends the game, with its chance. Unlike `read_turn`, it keeps equal ends apart,
    since their scores may differ."""
    outcomes = list(game.turn(state))
    total = sum(weight for weight, _ in outcomes)
    return [(float(weight / total), end) for weight, end in outcomes if weight and isinstance(end, Finished)]


def read_turn_exactly(game: Game, state: Any, budget: Budget) -> list[tuple[Fraction, Any]]:
    """As `read_turn`, with no rounding."""
    return _read(game, state, budget, weights.exact_chances)


def weigh_turn(game: Game, state: Any, budget: Budget) -> tuple[Sequence[float], Sequence[Any]]:
    """For playing: weights above 0, of any sum, and their outcomes. It is quick, and leaves the outcomes unchecked."""
    given = game.turn(state)
    try:
        typed, targets = zip(*islice(given, _BLOCK), strict=True)
        amounts = array("d", typed)
        if 0 in amounts:
            amounts, targets = array("d", filter(None, amounts)), tuple(compress(targets, amounts))
        is_usual = min(amounts) > weights.LARGEST_RESIDUE and len(typed) < _BLOCK
        if is_usual and (abs(sum(amounts) - 1) <= weights.SUM_TOLERANCE or type(sum(typed)) is int):
            return amounts, targets
    except (TypeError, ValueError, OverflowError):
        pass  # the careful reading says what is wrong
    chances, targets = zip(*read_turn(game, state, budget), strict=True)
    return chances, targets


def turn_from(state: Any) -> str:
    """How an error begins."""
    return THE_TURN(state=shown(state))


def _read(
    game: Game, state: Any, budget: Budget, chances_of: Callable[[Sequence[Any], Sequence[int]], list[Chance]]
) -> list[tuple[Chance, Any]]:
    pairs, copies = _pairs(game, state, budget)
    try:
        chances = chances_of([weight for weight, _ in pairs], copies)
    except weights.BadWeights as mistake:
        raise InputError(f"{turn_from(state)} {mistake}") from None
    possible = [(chance, target) for chance, (_, target) in zip(chances, pairs, strict=True) if chance]
    for _, target in possible:
        if isinstance(target, Finished):
            winning_seats(target, game.players, state)
    return possible


def _pairs(game: Game, state: Any, budget: Budget) -> tuple[list[Any], list[int]]:
    """What the turn yields, and how often. In a long turn equal pairs are merged as they come, to spare memory."""
    given = game.turn(state)
    if not isinstance(given, Iterable):
        raise InputError(RETURNS(turn=turn_from(state), given=shown(given)))
    outcomes = iter(given)
    first = list(islice(outcomes, _BLOCK))
    _require_pairs(first, game, state)
    if len(first) < _BLOCK:
        return first, [1] * len(first)
    counts: Counter[Any] = Counter()
    for number, block in enumerate(chain([first], iter(lambda: list(islice(outcomes, _BLOCK)), []))):
        try:
            counts.update(Counter(block))
        except TypeError:  # lists for pairs, or a mistake
            _require_pairs(block, game, state)
            counts.update(map(tuple, block))
        budget.require(turn_from(state), len(counts) * _BYTES_PER_OUTCOME)
        if number * _BLOCK >= MOST_OUTCOMES and not budget.insists:
            raise InputError(
                ENDLESS_OUTCOMES(turn=turn_from(state), most=grouped(MOST_OUTCOMES)),
                remedy=IF_IT_STOPS(),
                needs_flag=True,
            )
    _require_pairs(counts, game, state)
    return list(counts), list(counts.values())


def _require_pairs(pairs: Iterable[Any], game: Game, state: Any) -> None:
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(NO_PAIR(turn=turn_from(state), pair=shown(pair)))
        weight, target = pair
        if not weights.is_weight(weight):
            raise InputError(BAD_WEIGHT(turn=turn_from(state), weight=shown(weight)))
        if target is Finished:
            raise InputError(FINISHED_UNCALLED(turn=turn_from(state)))
        try:
            hash(target)
        except TypeError:
            if isinstance(target, Finished):
                winning_seats(target, game.players, state)
            _require_hashable(target, LEADS_TO(turn=turn_from(state)))


def _require_hashable(state: object, origin: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(UNHASHABLE(origin=origin, state=shown(state))) from None
