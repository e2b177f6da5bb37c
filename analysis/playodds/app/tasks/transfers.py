"""Files in and out: an upload, the setup and the report. Their content travels, and never their path."""

import base64
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from playodds import registry
from playodds.app import messages as say
from playodds.app.setups import EditedSetup
from playodds.app.shelf import Source
from playodds.app.texts import toml_text
from playodds.engines.effort import Effort
from playodds.files.setups import load
from playodds.files.text import text_of
from playodds.model.builtin import BuiltIn
from playodds.model.keys import name_of
from playodds.present.controls import Event
from playodds.results.plain import plain, setup_of
from playodds.support.errors import InputError

LONGEST_LINE = 100


def upload(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """A file's bytes as text, however it was saved."""
    name = str(request.get("name"))[:100]
    try:
        data = base64.b64decode(request["data"], validate=True)
    except (KeyError, TypeError, ValueError):
        raise InputError(say.NOT_WHOLE(name=name)) from None
    yield {"type": "upload", "name": name, "text": text_of(data, name, "CSV")}


def report(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """Its page alone, which carries all the other files."""
    from playodds.present.report.build import write_report

    setup = EditedSetup.sound(source, request)
    with tempfile.TemporaryDirectory() as folder:
        index, *_ = write_report([setup.game], os.path.join(folder, "report"), setup.effort_as_answered(effort))
        yield _file(setup, "-report.html", index.read_text(encoding="utf-8"))


def setup_file(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    setup = EditedSetup.sound(source, request)
    if command := command_line(setup, setup.effort_as_answered(effort).strategies):
        yield _file(setup, "-command.txt", command + "\n")
    else:
        keys = {"game": name_of(setup.game), **_needed_keys(setup)}
        yield _file(setup, ".toml", "".join(_assignment(key, value) for key, value in keys.items()))


def command_line(setup: EditedSetup, strategies: Sequence[Any] | None) -> str | None:
    """The command that gives the same odds; None for a built-in game, which has setup files."""
    if isinstance(setup.game, BuiltIn) and registry.entry_of(type(setup.game)):
        return None
    words = ["playodds", "odds", setup.source.target]
    for key, value in {**setup.source.presets, **setup.changes}.items():
        words += ["--set", f"{key}={toml_text(plain(value), bare_words=True)}"]
    words += ["--strategies", ",".join(map(str, strategies))] if strategies else []
    words += ["--aim", setup.aim] if setup.aim else []
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _needed_keys(setup: EditedSetup) -> dict[str, Any]:
    """The keys that a file needs for this game, with what was read from other files written out."""
    name = name_of(setup.game)
    keys = {key: value for key, value in setup_of(setup.entered).items() if value is not None}
    uploads = {key: control.upload for key, control in setup.controls.items() if control.upload and key in keys}
    keys |= {key: plain(own.value_in(setup.entered)) for key, own in uploads.items()}
    whole = setup_of(load(name, **keys))
    for key in [key for key in keys if key != "players"]:
        with suppress(InputError):
            if setup_of(load(name, **(fewer := {own: keys[own] for own in keys if own != key}))) == whole:
                keys = fewer
    return keys


def _assignment(key: str, value: Any) -> str:
    line = f"{key} = {toml_text(value)}\n"
    if len(line) > LONGEST_LINE and isinstance(value, list) and isinstance(value[0], Mapping):
        return f"{key} = [\n" + "".join(f"    {toml_text(item)},\n" for item in value) + "]\n"
    return line


def _file(setup: EditedSetup, ending: str, text: str) -> Event:
    return {"type": "file", "name": re.sub(r"[^\w-]+", "-", name_of(setup.game)).lower() + ending, "text": text}
