"""Heli Hopper: the rules of a turn are in moves.py, and its keys in game.py."""

from playodds.registry import Entry, Family

FAMILY = Family(
    games=(
        Entry(
            "heli-hopper",
            f"{__name__}.game:HeliHopper",
            engine=f"{__name__}.engine:HeliEngine",
            chapter=f"{__name__}.chapters.race:chapter",
            uncertainty=f"{__name__}.resampling:uncertainty",
            start_uncertainty=f"{__name__}.start_range:start_range",
            file_keys=("flights",),
            not_rules=("track", "fields", "landings", "pilots", "flights", "hard_misses"),
            controls=f"{__name__}.app.controls:CONTROLS",
            page=f"{__name__}.app.family:PAGE",
        ),
    ),
    flags={"flights": "Heli Hopper: test flights in a CSV file"},
    examples={"balance": "heli-hopper --flights flights.csv", "simulate": "heli-hopper --players 6 --games 1000000"},
    commands={"sheet": f"{__name__}.sheet"},
)
