"""Rule changes."""

from playodds.support.messages import Message, Plural

KEEP = Message("Keep the rules as they are: they are good enough.")
KEEP_BEST = Message("Keep the rules as they are: no suitable change does clearly better.")
NOTHING_ENDS = Message("No change can be advised: with each one, the game may never end or always ends the same way.")
ALWAYS_THE_SAME = Message("No change can be advised: with each one, the game always ends the same way.")
NOTHING_KEEPS = Message("No change can be advised: each one that would serve makes it quite another game.")
NOTHING_FITS_AND_KEEPS = Message("No change fits into {limit} without making it quite another game.")
NOTHING_FITS = Message("No change fits into {limit}. The quickest game ({changes}) needs {needed} for 9 games in 10.")

GAP_MOVES = Message("The gap between the best and the worst seat goes from {before} to {after}.")
TIE_MOVES = Message("The chance of a tie goes from {before} to {after}.")
ALL_TIE_MOVES = Message("The chance that everybody ties goes from {before} to {after}.")
TEAM_WIN_MOVES = Message("The chance to win goes from {before} to {after}.")
SCORE_MOVES = Message("The mean score goes from {before} to {after}.")
AMOUNT_MISSED = Message("No suitable change brings the mean to between {least} and {most}.")
GAP_MISSED = Message("No suitable change brings the gap down to {goal}.")
TEAM_WIN_MISSED = Message("No suitable change brings the chance to win to between {least} and {most}.")
MISSED = Message("No suitable change meets the goal.")
TRIED = Message("What was tried: {values}.")
HELPS = Message("This helps: {advice}")
TO_END = Message("To make every game end: {advice}")
TO_FIT = Message("To fit the time: {advice}")
KEEPS_THE_RULES = Message("Nearly as good, and no rule is dropped: {advice}")
COMES_CLOSER = Message("This comes a little closer to the goal: {advice}")
WOULD_MEET = Message("This would meet the goal, but make it quite another game ({how}): {advice}")
GIVES = {
    "gap": Message("That leaves a gap of {value}, in a game of {duration}."),
    "tie": Message("That gives ties in {value} of games, which take {duration}."),
    "all_tie": Message("Everybody then ties in {value} of games, which take {duration}."),
    "team_win": Message("That gives a chance to win of {value}, in a game of {duration}."),
    "score": Message("That gives {value} on average, in a game of {duration}."),
}
AFTER_THE_CHANGE = Message("With the recommended change: {length}")
GIVES_LENGTH = Message("A game then takes {duration} on average.")
NOT_CONFIRMED = Message("The best change narrowly misses the goal when it is played again.")

ALL_SOLVED = Plural("{n} setting was tried, and solved exactly.", "{n} settings were tried, and solved exactly.")
ALL_PLAYED = Plural("{n} setting was tried.", "{n} settings were tried.")
SEARCHED = Plural(
    "There are too many settings to try them all. A search tried {n}, so a better one may exist.",
    "There are too many settings to try them all. A search tried {n}, so a better one may exist.",
)
SIMULATED = Message("Settings that could not be solved were simulated, so small differences may be luck.")
CONFIRMED = Plural(
    "The advised one was played again, in {n} fresh game.", "The advised one was played again, in {n} fresh games."
)
BEST_SHOWN = Message("The table shows the rules as they are, and the best changes.")

RULES = Message("rules")
ADVISED = Message("advised")
OBJECTIONS = {
    "may-not-end": Message("may not end"),
    "certain": Message("always ends the same way"),
    "too-long": Message("too long"),
}
GAP_IN_POINTS = Message("gap, in percentage points")
MINUTES_P90 = Message("minutes, 9 in 10")
ADVISED_CHANGE = Message("{changes} (advised)")
OTHERS = Message("other changes")
RULED_OUT = Message("ruled out: {reason}")
GOOD_ENOUGH = Message("good enough")
TOO_LARGE = Plural(
    "{n} more was left out, since best play cannot be worked out with it.",
    "{n} more were left out, since best play cannot be worked out with them.",
)
FAILED = Message("Left out, since the rules do not work that way: {changes}.")
ENDLESS_LEFT_OUT = Message("Rules with which the game may not end are left out.")
