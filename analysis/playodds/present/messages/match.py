"""A game that is told turn by turn."""

from playodds.support.messages import Message, Plural

TITLES = {
    "any": Plural("{game}. A game with the seed {seed}.", "{game}. A game with the seed {seed}."),
    "longest": Plural(
        "{game}. The longest of {n} game, with the seed {seed}.",
        "{game}. The longest of {n} games, with the seed {seed}.",
    ),
    "shortest": Plural(
        "{game}. The shortest of {n} game, with the seed {seed}.",
        "{game}. The shortest of {n} games, with the seed {seed}.",
    ),
    "stuck": Plural(
        "{game}. A game that does not end, with the seed {seed}.",
        "{game}. The first of {n} games that does not end, with the seed {seed}.",
    ),
}
TITLE_WITHOUT_SEED = Message("{game}.")
START = Message("Start", "of a game")
HEADING = Message("Turn {number}: {seat}")
TURN = Message("turn", "column")
WHO = Message("who")
WHAT = Message("what happens")
EVERYBODY = Message("All", "players")
TOGETHER = Message("Together", "who has the turn")

# Translators: each of these stands under the name of the player whose turn it is.
LUCK = {
    "roll": Message("Rolls {result}."),
    "deal": Message("Draws {result}.", "a card"),
    "draw": Message("The draw gives {result}."),
    "shuffle": Message("Shuffles: {result}."),
}
LUCK_OF_SETUP = {"roll": Message("Rolled: {result}."), "deal": Message("Dealt: {result}.")}
CHOOSES = Message("Chooses {option}.")
OTHER_CHOOSES = Message("{seat} chooses {option}.")
CHOOSES_UNSEEN = Message("{seat} chooses in secret.")
CHOOSES_NAMED_UNSEEN = Message("{seat} chooses in secret ({name}).")
AT_THE_SAME_TIME = Message("At the same time, {picks}.")
PICK = Message("{seat} chooses {option}")
FORCED = Message("{option}, the only option")
SHOWN = Message("All are shown {value}.")
SHOWN_TO = Message("{seat} is shown {value}.")
NAMED_OPTION = Message("{option} ({name})")
EVENT = Message("Event: {event}.")
EVENT_AT = Message("{event} at {place}")
EVENT_TIMES = Message("{event} ({amount} times)")
SCORES = Plural("Scores {n} point, which makes {total}.", "Scores {n} points, which makes {total}.")
OTHER_SCORES = Plural("{seat} scores {n} point, which makes {total}.", "{seat} scores {n} points, which makes {total}.")
NOTHING_CHANGES = Message("Nothing changes.")
NOTHING_SEEN = Message("Nothing is seen to change.")
STEPS_LEFT_OUT = Plural("[{n} more step]", "[{n} more steps]")
TURNS_LEFT_OUT = Plural("{n} turn is left out here.", "{n} turns are left out here.")
HOW_TO_SEE_ALL = Message("To see every turn, add --all (in Python, use to_frame).")

WINS = Message("{side} wins after {turns}.")
SHARE_FIRST_PLACE = Message("{sides} share first place after {turns}.")
LOSES = Message("{side} loses after {turns}.")
WON = Message("The game is won after {turns}.")
LOST = Message("The game is lost after {turns}.")
OVER = Message("The game is over after {turns}.")
ALL_LOSE = Message("Everybody loses after {turns}.")
POINTS = Message("Points: {points}.")
POINTS_OF = Message("{side} has {points}")
STUCK = Message("The game is stuck after {turns}, and will never end.")
GOES_ROUND = Message(
    "The game seems stuck after {turns}. From there it only went round the same positions, until it was stopped "
    "after {limit}."
)
STOPPED = Message("The game was stopped after {limit}, without an end.")

SHARES = Message("The percentages are the chances to win after each turn.")
TIES = Message("Those who tie share a win.")
CHANCES_TO_LOSE = Message("The percentages are the chances to lose after each turn.")
CHANCE_TO_WIN = Message("The percentages are the chance to win after each turn.")
METHODS = {
    "exact": Message("They are exact."),
    "learned": Message("They are estimates, which the computer learned by playing itself."),
}
NO_CHANCES = Message("The chances after each turn are left out, since they would take long to work out.")
INSIST = Message("To wait for them, add --insist (in Python, insist=True).")
IF_YOU_PLAY_WELL = Message("They hold if you choose well from there on.")
SEES_ALL = Message("This is all that {seat} sees: nothing in this game is secret.")
SEES_ONLY = Message("This is only what {seat} sees, so chances are left out: they would rest on secrets.")
SECRETS_TOLD = Message("This tells everything, also what the players cannot see. That is marked as secret.")
FOR_ONE_SEAT = Message("For one player's view, add --seat (in Python, seat=).")
OF_AN_ONLOOKER = Message("They are those of an onlooker who sees every secret, and goes by the position alone.")
CHANCE_AXIS = Message("chance to win", "axis")
LOSE_AXIS = Message("chance to lose", "axis")
TURNS_AXIS = Message("turns played")
SCORE_AXIS = Message("score", "axis")
NOTHING_TO_PLOT = Message("This game has neither chances nor scores to draw.")

YOU = Message("{seat}, you")
YOU_ARE = Message("You play as {seats}.")
WHAT_NOW = Message("{seat}, what do you choose?")
WHICH_ONE = Message("{seat}, what do you choose ({name})?")
OTHERS_TOO = Message("The others choose at the same time.")
WORTHS = {
    "share": Message("Your chance to win with each option, if you go on choosing well ({method}):"),
    "lose": Message("Your chance to lose with each option, if you go on choosing well ({method}):"),
    "speed": Message("The turns still to go with each option, on average, if you go on choosing well ({method}):"),
    "points": Message("Your points still to come with each option, on average, if you go on choosing well ({method}):"),
}
METHOD_WORDS = {
    "exact": Message("exact", "worth"),
    "close": Message("close to exact"),
    "learned": Message("estimated from the computer's games against itself"),
}
MIX = Message("To be hard to predict, best play takes {options}.")
HOW_OFTEN = Message("{option} {often}")
MAY_NOT_END = Message("may not end")
NO_WORTHS = Message("What these options are worth cannot be worked out here.")
COSTLIEST = Message(
    "Your costliest choice came in turn {number}. You chose {taken}, but {best} would have been better."
)
COSTS = {
    "share": Message("Your chance to win was then {own}, in place of {other} ({method})."),
    "lose": Message("Your chance to lose was then {own}, in place of {other} ({method})."),
    "speed": Message("The turns still to go were then {own} on average, in place of {other} ({method})."),
    "points": Message("Your points still to come were then {own} on average, in place of {other} ({method})."),
}
POSITION_THEN = Message("This is how things stood: {state}")
FLAWLESS = Message("None of your choices could have been better ({method}).")

REPLAY = Message("{game}. {seat} plays from the given position.")
GOES_ON = Message("The turn of {seat} goes on.")
NEXT = Message("{seat} is next.")
ENDS = Message("The game ends. First place: {sides}.")
ENDS_WITH_LOSER = Message("The game ends, and {side} loses.")
ENDS_WITHOUT_WINNER = Message("The game ends, and everybody loses.")

SAMPLE = Message("One game, turn by turn")
SAMPLE_WHY = Message("Read it to see whether these are the rules that you meant. The figures hold only if they are.")
NO_SAMPLE = Message("None could be told.")
