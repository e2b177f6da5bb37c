"""Setups side by side."""

from playodds.support.messages import Message, Plural

VARIANT = Message("variant")
PLAYERS = Message("players")
TOYS = Message("toys")
STRATEGIES = Message("strategies")
WINS_BY_SEAT = Message("wins, by seat")
WINS_ALONE_BY_SEAT = Message("wins alone, by seat")
LOSES_BY_SEAT = Message("loses, by seat")
METHOD = Message("method")
GAP_CHANGE = Message("change in gap")
TURNS_CHANGE = Message("change in turns")

GAP = Message("gap")
TIE = Message("tie")
ALL_TIE = Message("everybody ties")
NO_WINNER = Message("everybody loses")
NEVER_ENDS = Message("never ends")
TIMED_OUT = Message("stopped")
TEAM_WIN = Message("game is won")
WIN = Message("wins alone")
LOSE = Message("loses")
SHARE = Message("share of first places")
TURNS = Message("turns")
MINUTES = Message("minutes")
GAP_AXIS = Message("gap between the best and the worst seat")
TURNS_AXIS = Message("turns, on average")
MINUTES_AXIS = Message("minutes, on average")

GAP_MEANS = Message("The gap is the best seat's share of first places less the worst's, in percentage points.")
TEAMS_IN_ORDER = Message("The teams are listed in this order: {teams}.")
MEANS = Message("Lengths are averages.")
MEANS_IF_IT_ENDS = Message("Lengths are averages over the games that end.")
CHANGES = Message("Changes are from {variant}, those of the gap in percentage points.")
SIMULATED = Plural(
    "Simulated rows rest on {n} game each (seed {seed}), and ± gives their 95% intervals.",
    "Simulated rows rest on {n} games each (seed {seed}), and ± gives their 95% intervals.",
)
SIMULATED_UNEQUALLY = Plural(
    "Simulated rows rest on at least {n} game (seed {seed}), and ± gives their 95% intervals.",
    "Simulated rows rest on at least {n} games (seed {seed}), and ± gives their 95% intervals.",
)
NOISE = Message("≈ marks a value whose difference from the first row may be luck.")
NOISE_FROM_VARIANT = Message("≈ marks a value whose difference from {variant} may be luck.")
ASSUMPTIONS_VARY = Message("The assumptions vary with the setup. Below are the first one's. --csv and --json give all.")
RANGE = Message("{measure}: from {least} ({where_least}) to {most} ({where_most})")
ALL_ALIKE = Message("{measure}: {value} in every setup")
KEY_IS = Message("{key} = {value}")
NONE_SEEN = Message("none seen")
NOT_KNOWN = Message("not known")
