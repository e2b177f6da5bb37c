"""What a game feels like."""

from playodds.support.messages import Message, Plural

HOW_OFTEN = Message("how often, or on average")
NO_TOY = Message("Somebody ends with no toy")
COMEBACK = Message("Comeback from behind at half time")
MARGIN = Message("Winner's margin")
MARGIN_IN_TOYS = Message("Winner's margin, in toys")
MARGIN_IN_PLACES = Message("Winner's margin, in places")
LEAD_CHANGES = Message("Lead changes in a game")
KNOCK_OFFS = Message("Knock-offs of seat {number}")
HOPELESS = Message("Turns without hope for seat {number}")
TEAM_HOPELESS = Message("Turns without hope")
OPEN_TURNS = Message("Turns until the game is decided")
DECIDED_TURNS = Message("Turns after that")

STAYS_OPEN = Message("The game is usually decided after about {open} of its {turns}.")
OPEN_TO_THE_END = Message("The game usually stays open until its last turn.")
OPEN_ALL_THE_SAME = Message("Even so, the result is seldom sure before the last turn.")
DECIDED_AT_ONCE = Message("The game is as good as decided before it begins.")
LOPSIDED = Message("The game is lopsided from the start: it is won {often}.")
FAVOURITE = Plural(
    "{seats} is the clear favourite from the start, and comes first {often}.",
    "{seats} are the clear favourites from the start, and come first {often}.",
)
LIKELY_LOSER = Message("{seat} is the likely loser from the start, and loses {often}.")
HOPES_MEAN = Message(
    "A turn is without hope if the mover's chance is below 5%. A game counts as decided while one outcome is 90% sure."
)
TEAM_HOPES_MEAN = Message(
    "A turn is without hope if the chance to win is below 5%. A game counts as decided while winning or losing is at "
    "least 90% sure."
)
NOT_ALL_WON = Message("Games that nobody wins count too, until they end or get stuck.")
HOPES_EXACT = Message("The turns without hope and until the decision are exact.")
HOPES_ESTIMATED = Message(
    "The turns without hope and until the decision are estimates, from chances that were learned."
)
HOPES_TOO_LARGE = Message("Turns without hope are left out: they need the exact chances in every position.")
MOVER_UNKNOWN = Message("Turns without hope are left out: add mover(state) to say whose turn it is.")
NO_SCORES = Message("With scores(s), a number for each seat that says who leads, you also get comebacks and margins.")
HALF_TIME_TOYS = Plural("Half time is when {n} toy has been taken.", "Half time is when {n} toys have been taken.")
HALF_TIME_PLACE = Message("Half time is when the leader reaches place {half_time}.")
HALF_TIME_SCORE = Message("Half time is when the leader's score reaches {half_time}.")
INTERVALS = Message("Brackets give 95% intervals.")

SWINGS = Plural("How the chances swing in {n} sample game.", "How the chances swing in {n} sample games.")
SAMPLE_GAME = Message("game {number}")
TURN_AXIS = Message("turns played")
CHANCE_OF_SEAT = Message("chance of {seat}")
CHANCE_OF_TEAM = Message("chance to win")
MARGINS = Message("The winner's margin is {margin} on average.")
CHANCE = Message("chance")
ESTIMATED_SAMPLES_NOTE = Message("The chances are learned estimates; the games shown are random examples.")
SAMPLES_NOTE = Message("The chances are exact; the games shown are random examples.")
