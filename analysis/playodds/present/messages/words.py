"""Keys that any game may have, and values."""

from playodds.support.messages import Message

PLAYERS = Message("Players", "control")
TOYS = Message("Toys", "control")
NAMES = Message("Names")
FIRST = Message("Who begins")
HEAD_START = Message("Head start", "control")
SECONDS_PER_TURN = Message("Seconds for a turn")

YES = Message("yes", "value")
NO = Message("no", "value")
NONE = Message("none", "value")
EMPTY = Message("empty", "value")
# Translators: the unit may have any gender, so a digit will do.
ONE = Message("one {unit}")
FIELD = Message("{name}: {value}.")
CHANGED = Message("{name}: {before} → {value}.")
OF_SEAT = Message("{name} of {seat}")
ENTRY = Message("{name}, entry {number}")
GAINS = Message("{name}: {items} added.")
LOSES = Message("{name}: {items} taken out.")
TIMES = Message("{count} times {item}")
UNSEEN = Message("hidden", "value")
UNSEEN_ITEMS = Message("{count} hidden")
SECRET_PART = Message("{name} (secret)")
SECRET_SENTENCE = Message("Secret: {sentence}")
WHOLE_STATE = Message("State")
BAD_FIELDS = Message("The text {text} cannot be filled in with the fields {fields}. Give each field that it names.")
DESCRIBE_FAILS = Message("describe fails for {state} with {error}")

STRATEGIES = {
    "best": Message("best", "strategy"),
    "good": Message("good", "strategy"),
    "random": Message("random", "strategy"),
    "rollouts": Message("rollouts", "strategy"),
}
