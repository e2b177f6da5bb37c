"""A position as a person gives it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from playodds.model.scripts.marks import Mark
from playodds.model.scripts.referee import Rehearsal, set_up
from playodds.model.scripts.state import Position, State, fields_of, has_shape, like
from playodds.model.scripts.turn import Script
from playodds.support import values
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

Where = State | Mapping[str, Any] | None

_SETUPS_TO_TRY, _CALLS_TO_TRY = 300, 5000

NO_STATE = Message("The state is {state}. Give a State, or a dict of the fields that differ from setup().")
DOES_NOT_FIT = Message("{state} does not fit this game: {fault}")
OTHER_SHAPE = Message("{name} is {value}, and in this game it always has the shape of {example}.")
LEFT_TO_LUCK = Message("In this game, setup leaves {fields} to luck. Give that in the state, such as {example}.")


def spelling(value: Any) -> object:
    """The same for all ways to type a value."""
    return [spelling(part) for part in value] if isinstance(value, list | tuple) else str(value).strip().casefold()


def fields_given(state: Where) -> dict[str, Any]:
    if not isinstance(state, State | Mapping | None):
        raise InputError(NO_STATE(state=shown(state)))
    fields = fields_of(state) if isinstance(state, State) else state or {}
    return {str(name): value.value if isinstance(value, Mark) else value for name, value in fields.items()}


class Positions:
    """A state is a `State`, or a dict of the fields that differ from `setup()`, and all that it leaves to luck."""

    def __init__(self, game: Script) -> None:
        self.game = game
        self.layout, self._start = set_up(game)

    def of(self, state: Where, seat: int) -> Position:
        example, fields = self.layout.example, fields_given(state)
        whole = State(**example | fields)
        if fault := self.layout.fault(whole) or self._odd_shape(whole):
            raise InputError(DOES_NOT_FIT(state=shown(whole, 200), fault=fault))
        if missing := [name for name in self.lucky_fields if name not in fields]:
            raise InputError(LEFT_TO_LUCK(fields=listed(missing), example=f"{missing[0]}={shown(example[missing[0]])}"))
        whole = State(**{name: like(getattr(whole, name), own) for name, own in example.items()})
        return self.layout.position(whole, values.whole("seat", seat, 0, self.game.players - 1))

    def _odd_shape(self, state: State) -> str | None:
        """A slip, such as three places for two seats: no trial game gives that field another shape than setup's."""
        for name, example in self.layout.example.items():
            if has_shape(example, example) and not has_shape(like(value := getattr(state, name), example), example):
                with suppress(InputError):
                    states = Rehearsal(self.game, self.layout).states(_CALLS_TO_TRY)
                    if all(has_shape(getattr(each, name), example) for each in chain(self._setups, states)):
                        return OTHER_SHAPE(name=f"s.{name}", value=shown(value), example=shown(example))
        return None

    @cached_property
    def _setups(self) -> list[State]:
        rehearsal = Rehearsal(self.game)
        return [rehearsal.set_up() for _ in range(_SETUPS_TO_TRY)] if self._start == self.layout.unset else []

    @cached_property
    def lucky_fields(self) -> list[str]:
        return [name for name in self.layout.example if len({repr(getattr(each, name)) for each in self._setups}) > 1]
