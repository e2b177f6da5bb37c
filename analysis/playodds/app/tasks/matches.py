"""One game turn by turn, to watch or to play. Each request brings the seed and all choices, and it is played anew."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from zlib import crc32

from playodds.analyses.match import Match, StaleChoices, Table
from playodds.app import messages as say
from playodds.app.setups import EditedSetup
from playodds.app.shelf import Source
from playodds.engines.effort import Effort
from playodds.model.played import Played
from playodds.present import changes, labels, numbers, words
from playodds.present import match as shown
from playodds.present.controls import Event
from playodds.present.messages.match import METHOD_WORDS, NO_WORTHS
from playodds.present.summary import Tip
from playodds.results.plain import plain, setup_of
from playodds.support import values
from playodds.support.errors import InputError
from playodds.support.sealing import true_seed

LARGEST_SEED = 2**53 - 1  # that a browser counts exactly

_kept: dict[str, tuple[EditedSetup, Table]] = {}
"""The one game that this worker has solved or learned."""


def table_key(source: Source, request: Mapping[str, Any]) -> str:
    return json.dumps([source.id, request.get("changes"), request.get("seat")], sort_keys=True)


def match(source: Source, request: Mapping[str, Any], effort: Effort) -> Iterator[Event]:
    """With a `seat`, a person takes it. It counts from 1, in the order in which the players are written, as does the
    `viewer`, whose view is watched."""
    key = table_key(source, request)
    setup, table = _kept.get(key) or (EditedSetup(source, request), None)
    form = setup.form()
    manners = [control for control in form["controls"] if control["seats"] and control["choices"]]
    yield form | {"controls": manners, "headline": labels.headline_of(setup.game), "seats": setup.seats}
    setup.require_sound()
    seed = values.whole("@seed", request.get("seed", 1), 0, LARGEST_SEED)
    seats = [values.whole("@seat", request["seat"], 1, setup.game.players)] if "seat" in request else []
    if not table:
        _kept.clear()
        people = [setup.in_turn_order(seat - 1) for seat in seats]
        _kept[key] = setup, (table := Table(setup.game, setup.effort(effort), people, may_stand_in=True))
    if seats:
        yield _played(table, seed, request)
    else:
        viewer = request.get("viewer") and values.whole("@seat", request["viewer"], 1, setup.game.players)
        seat = setup.in_turn_order(viewer - 1) if viewer else None
        yield _told(table.pick(request.get("which", "any"), seed, seat))


def _told(match: Match) -> Event:
    curve, turns = shown.curve(match), [own._asdict() for own in shown.told(match)]
    basis = [changes.from_the_box(match.game), *(shown.manner if match.people else shown.basis)(match)]
    return {
        "type": "match",
        "seed": match.seed,
        "hasSecrets": match.has_secrets,
        "title": shown.title(match),
        "turns": turns,
        "curve": curve and _drawn(curve, match.method),
        "result": shown.result(match),
        "basis": [line for line in basis if line and not isinstance(line, Tip)],
    }


def _drawn(curve: shown.Curve, method: str | None) -> dict[str, Any]:
    """Each point has its height, from 0 to 1, and its text."""
    known = [value for series in curve.series.values() for value in series if value is not None]
    low, high = (0, 1) if curve.is_chance else (min(0, *known), max(1, *known))
    text = partial(numbers.percent, digits=0) if curve.is_chance else numbers.short_number

    def point(value: float | None) -> dict[str, Any] | None:
        return None if value is None else {"height": float((value - low) / (high - low)), "text": text(value)}

    sides = [{"name": name, "points": list(map(point, series))} for name, series in curve.series.items()]
    title = f"{curve.axis} ({METHOD_WORDS[method]()})" if method and curve.is_chance else curve.axis
    return {"title": title, "ends": [text(high), text(low)], "sides": sides}


def _played(table: Table, seed: int, request: Mapping[str, Any]) -> Event:
    """`check` is what an earlier answer gave for the first `checked` choices.

    A sealed game's luck rests on the browser's `ticket` too, which is in no address. So neither another browser nor
    another seat or opponent can try the same cards out.
    """
    if table.is_sealed:
        rules = setup_of(table.game), table.people, table.host.strategies
        seed = true_seed(json.dumps([seed, *rules, request.get("ticket")]))
    choices = request.get("choices", [])
    if not isinstance(choices, list) or not all(type(own) is int for own in choices):
        raise InputError(say.NO_LONGER_FITS())
    try:
        match = table.match(seed, choices)
    except StaleChoices:
        raise InputError(say.NO_LONGER_FITS()) from None
    checks = list(_checks(match))
    if "check" in request and (request.get("checked"), request["check"]) not in list(enumerate(checks)):
        raise InputError(say.NO_LONGER_FITS())
    decided = [decision.turn for decision in match.decisions]
    halts = [at for at, turn in enumerate(match.turns, 1) if turn.seat in match.people and at not in decided]
    event = _told(match) | {"checks": checks, "decisions": decided, "halts": halts, "isSealed": table.is_sealed}
    if match.pending:
        return event | {"asked": _asked(match, bool(request.get("worth")))}
    return event | {
        "costliest": {"text": shown.costliest(match), "choice": None if table.is_sealed else match.costliest}
    }


def _asked(match: Match, with_worth: bool) -> dict[str, Any]:
    so_far, prompt, options = shown.asked(match)
    title, worths = (shown.worths(match) or (NO_WORTHS(), [])) if with_worth else ("", [])
    return {
        "turn": so_far._asdict(),
        "prompt": prompt,
        "options": options,
        "remark": title,
        "worths": [{"text": text, "isBest": is_best} for text, _, is_best in worths],
    }


def _checks(match: Match) -> Iterator[int]:
    """For no choice, one, and so on: a checksum of all that has happened until the next is asked for.

    Browsers keep these, so they depend on no wording, and the way to work them out must stay.
    """
    played, check, done = [match.start, *match.turns], 0, 0
    pauses = [(own.turn, own.pending) for own in match.decisions]
    for turn, pending in [*pauses, (len(played), match.pending)]:
        facts = map(_facts, played[done:turn] + ([pending.turn] if pending else []))
        check, done = crc32(json.dumps(list(facts), sort_keys=True).encode(), check), turn
        yield check


def _facts(turn: Played) -> Any:
    return plain([turn.seat, turn.rolls, words.named_fields(turn.state) or turn.state, turn.winners])
