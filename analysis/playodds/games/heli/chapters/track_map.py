"""The track as a heat map."""

from typing import Any

from playodds.engines.effort import Effort
from playodds.games.heli.chapters import messages as say
from playodds.present import numbers
from playodds.present.report import common
from playodds.present.report.page import Section

_LEAST_SWING = 0.0005  # less shows as 0.0 points


def sections(game: Any, effort: Effort) -> list[Section]:
    """Of the swings, or where they are not known or tell nothing, of where the figures stand."""
    found = common.events_aside(game, effort)
    if not found or not found.mean:
        return []
    means, swings = ({spot.at: value for spot, value in own.items()} for own in (found.mean, found.swing))
    best, worst = (pick(swings, key=swings.__getitem__, default=None) for pick in (max, min))
    if swings and min(swings[best], -swings[worst]) > _LEAST_SWING:
        places = {"best": best, "high": game.track[best], "worst": worst, "low": game.track[worst]}
        gain, loss = numbers.points(swings[best]), numbers.in_points(-swings[worst])
        finding = say.BEST_AND_WORST_PLACE(**places, gain=gain, loss=loss)
        return [common.map_section(say.PLACES_THAT_MATTER(), found, finding, say.SWINGS_MAP(), column="swing")]
    place = max((place for place in means if place), key=means.__getitem__, default=0)
    finding = say.COMMONEST_PLACE(place=place, times=numbers.amount(means[place], 1))
    return [common.map_section(say.PLACES_THAT_MATTER(), found, finding, say.STANDS_MAP())]
