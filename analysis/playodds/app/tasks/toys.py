"""The number of toys for a family, with the other counts that are worth a tap."""

from collections.abc import Iterator, Mapping
from typing import Any

from playodds.analyses.recommend import Recommendation, ToyCounts
from playodds.app import messages as say
from playodds.app.setups import EditedSetup
from playodds.app.shelf import Source
from playodds.app.tasks.fixes import effort_of_search, wish_of
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.keys import keys_of
from playodds.present import numbers
from playodds.present import recommend as shown
from playodds.present.controls import Event, summary_data
from playodds.results.messages import TOYS


def children_for(game: Any) -> list[int]:
    """The numbers of children to choose from; none for a game that has no toy count."""
    has_count = not hooks.is_cooperative(game) and "toys" in keys_of(game) and hasattr(game, "advised_toys")
    return hooks.player_counts_of(game) if has_count else []


def toy_count(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """First the count, and then again with the house rules, which take longer."""
    setup = EditedSetup.sound(source, request)
    counts, wish = ToyCounts(setup.game, effort_of_search(setup, effort)), wish_of(setup)
    for asides in (False, True):
        yield _event(counts.recommend(*wish, asides=asides))


def _event(advice: Recommendation) -> Event:
    others = [(advice.house_rule, shown.house_rule(advice)), (advice.quicker, shown.quicker(advice))]
    missed = [] if advice.goal_met else [shown.verdict(advice)]
    is_exact = (advice.chosen or advice).method == "exact"
    return {
        "type": "count",
        "count": advice.toys and TOYS(advice.toys),
        "method": say.COMPUTED_EXACTLY() if is_exact else numbers.method_word(advice.chosen or advice),
        "exact": is_exact,
        "advised": _offer(advice.toys, [*missed, *shown.outcome(advice)]),
        "standing": " ".join(shown.standing(advice)),
        "others": [_offer(count.toys, sentences) for count, sentences in others if count],
        "summary": summary_data(shown.summary(advice)),
    }


def _offer(toys: int | None, sentences: list[str]) -> dict[str, Any]:
    offer = {"toys": str(toys), "button": say.USE_TOYS(toys), "used": say.USES_TOYS(toys)} if toys else {}
    return offer | {"text": " ".join(sentences)}
