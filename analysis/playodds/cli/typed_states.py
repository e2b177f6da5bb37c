"""A script's state, rolls and choices as they are typed on the command line."""

import ast
import re
from collections import Counter
from enum import Enum
from typing import Any

from playodds.files.setups import typed_value
from playodds.model.game import is_script
from playodds.model.scripts.reach import constants_of
from playodds.model.scripts.spelling import is_named_tuple
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message

NO_FIELDS = Message('--state is {text}; give fields with their values: --state "at=[4,9], pot=12, last=red".')
UNKNOWN_WORD = Message("--state has the word {word}, which this game does not know. Put a new string in quotes.")
_PRINTED_MEMBER = re.compile(r"<(\w+\.\w+): [^>]*>")
_UNSEEN = re.compile(r"""('[^']*'|"[^"]*")|\?|\b(\d+[a-z]\w*)""")  # or a word such as 2x5, which is no Python
_FIELD = re.compile(r"""'[^']*'|"[^"]*"|[][(){}]|(\w+)\s*=""")


def entries_in(text: str | None) -> list[Any]:
    """With commas between them. A tuple stands in brackets of either kind."""
    if not text:
        return []
    entries = typed_value(f"[{text.replace('(', '[').replace(')', ']')}]")
    return entries if isinstance(entries, list) else [typed_value(part) for part in text.split(",")]


def state_in(texts: list[str] | None, game: Any) -> dict[str, Any]:
    """From every --state."""
    return {name: value for text in texts or () for name, value in fields_in(text, game).items()}


def fields_in(text: str, game: Any) -> dict[str, Any]:
    """From "at=[4,9], pot=12", from "at=4,9", or from a State as playodds prints it.

    A bare word is one of the game's enum members or strings.
    """
    inner = _PRINTED_MEMBER.sub(r"\1", text.strip().removeprefix("po."))
    inner = inner[len("State(") : -1] if inner.startswith("State(") else inner
    inner = _UNSEEN.sub(lambda found: found[1] or _literal(found[2]), inner)
    depth, names = 0, []
    for found in _FIELD.finditer(inner):
        depth += (found[0] in "[({") - (found[0] in "])}")
        names += [found] if found[1] and not depth else []
    if not names or inner[: names[0].start()].strip():
        raise InputError(NO_FIELDS(text=shown(text)))
    words, ends = _words_of(game), [*(name.start() for name in names[1:]), len(inner)]
    typed = {name[1]: inner[name.end() : end].strip(" ,;") for name, end in zip(names, ends, strict=True)}
    try:
        return {name: _value(ast.parse(value, mode="eval").body, words) for name, value in typed.items()}
    except InputError:
        raise
    except (ValueError, TypeError, SyntaxError, RecursionError):
        raise InputError(NO_FIELDS(text=shown(text))) from None


def _literal(word: str | None) -> str:
    try:
        return repr(word and ast.literal_eval(word))
    except SyntaxError:
        return repr(word)


def _words_of(game: Any) -> dict[str, Any]:
    constants = constants_of(game) if is_script(game) else []
    kinds = {each if isinstance(each, type) else type(each) for each in constants}
    members = [member for kind in kinds if issubclass(kind, Enum) for member in kind]
    counts = Counter(member.name for member in members)
    return {
        **{each: each for each in constants if type(each) is str},
        **{member.name: member for member in members if counts[member.name] == 1},
        **{f"{type(member).__name__}.{member.name}": member for member in members},
        **{f"{kind.__name__}()": kind for kind in kinds if is_named_tuple(kind)},
        **{"set()": set, "frozenset()": frozenset, "Counter()": Counter, "true": True, "false": False, "none": None},
    }


def _value(node: ast.expr | None, words: dict[str, Any]) -> Any:
    match node:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            kind: Any = {ast.List: list, ast.Tuple: tuple, ast.Set: set}[type(node)]
            return kind(_value(item, words) for item in items)
        case ast.Dict(keys, items):
            return {_value(key, words): _value(item, words) for key, item in zip(keys, items, strict=True)}
        case ast.Call(ast.Name(name), items, keywords) if f"{name}()" in words:
            named = {str(each.arg): _value(each.value, words) for each in keywords}
            return words[f"{name}()"](*(_value(item, words) for item in items), **named)
        case ast.Name() | ast.Attribute():
            if (word := ast.unparse(node)) not in words:
                raise InputError(UNKNOWN_WORD(word=word))
            return words[word]
    return ast.literal_eval(node or "")
