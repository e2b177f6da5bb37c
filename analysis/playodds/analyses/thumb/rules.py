"""Rules of thumb, and the strategy that plays them. It is written out as Python, so that it compiles as scripts do."""

import hashlib
import linecache
from dataclasses import dataclass
from functools import lru_cache
from textwrap import indent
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


class Way(NamedTuple):
    """One of the things that a rule may do, so many `times` out of those of all its ways."""

    times: int
    cue: Cue
    sign: int


class Rule(NamedTuple):
    """Where all conditions hold, it keeps those of the options left whose cue is highest, or with `sign` -1 lowest."""

    choice: str
    cue: Cue
    sign: int
    conditions: tuple[Condition, ...] = ()
    otherwise: Cue | None = None
    """Of two options, the one to take where they do not hold."""
    mix: tuple[Way, ...] = ()
    """If a die decides what it does. The first way has the rule's own cue and sign."""

    @property
    def ways(self) -> tuple[Way, ...]:
        return self.mix or (Way(1, self.cue, self.sign),)

    @property
    def out_of(self) -> int:
        return sum(way.times for way in self.ways)


_STRATEGY = """\
def tips(self, s, turn, options):
    me, left = turn.seat, options
{previews}{rolled}{rules}
    return left[0] if len(left) == 1 else turn.roll(left)

def highest(options, values):
    top = max([value for value in values if value is not None], default=0)
    return [option for option, value in zip(options, values) if value is None or value == top]
"""
_RULE = "    if len(left) > 1 and turn.choice == {choice!r} and {holds}:\n"
_WAY = """\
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
        rules = "".join(map(_source, self.rules))
        rolled = "    rolled = turn.rolled\n" * ("turn.rolled" in rules)  # before a mix rolls a die of its own
        source = _STRATEGY.format(previews=previews, rolled=rolled, rules=rules.replace("turn.rolled", "rolled"))
        return MethodType(_defined(source), self)

    @property
    def parts(self) -> int:
        """How much there is to keep in mind."""
        return sum(1 + bool(rule.mix) + sum(each.cue.kind != "team" for each in rule.conditions) for rule in self.rules)

    @property
    def previewed(self) -> list[str]:
        """The choices at which they look at what options lead to. Only Python can do that."""
        return [rule.choice for rule in self.rules if rule.cue.looks_ahead]


def _source(rule: Rule) -> str:
    tests = [f"({each.cue.source}) {'>=' if each.sign > 0 else '<='} {each.limit}" for each in rule.conditions]
    ahead = _AHEAD * rule.cue.looks_ahead
    text = _RULE.format(choice=rule.choice, holds=" and ".join(tests) or True)
    ways = [_WAY.format(**way._asdict(), ahead=ahead) for way in rule.ways]
    if rule.mix:
        faces = [number for number, way in enumerate(rule.mix) for _ in range(way.times)]
        text += f"        way = turn.roll({faces})\n"
        ways = [f"        if way == {number}:\n{indent(way, '    ')}" for number, way in enumerate(ways)]
    text += "".join(ways)
    return text + _source(Rule(rule.choice, rule.otherwise, 1)) if rule.otherwise else text


@lru_cache(maxsize=64)
def _defined(source: str) -> Any:
    file = f"tips-{hashlib.sha256(source.encode()).hexdigest()[:8]}"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file  # where the compiler looks
    names: dict[str, Any] = {"__name__": __name__, "preview": preview}
    exec(compile(source, file, "exec"), names)
    return names["tips"]
