"""Head starts."""

from playodds.support.messages import Message, Plural

STARTS_ON = {
    "step": Message("{seat} starts on step {start}"),
    "place": Message("{seat} starts on place {start}"),
    "head_start": Message("{seat} gets a head start of {start}"),
}
NO_HEAD_START = Message("Nobody gets a head start")
OF_GAME = Message("{headline}. {advice}")
ADVICE = Message("{starts}. The gap goes from {before} to {after}.")
KEEP = Message("Keep the start as it is: none makes the gap smaller than its {gap}.")
KEEP_AFTER_SEARCH = Message("Keep the start as it is: none that was tried makes the gap smaller than its {gap}.")

START_NOW = Message("start now")
SHARE_NOW = Message("share now")
HEAD_START = Message("head start")
FAIR_RANGE = Message("95% range")
SHARE_THEN = Message("share then")
GAP_MEANS = Message(
    "A seat's share is its chance to come first, with ties split. The gap is the largest less the smallest."
)

ALL_SOLVED = Message("Exact: every head start up to {last} was solved.")
NO_GAP = Message("Exact: from this start all seats have the same share.")
SOME_SOLVED = Plural(
    "The shares are exact. A search solved {n} head start; one that it left out may be better.",
    "The shares are exact. A search solved {n} head starts; one that it left out may be better.",
)
SIMULATED = Plural(
    "Simulated: a search with {n} game for each start it tried (seed {seed}). A slightly better start may exist.",
    "Simulated: a search with {n} games for each start it tried (seed {seed}). A slightly better start may exist.",
)
NOT_ALL_WON = Message("Some games have no winner or never end, so the shares sum to less than 100%.")

START_AXIS = Message("head start of {seat}")
SHARE_AXIS = Message("share of the wins")
