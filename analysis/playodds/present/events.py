"""Events as a summary, as rows and as a heat map."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import NO_EVENTS
from playodds.engines.event_sums import TURN_ENDS
from playodds.engines.turn_host import IN_ORDER, MOVER_GUESSED
from playodds.model.game import is_script
from playodds.model.keys import name_of
from playodds.model.scripts.totals import Spot
from playodds.model.sides import Sides
from playodds.present import charts, findings, heat_map, labels, numbers, words
from playodds.present.messages import events as say
from playodds.present.messages.numbers import SIMULATED_WITH
from playodds.present.messages.odds import TITLE
from playodds.present.summary import Summary, Tip
from playodds.results.events import COLUMNS, Events
from playodds.results.messages import PARTLY_SIMULATED
from playodds.results.odds import EQUAL
from playodds.results.sight import whose_chances
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.languages import game_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ROWS, _MOST_OF_AN_EVENT, _MOST_MAPPED, _MOST_NAMED = 16, 8, 3, 3
_LEAST_SWING = 0.0005


def summary(found: Events) -> Summary:
    title = TITLE(headline=labels.headline_of(found.game), method=numbers.method_text(found))
    if not found.per_turn:
        return Summary(title, [], [NO_EVENTS(game=name_of(found.game))], found.assumptions)
    spots = _that_matter(found)
    lines = [shows(found, event) for event in mapped(found)[:_MOST_MAPPED] if len(_by_place(found.per_turn, event)) > 1]
    if len(spots) < len(found.per_turn):
        lines += [say.SOME_ROWS(shown=len(spots), count=numbers.number(len(found.per_turn))), Tip(say.ALL_ROWS())]
    lines += [say.TURN_ENDS_MEANS()] * (not is_script(found.game) and TURN_ENDS.text in mapped(found))
    lines += [*_on_swings(found), *_on_chances(found), *_on_endless_games(found)]
    lines += [say.ON_LAYOUT()] * bool(found.layout)
    lines += [IN_ORDER()] * (MOVER_GUESSED in found.notes)
    lines += [*findings.manner(found), *findings.refusal(found)]
    return Summary(title, _table(found, spots), lines, found.assumptions)


def rows(found: Events) -> list[dict[str, Any]]:
    about = {"method": found.method, "chance_method": found.chance_method, "assumptions": " ".join(found.assumptions)}
    return [row | about for row in found._rows()]


def mapped(found: Events) -> list[str]:
    """The events that have places, first that with the most."""
    return [event for event, _ in Counter(event for event, at in found.per_turn if at is not None).most_common()]


def shows(found: Events, event: str, column: str | None = None) -> str:
    """One sentence on a column. Without one: where the event is commonest, and where it matters most."""
    first, name = column or _usual_column(found, event), game_words(found.game, event)
    values = _by_place(getattr(found, first), event)
    most, places = _highest(found, values)
    if len(_by_place(found.per_turn, event)) == 1:
        return say.ONLY_AT(event=name, place=places, scale=say.SCALES[first](), value=_text(first)(most))
    if first == "swing":
        parts = []
    elif math.isclose(most, min(values.values()), rel_tol=EQUAL):
        parts = [say.EQUALLY_LIKELY(event=name) if first == "chance" else say.EVERYWHERE(event=name)]
    else:
        parts = [say.HIGHEST[first](event=name, places=places, amount=_text(first)(most))]
    parts += _swings(found, event) if column in (None, "swing") else []
    return words.capitalised("; ".join(parts) or say.NO_SWING_OF(event=name)) + "."


def _swings(found: Events, event: str) -> list[str]:
    swings, parts = _by_place(found.swing, event), list[str]()
    on_the_way = {at: swing for at, swing in swings.items() if (event, at) not in found._final}
    # That the goal helps most is no news.
    skips_goal = _LEAST_SWING <= max(on_the_way.values(), default=0) < max(swings.values(), default=0)
    swings, helps = (on_the_way, say.HELPS_ON_THE_WAY) if skips_goal else (swings, say.HELPS)
    for sign in 1, -1:
        swing, places = _highest(found, {at: sign * swing for at, swing in swings.items()})
        if swing >= _LEAST_SWING:
            wording = helps if sign > 0 else say.HURTS if parts else say.ONLY_HURTS
            parts.append(wording(places=places, points=_text("swing")(sign * swing)))
    return parts


def plot(found: Events, ax: "Axes | None", event: str | None = None, column: str | None = None) -> "Axes":
    """Events without any place get a cell each."""
    if not (events := list(dict.fromkeys(event for event, _ in found.per_turn))):
        raise InputError(NO_EVENTS(game=name_of(found.game)))
    if event not in (None, *events):
        known = listed([*events[:_MOST_ROWS], *["…"] * (len(events) > _MOST_ROWS)], "or")
        raise InputError(say.UNKNOWN_EVENT(given=shown(event), suggestion=suggestion(event, events), known=known))
    if column not in (None, *COLUMNS):
        raise InputError(say.UNKNOWN_COLUMN(given=shown(column), known=listed(COLUMNS, "or")))
    event = _event_of_map(found, event)
    column = column or _usual_column(found, event)
    values = _by_place(getattr(found, column), event)
    if not any(map(math.isfinite, values.values())):
        raise InputError(say.NOT_KNOWN(column=column, known="per_turn"))
    board, name = board_of(found, event), partial(_place, found)
    scale = ": ".join([*([game_words(found.game, event)] if event else []), say.SCALES[column]()])
    draw = partial(heat_map.draw, board=board, values=values, name=name, text=_text(column, values), scale=scale)
    is_mixed = column == "chance" and found.chance_method != found.method
    note = [PARTLY_SIMULATED() if is_mixed else numbers.source_note(found)]
    if board.is_to_scale and not values.keys() <= (found.layout or {}).keys():
        note += [say.ON_LAYOUT(), say.NOT_IN_LAYOUT()]
    title = say.BY_PLACE() if event is None else shows(found, event, column)
    return charts.plotted(ax, draw, title, " ".join(note), labels.headline_of(found.game), board.height + 0.6)


def board_of(found: Events, event: str | None = None) -> heat_map.Board:
    event = _event_of_map(found, event)
    layout = None if event is None else found.layout
    return heat_map.board_of(_by_place(found.per_turn, event), layout, partial(_place, found))


def _event_of_map(found: Events, asked: str | None) -> str | None:
    """None for those without a place."""
    return next((event for event in mapped(found) if asked in (None, event)), None)


def _by_place(column: Mapping[Spot, float], event: str | None) -> dict[Any, float]:
    if event is None:
        return {name: value for (name, at), value in column.items() if at is None}
    return {at: value for (name, at), value in column.items() if name == event and at is not None}


def _usual_column(found: Events, event: str | None) -> str:
    means = _by_place(found.mean, event).values()
    return "mean" if means and all(map(math.isfinite, means)) else "per_turn"


def _highest(found: Events, by_place: Mapping[Any, float]) -> tuple[float, str]:
    most = max(by_place.values(), default=0)
    places = [_place(found, at) for at, value in by_place.items() if math.isclose(value, most, rel_tol=EQUAL)]
    if len(places) > _MOST_NAMED + 1:
        places[_MOST_NAMED:] = [say.OTHER_PLACES(count=len(places) - _MOST_NAMED)]
    return most, listed(places) if places else ""


def _place(found: Events, at: Any) -> str:
    if isinstance(at, tuple):
        return f"({', '.join(_place(found, part) for part in at)})"
    return game_words(found.game, at) if isinstance(at, str) else str(at) if at % 1 == 0 else numbers.short_number(at)


def _text(column: str, values: Mapping[Any, float] | None = None) -> Callable[[float], str]:
    """On a map of `values`, the largest of them decides the digits."""
    if column == "chance":
        return partial(numbers.percent, digits=0 if values and max(values.values()) > 0.2 else 1)
    if column == "swing":
        return lambda swing: numbers.number(100 * swing, 1, sign=abs(swing) >= _LEAST_SWING)
    largest = max((abs(value) for value in (values or {}).values() if 0 < abs(value) < math.inf), default=None)
    digits = {"mean": 2, "per_turn": 4}[column] if largest is None else max(0, 1 - math.floor(math.log10(largest / 2)))
    return partial(numbers.amount, digits=digits)


def _that_matter(found: Events) -> list[Spot]:
    """All rows if they are few. Otherwise each event gets a row before any gets more, and twins are left out."""
    if len(found.per_turn) <= _MOST_ROWS:
        return list(found.per_turn)
    by_event, figures, ranks = defaultdict[str, list[Spot]](list), {}, dict[Spot, int]()
    for spot, rate in found.per_turn.items():
        by_event[spot.event].append(spot)
        figures[spot] = spot.at, round(rate, 9), round(found.swing.get(spot, 0), 9)
    for spots in sorted(by_event.values(), key=len):  # of twins, the event with fewer places says more
        taken, spots = {figures[spot] for spot in ranks}, _most_telling_first(found, spots)
        own = [spot for spot in spots if figures[spot] not in taken][:_MOST_OF_AN_EVENT] or spots[:1]
        ranks |= {spot: rank for rank, spot in enumerate(own)}
    picked = sorted(ranks, key=lambda spot: (ranks[spot], -abs(figures[spot][2]), -abs(figures[spot][1])))[:_MOST_ROWS]
    return [spot for spot in found.per_turn if spot in picked]


def _most_telling_first(found: Events, spots: list[Spot]) -> list[Spot]:
    """By turns the best, the worst and the commonest, beginning with the largest swing."""
    by_swing = sorted(spots, key=lambda spot: -abs(found.swing.get(spot, 0)))
    best, worst = ([spot for spot in by_swing if sign * found.swing.get(spot, 0) > EQUAL] for sign in (1, -1))
    signs = (best, worst) if best[:1] == by_swing[:1] else (worst, best)
    by_rate = sorted(spots, key=lambda spot: -abs(found.per_turn[spot]))
    return [spot for spot in dict.fromkeys(chain(*zip_longest(*signs, by_rate))) if spot]


def _table(found: Events, spots: list[Spot]) -> list[list[str]]:
    heads = {"mean": say.MEAN(), "per_turn": say.PER_TURN(), "chance": say.CHANCE(), "swing": say.SWING()}
    if _on_chances(found):
        heads["chance"] = say.SIMULATED_COLUMN(column=heads["chance"])
    columns = [column for column in COLUMNS if getattr(found, column)]
    table = [["", *(heads[column] for column in columns)]]
    for number, spot in enumerate(spots):
        name = game_words(found.game, spot.event)
        own = [other for other in found.per_turn if other.event == spot.event]
        if len(own) > 1 and not (number and spots[number - 1].event == spot.event):
            sums = {key: sum(getattr(found, key)[each] for each in own) for key in COLUMNS[:2] if key in columns}
            table.append(
                [say.ALL_PLACES(event=name), *(_text(key)(sums[key]) if key in sums else "" for key in columns)]
            )
        label = name if spot.at is None else say.EVENT_AT(event=name, at=_place(found, spot.at))
        known = {key: value for key in columns if (value := getattr(found, key).get(spot)) is not None}
        table.append([label, *(_text(key)(known[key]) if key in known else "" for key in columns)])
    return table


def _on_swings(found: Events) -> list[str]:
    if not found.swing:
        return [say.SWING_UNKNOWN()] * (found.method != "exact")
    if all(abs(swing) < EQUAL for swing in found.swing.values()):
        return [say.NO_SWING(), *whose_chances(found.game)]
    means = say.TEAM_SWING_MEANS if len(Sides.of(found.game)) < found.game.players else say.SWING_MEANS
    return [means(), *whose_chances(found.game)]


def _on_chances(found: Events) -> list[str]:
    if found.chance_method == found.method or not (played := found._found_chances).games:
        return []
    return [say.CHANCE_SIMULATED(method=SIMULATED_WITH(played.games, seed=played.seed))]


def _on_endless_games(found: Events) -> list[str]:
    if not found.unfinished:
        return []
    if found.method != "exact":
        turns = numbers.turns(found.max_turns or 0)
        return [
            say.SOME_STOPPED(part=numbers.percent(found.unfinished), turns=turns)
            if found.mean
            else say.ALL_STOPPED(turns=turns)
        ]
    endless = [not math.isfinite(mean) for mean in found.mean.values()]
    is_mixed = not any(endless) and found.unfinished < 1 - EQUAL
    stuck = say.GETS_STUCK(often=numbers.how_often(found.unfinished))
    return [say.FOR_EVER()] * any(endless) + [stuck] * is_mixed
