"""Find the syntax tree of a function, and make sure that it is the one that Python runs."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda


def definition_of(function: FunctionType) -> Definition | None:
    """None if the source is not to be had, or its file has been edited since it was imported."""
    code = function.__code__
    for _ in range(2):
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if found := _find(text, code):
            return found
        linecache.checkcache(code.co_filename)
    return None


@lru_cache(maxsize=256)
def _find(text: str, code: CodeType) -> Definition | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python has given them once already
        try:
            module = ast.parse(text)
            # A notebook compiles each statement of a cell alone, which can give other instructions.
            alone = [ast.Module([part], []) for part in module.body if _covers(part, code.co_firstlineno)]
            units = (compile(unit, "", "exec", dont_inherit=True) for unit in [*alone, module])
            if not any(_essence(found) == _essence(code) for unit in units for found in _codes(unit, code)):
                return None
        except (SyntaxError, ValueError):
            return None
    nodes = [node for node in ast.walk(module) if isinstance(node, Definition) and _is_source(node, code)]
    return nodes[-1] if nodes else None


def _first_line(node: ast.stmt | ast.expr) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _covers(node: ast.stmt, line: int) -> bool:
    return _first_line(node) <= line <= (node.end_lineno or 0)


def _codes(unit: CodeType, like: CodeType) -> Iterator[CodeType]:
    if (unit.co_name, unit.co_firstlineno) == (like.co_name, like.co_firstlineno):
        yield unit
    for constant in unit.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant, like)


def _essence(code: Any) -> Any:
    if not isinstance(code, CodeType):
        return type(code), code
    return code.co_code, code.co_names, code.co_varnames, code.co_freevars, [*map(_essence, code.co_consts)]


def _is_source(node: Definition, code: CodeType) -> bool:
    if _first_line(node) != code.co_firstlineno or getattr(node, "name", "<lambda>") != code.co_name:
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    # Several lambdas may share a line.
    body = node.body
    spans = [span for span in code.co_positions() if span[3]]
    return bool(spans) and all(
        (body.lineno, body.col_offset) <= (line, column) and (last, end) <= (body.end_lineno, body.end_col_offset)
        for line, last, column, end in spans
    )
