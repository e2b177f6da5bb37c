"""What the players are taken to see, in the words of a result's assumptions."""

from collections.abc import Sequence
from typing import Any

from playodds.model.game import is_script
from playodds.model.scripts import mistakes
from playodds.model.scripts.open_decks import open_decks
from playodds.model.scripts.open_stores import open_stores
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.referee import secrets_of, set_up
from playodds.model.scripts.replies import replying_seats
from playodds.model.scripts.secrets import Secrets, chooses_together
from playodds.model.scripts.state import Layout
from playodds.model.scripts.strategies import looks_ahead
from playodds.results import messages as say
from playodds.support.errors import InputError, listed
from playodds.support.languages import game_words

Shown = Sequence[str | float]
"""Strategies by seat, as a result lists them."""


class Caution(str):
    """An assumption that the game's author is unlikely to mean. A summary puts it before its findings."""


def what_players_see(game: Any, strategies: Shown, seat_names: Sequence[str]) -> list[str]:
    if not is_script(game):
        return [say.SEES_THE_STATE()] * any(map(looks_ahead, strategies))
    thinking = {seat for seat, name in enumerate(strategies) if looks_ahead(name)}
    try:
        layout, start = set_up(game)
    except InputError:  # a result may hold a game that cannot begin, to say so
        return []
    if secrets := Secrets.of(game, layout):
        telling, shows_a_shuffle, unshuffled, hidden_hands = open_decks(game, layout, start)
        lines = [_who_sees_what(game, layout, secrets), *_who_remembers(strategies)]
        cautions = [*open_stores(game, layout, unshuffled), *(_open_deck(game, *names) for names in telling)]
        cautions += [say.HIDDEN_HANDS(place=mistakes.place_of(game.setup), name=name) for name in hidden_hands]
    else:
        lines, cautions, shows_a_shuffle = [say.SEES_THE_STATE()] * bool(thinking), [], calls_on_turn(game, "shuffle")
    lines += [say.SEES_NO_PICK()] * chooses_together(game)
    if shows_a_shuffle and any(name not in ("random", 0) for name in strategies):
        lines.append(say.SEES_THE_SHUFFLE())
    if thinking and (seats := sorted(replying_seats(game) & thinking)):
        lines.append(say.SEES_A_CHOICE(len(seats), seats=listed(seat_names[seat] for seat in seats)))
    return [*lines, *map(Caution, dict.fromkeys(cautions))]


def whose_chances(game: Any) -> list[str]:
    """For a result that has the chances in the course of a game."""
    return [say.FOR_AN_ONLOOKER()] if is_script(game) and secrets_of(game) else []


def _who_sees_what(game: Any, layout: Layout, secrets: Secrets) -> str:
    covered = [
        *(layout.example[name] for name in secrets.hidden),
        *(own for name in secrets.private for own in layout.example[name]),
    ]
    rest = say.COUNTS_AND_SEES_THE_REST if any(isinstance(value, list) for value in covered) else say.SEES_THE_REST
    about = (say.SEES_THEIR_OWN, secrets.private), (say.NOBODY_SEES, secrets.hidden)
    sentences = [sentence(fields=listed(_in_words(game, name) for name in names)) for sentence, names in about if names]
    return " ".join([*sentences, *[say.SEES_A_SECRET()] * secrets.in_calls, rest()])


def _in_words(game: Any, field: str) -> str:
    return game_words(game, field.replace("_", " ").strip()).rpartition("|")[2]


def _who_remembers(strategies: Shown) -> list[str]:
    """A learner copies best play."""
    remember = [name == "best" or (not isinstance(name, str) and name > 0) for name in strategies]
    forget = any(not own and name not in ("random", 0) for name, own in zip(strategies, remember, strict=True))
    if any(remember):
        return [" ".join([say.REMEMBERS(), *[say.OTHERS_FORGET()] * forget])]
    return [say.FORGETS()] * forget


def _open_deck(game: Any, deck: str, hands: str) -> str:
    return say.OPEN_DECK(place=mistakes.place_of(game.setup), deck=f"s.{deck}", hands=f"s.{hands}", name=deck)
