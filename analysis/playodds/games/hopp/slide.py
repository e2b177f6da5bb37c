"""The slide of Hopp und Hui!, which both variants share.

`places` holds each seat's step. Step 0 is the ground, with room for all; a step has room for one.
"""

from collections.abc import Sequence
from typing import Any

from playodds.games.hopp import told
from playodds.model.telling import SILENT, Teller

Places = tuple[int, ...]

GROUND = 0
ARROW = "arrow"


def climb(
    places: Places, seat: int, pips: int, steps: int, occupied: str, teller: Teller = SILENT
) -> tuple[Places, bool]:
    """The places after a seat climbs, and whether its piece has slid."""
    if pips == 0:
        teller.say(told.ROLLS_ZERO)
        return places, False
    after, step = list(places), places[seat] + pips
    while occupied == "skip" and step in places:
        step += 1
    slid = step > steps
    teller.say(told.SLIDES if slid else told.CLIMBS, pips=pips, step=step)
    if step in places:
        teller.say(told.KNOCKED_OFF, seat=places.index(step))
        after[places.index(step)] = GROUND
    elif step > places[seat] + pips:
        teller.say(told.SKIPPED, step=places[seat] + pips)
    after[seat] = GROUND if slid else step
    return tuple(after), slid


def swap(places: Places, seat: int, other: int) -> Places:
    """A seat that swaps with itself stays where it is."""
    after = list(places)
    after[seat], after[other] = places[other], places[seat]
    return tuple(after)


def others(seat: int, players: int) -> list[int]:
    """The other seats, in the order of their next turns."""
    return [(seat + later) % players for later in range(1, players)]


def knock_chances(places: Places, seat: int, die: Sequence[Any]) -> tuple[float, ...]:
    """By seat: the chance that the roll of `seat` lands on its step."""
    return tuple(die.count(step - places[seat]) / len(die) if step > places[seat] else 0.0 for step in places)
