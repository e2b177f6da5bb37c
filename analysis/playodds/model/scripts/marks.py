"""The two words with which `setup` says who sees a field of the state."""

from typing import Any


class Mark:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"po.{type(self).__name__}({self.value!r})"


class Private(Mark):
    """A field of a `State` with an entry for each seat, of which each seat sees only its own.

    Of an entry that is a list, all see the length. In `play` the field is an ordinary list.

    >>> s = po.State(hands=po.Private([[1, 4], [2, 3]]), table=[])
    >>> s.hands[0]
    [1, 4]
    """


class Hidden(Mark):
    """A field of a `State` that nobody sees. Of a list, all see the length. In `play` it is an ordinary value.

    >>> s = po.State(deck=po.Hidden([1, 2, 3]), table=[])
    >>> s.deck
    [1, 2, 3]
    """


Marks = tuple[tuple[str, type], ...]
"""The marked fields of a state, each with its mark."""
