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
    "This checks the calculation. It cannot check the rules themselves: "
    "a rule that is written down wrongly is wrong on both sides."
)
CHANCE = Message("chance", "check")
