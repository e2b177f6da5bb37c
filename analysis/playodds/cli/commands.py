"""Each command: call the library, and give its answer as text, JSON or CSV."""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from playodds import describe, wording
from playodds.advice.answer import simulated
from playodds.cli.flags import alternatives_of, changes_of, effort_of
from playodds.errors import InputError
from playodds.exact.solve import solve_within
from playodds.files.setups import GAMES, key_for, load, typed_value
from playodds.files.tables import blank_flights, csv_text
from playodds.game import Game, keys_of
from playodds.games import values
from playodds.results import Odds


def answer(arguments: Namespace) -> tuple[str, int]:
    """What to print, and the exit status."""
    result = _COMMANDS[arguments.command](arguments)
    if isinstance(result, str):
        return result, 0
    text = _json(result.to_dict()) if arguments.json else csv_text(result._rows()) if arguments.csv else f"{result}\n"
    return text, int(not getattr(result, "passed", True))


def _json(data: Any) -> str:
    return json.dumps(data, allow_nan=False) + "\n"


def _game(arguments: Namespace) -> Game:
    return load(arguments.game, **changes_of(arguments))


def _odds(arguments: Namespace) -> Any:
    game, effort = _game(arguments), effort_of(arguments)
    if arguments.command == "simulate":
        odds = simulated(game, effort.plan, effort.budget)
    else:
        odds = solve_within(game, effort.budget, fractions=True) if arguments.fractions else effort.odds(game)
    if not getattr(game, "flights", None):
        return odds
    from playodds.advice.resampling import resample_flights

    sureness = resample_flights(game, seed=effort.plan.seed)
    if arguments.json:
        return _json(odds.to_dict() | {"flight_intervals": sureness.to_dict()})
    if arguments.csv:
        return csv_text([row | sureness._columns(row["seat"]) for row in odds._rows()])
    summary = wording.odds_summary(odds, name_favourite=False)
    parts = replace(summary, assumptions=()), sureness._summary()
    return "\n\n".join(part.text() for part in parts) + "\n"


def _compare(arguments: Namespace) -> str:
    from playodds.advice.compare import sweep

    alternatives = alternatives_of(arguments, "players", "toys")
    # The first values make the game whole, as when a list by seat needs its number of players.
    first = {key: own[0] for key, own in alternatives.items() if key != "toys" and own and _is_one_value(own[0], key)}
    game = load(arguments.game, **changes_of(arguments) | first)
    alternatives = {key_for(game, key): own for key, own in alternatives.items()}
    answers = partial(sweep, game, alternatives, effort_of(arguments))
    if arguments.json:
        return _json(answers(Odds.to_dict))
    tables = answers(partial(Odds._rows, varied=list(alternatives)))
    if arguments.csv:
        return csv_text([row for rows in tables for row in rows])
    return wording.comparison_summary(game, list(alternatives), tables).text() + "\n"


def _is_one_value(first: Any, key: str) -> bool:
    """`--vary pip_die=[1,2]` gives one die, not two."""
    return isinstance(first, list) or key not in (
        "pip_die",
        "number_die",
        "start",
        "held",
        "colours",
        "track",
    )


def _recommend(arguments: Namespace) -> Any:
    from playodds.advice.recommend import recommended

    toys = alternatives_of(arguments, "toys").get("toys")
    return recommended(_game(arguments), arguments.goal, toys, arguments.minutes, effort_of(arguments))


def _balance(arguments: Namespace) -> Any:
    from playodds.advice.balance import balanced

    return balanced(_game(arguments), arguments.max_start, effort_of(arguments))


def _check(arguments: Namespace) -> Any:
    from playodds.advice.check import checked

    game, effort = _game(arguments), effort_of(arguments)
    return checked(solve_within(game, effort.budget), effort.plan, effort.budget)


def _feelings(arguments: Namespace) -> Any:
    from playodds.advice.feelings import feelings_of

    return feelings_of(_game(arguments), arguments.simulate, effort_of(arguments))


def _best(arguments: Namespace) -> Any:
    from playodds.advice.choice import best_choice

    game = _game(arguments)
    position = {key: typed_value(text) for key in ("places", "hands") if (text := getattr(arguments, key))}
    seat = values.whole("--seat", arguments.seat, 1, game.players) - 1
    return best_choice(game, seat, **position, to_take=arguments.take, memory=arguments.memory, insist=arguments.insist)


def _report(arguments: Namespace) -> str:
    games = [_game(arguments)] if arguments.game is not None else _all_games(changes_of(arguments))
    effort = effort_of(arguments)
    from playodds.reporting.build import write_report

    index, *others = write_report(games, arguments.out, effort)
    if arguments.json:
        return _json({"index": str(index), "files": [str(path) for path in (index, *others)]})
    if arguments.csv:
        return csv_text([{"file": str(path)} for path in (index, *others)])
    return f"The report is at {index}\n"


def _all_games(changes: dict[str, Any]) -> list[Game]:
    """Each game takes the keys that it has."""
    own = {
        name: {k: v for k, v in changes.items() if key_for(kind, k) in keys_of(kind)} for name, kind in GAMES.items()
    }
    for key in changes:
        if not any(key in keys for keys in own.values()):
            load(next(iter(GAMES)), **{key: changes[key]})  # which suggests the right key
    games = []
    for name, keys in own.items():
        try:
            games.append(load(name, **keys))
        except InputError as error:
            raise InputError(f"{name}: {error} To report on one game, name it.") from None
    return games


def _sheet(arguments: Namespace) -> str:
    from playodds.games.pilots import MOST_PILOTS, checked_name

    pilots = [checked_name(name) for name in arguments.pilots]
    if not 2 <= len(set(map(values.folded, pilots)) - {""}) == len(pilots) <= MOST_PILOTS:
        raise InputError(f"The pilots are {describe.value_text(pilots)}; give 2 to {MOST_PILOTS} different names.")
    if arguments.out is None:
        return blank_flights(pilots)
    from playodds.reporting.folder import write_new
    from playodds.reporting.render import sheet_html

    printable = arguments.out.lower().endswith((".html", ".htm"))
    write_new(arguments.out, sheet_html(pilots).encode() if printable else blank_flights(pilots).encode("utf-8-sig"))
    return f"The sheet is at {arguments.out}\n"


_COMMANDS: dict[str, Callable[[Namespace], Any]] = {
    "odds": _odds,
    "simulate": _odds,
    "compare": _compare,
    "recommend": _recommend,
    "balance": _balance,
    "check": _check,
    "feelings": _feelings,
    "best": _best,
    "report": _report,
    "sheet": _sheet,
}
