"""Whether a game keeps anything from its players, and what of a state a seat sees."""

from dataclasses import dataclass
from typing import Any

from playodds.model.scripts.marks import Hidden, Private
from playodds.model.scripts.reach import calls_on_turn, passes_secret
from playodds.model.scripts.state import Layout, State, fields_of, marks_of
from playodds.model.scripts.turn import Script


@dataclass(frozen=True)
class Secrets:
    """Of one game. It is true if the game *has secrets*. To choose together is none."""

    private: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    in_calls: bool = False
    """Whether the rules roll or choose with `secret=`."""

    @classmethod
    def of(cls, game: Script, layout: Layout) -> "Secrets":
        private, hidden = (tuple(name for name, own in layout.marks if own is mark) for mark in (Private, Hidden))
        return cls(private, hidden, passes_secret(game))

    def __bool__(self) -> bool:
        return bool(self.private or self.hidden or self.in_calls)


def chooses_together(game: Script) -> bool:
    return calls_on_turn(game, "choose_together")


@dataclass(frozen=True)
class Unseen:
    """Stands for what a seat does not see."""

    length: int | None = None
    """Of a list."""

    def __repr__(self) -> str:
        return "?" if self.length is None else f"[{', '.join('?' * self.length)}]"


def unseen(value: Any) -> Unseen:
    return Unseen(len(value) if isinstance(value, list) else None)


def seen(state: State, seat: int | None) -> State:
    """What a seat sees, or with None what all see. It shares the state's lists, and has `Unseen` for the rest."""
    fields = fields_of(state)
    for name, mark in marks_of(state):
        if mark is Hidden:
            fields[name] = unseen(fields[name])
        else:
            fields[name] = [entry if owner == seat else unseen(entry) for owner, entry in enumerate(fields[name])]
    return State(**fields)
