"""What the children live through, noted as a simulated game goes on.

A game's `notes` are the last sole leader (or -1), the lead changes, and a bit for each seat that was behind at
half time. Notes of its own may follow.
"""

from playodds.engines.simulate.tally import COMEBACK, LEAD_CHANGES
from playodds.support.arrays import Array
from playodds.support.kernels import helper

LEADER, CHANGES, BEHIND, NOTES = range(4)


@helper
def leading(scores: Array) -> int:
    """A bit for each seat with the top score."""
    top, mask = scores[0], 0
    for seat in range(len(scores)):
        top = max(top, scores[seat])
    for seat in range(len(scores)):
        mask |= (scores[seat] == top) << seat
    return mask


@helper
def note_lead(ahead: int, players: int, half_time: bool, notes: Array) -> None:
    """`ahead` has a bit for each seat in the lead."""
    for seat in range(players):
        if ahead == 1 << seat:
            notes[CHANGES] += notes[LEADER] >= 0 and notes[LEADER] != seat
            notes[LEADER] = seat
    if half_time:
        notes[BEHIND] = ~ahead


@helper
def record(story: Array, row: int, value: int) -> None:
    story[row, 0] += value
    story[row, 1] += value * value


@helper
def record_lead(winners: int, notes: Array, story: Array) -> None:
    record(story, COMEBACK, winners & (winners - 1) == 0 and winners & notes[BEHIND] != 0)
    record(story, LEAD_CHANGES, notes[CHANGES])
