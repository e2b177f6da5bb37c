"""The words about Heli Hopper: its spots, assumptions and test flights. The chapter has its own messages.py."""

from playodds.support.messages import Message, Plural

TITLE = Message("Heli Hopper")

# One word each. Flight files may use them in every language.
SPOTS = {
    "off": Message("off", "spot"),
    "blank": Message("blank", "spot"),
    "move": Message("move", "spot"),
    "red": Message("red", "spot"),
    "blue": Message("blue", "spot"),
    "yellow": Message("yellow", "spot"),
    "green": Message("green", "spot"),
    "magenta": Message("magenta", "spot"),
    "purple": Message("purple", "spot"),
    "white": Message("white", "spot"),
    "black": Message("black", "spot"),
}
COLUMNS = {
    "pilot": Message("pilot", "column"),
    "landing": Message("landing", "column"),
    "count": Message("count", "column"),
    "flight": Message("flight", "column"),
}

# These fill the {parts} of a note on what is made up.
THE_TRACK = Message("track", "made up")
THE_HIT_RATES = Message("hit rates", "made up")

MADE_UP_TRACK = Message("The track is an illustration: the rulebook does not print the board.")
MADE_UP_HIT_RATES = Message("The default hit rates are an illustration, not measured flights.")
TRACK_BEGINS_ODDLY = Message(
    "The key track begins with {number}, but its first number is that of the place in front of the start field, "
    "which by the rulebook is 1. If these are the numbers printed on your board, give them as the key fields: "
    "as it is, the race is one field short."
)
AS_FLOWN = Message("The pilots will land as in their test flights ({counts} launches); few flights make that unsure.")
COLUMN_NOT_READ = Message(
    "Each row of the flight file counts as one launch, and its column {column} is not read. "
    "If that column says how often, name it count."
)
NO_AIMING = Message("From 2 to 6 can play. Pilots do not aim: their hit rates hold whatever the position or the call.")
OVERSHOOT = {
    "wins": Message("Passing the goal wins like reaching it."),
    "stays": Message("The goal must be reached exactly: a figure that would pass it stays."),
}
MOVING = Message(
    "A result below 0 counts as 0. A landing on the track sends a figure back to the first free place behind it. "
    "In an action too, a figure that advances onto another goes on to the next free place."
)
NO_CHAINS = Message("Actions do not chain: in the flights of an action, a colour does nothing.")
ACTION_RETRIES = {
    "some": Message(
        "A flight that misses the board is tried again on red, blue, yellow and white, "
        "but not on green, magenta or purple."
    ),
    "all": Message("In every action, a flight that misses the board is tried again."),
    "none": Message("In an action, a flight that misses the board is never tried again."),
}
HARD_MISSES = Message(
    "On red, blue and yellow, a pilot without a table for them misses the board {factor} times as often for each "
    "other landing."
)
MAGENTA = Message(
    "On magenta the pilot calls the calculating spot that gains most on average, and of equals the larger."
)
PURPLE = Message("On purple, all with the highest result advance, in turn order from the mover.")
WHITE_HELPS = {
    "furthest-behind": Message(
        "On white the mover flies, then whoever was furthest behind: of equals, the first in turn order from the "
        "mover. A mover who is last flies twice."
    ),
    "last-seat": Message(
        "On white the mover flies, then the player in the last seat, who on their own turn flies twice."
    ),
}

# How sure the odds are.
HOW_SURE_EXACT = Message(
    "How sure is that? The test flights were resampled {resamples} times (seed {seed}), each solved exactly."
)
HOW_SURE_SIMULATED = Message(
    "How sure is that? The test flights were resampled {resamples} times (seed {seed}), "
    "each simulated with {games} games."
)
FLIGHTS = Message("test flights")
WIN_INTERVAL = Message("wins, 95% interval")
WIN_AXIS = Message("chance of winning, 95% interval")
CLEARLY_FAVOURED = Message("{seat} is favoured, and there are enough flights to say so.")
COULD_TURN = Message(
    "There are too few flights to tell who is favoured: with as many again, another seat could come out ahead."
)
FLY_MORE = Plural(
    "There are too few flights to tell who is favoured: {seats} should fly at least {fewest} times, "
    "or even the interval is too narrow.",
    "There are too few flights to tell who is favoured: {seats} should each fly at least {fewest} times, "
    "or even the interval is too narrow.",
)

# How sure a head start is.
FLIGHTS_EACH = Plural("{n} test flight each", "{n} test flights each")
FLIGHTS_BY_SEAT = Message("{counts} test flights")
FAIR_RANGE = Message("This rests on {flights}. The fair start could be {ranges}.")
PLACES_FOR = Message("anywhere from place {low} to {high} for {seat}")
PLACE_FOR = Message("place {low} for {seat}")
NONE_IN_ANY_RESAMPLE = Message("This rests on {flights}. With other flights like them, nobody would get a head start.")
RANGE_LEFT_OUT = Message("This rests on {flights}, and few flights leave a head start unsure.")
CHANCE_COULD_BE = Message("From the advised start, the real chance of {seat} could be anywhere from {low} to {high}.")
MORE_EACH = Message("{more} more flights each")
MORE_BY = Message("{more} more flights by {seat}")
WOULD_HALVE = Message("About {more} would make that range half as wide.")
TOO_FEW_FOR_A_RANGE = Message(
    "With fewer than {fewest} flights of a pilot, even that range is too narrow. About {more} would make it surer."
)
ENOUGH_FLIGHTS = Message("More flights would hardly narrow that range.")
RANGE_SOLVED = Message(
    "The range holds 95% of the fair starts when the flights are drawn again {resamples} times (seed {seed})."
)
RANGE_ESTIMATED = Message(
    "The range holds 95% of the fair starts when the flights are drawn again {resamples} times (seed {seed}). "
    "Those starts are estimated, from how long each pilot would take alone."
)
EXACT_IF_AS_FLOWN = Message(
    "The shares hold only for pilots who land just as in these flights. For them, every head start up to {last} "
    "was solved."
)
RESTS_ON_FLIGHTS = Message("For pilots who land just as in {flights} ({method}).")

# The blank sheet.
SHEET_TITLE = Message("Heli Hopper test flights")
SHEET_HOW = Message(
    "Let each pilot launch the top 30 times or more, and make a stroke where it lands. Every launch counts, "
    "a second try too. The more flights, the surer the head start."
)
SHEET_THEN = Message(
    "Then type this table into a spreadsheet, with numbers for the strokes, save it as CSV, "
    "and ask for the fair head start:"
)
SHEET_SPOTS = Message(
    "{off}: not on the board. {blank}: on the board, but on no field. {move}: on a field of the track. "
    "The calculating spots here are an illustration: add those of your board in the empty rows."
)
SHEET_IS_AT = Message("The sheet is at {path}")
PARENT = Message("parent")
CHILD = Message("child")
RESAMPLING = Message("Resampling the flights")
