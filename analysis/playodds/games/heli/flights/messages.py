"""What is said about a flight file. Most refusals follow the file's name and a line, so they begin in lower case."""

from playodds.support.messages import Message, Plural

# The table
A_TABLE = Message("The table of flights")
NO_TEXT = Message("The flights are {value}; give the text of a CSV file.")
NO_HEADER = Message(
    "{source} has no header row with the columns pilot and landing (count and flight are optional), "
    "or with landing and a column for each pilot, separated by commas, semicolons or tabs."
)
NO_FLIGHTS = Message("{source} has no flights below its header. Add a row for each launch.")
TOO_MANY_CELLS = Message("{row} has more cells than the header. Check its separators and quotes.")
OPEN_QUOTE = Message("a quote is left open, and takes in the row {row}. Check its separators and quotes.")
NO_ROW = Message("this row cannot be split into cells. Check its separators and quotes.")

# Its columns
COLUMN_TWICE = Message("there are two columns named {column}. Keep one.")
NAMELESS_PILOT = Message("column {number} holds numbers, but has no heading. Give it its pilot's name.")
IGNORED = Message(
    "the column {heading} would be ignored. If it holds the {column}, name it {column}; if not, name it note."
)
NAMELESS_IGNORED = Message(
    "column {number}, which has no heading, would be ignored. "
    "If it holds the count, name it count; if not, name it note."
)

# Its rows
NO_PILOT = Message("the landing {landing} has no pilot. Give the pilot's name in every row.")
NO_LANDING = Message("the row of {name} has no landing. Give one, or remove the row if it is a total or a note.")
SEVENTH_PILOT = Message("{name} is a seventh pilot; a race has 2 to 6. Check the spelling.")
NO_NORMAL_FLIGHT = Message("the pilot {name} has no normal flight. Add one with a count above 0, or remove the pilot.")
NO_KIND = Message("flight is {value}; give {kinds}.")
THE_COUNT = Message("the count")
UNCLEAR_COUNT = Message("the count {value} could be thousands or a decimal. Write it without a mark.")

# How a file was read, where it could have meant something else
EMPTY_COUNTS = Plural(
    "{n} row of the flight file has an empty count, and counts as one launch. If it means none, write 0.",
    "{n} rows of the flight file have an empty count, and count as one launch each. If they mean none, write 0.",
)
NOT_A_PILOT = Message(
    "In the flight file, {name} is taken for a total, a running number or a note, and not for a pilot."
)
NOT_A_TOTAL = Message("In the flight file, {name} is taken for a pilot: its counts are not the sums of the others'.")

# Writing
NOT_COUNTS = Message("A flight file holds counts: give each pilot landings that are whole numbers.")
SAME_NAMES = Message("The pilots are {names}; give them different names.")
