"""Odds: the one result type that the exact solvers and the simulators return."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

from playodds.model import hooks
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.model.sides import BY_LOSING, AllBut, Sides, Winners
from playodds.results.distribution import Distribution, listed_distribution
from playodds.results.labels import assumptions_of, seat_labels, source_note, strategy_names, team_names
from playodds.results.length import Length, describe_source, is_fixed, listed_table, or_none
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support.arrays import Array

# Chances closer than this count as equal, so that rounding favours nobody.
EQUAL = 1e-9
# A smaller gap prints as 0.00 percentage points, and favours nobody.
LEAST_GAP = 5e-5
RANDOM_FOR_BEST, GOOD_FOR_BEST, OPTIONS_TIE = "random-for-best", "good-for-best", "options-tie"
LENGTHS_SIMULATED, GAMES_FOR_LENGTHS = "lengths-simulated", 100_000


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Odds(Result):
    """Who wins, how often it is a tie, and how long it lasts. Sequences are in the order of `sides`: by seat, or
    by team if the game has `teams`. Only `strategies` is always by seat. With `rotate`, a side stands for the strategy
    that was given for it, wherever that sits.

    With `fractions=True` the chances and the mean length are Fractions.
    """

    _presenter = "odds"

    game: Game
    win: tuple[float, ...]
    """Each side's chance of winning alone."""
    tie: float
    """The chance that two or more share first place."""
    all_tie: float
    """The chance that everybody does."""
    no_winner: float
    """The chance that everybody loses."""
    share: tuple[float, ...]
    """Each side's chance of first place, where a place shared by k counts 1/k."""
    lose: tuple[float, ...] = ()
    """Each side's chance that the game ends, and it has no part of first place."""
    unfinished: float | None
    """The chance that the game never ends; None if simulated."""
    length: Length
    score: Sequence[Distribution] = ()
    """Each side's points in the games that end: those of `turn.score`, or else the script's `scores(s)` at the end."""
    minutes: Distribution | None = None
    """For a script that calls `turn.lasts`: how long the games that end take."""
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
    """The part of the simulated games that was stopped: at `max_turns`, or as `endless`."""
    endless: float | None = None
    """The part of a script's simulated games that is known never to end, if any: they go round without luck."""
    max_turns: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)
    """If simulated: 95% intervals, as (low, high) under the names of the other fields."""
    events: dict[str, float] = field(default_factory=dict)
    """What a script notes with `turn.count`: each name's mean for one game. If simulated, for one that ends, if any."""
    regret: float | None = 0.0
    """At most this much could a `best` seat gain by changing only its own play."""
    strategies: tuple[Any, ...] | None = None
    """How each seat of a script chose; None if the game has no choices."""
    rotate: bool = False
    """Whether the strategies took each seat in turn."""
    aim: str = "win"
    """What `best` plays for, and the unit of `regret`: a share, points or turns."""
    equilibrium: bool | None = None
    """Where `best` seats play, or learners copy, one of perhaps many equilibria: True, or False if none was found."""
    notes: tuple[str, ...] = ()
    """What happened that was not asked for: "random-for-best" or "good-for-best" if best play was out of reach, and
    "options-tie" if every option is as good as any other, so that best play is random play. With "lengths-simulated",
    the mean length is exact, and the rest of `length` comes from 100,000 games under the exact policy. Its `support`
    is then the shortest and the longest of those."""
    stuck: tuple[tuple[str, float], ...] = ()
    """Where a game that never ends is likeliest to get stuck: each state as text, and its chance."""
    allies: dict[tuple[int, ...], float] = field(default_factory=dict)
    """In a game without `teams`: each group of seats that always win together, with the chance that it wins alone.
    The other fields count such a win as a tie."""
    refusal: str | None = None
    """If a simulation stands in for the exact solver: why that refused, and the cure."""
    _named_loser: tuple[float, ...] = ()
    """Each side's chance that `turn.lose` ends the game with it. Empty if no game ends that way."""
    _stuck_states: tuple[Any, ...] = ()
    """Those of `stuck`, as the game knows them."""
    _goes_round: bool = False
    """Whether the pieces keep moving in a game that never ends."""
    _ended_events: Callable[[], dict[str, float]] | None = None

    def __post_init__(self) -> None:
        method = "simulated" if LENGTHS_SIMULATED in self.notes else self.method
        for own in filter(None, [self.length, self.minutes, *kept_scores(self)]):
            describe_source(own, partial(_source_note, method, self.game))

    @property
    def players(self) -> int:
        return int(self.game.players)

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the teams, or else of the seats. With `rotate`, those of the strategies."""
        if self.rotate:
            return strategy_names(self.game, self.strategies or ())
        return team_names(self.game) or seat_labels(self.game)

    @property
    def gap_by(self) -> Literal["share", "lose"]:
        """The field by which sides are compared: "lose" if `turn.lose` can end the game."""
        return "lose" if self._named_loser else "share"

    @property
    def gap(self) -> float:
        """The largest share less the smallest; or the same of `lose`, as `gap_by` says."""
        chances: tuple[float, ...] = getattr(self, self.gap_by)
        return max(chances) - min(chances)

    @property
    def favoured(self) -> tuple[int, ...]:
        """The sides that are best off; none if they are even, or a simulation cannot tell."""
        return _foremost(self, 1 if self.gap_by == "share" else -1)

    @property
    def assumptions(self) -> list[str]:
        return list(assumptions_of(self.game, self.strategies, self.aim))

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
            **{key: getattr(self, key) for key in ("sides", *_CHANCES, "gap_by", "error_bound")},
            "length": {
                "mean": self.length.mean(),
                "std": or_none(self.length.std),
                "median": int(median) if median is not None and np.isfinite(median) else None,
                **{key: or_none(partial(self.length.ppf, q)) for key, q in (("p90", 0.9), ("p99", 0.99))},
                "pmf": listed and listed.pmf,
                "tail": listed and listed.tail,
            },
        }
        if isinstance(self.tie, Fraction):
            data["fractions"] = {key: data[key] for key in ("no_winner", "unfinished", "gap")}
            data |= {key: float(getattr(self, key)) for key in ("no_winner", "unfinished", "gap")}
        optional = ("set_win", "toy_distribution", "games", "seed", "timed_out", "endless", "max_turns", "refusal")
        if is_script(self.game):
            data |= {
                key: getattr(self, key) for key in ("events", "regret", "strategies", "aim", "equilibrium", "notes")
            }
        if self.rotate:
            data["rotate"] = True
        if scores := kept_scores(self):
            data["score"] = [listed_distribution(own) for own in scores]
        if self.minutes:
            data["minutes"] = listed_distribution(self.minutes)
        if self.stuck:
            data["stuck"] = [{"state": state, "chance": chance} for state, chance in self.stuck]
        if self.allies:
            data["allies"] = listed_allies(self.allies)
        data |= {key: getattr(self, key) for key in optional if getattr(self, key) is not None}
        return plain(data | ({"intervals": self.intervals} if self.intervals else {}) | self._if_cut_short)


_CHANCES = ("win", "tie", "all_tie", "no_winner", "unfinished", "share", "lose", "gap")


def _foremost(odds: Odds, sign: int) -> tuple[int, ...]:
    """The sides with the most of what the gap measures, or with the `sign` -1, the least."""
    if odds.gap < LEAST_GAP or (odds.intervals and odds.intervals["gap"][0] <= 0):
        return ()
    intervals = odds.intervals.get(odds.gap_by) or [(own, own + EQUAL) for own in getattr(odds, odds.gap_by)]
    bounds = [sorted(sign * bound for bound in own) for own in intervals]
    least_of_top = max(low for low, _ in bounds)
    return tuple(side for side, (_, high) in enumerate(bounds) if high >= least_of_top)


def worst_off(odds: Odds) -> tuple[int, ...]:
    """The opposite of `favoured`."""
    return _foremost(odds, -1 if odds.gap_by == "share" else 1)


def standing(odds: Odds) -> tuple[float, ...]:
    """By side, what the gap is taken of, so that more is better: its share, or its chance of not losing."""
    return odds.share if odds.gap_by == "share" else tuple(1 - chance for chance in odds.lose)


def level_tie(odds: Odds) -> float:
    """The chance of a tie, but for the first place of all who are left when one has lost."""
    if len(odds._named_loser) <= 2:
        return odds.tie
    rest = odds.tie - sum(odds._named_loser)
    return rest if rest > EQUAL else 0 * odds.tie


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


def kept_scores(odds: Odds) -> tuple[Distribution, ...]:
    """The scores of a script that calls `turn.score` or aims at one. Any other would have to be solved again."""
    return odds.score if isinstance(odds.score, tuple) else ()


def is_for_score(odds: Odds) -> bool:
    """Whether the score is all that there is to play for: nobody plays against another, and the end is always alike."""
    is_settled = min(odds.no_winner, team_win(odds)) == 0 and always_ends(odds)
    return bool(kept_scores(odds)) and hooks.is_cooperative(odds.game) and is_settled


def has_fixed_length(odds: Odds) -> bool:
    """Whether every game takes the same turns, and the same time."""
    return always_ends(odds) and all(map(is_fixed, filter(None, [odds.length, odds.minutes])))


def minutes_of(odds: Odds, over: float | None = None) -> float | None:
    """The mean time of the games that end, or that by which a part `over` of them has. None without a clock."""
    if odds.minutes:
        return float(odds.minutes.mean()) if over is None else or_none(partial(odds.minutes.ppf, over))
    if hooks.seconds_per_turn_of(odds.game) is None or (length := ended_length(odds)) is None:
        return None
    turns = length.mean() if over is None else or_none(partial(length.ppf, over))
    return None if turns is None else hooks.minutes(odds.game, turns)


def mean_minutes(odds: Odds) -> float | None:
    """To go with `odds.length.mean()`, also where not every game ends."""
    return minutes_of(odds) if always_ends(odds) else hooks.minutes(odds.game, odds.length.mean())


def team_win(odds: Odds) -> float:
    """For a cooperative game: the chance that the players win."""
    return odds.tie + sum(odds.win)


def sole_wins(odds: Odds) -> dict[tuple[int, ...], float]:
    """By its seats, the chance that a side wins alone, where a group of allies is one side."""
    alone = dict(zip(Sides.listed(odds.game).seats, odds.win, strict=True))
    sides = Sides.of(odds.game, odds.allies).seats if odds.allies else alone
    return {seats: (alone | odds.allies)[seats] for seats in sides}


def chances_from(endings: Mapping[Winners, Any], sides: int, zero: Any = 0.0) -> dict[str, Any]:
    """Odds' fields from the chance of each set of winning sides."""
    win, share, lose, named = ([zero] * sides for _ in range(4))
    tie = all_tie = zero
    for winners, chance in endings.items():
        chance = chance if isinstance(chance, Fraction) else float(chance)
        for side in range(sides):
            if side in winners:
                share[side] += chance / len(winners)
            else:
                lose[side] += chance
                named[side] += chance * isinstance(winners, AllBut)
        if len(winners) == 1:
            win[winners[0]] += chance
        elif winners:
            tie += chance
            all_tie += chance * (len(winners) == sides)

    def capped(chance: Any) -> Any:
        """Rounding may leave a sure thing a hair above 1."""
        return min(float(chance), 1.0) if isinstance(zero, float) else chance

    by_side = {"win": win, "share": share, "lose": lose, "_named_loser": named if any(named) else []}
    whole = {"tie": tie, "all_tie": all_tie, "no_winner": zero + endings.get((), zero)}
    return {key: tuple(map(capped, own)) for key, own in by_side.items()} | {k: capped(p) for k, p in whole.items()}


def listed_allies(allies: Mapping[tuple[int, ...], float]) -> list[dict[str, Any]]:
    return [{"seats": seats, "chance": chance} for seats, chance in allies.items()]


def seats_in(mask: int) -> Winners:
    """The winners whose bits are set."""
    seats = tuple(seat for seat in range((mask % BY_LOSING).bit_length()) if mask >> seat & 1)
    return AllBut(seats) if mask & BY_LOSING else seats
