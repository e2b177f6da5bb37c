"""The head starts that make the gap smallest."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from playodds import registry
from playodds.analyses.balancing import head_starts
from playodds.analyses.balancing.found import Found, Shares, Start
from playodds.analyses.balancing.places import fair_places
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import BuiltIn
from playodds.model.game import Game, require_game
from playodds.model.keys import keys_of, name_of
from playodds.results.plain import plain
from playodds.results.result import Result, assumptions_of, seat_labels
from playodds.support import values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError

RESAMPLES = 200


@dataclass(frozen=True, repr=False)
class Balance(Result):
    """The fairest start, with the shares before and after."""

    _presenter = "balance"

    start: Start
    gap_before: float
    gap_after: float
    start_before: Start
    share_before: Shares
    share_after: Shares
    seats: tuple[str, ...]
    method: str
    """How the shares were found: "exact" or "simulated"."""
    assumptions: tuple[str, ...]
    unit: str
    """What a start counts: "step", "place", or for a user's game "head_start"."""
    games: int | None = None
    seed: int | None = None
    game: Any = field(default=None, compare=False)
    """As it was given."""
    tried: int | None = None
    """The number of allowed starts that were solved or played."""
    complete_up_to: int | None = None
    """No better start exists up to this number. None after a search, which may have missed one."""
    curve_seat: int = 0
    """The seat with the largest head start, or without one the weakest."""
    curve: dict[int, Shares] = field(default_factory=dict, compare=False)
    """All shares by that seat's start, where it was tried with the other seats as in `start`."""
    strategies: tuple[Any, ...] | None = None
    notes: tuple[str, ...] = ()
    """As in `Odds`."""
    start_interval: tuple[tuple[int, int], ...] | None = None
    """Where the setup rests on measurements: for each seat, the middle 95% of its fair starts over resamples."""
    uncertainty: Any = None
    """With that: how the range was found, and how many more measurements would narrow it."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        about = {
            "game": self.game and name_of(self.game),
            "uncertainty": self.uncertainty and self.uncertainty.to_dict(),
        }
        return plain({key: value for key, value in (vars(self) | about).items() if value is not None})


def balance(
    game: Game,
    max_start: int | None = None,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    strategies: Any = None,
    resamples: int = RESAMPLES,
) -> Balance:
    """The head start with the smallest gap. One seat stays at 0, and of equals the smallest total wins.

    Parameters
    ----------
    game : a built-in game, whose key `start` is chosen, or any game with the key `head_start`.
    max_start : the largest head start allowed; by default any.
    exact, memory, insist, games, seed, strategies : as in `compare`. Beyond the budget, starts are simulated.
    resamples : for `start_interval`, where the setup rests on test flights: at least 40, or 0 to leave it out.

    Examples
    --------
    >>> po.balance(po.load("pig", goal=10)).start
    (0, 8)
    """
    require_game(game)
    return balanced(game, max_start, Effort.of(memory, insist, exact, strategies, games=games, seed=seed), resamples)


def balanced(game: Any, max_start: int | None, effort: Effort, resamples: int = RESAMPLES) -> Balance:
    if max_start is not None:
        max_start = values.whole("max_start", max_start, 0, values.MOST_PLACES)
    if isinstance(game, BuiltIn):
        return _of_built_in(game, max_start, effort, resamples)
    if hooks.is_cooperative(game):
        raise InputError(f"In {name_of(game)} nobody plays against another, so there is no gap to close. Try tune.")
    if head_starts.KEY not in keys_of(game):
        raise InputError(
            f"{name_of(game)} has no key head_start. balance chooses a built-in game's start, or that key: make the "
            "game a dataclass with head_start: tuple = (), and begin with its number for each seat. Or try tune."
        )
    found = head_starts.fair_head_start(game, max_start, effort)
    return _result(game, found, head_starts.head_start_of(game), head_starts.KEY, effort)


def _of_built_in(game: Any, max_start: int | None, effort: Effort, resamples: int) -> Balance:
    last = game.last_start if max_start is None else min(game.last_start, max_start)
    found, entry, doubt = fair_places(game, last, effort), registry.ancestor_of(type(game)), None
    if entry and entry.start_uncertainty:
        doubt = registry.imported(entry.start_uncertainty)(game, found.start, last, effort, resamples)
    return _result(game, found, tuple(game.start), game.start_unit, effort, doubt)


def _result(game: Any, found: Found, start_before: Start, unit: str, effort: Effort, doubt: Any = None) -> Balance:
    seat = int(np.argmax(found.start) if any(found.start) else np.argmin(found.after))
    others_stay = np.delete(found.starts == found.start, seat, axis=1).all(axis=1)
    curve = zip(found.starts[others_stay, seat].tolist(), map(tuple, found.shares[others_stay].tolist()), strict=True)
    odds = found.measured
    return Balance(
        start=found.start,
        gap_before=max(found.before) - min(found.before),
        gap_after=max(found.after) - min(found.after),
        start_before=start_before,
        share_before=found.before,
        share_after=found.after,
        seats=seat_labels(game),
        method=odds.method if odds else "exact",
        assumptions=assumptions_of(game),
        unit=unit,
        games=odds.games if odds else None,
        seed=effort.plan.seed if odds and odds.games else None,
        game=game,
        tried=len(found.starts),
        complete_up_to=found.complete_up_to,
        curve_seat=seat,
        curve=dict(sorted(curve)),
        strategies=odds.strategies if odds else None,
        notes=odds.notes if odds else (),
        start_interval=doubt and doubt.interval,
        uncertainty=doubt,
    )
