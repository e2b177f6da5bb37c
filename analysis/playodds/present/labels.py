"""What every output says about a game besides its odds: its title, seats, setup and assumptions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playodds import registry
from playodds.model import hooks
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.model.scripts.replies import replying_seats
from playodds.model.scripts.strategies import looks_ahead
from playodds.present.messages import labels as say
from playodds.present.numbers import all_of, short_number
from playodds.present.summary import Summary
from playodds.results.plain import setup_of
from playodds.support.messages import game_words

# Ways to end besides one seat's win, by their field in Odds.
ENDINGS = {"tie": say.TIE, "all_tie": say.ALL_TIE, "no_winner": say.NO_WINNER, "set_win": say.SET_WIN}


def title_of(game: Game) -> str:
    """A subclass of one of our games has other rules, so the title that it inherits is not its own."""
    title, kind = hooks.title_of(game), type(game)
    ancestor = registry.ancestor_of(kind)
    if title and ancestor and not registry.entry_of(kind):
        inherited = getattr(registry.imported(ancestor.rules), "title", None)
        if getattr(kind, "title", None) is inherited:
            return say.VARIANT(name=name_of(game), title=title)
    return game_words(game, title) if title else name_of(game)


def key_label(game: Game, key: str) -> str:
    return game_words(game, key.replace("_", " "))


def size_of(game: Game) -> str:
    toys = hooks.toys_of(game)
    return ", ".join([say.PLAYERS(game.players), *([say.TOYS(toys)] if toys else [])])


def headline_of(game: Game) -> str:
    return say.HEADLINE(title=title_of(game), size=size_of(game))


def seat_labels(game: Game) -> list[str]:
    return [
        say.NAMED_SEAT(number=number, name=name) if name else say.SEAT(number=number)
        for number, name in enumerate(hooks.names_of(game), 1)
    ]


def seats_text(game: Game, seats: Iterable[int]) -> str:
    names = seat_labels(game)
    return all_of(names[seat] for seat in seats)


def assumptions_of(game: Game, strategies: Sequence[str | float] | None = None) -> list[str]:
    """`strategies` are those that a result rests on, by seat."""
    stated = hooks.assumptions_of(game)
    as_written = say.RULES_AS_WRITTEN(method=f"{type(game).__name__}.{'play' if is_script(game) else 'turn'}")
    rules = [as_written] if stated is None else [game_words(game, line) for line in stated]
    return rules + _what_players_see(game, strategies or ())


def _what_players_see(game: Any, strategies: Sequence[str | float]) -> list[str]:
    thinking = [seat for seat, name in enumerate(strategies) if looks_ahead(name)]
    if not thinking:
        return []
    seats = sorted(replying_seats(game).intersection(thinking))
    return [say.SEES_THE_STATE(), *([say.SEES_A_CHOICE(len(seats), seats=seats_text(game, seats))] if seats else [])]


def common_assumptions(seconds_per_turn: float) -> list[str]:
    """Those that all built-in games make."""
    return [say.ALWAYS_MOVES(), say.PACE(seconds=short_number(seconds_per_turn))]


def setup_summary(game: Game) -> Summary:
    rows = [(key, value_text(value)) for key, value in setup_of(game).items() if value is not None]
    return Summary(title_of(game), [(say.KEY(), say.VALUE()), *rows], assumptions=assumptions_of(game))


def value_text(value: Any) -> str:
    """A setup value the way a person would write it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {value_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(value_text, value)) + "]"
    return "none" if value is None else str(value)


def cell(value: Any) -> Any:
    """A setup value for one cell of a table. A style that all seats have is one word."""
    if isinstance(value, list) and value and isinstance(value[0], str) and value == value[:1] * len(value):
        return value[0]
    return value_text(value) if isinstance(value, list | dict) else value
