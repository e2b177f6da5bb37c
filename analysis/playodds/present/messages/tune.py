"""Rule changes."""

from playodds.support.messages import Message, Plural

CHANGE = Message("Change “{key}” from {old} to {new}.")
SET = Message("Set “{key}” to {new}.")
SWITCH_ON = Message("Play with the rule “{key}”.")
SWITCH_OFF = Message("Play without the rule “{key}”.")
HEAD_START = Message("Give a head start: {starts}.")
SEAT_STARTS = Message("{seat} starts at {start}")
KEEP = Message("Keep the rules as they are: they are good enough.")
KEEP_BEST = Message("Keep the rules as they are: no change that was tried does better.")
NOTHING_ENDS = Message("No change can be advised: with each one, the game may never end or always ends the same way.")
NOTHING_FITS = Message(
    "No change fits into {limit}. The quickest game, with {changes}, needs {needed} for 9 games in 10."
)

GAP_MOVES = Message("The gap between the best and the worst seat goes from {before} to {after}.")
TIE_MOVES = Message("The chance of a tie goes from {before} to {after}.")
ALL_TIE_MOVES = Message("The chance that everybody ties goes from {before} to {after}.")
TEAM_WIN_MOVES = Message("The chance to win goes from {before} to {after}.")
NOW_ENDS = Message("Every game then ends.")
NOT_MET = Message("That misses the goal, but comes closest to it.")
GAP_NOT_MET = Message("No change that was tried brings it down to {goal}.")
NOT_CONFIRMED = Message("On fresh games that narrowly misses the goal.")

ALL_SOLVED = Plural("{n} setting was tried, and solved exactly.", "All {n} settings were tried, and solved exactly.")
ALL_PLAYED = Plural("{n} setting was tried.", "All {n} settings were tried.")
SEARCHED = Plural(
    "There are too many settings to try them all. A search tried {n}, so a better one may exist.",
    "There are too many settings to try them all. A search tried {n}, so a better one may exist.",
)
SIMULATED = Message("Settings that are too large to solve were simulated, so small differences may be luck.")
CONFIRMED = Plural(
    "The advised one was played again, in {n} fresh game.", "The advised one was played again, in {n} fresh games."
)
BEST_SHOWN = Message("The table shows the rules as they are, and the best changes.")

RULES = Message("rules")
AS_IT_IS = Message("as they are")
ADVISED = Message("advised")
MAY_NOT_END = Message("may not end")
CERTAIN = Message("always ends the same way")
TOO_LONG = Message("too long")
MINUTES_P90 = Message("minutes, 9 in 10")
OTHERS = Message("other changes")
RULED_OUT = Message("ruled out")
GOOD_ENOUGH = Message("good enough")
ENDLESS_LEFT_OUT = Message("Rules with which the game may not end are left out.")
