"""All that the chapter says about a race, as results."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from playodds.analyses.balance import Balance, balanced
from playodds.engines.effort import Effort
from playodds.games.heli import messages as say
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import COLOURS, TABLES, Pilot, is_calculating
from playodds.games.heli.resampling import FlightOdds, resample_flights
from playodds.results.odds import Odds, always_ends
from playodds.support.errors import InputError, TooLarge

# A made-up child lands off the plan or on no field this many times as often as the parent, for each other landing.
CHILD_MISSES, OTHER_CHILDREN = 2, (1.5, 3)
SKILLS = (2, 1, 0.5)
TRACKS = {
    "short": (1, 2, 3, 4) * 5,
    "usual": (1, 2, 3, 4) * 10,
    "falling": (4, 3, 2, 1) * 10,
    "long": (1, 2, 3, 4) * 15,
}
HARD_MISSES = (1, 2, 4)
# Where the fair start under a reading is not known, the advice changes if a share moves by more than this.
NOTICEABLE = 0.03
SIDE_SECONDS, SIDE_GAMES = 3, 400_000
TRIAL_GAMES, TRIAL_TURNS = 1000, 5000

Weights = Mapping[str, float]


class Reading(NamedTuple):
    """The race with one key read the other way."""

    key: str
    value: Any
    odds: Odds
    """From the advised start."""
    fair: Balance | None
    """None where it cannot be solved quickly."""
    changes_advice: bool


@dataclass(frozen=True)
class Study:
    odds: Odds
    head_start: Balance
    sureness: FlightOdds | None
    children: dict[float, Balance]
    """Where the setup has no pilots: a made-up child against a parent, by the child's misses."""
    advised: Balance
    """The head start that the chapter is about: that of the made-up child, or else of the setup's pilots."""
    races: dict[str, Odds]
    """The setup, and perhaps the made-up child's, by their names in files."""
    readings: list[Reading]
    by_players: dict[int, Odds]
    without: dict[str, dict[str, Odds]]
    """By race and colour: that race where the colour counts as blank."""
    boards: dict[tuple[str, float], Odds]
    """By track and skill."""


def study_of(odds: Odds, effort: Effort) -> Study:
    game: Any = odds.game
    side = replace(effort.aside(SIDE_SECONDS), plan=replace(effort.plan, games=effort.plan.games or SIDE_GAMES))
    ask = partial(_side_odds, side)
    head_start, races, children = balanced(game, None, effort.aside(20)), {"": odds}, {}
    if not game.pilots:  # the real question is a parent against a child, so one is made up
        children = {
            misses: balanced(_with_child(game, misses), None, side) for misses in (CHILD_MISSES, *OTHER_CHILDREN)
        }
        races["parent-and-child"] = ask(children[CHILD_MISSES].game)
    advised = children.get(CHILD_MISSES, head_start)
    equals = {players: game.replace(players=players, pilots=None, start=None, first=None) for players in range(2, 7)}
    return Study(
        odds=odds,
        head_start=head_start,
        sureness=resample_flights(game, seed=effort.plan.seed) if game.flights else None,
        children=dict(sorted(children.items())),
        advised=advised,
        races=races,
        readings=list(_readings(advised, side)),
        by_players={players: ask(own) for players, own in equals.items()},
        without={
            name: {colour: ask(_with_tables(own.game, partial(_without, colour))) for colour in COLOURS}
            for name, own in races.items()
        },
        boards={
            (track, skill): ask(_with_tables(game, partial(_with_misses, skill)).replace(fields=fields, start=None))
            for track, fields in TRACKS.items()
            for skill in SKILLS
        },
    )


def hit_rates(game: HeliHopper) -> list[float]:
    """By seat: the part of the launches that land on a calculating spot or a colour."""
    tables = [pilot.landings or game.landings for pilot in game.seated_pilots]
    return [
        sum(w for spot, w in own.items() if is_calculating(spot) or spot in COLOURS) / sum(own.values())
        for own in tables
    ]


def _side_odds(effort: Effort, game: HeliHopper) -> Odds:
    """A changed rule may leave a figure stuck, which is slow to solve and to play. A short trial shows that first."""
    if known := effort.recalled(game):
        return known
    if not effort.exact:
        plan = replace(effort.plan, games=TRIAL_GAMES, max_turns=TRIAL_TURNS, precision=None)
        if (trial := replace(effort, plan=plan).simulated(game)).timed_out:
            return trial
    return effort.odds(game)


def _readings(advised: Balance, effort: Effort) -> Iterator[Reading]:
    game = advised.game
    game = game.replace(start=advised.start, pilots=game.pilots)  # without its flights, which need no range here
    options = {**game.alternatives(), "hard_misses": HARD_MISSES, "first": [1, 2]}
    del options["start"]
    for key, values in options.items():
        for value in (value for value in values if value != (1 if key == "first" else getattr(game, key))):
            other = game.replace(**{key: value})
            odds, fair = _side_odds(effort, other), None
            if always_ends(odds) and advised.method == "exact":
                with suppress(TooLarge, InputError):
                    fair = balanced(other, None, replace(effort, exact=True))
            turned = int(key == "first")  # every seat has moved up by one
            shares = advised.share_after[turned:] + advised.share_after[:turned]
            moved = max(abs(now - before) for now, before in zip(odds.share, shares, strict=True)) > NOTICEABLE
            yield Reading(key, value, odds, fair, fair.start != other.start if fair else moved or not always_ends(odds))


def _with_child(game: HeliHopper, misses: float) -> HeliHopper:
    """The youngest begins."""
    pilots = [Pilot(say.CHILD(), _with_misses(misses, game.landings)), Pilot(say.PARENT())]
    return game.replace(players=2, start=None, pilots=pilots, first=1)


def _with_misses(factor: float, table: Weights) -> Weights:
    return {spot: weight * (factor if spot in ("off", "blank") else 1) for spot, weight in table.items()}


def _without(colour: str, table: Weights) -> Weights:
    return {**table, colour: 0, "blank": table.get("blank", 0) + table.get(colour, 0)}


def _with_tables(game: Any, change: Callable[[Weights], Weights]) -> HeliHopper:
    pilots = game.pilots and [
        replace(pilot, **{key: change(getattr(pilot, key)) for key in TABLES if getattr(pilot, key)})
        for pilot in game.pilots
    ]
    return game.replace(players=game.players, landings=change(game.landings), pilots=pilots)
