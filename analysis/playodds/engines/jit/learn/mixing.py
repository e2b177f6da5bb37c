"""The chances and worths of a choice's options, from the chooser's view alone."""

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.features import see_option_in_view, see_view
from playodds.engines.jit.learn.network import add_up, entry, gained, layer, leaning, soften
from playodds.engines.jit.native import Memory, called_through, floats_at, helper, words_at
from playodds.engines.jit.runtime.tables import mixed


@called_through(r.MIX)
def mix(b: Memory) -> bool:
    """Fill CHANCES and WORTHS. Its features follow those in the log. True if there was room to keep them all, for a
    decision at CUT. If not, it keeps none."""
    first, before, count, seat, players = b[r.FIRST], b[r.LOGGED], b[r.COUNT], b[r.SEAT], b[r.PLAYERS]
    b[r.FIRST] = before
    key = see_view(b)
    add_up(b, layer(b, 1), layer(b, 0), before, b[r.LOGGED])
    seen, at, decision, worths = b[r.LOGGED], b[r.OPTIONS], words_at(b[r.CUTS] + 8 * b[r.CUT]), floats_at(b[r.WORTHS])
    is_kept = b[r.CUT] + r.OPTIONS_BEGIN + count < b[r.LOG_ROOM]
    if is_kept:
        decision[r.OFFERED], decision[r.VIEW_BEGINS], decision[r.OPTIONS_BEGIN] = count, before, seen
    for option in range(count):
        b[r.FIRST] = b[r.LOGGED] = b[r.LOGGED] if is_kept else seen
        at = see_option_in_view(b, at, mixed(key, option))
        floats_at(b[r.CHANCES])[option] = leaning(b, layer(b, 1), b[r.FIRST], b[r.LOGGED])
        is_kept &= b[r.LOGGED] < b[r.LOG_ROOM]
        if is_kept:
            decision[r.OPTIONS_BEGIN + 1 + option] = b[r.LOGGED]
        elif option < b[r.WORTHS_ROOM]:
            worths[2 * option] = entry(b, layer(b, 2), 2 * seat + 1, seat) + gained(b, seat)
            worths[2 * option + 1] = entry(b, layer(b, 2), 2 * seat + 1, players)
    soften(b, count)
    b[r.FIRST], b[r.LOGGED] = first, b[r.LOGGED] if is_kept else before
    return is_kept


@helper
def in_whole_parts(b: Memory) -> None:
    """So that a solver has exact fractions."""
    passed, given = 0.0, 0
    for option in range(b[r.COUNT]):
        passed += floats_at(b[r.CHANCES])[option]
        words_at(b[r.PARTS])[option] = int(passed * r.PARTS_OF_A_MIX + 0.5) - given
        given += words_at(b[r.PARTS])[option]
    b[r.WHOLE] = given


@helper
def option_at(b: Memory, point: float) -> int:
    """The one on which a point from 0 to 1 falls."""
    index = 0
    for option in range(b[r.COUNT] - 1):
        point -= floats_at(b[r.CHANCES])[option]
        index += point >= 0
    return index
