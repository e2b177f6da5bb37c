"""What a fix does to ties and length."""

from playodds.support.messages import Message

TIES = Message("Ties go from {before} to {after} of games.")
TIES_STAY = Message("Ties stay at {after} of games.")
NO_TIES = Message("There are no ties, before or after.")
LENGTH = Message("The mean length goes from {before} to {after}.")
LENGTH_STAYS = Message("The mean length stays at {after}.")
LENGTH_IF_IT_ENDS = Message("The games that end take {before} on average now, and {after} with the change.")
LENGTH_THEN = Message("A game then takes {after} on average.")
TOO_LITTLE_TIME = Message("There was too little time to find a change that is sure to meet the goal.")
MORE_GAMES = Message("More simulated games may show a change that helps. Ask for them with --games.")
BEFORE_AND_AFTER = Message("{before} → {after}")
ANOTHER_GAME = Message("That makes it quite another game: {how}.")
BREACHES = {
    "more-ties": Message("far more ties"),
    "fewer-winners": Message("far more often no winner"),
    "less-fair": Message("far less fair"),
    "much-shorter": Message("under half as long"),
    "much-longer": Message("over twice as long"),
}
