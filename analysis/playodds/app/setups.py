"""From what stands in the controls to a game, and back.

The browser sends `changes`: for each control that the user has touched, its text, a text for each seat, or an upload's
name and text. Lists by seat are in the order in which the players are written, whoever begins.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from playodds.app import messages as say
from playodds.app.controls import LOCKED, controls_of, is_plain, strategy_control
from playodds.app.shelf import Source
from playodds.app.texts import text_for, value_from
from playodds.engines.effort import Effort
from playodds.files.game_modules import blamed_on_user
from playodds.model import hooks
from playodds.model.seating import Seated
from playodds.present.controls import Control, Event
from playodds.results.plain import plain
from playodds.support.errors import InputError, listed, shown

STRATEGIES = "@strategies"
"""Among the changes, under a name that no key can have."""
LONGEST_TEXT = 20_000


class EditedSetup:
    """`game` has every change but the bad ones, each of which has a message in `problems`."""

    def __init__(self, source: Source, request: Mapping[str, Any]) -> None:
        self.source, self.base = source, source.load({})
        self.controls = controls_of(self.base)
        self._strategy_control = strategy_control(self.base)
        sent = request.get("changes")
        # A key that the game does not have may be left from before its file was edited.
        self.sent = dict(sent) if isinstance(sent, Mapping) else {}
        self.problems: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        for key in (key for key in self.sent if key in self.controls):
            try:
                self._values[key] = self._parsed(key, self.controls[key], self.sent[key])
            except InputError as error:
                self.problems[key] = str(error)
        while isinstance(outcome := self._tried(self._values), str):
            culprit = self._culprit(outcome)
            self.problems[culprit] = outcome
            del self._values[culprit]
        self.game, self.changes = outcome
        self.strategies = self._strategies()

    @classmethod
    def sound(cls, source: Source, request: Mapping[str, Any]) -> "EditedSetup":
        setup = cls(source, request)
        if setup.problems:
            raise InputError(" ".join(setup.problems.values()))
        return setup

    def effort(self, effort: Effort) -> Effort:
        return replace(effort, strategies=self.strategies)

    @cached_property
    def written(self) -> Any:
        """The game before its order is turned to whoever begins."""
        return self.source.load(self.changes | self._unturned) if self._is_turned else self.game

    def form(self) -> Event:
        """The controls, each with the text for the game's value."""
        names = enumerate(hooks.names_of(self.written), 1)
        seats = [name or say.PLAYER(number=number) for number, name in names]
        controls = [_drawn(key, control, self._text(key), seats) for key, control in self.controls.items()]
        if self._strategy_control:
            controls.append(_drawn(STRATEGIES, self._strategy_control, self.strategies or ["best"] * len(seats), seats))
        return {"type": "form", "controls": controls, "problems": self.problems}

    def texts_for(self, wanted: Mapping[str, Any]) -> dict[str, Any] | None:
        """What to put into the controls, so that `game` gets these values; None if they cannot hold them."""
        if not all(key in self.controls and self.controls[key].kind != LOCKED for key in wanted):
            return None
        for turn in range(self.game.players if self._is_turned else 1):
            texts = {key: self._text_of(key, value, self.game.players) for key, value in wanted.items()}
            texts = {key: own[turn:] + own[:turn] if isinstance(own, list) else own for key, own in texts.items()}
            trial = EditedSetup(self.source, {"changes": self.sent | texts})
            in_order = all(plain(getattr(trial.game, key)) == plain(value) for key, value in wanted.items())
            if not trial.problems and (in_order or not self._is_turned):
                return texts
        return None

    @property
    def _is_turned(self) -> bool:
        return isinstance(self.game, Seated) and self.game.first is not None

    @property
    def _unturned(self) -> dict[str, Any]:
        return {"first": None} if isinstance(self.base, Seated) else {}

    def _parsed(self, key: str, control: Control, sent: Any) -> Any:
        if control.kind == LOCKED:
            raise InputError(f"{key} can be changed only in the game's file.")
        if control.upload:
            if not isinstance(sent, Mapping) or not all(isinstance(sent.get(part), str) for part in ("name", "text")):
                raise InputError(f"{key} takes an uploaded file.")
            return control.upload.parse(sent["text"], sent["name"][:100])
        if not control.by_seat:
            return self._value(key, control, sent)
        if not isinstance(sent, list):
            raise InputError(f"{key} is {shown(sent)}; give an entry for each seat.")
        return [None if text == "" else self._value(key, control, text) for text in sent]

    def _value(self, key: str, control: Control, text: Any) -> Any:
        if not isinstance(text, str) or len(text) > LONGEST_TEXT:
            raise InputError(f"{key} is {shown(text)}; give text of up to {LONGEST_TEXT:,} characters.")
        if control.choices and text not in control.choices:
            raise InputError(f"{key} is {shown(text)}; give {listed(control.choices, 'or')}.")
        value = value_from(text, control.kind)
        # Nobody knows what a user's own code does with text: it might open it, or evaluate it.
        if self.source.file and not (control.choices or key == "names" or is_plain(value)):
            raise InputError(f"{key} is {shown(text)}; the page takes only numbers, plain words and lists of them.")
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

    def _strategies(self) -> list[str] | None:
        """None where all play best, which for a game that is too large gives way to random play."""
        if self._strategy_control and STRATEGIES in self.sent:
            try:
                chosen = self._parsed("strategies", self._strategy_control, self.sent[STRATEGIES])
            except InputError as error:
                self.problems[STRATEGIES] = str(error)
                return None
            chosen = [own or "best" for own in [*chosen, *[None] * self.game.players][: self.game.players]]
            return None if set(chosen) == {"best"} else chosen
        return None

    def _text(self, key: str) -> Any:
        value = getattr(self.written, key)
        if self.controls[key].kind == "seat":
            with suppress(ValueError):
                return str(self.changes.get(key) or hooks.names_of(self.written).index(self.game.first) + 1)
            return "1"
        if self.controls[key].upload:
            return re.split(r"[/\\]", value)[-1] if isinstance(value, str) else ""
        return self._text_of(key, value, self.game.players)

    def _text_of(self, key: str, value: Any, players: int) -> Any:
        control = self.controls[key]
        if not control.by_seat:
            return text_for(value, control.kind)
        texts = [text_for(entry, control.kind) for entry in value or ()]
        return [*texts, *["0" if control.kind == "number" else ""] * players][:players]


def _drawn(key: str, control: Control, text: Any, seats: list[str]) -> dict[str, Any]:
    choices = [(value, words()) for value, words in control.choices.items()]
    if control.kind == "seat":
        choices = [(str(number), name) for number, name in enumerate(seats, 1)]
    if key == "names":
        seats = [say.PLAYER(number=number + 1) for number in range(len(seats))]
    return {
        "key": key,
        "label": control.label(),
        "hint": control.hint() if control.hint else "",
        "kind": control.kind,
        "choices": choices,
        "seats": seats if control.by_seat else None,
        "folded": control.folded,
        "text": text,
    }
