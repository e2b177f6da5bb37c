"""The words of the app."""

from playodds.support.messages import Message

# The frame
TITLE = Message("How fair is the game?")
PAGES = Message("Pages")
ODDS_PAGE = Message("Odds", "page")
NEEDS_SCRIPT = Message("This page needs JavaScript.")
NO_SERVER = Message("playodds is not running. Your entries are kept, and the page goes on once it is back.")
NOT_SAVED = Message("This browser does not let the page save, so a reload loses your entries.")
TOO_SLOW = Message("That takes longer than the {seconds} seconds that one answer may take here.")
TOO_BIG = Message("That needs more than the {gigabytes} GB of memory that one answer may use here.")
CRASHED = Message("The calculation stopped unexpectedly. The terminal may say why.")
FILE_TOO_LARGE = Message("That file is larger than 1 MB.")
WORKING = Message("Calculating…")
WORKING_FOR = Message("Calculating, {seconds} s so far")
CANCEL = Message("Cancel")

# The setup
GAME = Message("Game", "control")
OWN_GAME = Message("Your game")
BOXED_GAMES = Message("Built-in games")
GALLERY = Message("Gallery")
RULES = Message("Rules", "heading")
MORE_RULES = Message("More rules")
RESET = Message("Reset the rules")
PLAYER = Message("Player {number}")
LESS = Message("{label}: one less")
MORE = Message("{label}: one more")
REMOVE_FILE = Message("Remove {name}")
IN_THE_FILE_ONLY = Message("This can be changed only in the game's file.")
PLAYERS = Message("Players", "control")
TOYS = Message("Toys", "control")
NAMES = Message("Names")
FIRST = Message("Who begins")
FIRST_HINT = Message("Whoever begins is seat 1 in the answer.")
HEAD_START = Message("Head start", "control")
SECONDS_PER_TURN = Message("Seconds for a turn")
STRATEGIES = Message("How the players choose")
BEST = Message("as well as possible", "control")
RANDOM = Message("at random", "control")
LEARNER = Message("half the time well, else at random")
ROLLOUTS = Message("by trying options in random games")

# The answer
ANSWER = Message("Answer")
SEE_ANSWER = Message("See the answer")
STALE = Message("This is the last good answer. It is not for the rules as they are now.")
EXACT_FOLLOWS = Message("The exact answer is on its way.")
STAYS_SIMULATED = Message("There is no exact answer here, so the simulation stands.")
MARGINS = Message("± gives the 95% margin of the simulation.")
RANDOM_STANDS_IN = Message("In the simulation, random choices stand in for the best ones.")
MISTAKE_IN_FILE = Message("There is a mistake in line {line} of {name}")
GAP = Message("Best seat's lead over the worst")
GAP_WITH_TIES = Message("Best seat's lead, with ties shared out")
PLUS_MINUS = Message("{value} ± {margin}")
TIES = Message("Ties", "measure")
LENGTH = Message("Average length")
DETAILS = Message("All numbers and assumptions")

# Pinning
PIN = Message("Pin to compare")
PIN_AGAIN = Message("Pin this one instead")
UNPIN = Message("Unpin")
BACK_TO_PIN = Message("Back to the pinned rules")
COMPARISON = Message("Compared with the pinned rules")
PINNED = Message("pinned")
NOW = Message("now")
DIFFERENCE = Message("difference")
METHOD = Message("Method")
IN_TURNS = Message("Average length in turns")
IN_MINUTES = Message("Average length in minutes")
DIFFERENCES = Message("Differences between chances are in percentage points.")
MAY_BE_LUCK = Message("≈ marks a difference that may be the luck of the simulation.")

# The fix
FIX = Message("Find the fix")
GOAL = Message("What do you want?")
GOALS = {
    "fair": Message("The same chance for all"),
    "winner": Message("One clear winner"),
    "tie": Message("A shared first place"),
    "nobody-loses": Message("That nobody loses"),
}
WIN_CHANCE = Message("To win {percent} of games")
MINUTES = Message("Time limit in minutes, if any")
FIXES = {
    "recommend": Message("Find the number of toys"),
    "balance": Message("Find a fair head start"),
    "tune": Message("Find a rule change"),
}
APPLY = Message("Apply")
APPLIED = Message("Applied. The answer now shows the new rules.")

# Downloads
DOWNLOADS = Message("Take it with you")
DOWNLOAD_REPORT = Message("Download the report")
DOWNLOAD_SETUP = Message("Download the setup")
DOWNLOAD_COMMAND = Message("Download the command line")
SAVED_AS = Message("Saved as {name}.")
