"""Rules of thumb, and the strategy that plays them. It is written out as Python, so that it compiles as scripts do."""

import hashlib
import linecache
from dataclasses import dataclass
from functools import lru_cache
from types import MethodType
from typing import Any, NamedTuple

from playodds.model.scripts.preview import preview


class Cue(NamedTuple):
    """A whole number that a player can see, of the position or of an option."""

    kind: str
    """Picks its sentence in present/tips.py."""
    source: str
    """An expression in `s`, `turn` and the chooser `me`. That of an option `o` may use its `Preview`, `then`."""
    name: str = ""
    """Of the field, the event or the team."""
    value: Any = None
    """The option that it names."""
    guard: str = "True"
    """Which options it speaks of. It leaves the others as they are."""
    safeguard: str = "True"
    """What must have held for all of those in the samples. It is there for a rare position."""
    is_total: bool = False
    """Whether it is the sum or the length of the field."""

    @property
    def looks_ahead(self) -> bool:
        return "then." in self.source


class Condition(NamedTuple):
    cue: Cue
    sign: int
    """1 for at least `limit`, and -1 for at most."""
    limit: int


class Rule(NamedTuple):
    """Where all conditions hold, it keeps those of the options left whose cue is highest, or with `sign` -1 lowest."""

    choice: str
    cue: Cue
    sign: int
    conditions: tuple[Condition, ...] = ()
    otherwise: Cue | None = None
    """Of two options, the one to take where they do not hold."""


_STRATEGY = """\
def tips(self, s, turn, options):
    me, left = turn.seat, options
{previews}{rules}
    return left[0] if len(left) == 1 else turn.roll(left)

def highest(options, values):
    top = max([value for value in values if value is not None], default=0)
    return [option for option, value in zip(options, values) if value is None or value == top]
"""
_RULE = """\
    if len(left) > 1 and turn.choice == {choice!r} and {holds}:
        values = [{sign} * ({cue.source}) if {cue.guard} and {cue.safeguard} else None for o in left{ahead}]
        left = highest(left, values)
"""
_PREVIEWS = "    previews = [preview(turn, index) for index in range(len(options)) if turn.choice in {choices}]\n"
_AHEAD = " for then in [previews[options.index(o)]]"


@dataclass(frozen=True)
class Rules:
    """The first comes first, and a die settles what they leave open."""

    rules: tuple[Rule, ...] = ()
    is_complete: bool = False
    """Whether they were never seen to leave anything open."""

    @property
    def tips(self) -> Any:
        """The strategy. As a method it is pickled by this name, with its rules."""
        previews = _PREVIEWS.format(choices=self.previewed) if self.previewed else ""
        return MethodType(_defined(_STRATEGY.format(previews=previews, rules="".join(map(_source, self.rules)))), self)

    @property
    def previewed(self) -> list[str]:
        """The choices at which they look at what options lead to. Only Python can do that."""
        return [rule.choice for rule in self.rules if rule.cue.looks_ahead]


def _source(rule: Rule) -> str:
    tests = [f"({each.cue.source}) {'>=' if each.sign > 0 else '<='} {each.limit}" for each in rule.conditions]
    ahead = _AHEAD * rule.cue.looks_ahead
    text = _RULE.format(**rule._asdict(), holds=" and ".join(tests) or True, ahead=ahead)
    return text + _source(Rule(rule.choice, rule.otherwise, 1)) if rule.otherwise else text


@lru_cache(maxsize=64)
def _defined(source: str) -> Any:
    file = f"tips-{hashlib.sha256(source.encode()).hexdigest()[:8]}"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file  # where the compiler looks
    names: dict[str, Any] = {"__name__": __name__, "preview": preview}
    exec(compile(source, file, "exec"), names)
    return names["tips"]
