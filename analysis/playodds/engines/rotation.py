"""Strategies that take each seat in turn, so that the odds compare them and not the seats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import Any, TypeVar

import numpy as np

from playodds.engines.script_engine import ScriptEngine
from playodds.engines.simulate.run import ChecksItself, StartOver
from playodds.engines.simulate.tally import Simulator, Tally
from playodds.model.keys import name_of
from playodds.model.scripts.totals import SECONDS
from playodds.model.sides import Sides
from playodds.results.mixtures import mixed_odds
from playodds.results.odds import Odds, kept_scores
from playodds.support.arrays import Array
from playodds.support.errors import InputError
from playodds.support.messages import Message

T = TypeVar("T")

NOTHING_TO_ROTATE = Message("{game} has no choices, so there are no strategies to rotate.")
UNLIKE_PARTNERS = Message(
    "To rotate, each team's strategies move on to the next team. These teams differ in size, "
    "so give partners the same strategy."
)


def places_of(game: Any) -> tuple[tuple[int, ...], ...]:
    """The seats of each side. Where all are one team, each seat is a place of its own."""
    places = Sides.listed(game).seats
    return places if len(places) > 1 else tuple((seat,) for seat in range(game.players))


def seatings_of(game: Any, by_seat: Sequence[T]) -> list[tuple[T, ...]]:
    """Seating n has the entries of each place moved n places on."""
    places = places_of(game)
    lineups = [[by_seat[seat] for seat in seats] for seats in places]
    if len(set(map(len, places))) > 1 and any(len(set(own)) > 1 for own in lineups):
        raise InputError(UNLIKE_PARTNERS())
    seatings = []
    for shift in range(len(places)):
        moved = zip(_turned(places, shift), lineups, strict=True)
        seated = {seat: entry for seats, lineup in moved for seat, entry in zip(seats, cycle(lineup))}
        seatings.append(tuple(seated[seat] for seat in range(game.players)))
    return seatings


def _turned(by_side: Sequence[T], shift: int) -> tuple[T, ...]:
    """What each side's strategy gets in the seating `shift`."""
    return tuple(by_side[(side + shift) % len(by_side)] for side in range(len(by_side)))


class RotatingEngine(ScriptEngine):
    """Its odds are over all seatings. In them, a side stands for the strategy that it has in the first."""

    def solve(self, exactly: bool = False) -> Odds:
        solved = {engine: engine.solve(exactly) for engine in dict.fromkeys(self._engines)}
        ways = [_by_strategy(solved[engine], shift) for shift, engine in enumerate(self._engines)]
        return replace(mixed_odds(ways), rotate=True, **self._final_scores(self.asked, None, exactly))

    def simulator(self, half_time: int = 0) -> Simulator:
        return _Rotating(tuple(engine.simulator() for engine in self._engines), Sides.listed(self.game))

    @property
    def simulation_notes(self) -> dict[str, Any]:
        return self._engines[0].simulation_notes | {"rotate": True, "allies": {}}

    def score_on_demand(self, plan: Any) -> dict[str, Any]:
        return self._final_scores(self._engines[0]._playing.strategies, replace(plan, executor=None))

    @cached_property
    def _engines(self) -> list[ScriptEngine]:
        """By seating. Those that are alike share one."""
        if not self.strategy_names:
            raise InputError(NOTHING_TO_ROTATE(game=name_of(self.game)))
        seatings, first = seatings_of(self.game, self.asked), self.asked[0]
        engines = {
            own: ScriptEngine(
                self.game, self.budget, None if self.strategies is None else own, None, first.aim, first.wants_score
            )
            for own in seatings
        }
        return [engines[own] for own in seatings]


def _by_strategy(odds: Odds, shift: int) -> Odds:
    turned: dict[str, Any] = {
        key: _turned(getattr(odds, key), shift) for key in ("win", "share", "lose", "_named_loser")
    }
    return replace(odds, **turned, score=_turned(kept_scores(odds), shift))


@dataclass(frozen=True)
class _Rotating:
    """Each batch is split evenly among the seatings, so that the counts are fair wherever a simulation stops.

    Intervals take the games for one sample, which errs a little on the wide side.
    """

    simulators: tuple[Simulator, ...]
    sides: Sides

    @property
    def batch(self) -> int:
        return min(each.batch for each in self.simulators) * len(self.simulators)

    @property
    def in_python(self) -> bool:
        return any(getattr(each, "in_python", False) for each in self.simulators)

    def for_batch(self, number: int) -> "_Rotating":
        checked = (each.for_batch(number) if isinstance(each, ChecksItself) else each for each in self.simulators)
        return replace(self, simulators=tuple(checked))

    def after(self, fault: StartOver) -> "_Rotating":
        mended = (each.after(fault) if isinstance(each, ChecksItself) else each for each in self.simulators)
        return replace(self, simulators=tuple(mended))

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        total, seeds = Tally(), np.random.SeedSequence(state.tolist()).spawn(len(self.simulators))
        for shift, (simulator, seed) in enumerate(zip(self.simulators[:games], seeds, strict=False)):
            own = len(range(shift, games, len(seeds)))
            total.add(self._by_strategy(simulator.play(own, seed.generate_state(4, np.uint64), max_turns, stop), shift))
        return total

    def _by_strategy(self, tally: Tally, shift: int) -> Tally:
        sides, home = self.sides, _turned(range(len(self.sides)), -shift)
        endings = Counter[tuple[int, ...]]()
        for winners, count in tally.endings.items():
            seats = (seat for side in sides.winning(winners) for seat in sides.seats[home[side]])
            endings[type(winners)(sorted(seats))] += count
        totals = {total if total == SECONDS else home[total]: games for total, games in tally.totals.items()}
        return replace(tally, endings=endings, totals=totals)
