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
# Translators: the unit may have any gender, so a digit will do.
ONE = Message("one {unit}")
FIELD = Message("{name}: {value}.")
DESCRIBE_FAILS = Message("describe fails for {state} with {error}")

STRATEGIES = {
    "best": Message("best", "strategy"),
    "random": Message("random", "strategy"),
    "rollouts": Message("rollouts", "strategy"),
}
