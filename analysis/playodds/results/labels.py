"""The words that results hold: a game's title, seats and assumptions, and how far to trust a figure."""

from collections.abc import Iterable, Sequence
from typing import Any

from playodds import registry
from playodds.model import hooks
from playodds.model.aims import Aim, aim_of
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.strategies import looks_ahead
from playodds.model.sides import Sides
from playodds.results import messages as say
from playodds.results.sight import what_players_see
from playodds.support.errors import listed
from playodds.support.languages import game_words
from playodds.support.messages import Message

# Ways to end besides one seat's win, by their field in Odds.
ENDINGS = {"tie": say.TIE, "all_tie": say.ALL_TIE, "no_winner": say.NO_WINNER, "set_win": say.SET_WIN}
_AIMS = {
    Aim.HIGH_SCORE: Message("To choose well means to play for the highest score on average, not for a win."),
    Aim.LOW_SCORE: Message("To choose well means to play for the lowest score on average, not for a win."),
    Aim.SPEED: Message("To choose well means to play for the best chance to win, and then for the fewest turns."),
}


def title_of(game: Game) -> str:
    """A subclass of one of our games has other rules, so the title that it inherits is not its own."""
    title, kind = hooks.title_of(game), type(game)
    ancestor = registry.ancestor_of(kind)
    if title and ancestor and not registry.entry_of(kind):
        inherited = getattr(registry.imported(ancestor.rules), "title", None)
        if getattr(kind, "title", None) is inherited:
            return say.VARIANT(name=name_of(game), title=title)
    return game_words(game, title) if title else name_of(game)


def size_of(game: Game) -> str:
    toys = hooks.toys_of(game)
    return ", ".join([say.PLAYERS(game.players), *([say.TOYS(toys)] if toys else [])])


def headline_of(game: Game) -> str:
    return say.HEADLINE(title=title_of(game), size=size_of(game))


def seat_labels(game: Game) -> tuple[str, ...]:
    return tuple(
        say.NAMED_SEAT(number=number, name=name) if name else say.SEAT(number=number)
        for number, name in enumerate(hooks.names_of(game), 1)
    )


def seats_text(game: Game, seats: Iterable[int]) -> str:
    names = seat_labels(game)
    return listed(names[seat] for seat in seats)


def team_names(game: Game) -> tuple[str, ...]:
    return tuple(game_words(game, name) for name in Sides.listed(game).names)


def side_labels(game: Game) -> tuple[str, ...]:
    """Those of the teams, or else of the seats. "Team Mice" is singular in a sentence, whatever its name."""
    teams = (name if "team" in name.casefold() else say.TEAM(name=name) for name in team_names(game))
    return tuple(teams) or seat_labels(game)


def strategy_names(game: Game, strategies: Sequence[Any]) -> tuple[str, ...]:
    """By side. Those of one name are numbered: "random (1)", "random (2)"."""
    sides = Sides.listed(game).seats
    names = [" + ".join(dict.fromkeys(str(strategies[seat]) for seat in seats)) for seats in sides]
    numbered = (f"{name} ({names[:place].count(name)})" for place, name in enumerate(names, 1))
    return tuple(own if names.count(name) > 1 else name for name, own in zip(names, numbered, strict=True))


def labels_in(odds: Any) -> tuple[str, ...]:
    """Those of the sides by which these odds are listed."""
    return tuple(say.STRATEGY(name=name) for name in odds.sides) if odds.rotate else side_labels(odds.game)


def sides_text(game: Game, sides: Iterable[int]) -> str:
    names = side_labels(game)
    return listed(names[side] for side in sides)


def assumptions_of(game: Game, strategies: Sequence[Any] | None = None, aim: str | None = None) -> tuple[str, ...]:
    """`strategies` are those that a result rests on, by seat. By default the `aim` is the game's own."""
    stated = hooks.assumptions_of(game)
    rules = [say.RULES_AS_WRITTEN()] if stated is None else [game_words(game, line) for line in stated]
    aimed = _AIMS.get(aim_of(game, aim)) if any(map(looks_ahead, strategies or ())) else None
    return (
        *rules,
        *_who_is_in_a_team(game),
        *([aimed()] if aimed else []),
        *what_players_see(game, strategies or (), seat_labels(game)),
    )


def _who_is_in_a_team(game: Any) -> list[str]:
    if not (sides := Sides.listed(game)).names:
        return []
    teams = zip(side_labels(game), sides.seats, strict=True)
    each = (say.TEAM_OF(name=name, seats=seats_text(game, seats)) for name, seats in teams)
    by_highest = 1 < len(sides) < game.players and is_script(game) and calls_on_turn(game, "finish_highest")
    return [say.TEAMS_ARE(teams=" ".join(each)), *[say.HIGHEST_SEAT_WINS()] * by_highest]


def source_note(*results: Any) -> str:
    """For a plot or table, which may be seen alone: whether it is exact, and whether it is an illustration."""
    methods = {result.method for result in results}
    note = say.ALL_EXACT if methods == {"exact"} else say.ALL_SIMULATED if len(methods) == 1 else say.PARTLY_SIMULATED
    games = (getattr(result, "game", None) for result in results)
    made_up = dict.fromkeys(part for game in games for part in hooks.illustrations_of(game))
    return f"{note()} {say.ILLUSTRATION(parts=listed(made_up))}" if made_up else note()
