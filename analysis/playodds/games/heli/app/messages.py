"""The words of the family's page."""

from playodds.games.heli.messages import SPOTS as SPOT_NAMES
from playodds.games.heli.pilots import COLOURS
from playodds.games.heli.words import MISSES as MISSES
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
PILOTS_HINT = Message("In the order in which you sit. The youngest begins.")
PILOT = Message("Pilot {number}")
YOUNGEST = Message("youngest")
IS_YOUNGEST = Message("{name} is the youngest")
ADD_PILOT = Message("Add a pilot")
REMOVE_PILOT = Message("Remove {name}")
SAME_NAME = Message("Two pilots are called {name}. Give them different names.")

LANDINGS = Message("3. Tap each landing")
LANDINGS_HINT = Message("Every launch counts, a second try too.")
WHO_FLIES = Message("Who is flying")
COLOUR_NAMES = {colour: SPOT_NAMES[colour] for colour in COLOURS}
NOTED = Message("{name}: {spot}")
UNDO = Message("Undo")
UNDONE = Message("Undone: {what}")

RESULT = Message("The head start")
FLY_FIRST = Message("{names}: tap at least one landing, and the head start shows here.")
STARTS_ON = Message("{name} starts on field {field}.")
ALL_START_ALIKE = Message("Everybody starts in front of the start field.")
OTHERS_START = Message("Count the fields from the start field. Everybody else starts in front of it.")
STILL_UNEVEN = Message("No start makes this race even: the best and the worst chance stay {gap} apart.")
SHORT_RANGE = Message("{name}: field {field} ({low} to {high})")
SHORT_GUESS = Message("{name}: field {field}, a first guess")
FLY_MORE = Message("This is a first guess. Its range shows once everybody has flown {fewest} times.")
SHORT_START = Message("{name}: field {field}")
RANGE_MEANS = Message("The dot is the head start. The bar shows where it may still move with more flights.")

FLIGHT_FILE = Message("Flights as a file")
EXPORT = Message("Download the flights")
NO_FLIGHTS = Message("There are no flights yet.")
IMPORT = Message("Load flights from a CSV file")
IMPORTED = Message("flights loaded from {name}")
CLEAR = Message("Clear all flights")
CLEARED = Message("all flights cleared")
REMOVED = Message("{name} removed")
ALL_ODDS = Message("Odds and report for this race")
