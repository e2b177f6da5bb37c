"""The words of the two chapters, the picker and the card. `{players}` is 2, 3 or 4."""

from playodds.support.messages import Message, Plural

BOX = Message("Hopp und Hui!")
HOPP_TODDLERS = Message("Hopp: toddlers")
HOPP_OLDER = Message("Hopp: older children")
TODDLERS = Message("Toddlers")
OLDER_CHILDREN = Message("Older children")
CHILDREN = Plural("{n} child", "{n} children")
CHILDREN_HEADING = Message("Children")
MINUTES_ON_AVERAGE = Message("Minutes, on average")
MAY_NOT_END = Message("With these rules the game may never end.")
UNSOLVED = Message("too large to solve")

# Is it fair?
GRADES = {"fair": Message("Fair."), "nearly": Message("Nearly fair."), "unfair": Message("Not fair.")}
BEGINNER_OF_TWO_AHEAD = Message("The youngest begins and gets {high} of the wins, the other child {low}.")
BEGINNER_AHEAD = Message(
    "Of {players} children, the youngest begins and gets {high} of the wins, the unluckiest seat {low}."
)
NAMED_BEGINNER_AHEAD = Message("{name} begins and gets {high} of the wins, the unluckiest seat {low}.")
SEAT_AHEAD = Message("Of {players} children, the best seat gets {high} of the wins, the worst {low}.")
NO_SEAT_AHEAD = Plural("Fair: with {n} child, no seat is ahead.", "Fair: with {n} children, no seat is ahead.")
IN_SHORT = Message("For {players} children, use {winner} toys to get one winner, or {nobody} if they find losing hard.")

# The picker
HOW_MANY_TOYS = Message("Hopp und Hui!: how many toys?")
HOW_MANY = Message("How many toys?")
VARIANT = Message("Variant")
WHAT_MATTERS = Message("What matters")
FAIR_SEATS = Message("Fair seats")
TIME = Message("Time you have")
NO_LIMIT = Message("No limit")
HOUSE_RULE = Message("House rule")
NO_ADVICE = Message("No count fits")
NOT_POSSIBLE = Message("Not possible")
COMPARE_COUNTS = Message("Compare toy counts")
SHARES_WITH = Plural("Share of first places by seat, {n} toy", "Share of first places by seat, {n} toys")
COUNT_IN_RULEBOOK = Plural("{n} toy is what the rulebook says.", "{n} toys follow the rulebook.")
COUNT_IS_HOUSE_RULE = Plural("{n} toy is a house rule.", "{n} toys are a house rule.")
ALL_THE_ADVICE = Message("All the advice, as tables")
GAME_AND_CHILDREN = Message("{title}: {children}")
HOUSE_RULE_TOYS = Plural("{n} toy (house rule)", "{n} toys (house rule)")
CELL = Message("{value} of games, about {minutes} min")
CELL_QUICKER = Message("(or {toys}, about {minutes} min)")
CELL_WITH_BOUND = Message("{toys}: 9 in 10 within {minutes}")
CELL_FOR_FAIRNESS = Message("seat advantage {value}, about {minutes} min")
ADVICE_TABLES_NOTE = Message(
    "A count fits the time if 9 games in 10 are over by then. The minutes shown are averages. Seat advantage is in "
    "percentage points. A house rule is a count that the rulebook does not give."
)

# The toddlers' card
YOUNGEST_BEGINS = Message("The youngest child begins.")
FAIRER_START = Message("A fairer start, in turn order")
GROUND = Message("ground")
ALL_ON_THE_GROUND = Message("all on the ground")
WITHOUT_A_HEAD_START = Message("Each start suits the numbers of toys in its row. The figures are for games without it.")

# Every toy count
EVERY_COUNT = Message("Every toy count")
EVERY_COUNT_FINDING = Message("Ties, seats and minutes with 1 to 20 toys.")
TABLE_FOR = Plural("The numbers for {n} child", "The numbers for {n} children")
TWO_KINDS_OF_TIE = Message(
    "A tie can mean two things. First place is shared when two or more children have the most toys. "
    "Nobody loses only when all children have equally many."
)
OF_THESE_NOBODY = Message("Of these: nobody loses")
ALWAYS_NOBODY = Message("First place shared, so nobody loses")
OF_100_GAMES = Message("Out of 100 games")
TIES_IN_RANGE = Message(
    "{players} children: of the rulebook's counts, {most} toys give a shared first place most often ({often}), "
    "and {least} least often ({seldom})."
)
TIES_ALIKE = Message(
    "{players} children: each of the rulebook's counts gives a shared first place in {often} of games."
)
TIES_BESIDE_THE_RULE = Message(
    "{players} children: first place is shared in {seldom} of games with all {least} toys, "
    "and most often with {most} ({often})."
)
NO_TIES_BY_THE_RULE = Message(
    "{players} children: first place is never shared with all {least} toys, and most often with {most} ({often})."
)
TIES_ALT = Message("Bar chart of ties for each toy count. {finding}")
SIMULATED_COUNTS = Message("Simulated for {counts} toys, and otherwise computed exactly.")
EACH_TOY_ADDS = Message("With {players} children, each toy adds about {minutes} minutes.")
LENGTH_ALT = Message("Line chart of the average minutes for each toy count. {finding}")

# The rulebook
RULEBOOK_RIGHT = Message("The rulebook's advice on the number of toys holds.")
RULEBOOK_HALF_RIGHT = Message(
    "The rulebook is half right: among 3 or 4 children, toys that share out evenly let everybody finish level, "
    "but make ties no more common."
)
RULEBOOK_WRONG = Message("With this setup, some of the rulebook's advice on the number of toys does not hold.")
RULEBOOK_UNTESTED = Message("With this setup, the rulebook's advice on the number of toys cannot be tested.")
RULEBOOK_ALT = Message("Bar chart of ties for the rulebook's toy counts, with the divisible counts marked. {finding}")
RULEBOOK_COUNTS = Message("Toys, as the rulebook advises")
DIVISIBLE = Message("Toys can be shared evenly")
IS_THE_RULEBOOK_RIGHT = Message("Is the rulebook right?")
CLAIMS_THAT_HOLD = Plural("{n} of {claims} claims holds.", "{n} of {claims} claims hold.")
RULEBOOK_TESTED = Message("The rulebook's advice, tested")
RULEBOOK_NUMBERS = Message("The numbers behind each verdict")
RULEBOOK_SAYS = Message("The advice")
VERDICT = Message("Verdict")
CLAIMS = {
    "even-ties": Message("Two children tie more often with 6 or 8 toys."),
    "seven-decides": Message("Two children with 7 toys have one winner."),
    "divisible-shares": Message("If 3 or 4 children can share the toys evenly, first place is shared more often."),
    "divisible-all-tie": Message("If 3 or 4 children can share the toys evenly, it is likelier that nobody loses."),
    "more-is-longer": Message("More toys make a longer game."),
}
VERDICTS = {
    "holds": Message("Holds"),
    "partly holds": Message("Partly holds"),
    "does not hold": Message("Does not hold"),
    "cannot be tested": Message("Cannot be tested"),
}
EVEN_EVIDENCE = Message("They tie in {divisible} of games, against {others} with 7.")
DIVISIBLE_EVIDENCE = Message("{players} children: {divisible} of games, against {others} with other counts.")
CORRECTED_WORDING = Message("A corrected wording for the rulebook")
PUT_OUT = Message("{players} players: use {counts} toys.")
NEARLY_AS_WELL = Plural(
    "{n} toy does nearly as well (about {minutes}).", "{n} toys do nearly as well (about {minutes})."
)
WORDING = {
    "winner": Message("With {toys}, one child wins alone {often} (about {minutes})."),
    "nobody-loses": Message("For children who find losing hard, use {toys}: all tie {often} (about {minutes})."),
}

# The seats
DOES_THE_SEAT_MATTER = Message("Does the seat matter?")
WIDEST_GAP = Message("With the rulebook's toy counts, the largest seat advantage is {gap}.")
WIDEST_GAP_FOR = Message("{players} children: with the rulebook's toy counts, the largest seat advantage is {gap}.")
SHARE_OF_FIRST_PLACES = Message("Share of first places")
SEATS_ALT = Message("Line chart of each seat's share of first places for each toy count. {finding}")
FAIREST_STARTS = Message("The fairest head starts, with the same slide and die")
STEPS_BY_SEAT = Message("Starting steps, by seat (0 is the ground)")
ADVANTAGE_BEFORE = Message("Seat advantage before")
ADVANTAGE_AFTER = Message("Seat advantage after")

# The smallest fix
SMALLEST_FIX = Message("The smallest change that brings the seat advantage under one percentage point")
THE_CHANGE = Message("Change")
CHANGES = {
    "steps": Message("Steps on the slide: {value}."),
    "pip_die": Message("The die shows {value}."),
}
NO_CHANGE = Message("Keep the rules as they are.")
NO_FIX = Message("No change is enough. This helps:")
NONE_HELPS = Message("No change is enough, and none does clearly better.")
TIES_IN_PERCENT = Message("Ties in 100 games")
FIXES_TRIED = Message(
    "Every start was tried, alone and with one other change: {steps} steps, or one of {dice} dice. "
    "Seat 1 begins, and step 0 is the ground."
)

# Other readings of the rules
OTHER_READINGS = Message("What if the rules are read differently?")
HOW_READINGS_ARE_TRIED = Message("One rule is changed at a time, and the advice is worked out again.")
TODDLER_READINGS = Message(
    "The rulebook does not give the die's faces, and another edition lets a piece skip an occupied step. "
    "Shorter and longer slides are shown for comparison."
)
OLDER_READINGS = Message(
    "The rulebook does not give the dice's faces or the number of colours, and does not say how toys are picked or "
    "exactly how the arrow works. It always plays with all the toys, so only the house rule can change. "
    "With five colours of four toys each, no set of five is possible."
)
READINGS_RECOUNT = Message("For {players} children, these readings would change the advised toy count: {readings}.")
READINGS_RECOUNT_HOUSE = Message("For {players} children, these readings would change the house rule: {readings}.")
READINGS_KEEP_COUNTS = Message("For {players} children, no other reading that was tried changes the advised toy count.")
READING_FOR_GOALS = Message("{reading} (if what matters is {goals})")
READINGS_MOVE = Message("Ties, seats or length would change a lot with: {readings}.")
READINGS_IDLE = Message("Little would change with: {readings}.")
READINGS_WIDEN = Message("Seat advantage can grow from {before} to {after} ({players} children, {reading}).")
IF_READ_DIFFERENTLY = Message("The assumptions, and which of them matter")
READINGS = {
    "pips-1-3": Message("a pip die with 1 to 3"),
    "pips-1-2": Message("a pip die with only 1 and 2"),
    "pips-1-6": Message("a pip die with 1 to 6"),
    "knock": Message("knocking a piece off"),
    "skip": Message("skipping an occupied step"),
    "steps-4": Message("4 steps"),
    "steps-6": Message("6 steps"),
    "steps-7": Message("7 steps"),
    "numbers-to-4": Message("a number die up to 4"),
    "numbers-to-3": Message("a number die up to 3"),
    "arrow-compulsory": Message("a compulsory arrow"),
    "arrow-optional": Message("an optional arrow"),
    "swap-all": Message("swaps with the ground too"),
    "swap-on-slide": Message("swaps on the slide only"),
    "swap-leader": Message("swapping with the highest piece"),
    "swap-random": Message("swapping with any piece"),
    "colours-4": Message("four colours"),
    "colours-5": Message("five colours"),
    "collector": Message("collecting one colour"),
    "blind": Message("drawing blind"),
    "blocker": Message("spoiling the others' sets"),
}
READING = Message("Reading")
THE_ADVICE = Message("Toys to advise")
READINGS_WITH = Message("Other rules for {size}")
AS_SET_UP = Plural("As set up, {n} child", "As set up, {n} children")
SAME_ADVICE = Message("The same.")
NEW_COUNT = {
    "winner": Message("One winner: {toys}."),
    "nobody-loses": Message("Nobody loses: {toys}."),
    "fair": Message("Fair seats: {toys}."),
}
NO_COUNT_FOR = {
    "winner": Message("One winner: none will do."),
    "nobody-loses": Message("Nobody loses: none will do."),
    "fair": Message("Fair seats: none will do."),
}

# How older children pick their toys
ALL_TOYS = Message("Use all {toys} toys. A game takes about {minutes}, depending on how the children pick them.")
ALL_TOYS_IN_ANY_STYLE = Message("Use all {toys} toys. A game takes about {minutes}.")
OTHER_TOYS = Plural(
    "With {n} toy a game takes about {as_set_up}, and with the rulebook's {toys} about {minutes}.",
    "With {n} toys a game takes about {as_set_up}, and with the rulebook's {toys} about {minutes}.",
)
CARD_ALL_TOYS = Message("Use all {toys} toys. {beginner} How the children pick toys matters:")
A_GAME_TAKES = Message("A game takes about")
WINNER_BY_STYLE = Message("One winner, with all {toys} toys")
OLDER_HOUSE_RULE = Plural(
    "House rule for {players} children who find losing hard: with {n} toy, all tie {often} (about {minutes}).",
    "House rule for {players} children who find losing hard: with {n} toys, all tie {often} (about {minutes}).",
)
LUCK_AND_SKILL = Message("Luck or skill?")
STYLES = {
    "blind": Message("Blind"),
    "collector": Message("Collector"),
    "blocker": Message("Spoiler"),
    "best": Message("Perfect"),
}
STYLE_MEANINGS = {
    "blind": Message("Blind: draws toys without looking."),
    "collector": Message("Collector: takes the colour they hold most of, while it can still make a set."),
    "blocker": Message("Spoiler: takes the colours that others need, unless they can finish their own set."),
    "best": Message("Perfect: takes whatever gives them the best chance."),
}
ALL = {
    "blind": Message("All draw blind"),
    "collector": Message("All collect one colour"),
    "blocker": Message("All spoil each other's sets"),
}
BOTH = {
    "blind": Message("Both draw blind"),
    "collector": Message("Both collect one colour"),
    "blocker": Message("Both spoil sets"),
    "best": Message("Both pick perfectly"),
}
AGAINST = {
    "blind": Message("Against blind drawing"),
    "collector": Message("Against a collector"),
    "blocker": Message("Against a spoiler"),
}
SEAT_1_AGAINST = Message("Seat 1 against")
DUELS = Message("Seat 1's share of first places, between two children")
SKILL = Message(
    "Between two children, one who picks perfectly gets {chances} of the first places, "
    "depending on how the other picks."
)
SKILL_UNKNOWN = Message("Perfect picking is too large to solve for this setup.")
SKILL_ALT = Message("Bar chart of a perfect player's share against each style. {finding}")
PERFECT_SHARE = Message("Perfect player's share of first places")
LUCK_ALONE = Message("Luck alone")
BOTH_SEATS = Message("Averaged over both seats.")
BY_A_SET = Message("Won by a set")
BY_MOST_TOYS = Message("Won by most toys")
HOW_GAMES_END = Message("How games end")
ENDINGS = Message("Between two children, a set decides {chances} of games, depending on how they pick their toys.")
ENDINGS_ALT = Message("Stacked bars of how games end in each picking style. {finding}")
LENGTHS = Message("Between two children, a game takes about {minutes}, depending on how they pick their toys.")
LENGTHS_ALT = Message("Bar chart of the average minutes in each picking style. {finding}")

STEPS_THAT_MATTER = Message("The slide, step by step")
MOST_KNOCK_OFFS = Message("An average game has {total} knock-offs, most often on step {step}: {part} of them.")
MOST_LANDINGS = Message("An average game has {total} climbs, which end most often on step {step}: {part} of them.")
KNOCK_OFFS_MAP = Message("How often a Pliplom is knocked off each step")
LANDINGS_MAP = Message("How often a climb ends on each step")
