"""Run a user's file as a module that other processes can import too.

Pickle sends a class as the name of its module. So the name holds the file's path, and is that of a submodule of this
one: a worker that imports it imports this module first, which teaches Python to find the file.
"""

import os
import sys
import traceback
import zlib
from importlib import import_module
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import ModuleType

from playodds.support.errors import InputError

__path__: list[str] = []  # lets this module have submodules
_PREFIX = f"{__name__}.file_"


def imported(path: Path) -> ModuleType:
    """Run the file anew. Games from an earlier run keep their own module, so they can still be pickled."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give the path of your game as file.py:Name.")
    try:
        # With the checksum, a worker that has run the file before it was edited runs it again.
        stem = f"{_PREFIX}{bytes(path.resolve()).hex()}_{zlib.crc32(path.read_bytes()):08x}"
        return import_module(next(name for run in count() if (name := f"{stem}_{run}") not in sys.modules))
    except Exception as error:
        raise InputError(f"{blamed_on_user(error) or path}: {type(error).__name__}: {error}") from error


def blamed_on_user(error: BaseException) -> str | None:
    """Where in a loaded game file an error arose, if it did."""
    frames = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(_PREFIX)
    ]
    return frames[-1] if frames else None


class _Importer:
    """A finder and loader, as importlib defines them. It writes no bytecode beside the user's file."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(_PREFIX) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = Path(os.fsdecode(bytes.fromhex(module.__name__.removeprefix(_PREFIX).split("_")[0])))
        module.__file__, module.__package__ = str(path), ""
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # for modules that the game keeps beside it
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))


sys.meta_path.append(_Importer())
