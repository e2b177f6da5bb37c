"""One turn in sentences: its luck, choices and events, the game's own words, and what changed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import Any

from playodds.model.game import is_script
from playodds.model.played import Played, Step
from playodds.present import differences, labels, numbers, words
from playodds.present.messages import match as say
from playodds.present.messages.words import BAD_FIELDS
from playodds.results.messages import QUOTED
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import grouped


def of_steps(game: Any, turn: Played, points: Counter[Any]) -> list[str]:
    """`points` has each seat's total so far, and is kept up to date."""
    # A draw is a bare index, so the script's own words for it are better.
    following = [*(step.kind for step in turn.steps[1:]), None]
    steps = [step for step, kind in zip(turn.steps, following, strict=False) if (step.kind, kind) != ("draw", "say")]
    if not is_script(game):  # its rolls and choices are in its own words, if at all
        steps = [step for step in steps if step.kind == "say"]
    lines = []
    for kind, run in groupby(steps, lambda step: step.kind):
        if kind in say.LUCK:
            sentence = (say.LUCK | say.LUCK_OF_SETUP if turn.seat is None else say.LUCK)[kind]
            lines.append(sentence(result=listed(_item(game, step.value) for step in run)))
        elif kind == "count":
            lines.append(say.EVENT(event=listed(_events(game, list(run)))))
        else:
            lines += [_sentence(game, step, turn.seat, points) for step in run]
    return lines


def of_changes(game: Any, before: Played, turn: Played, by_seat: set[str]) -> list[str]:
    if turn.state is None or (turn.picture and any(step.kind == "say" for step in turn.steps)):
        return []
    is_silent = turn.winners is None and not any(step.kind in ("say", "score") for step in turn.steps)
    was, now = (_without_mover(game, own.state) for own in (before, turn))
    if was == now:
        return [say.NOTHING_CHANGES()] * is_silent
    if words.describes(game):
        old = sentences(game, before)
        new = [sentence for sentence in sentences(game, turn) if sentence not in old]
        if new or not is_silent:
            return new
    return differences.between(game, was, now, turn.seat, by_seat)


def _without_mover(game: Any, state: Any) -> Any:
    """A game with `turn` may keep the mover in the field `seat`, and a turn's heading names that already."""
    fields = None if is_script(game) else words.named_fields(state)
    return {name: value for name, value in fields.items() if name != "seat"} if fields else state


def sentences(game: Any, turn: Played) -> list[str]:
    """The state after a turn. `describe` need not know one after the end, or in the middle of a call."""
    if turn.position is not None:
        return words.sentences(game, turn.state if words.describes(game) else _without_mover(game, turn.state))
    with suppress(InputError):
        return [] if turn.state is None else words.sentences(game, turn.state)
    return words.field_by_field(game, turn.state)


def of_option(game: Any, option: Any) -> str:
    return (
        words.of_text(game, option.value, option.fields) if isinstance(option, Step) else words.of_option(game, option)
    )


def of_choice(game: Any, option: Any, name: str = "") -> str:
    """Within a sentence."""
    text = of_option(game, option)
    text = QUOTED(text=text) if isinstance(option, str | Enum | Step) else text
    return say.NAMED_OPTION(option=text, name=words.of_name(game, str(name), 1)) if name else text


def _item(game: Any, value: Any) -> str:
    return words.of_option(game, value) if not isinstance(value, str | Enum) else of_choice(game, value)


def _sentence(game: Any, step: Step, mover: int | None, points: Counter[Any]) -> str:
    if step.kind == "say":
        try:
            text = words.capitalised(words.of_text(game, step.value, step.fields).strip())
        except (LookupError, ValueError, TypeError, AttributeError):
            raise InputError(BAD_FIELDS(text=shown(step.value), fields=shown(step.fields))) from None
        return f"{text}." if text[-1:].isalnum() else text
    is_own, seat = step.seat in (None, mover), labels.seat_labels(game)[step.seat or 0]
    if step.kind == "choose":
        return (say.CHOOSES if is_own else say.OTHER_CHOOSES)(seat=seat, option=of_choice(game, step.value, step.name))
    points[step.seat] += step.value
    return (say.SCORES if is_own else say.OTHER_SCORES)(step.value, seat=seat, total=grouped(points[step.seat]))


def _events(game: Any, steps: Sequence[Step]) -> list[str]:
    amounts: dict[str, Any] = {}
    for step in steps:
        event = QUOTED(text=words.of_name(game, step.name))
        if "at" in step.fields:
            event = say.EVENT_AT(event=event, place=words.of_option(game, step.fields["at"]))
        amounts[event] = amounts.get(event, 0) + step.value
    return [
        event if amount == 1 else say.EVENT_TIMES(event=event, amount=numbers.short_number(amount))
        for event, amount in amounts.items()
    ]
