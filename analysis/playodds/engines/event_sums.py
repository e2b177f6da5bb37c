"""What a solver knows of the events of a game with `turn`, whose rules count none themselves."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from playodds.model.scripts.totals import Spot, in_order
from playodds.results.events import Chances, Events
from playodds.support.messages import Message

# The event of any game with `scores`. `game_words` looks for its name under each of a game's classes.
TURN_ENDS = Message("turn ends", "object")


def turn_end(score: Any) -> Spot:
    """The same from a solver, which keeps scores as floats, and from a played game, which may have fractions."""
    return Spot(TURN_ENDS.text, float(score) if score % 1 else int(score))


class EventSums:
    """Means over a game, until it is over or stuck. No event happens twice in a turn."""

    def __init__(self, turns: float, unfinished: float = 0.0) -> None:
        self.turns, self.unfinished = float(turns), float(unfinished) if unfinished > 1e-9 else 0.0
        self._amounts, self._gains = defaultdict[Spot, float](float), defaultdict[Spot, float](float)

    def add(self, spot: Spot, amount: float, gain: float) -> None:
        """`gain` is what those turns add to the mover's share, in all."""
        if amount > 1e-12:
            self._amounts[spot] += float(amount)
            self._gains[spot] += float(gain)

    def add_turn_ends(self, scores: Sequence[Any], amounts: Sequence[float], gains: Sequence[float]) -> "EventSums":
        """By the mover's score after a turn that does not end the game."""
        for score, amount, gain in zip(scores, amounts, gains, strict=True):
            self.add(turn_end(score), amount, gain)
        return self

    def events(self, game: Any, chances: Callable[[], Chances]) -> Events:
        mean = {spot: self._amounts[spot] for spot in sorted(self._amounts, key=in_order)}
        return Events(
            game=game,
            mean=mean,
            per_turn={spot: amount / self.turns for spot, amount in mean.items()},
            swing={spot: self._gains[spot] / amount for spot, amount in mean.items()},
            _chances=chances,
            unfinished=self.unfinished,
        )
