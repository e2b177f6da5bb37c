"""The slide of Hopp und Hui!, which both variants share.

`places` holds each seat's step. Step 0 is the ground, with room for all; a step has room for one.
"""

from typing import Any

from playodds.support import values

Places = tuple[int, ...]

GROUND = 0


def climb(places: Places, seat: int, pips: int, steps: int, occupied: str) -> tuple[Places, bool]:
    """The places after a seat climbs, and whether its piece has slid."""
    if pips == 0:
        return places, False
    after = list(places)
    step = places[seat] + pips
    if occupied == "skip":
        while step in places:
            step += 1
    elif step in places:
        after[places.index(step)] = GROUND
    slid = step > steps
    after[seat] = GROUND if slid else step
    return tuple(after), slid


def swap(places: Places, seat: int, other: int) -> Places:
    after = list(places)
    after[seat], after[other] = places[other], places[seat]
    return tuple(after)


def others(seat: int, players: int) -> list[int]:
    """The other seats, in the order of their next turns."""
    return [(seat + later) % players for later in range(1, players)]


def settled_slide(game: Any) -> Places:
    """Check the keys that both variants have, and return the start places."""
    game._settle(
        players=values.whole("players", game.players, 2, 4),
        steps=values.whole("steps", game.steps, 1, values.MOST_STEPS),
        pip_die=values.wholes("pip_die", game.pip_die, 1, values.LARGEST_NUMBER, values.MOST_FACES),
        seconds_per_turn=values.amount("seconds_per_turn", game.seconds_per_turn),
    )
    return values.start_places(game.start, game.players, game.steps, "step")
