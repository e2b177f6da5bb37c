"""What some random games in Python show of a script: how to read its lists, and where to guess."""

import ast
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import Any

import numpy as np

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.words import LIMIT
from playodds.model.aims import Aim
from playodds.model.scripts import mistakes
from playodds.model.scripts.reach import functions_of, mentions
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL, Referee, may_mix, secrets_of
from playodds.model.scripts.source import definition_of
from playodds.model.scripts.spelling import COLLECTIONS
from playodds.model.scripts.state import fields_of
from playodds.model.scripts.strategies import BEST, Strategies
from playodds.model.scripts.turn import Script
from playodds.support.arrays import Array
from playodds.support.errors import InputError

_CALLS, _CALLS_OF_A_GAME, _TRACED_CALLS = 1000, 400, 30
_MOST_PROBES = 300  # to look through a call, on average
_OUTCOMES = 12  # of luck that are tried between two choices, roughly
_MOST_DIVISORS = 3
_CLEARLY = 0.1  # of the changes of a list

Part = tuple[int, int]  # a field, and a depth within it


@dataclass(frozen=True, eq=False)
class Survey:
    seats: Strategies
    """For a probe. They want a score if the script's `scores` will do for one."""
    scores_fail: bool
    """Whether `scores` is of use only at the end of a game: it fails before, or would give secrets away."""
    has_secrets: bool
    mixes: bool
    """Whether any choice can be MIXED."""
    marks: tuple[int, ...]
    divisors: tuple[int, ...]
    manners: Array
    guesses: Array
    lines: int
    """Of Python, in a call."""
    digest: int
    """Of all that happened in those games."""


def site_of(referee: Referee, choices_before: int) -> int:
    name = referee.layout.spelling.code_of(referee.choice) or 0
    return (name * (r.LAST_SITE + 1) + min(choices_before, r.LAST_SITE)) % r.SITES


def survey_of(game: Script, aim: Aim) -> Survey:
    """Raises InputError for a mistake in the script."""
    if not (aim.is_score or secrets_of(game)):
        with suppress(InputError):  # `scores` is only a help here, and may give floats
            if not (survey := _Surveyor(game, aim, True).survey()).scores_fail:
                return survey
    return _Surveyor(game, aim, aim.is_score).survey()


class _Surveyor(Referee):
    def __init__(self, game: Script, aim: Aim, wants_score: bool) -> None:
        seats = (replace(BEST, aim=aim, wants_score=wants_score),) * game.players
        super().__init__(game, seats)
        self._dice, self._digest, self._scores_fail = random.Random(0), 0, bool(self.secrets)
        self._mixes = may_mix(game)
        self._lengths: dict[Part, set[int]] = defaultdict(set)
        self._changes: dict[Part, list[tuple[int, int]]] = defaultdict(list)  # the place that changed, and the mover
        self._probes: dict[int, list[float]] = defaultdict(list)

    def survey(self) -> Survey:
        calls = self._calls()
        lines = _lines_run(islice(calls, _TRACED_CALLS)) // _TRACED_CALLS
        for before, mover in islice(calls, _CALLS):
            for field, pair in enumerate(zip(before, fields_of(self.state).values(), strict=True)):
                self._compare(*pair, (field, 0), mover)
            probes = 1.0
            for site, options, outcomes in reversed(self._choices):
                probes = min(probes * options * outcomes, 1e9)
                self._probes[site].append(probes)
        manners = np.full((len(self.layout.example) + 2, r.DEPTHS), r.BY_PLACE, np.int64)
        for part, lengths in self._lengths.items():
            manners[part] = r.PILE if len(lengths) > 1 else r.BY_SEAT if self._follows_mover(part) else r.BY_PLACE
        guesses = [fmean(self._probes[site] or [0]) > _MOST_PROBES for site in range(r.SITES)]
        secrets, mixes = self.secrets, self._mixes
        marks = tuple(
            r.PRIVATE if name in secrets.private else r.HIDDEN if name in secrets.hidden else r.UNMARKED
            for name in self.layout.example
        )
        manners[np.flatnonzero(np.equal(marks, r.PRIVATE)), 0] = r.BY_SEAT
        return Survey(
            seats=self.strategies,
            scores_fail=self._scores_fail,
            has_secrets=bool(secrets),
            mixes=mixes,
            marks=marks,
            divisors=_divisors(self.game) if mixes else (),
            manners=manners,
            guesses=np.array(guesses, np.int64),
            lines=lines,
            digest=hash((self._digest, bool(secrets), marks)),
        )

    def _calls(self) -> Iterator[tuple[list[Any], int]]:
        """After each call, the fields and the mover that it began with."""
        while True:
            position = self.start
            for _ in range(_CALLS_OF_A_GAME):
                self._choices: list[list[int]] = []  # the site, the options, and the outcomes of luck up to the next
                position = self.call(position)
                self._try_scores()
                points = [amount for total, amount in self.noted if isinstance(total, int) and total >= 0]
                self._digest = hash((self._digest, position, self.winners or (), *points))
                before = self.state if self.in_setup else self.layout.state_at(self.position)
                yield list(fields_of(before).values()), self.seat
                if self.winners is not None:
                    break

    def _try_scores(self) -> None:
        if self._final_scores:
            try:
                self._score_all(self._final_scores(self.state))
            except Exception:
                self._scores_fail = True

    def _compare(self, before: Any, after: Any, part: Part, mover: int) -> None:
        if not isinstance(after, COLLECTIONS):
            return
        self._lengths[part] |= {len(after), -1} if isinstance(after, set | frozenset) else {len(after)}
        old, new = (
            [*each.values()] if isinstance(each, dict) else [*each]
            for each in (before if isinstance(before, COLLECTIONS) and len(before) == len(after) else after, after)
        )
        if len(new) == self.players:
            self._changes[part] += [(place, mover) for place in range(len(new)) if old[place] != new[place]]
        if part[1] < r.DEPTHS - 1:
            for pair in zip(old, new, strict=True):
                if isinstance(pair[1], COLLECTIONS):
                    self._compare(*pair, (part[0], part[1] + 1), mover)

    def _follows_mover(self, part: Part) -> bool:
        """Whether the place that changes is better foretold when counted from the mover."""
        changes = self._changes[part]
        places = Counter(place for place, _ in changes)
        from_mover = Counter((place - mover) % self.players for place, mover in changes)
        gain = max(from_mover.values(), default=0) - max(places.values(), default=0)
        return gain > _CLEARLY * len(changes)

    def evenly(self, count: int) -> int:
        self._note_luck(count)
        return self._dice.randrange(count)

    def by_weight(self, weights: list[Any]) -> int:
        self._note_luck(sum(map(bool, weights)))
        return self._dice.choices(range(len(weights)), [*map(float, weights)])[0]

    def open_choice(self, options: list[Any], seat: int) -> int:
        self._note_luck(1)
        self._mixes |= self.together > 0  # as in a library's function, whose code is not read
        self._choices.append([site_of(self, len(self._choices)), len(options), 1])
        return self._dice.randrange(len(options))

    def _note_luck(self, outcomes: int) -> None:
        if len(self.trail) >= MOST_ROLLS_IN_A_CALL:
            raise InputError(mistakes.ENDLESS_LUCK())
        for choice in self._choices[-1:]:
            choice[2] = min(choice[2] * outcomes, _OUTCOMES)


def _divisors(game: Script) -> tuple[int, ...]:
    """The numbers that the rules most often divide by, as in `card % 8`. The count of players only finds a seat."""
    found: Counter[int] = Counter()
    for function in functions_of(game, ()):
        named = {each.name: each.value() for each in mentions(game, function) if each.name != "self.players"}
        for node in ast.walk(definition_of(function) or ast.Pass()):
            match node:
                case ast.BinOp(_, ast.FloorDiv() | ast.Mod(), by) | ast.Call(ast.Name("divmod"), [_, by]):
                    value = by.value if isinstance(by, ast.Constant) else named.get(ast.unparse(by))
                    if type(value) is int and 1 < value < LIMIT:
                        found[value] += 1
    return tuple(value for value, _ in found.most_common(_MOST_DIVISORS))


def _lines_run(work: Iterator[object]) -> int:
    """A measure of its cost that is the same in every run."""
    lines, before = 0, sys.gettrace()

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        for _ in work:
            pass
    finally:
        sys.settrace(before)
    return lines
