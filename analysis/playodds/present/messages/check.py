"""The check of a simulation against the exact answer."""

from playodds.support.messages import Message, Plural

AGREES = Message("{game}: the simulation agrees with the exact answer.")
DISAGREES = Message("{game}: the simulation DISAGREES with the exact answer.")
INCONCLUSIVE = Message("{game}: the check is INCONCLUSIVE.")
HIDDEN = Plural(
    "The limit of {n} turn stopped {part} of the games, which hides how they end. Raise --max-turns.",
    "The limit of {n} turns stopped {part} of the games, which hides how they end. Raise --max-turns.",
)

EXACT = Message("exact", "check")
SIMULATED = Message("simulated", "check")
P_VALUE = Message("p-value")


PLAYED = Plural("{n} game, seed {seed}.", "{n} games, seed {seed}.")
WORST_LENGTH = Plural("There is {n} comparison of length.", "Of {n} comparisons of length, the worst is shown.")
NO_LENGTHS = Message("Lengths were NOT compared: their exact distribution is beyond the budget.")
FALSE_ALARMS = Message(
    "A p-value below {threshold} fails. A correct simulator fails at most once in {checks} checks, "
    "over all {comparisons} comparisons."
)
NOT_THE_RULES = Message(
    "This is a test of the arithmetic, and not of the rules: a rule that is written down wrongly is wrong on both "
    "sides. To see whether the rules are the ones that you meant, watch a game."
)
CHANCE = Message("chance", "check")

ALL_REACHED = Message("Every line of the script's rules is reached in some game.")
ALL_BUT_SWITCHED_OFF = Message("Every line of the script's rules is reached in some game, or belongs to another setup.")
NEVER_REACHED = Plural(
    "No game can reach {n} part of the script, whatever is rolled and chosen. "
    "A rule that never applies is usually a mistake.",
    "No game can reach {n} parts of the script, whatever is rolled and chosen. "
    "A rule that never applies is usually a mistake.",
)
NOT_SEEN = Plural(
    "In {games} simulated games with random choices, {n} part of the script was never reached. "
    "That is a very rare rule, or a mistake.",
    "In {games} simulated games with random choices, {n} parts of the script were never reached. "
    "Those are very rare rules, or mistakes.",
)
LINE = Message("{file}, line {first}", "of a script")
LINES = Message("{file}, lines {first} to {last}")
GUARDED = Message("{code} (this depends on line {line}: {test})")
SWITCHED_OFF = Message("{place}, which another value of {key} does reach: {code}")
