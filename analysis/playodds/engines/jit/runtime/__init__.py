"""Python's operations on words: all that a translated script calls."""

from playodds.engines.jit.runtime import arithmetic, comparing, heap, lists, state, tables, turn

MODULES = arithmetic, comparing, heap, lists, state, tables, turn
