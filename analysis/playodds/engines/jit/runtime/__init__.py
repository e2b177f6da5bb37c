"""Python's operations on words: all that a translated script calls."""

from playodds.engines.jit.runtime import (
    arithmetic,
    comparing,
    dice,
    filling,
    heap,
    lists,
    names,
    secrets,
    state,
    tables,
    turn,
)

MODULES = arithmetic, comparing, dice, filling, heap, lists, names, secrets, state, tables, turn
