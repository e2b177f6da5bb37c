"""A rule of thumb as a sentence, in a game's own words."""

import re
from math import prod
from typing import Any, NamedTuple

from playodds.analyses.thumb.cues import PLACES
from playodds.analyses.thumb.rules import Condition, Cue, Rule
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.referee import secrets_of
from playodds.present import numbers, words
from playodds.present.messages import tips as say
from playodds.results.messages import QUOTED
from playodds.support.errors import listed
from playodds.support.languages import game_words


class _Noun(NamedTuple):
    text: str
    """As "cherry|cherries" if it counts things."""

    @property
    def counts(self) -> bool:
        return "|" in self.text

    def form(self, count: int | None = None) -> str:
        return words.form(self.text, count)


def sentence(game: Any, rule: Rule) -> str:
    action = _action(game, rule.choice, rule.cue, rule.sign)
    if rule.mix:
        action = _mixed(game, rule, action)
    elif rule.cue.kind == "option" and rule.sign > 0 and not rule.conditions:
        action = say.WHENEVER(action=action)
    action = re.sub(r"\ba (?=[aeio])", "an ", action)
    cues = dict.fromkeys(each.cue for each in rule.conditions)
    conditions = listed(_condition(game, cue, rule.conditions) for cue in cues) if cues else ""
    plain, either_or = (say.MIX_IF, say.MIX_OR) if rule.mix else (say.RULE_IF, say.EITHER_OR)
    other = rule.otherwise and _action(game, rule.choice, rule.otherwise, 1)
    form = either_or if other else plain if conditions else say.RULE
    return words.capitalised(form(action=action, conditions=conditions, other=other))


def _mixed(game: Any, rule: Rule, first: str) -> str:
    taken = [way for way in rule.mix if way.sign > 0]
    actions = [first, *(QUOTED(text=words.of_option(game, way.cue.value)) for way in taken[1:])]
    if rule.otherwise:  # which could else be taken to mean the other times
        taken, actions = [*rule.mix], [first, _action(game, rule.choice, rule.otherwise, 1)]
    often = [numbers.one_time_in(way.times / rule.out_of) for way in taken]
    return listed(say.SO_OFTEN(action=action, often=own) for action, own in zip(actions, often, strict=True))


def _action(game: Any, choice: str, cue: Cue, sign: int) -> str:
    called = _Noun(_own_words(game, choice) or words.spaced(choice))
    if cue.kind == "option":
        return _option(game, called, cue.value, sign)
    if not choice and cue.kind == "piece at" and cue.name not in PLACES:
        called = _Noun(words.of_name(game, cue.name.removesuffix("s"), 1))
    elif not choice:
        called = _Noun(say.NOUNS[{"piece at": "piece", "number": "number"}.get(cue.kind, "move")]())
    noun, kind = _noun(game, cue), "length" if cue.kind == "number" and called.counts else cue.kind
    if kind == "shared at" and _is_plural(cue.name) and not noun.counts and choice in ("", cue.name[:-1]):
        kind, called = "fullest", _Noun(words.of_name(game, cue.name[:-1], 1))
    sentences = say.ACTIONS[kind]
    return sentences[sign < 0 and len(sentences) > 1](
        choice=called.form(None if kind == "length" else 1),
        name=noun.form(),
        most=say.MOST[sign][not noun.counts](name=noun.form()),
        option=words.of_option(game, cue.value),
        part=_part(cue),
    )


def _part(cue: Cue) -> str:
    return say.PARTS[cue.value]() if "part " in cue.kind or " part" in cue.kind else ""


def _option(game: Any, choice: _Noun, option: Any, sign: int) -> str:
    text = words.of_option(game, option)
    if option in say.VERBS:
        text = say.VERBS[option]() if text == option else text
        if sign > 0:
            return text
    if not isinstance(option, int) or isinstance(option, bool):
        text = QUOTED(text=text)
        if choice.text and option not in say.VERBS:
            named = say.ANSWER if isinstance(option, bool | None) else say.NAMED
            text = named(choice=choice.form(1), option=text)
    elif choice.text:
        text = f"{text} {choice.form(option)}" if choice.counts else f"{choice.text} {text}"
    return (say.CHOOSE if sign > 0 else say.AVOID)(option=text)


def _condition(game: Any, cue: Cue, conditions: tuple[Condition, ...]) -> str:
    """All that they say of this cue."""
    limits = [(sign, limit) for own, sign, limit in conditions if own == cue]
    bounds = dict(sorted(limits, key=prod))  # of two with one sign, the stricter stays
    sign, limit = min(bounds.items())
    noun = _noun(game, cue)
    if named := say.NAMED_CONDITIONS.get((cue.kind, sign > 0)):
        return named(name=noun.form(1), value=QUOTED(text=words.of_option(game, cue.value)))
    sentences = say.CONDITIONS[cue.kind]
    is_one = cue.kind == "shared" and noun.counts and limit == 1
    sentence = say.THERE_IS if is_one else sentences[0 if noun.counts else -1]
    bound = say.NO if noun.counts and (sign, limit) == (-1, 0) else say.BOUNDS[sign]
    text = bound(limit=numbers.number(limit))
    if len(bounds) > 1 and bounds[1] != limit:
        text = say.FROM_TO(least=numbers.number(bounds[1]), limit=numbers.number(limit))
    elif len(bounds) > 1:
        text = say.EXACTLY(limit=numbers.number(limit)) if noun.counts else numbers.number(limit)
    return sentence(bound=text, name=noun.form(1 if _part(cue) else limit), part=_part(cue))


def _own_words(game: Any, code: str) -> str | None:
    """The game's translation, or else ours for a common word."""
    if (text := game_words(game, words.spaced(code))) != words.spaced(code):
        return text
    common = say.POSITION if code in PLACES and not code.startswith("square") else say.NOUNS.get(code)
    return common() if common else None


def _noun(game: Any, cue: Cue) -> _Noun:
    """A plural counts things, unless it names what holds them, as a list of `trees` does. A bare name is quoted."""
    own = _own_words(game, cue.name)
    text, holds_things = own or words.spaced(cue.name), cue.is_total or cue.kind.endswith(" at")
    is_sum = cue.is_total and "sum(" in cue.source
    if is_sum and (cue.name == "dice" or cue.name in secrets_of(game).private):  # of pips, or of the cards' numbers
        name = text if cue.name == "dice" else game_words(game, words.spaced(cue.name))
        return _Noun(say.TOTAL_FOR(name=QUOTED(text=words.form(name, None))))
    if "|" in text or cue.kind in ("team", "choice"):
        return _Noun(text)
    if cue.kind.startswith("event") or (_is_plural(cue.name) and not holds_things):
        return _Noun(f"{text}|{text}")
    if cue.kind.endswith(("copies", " is", " part", " own", "common")) or (own and not cue.is_total):
        return _Noun(own or QUOTED(text=text))
    if cue.is_total and not is_sum:  # a length
        counted = say.PILES.get(cue.name, say.CARDS_IN) if calls_on_turn(game, "deal") else say.THINGS_IN
        return _Noun(counted(name=QUOTED(text=text)))
    return _Noun((say.TOTAL_FOR if is_sum else say.NUMBER_FOR)(name=QUOTED(text=text)))


def _is_plural(code: str) -> bool:
    return code.endswith("s") and not code.endswith("ss")
