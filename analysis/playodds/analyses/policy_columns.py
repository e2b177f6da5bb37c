"""The columns of a whole policy's table, with a row for each option."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.analyses.recollections import Recollection
from playodds.engines.explore.calls import Question
from playodds.engines.graph.graph import spans
from playodds.model.aims import Aim
from playodds.model.scripts.marks import Private
from playodds.model.scripts.state import Layout, Position
from playodds.support.arrays import Array

if TYPE_CHECKING:
    from playodds.engines.solve.profile import Profile

NEVER, _SELDOM = 1e-12, 0.005  # of a chance: what rounding leaves, and what an unfinished search does

Columns = dict[str, Any]


def are_taken(profile: "Profile", chances: Array) -> Array:
    """A search that stops short of an equilibrium leaves a trace of every option."""
    is_rough = profile.table.by_knowledge and profile.equilibrium is False
    return chances > (_SELDOM if is_rough and chances.max(initial=0) > _SELDOM else NEVER)


def by_position(profile: "Profile", layout: Layout, questions: Sequence[Question], may_mix: bool) -> Columns:
    table, positions = profile.table, [question.position for question in questions]
    firsts = table.firsts[table.keys.searchsorted(np.array([question.key for question in questions], np.uint64))]
    asked = [(each.position[-1], each.rolls, each.chosen, each.seat, each.name, each.options) for each in questions]
    return _by_option(profile, firsts, _of_states(layout, positions), {}, asked, may_mix)


def by_knowledge(profile: Any, layout: Layout, known: Sequence[Recollection]) -> Columns:
    firsts = np.array([each.first for each in known], int)
    past = {"history": _column(each.history for each in known), "knowledge": np.arange(len(known))}
    calls = ((each.seat, each.now) for each in known)
    asked = [(now.mover, now.rolls.seen, now.chosen.seen, seat, now.name, now.options) for seat, now in calls]
    return _by_option(profile, firsts, _of_views(layout, known), past | {"reach": profile.reach(firsts)}, asked)


def _by_option(
    profile: "Profile", firsts: Array, states: Columns, past: Columns, asked: list[Any], may_mix: bool = True
) -> Columns:
    """From what has an entry for each choice."""
    movers, rolls, chosen, seats, names, offers = (_column(each[index] for each in asked) for index in range(6))
    sizes = np.array([len(own) for own in offers], np.uint32)
    options = spans(firsts.astype(np.uint32), sizes)
    choosers, worth = np.repeat(seats.astype(int), sizes), np.zeros(len(options))
    for seat in set(choosers.tolist()):
        worth[choosers == seat] = profile.worth(seat, options[choosers == seat])
    figures = {
        "option": [option for offer in offers for option in offer],
        "share" if profile.sides.aim is Aim.WIN else "worth": worth,
        **({} if (win := profile.chances_to_win(options)) is None else {"share": win}),
        **({} if (lose := profile.chances_to_lose(choosers, options)) is None else {"lose": lose}),
        "best": are_taken(profile, profile.table.chances[options]),
        **({"chance": profile.table.chances[options]} if may_mix else {}),
    }
    about = past | {"rolls": rolls, "chosen": chosen, "chooser": seats.astype(int), "choice": names}
    named = {f"s_{name}" if name in (*about, *figures, "seat") else name: own for name, own in states.items()}
    by_choice = {"seat": movers.astype(int), **named, **about}
    return {name: np.repeat(column, sizes) for name, column in by_choice.items()} | figures


def _of_states(layout: Layout, positions: list[Position]) -> Columns:
    if layout.is_flat and all(len(position) == layout.width + 1 for position in positions):
        numbers = np.array(positions, int).reshape(-1, layout.width + 1)
        return dict(zip(layout.number_names, numbers.T, strict=False))
    states = [layout.restored(position[:-1]) for position in positions]
    return {name: _column(getattr(state, name) for state in states) for name in layout.example}


def _of_views(layout: Layout, known: Sequence[Recollection]) -> Columns:
    """The lengths of unseen lists are there only if they vary."""
    columns, marks = {}, dict(layout.marks)
    for name in layout.example:
        values = [getattr(each.now.view, name) for each in known]
        if name not in marks:
            columns[name] = values
        elif marks[name] is Private:
            columns[name] = [entries[each.seat] for entries, each in zip(values, known, strict=True)]
            if len(set(lengths := [tuple(map(_length, entries)) for entries in values])) > 1:
                columns[f"{name}_lengths"] = lengths
        elif len(set(values)) > 1:
            columns[f"{name}_length"] = [*map(_length, values)]
    return {
        name: np.array(own) if {*map(type, own)} in ({int}, {bool}) else _column(own) for name, own in columns.items()
    }


def _column(entries: Iterable[Any]) -> Array:
    return np.fromiter(entries, object)


def _length(entry: Any) -> int | None:
    return len(entry) if isinstance(entry, list) else getattr(entry, "length", None)
