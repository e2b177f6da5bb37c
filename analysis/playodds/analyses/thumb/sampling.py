"""Find rules by playing them: note the choices that they come to, ask an expert, and choose the rules anew."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from playodds.analyses.thumb.cues import Sample
from playodds.analyses.thumb.fitting import Table, fitted
from playodds.analyses.thumb.rules import Rules
from playodds.engines.simulate.scripts import Player, Remembering
from playodds.model.scripts.preview import preview
from playodds.model.scripts.state import Position, State, copied, fields_of, marks_of, with_marks
from playodds.model.scripts.strategies import by_seat
from playodds.model.scripts.veils import VeiledState, referee_behind
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.messages import Message

_OPTIONS = 8_000, 40_000  # to note in each round
_FEWEST_IN_A_GAME = 30  # a game counts for so many, even with fewer
_OFTEN = 20  # a small game is known once its choices have come up so many times each
_MOST_TURNS, _MOST_STEPS = 1000, 50  # a step is a call or a choice within a turn

SEEKING = Message("Looking for tips")


class Choice(NamedTuple):
    position: Position
    trail: list[int]
    seat: int
    options: int
    together: int
    knowledge: int | None
    """The chooser's key, for an expert who remembers."""


class Advice(NamedTuple):
    gains: Array
    """What each option gains the chooser."""
    mix: Array | None = None
    """Their chances, in a game in which a seat may have to mix."""
    is_needed: bool = False
    """Whether the mix is there to keep the others guessing, and is no mere doubt."""


Expert = Callable[[Choice], Advice]


def rules_for(
    game: Any, expert: Expert, least_gain: float, seed: int, stakes: Sequence[float], remembers: bool
) -> tuple[list[Rules], float]:
    """Rules that each save `least_gain` in a game, and the calls of `play` that a game takes.

    The expert plays the first round, and the rules so far the others. What it costs to leave the expert's mixes shows
    only in play, so there are rules for each of `stakes`: a guess at what that costs random choices in a game.
    `remembers` says whether the expert goes by all that a seat has seen.
    """

    def fitted_for(stake: float) -> Rules:
        distance = sum(table.distance_of_random() for table in tables) if stake else 0
        for table in tables:
            table.fidelity = distance and stake * notes.games / distance
        return fitted(tables, least_gain * notes.games) if tables else Rules()

    rules, found = Rules(), []
    notes = _Notes(game, expert, np.random.default_rng(seed), remembers)
    for options in clock.in_time_for(progress.steps(_OPTIONS, SEEKING())):
        with clock.share(1 / 2):
            notes.play(rules.tips if notes.games else None, options)
        tables = [Table(game, samples) for samples in notes.by_choice.values()]
        found.append(rules := fitted_for(stakes[0]))
        if sum(table.losses(rules.rules).sum() for table in tables) <= least_gain * notes.games:
            break  # no other rule could earn its place
    if len(stakes) > 1:
        found += map(fitted_for, clock.in_time_for(stakes[1:], 0))
    return list(dict.fromkeys(found if len(stakes) > 1 else [rules])), notes.calls / notes.games


class _Notes:
    """Where a seat ends a turn that could go on, the turn is first played on without it, only for the notes.
    Else a rule that stops later could not be judged."""

    def __init__(self, game: Any, expert: Expert, dice: np.random.Generator, remembers: bool = False) -> None:
        self.by_choice: dict[str, list[Sample]] = {}
        self.games = self.calls = 0
        player = Remembering if remembers else Player
        self._expert, self._player = expert, player(game, by_seat(game, self._choose), None, dice.random)
        if isinstance(self._player, Remembering):
            self._player.followed = [*range(game.players)]
        self._stop: tuple[Position, list[int]] | None = None
        self._in_this_turn: list[Sample] = []

    def play(self, strategy: Any, options: int) -> None:
        """Note so many options in whole games. All seats play this strategy, or without one as the expert does."""
        self._strategy, self._options, self._noted, self._distinct = strategy, 0, 0, set[int]()
        for _ in clock.in_time_for(range(options // _FEWEST_IN_A_GAME)):
            position, self.games = self._player.start, self.games + 1
            for _ in range(_MOST_TURNS):
                position = self._turn(position)
                if self._player.winners is not None:
                    break
            if self._options >= options or (self._noted > _OFTEN * (len(self._distinct) + 1)):
                break

    def _turn(self, position: Position) -> Position:
        self._in_this_turn, self._stop = [], None
        for _ in range(_MOST_STEPS):
            position, self.calls = self._player.call(position), self.calls + 1
            if self._player.ends_turn:
                break
        if self._stop:
            position, self._player.forced = self._stop
            return self._player.call(position)
        return position

    def _choose(self, s: State, turn: Any, options: list[Any]) -> Any:
        referee = referee_behind(turn)
        position, trail = referee.position, referee._trail_before_strategy
        knowledge = referee.knowledge_key(turn.seat) if isinstance(referee, Remembering) else None
        advice = self._expert(Choice(position, trail, turn.seat, len(options), referee.together, knowledge))
        sample = self._sample(referee, options, advice)
        if any(sample.stops) or not self._stop:
            self.by_choice.setdefault(turn.choice, []).append(sample)
            self._in_this_turn.append(sample)
            self._distinct.add(knowledge or hash((*position, *trail)))
            self._options, self._noted = self._options + len(options), self._noted + 1
        if self._strategy:
            taken = options.index(self._strategy(s, turn, options))
        else:
            taken = _least(turn, sample.regrets) if advice.mix is None else referee.by_weight(advice.mix)
        if sample.stops[taken] and len(self._in_this_turn) < _MOST_STEPS:
            self._stop = self._stop or (position, [taken, *reversed(trail)])
            taken = _least(turn, np.where(sample.stops, np.inf, sample.regrets))
        return options[taken]

    def _sample(self, turn: Any, options: list[Any], advice: Advice) -> Sample:
        follows = any(any(each.stops) for each in self._in_this_turn if each.turn.choice == turn.choice)
        seen = SimpleNamespace(rolled=copied(turn.rolled), choice=turn.choice, game=turn.game)
        is_blind = turn.secrets or turn.together
        previews = [None if is_blind else preview(turn, index) for index in range(len(options))]
        ends = [then is not None and then.ends_turn for then in previews]
        stops = [False] * len(ends) if all(ends) else ends
        state = with_marks(copied(fields_of(turn.state)), marks_of(turn.state))
        state = VeiledState(state, turn.seat) if turn.secrets else state
        regrets, mix = advice.gains.max() - advice.gains, np.zeros(len(ends)) if advice.mix is None else advice.mix
        return Sample(state, seen, turn.seat, options, previews, regrets, stops, follows, mix, advice.is_needed)


def _least(turn: Any, regrets: Array) -> int:
    return turn.roll(np.flatnonzero(regrets == regrets.min()).tolist())
