"""Measure every speed goal and print a Markdown table. Name groups to run only those: `make bench ONLY=heli`."""

import sys

import advice
import at_once
import bluffing
import choices
import commands
import events
import exact
import general
import good_play
import measure
import playouts
import simulators
import skill
import storm
import waiting

GROUPS = {
    "storm": storm.run,
    "toddler": exact.toddler,
    "older": exact.older,
    "heli": exact.heli,
    "general": general.run,
    "events": events.run,
    "choices": choices.run,
    "large": choices.large,
    "secrets": bluffing.run,
    "together": at_once.run,
    "playouts": playouts.run,
    "shelf": playouts.run_shelf,
    "tune": choices.tuning,
    "good": good_play.run,
    "tips": advice.run,
    "skill": skill.run,
    "simulators": simulators.run,
    "commands": commands.run,
    "waiting": waiting.run,
}
ONLY_BY_NAME = {"largest": choices.largest}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*GROUPS, *ONLY_BY_NAME}:
        sys.exit(f"No group {', '.join(unknown)}; choose from {', '.join(GROUPS | ONLY_BY_NAME)}.")
    print("| work | measured | goal | |\n|---|---|---|---|")
    for name in sys.argv[1:] or GROUPS:
        (GROUPS | ONLY_BY_NAME)[name]()
    print(f"\nMissed: {'; '.join(measure.missed)}." if measure.missed else "\nEvery goal is met.")
