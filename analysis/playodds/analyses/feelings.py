"""What a game feels like to a child: empty hands, knock-offs, changes of lead and comebacks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from playodds.engines.effort import Effort, played
from playodds.games.heli.game import HeliHopper
from playodds.games.hopp.older import HoppOlder
from playodds.model.game import Game, require_game
from playodds.model.keys import name_of
from playodds.present import labels
from playodds.present.summary import Summary
from playodds.present.wording import method_text, often
from playodds.results.odds import Odds, always_ends
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Feelings(Result):
    """The leader is who holds most toys, or in Heli Hopper whose figure is furthest on."""

    game: Game
    margin: dict[int, float]
    """The chance of each margin: the winner's toys less the best other's (0 in a tie, and below 0 for a set
    with fewer toys). In Heli Hopper: the places that the runner-up had to go when the winning turn began."""
    lead_changes: float
    """How often, on average, the sole lead passes from one child to another."""
    comeback: float
    """The chance that a child who is behind at half time wins alone."""
    half_time: int
    """The toys taken at half time: half of what a game uses on average. In Heli Hopper: the leader's place."""
    no_toy: float | None = None
    """The chance that some child ends with no toy."""
    knock_offs: tuple[float, ...] | None = None
    """How often each seat is knocked off the slide, on average."""
    method: str = "exact"
    games: int | None = None
    seed: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)

    @property
    def mean_margin(self) -> float:
        return sum(margin * chance for margin, chance in self.margin.items())

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        game = {"game": name_of(self.game), "setup": setup_of(self.game)}
        more = {"mean_margin": self.mean_margin, "assumptions": labels.assumptions_of(self.game)}
        return plain(vars(self) | game | more)

    def _measures(self) -> Iterator[tuple[str, float, bool, Any]]:
        """Each measure's label, value, whether it is a chance, and its interval if simulated."""
        unit = "places" if isinstance(self.game, HeliHopper) else "toys"
        for key, label, is_chance in (
            ("no_toy", "Somebody ends with no toy", True),
            ("comeback", "Comeback from behind at half time", True),
            ("mean_margin", f"Winner's margin, in {unit}", False),
            ("lead_changes", "Lead changes in a game", False),
        ):
            if getattr(self, key) is not None:
                yield label, getattr(self, key), is_chance, self.intervals.get(key)
        for seat, knocks in enumerate(self.knock_offs or ()):
            yield (
                f"Knock-offs of seat {seat + 1}",
                knocks,
                False,
                self.intervals and self.intervals["knock_offs"][seat],
            )

    def _rows(self) -> list[dict[str, Any]]:
        whole = {"method": self.method, "assumptions": " ".join(labels.assumptions_of(self.game))}
        return [
            {"measure": label, "value": value}
            | (dict(zip(("low", "high"), bounds, strict=True)) if bounds else {})
            | whole
            for label, value, _, bounds in self._measures()
        ]

    def _half_time_text(self) -> str:
        if isinstance(self.game, HeliHopper):
            return f"Half time is when the leader reaches place {self.half_time}."
        return f"Half time is when {labels.counted(self.half_time, 'toy')} have been taken."

    def _summary(self) -> Summary:
        rows = [(label, often(value) if chance else f"{value:.2f}") for label, value, chance, _ in self._measures()]
        title = f"{labels.headline_of(self.game)} ({method_text(self)})"
        return Summary(
            title,
            [("", "how often, or on average"), *rows],
            [self._half_time_text()],
            labels.assumptions_of(self.game),
        )


def feelings(
    game: Game,
    *,
    simulate: bool = False,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> Feelings:
    """Exact within the budget, and otherwise simulated unless `exact`. `simulate` asks for the simulation."""
    require_game(game)
    return feelings_of(game, simulate, Effort.of(memory, insist, exact, games=games, seed=seed))


def feelings_of(game: Game, simulate: bool, effort: Effort) -> Feelings:
    if simulate and effort.exact:
        raise InputError("simulate and exact contradict each other; give one of them.")
    half_time = half_time_of(game, effort)
    return simulated_feelings(game, half_time, effort) if simulate else felt(game, half_time, effort)


def half_time_of(game: Any, effort: Effort, odds: Odds | None = None) -> int:
    if isinstance(game, HeliHopper):
        return math.ceil(len(game.track) / 2)
    odds = odds or effort.odds(game)
    if not always_ends(odds) or odds.toy_distribution is None:
        raise InputError("With these rules the game may never end, so it has no half time and no winner's margin.")
    used = (odds.toy_distribution @ np.arange(odds.toy_distribution.shape[1])).sum()
    return max(1, math.ceil((used if isinstance(game, HoppOlder) else game.toys) / 2 - 1e-6))


def felt(game: Any, half_time: int, effort: Effort) -> Feelings:
    try:
        found = effort.engine(game).story(half_time)
    except TooLarge as refusal:
        if effort.exact:
            raise refusal
        return simulated_feelings(game, half_time, effort)
    found["margin"] = {margin: chance for margin, chance in found["margin"].items() if chance > 0}
    return Feelings(game=game, half_time=half_time, **found)


def simulated_feelings(game: Any, half_time: int, effort: Effort) -> Feelings:
    from playodds.engines.playouts.estimates import story_from

    tally, plan = played(effort.engine(game), effort.plan, half_time)
    if tally.timed_out:
        raise InputError(
            f"Some games were still running after {plan.max_turns:,} turns, so they have no winner's margin."
        )
    return Feelings(
        game=game,
        half_time=half_time,
        method="simulated",
        games=tally.games,
        seed=plan.seed,
        **story_from(tally),
    )


summary = Feelings._summary
rows = Feelings._rows
