"""The head starts that make the gap smallest."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from playodds.engines.effort import Effort, simulated
from playodds.model.builtin import varied
from playodds.model.game import Game, require_game
from playodds.present import labels
from playodds.present.summary import Summary
from playodds.present.wording import percent, points
from playodds.results.odds import EQUAL, Odds
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import progress, values
from playodds.support.arrays import Array
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge

Start = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Balance(Result):
    start: Start
    gap_before: float
    gap_after: float
    start_before: Start
    share_before: tuple[float, ...]
    share_after: tuple[float, ...]
    seats: tuple[str, ...]
    method: str
    """If "exact", no other start is better. If "simulated", it is the best that a search found."""
    assumptions: tuple[str, ...]
    unit: str
    """What a start counts: "step" or "place"."""
    games: int | None = None
    seed: int | None = None

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    def _rows(self) -> list[dict[str, Any]]:
        fields = asdict(self) | {"assumptions": " ".join(self.assumptions)}
        del fields["seats"]
        return [
            {"seat": seat, "label": label}
            | {key: own[seat] if isinstance(own, tuple) else own for key, own in fields.items()}
            for seat, label in enumerate(self.seats)
        ]

    def _advice(self) -> str:
        if self.start == self.start_before:
            return f"Keep the start as it is: none makes the gap smaller than its {points(self.gap_after)}."
        moves = "; ".join(
            f"{label} starts on {self.unit} {place}"
            for label, place in zip(self.seats, self.start, strict=True)
            if place
        )
        return (
            f"{moves or f'Everybody starts on {self.unit} 0'}. "
            f"The gap goes from {points(self.gap_before)} to {points(self.gap_after)}."
        )

    def _summary(self) -> Summary:
        shares = (map(percent, self.share_before), map(percent, self.share_after))
        rows = zip(self.seats, self.start_before, shares[0], self.start, shares[1], strict=True)
        method = (
            "Exact: every allowed start was solved."
            if self.method == "exact"
            else f"Simulated: a search with {self.games:,} games for each start it tried (seed {self.seed}). "
            "A slightly better start may exist."
        )
        return Summary(
            self._advice(),
            [("", "start now", "share now", "head start", "share then"), *rows],
            [method],
            self.assumptions,
        )


def balance(
    game: Game,
    max_start: int | None = None,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> Balance:
    """The starts with the smallest gap. One seat stays at 0, none passes `max_start` (by default, any place
    will do), and of equals the smallest total wins. Beyond the budget it searches by simulation.
    """
    require_game(game)
    return balanced(game, max_start, Effort.of(memory, insist, exact, games=games, seed=seed))


def balanced(game: Any, max_start: int | None, effort: Effort) -> Balance:
    last = len(game.track) - 1 if hasattr(game, "track") else getattr(game, "steps", 0)
    if max_start is not None:
        last = min(last, values.whole("max_start", max_start, 0, values.MOST_PLACES))
    try:
        starts, shares = effort.engine(game).start_shares()
    except TooLarge as refusal:
        effort.allow_simulation(effort.engine(game), refusal)
        return _searched(game, last, effort)
    return best_of(game, starts, shares, last)


def best_of(game: Any, starts: Array, shares: Array, last: int) -> Balance:
    allowed = np.flatnonzero((starts.min(axis=1) == 0) & (starts.max(axis=1) <= last))
    allowed = allowed[shares[allowed].sum(axis=1) > 1 - EQUAL]  # the rest may never end
    if not len(allowed):
        raise _never_ends()
    gaps = np.ptp(shares[allowed], axis=1)
    best = min(allowed[gaps <= gaps.min() + EQUAL], key=lambda row: (starts[row].sum(), *starts[row]))
    before = shares[(starts == tuple(game.start)).all(axis=1)][0]
    return _result(game, tuple(starts[best].tolist()), tuple(before.tolist()), tuple(shares[best].tolist()), "exact")


def _searched(game: Any, last: int, effort: Effort) -> Balance:
    """Bring all seats roughly level together, then move one at a time while the shares get more even."""
    tried: dict[Start, Odds] = {}

    def played(start: Start) -> Odds:
        if start not in tried:
            tried[start] = effort.simulated(varied(game, {"start": start}))
            advance(1)
        return tried[start]

    def unevenness(start: Start) -> float:
        return np.inf if played(start).timed_out else float(np.var(played(start).share))

    with progress.bar("Trying starts") as advance:
        wanted, stride = np.zeros(game.players), last / 4
        while stride > 0.2 or not tried:
            wanted += stride * (np.array(played(_nearest_legal(wanted, last)).share) < 1 / game.players)
            wanted, stride = np.minimum(wanted - wanted.min(), last), 0.85 * stride
        best, better = None, min(tried, key=unevenness)
        while better != best:
            best = better
            better = min([best, *_neighbours(best, last)], key=unevenness)
    ending = [start for start, odds in tried.items() if not odds.timed_out]
    if not ending:
        raise _never_ends()
    best = min(ending, key=lambda start: (tried[start].gap, sum(start)))
    # The winner of a search looks better than it is, so it is measured again with other dice.
    fresh = replace(effort.plan, seed=effort.plan.seed ^ 1)
    before, after = (simulated(effort.engine(varied(game, {"start": s})), fresh) for s in (game.start, best))
    return replace(
        _result(game, best, before.share, after.share, "simulated"), games=after.games, seed=effort.plan.seed
    )


def _nearest_legal(wanted: Array, last: int) -> Start:
    start = [0] * len(wanted)
    for seat in np.argsort(wanted, kind="stable")[1:]:
        free = (place for place in range(last + 1) if place == 0 or place not in start)
        start[seat] = min(free, key=lambda place: abs(place - wanted[seat]))
    return tuple(start)


def _neighbours(start: Start, last: int) -> Iterator[Start]:
    """One seat a little further on or back, pushing along whoever is in its way."""
    for seat, stride in product(range(len(start)), (-2, -1, 1, 2)):
        moved, mover = list(start), seat
        moved[seat] += stride
        while others := [other for other, place in enumerate(moved) if other != mover and place == moved[mover] > 0]:
            mover = others[0]
            moved[mover] += 1 if stride > 0 else -1
        if min(moved) == 0 and max(moved) <= last:
            yield tuple(moved)


def _result(game: Any, start: Start, before: tuple[float, ...], after: tuple[float, ...], method: str) -> Balance:
    unit = "place" if hasattr(game, "track") else "step"
    gaps = (max(shares) - min(shares) for shares in (before, after))
    seats, assumptions = tuple(labels.seat_labels(game)), tuple(labels.assumptions_of(game))
    return Balance(start, next(gaps), next(gaps), tuple(game.start), before, after, seats, method, assumptions, unit)


def _never_ends() -> InputError:
    return InputError("With these rules the game may never end, whatever the head starts. Change the dice or tables.")


summary = Balance._summary
rows = Balance._rows
