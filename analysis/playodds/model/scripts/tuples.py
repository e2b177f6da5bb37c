"""Lists in the place of the tuples that setup() gives in a state of only numbers."""

from typing import Any

import numpy as np

from playodds.model.scripts.spelling import is_number
from playodds.model.scripts.state import State, fields_of, marks_of, with_marks


def with_lists(state: State) -> State | None:
    """The state with a list for each tuple, if it has any and holds only numbers."""
    others: list[Any] = []

    def listed(value: Any) -> Any:
        value = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(value, list) and not is_number(value):
            others.append(value)
        return [*map(listed, value)] if isinstance(value, list | tuple) else value

    fields = {name: listed(value) for name, value in fields_of(state).items()}
    has_only_tuples = others and all(isinstance(each, tuple) for each in others)
    return with_marks(fields, marks_of(state)) if has_only_tuples else None


class _WasTuple(list[Any]):
    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple):
            raise TypeError
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def marked(value: Any, given: Any) -> Any:
    """A copy, whose lists refuse to be compared with a tuple wherever `given` has one."""
    if not isinstance(value, list):
        return value
    items = [marked(*pair) for pair in zip(value, given, strict=True)]
    return _WasTuple(items) if isinstance(given, tuple) else items
