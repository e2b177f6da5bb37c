"""The words of the app."""

from playodds.support.messages import Message, Plural

# The frame
TITLE = Message("How fair is the game?")
PAGES = Message("Pages")
ODDS_PAGE = Message("Odds", "page")
WATCH_PAGE = Message("Watch", "page")
PLAY_PAGE = Message("Play", "page")
NEEDS_SCRIPT = Message("This page needs JavaScript.")
NO_SERVER = Message("playodds is not running. Your entries are kept, and the page goes on once it is back.")
NOT_SAVED = Message("This browser does not let the page save, so a reload loses your entries.")
TOO_SLOW = Message("That takes longer than the {seconds} seconds that one answer may take here.")
TOO_BIG = Message("That needs more than the {gigabytes} GB of memory that one answer may use here.")
CRASHED = Message("The calculation stopped unexpectedly. The terminal may say why.")
FILE_TOO_LARGE = Message("That file is larger than 1 MB.")
WORKING = Message("Calculating")
WORKING_FOR = Message("{work}, {seconds} s so far")
CANCEL = Message("Cancel")

# Requests that are refused
OTHER_HOST = Message("playodds does not answer to this host name. Use the address that it printed.")
OTHER_ORIGIN = Message("playodds answers only its own page.")
JSON_ONLY = Message("playodds takes requests only as plain JSON objects.")
NO_SUCH_GAME = Message("The app no longer has this game. Reload the page.")
REQUEST_TOO_LARGE = Message("The request is too large.")
NOT_WHOLE = Message("{name} did not arrive whole. Try again.")

# The address
UNKNOWN_GAME = Message(
    "The address asks for the game “{name}”, which this app does not have. The page shows another game."
)
UNKNOWN_KEYS = Plural(
    "This game has no rule {keys}. The answer leaves it out.",
    "This game has no rules {keys}. The answer leaves them out.",
)
LAST_USED = Message("These are the rules that you last used in this browser.")

# The toy count
TOY_COUNT = Message("How many toys?")
CHILDREN = Message("How many children?")
WHAT_MATTERS = Message("What matters to you?")
HOW_LONG = Message("How much time?")
NO_LIMIT = Message("No limit")
SO_MANY_MINUTES = Message("{minutes} min")
COMPUTED_EXACTLY = Message("computed exactly")
USE_TOYS = Plural("Play with {n} toy", "Play with {n} toys")
USES_TOYS = Plural("The odds below are for {n} toy.", "The odds below are for {n} toys.")
NO_HOUSE_RULES = Message("Whether a house rule does better could not be worked out here.")
OTHER_COUNTS = Message("All counts, and the assumptions")

# The setup
WITH_OWN_RULES = Message("{title}, with your rules")
LETTERED = Message("Player {letter}")
FOR_SEAT = Message("{seat}: {value}")
FILE_MISSING = Message("The address does not hold this file. Choose it again.")
NOT_BY_SEAT = Message("{value} cannot be used: each player needs an entry.")
NO_TEXT = Message("{value} cannot be used: give text of up to {most} characters.")
NO_CHOICE = Message("{value} is none of the choices. Pick one from the menu.")
NOT_PLAIN = Message("{value} cannot be used: the page takes only numbers, plain words and lists of them.")
GAME = Message("Game", "control")
OWN_GAME = Message("Your game")
BOXED_GAMES = Message("Built-in games")
GALLERY = Message("Gallery")
RULES = Message("Rules", "heading")
MORE_RULES = Message("More rules")
RESET = Message("Reset the rules")
LESS = Message("{label}: less")
MORE = Message("{label}: more")
REMOVE_FILE = Message("Remove {name}")
IN_THE_FILE_ONLY = Message("This can be changed only in the game's file.")
FIRST_HINT = Message("Whoever begins is seat 1 in the answer. Players without a name are then told apart by letters.")
STRATEGIES = Message("How the players choose")
BEST = Message("as well as possible", "control")
RANDOM = Message("at random", "control")
GOOD = Message("well, as the computer learns it")
LEARNER = Message("half the time well, else at random")
ROLLOUTS = Message("by trying options in random games")
AIM = Message("What good choices aim at")
AIMS = {
    "win": Message("winning"),
    "high-score": Message("the highest score"),
    "low-score": Message("the lowest score"),
    "speed": Message("winning in the fewest turns"),
}

# The answer
ANSWER = Message("Answer")
SEE_ANSWER = Message("See the answer")
STALE = Message("This is the last good answer. It is not for the rules as they are now.")
EXACT_FOLLOWS = Message("The exact answer is on its way.")
STAYS_SIMULATED = Message("There is no exact answer here, so the simulation stands.")
SIMULATION_GOES_ON = Message("More games are being simulated.")
SIMULATION_CUT_SHORT = Message("The simulation had to stop early, so it is less precise than it could be.")
STALLED = Message("Line {line} of {name} has been running for seconds")
LOOK_FOR_A_LOOP = Message("If it should not take so long, look for a loop without end.")
MARGINS = Message("± gives the 95% margin of the simulation.")
RANDOM_STANDS_IN = Message(
    "In the simulation, random choices stand in for the best ones. "
    "For skilled players, choose “well, as the computer learns it”."
)
MISTAKE_IN_FILE = Message("There is a mistake in line {line} of {name}")
GAP = Message("Best seat's lead over the worst")
GAP_WITH_TIES = Message("Best seat's lead, with ties shared out")
PLUS_MINUS = Message("{value} ± {margin}")
GAP_OF_TEAMS = Message("Gap between the teams")
GAP_IN_LOSING = Message("Gap in the chances to lose")
TIES = Message("Ties", "measure")
LENGTH = Message("Average length")
DETAILS = Message("All numbers and assumptions")

# Pinning
PIN = Message("Pin to compare")
PIN_AGAIN = Message("Pin this one instead")
UNPIN = Message("Unpin")
BACK_TO_PIN = Message("Back to the pinned rules")
PIN_UNREADABLE = Message("The pinned answer cannot be read. Pin it again.")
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
GOALS = {
    "fair": Message("The same chance for all"),
    "winner": Message("One clear winner"),
    "tie": Message("A shared first place"),
    "nobody-loses": Message("That nobody loses"),
}
WIN_CHANCE = Message("To win {percent} of games")
# By unit: the goal in the menu, and with its number.
AVERAGES = {
    "points": (Message("A certain average score"), Message("{number} points on average")),
    "turns": (Message("A certain average number of turns"), Message("{number} turns on average")),
    "minutes": (Message("A certain average length in minutes"), Message("{number} minutes on average")),
}
AVERAGE = Message("Average to aim for")
NO_AVERAGE = Message("Give the average to aim for as a number, such as 20.")
MINUTES = Message("Time limit in minutes, if any")
FIXES = {
    "balance": Message("Find a fair head start"),
    "tune": Message("Find a rule change"),
}
NO_MINUTES = Message("The time limit is {value}. Give a number of minutes, such as 15.")
OUT_OF_REACH = Message("“{goal}” is out of reach with the changes that were tried.")
ONLY_EVENS = Message("A head start only evens the chances. For “{goal}”, look for a rule change.")
IN_TIME = Message("That fits into {limit}: 9 games in 10 are over within {needed}.")
NOT_IN_TIME = Message(
    "That does not fit into {limit}: it takes {needed} until 9 games in 10 are over. "
    "For a shorter game, look for a rule change."
)
TIME_UNKNOWN = Message("Whether the game then fits into the time limit is not known.")
SEARCH_STOPPED = Message("The search was stopped, because you changed what it was for. Ask again.")
APPLY = Message("Apply")
APPLIED = Message("Applied. The answer now shows the new rules.")

# Watching
WATCH_TITLE = Message("Watch a game")
CHANGE = Message("Change", "button")
CHANGE_RULES = Message("Change the rules")
STEPS = Message("Step through the game")
TO_START = Message("To the start")
TURN_BACK = Message("Back", "a turn")
TURN_ON = Message("Next", "a turn")
TO_END = Message("To the end")
TURN_OF = Message("Turn {turn} of {turns}")
MATCH_REPORT = Message("The game, turn by turn")
OTHER_GAMES = Message("Other games")
WHICH = {
    "any": Message("Another game"),
    "longest": Message("The longest of many"),
    "shortest": Message("The shortest of many"),
    "stuck": Message("One that gets stuck"),
}
WHOSE_VIEW = Message("Show", "whose view")
SEE_EVERYTHING = Message("everything, secrets too")
SEE_AS = Message("only what {seat} sees")
SAME_GAME = Message("This page's address opens the same game at the same turn.")

# Playing
PLAY_TITLE = Message("Play a game")
YOUR_SEAT = Message("You play as")
YOUR_MOVE = Message("Your move")
NOTHING_TO_CHOOSE = Message("It is your turn.")
TAKE_TURN = Message("Play your turn")
UNDO = Message("Undo", "a choice")
WORTH = Message("Hint", "button")
BEST_OPTION = Message("best", "option")
NEW_GAME = Message("New game")
TRY_AGAIN = Message("Go back to that choice")
NO_LONGER_FITS = Message(
    "The rules have changed since you began this game, and your moves no longer lead to the same position. "
    "Start a new game. This one is kept, and goes on if the rules are changed back."
)
EARLIER_GAMES = Message("Your other games")
EARLIER_GAME = Message("{game}, at turn {turn}")

# Downloads
DOWNLOADS = Message("Take it with you")
DOWNLOAD_REPORT = Message("Download the report")
DOWNLOAD_SETUP = Message("Download the setup")
DOWNLOAD_COMMAND = Message("Download the command line")
FOR_EARLIER_RULES = Message("It is for the rules as they were when you asked for it.")
SAVED_AS = Message("Saved as {name}.")
