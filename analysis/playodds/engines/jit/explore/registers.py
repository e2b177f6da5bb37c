"""The registers and records of the compiled explorer.

It explores a *chunk* of positions at a time, and numbers all that it finds from 0 within that chunk:

- An *outcome* is a position that follows a call, with a byte for each number, or a word if they are WIDE.
- A *target* is 4 times the number of an outcome, a node or an ending, plus TO_POSITION, TO_NODE or TO_ENDING.
- A *label* is the row (numerator, denominator, 2 * note + whether the turn ends).
- A *note* holds whatever else lies along an edge, as a chain: it is 0, or 1 + the number of the row (the note before,
  tag, value). A tag from 0 up is an event: twice the rank of its name, plus 1 if the value is a float's bits.
  Chances that are no small fractions are noted too, for Python to work out exactly.
"""

from playodds.engines.jit.words import HOST

TO_POSITION, TO_NODE, TO_ENDING = range(3)

# Tags: a float among the weights of a draw; the index then drawn; a factor and a divisor of the chance.
WEIGHT, DRAWN, TIMES, OVER = range(-4, 0)

# What a seat does at a choice
RANDOM, FUNCTION, OPEN = range(3)

# Why the explorer gave up, if it was for want of something that it can be given
NO_ROOM, TOO_NARROW = 1, 2

(
    POSITION_COUNT,
    WIDE,
    OUTCOME_WORDS,
    EDGE_ROOM,  # the size of every array that is filled
    WANT,
    DONE,  # the positions that have been explored
    NODES,  # how many have been written
    EDGES,
    KEYS,
    OUTCOME_COUNT,
    FIRST_NODE,  # of this call
    FIRST_OUTCOME,
    PENDING,  # how many edges wait for their node to be complete
    SEGMENT,  # the first of them that follows the latest open choice
    MOUNTED,  # how many wheels there are
    READ,  # and how many of them this run has read
    READINGS,  # over all runs of this call
    ALL_READINGS,
    STEPS,  # the length of the trail
    NUMERATOR,  # of the chance since the latest open choice
    DENOMINATOR,
    NOTE,
    # Machine addresses:
    POSITIONS,  # (POSITION_COUNT, WIDTH)
    SEATS,  # (players,)
    WHEELS,  # (MOST_WHEELS, WHEEL)
    WEIGHTS,  # those of the wheels, one after the other
    TRAIL,
    ROW,  # room for one row of any table
    WAITING,  # (EDGE_ROOM, 4): the pending edges, each a target and a label
    EDGE_HINTS,  # (HINTS,): by hash, a pending edge that may be equal to a new one
    NODE_HINTS,  # and a node
    OUTCOME_HINTS,  # and 1 + an outcome
    OUTCOMES,  # (EDGE_ROOM, OUTCOME_WORDS)
    ENDINGS,  # tables
    LABELS,
    NOTES,
    OWNERS,  # the results, as in Graph
    BOUNDS,
    TARGETS,
    CODES,
    ROOTS,
    CHOICE_KEYS,
    CHOICE_NODES,
) = range(HOST, HOST + 43)
HINTS = 1 << 13

# A wheel's record
(
    SIDES,
    SHOWS,
    TOTAL,  # of its weights
    FIRST_WEIGHT,  # where they lie among WEIGHTS; there are none if its sides are equally likely
    LAST_WEIGHT,  # where the next wheel's begin
    SIMPLE,  # for a draw: whether its weights are small whole numbers, and need no note
    CHOOSER,  # CHANCE, or the seat that has an open choice, for which the rest is:
    KEY,
    OUTER_SEGMENT,  # the segment that it interrupts
    OPTIONS,  # where its options' edges begin among the pending ones
    LED_BY,  # three words: the numerator, the denominator and the note that led to it
) = range(11)
WHEEL = LED_BY + 3
