"""What one seat has seen of a turn, in a game with secrets. All that is told to it is made from this alone."""

from collections.abc import Callable
from numbers import Real
from typing import Any

from playodds.model.played import Played, Step
from playodds.model.scripts.marks import Private
from playodds.model.scripts.secrets import Unseen, seen
from playodds.model.scripts.state import State, copied, fields_of, marks_of, with_marks
from playodds.model.scripts.turn import Script
from playodds.model.scripts.veils import Veil
from playodds.model.story import Scores

Part = tuple[str, int | None]
"""Of a state: a field, and of a private one the seat."""


def view_of(state: State, seat: int | None) -> State:
    """As `seen`, but a copy, whose fields keep their marks."""
    return with_marks(copied(fields_of(seen(state, seat))), marks_of(state))


def turn_seen(game: Script, turn: Played, seat: int) -> Played:
    state, steps = view_of(turn.state, seat), (_step_seen(step, seat) for step in turn.steps)
    scores = _scores_seen(game, state) if turn.scores else ()
    return Played(turn.seat, tuple(filter(None, steps)), state, None, turn.winners, scores)


def _step_seen(step: Step, seat: int) -> Step | None:
    if step.kind == "look":
        return step._replace(value=view_of(step.value, seat))
    if step.kind == "choose" and step.seat != seat:  # whose options it does not know
        is_open = step.known_to is None
        return step._replace(is_forced=False) if is_open else Step("choose unseen", None, step.seat, step.name)
    return step if step.known_to is None or seat in step.known_to else None


def _scores_seen(game: Any, view: State) -> tuple[Scores, ...]:
    try:
        scores = tuple(game.scores(changed(view, veiled)))
    except Exception:  # they rest on a secret
        return ()
    return (scores,) if all(isinstance(score, Real) for score in scores) else ()


def parts_of(state: State) -> dict[Part, Any]:
    private = [name for name, mark in marks_of(state) if mark is Private]
    return {
        (name, seat): own
        for name, value in fields_of(state).items()
        for seat, own in (enumerate(value) if name in private else [(None, value)])
    }


def changed(state: State, change: Callable[[Part, Any], Any]) -> State:
    """With each private or hidden part put through `change`."""
    fields = fields_of(state)
    for name, mark in marks_of(state):
        if mark is Private:
            fields[name] = [change((name, seat), own) for seat, own in enumerate(fields[name])]
        else:
            fields[name] = change((name, None), fields[name])
    return with_marks(fields, marks_of(state))


def veiled(part: Part, value: Any) -> Any:
    """For a script's own methods, which may hand on what is unseen, and ask a list's length."""
    return Veil(part[0], value) if isinstance(value, Unseen) else value
