"""Odds: the one result type that the exact solvers and the simulators return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from playodds.model import hooks
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.results.length import Length, describe_source, listed_table, or_none
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result, assumptions_of
from playodds.support.arrays import Array
from playodds.support.showing import presenter

# Chances closer than this count as equal, so that rounding favours nobody.
EQUAL = 1e-9
RANDOM_FOR_BEST = "random-for-best"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Odds(Result):
    """Who wins, how often it is a tie, and how long it lasts. Sequences are in seat order.

    With `fractions=True` the chances and the mean length are Fractions.
    """

    _presenter = "odds"

    game: Game
    win: tuple[float, ...]
    """Each seat's chance of winning alone."""
    tie: float
    """The chance that two or more share first place."""
    all_tie: float
    """The chance that everybody does."""
    no_winner: float
    """The chance that everybody loses."""
    share: tuple[float, ...]
    """Each seat's chance of first place, where a place shared by k counts 1/k."""
    unfinished: float | None
    """The chance that the game never ends; None if simulated."""
    length: Length
    method: str = "exact"
    error_bound: float | None = 0.0
    """The probability that an exact solver left unaccounted for, apart from rounding."""
    toy_distribution: Array | None = None
    """Hopp und Hui!: `toy_distribution[seat, k]` is the chance that the seat ends with k toys."""
    set_win: float | None = None
    """The older variant: the chance that a set ends the game."""
    games: int | None = None
    seed: int | None = None
    timed_out: float | None = None
    """The part of the simulated games that was stopped at `max_turns`."""
    max_turns: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)
    """If simulated: 95% intervals, as (low, high) under the names of the other fields."""
    events: dict[str, float] = field(default_factory=dict)
    """What a script notes with `turn.count`: each name's mean for one game."""
    regret: float | None = 0.0
    """At most this much could a `best` seat gain by changing only its own play."""
    strategies: tuple[Any, ...] | None = None
    """How each seat of a script chose; None if the game has no choices."""
    equilibrium: bool | None = None
    """Where several `best` seats play one of perhaps many equilibria: True, or False if none was found."""
    notes: tuple[str, ...] = ()
    """What happened that was not asked for: "random-for-best" if best play was beyond the budget."""
    stuck: tuple[tuple[str, float], ...] = ()
    """Where a game that never ends is likeliest to get stuck: each state as text, and its chance."""

    def __post_init__(self) -> None:
        describe_source(self.length, partial(_source_note, self.method, self.game))

    @property
    def players(self) -> int:
        return len(self.win)

    @property
    def gap(self) -> float:
        """The largest share less the smallest."""
        return max(self.share) - min(self.share)

    @property
    def favoured(self) -> tuple[int, ...]:
        """The seats with the largest share; none if the seats are even, or a simulation cannot tell."""
        if self.gap <= EQUAL or (self.intervals and self.intervals["gap"][0] <= 0):
            return ()
        if self.intervals:
            least_of_top = max(low for low, _ in self.intervals["share"])
            return tuple(seat for seat, (_, high) in enumerate(self.intervals["share"]) if high >= least_of_top)
        return tuple(seat for seat, share in enumerate(self.share) if max(self.share) - share <= EQUAL)

    @property
    def assumptions(self) -> list[str]:
        return list(assumptions_of(self.game))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        listed = or_none(partial(listed_table, self.length))
        median = or_none(self.length.median)
        data = {
            "game": name_of(self.game),
            "players": self.players,
            "toys": hooks.toys_of(self.game),
            "method": self.method,
            "setup": setup_of(self.game),
            "assumptions": self.assumptions,
            **{key: getattr(self, key) for key in (*_CHANCES, "error_bound")},
            "length": {
                "mean": self.length.mean(),
                "std": or_none(self.length.std),
                "median": int(median) if median is not None and np.isfinite(median) else None,
                "pmf": listed and listed.pmf,
                "tail": listed and listed.tail,
            },
        }
        if isinstance(self.tie, Fraction):
            data["fractions"] = {key: data[key] for key in ("no_winner", "unfinished", "gap")}
            data |= {key: float(getattr(self, key)) for key in ("no_winner", "unfinished", "gap")}
        optional = ("set_win", "toy_distribution", "games", "seed", "timed_out", "max_turns")
        if is_script(self.game):
            data |= {key: getattr(self, key) for key in ("events", "regret", "strategies", "equilibrium", "notes")}
        if self.stuck:
            data["stuck"] = [{"state": state, "chance": chance} for state, chance in self.stuck]
        data |= {key: getattr(self, key) for key in optional if getattr(self, key) is not None}
        return plain(data | ({"intervals": self.intervals} if self.intervals else {}))


_CHANCES = ("win", "tie", "all_tie", "no_winner", "unfinished", "share", "gap")


def _source_note(method: str, game: Game) -> str:
    """Takes no Odds, which would then hold themselves in a ring, and their solver's arrays with them."""
    return presenter("numbers").source_note(SimpleNamespace(method=method, game=game))


def always_ends(odds: Odds) -> bool:
    return not (odds.unfinished or odds.timed_out)


def ended_length(odds: Odds) -> Length | None:
    """The length of the games that end. None if none does, or if it is beyond the budget."""
    return odds.length if always_ends(odds) else or_none(odds.length.if_it_ends)


def team_win(odds: Odds) -> float:
    """For a cooperative game: the chance that the players win."""
    return odds.tie + sum(odds.win)


def chances_from(endings: Mapping[tuple[int, ...], Any], players: int, zero: Any = 0.0) -> dict[str, Any]:
    """Odds' fields from the chance of each set of winners."""
    win, share = [zero] * players, [zero] * players
    tie = all_tie = zero
    for winners, chance in endings.items():
        chance = chance if isinstance(chance, Fraction) else float(chance)
        for seat in winners:
            share[seat] += chance / len(winners)
        if len(winners) == 1:
            win[winners[0]] += chance
        elif winners:
            tie += chance
            all_tie += chance * (len(winners) == players)
    no_winner = zero + endings.get((), zero)
    if isinstance(zero, float):  # rounding may leave a sure thing a hair above 1
        win, share = [min(p, 1.0) for p in win], [min(p, 1.0) for p in share]
        tie, all_tie, no_winner = (min(float(p), 1.0) for p in (tie, all_tie, no_winner))
    return {"win": tuple(win), "share": tuple(share), "tie": tie, "all_tie": all_tie, "no_winner": no_winner}


def seats_in(mask: int) -> tuple[int, ...]:
    """The seats whose bits are set."""
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)
