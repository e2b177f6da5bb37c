"""Head starts."""

from playodds.support.messages import Message, Plural

OF_GAME = Message("{headline}. {advice}")
ADVICE = Message("{starts} The gap goes from {before} to {after}.")
MISSED = Message("No head start evens the seats.")
MISSED_IN_A_SEARCH = Message("No head start that was tried evens the seats.")
CLOSEST = Message("This comes closest: {advice}")
KEEP_FAIR = Message("Keep the start as it is: its gap is only {gap}.")
NO_EFFECT = Message("A head start changes nothing in this game. Check that its rules use it.")
KEEP_NO_GAIN = Message("Keep the start as it is, with its gap of {gap}: no other is clearly better.")
SMALLER = Message("A smaller change is fair enough too, with a gap of {gap}: {starts}")
FAIR_ALREADY = Message("The game is fair enough without this change, too.")
TIES_RULED_OUT = Message("A fairer start is ruled out, because it brings far more ties.")

TEAM = Message("team")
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
