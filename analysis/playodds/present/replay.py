"""One call of `play` in words."""

from collections import Counter
from typing import Any

from playodds.analyses.replay import Replay
from playodds.model.scripts.marks import Private
from playodds.model.scripts.state import marks_of
from playodds.model.sides import AllBut, Sides
from playodds.present import differences, labels, turns, views, words
from playodds.present.messages import match as say
from playodds.present.summary import Summary
from playodds.support.errors import InputError


def summary(replay: Replay) -> Summary:
    game, played = replay.game, replay._played
    seats, sides = labels.seat_labels(game), Sides.listed(game)
    if played.picture or replay.state is None:
        changes = turns.sentences(game, played)
    elif views.has_marks(replay.state):
        private = [name for name, mark in marks_of(replay.state) if mark is Private]
        changes = differences.between(game, replay.before, replay.state, None, private)
    else:  # every field, since `describe` may leave some out
        changes = differences.between(game, replay.before, replay.state, played.seat)
    lines = [
        words.of_state(game, replay.before),
        " ".join(turns.of_steps(game, played, Counter())),
        " ".join(changes) or say.NOTHING_CHANGES() * (replay.state is not None),
    ]
    if replay.next_seat is not None:
        lines.append((say.NEXT if replay.ends_turn else say.GOES_ON)(seat=seats[replay.next_seat]))
    elif isinstance(first := sides.winning(played.winners or ()), AllBut):
        lines.append(say.ENDS_WITH_LOSER(side=labels.sides_text(game, set(range(len(sides))) - set(first))))
    elif first:
        lines.append(say.ENDS(sides=labels.sides_text(game, first)))
    else:
        lines.append(say.ENDS_WITHOUT_WINNER())
    return Summary(say.REPLAY(game=labels.headline_of(game), seat=seats[played.seat or 0]), [], [*filter(None, lines)])


def rows(replay: Replay) -> list[dict[str, Any]]:
    """A row for each field of the state."""
    before, after = (words.named_fields(state) or {"state": state} for state in (replay.before, replay.state))
    return [{"field": name, "before": before[name], "after": after.get(name)} for name in before]


def plot(replay: Replay, ax: Any) -> Any:
    raise InputError(say.NOTHING_TO_PLOT())
