"""Heli Hopper at the table: watched, played or replayed."""

from typing import Any

from playodds.engines.turn_host import ToldHost
from playodds.games.heli import told
from playodds.games.heli.pilots import spot_name
from playodds.support.messages import Message

ONLY_CALLS = Message(
    "Your top flies by your seat's hit rates, and you choose only the call on magenta. What a call is worth rests on "
    "every later one being the call that gains most on average."
)


class HeliHost(ToldHost):
    has_choices = True
    legend = told.PICTURE
    keys = {"places": "start"}  # noqa: RUF012

    def picture(self, state: Any) -> str:
        return told.picture(self.game.race.goal, state.places)

    def spelled(self, given: Any) -> str:
        return spot_name(given)

    def _notes(self) -> tuple[Message, ...]:
        return *super()._notes(), *[ONLY_CALLS] * bool(self.people)
