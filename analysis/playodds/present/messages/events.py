"""Events, place by place."""

from playodds.support.messages import Message

EVENT_AT = Message("{event} at {at}")
MEAN = Message("per game")
PER_TURN = Message("per turn")
CHANCE = Message("at least once")
SWING = Message("swing")
SIMULATED_COLUMN = Message("{column}*")
ALL_PLACES = Message("{event}, all places")
BY_PLACE = Message("Events, place by place")
MAP_OF = Message("“{event}”, place by place")
WHAT_MATTERS = Message("The places that come up most, and those that matter most.")

SCALES = {
    "mean": Message("on average in a game"),
    "per_turn": Message("on average in a turn"),
    "chance": Message("chance of at least once in a game"),
    "swing": Message("change of the mover's share, in percentage points"),
}

HIGHEST = {
    "mean": Message("The count of “{event}” is highest at {places} ({amount} a game)"),
    "per_turn": Message("The count of “{event}” is highest at {places} ({amount} a turn)"),
    "chance": Message("“{event}” is most likely at {places} (in {amount} of games)"),
}
ONLY_AT = Message("“{event}” is counted only at {place} ({scale}: {value}).")
EQUALLY_LIKELY = Message("“{event}” is equally likely at all its places")
NO_SWING_OF = Message("At no place does “{event}” make the mover's chances rise or fall")
EVERYWHERE = Message("The count of “{event}” is the same at all its places")
HELPS = Message("the mover's chances rise most at {places} ({points} percentage points)")
HELPS_ON_THE_WAY = Message(
    "apart from where the game ends, the mover's chances rise most at {places} ({points} percentage points)"
)
HURTS = Message("they fall most at {places} ({points})")
ONLY_HURTS = Message("the mover's chances fall most at {places} ({points} percentage points)")
OTHER_PLACES = Message("{count} other places")

SOME_ROWS = Message("The table shows {shown} of {count} rows: those that matter most.")
ALL_ROWS = Message(
    "--csv has them all (in Python, to_frame()), and --plot FILE draws the heat map (in Python, plot())."
)
TURN_ENDS_MEANS = Message(
    "“Turn ends” counts each turn but the last, by the mover's place or score after it, even if that has not changed."
)
SWING_MEANS = Message(
    "The swing is how much the mover's share changes, in percentage points, over a turn in which the event happens."
)
TEAM_SWING_MEANS = Message(
    "The swing is how much the share of the mover's team changes, in percentage points, over a turn in which the "
    "event happens."
)
NO_SWING = Message(
    "On average, a turn with any of these events leaves the mover's chances as they are: every swing is 0."
)
SWING_UNKNOWN = Message("The swing is not known: it needs the exact chances in every position.")
CHANCE_SIMULATED = Message("* Only this column is not exact: {method}.")
FOR_EVER = Message("What goes on for ever has no mean for a game. Its number per turn is the long-run rate.")
GETS_STUCK = Message("The game gets stuck {often}. Turns after that do not count toward the numbers per turn.")
SOME_STOPPED = Message(
    "{part} of the games were stopped without an end, after {turns} at the most. The numbers per game are for those "
    "that ended."
)
ALL_STOPPED = Message(
    "No game ended within {turns}, so there are no numbers per game. Those per turn are the rates over that time."
)
ON_LAYOUT = Message("The heat map follows the game's layout.")
NOT_IN_LAYOUT = Message("Places that it lacks stand below it.")

UNKNOWN_EVENT = Message("{given} is no event of this game.{suggestion} Give {known}.")
UNKNOWN_COLUMN = Message("{given} is no column of the heat map. Give {known}.")
NOT_KNOWN = Message("The column {column} is not known for this game. Give {known}.")
