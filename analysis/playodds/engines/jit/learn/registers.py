"""The memory of a *mind*: one thread's means to judge a script's choices. It is called `b`, as a script's is `m`.

A mind knows a script only through its *probe*, which plays one call of `play` from POSITION. It follows the first
FORCED steps of the TRAIL, leaves the rest to luck, and stops at the next choice or at the end of the call.

An *estimate* is a row of floats: for each seat its side's share, or its side's points under a score aim, and then the
turns to come.

Where a chooser does not know all, to look ahead would be to peek. Such a choice is MIXED: each option gets a chance,
from the chooser's *view* alone. Estimates from the whole state then serve only to learn from.
"""

from playodds.engines.jit.words import ARGUMENTS

UNITS = 32  # in the hidden layer
ROW_BYTES = 4 * UNITS
OUTPUT_WIDTH = UNITS + 8  # an output's weights, and then its bias
MOST_ROWS, CELL_BITS = 20_000, 15
FEW_ROWS = 4000  # a game with fewer features is small
MOST_NESTED = 3  # choices that are looked through
DEPTHS = 4  # lists that are nested more deeply are all read alike
SITES, LAST_SITE = 256, 3  # a choice's *site* is a hash of its name, and of how many came before it in the call
MOST_LATEST = 8
MOST_OPTIONS = 1 << 17  # and the most numbers that spell what is shown in a call
MOST_SHOWN, MOST_LEAVES = 16, 1024  # that count in a view
PARTS_OF_A_MIX = 240

# Where a probe has stopped. At a choice to be GUESSED, too much can follow in the call to look through it all.
FAILED, OVER, ENDED, OPEN, GUESSED, MIXED = range(6)
LOOK = -1  # for FORCED: play nothing, and only report the position
# How a list is read: by place, by place counted from the seat that looks, or as a pile in which order hardly matters
BY_PLACE, BY_SEAT, PILE = range(3)
UNMARKED, PRIVATE, HIDDEN = range(3)
EVERYBODY = -1
# A lesson's *decision* is a row of CUTS: the count of options, the one taken, the bits of its chance, and then the
# places in the log where the view begins, where each option does, and where the last one ends.
OFFERED, TAKEN, ITS_CHANCE, VIEW_BEGINS, OPTIONS_BEGIN = range(5)

(
    # Slots of routines
    PICK,
    JUDGE,
    SEE,
    SEE_POSITION,
    SEE_NUMBER,
    SEE_KEY,
    ESTIMATE,
    MIX,
    SEE_LEAF,
    LEARN_TO_MIX,
    # The game
    PLAYERS,
    FIELDS,
    FOR_POINTS,
    HAS_SCORES,  # whether POINTS are the script's `scores(s)`, and not those scored in this call
    HAS_SECRETS,
    ROTATES,  # whether any list is read BY_SEAT
    PER_VALUE,  # float: what a share or a point is worth
    PER_TURN,  # float
    WELL,  # the odds that a seat takes the option that is picked, against any at random
    BADLY,
    BREADTH,  # about how many outcomes of luck are tried for all options of a choice
    # What a probe is given
    LENGTH,  # of the position
    FORCED,
    MUST_GUESS,  # whatever the site
    ASKED,  # the seat to stop at, of those that choose together; or EVERYBODY
    MOVES_ON,  # whether the position that follows replaces POSITION
    DICE,
    POINT,  # float from 0 to 1, which decides the luck: each roll takes its leading digits
    FINEST,  # float: once the luck so far is rarer than this, a new POINT comes from DICE
    # What it reports
    STOP,
    CHANCE,  # float: of the luck that was not forced
    STEPS,
    SEAT,  # that chooses, or moves next
    MOVER,
    WINNERS,
    ENDS_TURN,
    IS_SET_UP,
    COUNT,  # of the options
    SITE,
    CHOICES,  # so far in the call
    CHOSEN,  # the index taken at the last of them
    PIPS,  # the sum of all luck in the call
    SHOWN_LENGTH,
    WORK,  # roughly in nanoseconds, but counted and not timed
    PICKED,
    WHOLE,  # the sum of the PARTS, or 1 if one option is PICKED
    JUDGED,  # how many options there were
    WORTHS_ROOM,
    # Features
    ROWS,  # how many have a row of weights
    GROWS,  # whether a new one gets a row
    FIRST,  # where in the log those of this position begin
    LOGGED,
    DIGEST,  # a hash of the latest value that was seen
    KEY_COUNT,
    IN_VIEW,  # whether leaves are noted
    LEAF_COUNT,
    # Practice
    GAME_DICE,
    EXPLORING,  # float: the chance of a random option
    LOOSE,  # float: the chance that a seat plays a whole game at random
    LOOSE_SEATS,
    TRACE,  # float: the λ of TD(λ)
    MOST_CALLS,  # of a game
    MOST_WORK,
    MOST_GAMES,
    ROOM,  # for lessons
    LOG_ROOM,
    LESSONS,
    CUT,  # the first that is free
    GAMES,
    STALLED,  # games that were given up
    WON,  # games with a winner
    CALLS,
    START_LENGTH,
    RATE,  # float
    OUTPUT_RATE,  # float
    TURNS_WEIGHT,  # float: how much an error in the turns counts
    OPTION_RATE,  # float
    VIEW_RATE,  # float
    GAIN_SCALE,  # float: makes what an option has gained about 1 in size
    TEMPERATURE,  # float: what the entropy of a mix is worth, on that scale
    CAUTION,  # float: what it costs to leave the mix that was played, likewise
    # Machine addresses. The probe's:
    ITSELF,
    PROBE,  # the memory whose MAIN routine it is
    POSITION,
    TRAIL,
    STATE,  # its fields, spelled out
    OPTIONS,  # likewise
    LATEST,  # a spelled list: the luck since the last choice
    SHOWN,  # for each value of the call: a bit for each seat that saw it, the length of its spelling, and that
    POINTS,  # (players,)
    # The game's:
    START,
    SIDES,  # (players,): a bit for each seat of its side
    MANNERS,  # (fields + 2, DEPTHS): how a list is read. The last two are for an option, and for LATEST.
    MARKS,  # (fields,)
    DIVISORS,  # that the rules take numbers apart with, and then 0
    GUESSES,  # (SITES,): 1 for those to be GUESSED
    ATOMS,  # for each atom that is a tuple, the address of its spelling
    # The network's:
    CELLS,  # (2**CELL_BITS, 2): a hash table of each feature's key and row
    SCALES,  # float32 (rows,)
    WEIGHTS,  # float32 (rows, UNITS)
    OUTPUTS,  # float32 (2, players, players + 1, OUTPUT_WIDTH): for positions and for guesses, by the seat that looks
    LEANING,  # float32 (UNITS,): the fixed output that gives an option's log odds
    SPREADS,  # float64 (players + 1,): the unit of each output that is no share
    # Room to work in:
    LOG_ROWS,  # uint32: the features
    LOG_AMOUNTS,  # float32
    PLACES,  # (rows,): where in the log a row was last put
    KEYS,  # a stack for those of dicts
    LEAVES,  # (MOST_LEAVES, 3): the path, the value and the amount of each
    LAYERS,  # float32 (5, UNITS)
    ESTIMATES,  # float64 (2 * MOST_NESTED + 4, players + 1)
    WORTHS,  # float64 (COUNT, 2): each option's value to its chooser, and its turns
    CHANCES,  # float64 (COUNT,): of a mix
    PARTS,  # (COUNT,): the same in whole numbers
    # Lessons: what was estimated in practice, and what should have been
    BOUNDS,  # (lessons + 1,): in the log
    VIEWS,  # (lessons,): twice the seat that looked, plus 1 for a guess
    DECISIONS,  # (lessons,): a place among the CUTS, or -1
    CUTS,
    TARGETS,  # float64 (lessons, players + 1)
    ERRORS,  # likewise
    ORDER,  # in which they are learned
    OF_VIEWS,  # (rows,): 1 for a feature of views
    SQUARES,  # float32 (rows,): the sum of each row's squared gradients
    OUTPUT_SQUARES,
    SIZE,
) = range(ARGUMENTS + 1, ARGUMENTS + 125)
