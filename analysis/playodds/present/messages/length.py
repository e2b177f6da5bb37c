"""A game's length, shown on its own."""

from playodds.support.messages import Message, Plural

TITLE = Message("Mean length: {turns}. {note}")
GAMES = Message("games", "heading")
OVER_BY_TURN = Message("are over by turn")

HALF_AND_MOST = Message("Half of all games are over within {half}, and 9 in 10 within {most}.")
ALWAYS = Message("Every game takes {duration}.")
ON_AVERAGE = Message("A game takes {turns} on average.")
DOES_NOT_END = Message("These are the games that end. There is no end {how_often}.")

MEAN = Message("mean: {turns}")
TURNS = Message("turns", "axis")
CHANCE = Plural("chance per turn", "chance per {n} turns")
MOST_ARE_OVER = Message("9 in 10\nare over")
NOTHING_TO_SHOW = Message("No length to show")
