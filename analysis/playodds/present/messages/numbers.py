"""Numbers with their units, and how a result was found."""

from playodds.support.messages import Message, Plural

PERCENT = Message("{number}%")
POINTS = Message("{number} percentage points")
RANGE = Message("{low} to {high}")

IN_NO_GAME = Message("in no game")
IN_ALMOST_NO_GAME = Message("in almost no game")
IN_SOME_GAMES = Message("in {games} of {out_of} games")
IN_ALMOST_EVERY_GAME = Message("in almost every game")
IN_EVERY_GAME = Message("in every game")

NEVER = Message("never", "mix")
NOW_AND_THEN = Message("now and then")
ONE_TIME_IN = Message("one time in {out_of}")
TIMES_IN = Message("{times} times in {out_of}")
HALF_THE_TIME = Message("half the time")
ABOUT = Message("about {often}")
ALMOST_ALWAYS = Message("almost always", "mix")
ALWAYS = Message("always", "mix")
COUNTS = {
    2: Message("two"),
    3: Message("three"),
    4: Message("four"),
    5: Message("five"),
    6: Message("six"),
    7: Message("seven"),
    8: Message("eight"),
    9: Message("nine"),
    10: Message("ten"),
    19: Message("nineteen"),
    20: Message("twenty"),
}

UNKNOWN = Message("unknown")
ENDLESS = Message("endless")
TURNS = Plural("{n} turn", "{n} turns")
MEAN_TURNS = Message("{number} turns")
MINUTES = Plural("{n} minute", "{n} minutes")
SECONDS = Plural("{n} second", "{n} seconds")
BROKEN_MINUTES = Message("{number} minutes")
UNDER = Message("under {minutes}")
TURNS_AND_MINUTES = Message("{turns} ({minutes})")

EXACT = Message("exact")
SIMULATED = Message("simulated")
SIMULATED_WITH = Plural("simulated, {n} game, seed {seed}", "simulated, {n} games, seed {seed}")
MARKED_SIMULATED = Message("{text} (simulated)")
ASSUMPTIONS = Message("Assumptions")
