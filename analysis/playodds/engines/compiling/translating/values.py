"""What the translator knows of an expression. Only a Word exists at run time."""

import ast
from collections import ChainMap
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from playodds.engines.compiling.words import NONE

NO_SOURCE = "a function without source"


class Unsupported(Exception):
    """The script does something that only Python can. The text names it: "playodds cannot compile ..."."""

    place: tuple[str, int] | None = None
    """The file and the line."""


@dataclass(frozen=True)
class Word:
    code: str
    """A number, a variable or a slot: reading it has no effect."""
    whole: bool = False
    """Whether it is sure to be a whole number."""
    nesting: int = 0
    """For a list of the state or a constant sequence: 1 if it holds whole numbers, 2 if it holds such lists, ...
    That is only expected. Where the items are read it is checked, and compiled code gives up if it is wrong."""

    def __str__(self) -> str:
        return self.code


@dataclass(frozen=True)
class Known:
    """An object that is there before the game begins: the game, a key, a module, a function, a constant."""

    path: tuple[Any, ...]
    """How the script comes by it. Slots go by this and never by value, so other keys give the same code."""
    value: Any = field(compare=False)


@dataclass(frozen=True)
class Several:
    """A tuple that has not been built, and need not be if it is unpacked at once."""

    parts: tuple["Value", ...]


@dataclass(frozen=True)
class Closure:
    """A lambda, or a function defined inside another."""

    node: ast.FunctionDef | ast.Lambda
    scope: "Scope" = field(compare=False)


class Given(Enum):
    STATE = "the state"
    TURN = "turn"


Value = Word | Known | Several | Closure | Given
Scope = ChainMap[str, Value]
NOTHING = Word(str(NONE))
