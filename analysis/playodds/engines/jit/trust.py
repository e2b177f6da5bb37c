"""When compiled code is not to be trusted, and the line that tells the user why a script runs in Python."""

import logging

from playodds.engines.jit import words
from playodds.engines.jit.translating.values import NO_SOURCE, Unsupported
from playodds.engines.jit.translation import GaveUp, Translation
from playodds.model.keys import name_of
from playodds.model.scripts import mistakes, preview
from playodds.model.scripts.state import Layout, Position
from playodds.model.scripts.turn import Script
from playodds.support import NEWEST_NUMBA

_REASONS = {
    words.OTHER: "it takes a step that compiled code leaves to Python",
    words.LARGE_NUMBER: "a whole number passes 10**17, or 10**15 beside a float",
    words.ODD_FLOAT: "it works out a float that compiled code could get wrong",
    words.NEW_TEXT: "it joins, cuts, searches or converts a string",
    words.SET_ORDER: "it depends on the order of a set. Loop over sorted(...), or over a list",
    words.IDENTITY: "`is` compares values that compiled code cannot tell apart. Use ==",
    words.TRUE_OR_ONE: "it matters whether a value is a bool or a number. Wrap it in bool() or int()",
    words.CHANGED_IN_LOOP: "a dict or a set changes while a loop reads it",
    words.CACHED: "a cached function takes a float, or takes or returns a list, a set or a dict",
    words.MANY_ROUNDS: f"the loops of one call make over {words.FUEL_PER_CALL:,} rounds",
    words.DEEP_CALLS: f"calls or lists are nested {words.MOST_DEPTH} deep",
    words.FULL_HEAP: "one call builds millions of values",
    words.ODD_NAME: "an f-string or a place may hold more than whole numbers, strings, None and plain tuples of them",
    words.MANY_NAMES: f"f-strings and places make over {words.MOST_LINKS:,} events",
    words.UNSEEN: "a strategy handles something that its seat cannot see. Take only its length, with len(...)",
}
_caught: set[tuple[str, ...]] = set()
_told: set[str] = set()


class Differs(Unsupported):
    """A compiled call went otherwise than the same call in Python."""

    @classmethod
    def at(cls, layout: Layout, position: Position) -> "Differs":
        return cls(
            f"it faithfully: {mistakes.origin(layout, position)}, compiled code went otherwise than Python, "
            "so its results were thrown away. That is a fault in playodds; please report it"
        )


def require_tested_numba() -> None:
    """Raises Unsupported."""
    import numba

    if numba.version_info.short > NEWEST_NUMBA:
        newest = ".".join(map(str, NEWEST_NUMBA))
        raise Unsupported(f"with numba {numba.__version__}, which it was not tested with. Install numba {newest}")
    try:
        import playodds.engines.jit.native  # noqa: F401
    except (ImportError, AttributeError) as error:
        raise Unsupported(f"with numba {numba.__version__} ({error})") from None


def distrust(translation: Translation) -> None:
    """For the rest of this process, and for any keys: another sample might miss the fault."""
    _caught.add(tuple(translation.sources.values()))


def is_trusted(translation: Translation) -> bool:
    return tuple(translation.sources.values()) not in _caught


def say_why_not(game: Script, obstacle: Unsupported | GaveUp) -> None:
    """One line, once. It goes to stderr unless the logger "playodds" is set up otherwise."""
    if obstacle.place and obstacle.place[0] == preview.__file__:
        return  # tips that look ahead are no fault of the script's
    if isinstance(obstacle, GaveUp):
        cause = f"here {_REASONS[obstacle.reason]}"
    elif str(obstacle) == NO_SOURCE:
        cause = "the source of this function is not in a file or a notebook, or has been edited since it was loaded"
    else:
        cause = f"playodds cannot compile {obstacle}"
    where = f"{mistakes.place(*obstacle.place)}: " if obstacle.place else ""
    line = f"{where}{name_of(game)} runs in Python, which is slower, because {cause}."
    if line not in _told:
        _told.add(line)
        logging.getLogger("playodds").warning(line)
