"""From what stands in the controls to a game, and back.

The browser sends `changes`: for each control that the user has touched, its text, a text for each seat, or an upload's
name and text. Lists by seat are in the order in which the players are written, whoever begins.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from playodds.app import messages as say
from playodds.app.controls import LOCKED, aim_control, controls_of, is_plain, strategy_control
from playodds.app.problems import located
from playodds.app.shelf import Source
from playodds.app.texts import text_for, value_from
from playodds.engines.effort import Effort
from playodds.files.game_modules import blamed_on_user
from playodds.model import hooks
from playodds.model.aims import aim_of
from playodds.model.builtin import rival_of
from playodds.model.scripts.strategies import RANDOM, by_seat
from playodds.model.seating import Seated, seat_of
from playodds.present import words
from playodds.present.controls import Control, Event
from playodds.results.messages import QUOTED, SEAT
from playodds.results.plain import plain
from playodds.support.errors import InputError, TooLarge, listed, shown
from playodds.support.messages import grouped

# Among the changes, under names that no key can have.
STRATEGIES, AIM, GOAL, MINUTES, AVERAGE = "@strategies", "@aim", "@goal", "@minutes", "@average"
LONGEST_TEXT = 20_000


class EditedSetup:
    """`entered` has every change but the bad ones, each of which has a message in `problems`."""

    def __init__(self, source: Source, request: Mapping[str, Any]) -> None:
        try:
            self.source, self.base = source, source.load({})
        except InputError as error:
            raise located(error, source) from None
        self.controls = controls_of(self.base)
        if choosing := strategy_control(self.base):
            self.controls[STRATEGIES] = choosing
        if aiming := aim_control(self.base):
            self.controls[AIM] = aiming
        sent = request.get("changes")
        self.sent = dict(sent) if isinstance(sent, Mapping) else {}
        self.problems: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        for key in (key for key in self.sent if key in self.controls):
            try:
                self._values[key] = self._parsed(key, self.controls[key], self.sent[key])
            except InputError as error:
                self.problems[key] = str(error)
        chosen = self._values.pop(STRATEGIES, [])
        self.aim: str | None = self._values.pop(AIM, None)
        while isinstance(outcome := self._tried(self._values), str):
            culprit = self._culprit(outcome)
            self.problems[culprit] = self._with_labels(outcome, culprit)
            del self._values[culprit]
        self.entered, self.changes = outcome
        chosen = [own or "best" for own in [*chosen, *[None] * self.entered.players][: self.entered.players]]
        # None where all play best, which for a game that is too large gives way to random play.
        self.strategies = None if set(chosen) == {"best"} else chosen

    @classmethod
    def sound(cls, source: Source, request: Mapping[str, Any]) -> "EditedSetup":
        setup = cls(source, request)
        setup.require_sound()
        return setup

    def require_sound(self) -> None:
        if self.problems:
            raise InputError(" ".join(self.problems.values()))

    @cached_property
    def game(self) -> Any:
        """The game to answer for. Where the order is turned, a number would mean two children, so all get a name."""
        if self._beginner and "names" in self.controls:
            names = [name or _lettered(seat) for seat, name in enumerate(hooks.names_of(self.written))]
            with suppress(InputError):  # another child has that very name
                return self.source.load(self.changes | {"names": names})
        return self.entered

    @cached_property
    def written(self) -> Any:
        """The game before its order is turned to whoever begins."""
        return self.source.load(self.changes | self._unturned) if self._is_turned else self.entered

    @cached_property
    def seats(self) -> list[str]:
        """What the answer calls each player, in the order written."""
        names = enumerate(hooks.names_of(self.game), 1)
        return self._as_written([name or SEAT(number=number) for number, name in names])

    def in_turn_order(self, written: int) -> int:
        return (written - self._beginner) % len(self.seats)

    def effort(self, effort: Effort) -> Effort:
        return replace(effort, strategies=self.strategies, aim=self.aim)

    def effort_without_solver(self, effort: Effort) -> Effort:
        """Beside a best seat, all that would wait for the solver choose at random, as the answer then says."""
        if STRATEGIES not in self.controls:
            return effort
        names = self.strategies or ["best"] * self.game.players
        if "best" not in names:
            return self.effort(effort)
        asked = zip(by_seat(self.game, self.strategies), names, strict=True)
        strategies = [RANDOM.shown if own.needs_solver else name for own, name in asked]
        return replace(self.effort(effort), strategies=strategies)

    def effort_as_answered(self, effort: Effort) -> Effort:
        """With the strategies on which the page's answer comes to rest."""
        if self.strategies and (simpler := self.effort_without_solver(effort)).strategies != self.strategies:
            try:
                self.effort(effort).engine(self.game).solve()
            except TooLarge:
                return simpler
        return self.effort(effort)

    def form(self) -> Event:
        """The controls, each with the text for the game's value."""
        # Such a key comes from a mistyped address, or is left from before the game's file was edited.
        unknown = [key for key in self.sent if key not in (*self.controls, GOAL, MINUTES, AVERAGE)]
        left_out = unknown and say.UNKNOWN_KEYS(len(unknown), keys=listed(QUOTED(text=key[:40]) for key in unknown))
        controls = [self._drawn(key, control) for key, control in self.controls.items()]
        return {
            "type": "form",
            "controls": controls,
            "problems": self.problems,
            "unknown": unknown,
            "notice": left_out or "",
        }

    def texts_for(self, wanted: Mapping[str, Any]) -> dict[str, Any] | None:
        """What to put into the controls, so that `game` gets these values; None if they cannot hold them."""
        if not all(key in self.controls and self.controls[key].kind != LOCKED for key in wanted):
            return None
        texts = {key: self._text_of(key, value) for key, value in wanted.items()}
        texts = {key: self._as_written(own) if isinstance(own, list) else own for key, own in texts.items()}
        return None if EditedSetup(self.source, {"changes": self.sent | texts}).problems else texts

    def worded(self, key: str, text: Any) -> str:
        """A control's text as a reader would say it."""
        control = self.controls[key]
        if isinstance(text, list):
            entries = [(seat, self.worded(key, own)) for seat, own in zip(self.seats, text, strict=False) if own]
            if key == "names" or len(set(text)) == 1:
                return ", ".join(dict.fromkeys(own for _, own in entries))
            return "; ".join(say.FOR_SEAT(seat=seat, value=own) for seat, own in entries)
        if choices := self._choices(control):
            return str(choices.get(text, text))
        is_literal = not text or control.kind in ("text", "upload")
        return str(text) if is_literal else words.of_value(self.game, key, value_from(str(text), control.kind))

    @property
    def _is_turned(self) -> bool:
        return isinstance(self.entered, Seated) and self.entered.first is not None

    @property
    def _unturned(self) -> dict[str, Any]:
        return {"first": None} if isinstance(self.base, Seated) else {}

    @cached_property
    def _beginner(self) -> int:
        """Who begins, from 0 in the order written."""
        if not self._is_turned:
            return 0
        if "first" in self.changes:
            return seat_of(self.changes["first"], hooks.names_of(self.written))
        turned = (self.source.load(self.changes | {"first": seat + 1}) for seat in range(self.entered.players))
        return next((seat for seat, game in enumerate(turned) if game == self.entered), 0)

    def _as_written(self, by_turn: list[str]) -> list[str]:
        return by_turn[-self._beginner :] + by_turn[: -self._beginner]

    def _parsed(self, key: str, control: Control, sent: Any) -> Any:
        if control.kind == LOCKED:
            raise InputError(say.IN_THE_FILE_ONLY())
        if control.upload:
            if not isinstance(sent, Mapping) or not all(isinstance(sent.get(part), str) for part in ("name", "text")):
                raise InputError(say.FILE_MISSING())
            return control.upload.parse(sent["text"], sent["name"][:100])
        if not control.by_seat:
            return self._value(key, control, sent)
        if not isinstance(sent, list):
            raise InputError(say.NOT_BY_SEAT(value=shown(sent)))
        return [None if text == "" else self._value(key, control, text) for text in sent]

    def _value(self, key: str, control: Control, text: Any) -> Any:
        if not isinstance(text, str) or len(text) > LONGEST_TEXT:
            raise InputError(say.NO_TEXT(value=shown(text), most=grouped(LONGEST_TEXT)))
        if control.choices and text not in control.choices:
            raise InputError(say.NO_CHOICE(value=shown(text)))
        value = value_from(text, control.kind)
        # Nobody knows what a user's own code does with text: it might open it, or evaluate it.
        if self.source.file and not (control.choices or key == "names" or is_plain(value)):
            raise InputError(say.NOT_PLAIN(value=shown(text)))
        return value

    def _tried(self, values: Mapping[str, Any]) -> tuple[Any, dict[str, Any]] | str:
        """The game and its changes, or what is wrong with them."""
        try:
            changes = {key: value for key, value in values.items() if not self.controls[key].by_seat}
            if by_seat := [key for key in values if key not in changes]:
                unseated = self.source.load(changes | self._unturned)
                changes |= {key: self._for_each_seat(key, values[key], unseated) for key in by_seat}
            return self.source.load(changes) if changes else self.base, changes
        except Exception as error:
            mistake = blamed_on_user(error)
            return str(mistake) if mistake else f"{type(error).__name__}: {error}"

    def _for_each_seat(self, key: str, entries: list[Any], game: Any) -> list[Any]:
        """As many entries as there are players now. One that is missing is the game's own."""
        own, blank = plain(getattr(game, key)) or [], {"number": 0, "text": ""}.get(self.controls[key].kind)
        own, entries = ([*some, *[None] * game.players][: game.players] for some in (own, entries))
        found = [next((one for one in pair if one is not None), blank) for pair in zip(entries, own, strict=True)]
        widest = max((len(entry) for entry in found if isinstance(entry, list)), default=0)
        return [[0] * widest if entry is None else entry for entry in found]

    def _culprit(self, message: str) -> str:
        """The key that a message names first, or else one without which it is gone."""
        named = {key: found.start() for key in self._values if (found := re.search(rf"\b{key}\b", message))}
        latest_first = reversed(self._values)
        suspects = sorted(latest_first, key=lambda key: named.get(key, len(message)))
        for key in suspects:
            if self._tried({other: own for other, own in self._values.items() if other != key}) != message:
                return key
        return suspects[0]

    def _with_labels(self, message: str, culprit: str) -> str:
        """The game's errors name its keys. One that is a word too, as in "3 toys", is a key where a clause begins."""
        for key, control in self.controls.items():
            begins = "" if "_" in key else r"(?:^|(?<=[,;.] )|(?<= and )|(?<= but )|(?<= or ))"
            if key == culprit and not re.search(rf"{begins}{key}\b", message):
                begins = r"(?<!\d )(?<![Tt]he )"
            label = QUOTED(text=control.label()).replace("\\", "\\\\")
            message = re.sub(rf"{begins}(?<![\w'“„]){key}(?![\w'])(?![^“„]*”)", label, message)
        return message

    def _choices(self, control: Control) -> dict[str, str]:
        if control.kind == "seat":
            return {str(number): name for number, name in enumerate(self.seats, 1)}
        return {value: label() for value, label in control.choices.items()}

    def _drawn(self, key: str, control: Control) -> dict[str, Any]:
        seats = self.seats
        if key == "names":  # what each is called until a name is typed
            seats = [_lettered(seat) if self._beginner else SEAT(number=seat + 1) for seat in range(len(seats))]
        unit = words.of_key(self.game, key).unit.replace("{n}", "").strip().split("|")
        return {
            "key": key,
            "label": control.label(),
            "unit": "" if any(own.casefold() in control.label().casefold() for own in unit) else unit[-1],
            "hint": control.hint() if control.hint else "",
            "kind": control.kind,
            "choices": list(self._choices(control).items()),
            "seats": seats if control.by_seat else None,
            "folded": control.folded,
            "replaces": rival_of(self.game, key),
            "text": self._text(key),
        }

    def _text(self, key: str) -> Any:
        if key == STRATEGIES:
            return self.strategies or ["best"] * self.game.players
        if key == AIM:
            return aim_of(self.game, self.aim).value
        if self.controls[key].kind == "seat":
            return str(self._beginner + 1)
        value = getattr(self.written, key)
        if self.controls[key].upload:
            return re.split(r"[/\\]", value)[-1] if isinstance(value, str) else ""
        return self._text_of(key, value)

    def _text_of(self, key: str, value: Any) -> Any:
        control, players = self.controls[key], self.game.players
        if not control.by_seat:
            return text_for(value, control.kind)
        texts = [text_for(entry, control.kind) for entry in value or ()]
        return [*texts, *["0" if control.kind == "number" else ""] * players][:players]


def _lettered(seat: int) -> str:
    return say.LETTERED(letter=ascii_uppercase[seat])
