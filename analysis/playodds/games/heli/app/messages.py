"""The words of the family's page."""

from playodds.games.heli.messages import SPOTS as SPOT_NAMES
from playodds.games.heli.pilots import COLOURS
from playodds.games.heli.words import MISSES
from playodds.support.messages import Message, Plural

PAGE = Message("Heli Hopper at home")
FAMILY_TITLE = Message("A fair head start for Heli Hopper")
INTRO = Message("Fly a few rounds, tap where each top lands, and see who should start how far ahead.")

BOARD = Message("1. Your board")
FIELDS = Message("The numbers on the track, as printed")
FIELDS_HINT = Message("From the start field to the last one before the goal, with spaces or commas between them.")
FIELD_COUNT = Plural("That is {n} field.", "That is {n} fields.")
NO_BOARD = Message("Until you type in your board, a made-up track stands in for it.")
BAD_FIELD = Message("“{text}” is not the number of a field. Type whole numbers up to 1000.")
SPOTS = Message("The calculating fields in the middle")
SPOTS_HINT = Message("Such as x2 +4 -1. Each gets a button.")
BAD_SPOT = Message("“{text}” is not a calculating field. Write it like x2, +4 or -1.")

PILOTS = Message("2. The pilots")
PILOTS_HINT = Message("In the order in which you sit.")
PILOT_COUNT = Message("A race needs 2 to 6 pilots. Add or remove some.")
PILOT = Message("Pilot {number}")
YOUNGEST = Message("youngest")
IS_YOUNGEST = Message("{name} is the youngest")
WHO_IS_YOUNGEST = Message("Who is the youngest? The youngest begins.")
BEGINS = Message("{name} begins.")
ADD_PILOT = Message("Add a pilot")
REMOVE_PILOT = Message("Remove {name}")
SAME_NAME = Message("Two pilots are called {name}. Give them different names.")
NO_LANDINGS = Message("Pilot {number} has no table of landings.")

LANDINGS = Message("3. Tap each landing")
LANDINGS_HINT = Message("Every launch counts, a second try too.")
WHO_FLIES = Message("Who is flying")
PICK_A_FLYER = Message("First choose who is flying.")
COLOUR_NAMES = {colour: SPOT_NAMES[colour] for colour in COLOURS}
MISS_NAMES = MISSES

HISTORY = Message("Correct an earlier step")
UNDO = Message("Undo")
REDO = Message("Redo")
UNDONE = Message("Undone: {what}")
NOTED = Message("{name}: {spot}")
TRACK_TYPED = Message("Track changed")
SPOTS_TYPED = Message("Calculating fields changed")
ADDED = Message("Pilot added")
NAMED = Message("New name: {name}")
UNNAMED = Message("Name deleted")
REMOVED = Message("{name} removed")
CLEARED = Message("All flights cleared")
ADDED_FROM = Message("Flights added from {file}")
REPLACED_BY = Message("Flights replaced by {file}")

RESULT = Message("The head start")
FLY_FIRST = Message("{names}: tap at least one landing, and the head start shows here.")
STARTS_AHEAD = Plural("{name} starts {n} field ahead.", "{name} starts {n} fields ahead.")
NOBODY_AHEAD = Message("Nobody gets a head start.")
ALL_START_ALIKE = Message("Everybody starts in front of the start field.")
ON_THE_START_FIELD = Message("{name}: put your figure on the start field.")
COUNT_FIELDS = Message(
    "{name}: count {count} fields along the track, with the start field as the first, and put your figure there."
)
PRINTED_THERE = Message("The number printed on that field is {number}.")
OTHERS_START = Message("Everybody else starts in front of the start field.")
MADE_UP = Message("Made-up track!")
FOR_A_MADE_UP_TRACK = Message("This is for a made-up track, not for yours.")
TYPE_YOUR_BOARD = Message("Type in your board.")
PICTURE = Message("The track, with each figure where it starts")
PICTURE_MEANS = Message(
    "The track from the start field to the goal, with its printed numbers. Each row has ten fields."
)
IN_FRONT = Message("In front of the start field:")
START_FIELD = Message("Start", "of the track")
GOAL_FIELD = Message("Goal", "of the track")
HOW_SURE = Message("How sure is that?")
STILL_UNEVEN = Message("No start makes this race even: the best and the worst chance stay {gap} apart.")
SHORT_START = Plural("{name}: {n} field ahead", "{name}: {n} fields ahead")
SHORT_NONE = Message("{name}: no head start")
SHORT_RANGE = Message("{short} ({low} to {high})")
SHORT_UP_TO = Message("{short} (perhaps up to {high})")
SHORT_GUESS = Message("{short}, a first guess")
FLY_MORE = Message("This is a first guess. Its range shows once everybody has flown {fewest} times.")
RANGE_MEANS = Message("The dot is the head start. The bar shows where it may still move with more flights.")
ALL_ODDS = Message("Odds and report for this race")

FLIGHT_FILE = Message("Keep your flights")
KEPT = Message(
    "Your entries are saved in this browser only. Safari, and any browser on an iPhone or iPad, may delete them after "
    "a week without a visit. Download the flights to keep them."
)
EXPORT = Message("Download the flights")
NO_DOWNLOAD = Message("Nothing was downloaded")
NO_FLIGHTS = Message("There are no flights yet.")
IMPORT = Message("Load flights from a CSV file")
IMPORT_HINT = Message("Flights from several days can be added up.")
TEMPLATE = Message("Download a template")
CLEAR = Message("Clear all flights")

NOT_LOADED = Message("The file was not loaded")
TRY_TEMPLATE = Message("Your flights here are unchanged. The template is a table to fill in, which this page can read.")
ADD_OR_REPLACE = Message("Add the flights from {file}, or replace yours?")
ADD_FLIGHTS = Message("Add them")
REPLACE_FLIGHTS = Message("Replace mine")
CLOSE = Message("Close")
FLIGHTS = Message("Flights", "heading")
PILOT_COLUMN = Message("Pilot", "heading")
ON_THE_PAGE = Message("Flights here")
IN_THE_FILE = Message("In the file")
FLIGHTS_NOW = Message("Flights now")
TOO_MANY_TO_ADD = Message("Together that is more than 6 pilots. Untick some to add the others.")
HERE_ALREADY = Message("These flights may be here already. If so, adding them would count them twice.")
