"""The report's frame, and the sections that every game has."""

from playodds.support.messages import Message, Plural

TITLE_OF_ONE = Message("How fair is {game}?")
TITLE_OF_A_TEAM_GAME = Message("How hard is {game}?")
TITLE_OF_SEVERAL = Message("How fair are these games?")
CONTENTS = Message("Contents")
IN_SHORT = Message("In short")
HOW_SURE = Message("Every number is computed exactly, unless it is marked as simulated.")
PRINT_PAGE = Message("Print this page only")
IN_DETAIL = Message("In detail")
IN_DETAIL_OF = Message("{game}, in detail")
DOWNLOAD = Message("Download:")
DOWNLOAD_AS = Message("Download “{title}” as {format}")
TEXT_FILE = Message("text file")
MADE_BY = Message("Made by playodds {version} with seed {seed}. The same setup, version and seed give the same report.")
WITH_CHANGED_RULES = Message("{game}, with changed rules")
WRITTEN = Message("The report is at {path}")

CARDS = Message("For the box")
CARDS_TITLE = Message("Cards for the box")
CARD_FOR = Message("The card for {box}")
OPEN_CARD = Message("Open this card by itself, to print it on A5 or A6")
PRINT_CARD = Message("Print this card")
BEFORE_YOU_PLAY = Message("Before you play")
CARD_SOURCE = Message("From playodds {version}. The full report lists the setup and every assumption.")

THIS_SETUP = Message("This setup: {size}")
ENDINGS = Message("How the game ends ({method})")
CHART = Message("Chart: {finding}")
CHART_OF_TABLE = Message("Chart: {finding} The same numbers are in the table “{table}”.")

FEELINGS = Message("How it feels to play")
FEELINGS_FINDING = Message("Comebacks, changes of lead, and turns without hope.")
LEFT_OUT_TOO_LARGE = Message("{size}: left out, because this game is too large.")
LEFT_OUT = Message("{size}: left out, because these games may never end.")

CHECK = Message("A test of the arithmetic")
CHECK_AGREES = Plural(
    "A separate simulation of {n} game agrees with the exact answers. That says nothing about the rules.",
    "A separate simulation of {n} games agrees with the exact answers. That says nothing about the rules.",
)
NOTHING_TO_CHECK = Message("These numbers are simulated, so there is no exact answer to check.")
NOT_CHECKED = Message("{size}: too large for an exact answer, so there is none to check.")

RESTS_ON = Message("What this rests on")
ASSUMPTIONS = Plural("The setup, and {n} assumption.", "The setup, and {n} assumptions.")
SETUP = Message("The setup")
SETTING = Message("setting")
