"""How each seat of a script makes its choices."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Protocol

import numpy as np

from playodds.model.aims import Aim, aim_of
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message, grouped
from playodds.support.signatures import signature_of

ROLLOUTS = 20
MOST_ROLLOUTS = 1_000_000
MOST_PRACTICE = 1000

NOT_BY_SEAT = Message(
    "strategies has {count} entries, and players is {players}. Give one strategy for all, or one for each seat."
)
A_CHANCE = Message("The strategy {skill} is a chance of choosing well; give a number from 0 to 1.")
NEEDS_A_COUNT = Message("The strategy {word} needs a count from 1 to {most}: rollouts:50.")
NEEDS_AN_AMOUNT = Message(
    "The strategy {word} needs a number above 0, and {most} at most: good:3 learns 3 times as long."
)
WRONG_PARAMETERS = Message("{name} is not a strategy. A strategy takes (s, turn, options) and returns an option.")
A_NUMBER = Message("a number from 0 to 1")
A_FUNCTION = Message("a function (s, turn, options)")
UNKNOWN = Message("{given} is not a strategy.{suggestion} Give {known}.")


class Kind(Enum):
    BEST = "best"
    RANDOM = "random"
    LEARNER = "learner"
    ROLLOUTS = "rollouts"
    FUNCTION = "function"
    GOOD = "good"


class Learned(Protocol):
    """A player that has learned a script (see engines/jit/learn/)."""

    slips: Fraction

    def mix(self, position: tuple[int, ...], trail: list[int], seat: int) -> list[int]: ...


class LearnedName(str):
    """The name of the strategy good, which a script's own method or a function may have too."""


class BrieflyLearnedName(LearnedName):
    """Where the script does not compile."""


@dataclass(frozen=True)
class Strategy:
    kind: Kind
    name: str
    skill: Fraction = Fraction(0)
    """A learner's chance of doing what is best when all play best. For the kind GOOD, of doing what was learned."""
    practice: float = 1
    """For the kind GOOD: how long it learns."""
    learned: Learned | None = None
    """For the kind GOOD, once an engine has seated it."""
    playouts: int = 0
    """For rollouts: the random games played for each option."""
    function: Callable[..., Any] | None = None
    """Takes (s, turn, options). None for a method of the game, which `name` names."""
    aim: Aim = Aim.WIN
    """What it plays for, if it looks ahead. All seats have the same; likewise the next two."""
    wants_score: bool = False
    """Whether a script that never calls `turn.score` is to be scored by its `scores(s)` at the end."""
    wants_places: bool = False
    """Whether events are counted place by place. Otherwise `at` costs nothing."""

    @property
    def needs_solver(self) -> bool:
        return self.kind in (Kind.BEST, Kind.LEARNER)

    @property
    def shown(self) -> str | float:
        """As a result lists it: a name, or the number that was given."""
        return float(self.name) if self.name[0].isdigit() else self.name

    @property
    def odds(self) -> tuple[int, int]:
        """For the kind GOOD: those of the option that was learned, against any at random."""
        assert self.learned
        chance = (self.skill * (1 - self.learned.slips)).limit_denominator(10_000)
        return chance.numerator, chance.denominator - chance.numerator

    def chooser(self, game: Script) -> Callable[..., Any]:
        """For the kind FUNCTION: what to call with (s, turn, options)."""
        return self.function or getattr(game, self.name)


Strategies = tuple[Strategy, ...]
BEST = Strategy(Kind.BEST, "best")
RANDOM = Strategy(Kind.RANDOM, "random")
GOOD = Strategy(Kind.GOOD, LearnedName("good"), skill=Fraction(1))


def by_seat(game: Script, given: Any, aim: object = None, wants_score: bool = False) -> Strategies:
    """A strategy for each seat, from one for all, a list by seat, or text with commas. None means best."""
    if isinstance(given, str) and "," in given:
        given = given.strip("[] ").split(",")
    if not isinstance(given, list | tuple | np.ndarray):
        given = [BEST if given is None else given]
    if len(given) not in (1, game.players):
        raise InputError(NOT_BY_SEAT(count=len(given), players=game.players))
    aim, found = aim_of(game, aim), [_strategy(game, entry) for entry in given]
    aimed = (replace(each, aim=aim, wants_score=wants_score or aim.is_score) for each in found)
    return tuple(aimed) * (game.players // len(given))


def all_like(strategy: Strategy, strategies: Strategies) -> Strategies:
    """This one for every seat, with the same aim."""
    return tuple(replace(strategy, aim=each.aim, wants_score=each.wants_score) for each in strategies)


def copying_good(strategies: Strategies, practice: float = 1) -> Strategies:
    """With learners who copy good play, in place of best play."""
    return tuple(
        replace(each, kind=Kind.GOOD, practice=practice) if each.kind is Kind.LEARNER else each for each in strategies
    )


def all_play_good(strategies: Strategies) -> bool:
    """Whether the estimates of good hold for these seats."""
    return all(each.kind is Kind.GOOD and each.skill == 1 for each in strategies)


def looks_ahead(shown: str | float) -> bool:
    """Whether a strategy, as a result lists it, picks by what will follow from the whole state."""
    if isinstance(shown, str):
        return isinstance(shown, LearnedName) or shown.partition(":")[0] in ("best", "rollouts")
    return shown > 0


def methods_of(game: Script) -> list[str]:
    """The game's public methods that look like strategies: their last of three parameters is `options`."""
    names = [name for name, member in inspect.getmembers(type(game), callable) if not name.startswith("_")]
    return [name for name in names if _parameters(getattr(game, name))[2:] == ["options"]]


def _strategy(game: Script, given: Any) -> Strategy:
    if isinstance(given, Strategy):
        return given
    if isinstance(given, Real) and not isinstance(given, bool):
        return _learner(given)
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        _require_three(given, name)
        return Strategy(Kind.FUNCTION, name, function=given)
    text = given.strip(" '\"") if isinstance(given, str) else ""
    word = text.casefold()
    if word in ("best", "random"):
        return BEST if word == "best" else RANDOM
    if word.partition(":")[0].strip() == "rollouts":
        return _rollouts(word)
    if word.partition(":")[0].strip() == "good" and (isinstance(given, LearnedName) or not _has_own(game, text)):
        return _good(word)
    if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e-?\d+)?", word):
        return _learner(float(word))
    for name in (text, word.replace("-", "_")):
        if name != "play" and callable(method := getattr(game, name, None)):
            _require_three(method, name)
            return Strategy(Kind.FUNCTION, name)
    known = ["best", "good", "random", "rollouts", *methods_of(game)]
    raise InputError(
        UNKNOWN(
            given=shown(given),
            suggestion=suggestion(given, known),
            known=listed([*known, A_NUMBER(), A_FUNCTION()], "or"),
        )
    )


def _learner(skill: Any) -> Strategy:
    if not 0 <= skill <= 1:
        raise InputError(A_CHANCE(skill=shown(skill)))
    exact = Fraction(skill) if isinstance(skill, Rational) else Fraction(repr(float(skill)))
    return Strategy(Kind.LEARNER if exact else Kind.RANDOM, f"{float(skill):.12g}", skill=exact)


def _rollouts(word: str) -> Strategy:
    _, colon, count = word.replace(" ", "").partition(":")
    if colon and not (count.isdecimal() and 1 <= int(count) <= MOST_ROLLOUTS):
        raise InputError(NEEDS_A_COUNT(word=shown(word), most=grouped(MOST_ROLLOUTS)))
    return Strategy(Kind.ROLLOUTS, f"rollouts{colon}{count}", playouts=int(count or ROLLOUTS))


def _good(word: str) -> Strategy:
    _, colon, amount = word.replace(" ", "").partition(":")
    if colon and not (re.fullmatch(r"\d*\.?\d+", amount) and 0 < float(amount) <= MOST_PRACTICE):
        raise InputError(NEEDS_AN_AMOUNT(word=shown(word), most=grouped(MOST_PRACTICE)))
    return replace(GOOD, name=LearnedName(f"good{colon}{amount}"), practice=float(amount or 1))


def _has_own(game: Script, text: str) -> bool:
    """Whether a method of this name can be a strategy."""
    for name in text, text.casefold():
        with suppress(InputError):
            _require_three(getattr(game, name, lambda: None), name)
            return True
    return False


def _parameters(function: Callable[..., Any]) -> list[str]:
    try:
        return list(signature_of(function).parameters)
    except (TypeError, ValueError):
        return []


def _require_three(function: Callable[..., Any], name: str) -> None:
    try:
        signature_of(function).bind(None, None, None)
    except (TypeError, ValueError):
        raise InputError(WRONG_PARAMETERS(name=name)) from None
