"""One turn in sentences: its luck, choices and events, the game's own words, and what changed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from playodds.model.game import is_script
from playodds.model.played import Played, Step
from playodds.present import differences, labels, numbers, views, words
from playodds.present.messages import match as say
from playodds.present.messages.words import BAD_FIELDS, SECRET_SENTENCE
from playodds.results.messages import QUOTED
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import grouped

_TOLD_TO_NOBODY = ("say", "count", "score")  # no secrets of the game, though a seat's view leaves them out


def of_steps(game: Any, turn: Played, points: Counter[Any]) -> list[str]:
    """`points` has each seat's total so far, and is kept up to date."""
    steps = [step for step in turn.steps if step.kind != "look"]
    # A draw is a bare index, so the script's own words for it are better.
    following = [*(step.kind for step in steps[1:]), None]
    steps = [step for step, kind in zip(steps, following, strict=False) if (step.kind, kind) != ("draw", "say")]
    if not is_script(game):  # its rolls and choices are in its own words, if at all
        steps = [step for step in steps if step.kind == "say"]
    lines, mover = [], None if begins_together(turn) else turn.seat
    for run in _runs(steps):
        step = run[0]
        if step.kind in say.LUCK:
            sentence = (say.LUCK | say.LUCK_OF_SETUP if turn.seat is None else say.LUCK)[step.kind]
            line = sentence(result=listed(_of_luck(game, own) for own in run))
        elif step.kind == "count":
            line = say.EVENT(event=listed(_events(game, run)))
        elif run[1:]:
            named_once = [*(own._replace(name="") for own in run[:-1]), run[-1]]
            seats = labels.seat_labels(game)
            picks = (say.PICK(seat=seats[own.seat or 0], option=_chosen(game, own)) for own in named_once)
            line = say.AT_THE_SAME_TIME(picks=listed(picks))
        else:
            line = _sentence(game, step, mover, points)
        is_secret = step.known_to is not None and step.kind not in _TOLD_TO_NOBODY
        lines.append(SECRET_SENTENCE(sentence=line) if is_secret else line)
    return lines


def _runs(steps: Sequence[Step]) -> list[list[Step]]:
    """The steps that share a sentence."""
    runs: list[list[Step]] = []
    for step in steps:
        is_alike = runs and (step.kind, step.known_to) == (runs[-1][0].kind, runs[-1][0].known_to)
        if is_alike and (step.kind in (*say.LUCK, "count") or step.together > 1):
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def begins_together(turn: Played) -> bool:
    """Then it is nobody's turn in particular."""
    return [step.together for step in turn.steps if step.kind != "look"][:2] == [1, 2]


def of_view(game: Any, before: Played, turn: Played, points: Counter[Any]) -> list[str]:
    """In a game with secrets, a seat is told each change as it sees it. A later one may undo it."""
    lines, state, first = list[str](), before.state, 0
    steps = (*turn.steps, Step("look", turn.state))
    for last, step in enumerate(steps):
        if step.kind == "look":
            lines += of_steps(game, turn._replace(steps=steps[first:last]), points)
            lines += views.changes(game, state, step.value)
            state, first = step.value, last
    return lines


def of_changes(game: Any, before: Played, turn: Played, by_seat: set[str]) -> list[str]:
    if turn.state is None or (turn.picture and any(step.kind == "say" for step in turn.steps)):
        return []
    is_silent = turn.winners is None and not any(step.kind in ("say", "score") for step in turn.steps)
    was, now = (_without_mover(game, own.state) for own in (before, turn))
    if was == now:
        return [say.NOTHING_CHANGES()] * is_silent
    if views.has_marks(now):
        return views.changes(game, was, now, marks_secrets=True)
    if words.describes(game):
        old = sentences(game, before)
        new = [sentence for sentence in sentences(game, turn) if sentence not in old]
        if new or not is_silent:
            return new
    return differences.between(game, was, now, None if begins_together(turn) else turn.seat, by_seat)


def _without_mover(game: Any, state: Any) -> Any:
    """A game with `turn` may keep the mover in the field `seat`, and a turn's heading names that already."""
    fields = None if is_script(game) else words.named_fields(state)
    return {name: value for name, value in fields.items() if name != "seat"} if fields else state


def sentences(game: Any, turn: Played, marks_secrets: bool = False) -> list[str]:
    """The state after a turn. `describe` need not know one after the end, or in the middle of a call."""
    if views.has_marks(turn.state):
        if turn.position is not None:
            words.sentences(game, turn.state)  # for the error, if `describe` has a mistake
        return views.sentences(game, turn.state, marks_secrets)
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


def _chosen(game: Any, step: Step) -> str:
    option = of_choice(game, step.value, step.name)
    return say.FORCED(option=option) if step.is_forced else option


def _of_luck(game: Any, step: Step) -> str:
    """Several dice, or a shuffled pile, are no card."""
    are_several = step.kind != "deal" and isinstance(step.value, tuple) and len({*map(type, step.value)}) == 1
    return _item(game, list(step.value) if are_several else step.value)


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
    if step.kind == "show":
        return (say.SHOWN if step.seat is None else say.SHOWN_TO)(seat=seat, value=_item(game, step.value))
    if step.kind == "choose unseen":
        sentence = say.CHOOSES_NAMED_UNSEEN if step.name else say.CHOOSES_UNSEEN
        return sentence(seat=seat, name=words.of_name(game, str(step.name), 1))
    if step.kind == "choose":
        return (say.CHOOSES if is_own else say.OTHER_CHOOSES)(seat=seat, option=_chosen(game, step))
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
