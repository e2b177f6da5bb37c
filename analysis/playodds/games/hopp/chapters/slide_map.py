"""The toddlers' slide as a heat map."""

from typing import Any

from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.told import KNOCK_OFFS, LANDINGS
from playodds.present import numbers
from playodds.present.report import common
from playodds.present.report.page import Section

_MAPS = (KNOCK_OFFS, say.MOST_KNOCK_OFFS, say.KNOCK_OFFS_MAP), (LANDINGS, say.MOST_LANDINGS, say.LANDINGS_MAP)


def sections(game: Any, effort: Effort) -> list[Section]:
    """Of the knock-offs, or where there are none, of the landings. A slide that is never climbed has no map."""
    if not (found := common.events_aside(game, effort)):
        return []
    for event, sentence, caption in _MAPS:
        if means := {step: mean for (name, step), mean in found.mean.items() if name == event.text}:
            step, total = max(means, key=means.__getitem__), sum(means.values())
            finding = sentence(step=step, total=numbers.amount(total, 1), part=numbers.percent(means[step] / total, 0))
            return [common.map_section(say.STEPS_THAT_MATTER(), found, finding, caption(), event.text)]
    return []
