"""What a story of Hopp und Hui! tells besides the lead: who is knocked off, and whether somebody gets no toy."""

from dataclasses import replace

from playodds.engines.simulate.intervals import mean_interval, proportion
from playodds.engines.simulate.story import NOTES, record, record_lead
from playodds.engines.simulate.tally import STORY_ROWS, Tally
from playodds.engines.story import Story
from playodds.support.arrays import Array
from playodds.support.kernels import helper

# Knock-offs are by seat: in a game's notes from KNOCKED on, and in the rows of the story from KNOCK_OFFS on.
KNOCKED, NO_TOY, KNOCK_OFFS = NOTES, STORY_ROWS, STORY_ROWS + 1


@helper
def record_game(totals: Array, winners: int, notes: Array, story: Array, margins: Array) -> None:
    empty_handed, own, others = False, 0, 0
    for seat in range(len(totals)):
        empty_handed |= totals[seat] == 0
        record(story, KNOCK_OFFS + seat, notes[KNOCKED + seat])
        if winners >> seat & 1:
            own = totals[seat]
        else:
            others = max(others, totals[seat])
    record(story, NO_TOY, empty_handed)
    record_lead(winners, notes, story)
    # A set can win with fewer toys, so the margins are stored around the middle of their array.
    margins[len(margins) // 2 + (own - others if winners & (winners - 1) == 0 else 0)] += 1


def with_toys_and_knocks(story: Story, tally: Tally) -> Story:
    games, rows = tally.games, tally.counts["story"].astype(float).tolist()
    no_toy, knocks = rows[NO_TOY][0] / games, rows[KNOCK_OFFS:]
    intervals = story.intervals | {
        "no_toy": proportion(no_toy, games),
        "knock_offs": tuple(mean_interval(total, squares, games) for total, squares in knocks),
    }
    return replace(story, no_toy=no_toy, knock_offs=tuple(total / games for total, _ in knocks), intervals=intervals)
