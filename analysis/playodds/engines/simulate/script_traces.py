"""Single games of a script, kept turn by turn."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any, NamedTuple

from playodds.engines.graph.policy_table import PolicyTable, choice_key
from playodds.engines.simulate.scripts import Remembering
from playodds.model import hooks
from playodds.model.played import Ask, Pending, Played, Step, Worths
from playodds.model.scripts import mistakes
from playodds.model.scripts.noting import Noting
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.model.story import Scores

Dice = Callable[[], float]


class Asked(NamedTuple):
    """Where a person has to choose."""

    position: Position
    trail: tuple[int, ...]
    options: int
    key: int
    knowledge: int
    """Its key in a table `by_knowledge`."""


Valuer = Callable[[Asked], Worths | None]


class Narrator(Noting, Remembering):
    """Plays one game at a time. Strategies have dice of their own, so the same seed rolls alike against any.

    `people` are the seats to ask, each with what values its options.
    """

    def __init__(
        self, game: Script, strategies: Strategies, policy: PolicyTable | None, people: Mapping[int, Valuer] = {}
    ) -> None:
        self._watch, self._people, self._scores_of = Watch(game, strategies), people, hooks.method(game, "scores")
        super().__init__(game, strategies, policy, lambda: self._dice())
        if self.secrets:
            self.followed = sorted({*self.followed, *people})
        self._rolled_out: dict[tuple[float, ...], int] = {}

    def turns(self, seed: int, ask: Ask | None = None) -> Iterator[Played]:
        """As `Host.turns`."""
        return self.turns_by(Random(2 * seed).random, Random(2 * seed + 1).random, ask)

    def turns_by(self, dice: Dice, strategies_dice: Dice, ask: Ask | None = None) -> Iterator[Played]:
        self._dice, self._strategies_dice = dice, strategies_dice
        self._ask_person, self.tells = ask, ask is not None
        self._earlier: list[Step] = []
        self._scores: list[Scores] = [self.scores_at(self.start)] if self._scores_of else []
        self._reached, self.winners, self.state = self.start, None, self.layout.state_at(self.start)
        if self.start == self.layout.unset:
            self.call(self.start)
        yield self._played(None)
        since_luck = {self._reached}
        while self.winners is None:
            seat, self._was_open = self._reached[-1], False
            self.play_game(self._reached, 1)
            if self._was_open:
                since_luck.clear()
            is_endless = self.winners is None and self._reached in since_luck
            since_luck.add(self._reached)
            if self.winners is not None or is_endless:
                self._watch.check(mistakes.origin(self.layout, self.position))
            yield self._played(seat)
            if is_endless:
                return

    def call(self, position: Position) -> Position:
        self._reached = super().call(position)
        if not (self.ends_turn or self.in_setup):
            self.note_look()
        self._earlier += self.steps
        if self.trail:
            self._was_open = True
        if self._scores_of:
            try:
                self._scores.append(tuple(self._scores_of(self.state)))
            except Exception as error:
                raise mistakes.in_play(self.game, self.strategies, self.layout, position, error) from error
        return self._reached

    def _played(self, seat: int | None) -> Played:
        """The turn that has just ended."""
        steps, scores, self._earlier, self._scores = tuple(self._earlier), tuple(self._scores), [], []
        return Played(seat, steps, self.state, self._reached if self.winners is None else None, self.winners, scores)

    def pick(self, options: list[Any], seat: int) -> int:
        dice, self._dice = self._dice, self._strategies_dice
        try:
            return super().pick(options, seat)
        finally:
            self._dice = dice

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self._ask_person and seat in self._people:
            so_far = Played(self.seat, (*self._earlier, *self.steps), deepcopy(self.state), None)
            in_the_open = choice_key(self.position, self.trail, seat, self.together)
            knowledge = self.knowledge_key(seat) if self.secrets else 0
            asked = Asked(self.position, tuple(self.trail), len(options), in_the_open, knowledge)
            worths = partial(self._people[seat], asked)
            offered = tuple(deepcopy(options))
            return self._ask_person(Pending(seat, self.choice, offered, so_far, worths, bool(self.together)))
        if self.strategies[seat].kind is not Kind.ROLLOUTS or not self._people:
            return super().open_choice(options, seat)
        # These are slow, and a person's game is played anew after each choice.
        key = (self._dice(), *self.position, *self.trail)
        if key not in self._rolled_out:
            self._dice = Random(key[0]).random
            self._rolled_out[key] = super().open_choice(options, seat)
        return self._rolled_out[key]
