"""Read a user's game file, with every module beside it that it may come to import."""

import ast
import sys
import warnings
from collections.abc import Iterator
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

GAME = "__game__"
"""The name of the file itself among the modules."""
added_to_path: set[Path] = set()
"""The games' folders that are in `sys.path` only because a game was loaded."""


class Source(NamedTuple):
    path: Path
    code: bytes


def sources_of(file: Path) -> dict[str, Source]:
    """By the names that they are imported under. Editing a file afterwards changes none of them."""
    invalidate_caches()  # or a module that has only just been written may be missed
    sources = {GAME: Source(file, file.read_bytes())}
    path = [own for own in sys.path if Path(own) not in added_to_path]
    waiting, asked = [sources[GAME]], set[str]()
    while waiting:
        for name in sorted(_imports(waiting.pop().code, file.parent) - asked):
            asked.add(name)
            if (place := _place_of(name, file.parent, path)) and place.parent == file.parent:
                found = dict(_modules(place))
                sources |= found
                waiting += found.values()
    return sources


def is_another_games(name: str, folder: Path) -> bool:
    """Whether Python would take this module from beside a game in another folder."""
    place = _place_of(name, folder, sys.path)
    if place is None or place.parent not in added_to_path - {folder}:
        return False
    return sum(Path(own).resolve() == place.parent for own in sys.path) == 1  # else the user has put it there too


def _place_of(name: str, folder: Path, path: list[str]) -> Path | None:
    """The file or folder that `import name` means. Python's own and installed modules come before the game's."""
    if name in sys.stdlib_module_names or name == "playodds":
        return None
    installed = [own for own in path if Path(own).name in ("site-packages", "dist-packages")]
    spec = PathFinder.find_spec(name, [*installed, str(folder), *path])
    return Path(next(iter(spec.submodule_search_locations or [spec.origin or ""]))) if spec else None


def _imports(code: bytes, folder: Path) -> set[str]:
    """Those inside functions too. If a name is worked out as the game runs, it may be any in the folder."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gives them when the module runs, as it does errors
            nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return set()
    names = [own.name for node in nodes if isinstance(node, ast.Import) for own in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module and not node.level]
    if b"import_module" in code or b"__import__" in code:
        names += [path.stem for path in folder.glob("*.py")]
        names += [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return {top for name in names if (top := name.partition(".")[0]).isidentifier()}


def _modules(place: Path, package: str = "") -> Iterator[tuple[str, Source]]:
    """A module, or a package with all that is in it."""
    name = package + place.stem
    if place.suffix == ".py" and place.is_file():
        yield name, Source(place, place.read_bytes())
    elif place.name.isidentifier() and place.name != "__pycache__" and place.is_dir():
        inner = dict(module for path in sorted(place.iterdir()) for module in _modules(path, f"{name}."))
        yield name, inner.pop(f"{name}.__init__", Source(place / "__init__.py", b""))
        yield from inner.items()
