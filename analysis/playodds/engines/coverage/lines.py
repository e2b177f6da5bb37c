"""The statements of a script's rules, and which of them have run."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType, FunctionType
from typing import Any

from playodds.engines.jit.translating.program import Place
from playodds.model.scripts.reach import functions_from, functions_of
from playodds.model.scripts.source import definition_of
from playodds.model.scripts.turn import Script
from playodds.support.signatures import signature_of

Guard = tuple[int, str]
"""The line and the code of an `if`, a `case` or the head of a loop."""
Passage = tuple[str, int, int, Guard | None]
"""A file, the first and last line of statements that follow each other, and the test that keeps games from them."""


class Lines:
    """`reached` grows while `traced`, or as its owner adds to it."""

    def __init__(self, game: Script) -> None:
        used = functions_of(game, ())
        # `scores` is not run here, and may well come to other lines of a helper than `play` does.
        scoring = functions_from(game, [getattr(game, "scores", None)])
        self._used = _definitions([own for own in used if own not in scoring])
        self._forgotten = _definitions(_forgotten_rules(game, used))
        self.has_source = any(own.name == "play" for _, own in self._used)
        self.reached: set[Place] = set()

    @contextmanager
    def traced(self) -> Iterator[None]:
        files, before = {file for file, _ in self._used}, sys.gettrace()

        def note(frame: FrameType, event: str, _: Any) -> Any:
            if frame.f_code.co_filename not in files:
                return None
            if event == "line":
                self.reached.add((frame.f_code.co_filename, frame.f_lineno))
            return note

        sys.settrace(note)
        try:
            yield
        finally:
            sys.settrace(before)

    def pending(self) -> list[Place]:
        """Where each statement begins that has not run, those of helpers that nothing has called yet included."""
        statements = ((file, node) for file, own in self._used for node in _rules_in(own.body, nested=True))
        return [(file, node.lineno) for file, node in statements if not self._has_run(file, node)]

    def unreached(self) -> list[Passage]:
        """For a helper that has never been called, the line that would call it stands."""
        called = [(file, own) for file, own in self._used if any(self._has_run(file, node) for node in own.body)]
        found = [passage for file, own in called for passage in self._gaps(file, own.body)]
        forgotten = [(file, own.lineno, own.end_lineno or 0, None) for file, own in self._forgotten]
        return sorted({*found, *forgotten}, key=lambda passage: passage[:3])

    def _gaps(self, file: str, block: list[ast.stmt], guard: ast.AST | None = None) -> Iterator[Passage]:
        statements = list(_rules_in(block))
        for node in statements:
            if not self._has_run(file, node):  # nor has any after it
                yield file, node.lineno, statements[-1].end_lineno or 0, _guard_in(guard)
                return
            for part, inner in _blocks_of(node):
                yield from self._gaps(file, inner, part)
            guard = node  # it may always return

    def _has_run(self, file: str, node: ast.stmt) -> bool:
        return any((file, line) in self.reached for line in range(node.lineno, (node.end_lineno or 0) + 1))


def _definitions(functions: list[FunctionType]) -> list[tuple[str, ast.FunctionDef]]:
    """A cached function may have done its work before anybody looked."""
    found = ((function.__code__.co_filename, definition_of(function)) for function in functions)
    return [
        (file, node)
        for file, node in found
        if isinstance(node, ast.FunctionDef) and not any("cache" in ast.unparse(own) for own in node.decorator_list)
    ]


def _forgotten_rules(game: Script, used: list[FunctionType]) -> list[FunctionType]:
    """Methods that take `turn`, and that no other can call. One that might be a strategy is for users to name."""
    methods = [own for own in vars(type(game)).values() if inspect.isfunction(own)]
    named = {name for own in (*used, *methods) for name in own.__code__.co_names}
    unnamed = [own for own in methods if own not in used and not named & {own.__name__, "getattr"}]
    return [
        own for own in unnamed if "turn" in (names := [*signature_of(own).parameters]) and "turn" not in names[2:-1]
    ]


def _rules_in(block: list[ast.stmt], nested: bool = False) -> Iterator[ast.stmt]:
    """Without what does nothing, and without guards, which are meant never to run."""
    for node in block:
        is_idle = isinstance(node, ast.Pass | ast.Global | ast.Nonlocal | ast.Raise | ast.Assert)
        is_bare = isinstance(node, ast.Expr | ast.AnnAssign) and (
            not node.value or isinstance(node.value, ast.Constant)
        )
        if not (is_idle or is_bare):
            yield node
            for _, inner in _blocks_of(node) if nested else ():
                yield from _rules_in(inner, nested)


def _guard_in(node: ast.AST | None) -> Guard | None:
    if not isinstance(node, ast.If | ast.While | ast.For | ast.match_case):
        return None
    head = node.pattern if isinstance(node, ast.match_case) else node
    return head.lineno, ast.unparse(node).partition(":\n")[0]


def _blocks_of(node: ast.stmt) -> list[tuple[ast.AST, list[ast.stmt]]]:
    parts = [node, *getattr(node, "cases", ()), *getattr(node, "handlers", ())]
    return [(part, getattr(part, name, [])) for part in parts for name in ("body", "orelse", "finalbody")]
