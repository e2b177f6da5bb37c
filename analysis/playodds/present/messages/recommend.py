"""Advice on the number of toys."""

from playodds.support.messages import Message, Plural

USE = Plural("Use {n} toy.", "Use {n} toys.")
NEAREST = Plural(
    "No count can meet the goal; {n} toy comes nearest.", "No count can meet the goal; {n} toys come nearest."
)
NEAREST_IN_TIME = Plural(
    "No count can meet the goal in the time; {n} toy comes nearest.",
    "No count can meet the goal in the time; {n} toys come nearest.",
)
FAIREST = Plural(
    "No count can meet the goal; the fairest game has {n} toy.",
    "No count can meet the goal; the fairest game has {n} toys.",
)
FAIREST_IN_TIME = Plural(
    "No count can meet the goal in the time; the fairest game has {n} toy.",
    "No count can meet the goal in the time; the fairest game has {n} toys.",
)
RULE_MISSES_GOAL = Plural(
    "The rulebook plays with {n} toy, which does not meet the goal.",
    "The rulebook plays with all {n} toys, which does not meet the goal.",
)
NONE_ENDS = Message("No count can be recommended: with these rules the game may never end.")
LENGTH_UNKNOWN = Message("No count can be recommended: how long the games take is beyond the budget.")
NONE_FITS = Message("No count fits into the time.")
SHORTEST = Plural("The shortest real game has {n} toy.", "The shortest real game has {n} toys.")

# What the advised count achieves, by goal.
EFFECT = {
    "nobody-loses": Message("Everybody ties, so that nobody loses, {often}."),
    "tie": Message("First place is shared {often}."),
    "winner": Message("One child wins alone {often}."),
    "fair": Message("The best seat gets {high} of the first places, the worst {low}."),
}
NEVER = {
    "nobody-loses": Message("It never happens that everybody ties."),
    "tie": Message("First place is never shared."),
    "winner": Message("No child ever wins alone."),
}
EVEN = Message("Every seat has the same chance to come first.")
# The same for another count.
WITH = {
    "nobody-loses": Plural("With {n} toy, nobody loses {often}.", "With {n} toys, nobody loses {often}."),
    "tie": Plural("With {n} toy, first place is shared {often}.", "With {n} toys, first place is shared {often}."),
    "winner": Plural("With {n} toy, one child wins alone {often}.", "With {n} toys, one child wins alone {often}."),
    "fair": Plural(
        "With {n} toy, the best seat gets {high} of the first places, the worst {low}.",
        "With {n} toys, the best seat gets {high} of the first places, the worst {low}.",
    ),
}
TAKES = Message("A game takes about {mean}, and 9 in 10 are over within {most}.")
TAKES_ON_AVERAGE = Message("A game takes about {mean}.")

BEST_IN_RANGE = Message("That is the best of the rulebook's {counts} toys.")
BEST_IN_RANGE_IN_TIME = Message("Of the rulebook's {counts} toys, that is the best count that fits the time.")
AS_THE_RULEBOOK = Plural("The rulebook plays with {n} toy.", "The rulebook plays with all {n} toys.")
OWN_RANGE = Message("This is a house rule: the rulebook says {counts} toys.")
RANGE_TOO_LONG = Message("This is a house rule: the rulebook's {counts} toys take too long.")
RANGE_MISSES_GOAL = Message("This is a house rule: the rulebook's {counts} toys do not meet the goal.")
RANGE_MISSES_GOAL_IN_TIME = Message(
    "This is a house rule: the rulebook's {counts} toys take too long or do not meet the goal."
)
NEEDS = Plural(
    "With {n} toy, it takes {minutes} until 9 games in 10 are over.",
    "With {n} toys, it takes {minutes} until 9 games in 10 are over.",
)
NO_RANGE = Message("The game gives no range of its own, so {counts} toys were tried.")
BEYOND_THE_BOX = Plural("The box holds only {n} toy.", "The box holds only {n} toys.")
AS_GOOD = Message("Other counts do as well: {counts}. Of these, {toys} is the fairest to all seats.")
AS_GOOD_AND_FAIR = Message("Other counts do as well: {counts}. They only need more toys.")
NEXT_BEST = Message("Next best: {sentence}")
QUICKER = Message("A shorter game is nearly as good.")
HOUSE_RULE = Message("A house rule does better.")
SOME_SIMULATED = Message("Some counts are simulated, so small differences may be luck.")

# One name for each measure, in tables, plots and the picker.
TOYS = Message("Toys")
MEASURES = {
    "nobody-loses": Message("Nobody loses"),
    "tie": Message("First place shared"),
    "winner": Message("One winner"),
    "fair": Message("Seat advantage"),
}
MEAN_MINUTES = Message("Minutes")
MOST_MINUTES = Message("9 in 10 within")
MEAN_TURNS = Message("Turns")
ADVANTAGE_MEANS = Message(
    "Seat advantage (the gap) is the best seat's share of first places less the worst seat's, in percentage points. "
    "A first place shared by two counts half."
)
RECOMMENDED = Message("recommended")
IS_HOUSE_RULE = Message("house rule")
TOO_LONG = Message("too long")
MAY_NOT_END = Message("may not end")
SIMULATED = Message("simulated")

ADVANTAGE_AXIS = Message("Seat advantage, percentage points")
IN_THE_RULEBOOK = Message("in the rulebook")
PLOT_LABEL = Message("{measure}, {players}")
