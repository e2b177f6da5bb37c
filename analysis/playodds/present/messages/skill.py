"""Luck against skill."""

from playodds.support.messages import Message

ALL_LUCK = Message("This game is all luck: it has no choices to make.")
CHOICES_IDLE = Message("The choices in this game make no difference.")
ONLY_GUESSING = Message("No way of choosing does better than luck against players who choose at random.")
BEST_AMONG_RANDOM = Message(
    "A player who always chooses well comes first {often} against players who choose at random. "
    "Luck alone would do so {luck}."
)
TEAM = Message("With good choices the game is won {often}, and with random ones {luck}.")
ONE_IN_A_TEAM = Message("If one player chooses well the game is won {often}, and if all choose at random {luck}.")
AMOUNTS = Message("Good choices come to {skill} on average, and random ones to {luck}.")
AMOUNTS_AMONG_RANDOM = Message(
    "Among players who choose at random, good choices come to {skill} on average, and random ones to {luck}."
)
AMOUNT_OF_CHILD = Message("A child who chooses well {level} of the time comes to {amount}.")
SCORE_TABLE = Message("The table gives the mean score.")
TURNS_TABLE = Message("The table gives the mean number of turns.")
ERROR_OF_MEANS = Message("The means are known to within {error}, at 95%.")
MEAN_TURNS = Message("turns, on average")
STYLE_FOR_BEST = Message("Best play cannot be worked out here, so the simple way to play “{name}” stands in for it.")
MAY_MATTER_MORE = Message("So skill may matter even more than this.")
CHILD = Message(
    "A child who begins, and chooses well {level} of the time, comes first {often} against those who always do."
)
CHILD_AT_RANDOM = Message(
    "A child who begins, and chooses at random, comes first {often} against those who choose well."
)
TEAM_OF_CHILDREN = Message("Children who choose well {level} of the time win {often}.")
HEAD_START = Message("With a head start, that child comes first {often}. {starts}")
NEEDS_NO_HEAD_START = Message("That child needs no head start.")
NO_HEAD_START = Message("No head start makes that more even.")
TABLE = Message("The table gives one seat's share of first places, averaged over the seats.")
TEAM_TABLE = Message("The table gives the chance to win.")
ERROR = Message("The shares are known to within {error}, at 95%.")

ONE_AGAINST = Message("one seat, against")
ONE_WITH = Message("one player, together with")
STRATEGY = Message("strategy")
CHANCE_TO_WIN = Message("chance to win")
LEFT_OUT = Message("left out")
LEVEL_AXIS = Message("how often the child chooses well")
SHARE_AXIS = Message("chance of first place")
THE_CHILD = Message("the child")
EVEN = Message("an even game")
CURVE = Message("As a child learns, its chance rises from {least} to {most}.")
LUCK = Message("luck alone")
GOOD_CHOICES = Message("good choices")
