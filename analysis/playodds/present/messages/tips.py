"""Rules of thumb, which speak to a child, and what they are worth."""

from playodds.support.messages import Message

NO_CHOICES = Message("There is nothing to choose in this game, so there are no tips.")
NO_DIFFERENCE = Message("The choices in this game make no difference, so there are no tips.")
RANDOM_IS_SAFE = Message("Choose at random: not even perfect play can beat that, so there are no other tips.")
NONE_SEEN = Message("The choices in this game seem to make no difference, so there are no tips.")
NO_SIMPLE_RULE = Message("No simple rule was found that helps in this game.")
NO_TIME = Message("The time was too short to find tips.")
IN_ORDER = Message("Where tips disagree, follow the earlier one.")
ELSE_AT_RANDOM = Message("Where no tip decides, choose at random.")
AGAINST = Message(
    "Against {opponent}, whoever follows the tips comes first {tips}, and whoever chooses at random {random}."
)
AMOUNTS_AGAINST = Message("Against {opponent}, the tips come to {tips} on average, and choosing at random to {random}.")
TOGETHER = Message("With the tips, the game is won {tips}. At random it is won {random}, and with {opponent} {expert}.")
AMOUNTS = Message("The tips come to {tips} on average, choosing at random to {random}, and {opponent} to {expert}.")
OPPONENTS = {
    "best": Message("perfect play", "tip"),
    "good": Message("good play", "tip"),
    "random": Message("random play", "tip"),
}
LEARNED = Message("Good play is learned by a computer, and is not perfect.")
TIPS = Message("Tips", "heading")
THE_TIPS = Message("the tips")
SHARE_AGAINST = Message("share against {opponent}")
WITHOUT_THE_CHANGE = Message("That is for the game without the change above.")
WHAT_THEY_ARE_WORTH = Message("What the tips are worth")

# Translators: a tip says "du". A game's words may have any gender, so they take no article.
RULE = Message("{action}.", "tip")
WHENEVER = Message("{action} whenever you can", "tip")
SO_OFTEN = Message("{action} {often}", "tip")
MIX_IF = Message("If {conditions}, {action}.", "tip")
MIX_OR = Message("If {conditions}, {action}; otherwise {other}.", "tip")
RULE_IF = Message("{action} if {conditions}.", "tip")
EITHER_OR = Message("{action} if {conditions}; otherwise {other}.", "tip")

# By a cue's kind. Where there are two, the first is for a field that counts things, and the second for any other.
CONDITIONS = {
    "shared": (Message("there are {bound} {name}", "tip"), Message("the {name} is {bound}", "tip")),
    "own": (Message("you have {bound} {name}", "tip"), Message("your {name} is {bound}", "tip")),
    "other": (
        Message("another player has {bound} {name}", "tip"),
        Message("another player's {name} is {bound}", "tip"),
    ),
    "anyone": (Message("anyone has {bound} {name}", "tip"), Message("anyone's {name} is {bound}", "tip")),
    "lead": (
        Message("you have {bound} {name} more than anyone else", "tip"),
        Message("your {name} is {bound} above everyone else's", "tip"),
    ),
    "lag": (
        Message("another player has {bound} {name} more than you", "tip"),
        Message("another player's {name} is {bound} above yours", "tip"),
    ),
    "roll": (Message("the last roll was {bound}", "tip"),),
    "shared part": (Message("the {part} of the {name} is {bound}", "tip"),),
    "own part": (Message("the {part} of your {name} is {bound}", "tip"),),
    "team": (Message("you play for {name}", "tip"),),
}
# By a cue's kind, and by whether it holds.
NAMED_CONDITIONS = {
    ("shared is", True): Message("the {name} is {value}", "tip"),
    ("shared is", False): Message("the {name} is not {value}", "tip"),
    ("own is", True): Message("your {name} is {value}", "tip"),
    ("own is", False): Message("your {name} is not {value}", "tip"),
}
PARTS = Message("first number", "tip"), Message("second number", "tip")
THERE_IS = Message("there is {bound} {name}", "tip")
BOUNDS = {1: Message("at least {limit}", "tip"), -1: Message("at most {limit}", "tip")}
EXACTLY = Message("exactly {limit}", "tip")
FROM_TO = Message("from {least} to {limit}", "tip")
NO = Message("no", "tip")
TOTAL_FOR = Message("total for {name}", "tip")
THINGS_IN = Message("thing in {name}|things in {name}", "tip")
CARDS_IN = Message("card in {name}|cards in {name}", "tip")
PILES = {
    "table": Message("card on the table|cards on the table", "tip"),
    "deck": Message("card in the deck|cards in the deck", "tip"),
}
NUMBER_FOR = Message("number for {name}", "tip")

# By a cue's kind: for its highest and for its lowest, or one for both.
CHOOSE = Message("choose {option}", "tip")
AVOID = Message("avoid {option}", "tip")
NAMED = Message("the {choice} {option}", "tip")
ANSWER = Message("{option} for “{choice}”", "tip")
ACTIONS = {
    "number": (Message("choose the highest {choice}", "tip"), Message("choose the lowest {choice}", "tip")),
    "piece": (
        Message("move your piece that is furthest ahead", "tip"),
        Message("move your piece that is furthest behind", "tip"),
    ),
    "piece at": (
        Message("choose the {choice} that is furthest ahead", "tip"),
        Message("choose the {choice} that is furthest behind", "tip"),
    ),
    "fullest": (Message("choose the fullest {choice}", "tip"), Message("choose the emptiest {choice}", "tip")),
    "part": (Message("choose a {choice} with “{option}”", "tip"), Message("avoid a {choice} with “{option}”", "tip")),
    "piece on": (
        Message("move your piece on square {option}", "tip"),
        Message("leave your piece on square {option} where it is", "tip"),
    ),
    "new piece": (
        Message("bring a new piece into play", "tip"),
        Message("bring in a new piece only if you must", "tip"),
    ),
    "length": (
        Message("{choice}: choose as many as you can", "tip"),
        Message("{choice}: choose as few as you can", "tip"),
    ),
    "largest": (
        Message("{choice}: include the highest that you can", "tip"),
        Message("{choice}: keep the highest as low as you can", "tip"),
    ),
    "sum": (
        Message("{choice}: make the sum as high as you can", "tip"),
        Message("{choice}: make the sum as low as you can", "tip"),
    ),
    "alike": (Message("{choice}: choose as many of a kind as you can, and no others", "tip"),),
    "rolled": (
        Message("choose the {choice} that the most dice show", "tip"),
        Message("choose the {choice} that the fewest dice show", "tip"),
    ),
    "copies": (
        Message("choose the {choice} that comes most often in {name}", "tip"),
        Message("choose the {choice} that comes least often in {name}", "tip"),
    ),
    "own copies": (
        Message("choose the {choice} that comes most often in your {name}", "tip"),
        Message("choose the {choice} that comes least often in your {name}", "tip"),
    ),
    "part number": (
        Message("choose the {choice} with the highest {part}", "tip"),
        Message("choose the {choice} with the lowest {part}", "tip"),
    ),
    "part copies": (
        Message("choose the {choice} whose {part} comes most often in your {name}", "tip"),
        Message("choose the {choice} whose {part} comes least often in your {name}", "tip"),
    ),
    "part is own": (
        Message("choose a {choice} whose {part} is your {name}", "tip"),
        Message("avoid a {choice} whose {part} is your {name}", "tip"),
    ),
    "in common": (
        Message("choose the {choice} that has most in common with your {name}", "tip"),
        Message("choose the {choice} that has least in common with your {name}", "tip"),
    ),
    "shared at": (Message("choose the {choice} with {most}", "tip"),),
    "own at": (Message("choose the {choice} where you have {most}", "tip"),),
    "other at": (Message("choose the {choice} where another player has {most}", "tip"),),
    "win": (Message("win at once when you can", "tip"),),
    "choice": (
        Message("choose a {choice} that lets you pick the {name}", "tip"),
        Message("keep back a {choice} that lets you pick the {name}", "tip"),
    ),
    "again": (Message("choose a {choice} that gives you another turn", "tip"),),
    "event": (
        Message("choose a {choice} that leads to {name}", "tip"),
        Message("choose a {choice} that avoids {name}", "tip"),
    ),
    "events": (Message("choose the {choice} that leads to {most}", "tip"),),
    "points": (
        Message("choose the {choice} that scores most", "tip"),
        Message("choose the {choice} that scores least", "tip"),
    ),
    "progress": (Message("choose the {choice} that gets you furthest", "tip"),),
    "score": (Message("choose the {choice} that scores most", "tip"),),
    "set back": (Message("choose the {choice} that sets the others back furthest", "tip"),),
    "shared then": (Message("choose the {choice} that leaves {most}", "tip"),),
    "own then": (Message("choose the {choice} that leaves you with {most}", "tip"),),
    "others then": (Message("choose the {choice} that leaves the others with {most}", "tip"),),
}
# By sign: for a field that counts things, and for any other.
MOST = {
    1: (Message("the most {name}", "tip"), Message("the highest {name}", "tip")),
    -1: (Message("the fewest {name}", "tip"), Message("the lowest {name}", "tip")),
}

# Words that many scripts use, for a game that does not give its own.
VERBS = {
    "roll": Message("roll", "tip"),
    "hold": Message("hold", "tip"),
    "stop": Message("stop", "tip"),
    "pass": Message("pass", "tip"),
    "draw": Message("draw", "tip"),
    "bet": Message("bet", "tip"),
    "bluff": Message("bluff", "tip"),
}
POINTS = Message("point|points", "tip")
POSITION = Message("position", "tip")
NOUNS = {
    "total": Message("total", "tip"),
    "move": Message("move", "tip"),
    "pot": Message("pot", "tip"),
    "dice": Message("die|dice", "tip"),
    "number": Message("number", "tip"),
    "piece": Message("piece", "tip"),
    "card": Message("card", "tip"),
    "suit": Message("suit", "tip"),
    "bid": Message("bid", "tip"),
    "colour": Message("colour", "tip"),
    **dict.fromkeys(("hand", "hands"), Message("card in hand|cards in hand", "tip")),
    **dict.fromkeys(("score", "scores", "points", "banked"), POINTS),
}
