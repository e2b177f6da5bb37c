"""The head starts that make the gap smallest."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from playodds import registry
from playodds.analyses.balancing import (
    Found,
    Shares,
    Start,
    before_and_after,
    chosen,
    fair_head_start,
    fair_places,
    head_start_of,
)
from playodds.analyses.character import Effect
from playodds.analyses.goals import FAIR_GAP, is_within
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time, labelled
from playodds.model import hooks
from playodds.model.builtin import HEAD_START, has_start_places
from playodds.model.game import Game, require_game
from playodds.model.keys import keys_of, name_of
from playodds.model.sides import Sides
from playodds.results.labels import assumptions_of, seat_labels, team_names
from playodds.results.odds import listed_allies
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import clock, values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError
from playodds.support.messages import Message

RESAMPLES = 200
# Starts come in whole steps, so the fairest counts as a success even if it leaves a gap of this size.
NEARLY_FAIR_GAP = 0.05

NO_OPPONENTS = Message("In {game} nobody plays against another, so there is no gap to close. Try tune.")
NO_HEAD_START = Message(
    "{game} has no key head_start. balance chooses a built-in game's start, or that key: make the game a dataclass "
    "with head_start: tuple = (), and begin with its number for each seat. Or try tune."
)


@dataclass(frozen=True, repr=False)
class Balance(Result):
    """The fairest start, with the shares before and after. Starts are by seat, and shares by team if there are any."""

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
    """All shares by that seat's start, where it was tried with the other seats as in `start`. With `lose_before`, the
    chances to lose."""
    strategies: tuple[Any, ...] | None = None
    notes: tuple[str, ...] = ()
    """As in `Odds`."""
    start_interval: tuple[tuple[int, int], ...] | None = None
    """Where the setup rests on measurements: for each seat, the middle 95% of its fair starts over resamples."""
    uncertainty: Any = None
    """With that: how the range was found, and how many more measurements would narrow it."""
    goal_met: bool = True
    """False if the gap stays over 5 percentage points, or if there are `allies`."""
    allies: dict[tuple[int, ...], float] = field(default_factory=dict, hash=False)
    """As in `Odds`. The gap says nothing about such a game, so its start is left as it is."""
    refusal: str | None = None
    """As in `Odds`."""
    teams: tuple[str, ...] | None = None
    """Their names, if the game has `teams`."""
    lose_before: Shares | None = None
    lose_after: Shares | None = None
    """Where `turn.lose` ends the game: each side's chance to lose, of which the gaps are then taken."""
    _smaller: tuple[Start, float] | None = None
    """A start nearer to the game's own that is fair too, and its gap."""
    _ties_ruled_out: bool = False
    _effect: Effect | Callable[[], Effect] | None = field(default=None, compare=False)

    @cached_property
    def effect(self) -> Effect | None:
        """The ties and the mean length, before and after. A built-in game works them out when they are first read."""
        return self._effect() if callable(self._effect) else self._effect

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        public = {own.name: getattr(self, own.name) for own in fields(self) if not own.name.startswith("_")}
        about = {
            "game": self.game and name_of(self.game),
            "uncertainty": self.uncertainty and self.uncertainty.to_dict(),
            "allies": listed_allies(self.allies) or None,
            "effect": self.effect and self.effect.to_dict(),
        }
        return plain({key: value for key, value in (public | about | self._if_cut_short).items() if value is not None})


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
    aim: str | None = None,
    resamples: int = RESAMPLES,
    seconds: float | None = None,
) -> Balance:
    """The head start with the smallest gap. One seat stays at 0, and of equals the smallest total wins.

    Parameters
    ----------
    game : a built-in game, whose key `start` is chosen, or any game with the key `head_start`.
    max_start : the largest head start allowed; by default any.
    exact, memory, insist, games, seed, strategies, aim : as in `compare`. Beyond the budget, starts are simulated.
    resamples : for `start_interval`, where the setup rests on test flights: at least 40, or 0 to leave it out.
    seconds : as in `compare`.

    Examples
    --------
    >>> po.balance(po.load("pig", goal=10)).start
    (0, 8)
    """
    require_game(game)
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed)
    return in_time(seconds, lambda: balanced(game, max_start, effort, resamples))


def balanced(
    game: Any, max_start: int | None, effort: Effort, resamples: int = RESAMPLES, within: float | None = None
) -> Balance:
    """With `within`, the smallest head start that leaves no more of a gap, in place of the fairest."""
    if max_start is not None:
        max_start = values.whole("max_start", max_start, 0, values.MOST_PLACES)
    if has_start_places(game):
        return _of_places(game, max_start, effort, resamples, within)
    if hooks.is_cooperative(game):
        raise InputError(NO_OPPONENTS(game=name_of(game)))
    if HEAD_START not in keys_of(game):
        raise InputError(NO_HEAD_START(game=name_of(game)))
    found = fair_head_start(game, max_start, effort, within)
    return _result(game, found, head_start_of(game), HEAD_START, effort, within)


def unchanged(found: Balance) -> Balance:
    """With the game's own start kept."""
    own: dict[str, Any] = {
        "start": found.start_before,
        "gap_after": found.gap_before,
        "share_after": found.share_before,
        "lose_after": found.lose_before,
    }
    return replace(found, **own, goal_met=found.gap_before <= NEARLY_FAIR_GAP, _smaller=None, _effect=None)


def _of_places(game: Any, max_start: int | None, effort: Effort, resamples: int, within: float | None) -> Balance:
    last = game.last_start if max_start is None else min(game.last_start, max_start)
    entry = registry.ancestor_of(type(game))
    doubt_of = entry and entry.start_uncertainty and registry.imported(entry.start_uncertainty)
    # A range from measurements is that of the fairest start, so such a game never gets another.
    with clock.share(2 / 3 if doubt_of else 1):
        found = fair_places(game, last, effort, None if doubt_of else within)
    doubt = doubt_of(game, found.start, last, effort, resamples) if doubt_of else None
    return _result(game, found, tuple(game.start), game.start_unit, effort, within, doubt)


def _effect_of(game: Any, start: Start, effort: Effort) -> Effect:
    return Effect.of(*before_and_after(game, start, effort))


def _smaller(found: Found, own: Start) -> tuple[Start, float] | None:
    start = chosen(found.starts, found.shares, own, found.before, FAIR_GAP)
    gap = float(np.ptp(found.shares[(found.starts == start).all(axis=1)]))
    return None if start == found.start else (start, gap)


def _by_side(game: Any, found: Found, curve_seat: int) -> dict[str, Any]:
    """The fields of `Balance` that hold a chance for each side."""
    one_of_each = [seats[0] for seats in Sides.listed(game).seats]
    others_stay = np.delete(found.starts == found.start, curve_seat, axis=1).all(axis=1)
    curve = found.shares[others_stay][:, one_of_each]
    fields: dict[str, Any] = {
        "share_before": tuple(found.before[seat] for seat in one_of_each),
        "share_after": tuple(found.after[seat] for seat in one_of_each),
    }
    if found.measured and any(odds.gap_by == "lose" for odds in found.measured):
        (before, after), curve = found.measured, 1 - curve
        fields = {"share_before": before.share, "share_after": after.share}
        fields |= {"lose_before": before.lose, "lose_after": after.lose}
    points = zip(found.starts[others_stay, curve_seat].tolist(), map(tuple, curve.tolist()), strict=True)
    return fields | {"curve": dict(sorted(points)), "curve_seat": curve_seat, "teams": team_names(game) or None}


def _result(
    game: Any, found: Found, start_before: Start, unit: str, effort: Effort, within: float | None, doubt: Any = None
) -> Balance:
    seat = int(np.argmax(found.start) if any(found.start) else np.argmin(found.after))
    odds, gap_after = found.measured and found.measured[1], max(found.after) - min(found.after)
    aim, allies = NEARLY_FAIR_GAP if within is None else within, found.measured[0].allies if found.measured else {}
    gaps = odds.intervals["gap"] if odds and odds.games else (gap_after, gap_after)
    is_sure = not (doubt or found.ties_ruled_out or (odds and odds.games))
    result = Balance(
        start=found.start,
        gap_before=max(found.before) - min(found.before),
        gap_after=gap_after,
        start_before=start_before,
        **_by_side(game, found, seat),
        seats=seat_labels(game),
        method=odds.method if odds else "exact",
        assumptions=assumptions_of(game, odds.strategies if odds else None, odds.aim if odds else None),
        unit=unit,
        games=odds.games if odds else None,
        seed=effort.plan.seed if odds and odds.games else None,
        game=game,
        tried=len(found.starts),
        complete_up_to=found.complete_up_to,
        strategies=odds.strategies if odds else None,
        notes=odds.notes if odds else (),
        start_interval=doubt and doubt.interval,
        uncertainty=doubt,
        goal_met=bool(is_within(aim, *gaps) and not allies),
        allies=allies,
        refusal=odds.refusal if odds else None,
        _smaller=_smaller(found, start_before) if is_sure and within is None else None,
        _ties_ruled_out=found.ties_ruled_out,
        _effect=Effect.of(*found.measured) if found.measured else partial(_effect_of, game, found.start, effort),
    )
    return labelled(result)
