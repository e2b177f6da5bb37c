"""Hopp und Hui! at the table: watched, played or replayed."""

from typing import Any

from playodds.engines.solution import StateValues
from playodds.engines.turn_host import ToldHost
from playodds.games.hopp import told
from playodds.model.played import Played
from playodds.model.scripts.totals import Spot
from playodds.support.messages import Message

IF_BEST = Message("Where chances are given, they hold if you choose as well as possible from there on.")


class _HoppHost(ToldHost):
    legend = told.PICTURE

    def spots(self, turn: Played) -> list[Spot]:
        said = {step.value: step.fields for step in turn.steps if step.kind == "say"}
        events = {told.CLIMBS: told.LANDINGS, told.KNOCKED_OFF: told.KNOCK_OFFS}
        placeless = {told.SLIDES: told.SLIDES_DOWN, told.ROLLS_THE_ARROW: told.ARROWS}
        spots = [Spot(event.text, said[told.CLIMBS]["step"]) for sentence, event in events.items() if sentence in said]
        return spots + [Spot(event.text, None) for sentence, event in placeless.items() if sentence in said]


class ToddlerHost(_HoppHost):
    keys = {"places": "start", "held": "held", "left": "toys"}  # noqa: RUF012

    def picture(self, state: Any) -> str:
        return told.picture(self.game.steps, state.places, [state.left], [[toys] for toys in state.held])


class OlderHost(_HoppHost):
    """Its game has the people's seats choose best, or where that cannot be solved, at random."""

    has_choices = True
    keys = {"places": "start", "hands": "hands"}  # noqa: RUF012

    def picture(self, state: Any) -> str:
        left, held = zip(*state.colours, strict=True)
        return told.picture(self.game.steps, state.places, left, list(zip(*held, strict=True)))

    def _solved_values(self) -> StateValues | None:
        return super()._solved_values() if self._people_choose_best() else None

    def _notes(self) -> tuple[Message, ...]:
        return *super()._notes(), *[IF_BEST] * (bool(self.people) and self._people_choose_best())

    def _people_choose_best(self) -> bool:
        return all(self.game.picks[seat] == "best" for seat in self.people)
