"""What the translator knows of an expression. Only a Word exists at run time."""

import ast
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from playodds.engines.jit.words import BOOLS, NONE

NO_SOURCE = "a function without source"


class Unsupported(Exception):
    """The script does something that only Python can. The text names it: "playodds cannot compile ..."."""

    place: tuple[str, int] | None = None
    """The file and the line."""

    def __init__(self, what: str | ast.AST) -> None:
        super().__init__(what if isinstance(what, str) else ast.unparse(what).partition("\n")[0].rstrip(":"))


@dataclass(frozen=True)
class Word:
    code: str
    """A number, a variable or a slot: reading it has no effect."""
    whole: bool = False
    """Whether it is sure to be a whole number."""
    nesting: int = 0
    """For a list of the state or a constant sequence: 1 if it holds whole numbers, 2 if it holds such lists, ...
    That is only expected. Where the items are read it is checked, and compiled code gives up if it is wrong."""
    is_bool: bool = False
    """Whether it is sure to be True or False. At run time these look like 1 and 0."""
    doubt: int = BOOLS
    """It can be a bool only if the register LOOKALIKES has one of these bits."""
    is_new: bool = False
    """Whether it is sure to be a list that this function has made."""
    parts: tuple["Word", ...] = ()
    """The items of a tuple that this function has made, such as a pair of dice."""

    def __str__(self) -> str:
        return self.code

    def joined(self, other: "Word") -> "Word":
        """What is known of a variable that holds this or the other."""
        nesting = self.nesting if self.nesting == other.nesting else 0
        is_bool, is_new = self.is_bool and other.is_bool, self.is_new and other.is_new
        return Word(self.code, self.whole and other.whole, nesting, is_bool, self.doubt | other.doubt, is_new)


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


@dataclass(frozen=True)
class Counting:
    """A range that has not been built."""

    start: Word
    step: Word
    length: Word


@dataclass(frozen=True)
class View:
    """The "keys", "values" or "items" of a dict."""

    table: Word
    part: str


Cursor = Callable[[Callable[[], None]], "Value"]
"""Writes the lines that fetch the next item. Its argument writes those that run if there is none, and leave."""


@dataclass(frozen=True)
class Lazy:
    """An iterator, such as that of `zip`. It cannot be named, so it is read in one place."""

    cursor: Cursor


@dataclass(frozen=True)
class Generator:
    """A generator expression. As in Python, only its first source has been worked out."""

    node: ast.GeneratorExp
    first: Cursor
    scope: "Scope"
    ordering: int | None
    """The line that puts that source in order, if it may be a set."""


@dataclass(frozen=True)
class Phrase:
    """An f-string, as a template for `str.format`. Each field comes with whether it has a format."""

    template: str
    fields: tuple[tuple[Word, bool], ...]


@dataclass(frozen=True)
class Spread:
    """All positional arguments of a call that has a star among them, as a list."""

    items: Word


@dataclass(frozen=True)
class Listed:
    """A function or a method of the repertoire, about to be called."""

    name: str
    owner: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Veiled:
    """For a strategy, a part of the state that its seat may not see. Only `Body` unveils it, and checks that."""

    word: Word
    viewer: str
    """Code for the one seat that sees it."""
    is_by_seat: bool = False
    """Whether it is a whole private field."""


class Given(Enum):
    STATE = "the state"
    TURN = "turn"


Value = (
    Word | Known | Several | Counting | Closure | Given | View | Lazy | Generator | Phrase | Spread | Listed | Veiled
)
Scope = ChainMap[str, Value]
NOTHING = Word(str(NONE), doubt=0)
ZERO, ONE = (Word(digit, whole=True, doubt=0) for digit in "01")
