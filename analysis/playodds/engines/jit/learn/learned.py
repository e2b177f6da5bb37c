"""A learned player of one script, for its hosts to ask. Each learning is kept, in memory and on disk."""

import hashlib
import pickle
import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from playodds.engines.jit import cache
from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.judging import PICK
from playodds.engines.jit.learn.mind import Mind
from playodds.engines.jit.learn.survey import Survey, survey_of
from playodds.engines.jit.learn.training import Training, train
from playodds.engines.jit.machine import Machine
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import MOST_SEATS, GaveUp, Translation, translate
from playodds.engines.jit.trust import is_trusted, require_tested_numba, say_why_not
from playodds.model.aims import Aim
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.reach import functions_from, mentions
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import BrieflyLearnedName, Kind, LearnedName, Strategies, Strategy
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support import clock
from playodds.support.arrays import Array
from playodds.support.errors import InputError
from playodds.support.messages import Message

TOO_MANY_SEATS = Message("The strategy good is for {most} players at most.")

_MOST_REMEMBERED = 32
_remembered: OrderedDict[object, tuple[Training, clock.Call | None]] = OrderedDict()
"""With the call that it was cut short in, and which alone may use it."""
_learning = threading.Lock()


class Learned:
    """Any thread may ask. A choice is given by the position of its call, the trail that leads to it, and in
    `choose_together` the seat. The answers about it rest only on what that seat sees."""

    def __init__(self, game: Script, training: Training) -> None:
        self.game, self.training, self._threads = game, training, threading.local()
        self.games, self.in_python, self.slips = training.games, training.in_python, training.slips

    def __reduce__(self) -> tuple[Any, ...]:
        return Learned, (self.game, self.training)

    def mix(self, position: Position, trail: list[int], seat: int | None = None) -> list[int]:
        """A whole weight for each option. If the chooser knows all, one has 1 and the others 0."""
        mind = self._asked(position, trail, len(trail), seat)
        count, picked, whole = mind.memory[[r.JUDGED, r.PICKED, r.WHOLE]].tolist()
        return mind.arrays[r.PARTS][:count].tolist() if whole > 1 else [int(own == picked) for own in range(count)]

    def worths(self, position: Position, trail: list[int], seat: int | None = None) -> list[float]:
        """For each option, the chooser's share, or its points or the turns from the start of the call on."""
        mind = self._asked(position, trail, len(trail), seat)
        return mind.arrays[r.WORTHS][: mind.memory[r.JUDGED], int(self._aim is Aim.SPEED)].tolist()

    def shares(self, position: Position) -> tuple[float, ...] | None:
        """As a result lists them, between two calls, for one who sees everything. None under a score aim."""
        if self._aim.is_score:
            return None
        by_seat, sides = self._asked(position, [], r.LOOK).arrays[r.ESTIMATES][1], Sides.of(self.game)
        total = sum(by_seat[seats[0]] for seats in sides.seats)
        whole = total if self.training.always_won and len(sides) > 1 else max(total, 1)
        listed = Sides.listed(self.game).seats  # which part the share of a cooperative game among them
        return tuple(float(by_seat[seats[0]] / whole) * len(sides) / len(listed) for seats in listed)

    def mind(self, stop: Array) -> Mind:
        """A new one, for a compiled host."""
        return Mind(self.game, self.training.survey, self.training.network, self._translation, stop)

    @property
    def _aim(self) -> Aim:
        return self.training.survey.seats[0].aim

    @cached_property
    def _translation(self) -> Translation | None:
        return None if self.in_python else _translated(self.game, self.training.survey, self.training.expects_types)

    def _asked(self, position: Position, trail: list[int], forced: int, seat: int | None = None) -> Mind:
        if not hasattr(self._threads, "mind"):
            self._threads.mind = self.mind(np.zeros(1, np.uint8))
        mind: Mind = self._threads.mind
        mind.arrays[r.POSITION][: len(position)], mind.arrays[r.TRAIL][: len(trail)] = position, trail
        mind.memory[r.LENGTH], mind.memory[r.FORCED] = len(position), forced
        mind.memory[r.ASKED] = r.EVERYBODY if seat is None else seat
        try:
            mind.run(PICK)
        except GaveUp:  # Python takes the same steps, or finds the script's mistake
            self._threads.mind = Mind(
                self.game, self.training.survey, self.training.network, None, np.zeros(1, np.uint8)
            )
            return self._asked(position, trail, forced, seat)
        return mind


def with_learned(game: Script, strategies: Strategies) -> Strategies:
    """With a player for each seat that needs one. One that has learned a game like it plays on in this one."""
    players: dict[object, Learned] = {}
    for each in strategies:
        if each.kind is Kind.GOOD and (key := each.learned or each.practice) not in players:
            own = cast(Learned, each.learned or learned(game, each.aim, each.practice))
            players[key] = own if own.game is game else Learned(game, own.training)
    return tuple(
        _seated(each, players[each.learned or each.practice]) if each.kind is Kind.GOOD else each for each in strategies
    )


def _seated(strategy: Strategy, player: Learned) -> Strategy:
    is_brief = player.in_python and isinstance(strategy.name, LearnedName)
    return replace(strategy, learned=player, name=BrieflyLearnedName(strategy.name) if is_brief else strategy.name)


def seat_minds(host: Machine, register: int, strategies: Strategies, stop: Array) -> list[Mind]:
    """Point a register to the minds of a host's good seats. It must keep them, and mend their machines."""
    minds = {each: cast(Learned, each.learned).mind(stop) for each in set(strategies) if each.learned}
    for each, mind in minds.items():
        mind.memory[[r.WELL, r.BADLY]] = each.odds
    host.point(
        register, np.array([minds[each].memory.ctypes.data if each.learned else 0 for each in strategies], np.int64)
    )
    return list(minds.values())


def learned(game: Script, aim: Aim, practice: float = 1) -> Learned:
    if game.players > MOST_SEATS:
        raise InputError(TOO_MANY_SEATS(most=MOST_SEATS))
    Watch(game, ())  # refuses a script with dice of its own
    survey = survey_of(game, aim)
    translation = _translated(game, survey)
    if not translation and not aim.is_score:  # perhaps only `scores` does not compile
        plain = replace(survey, seats=tuple(replace(each, wants_score=False) for each in survey.seats))
        survey, translation = (plain, found) if (found := _translated(game, plain)) else (survey, None)
    source = cache.source_key(__name__)
    key = _rules(game, translation), survey.digest, aim, float(practice), source
    with _learning:
        training, call = _remembered.pop(key, (None, None))
        if not training or not (training.is_whole or call is clock.current()):
            kept = cache.fetch(key) if source else None
            training = kept or _trained(game, survey, translation, practice)
            if source and not kept and training.is_whole:
                cache.keep(key, training)
        _remembered[key] = training, clock.current()
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.popitem(last=False)
    return Learned(game, training)


def _translated(game: Script, survey: Survey, expects_types: bool = True) -> Translation | None:
    with suppress(Unsupported):  # the host says why
        require_tested_numba()
        translation = translate(game, survey.seats, expects_types=expects_types)
        return translation if is_trusted(translation) else None
    return None


def _trained(game: Script, survey: Survey, translation: Translation | None, practice: float) -> Training:
    try:
        return train(game, survey, translation, practice)
    except GaveUp as obstacle:
        assert translation
        if translation.may_be_surprised(obstacle):
            return _trained(game, survey, _translated(game, survey, expects_types=False), practice)
        training = train(game, survey, None, practice)  # if the script is at fault, this says how
        say_why_not(game, obstacle)
        return training


def _rules(game: Script, translation: Translation | None) -> str:
    """A hash of all that the games depend on."""
    parts: list[Any] = [Sides.of(game), game.players]
    if translation:
        parts += *translation.sources.values(), translation.image.tobytes(), translation.start
    else:
        parts.append(game)
        for each in functions_from(game, [game.play, game.setup, getattr(game, "scores", None)]):
            named = [mention.value() for mention in mentions(game, each)]
            parts += _code(each.__code__), each.__defaults__, each.__kwdefaults__, *named, *map(_class_data, named)
    return hashlib.sha256(b"".join(map(_bytes, parts))).hexdigest()


def _code(code: Any) -> Any:
    constants = [_code(each) if isinstance(each, type(code)) else each for each in code.co_consts]
    return code.co_code, code.co_names, constants


def _class_data(value: Any) -> list[Any]:
    """A pickle has only the name of a class."""
    kinds = (value if isinstance(value, type) else type(value)).__mro__
    members = (each for kind in kinds for name, each in vars(kind).items() if not name.startswith("__"))
    return [each for each in members if isinstance(each, int | float | str | tuple | list | dict)]


def _bytes(value: Any) -> bytes:
    try:
        return pickle.dumps(value)
    except Exception:  # pickling can raise anything
        return repr(value).encode()
