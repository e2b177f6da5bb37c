"""The words of Heli Hopper's chapter and card."""

from playodds.support.messages import Message, Plural

# For a parent.
SKILL_DECIDES = Message(
    "Skill matters more than the seat: a child who hits {child} of 100 launches wins {often} "
    "against a parent who hits {parent}."
)
CHILD_STILL_WINS = Message("A child who hits {child} of 100 launches wins {often} against a parent who hits {parent}.")
CHILD_STARTS = Plural(
    "A fair head start for that child is place {place}, on a track of {n} field.",
    "A fair head start for that child is place {place}, on a track of {n} fields.",
)
PILOTS_START = Plural(
    "A fair head start on this track of {n} field: {starts}.",
    "A fair head start on this track of {n} fields: {starts}.",
)
PILOT_ON_PLACE = Message("{seat} on place {place}")
NO_HEAD_START_HELPS = Message("No head start makes the race more even than starting together.")
AS_FLOWN = Message("If all land as in their test flights: {wins}")
AMONG_EQUALS = Message("Among equal pilots: {wins}")
LASTS = Message("A race takes about {minutes}.")
CHILD_IS_MADE_UP = Message("The child is made up, so fly a test before you trust the place.")

# The head start.
FAIR_HEAD_START = Message("A fair head start")
YOUNGEST_BEGINS = Message("The youngest player begins.")
FOR_CHILDREN = Plural(
    "A made-up child, who begins, against a parent, on a track of {n} field",
    "A made-up child, who begins, against a parent, on a track of {n} fields",
)
FOR_PILOTS = Plural("These pilots, on a track of {n} field", "These pilots, on a track of {n} fields")
FOR_EQUALS = Plural("Equal pilots, on a track of {n} field", "Equal pilots, on a track of {n} fields")
CHILD_HITS = Message("the child hits, in 100 launches")
HITS = Message("hits in 100 launches")
WINS_WITHOUT = Message("wins without a head start")
WINS_NOW = Message("wins as set up")
STARTS_ON = Message("starts on place")
WINS_THEN = Message("wins then")
PARENT_HITS = Message("The parent hits in {hits} of 100 launches.")
HIT_MEANS = Message("A hit is a landing on a calculating spot or a colour. Place 1 is the start field.")
NOT_SMOOTH = Message("A curve need not rise smoothly: the number under the figure counts as well as its place.")
CHILD_CURVE = Message("A made-up child with {hits} hits in 100 launches is level with the parent from place {place}")
CURVE = Message("Chances at each head start")
FLY_A_TEST = Message("For your own family, count 30 launches of each pilot, and enter them in the playodds app.")

HOW_SURE = Message("How sure are the test flights?")

# Readings.
READINGS = Message("Where the rulebook can be read another way")
READING = Message("other reading")
FAIR_START = Message("fair start")
WINS_FROM_ADVISED = Message("{seat} wins from the advised start")
CHANGES_ADVICE = Message("changes the advice")
YES = Message("yes")
NO = Message("no")
NO_HEAD_START = Message("Nobody gets a head start")
AS_ADVISED = Message("none: as advised")
NOT_SOLVED = Message("not solved")
MAY_NOT_END = Message("may not end")
OTHER_READINGS = {
    ("overshoot", "stays"): Message("the goal must be reached exactly"),
    ("overshoot", "wins"): Message("passing the goal wins"),
    ("white_helps", "last-seat"): Message("white helps the last seat"),
    ("white_helps", "furthest-behind"): Message("white helps whoever is furthest behind"),
    ("action_retries", "some"): Message("some actions have a second try"),
    ("action_retries", "all"): Message("every action has a second try"),
    ("action_retries", "none"): Message("no action has a second try"),
}
HARD_MISSES = Message("harder flights miss {factor} times as often")
HARD_AS_EASY = Message("harder flights miss no more often")
OTHER_BEGINS = Message("{seat} begins instead")
WITH_START = Message("{reading} ({start})")
READINGS_THAT_MATTER = Message("These other readings would change the head start: {readings}.")
OTHERS_DO_NOT = Plural("The {n} other that was tried would not.", "The {n} others that were tried would not.")
NO_READING_MATTERS = Plural(
    "The {n} other reading that was tried would not change the head start.",
    "None of the {n} other readings that were tried would change the head start.",
)
NOTICEABLE_MEANS = Message(
    "Where the fair start is not solved, the advice counts as changed if a chance moves by {points}."
)

# Numbers of players.
BY_PLAYERS = Message("From 2 to 6 players")
EQUAL_PILOTS = Message("Equal pilots")
WINS_BY_SEAT = Message("wins, by seat")
GAP = Message("gap, percentage points")
TURNS = Message("turns, on average")
SEATS_APART = Message("Among equal pilots, the best and the worst seat are {least} to {most} apart.")
FIRST_SEAT = Message("first seat")
LAST_SEAT = Message("last seat")
ABOVE_EVEN = Message("percentage points above an even share")
LASTS_BY_PLAYERS = Message("A race takes {two} for 2 players and {six} for 6.")

# Colours.
COLOURS = Message("What each colour does")
COLOURS_MEAN = Message("Each colour's effect is the difference from a race in which its field counts as blank.")
COLOUR_CHANGES = Message("Change that each colour makes")
COLOUR = Message("colour")
CHANGE_IN_TURNS = Message("change in turns")
CHANGE_IN_GAP = Message("change in the gap, percentage points")
CHANGE_IN_CHILDS_GAP = Message("change in the gap of parent and child, percentage points")
NEEDED = Message("needed to finish")
LENGTH_MOST = Message("The colour {colour} changes the length most: {turns} turns.")
NEVER_WITHOUT = Message("Without {colours}, the race may never end.")
# For the race as it is set up, and for that of a parent and a child.
NARROWS_MOST = (
    Message("The colour {colour} narrows the gap between the seats most, by {points}."),
    Message("The colour {colour} narrows the gap between parent and child most, by {points}."),
)
NONE_NARROWS = (
    Message("No colour narrows the gap between the seats."),
    Message("No colour narrows the gap between parent and child."),
)

# Tracks and skill.
BOARDS = Message("Other tracks and skill levels")
GAP_AND_LENGTH = Message("Gap in percentage points, and mean length")
TRACK = Message("track")
FIELDS = Plural("{n} field", "{n} fields")
FALLING = Message("{fields}, falling numbers")
SKILLS = {2: Message("twice the misses"), 1: Message("as set up"), 0.5: Message("half the misses")}
BOARDS_FINDING = Message(
    "{seat} is favoured in {count} of these {cases} cases. The gap runs from {least} to {most}, and the mean length "
    "from {shortest} to {longest}."
)
TRACKS_ARE_MADE_UP = Message("All these tracks are illustrations.")

PLACES_THAT_MATTER = Message("The track, place by place")
BEST_AND_WORST_PLACE = Message(
    "A turn that ends on place {best}, which has the number {high}, raises a pilot's chance most, by {gain} on "
    "average; one that ends on place {worst}, with the number {low}, lowers it most, by {loss}."
)
COMMONEST_PLACE = Message(
    "On the track, figures stand most often on place {place}: {times} turns of an average game end there."
)
SWINGS_MAP = Message("What a turn that ends on each place does to the pilot's chance")
STANDS_MAP = Message("How often a turn ends on each place")
