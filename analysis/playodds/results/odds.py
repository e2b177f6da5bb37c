"""Odds: the one result type that the exact solvers and the simulators return."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from playodds.model import hooks
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.results.labels import assumptions_of, source_note
from playodds.results.length import Length, describe_source, listed_table, or_none
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support.arrays import Array

# Chances closer than this count as equal, so that rounding favours nobody.
EQUAL = 1e-9
# A smaller gap prints as 0.00 percentage points, and favours nobody.
LEAST_GAP = 5e-5
RANDOM_FOR_BEST, OPTIONS_TIE = "random-for-best", "options-tie"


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
    """What a script notes with `turn.count`: each name's mean for one game. If simulated, for one that ends, if any."""
    regret: float | None = 0.0
    """At most this much could a `best` seat gain by changing only its own play."""
    strategies: tuple[Any, ...] | None = None
    """How each seat of a script chose; None if the game has no choices."""
    equilibrium: bool | None = None
    """Where `best` seats play, or learners copy, one of perhaps many equilibria: True, or False if none was found."""
    notes: tuple[str, ...] = ()
    """What happened that was not asked for: "random-for-best" if best play was out of reach, and "options-tie" if
    every option is as good as any other, so that best play is random play."""
    stuck: tuple[tuple[str, float], ...] = ()
    """Where a game that never ends is likeliest to get stuck: each state as text, and its chance."""
    allies: dict[tuple[int, ...], float] = field(default_factory=dict)
    """Each group of seats that always win together, as a team would, with the chance that it wins alone.
    The other fields count such a win as a tie."""
    refusal: str | None = None
    """If a simulation stands in for the exact solver: why that refused, and the cure."""
    _goes_round: bool = False
    """Whether the pieces keep moving in a game that never ends."""
    _ended_events: Callable[[], dict[str, float]] | None = None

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
        if self.gap < LEAST_GAP or (self.intervals and self.intervals["gap"][0] <= 0):
            return ()
        if self.intervals:
            least_of_top = max(low for low, _ in self.intervals["share"])
            return tuple(seat for seat, (_, high) in enumerate(self.intervals["share"]) if high >= least_of_top)
        return tuple(seat for seat, share in enumerate(self.share) if max(self.share) - share <= EQUAL)

    @property
    def assumptions(self) -> list[str]:
        return list(assumptions_of(self.game, self.strategies))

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
        optional = ("set_win", "toy_distribution", "games", "seed", "timed_out", "max_turns", "refusal")
        if is_script(self.game):
            data |= {key: getattr(self, key) for key in ("events", "regret", "strategies", "equilibrium", "notes")}
        if self.stuck:
            data["stuck"] = [{"state": state, "chance": chance} for state, chance in self.stuck]
        if self.allies:
            data["allies"] = listed_allies(self.allies)
        data |= {key: getattr(self, key) for key in optional if getattr(self, key) is not None}
        return plain(data | ({"intervals": self.intervals} if self.intervals else {}))


_CHANCES = ("win", "tie", "all_tie", "no_winner", "unfinished", "share", "gap")


def _source_note(method: str, game: Game) -> str:
    """Takes no Odds, which would then hold themselves in a ring, and their solver's arrays with them."""
    return source_note(SimpleNamespace(method=method, game=game))


def always_ends(odds: Odds) -> bool:
    return not (odds.unfinished or odds.timed_out)


def ended_length(odds: Odds) -> Length | None:
    """The length of the games that end. None if none does, or if it is beyond the budget."""
    return odds.length if always_ends(odds) else or_none(odds.length.if_it_ends)


def ended_events(odds: Odds) -> dict[str, float]:
    """The events of the games that end. There are none if no game does, or if they are beyond the budget."""
    return (or_none(odds._ended_events) or {}) if odds._ended_events else odds.events


def team_win(odds: Odds) -> float:
    """For a cooperative game: the chance that the players win."""
    return odds.tie + sum(odds.win)


def sides_of(odds: Odds) -> dict[tuple[int, ...], float]:
    """Each group of allies and each other seat, in seat order, with the chance that it wins alone."""
    alone = {(seat,): win for seat, win in enumerate(odds.win) if not any(seat in group for group in odds.allies)}
    return dict(sorted((alone | odds.allies).items()))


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


def allies_in(game: Game, endings: Collection[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The groups of seats that no ending parts. Seats that meet only where everybody ties are no group."""
    groups: dict[frozenset[tuple[int, ...]], tuple[int, ...]] = {}
    for seat in range(game.players):
        won = frozenset(winners for winners in endings if seat in winners)
        groups[won] = (*groups.get(won, ()), seat)
    found = [group for group in groups.values() if len(group) > 1 and group in endings]
    return [] if hooks.is_cooperative(game) or len(groups) == len(endings) == 1 else found


def side_of(game: Game, allies: Collection[tuple[int, ...]], seat: int) -> list[int]:
    """The seats that always win with this one, itself included."""
    if hooks.is_cooperative(game):
        return list(range(game.players))
    return list(next((group for group in allies if seat in group), [seat]))


def listed_allies(allies: Mapping[tuple[int, ...], float]) -> list[dict[str, Any]]:
    return [{"seats": seats, "chance": chance} for seats, chance in allies.items()]


def seats_in(mask: int) -> tuple[int, ...]:
    """The seats whose bits are set."""
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)
