"""The report's chapter on any game, and the one that compares several."""

from playodds.support.messages import Message, Plural

FAIR = Message("The game is fair: no seat is ahead by more than 1 game in 100.")
SEEMS_FAIR = Message("The game looks fair: the simulation shows no favoured seat.")
UNFAIR = Message("The seat matters.")
LENGTH = Message("A game takes about {duration}.")
LENGTH_IF_IT_ENDS = Message("As the rules are, a game that ends takes about {duration}.")
STUCK_BECAUSE = Plural("The cause is the rule {rules}.", "The cause is the rules {rules} together.")
ONLY_SOME_GET_STUCK = Message("It happens with {players} players, and not with {others}.")
WITH_RANDOM_CHOICES = Message("That is with random choices.")
VERDICT_CHANGES = Message("With good play (learned, not perfect) the verdict changes.")
VERDICT_STAYS = Message("With good play (learned, not perfect) the verdict stays.")
WITH_GOOD_PLAY = Message("With good play (learned, not perfect):")
TOO_FEW_TO_TELL = Message("These are too few games to tell whether the verdict changes.")
RANDOM_PLAY, GOOD_PLAY = Message("random play", "a row"), Message("good play", "a row")
RANDOM_AND_GOOD = Message("Random choices and good play")
FOR_BEGINNERS = Message("This is for children who still choose at random. Those who choose well may need other rules.")

TO_END = Message("So that every game ends")
TO_MAKE_IT_EASIER = Message("For an easier game")
TO_MAKE_IT_HARDER = Message("For a harder game")
TO_MAKE_IT_FAIR = Message("For a fair game with {players} players")
TO_MAKE_IT_FAIRER = Message("For a fairer game with {players} players")

AT_A_GLANCE = Message("Chances and length")
STUCK_STATES = Message("Where games get stuck")
STATE = Message("position")
OF_ALL_GAMES = Message("of all games")
THE_FIX = Message("The recommended change")
NO_FIX_NEEDED = Message("No rule needs to change.")
SCORE_NOT_JUDGED = Message(
    "The game is played for its score. Which score is right is a matter of taste, so no change is advised."
)
NO_FIX_FOUND = Message("No small change of the rules was found that helps.")
NOTHING_TO_TRY = Message("The game has no settings to vary, or is too large to try them.")
CHANGES_FINDING = Message("What each change does to the chances and the length.")
TEAM_RANGE = Message("The aim here is a game that is won in {least} to {most} of 100 games.")
HEAD_STARTS = Message("The head start")
CHANGES_TRIED = Message("The changes that were tried")
FOR_PLAYERS = Plural("These figures are for {n} player.", "These figures are for {n} players.")
BY_PLAYERS = Message("Each number of players")
CHOICES = Message("Luck against skill")
STRATEGIES = Message("Strategy against strategy")
EVENTS = Message("What happens in a game")
EVENT = Message("event")
PER_GAME = Message("in an average game")
PER_GAME_STUCK_TOO = Message("on average, counting the games that get stuck too")
FEELINGS = Message("How the game feels")
MEASURES = Message("Hope, leads and comebacks")

COMPARISON = Message("The variants compared")
COMPARISON_SHORT = Message("Compared")
FAIREST = Message("The fairest is {variant}: its best and worst seat are {gap} apart.")
EASIEST = Message("The easiest is {variant}: it is won {often}.")
QUICKEST = Message("The quickest is {variant}, with {duration} on average.")
NOT_ENDING = Message("The game may never end in {variants}.")

RULES_USED = Message("Does every rule come up?")
UNUSED_RULES = Plural(
    "Before you rely on this: {n} rule never came up in any game, which may be a mistake. See the details.",
    "Before you rely on this: {n} rules never came up in any game, which may be mistakes. See the details.",
)
WHAT_IS_COVERED = Message(
    "This looks at whole lines of the script, and leaves out strategies and guards. A line that is reached can still "
    "be wrong: compare the sample game with the rulebook."
)
