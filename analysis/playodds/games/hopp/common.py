"""What the two variants of Hopp und Hui! share besides the slide: their common keys, and the hooks of the analyses."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from playodds.engines.effort import Effort
from playodds.engines.story import MAY_NEVER_END
from playodds.games.hopp import labels
from playodds.model.game import Finished
from playodds.model.keys import keys_of
from playodds.model.seating import Seated, checked_names
from playodds.registry import entry_of
from playodds.results.messages import TOYS
from playodds.results.odds import Odds, always_ends
from playodds.support import values
from playodds.support.errors import InputError
from playodds.support.messages import Message

MOST_TOYS, MOST_STEPS = 200, 20


class Title:
    """A game's title, in the reader's language. Asked of the class, it is the English one."""

    def __init__(self, message: Message) -> None:
        self._message = message

    def __get__(self, game: object, kind: type | None = None) -> str:
        return self._message.text if game is None else self._message()


class Hopp(Seated):
    toys: int
    steps: int
    pip_die: Sequence[int]
    start: Any
    seconds_per_turn: float
    names: Sequence[str] | None

    start_unit = "step"
    score_unit = "toys"
    player_counts = (2, 3, 4)

    @property
    def last_start(self) -> int:
        """The highest step on which a piece can start."""
        return self.steps

    @property
    def layout(self) -> dict[int, tuple[float, float]] | None:
        """The steps as stairs, for a heat map. The events of a subclass have no steps."""
        return {step: (step, step / 4) for step in range(1, self.steps + 1)} if entry_of(type(self)) else None

    def scores(self, state: Any) -> tuple[int, ...]:
        """Each seat's toys in `state`."""
        raise NotImplementedError

    def describe(self, state: Any, say: Callable[..., None]) -> None:
        """Each seat's step and toys, in words."""
        for seat, (step, toys) in enumerate(zip(state.places, self.scores(state), strict=True)):
            say(labels.ON_A_STEP if step else labels.ON_THE_GROUND, seat=seat, step=step, toys=TOYS(toys))

    def final_odds(self, ends: Sequence[tuple[float, Finished]]) -> dict[str, Any]:
        """Each seat's toys at the end, unless a subclass ends its games without saying."""
        scores = [end.scores for _, end in ends]
        if not scores or None in scores:
            return {}
        toys, chances = np.array(scores, int).T, [chance for chance, _ in ends]
        most = max(toys.max(), self.toys + sum(getattr(self, "held", ())))
        return {"toy_distribution": np.array([np.bincount(own, chances, most + 1) for own in toys])}

    def half_time(self, odds: Odds) -> int:
        """How many toys have left the sandbox at half time: half of those that a game with these `odds` uses."""
        if not always_ends(odds):
            raise InputError(MAY_NEVER_END())
        return max(1, math.ceil(self._mean_toys_taken(odds) / 2 - 1e-6))

    def scores_at_half_time(
        self, before: Sequence[int], after: Sequence[int], half_time: int
    ) -> tuple[int, ...] | None:
        """The toys by seat as the half-time toy is taken, if that is in the turn from `before` to `after`."""
        still_to_take = half_time + sum(self.scores(self.start())) - sum(before)
        if not 0 < still_to_take <= sum(after) - sum(before):
            return None
        return tuple(min(now, then + still_to_take) for then, now in zip(before, after, strict=True))

    def _mean_toys_taken(self, odds: Odds) -> float:
        toys = odds.toy_distribution
        if toys is None:  # a subclass that gives no final scores keeps the half time of its parent
            toys = Effort.of().odds(as_published(self)).toy_distribution
        assert toys is not None
        return float((toys @ np.arange(toys.shape[1])).sum()) - sum(self.scores(self.start()))

    def _head_starts(self) -> list[tuple[int, ...]]:
        """Nobody ahead, the last seat a step or two up, or each seat a step above the one before."""
        ground = (0,) * (self.players - 1)
        return list(dict.fromkeys([(*ground, 0), (*ground, 1), (*ground, 2), tuple(range(self.players))]))

    def _settle_slide(self) -> None:
        """Check the keys that both variants have."""
        self._settle(
            players=values.whole("players", self.players, 2, 4),
            steps=values.whole("steps", self.steps, 1, MOST_STEPS),
            pip_die=values.wholes("pip_die", self.pip_die, 1, values.LARGEST_NUMBER, values.MOST_FACES),
            seconds_per_turn=values.amount("seconds_per_turn", self.seconds_per_turn),
        )
        self._settle(
            start=values.start_places(self.start, self.players, self.steps, labels.STEP_NOUN()),
            names=checked_names(self.names, self.players),
        )


def as_published(game: Hopp) -> Any:
    """The built-in game with the same keys. It differs from `game` only if that is of a subclass."""
    published = next(kind for kind in reversed(type(game).__mro__) if Hopp in kind.__bases__)
    return published(**{key: getattr(game, key) for key in keys_of(published)})
