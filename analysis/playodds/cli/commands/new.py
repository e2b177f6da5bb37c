"""The command `new`."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playodds import registry
from playodds.support.errors import InputError, listed, shown, suggestion

SUMMARY = "Start a game of your own from a copy of one of ours."


def add_flags(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE.py", help="the file to write; it must not exist yet")
    command.add_argument(
        "--like", default="pig", metavar="GAME", help="a script that `playodds games` lists (default: pig)"
    )


def run(arguments: Namespace) -> str:
    import inspect

    from playodds.cli.output import write_new
    from playodds.present.labels import title_of
    from playodds.present.messages import policy as say

    script, path = _script(arguments.like), Path(arguments.file).expanduser()
    if path.suffix != ".py":
        raise InputError(f"{shown(arguments.file)} is no name for a Python file; end it in .py, as in mygame.py.")
    write_new(path, inspect.getsource(sys.modules[script.__module__]).encode())
    return say.WRITTEN(path=path, title=title_of(script()), argument=shlex.quote(f"{path}:{script.__name__}")) + "\n"


def _script(typed: str) -> type:
    from playodds.model.game import is_script
    from playodds.support.values import folded

    kinds = {name: registry.imported(entry.rules) for name, entry in registry.entries().items()}
    scripts = {name: kind for name, kind in kinds.items() if is_script(kind)}
    name = folded(typed).replace("_", "-").replace(" ", "-")
    if script := scripts.get(name) or scripts.get(f"{name}-script"):
        return script
    raise InputError(f"--like {shown(typed)} is not a script.{suggestion(name, scripts)} Give {listed(scripts, 'or')}.")
