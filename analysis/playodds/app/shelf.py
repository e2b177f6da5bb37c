"""The games that the page may ask for. The browser knows each by an id, and never by a path."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zlib import crc32

from playodds import registry
from playodds.app import messages as say
from playodds.files.game_sources import sources_of
from playodds.files.setups import load
from playodds.model.builtin import BuiltIn
from playodds.present import labels
from playodds.present.controls import Page
from playodds.support import values
from playodds.support.errors import InputError
from playodds.support.messages import Message

SET_NEEDS_GAME = Message("--set needs a GAME whose keys it sets.")
_BESIDE = ("*.py", "*.csv")  # what a game's file may import or read


@dataclass(frozen=True)
class Source:
    """A game as the command line would name it."""

    id: str
    target: str
    presets: Mapping[str, Any] = field(default_factory=dict)
    file: Path | None = None

    @property
    def title(self) -> str:
        if self.file:
            return os.path.basename(self.target)
        return say.WITH_OWN_RULES(title=labels.title_of(self.load({})))

    def load(self, changes: Mapping[str, Any]) -> Any:
        return load(self.target, **{**self.presets, **changes})


class Shelf:
    def __init__(self, named: str | None = None, presets: Mapping[str, Any] | None = None) -> None:
        """`named` is the GAME of the command line. A mistake inside its file is left for the page to show."""
        self.sources = {name: Source(name, name) for name in registry.entries()}
        if presets and not named:
            raise InputError(SET_NEEDS_GAME())
        self.named = _named(named, presets or {}) if named else None
        self.sources |= {self.named.id: self.named} if self.named else {}
        entries = registry.entries().values()
        self.pages: dict[str, Page] = {entry.name: registry.imported(entry.page) for entry in entries if entry.page}

    def menu(self) -> dict[str, dict[str, str]]:
        """By heading: each game's title by its id."""
        own = {source.id: source.title for source in self.sources.values() if source.file or source.presets}
        groups = {say.OWN_GAME(): own, say.BOXED_GAMES(): {}, say.GALLERY(): {}}
        for name in registry.entries():
            game = load(name)
            groups[say.BOXED_GAMES() if isinstance(game, BuiltIn) else say.GALLERY()][name] = labels.title_of(game)
        return {heading: games for heading, games in groups.items() if games}

    def stamp(self) -> int:
        """A number that changes when the named file is saved, one beside it, or one of a package that it imports."""
        if not (file := self.named and self.named.file):
            return 0
        watched, seen = {file, *(own for kind in _BESIDE for own in file.parent.glob(kind))}, []
        with suppress(OSError):
            watched |= {source.path for source in sources_of(file.resolve()).values()}
        for path in sorted(watched):
            with suppress(OSError):  # some editors save by replacing the file
                seen.append((str(path), (status := path.stat()).st_mtime_ns, status.st_size))
        return crc32(repr(seen).encode())


def _named(named: str, presets: Mapping[str, Any]) -> Source:
    name = values.key_name(named).replace("_", "-")
    file = Path(re.sub(r"(?i)(?<=\.py):\w*$", "", named)).expanduser().absolute()
    if name in registry.entries() or not file.is_file():
        load(named, **presets)  # which says what is wrong
        # An address must not mean other rules on a server that was given other keys.
        return Source(f"{name}-{crc32(repr(presets).encode()):08x}" if presets else name, name, presets)
    # The browser keeps its entries under the id, so two files of one name must not share it.
    return Source(f"own-{crc32(os.fsencode(file.parent / os.path.basename(named))):08x}", named, presets, file)
