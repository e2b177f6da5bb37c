"""The strategy rollouts: try each option in random games.

With secrets, those games go on from *guesses*. A guess is a position made from the chooser's view by a `Guesser`, and a
trail that leads from there past the same observations to the same choice. Nothing else comes from the true game.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from playodds.engines.simulate.random_play import RandomPlay
from playodds.model.aims import Aim
from playodds.model.scripts import arguments
from playodds.model.scripts.guesses import Guesser
from playodds.model.scripts.state import Position, State, copied, fields_of
from playodds.model.scripts.strategies import RANDOM, Strategies, all_like
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError

MOST_TURNS_IN_A_ROLLOUT = 2_000
MOST_MISSES = 300  # guesses in a row that are of no use
# What a rollout's share, a point and a turn are worth. Turns only part options that win equally often.
ROLLOUT_WEIGHTS = {
    Aim.WIN: (1.0, 0.0, 0.0),
    Aim.HIGH_SCORE: (0.0, 1.0, 0.0),
    Aim.LOW_SCORE: (0.0, -1.0, 0.0),
    Aim.SPEED: (1.0, 0.0, -(2.0**-36)),
}


class _Left(BaseException):
    """Leaves `play` half way. It is no Exception, so that the script does not catch it."""


class Deputy(RandomPlay):
    """Plays the random games for a `Player`, with its dice."""

    counts_on = True

    def __init__(self, game: Script, strategies: Strategies, uniform: Callable[[], float]) -> None:
        super().__init__(game, all_like(RANDOM, strategies), uniform)
        self._guesser = Guesser(game) if self.secrets else None
        self._viewer, self._planned = 0, -1
        self._is_recording = self._is_retracing = False

    def gains(self, position: Position, trail: list[int], seat: int, options: int, playouts: int) -> list[float]:
        """For each option of the choice that this trail leads to: what the seat gains in all."""
        self._viewer = seat
        if not self._guesser:
            return [self._gain(position, trail, option, playouts) for option in range(options)]
        totals, guesses, misses = [0.0] * options, self._guesses(self._guesser, position, trail), 0
        while playouts and misses < MOST_MISSES and not self.stop[0]:
            misses += 1
            if guess := next(guesses):
                with suppress(InputError):  # no game comes to such a state
                    totals = [total + self._gain(*guess, option, 1) for option, total in enumerate(totals)]
                    playouts, misses = playouts - 1, 0
        return totals

    def _gain(self, position: Position, trail: list[int], option: int, playouts: int) -> float:
        total, partners = 0.0, self.sides.seats[self.sides.of_seat[self._viewer]]
        per_share, per_point, per_turn = ROLLOUT_WEIGHTS[self.strategies[0].aim]
        for _ in range(playouts):
            self.forced, self._planned = trail[::-1], option
            winners, turns = self.play_game(position, MOST_TURNS_IN_A_ROLLOUT)
            if winners and self._viewer in winners:
                total += per_share / len(self.sides.winning(winners))
            total += per_point * sum(self.counted[partner] for partner in partners) + per_turn * turns
        return total

    def _guesses(
        self, guesser: Guesser, position: Position, trail: list[int]
    ) -> Iterator[tuple[Position, list[int]] | None]:
        """None for one that does not come to the choice."""
        self._observed: list[Any] = []
        self._is_recording = True
        self._comes_to_the_choice(position, trail)
        view = guesser.view([*fields_of(self.layout.state_at(position)).values(), position[-1]], self._viewer)
        donors, dice = guesser.donors(view, self._viewer), _Dice(self._uniform)
        while True:
            fields = guesser.guess(view, self._viewer, donors[dice.roll(len(donors)) - 1], dice)
            guess = self.layout.position(State(**dict(zip(self.layout.example, fields, strict=True))), position[-1])
            self._is_retracing = True
            yield (guess, self.trail) if self._comes_to_the_choice(guess, []) else None

    def _comes_to_the_choice(self, position: Position, trail: list[int]) -> bool:
        self.forced, self._planned, self._matched, self._has_arrived = trail[::-1], -1, 0, False
        with suppress(_Left, InputError):
            self.call(position)
        self._is_recording = self._is_retracing = False
        return self._has_arrived

    def pick(self, options: list[Any], seat: int) -> int:
        if seat != self._viewer:
            return 0 if self._is_recording else self.evenly(len(options))
        if self._guesser and (self._is_recording or self._is_retracing):
            choice = self._guesser.view([*fields_of(self.state).values(), self.seat], seat), options
            if self._is_recording:
                self._choice = choice
            self._has_arrived = choice == self._choice
            raise _Left
        planned, self._planned = self._planned, -1
        return self.evenly(len(options)) if planned < 0 else planned

    def _expect(self, offers: Sequence[Sequence[Any]]) -> None:
        """Have the steps to come give the next observations. There is one for each list of things that can come."""
        wanted = self._observed[self._matched : self._matched + len(offers)]
        if len(wanted) < len(offers) or not all(value in own for value, own in zip(wanted, offers, strict=True)):
            raise _Left
        self.forced = [own.index(value) for value, own in zip(wanted, offers, strict=True)][::-1]

    def _observe(self, values: Sequence[Any]) -> None:
        if self._is_recording:
            self._observed += map(copied, values)
        elif self._observed[self._matched : self._matched + len(values)] != [*values]:
            raise _Left
        self._matched += len(values)

    def _sees(self, secret: bool, seat: int) -> bool:
        return (self._is_recording or self._is_retracing) and (not secret or seat == self._viewer)

    def _has_more_to_match(self) -> bool:
        return self._is_retracing and self._matched < len(self._observed)

    def roll(self, die: Any, *, secret: bool = False) -> Any:
        if not self._sees(secret, self.seat):
            return super().roll(die, secret=secret)
        self.rolled = self.roll_many(1, die, secret=secret)[0]
        return self.rolled

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        if not self._sees(secret, self.seat):
            return super().roll_many(count, die, secret=secret)
        die = arguments.die(die, "roll_many")
        if self._is_retracing:
            self._expect([range(1, die + 1) if isinstance(die, int) else die] * count)
        self._observe(faces := super().roll_many(count, die, secret=secret))
        return faces

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")
        if not self._sees(secret, seat):
            return super().choose(listed, seat, name, secret=secret)
        if len(listed) > 1 and (self._has_more_to_match() or (self._is_retracing and seat != self._viewer)):
            self._expect([listed])
        self._observe([chosen := super().choose(listed, seat, name, secret=secret)])
        return chosen

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        offers = self._offers(options)
        if self._has_more_to_match():
            self._expect([*offers.values()])
            self.forced = [index for index, own in zip(self.forced, reversed(offers.values()), strict=True) if own[1:]]
        chosen = super().choose_together(offers, name)
        if self._sees(False, self.seat):
            self._observe(chosen)
        return chosen

    def show(self, value: Any, to: int | None = None) -> None:
        super().show(value, to)
        if self._sees(to is not None, to or 0):
            self._observe([value])


class _Dice:
    def __init__(self, uniform: Callable[[], float]) -> None:
        self._uniform = uniform

    def roll(self, die: int, /) -> int:
        return int(self._uniform() * die) + 1
