"""What `recommend` needs to know of the box, and of the ways in which older children pick their toys."""

import math
from collections.abc import Mapping
from typing import Any

from playodds.analyses.recommend import Adviser, ToyCount
from playodds.games.hopp.older_keys import RULEBOOK_TOYS
from playodds.present import numbers
from playodds.present.messages.recommend import MEASURES
from playodds.present.recommend import measure_text
from playodds.results.odds import EQUAL
from playodds.support.messages import Message, Plural

TOYS_IN_THE_BOX = RULEBOOK_TOYS

NO_SET = Plural(
    "With {n} toy nobody can collect a set, so the most toys win.",
    "With {n} toys nobody can collect a set, so the most toys win.",
)
ASSUMED_STYLE = {
    "blind": Message("These numbers are for children who draw their toys blind."),
    "collector": Message("These numbers are for children who collect one colour."),
    "blocker": Message("These numbers are for children who spoil each other's sets."),
    "best": Message("These numbers are for children who pick perfectly."),
}
IF_ALL = {
    "blind": Message("{value} if all draw blind"),
    "collector": Message("{value} if all collect one colour"),
    "blocker": Message("{value} if all spoil each other's sets"),
}
BY_STYLE = Message("{measure}: {values}.")
ADVANTAGE_BY_STYLE = Message("Seat advantage, in percentage points: {values}.")
LENGTH_BY_STYLE = Message("Depending on how they pick, 9 games in 10 are over within {least} to {most} minutes.")
STYLE_IS_IDLE = Message("How the children pick their toys makes no difference here.")


def assumed_style(game: Any) -> list[str]:
    """A sentence, if the game has picking styles and all seats share one."""
    picks = set(getattr(game, "picks", ()))
    return [ASSUMED_STYLE[picks.pop()]()] if len(picks) == 1 else []


class ToddlerAdviser(Adviser):
    toys_in_box = TOYS_IN_THE_BOX


class OlderAdviser(Adviser):
    toys_in_box = TOYS_IN_THE_BOX

    def styles(self) -> Mapping[str, Mapping[str, Any]]:
        return {style: {"picks": style} for style in IF_ALL}

    def allows_a_set(self, toys: int) -> bool:
        return bool(max(self.game.replace(toys=toys).colours) >= self.game.set_size)

    def on_count(self, toys: int) -> list[str]:
        return [] if self.allows_a_set(toys) else [NO_SET(toys)]

    def on_styles(self, goal: str, styles: Mapping[str, ToyCount]) -> list[str]:
        if not self.allows_a_set(next(iter(styles.values())).toys):
            return [STYLE_IS_IDLE()]
        sentences = assumed_style(self.game)
        texts = {style: measure_text(own, goal, 0) for style, own in styles.items()}
        if len(set(texts.values())) > 1:
            values = ", ".join(numbers.marked(IF_ALL[style](value=texts[style]), own) for style, own in styles.items())
            by_style = ADVANTAGE_BY_STYLE if goal == "fair" else BY_STYLE
            sentences.append(by_style(measure=MEASURES[goal](), values=values))
        bounds = [math.ceil(own.minutes_p90 - EQUAL) for own in styles.values() if own.always_ends and own.minutes_p90]
        if len(set(bounds)) > 1:
            sentences.append(LENGTH_BY_STYLE(least=numbers.number(min(bounds)), most=numbers.number(max(bounds))))
        return sentences
