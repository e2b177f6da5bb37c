"""Between a key's value and the text that a person types for it."""

import json
import re
from collections.abc import Mapping
from enum import Enum
from typing import Any

from playodds.files.setups import typed_value
from playodds.results.plain import plain


def text_for(value: Any, kind: str) -> str:
    if isinstance(value, Enum):
        return value.name
    value = plain(value)
    if value is None or isinstance(value, str):
        return value or ""
    text = toml_text(value, bare_words=True)
    return text[1:-1] if kind == "list" and isinstance(value, list) else text


def value_from(text: str, kind: str) -> Any:
    if kind == "text":
        return text
    if kind == "list":
        whole = typed_value(text)
        if isinstance(whole, list) or str(whole).lower() == "none":
            return whole
        items = text if re.search(r"""[,"'\[({]""", text) else ", ".join(re.split(r"[;\s]+", text.strip(" ;")))
        return typed_value(f"[{items}]")
    return typed_value(text)


def toml_text(value: Any, *, bare_words: bool = False) -> str:
    """A plain value as TOML on one line. With `bare_words`, as the command line takes it too."""
    if isinstance(value, Mapping):
        pairs = (f"{_key(key)} = {toml_text(item, bare_words=bare_words)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(toml_text(item, bare_words=bare_words) for item in value) + "]"
    if bare_words and isinstance(value, str) and re.fullmatch(r"(?!true|false|inf|nan)[A-Za-z][\w-]*", value):
        return value
    return json.dumps("none" if value is None else value, ensure_ascii=False)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z]\w*|\d+", key, re.ASCII) else json.dumps(key, ensure_ascii=False)
