"""Run a user's file as a module that shares no helper with any other, and that other processes can import too.

Each run of a file is a package of its own below this module, and `import board` in its code means that package's
`board`. Pickle sends a class as the name of its module, so a worker imports this module first, which teaches Python
to find the rest. A game takes its sources along. For anything else the name holds the file's path and a checksum.
"""

import builtins
import copyreg
import importlib
import os
import re
import sys
import traceback
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from itertools import count
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from playodds.files.game_sources import GAME, Source, added_to_path, is_another_games, sources_of
from playodds.support.errors import InputError, Place
from playodds.support.messages import Message

__path__: list[str] = []  # lets this module have submodules
_PREFIX = f"{__name__}.file_"
_PACKAGE = re.compile(rf"({re.escape(_PREFIX)}(\w+)_\w+_\d+)\.?")
_runs: dict[str, "_Run"] = {}

NO_FILE = Message("{path} is not a file. Give the path of your game as file.py:Name.")
CHANGED = Message("{file} or a module beside it has changed since it was loaded. Load it again.")


def imported(path: Path) -> ModuleType:
    """Run the file and its helpers anew. Games from an earlier run keep their own modules."""
    if not path.is_file():
        raise InputError(NO_FILE(path=path))
    try:
        sources = sources_of(path.resolve())
        stem = _stem(sources)
        run = _known(next(name for number in count() if (name := f"{stem}_{number}") not in _runs), sources)
        return importlib.import_module(f"{run.package}.{GAME}")
    except Exception as error:
        place = line_of_user(error) or Place(str(path), None, "{file}".format)
        if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):  # no frame is in that file yet
            place = (
                Place(str(path), error.lineno, "{file}".format)
                if path.samefile(error.filename or "")
                else Place(error.filename or "", error.lineno)
            )
        raise _crash(error, place) from error


def blamed_on_user(error: BaseException) -> InputError | None:
    """The error as the user's mistake, if it is one or arose in a loaded game file or its helpers."""
    if isinstance(error, InputError):
        return error
    place = line_of_user(error)
    return _crash(error, place) if place else None


def is_users(frame: FrameType) -> bool:
    """Whether it runs the code of a loaded game file, or of its helpers."""
    return bool(frame.f_globals.get("__name__", "").startswith(_PREFIX))


def line_of_user(error: BaseException) -> Place | None:
    places = [
        Place(frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users(frame)
    ]
    return places[-1] if places else None


def _crash(error: BaseException, place: Place) -> InputError:
    return InputError(f"{type(error).__name__}: {_PACKAGE.sub('', str(error))}", place=place)


def send_sources_with(kind: type) -> None:
    """Let another process get the very code of such a game, whatever has become of its files."""
    if found := _PACKAGE.match(kind.__module__):

        def reduced(game: Any) -> Any:
            make, arguments, *rest = game.__reduce_ex__(4)
            return _made, (_runs[found[1]], make, arguments), *rest

        copyreg.pickle(kind, reduced)


def _made(run: "_Run", make: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """`run` comes first only to be unpickled first."""
    return make(*arguments)


def _stem(sources: dict[str, Source]) -> str:
    checksum = zlib.crc32(repr([(name, own.code) for name, own in sources.items()]).encode())
    return f"{_PREFIX}{bytes(sources[GAME].path).hex()}_{checksum:08x}"


def _known(package: str, sources: dict[str, Source]) -> "_Run":
    if package not in _runs:
        for name in [name for name in list(sys.modules) if f"{name}.".startswith(f"{package}.")]:
            del sys.modules[name]  # which `_Lost` has left empty
    return _runs.setdefault(package, _Run(package, sources))


@dataclass
class _Run:
    """One run of a file: what its modules hold, and what their imports mean."""

    package: str
    sources: dict[str, Source]
    _libraries: set[str] = field(default_factory=set)

    def __reduce__(self) -> tuple[Any, ...]:
        return _known, (self.package, self.sources)

    @property
    def folder(self) -> Path:
        return self.sources[GAME].path.parent

    def import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """In place of `__import__`."""
        top = name.partition(".")[0]
        if level:
            return __import__(name, globals, locals, fromlist, level)
        if top in self.sources:
            if fromlist == []:  # as C code asks, which then looks the plain name up
                __import__(name)
            return __import__(name, {"__package__": self.package}, locals, fromlist, 1)
        if top not in self._libraries and is_another_games(top, self.folder):
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)
        module = __import__(name, globals, locals, fromlist)
        self._libraries.add(top)  # so that an import in `play` is looked up only once
        return self._importlib if module is importlib else module

    @cached_property
    def _importlib(self) -> ModuleType:
        """The same, but that `import_module` means what an import statement does."""
        module = ModuleType("importlib")
        vars(module).update(import_module=self._import_module, __getattr__=partial(getattr, importlib))
        return module

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        is_own = name.partition(".")[0] in self.sources
        return importlib.import_module(f"{self.package}.{name}" if is_own else name, package)


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"module {_PACKAGE.sub('', self.__name__)!r} has no attribute {name!r}")


class _Loader(SourceFileLoader):
    """It runs the code as it was when the game was loaded, and writes no bytecode beside the user's files."""

    def __init__(self, name: str, run: _Run, source: Source) -> None:
        super().__init__(name, str(source.path))
        self.run, self.source = run, source

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        # For what imports by itself, such as pickle. The closing slash lets a user's own `not in sys.path` hold.
        entry = os.path.join(self.run.folder, "")
        if entry not in sys.path and str(self.run.folder) not in sys.path:
            sys.path.append(entry)
            added_to_path.add(self.run.folder)
        if module.__package__ == self.run.package:
            module.__package__ = ""
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self.run.import_statement}
        exec(compile(self.source.code, self.path, "exec"), vars(module))


@dataclass
class _Lost:
    """For a module whose code has changed. Only its use fails, because numba imports the one that its cache names."""

    file: Path

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._refuse

    def _refuse(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)
        raise InputError(CHANGED(file=self.file))


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (found := _PACKAGE.match(name)):
            return None
        package = found[1]
        if package not in _runs:
            file = Path(os.fsdecode(bytes.fromhex(found[2])))
            if not file.is_file() or not package.startswith(_stem(sources := sources_of(file))):
                return ModuleSpec(name, _Lost(file), is_package=True)  # type: ignore[arg-type]
            _known(package, sources)
        if name == package:
            return ModuleSpec(name, None, is_package=True)
        source = _runs[package].sources.get(name[found.end() :])
        return source and spec_from_file_location(name, source.path, loader=_Loader(name, _runs[package], source))


sys.meta_path.insert(0, _Finder())  # before Python's own, which would read a package's modules from the disk
