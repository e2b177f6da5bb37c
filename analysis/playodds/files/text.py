"""Read a text file however it was saved."""

import codecs
import os
import re
from pathlib import Path

from playodds.support.errors import InputError
from playodds.support.messages import Message

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": Message("a workbook or another zip file"),
    b"\xd0\xcf\x11\xe0": Message("an Excel or Word file"),
    b"%PDF": Message("a PDF file"),
    b"{\\rtf": Message("rich text"),
}
# Old 8-bit files do not say which encoding they use. Only names depend on the guess.
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251")

UNREADABLE = Message("{path} cannot be read: {cause}. Give the path of a {wanted} file.")
TOO_LARGE = Message("{path} is larger than the limit of {most} MB.")
OTHER_KIND = Message("{source} is {kind}. Save it as plain {wanted} text.")
DAMAGED = Message("{source} is damaged or is not text. Save it again as {wanted}, in UTF-8.")


def read_text(path: str | os.PathLike[str], most_megabytes: int, wanted: str) -> str:
    """The file's text with plain line ends. `wanted` names the format for messages."""
    limit = most_megabytes * 2**20
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(UNREADABLE(path=path, cause=cause, wanted=wanted)) from None
    if len(data) > limit:
        raise InputError(TOO_LARGE(path=path, most=most_megabytes))
    return text_of(data, os.fspath(path), wanted)


def text_of(data: bytes, source: str, wanted: str) -> str:
    """The same for a file's bytes. `source` is what messages call it."""
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InputError(OTHER_KIND(source=source, kind=kind(), wanted=wanted))
    try:
        text = _decoded(data).replace("\ufeff", "").rstrip("\x1a\x00")
    except UnicodeError:
        text = "\x00"
    if "\x00" in text:
        raise InputError(DAMAGED(source=source, wanted=wanted))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    head = data[:1000]
    if head.count(0) > len(head) / 5:
        width = 32 if head.count(0) > 0.65 * len(head) else 16
        return data.decode(f"utf-{width}-{'le' if head[0::2].count(0) < head[1::2].count(0) else 'be'}")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    sample = b" ".join(re.findall(rb"[A-Za-z]?[\x80-\xff]+[A-Za-z]?", data[:100_000]))
    encoding = min(_LEGACY_ENCODINGS, key=lambda name: _oddness(sample.decode(name, "replace")))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("latin-1")  # keeps different bytes different, so no two names merge


def _oddness(text: str) -> int:
    """Count what words seldom have: symbols or capitals inside them, mixed scripts, runs of accents."""
    symbol = r"[^\w\s\x00-\x7f\xd7\u2013\u2014\u2019]"
    capital = r"[\xc0-\xd6\xd8-\xde\u0160\u017d\u0178]"
    inner = rf"[a-z\xdf-\xff]{capital}|[A-Z]{capital}[a-z]"
    mixed = r"[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"
    return len(re.findall(rf"\ufffd|{symbol}\w|\w{symbol}|{inner}|{mixed}|[\xc0-\u017f]{{3}}", text))
