"""The one list of what compiles. The translator finds its way by no other, so all else runs in Python.

An entry is a name and the function that translates it. The other modules here fill the list:

| name                                | the function takes                          |
|-------------------------------------|---------------------------------------------|
| `If`, `BinOp`, `MatchOr`            | the body and the node, as `ast` names it    |
| `Add`, `Lt`                         | the body and the operands                   |
| `Tuple as a target`, `... a test`   | the body and the node, in that role         |
| `len()`, `.append()`, `turn.roll()` | the body, any owner, and the arguments      |
| `turn.seat`                         | the body                                    |
| `type int`, `type dataclass`        | the image and a value of exactly that type  |

A call compiles only with the parameters that its function has. tests/random_scripts.py must use every entry and every
optional parameter, and compares the outcome with Python's.
"""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from playodds.engines.jit.translating.values import Unsupported

F = TypeVar("F", bound=Callable[..., Any])

REPERTOIRE: dict[str, Callable[..., Any]] = {}


def translates(*names: str) -> Callable[[F], F]:
    def enter(translate: F) -> F:
        REPERTOIRE.update(dict.fromkeys(names, translate))
        return translate

    return enter


class Uses(set[str]):
    """What one script takes from the list."""

    def entry(self, name: str, otherwise: str | ast.AST) -> Callable[..., Any]:
        """`otherwise` is what the user is told cannot be compiled."""
        if name not in REPERTOIRE:
            raise Unsupported(otherwise)
        self.add(name)
        return REPERTOIRE[name]
