"""Compare an answer with a pinned one. The browser keeps its numbers, so it outlives an edit of the game's file."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from playodds.app import messages as say
from playodds.app.setups import STRATEGIES, EditedSetup
from playodds.app.shelf import Source
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.sides import Sides
from playodds.present import distribution, labels, numbers
from playodds.present.controls import Event
from playodds.present.messages import numbers as method
from playodds.present.messages import odds as ending
from playodds.present.odds import bounds_of
from playodds.results import messages as label
from playodds.results.odds import Odds, always_ends, is_for_score, level_tie, team_win
from playodds.support.errors import InputError

MOST_SEATS = 100
_CHANCES = {
    "team": ending.TEAM_WINS,
    "tie": label.TIE,
    "no_winner": label.NO_WINNER,
    "unfinished": ending.NEVER_ENDS,
    "timed_out": ending.STOPPED,
    "gap": say.GAP,
}
_LENGTHS = {"turns": say.IN_TURNS, "minutes": say.IN_MINUTES}
_SCORE = "score:"  # and the side
_ONLY_IF_POSSIBLE = ("no_winner", "unfinished", "timed_out")


def gap_label(odds: Odds) -> str | None:
    """None for the gap between the seats' shares."""
    if odds.gap_by == "lose":
        return say.GAP_IN_LOSING()
    return say.GAP_OF_TEAMS() if Sides.listed(odds.game).names else None


def _sides(odds: Odds) -> Iterator[tuple[str, str | None, float]]:
    """For each side: a key, a label unless the key is a seat's number, and its chance to win or to lose."""
    teams, names = Sides.listed(odds.game).names, labels.side_labels(odds.game)
    for side, who in enumerate(teams or range(odds.players)):
        if odds.gap_by == "lose":
            yield f"lose:{who}", label.LOSES(seat=names[side]), odds.lose[side]
        elif teams:
            yield f"win:{who}", ending.SEAT_WINS(seat=names[side]), odds.win[side]
        else:
            yield str(who), None, odds.win[side]


def digest_of(odds: Odds, setup: EditedSetup) -> dict[str, Any]:
    """The numbers to compare, each with half the width of its 95% interval, and the texts of the controls."""
    bounds, names = odds.intervals, dict[str, str | None]()
    found: dict[str, tuple[Any, Any]] = {key: (getattr(odds, key), bounds.get(key)) for key in _ONLY_IF_POSSIBLE}
    if odds.endless and odds.endless == odds.timed_out:  # each of them was seen to go round for ever
        found["unfinished"], found["timed_out"] = found["timed_out"], (0, None)
    if hooks.is_cooperative(odds.game):
        found["team"] = None if is_for_score(odds) else team_win(odds), bounds_of(odds, team_win(odds))
        del found["no_winner"]
    else:
        for key, name, chance in _sides(odds):
            found[key], names[key] = (chance, bounds_of(odds, chance)), name
        found["tie"] = level_tie(odds), bounds_of(odds, level_tie(odds))
        found["gap"], names["gap"] = (odds.gap, bounds.get("gap")), gap_label(odds)
    if always_ends(odds):
        found["turns"] = odds.length.mean(), bounds and bounds["length"]["mean"]
    for side, (name, score) in enumerate(distribution.named_scores(odds).items()):
        found[key := f"{_SCORE}{side}"] = score.mean(), bounds and bounds["score"][side]["mean"]
        names[key] = name
    if always_ends(odds) and odds.minutes:
        found["minutes"] = odds.minutes.mean(), bounds and bounds["minutes"]["mean"]
    measures = {
        key: (float(value), float(span[1] - span[0]) / 2 if span else 0.0)
        for key, (value, span) in found.items()
        if value is not None
    }
    if "turns" in measures and not odds.minutes and (pace := hooks.minutes(odds.game, 1)):
        measures["minutes"] = measures["turns"][0] * pace, measures["turns"][1] * pace
    texts = {control["key"]: control["text"] for control in setup.form()["controls"]}
    texts |= {key: sent["name"] for key, sent in setup.sent.items() if key in texts and isinstance(sent, Mapping)}
    if odds.strategies:  # a simulation may have used others than the controls show
        texts[STRATEGIES] = list(map(str, odds.strategies))
    return {
        "exact": odds.method == "exact",
        "measures": {key: pair for key, pair in measures.items() if math.isfinite(sum(pair))},
        "labels": {key: name for key, name in names.items() if name},
        "texts": texts,
    }


def compare(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """Each side is a digest, with its `changes` if both are of this game."""
    try:
        sides = [request["pinned"], request["now"]]
        pinned, now = ({key: (float(a), float(b)) for key, (a, b) in own["measures"].items()} for own in sides)
        methods = [method.EXACT() if own["exact"] else method.SIMULATED() for own in sides]
        own_names = {key: str(name) for own in sides for key, name in own.get("labels", {}).items()}
        rules = _rules(source, *sides) if all("changes" in own for own in sides) else []
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError(say.PIN_UNREADABLE()) from None
    names = {str(seat): ending.SEAT_WINS_ALONE(seat=label.SEAT(number=seat + 1)) for seat in range(MOST_SEATS)}
    names |= {key: name for key, name in own_names.items() if key != "gap"}
    names |= {key: own_names.get(key) or words() for key, words in (_CHANCES | _LENGTHS).items()}
    rows = []
    for key, name in names.items():
        pair = pinned.get(key), now.get(key)
        if any(own and (own[0] or key not in _ONLY_IF_POSSIBLE) for own in pair):
            rows.append([name, *(_cell(key, own[0]) if own else "" for own in pair), _difference(key, *pair)])
    notes = [say.DIFFERENCES(), *[say.MAY_BE_LUCK()] * any("≈" in row[-1] for row in rows)]
    yield {"type": "comparison", "rows": [*rules, *rows, [say.METHOD(), *methods, ""]], "note": " ".join(notes)}


def _rules(source: Source, pinned: Mapping[str, Any], now: Mapping[str, Any]) -> list[list[str]]:
    """A row for each rule that differs. Each side calls the players by its own names."""
    before, after = EditedSetup(source, pinned), EditedSetup(source, now)
    rows = []
    for key, control in after.controls.items():
        old, new = pinned["texts"].get(key), now["texts"].get(key)
        if old is not None and new is not None and _gist(old) != _gist(new):
            rows.append([control.label(), before.worded(key, old), after.worded(key, new), ""])
    return rows


def _gist(text: Any) -> Any:
    """What all seats have alike is no difference, even if there is one seat more."""
    return text[0] if isinstance(text, list) and len(set(text)) == 1 else text


def _is_amount(key: str) -> bool:
    return key in _LENGTHS or key.startswith(_SCORE)


def _cell(key: str, value: float) -> str:
    return numbers.amount(value, 1) if _is_amount(key) else numbers.percent(value)


def _difference(key: str, pinned: tuple[float, float] | None, now: tuple[float, float] | None) -> str:
    if not pinned or not now:
        return ""
    change, noise = now[0] - pinned[0], math.hypot(now[1], pinned[1])
    if abs(change) < 1e-9:
        return ""
    text = numbers.number(change, 1, sign=True) if _is_amount(key) else numbers.in_points(change, sign=True)
    return f"≈ {text}" if abs(change) < noise else text
