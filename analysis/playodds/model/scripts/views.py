"""What one seat has seen of a turn, in a game with secrets. All that is told to it is made from this alone."""

from collections.abc import Callable
from numbers import Real
from typing import Any, NoReturn

from playodds.model import hooks
from playodds.model.played import Played, Step
from playodds.model.scripts.marks import Private
from playodds.model.scripts.secrets import Unseen, seen
from playodds.model.scripts.state import State, fields_of, marks_of, with_marks
from playodds.model.scripts.turn import Script
from playodds.model.story import Scores

Part = tuple[str, int | None]
"""Of a state: a field, and of a private one the seat."""


def view_of(state: State, seat: int | None) -> State:
    """As `seen`, but its fields keep their marks."""
    return with_marks(fields_of(seen(state, seat)), marks_of(state))


def turn_seen(game: Script, turn: Played, seat: int) -> Played:
    state, steps = view_of(turn.state, seat), (_step_seen(step, seat) for step in turn.steps)
    scores = _scores_seen(game, state) if turn.scores else ()
    return Played(turn.seat, tuple(filter(None, steps)), state, None, turn.winners, scores)


def _step_seen(step: Step, seat: int) -> Step | None:
    if step.kind == "look":
        return step._replace(value=view_of(step.value, seat))
    if step.kind == "choose" and step.seat != seat:  # whose options it does not know
        return step._replace(is_forced=False, value=step.value if step.known_to is None else Unseen())
    return step if step.known_to is None or seat in step.known_to else None


def _scores_seen(game: Script, view: State) -> tuple[Scores, ...]:
    try:
        scores = tuple(hooks.method(game, "scores")(changed(view, covered)))  # type: ignore[misc]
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


def covered(_: Part, value: Any) -> Any:
    return Covered(value.length) if isinstance(value, Unseen) else value


class Covered:
    """`Unseen` for a script's own methods. They may hand it on and ask a list's length; all else raises."""

    def __init__(self, length: int | None) -> None:
        self._length = length

    def __len__(self) -> int:
        return self._refuse() if self._length is None else self._length

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError

    __eq__ = __hash__ = __repr__ = _refuse
