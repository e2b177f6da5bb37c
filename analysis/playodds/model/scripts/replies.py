"""Which seats choose after another has openly chosen in the same turn, as if they were meant to do so at once."""

import random
from contextlib import suppress
from typing import Any

from playodds.model.scripts.referee import Referee
from playodds.model.scripts.strategies import BEST
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError

_CALLS = 200


def replying_seats(game: Script) -> set[int]:
    """Those seen to do so in a short run of random play."""
    listener = _Listener(game)
    position = listener.start
    with suppress(InputError):  # random play may come to a mistake that the game's own strategies never meet
        for _ in range(_CALLS):
            position = listener.call(position)
            if listener.ends_turn:
                listener.choosers.clear()
            if listener.winners is not None:
                position = listener.start
    return listener.replying


class _Listener(Referee):
    def __init__(self, game: Script) -> None:
        super().__init__(game, (BEST,) * game.players)
        self._dice = random.Random(0)
        self.choosers: set[int] = set()
        self.replying: set[int] = set()

    def evenly(self, count: int) -> int:
        return self._dice.randrange(count)

    def by_weight(self, weights: list[Any]) -> int:
        return self._dice.choices(range(len(weights)), list(map(float, weights)))[0]

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")
        if len(listed) > 1:
            if self.choosers - {seat}:
                self.replying.add(seat)
            if not secret:
                self.choosers.add(seat)
        return super().choose(listed, seat, name, secret=secret)

    def open_choice(self, options: list[Any], seat: int) -> int:
        return self.evenly(len(options))
