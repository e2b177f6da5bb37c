"""When compiled code is not to be trusted: with a numba that it was never tested with, or once it has been wrong."""

from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import Translation
from playodds.model.scripts import mistakes
from playodds.model.scripts.state import Layout, Position

NEWEST_NUMBA = (0, 68)  # native.py uses its internals: raise this only once the slow tests pass with a newer one
_caught: set[tuple[str, ...]] = set()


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
