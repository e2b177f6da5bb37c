"""The toddlers' slide as a heat map."""

from typing import Any

from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.told import KNOCK_OFFS, LANDINGS
from playodds.present import numbers
from playodds.present.report import common
from playodds.present.report.page import Section


def sections(game: Any, effort: Effort) -> list[Section]:
    """Of the knock-offs, or where there are none, of the landings. A slide that is never climbed has no map."""
    if not (found := common.events_aside(game, effort)):
        return []
    for event, sentence in (KNOCK_OFFS.text, say.MOST_KNOCK_OFFS), (LANDINGS.text, say.MOST_LANDINGS):
        if means := {step: mean for (name, step), mean in found.mean.items() if name == event}:
            step = max(means, key=means.__getitem__)
            times, total = (numbers.amount(amount, 2) for amount in (means[step], sum(means.values())))
            finding = sentence(step=step, times=times, total=total)
            return [common.map_section(say.STEPS_THAT_MATTER(), found, finding, event)]
    return []
