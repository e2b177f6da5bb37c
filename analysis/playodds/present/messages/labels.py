"""What games, seats and endings are called."""

from playodds.support.messages import Message, Plural

VARIANT = Message("{name} (a variant of {title})")
HEADLINE = Message("{title}: {size}")
PLAYERS = Plural("{n} player", "{n} players")
TOYS = Plural("{n} toy", "{n} toys")
SEAT = Message("Seat {number}")
NAMED_SEAT = Message("Seat {number} ({name})")
RULES_AS_WRITTEN = Message("The rules are as written in {method}.")
KEY = Message("key")
VALUE = Message("value")

TIE = Message("Tie")
ALL_TIE = Message("Everybody ties")
NO_WINNER = Message("Everybody loses")
SET_WIN = Message("Won by a set")

ALWAYS_MOVES = Message("Wherever the rulebook says that a player may move or take, they do.")
PACE = Message("A turn takes {seconds} seconds.")
QUOTED = Message("“{text}”")

SEES_THE_STATE = Message("Players who choose well see the whole state of the game. No card or die is hidden from them.")
SEES_A_CHOICE = Plural(
    "{seats} chooses knowing what another seat has just chosen in the same turn. "
    "If the real players choose at the same time, these odds do not hold.",
    "{seats} choose knowing what another seat has just chosen in the same turn. "
    "If the real players choose at the same time, these odds do not hold.",
)
