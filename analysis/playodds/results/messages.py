"""What games, seats and endings are called, and other words that results hold in their fields."""

from playodds.support.messages import Message, Plural

VARIANT = Message("{name} (a variant of {title})")
HEADLINE = Message("{title}: {size}")
PLAYERS = Plural("{n} player", "{n} players")
TOYS = Plural("{n} toy", "{n} toys")
SEAT = Message("Seat {number}")
NAMED_SEAT = Message("Seat {number} ({name})")
TEAM = Message("Team {name}")
STRATEGY = Message("Strategy {name}")
TEAM_OF = Message("{name}: {seats}.")
TEAMS_ARE = Message("The game is played in teams. {teams}")
HIGHEST_SEAT_WINS = Message("The highest score of a single player wins for the team: partners do not add theirs up.")
RULES_AS_WRITTEN = Message("The rules are as written in the game's code.")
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
SEES_NO_PICK = Message("Where players choose at the same time, nobody sees a choice until all have chosen.")
# Translators: here and in the next one, {fields} are parts of a game's state, such as hands, dice or deck.
SEES_THEIR_OWN = Message("Each player sees only their own {fields}.")
NOBODY_SEES = Message("Nobody sees the {fields}.")
SEES_A_SECRET = Message("A secret roll or choice is seen only by the player who makes it.")
COUNTS_AND_SEES_THE_REST = Message("All can count what is covered, and see everything else on the table.")
SEES_THE_REST = Message("Everything else on the table is open to all.")
FOR_AN_ONLOOKER = Message(
    "The chances during a game are those for an onlooker who sees every secret. The players do not, so they may hope "
    "for longer."
)
REMEMBERS = Message("Best play remembers all that it has seen.")
FORGETS = Message("The players go by what they see at the moment, and remember no earlier turn.")
OTHERS_FORGET = Message("The other players go by what they see at the moment.")
OPEN_DECK = Message(
    "{place}: {deck} is open to all, and what is missing from it gives away {hands}. "
    "If it lies face down, mark it there: {name}=po.Hidden(...)."
)
HIDDEN_HANDS = Message(
    "{place}: each seat chooses from its entry of s.{name}, which is hidden even from that seat. "
    "If each sees its own, mark it there: {name}=po.Private(...)."
)
SEES_THE_SHUFFLE = Message(
    "Every strategy but random can see the order of what has been shuffled. "
    "If the real players cannot, these odds may not hold: draw each card with turn.deal when it is turned up."
)
SEES_A_CHOICE = Plural(
    "{seats} chooses knowing what another seat has just chosen in the same turn. "
    "If the real players choose at the same time, these odds do not hold.",
    "{seats} choose knowing what another seat has just chosen in the same turn. "
    "If the real players choose at the same time, these odds do not hold.",
)

ALL_EXACT = Message("Computed exactly.")
ALL_SIMULATED = Message("Simulated.")
PARTLY_SIMULATED = Message("Partly simulated, as marked.")
ILLUSTRATION = Message("Illustration only: the default {parts}.")

WINS_ALONE = Message("{seat} wins alone")
ALLIES_WIN = Message("{seats} win")
LOSES = Message("{seat} loses")
STILL_RUNNING = Plural("Still running after {n} turn", "Still running after {n} turns")
LASTS = Plural("Lasts {n} turn", "Lasts {n} turns")
LASTS_BETWEEN = Message("Lasts {first} to {last} turns")
SCORE_UP_TO = Message("{side} scores at most {most}")
EVENT = Message("Mean count of {name}")
