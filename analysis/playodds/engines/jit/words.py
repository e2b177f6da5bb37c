"""How a compiled script sees Python's values, and its memory.

A compiled script works on one array of 64-bit *words*, called `m` everywhere. Every Python value is one word:

- A whole number from -LIMIT up to LIMIT is itself, and so are False and True.
- Any other value is its *kind* (NONE, LIST, ...) plus its *address*, the index in `m` of what it holds.

Kinds lie far above LIMIT, so `word < LIMIT` says "a whole number", and no other value passes for an index. Nothing
has a declared type: a variable or a list may hold anything, as in Python.

Memory, in order: registers | routines | the state's fields | slots | constants | the state's lists | areas | heap.
*Slots* hold the keys and constants that the script names, so that their values are no part of its code. The *heap*
holds what one call of `play` builds, and is emptied before the next.
"""

LIMIT = 1 << 59
ADDRESS = (1 << 32) - 1  # the bits of a word that hold its address
KIND = 0xFF << 56

# Up to TEXT, equal values are equal words. TEXT to RANGE can be indexed, and TEXT to DICT looped over.
# A THING is any other object among the constants, such as a member of an enum.
NONE, UNBOUND, THING, TEXT, TUPLE, LIST, RANGE, SET, DICT, FLOAT = (kind << 56 for kind in range(32, 42))
THE_STATE = UNBOUND  # what a function returns for `s`

# The header at a value's address. (A float's address holds its bits instead.)
LENGTH = 0
ITEMS = 1  # the address of the first item; a dict's items are its keys
ROOM = 2  # how many items fit there. 0 for a constant or a list of a flat state, whose growing must be noticed.
INDEX = 3  # the address of a constant's index, or 0
EXTRA = 4  # DICT: the LIST of its values. TEXT: its rank among all texts. THING, TUPLE: a DICT of members, or 0.
HEADER = 5
ORDERED, FROZEN = 1, 2  # the bits of a SET's EXTRA: whether Python's order is known, and whether it is a frozenset
SORTED = 4  # and whether it belongs to the state, so that loops go in sorted order
COUNTER, ORDERED_DICT = 1, 2  # a DICT's *variety*, which is the EXTRA of its values; 0 for a plain one
CODE, RANK = ROOM, ITEMS  # of an atom (see model/scripts/spelling.py), below 0; of an enum member, in a sorted set
COPIES, UNHASHABLE = LENGTH, INDEX  # of a THING: whether several equal objects share its word, and whether it is no key

# An index gives the position of an item. With a SPAN, all items are whole and cell i is for LOWEST + i; with a
# MASK the cells are a hash table, probed in line. An empty cell holds -1.
LOWEST, SPAN, MASK, CELLS = range(4)

# The record of a part of the state: the part that holds it (-1 for a field) and its position there, its length
# (-1 for a number), its settled address, and for a list the word that belongs there.
PARENT, POSITION, SIZE, PLACE, HOME = range(5)
PART = 5

# The table of the names that f-strings make (see runtime/names.py), and a link's record in it
TEXT_COUNT, NAME_DOUBTS, USED_LINKS, NAME_LINKS = range(4)
BEFORE, FIELD = LENGTH, ITEMS
MOST_LINKS, LINK_CELLS = 3000, 4096

# Registers
(
    MISSING,  # the slot of a routine that was called before it had been compiled
    LINE,  # which statement of the script is running
    FREE,  # the first unused word of the heap
    END,  # the size of the memory
    FUEL,  # how many more rounds the loops of this call may make
    DEPTH,  # how deep functions have recursed
    STATE_START,
    HEAP_START,
    WRITABLE,  # the lowest address that may change: STATE_START, but for a strategy only what it builds itself
    WATCHED,  # below this address, a change must be noticed: HEAP_START, but likewise for a strategy
    RESHAPED,  # 0 if the state has changed only in its numbers, else RESIZED or REARRANGED
    WIDTH,  # how many numbers a flat position has: those of the state, then the seat
    PLACES,  # the address of a table with the address of each of them
    SHAPE,  # the address of the state's shape (see runtime/state.py)
    FORM,  # of the state: FLAT, SPELLED or UNSET
    FIELD_COUNT,
    AREA,  # the address of the one that is in use
    AREA_FREE,  # its first unused word
    AREA_WORDS,
    LASTING,  # any word below this can stay in the state as it is
    ATOMS,  # the address of a table: the word of each atom, or UNBOUND
    ATOM_TUPLES,  # a TUPLE of those that are tuples
    LONGEST,  # the most numbers that a position may have before its seat
    SETUP,  # the slot of a `setup` that takes `turn`
    PLAYERS,
    PARTNERS,  # the address of a table: for each seat, a bit for each seat of its side
    STRATEGIES,  # the address of a table: the slot of each seat's strategy and then of the final scores, or 0
    SEAT,
    ROLLED,
    CHOICE,
    AGAIN,
    NEXT,  # the seat that `turn.next` named, or -1
    WINNERS,  # a bit for each winner and perhaps BY_LOSING, or -1 while the game goes on
    CHOOSING,  # whether a strategy is running
    STOP,  # the machine address of a byte that is set to end the work
    REASON,  # why compiled code has given up
    LOOKALIKES,  # what else whole numbers stand for in this script: BOOLS, ENUMS, then a bit for bools in each field
    NAMES,  # the address of that table, or 0
    SUSPECT,  # the address of the first field that may have been rearranged, or less
    AUDIENCE,  # a bit for each seat that sees the result of the roll, draw or choice at hand, or EVERYONE
    WITNESSES,  # a bit for each that has seen a roll in this call
    SEEN_ROLLS,  # with secrets, the address of a table: the latest that each has seen. Otherwise 0.
    PRIVATE,  # a TUPLE of the addresses of the private fields, or 0
    GUESSER,  # for rollouts with secrets, the address of a table: the slots of its functions. Otherwise 0.
    RANKS,  # the address of a table: seats of a lower rank are asked first in `choose_together`
    TOGETHER,  # 0, but in `choose_together` 1 + how many seats have been asked before
    ENTRY,  # the place of that seat among all that it names
    PICK,  # and among those that have several options
    PICKS,  # how many these are
) = range(49)
ARGUMENTS = 49  # from here on, the arguments of the script's function that is called next
DICE = 74  # four words: the simulator's generator
AT_RANDOM = 78  # 0 if the host is asked for all luck. Else DICE decide rolls, and the choices of each seat with a bit.
STEPS = 79  # the rolls, draws and choices of this call, as the simulator counts them
TURNS = 80  # that have ended in this game
CALLS = 81  # of the turn at hand that are over
QUIET = 82  # how many turns have ended since the last of any STEPS
GRANTED = 83  # how many more calls `play` may begin without returning to the host
HOST = 84  # from here on, registers of the *host*: the explorer or the simulator

# Slots that hold the machine addresses of routines: the host's, the runtime's, and the script's functions.
MAIN, ROLL, ROLL_MANY, DRAW, CHOOSE, COUNT = range(138, 144)
OBSERVE, PICKED = 144, 145  # a host may leave these empty
HOST_ROUTINES = 146
RUNTIME_ROUTINES = 159
PLAY = 272
FIELDS = 400

EVERYONE = -1
BOOLS, ENUMS = 1, 2
IN_TUPLES = 4  # only among the NAME_DOUBTS: a named tuple, or an item that a tuple shows otherwise
FLAT = 0
RESIZED, REARRANGED = 1, 3  # whether lists have only lost items or gained lasting ones, or anything may have happened

# Reasons to give up at a step that Python can take. trust.py has the words for each.
(
    OTHER,
    LARGE_NUMBER,
    ODD_FLOAT,
    NEW_TEXT,
    SET_ORDER,
    IDENTITY,
    TRUE_OR_ONE,
    CHANGED_IN_LOOP,
    CACHED,
    MANY_ROUNDS,
    DEEP_CALLS,
    FULL_HEAP,
    ODD_NAME,
    MANY_NAMES,
    UNSEEN,
) = range(15)

LANES = 8  # words that are searched at a time; so many may be read beyond any list
FUEL_PER_CALL = 20_000_000
MOST_DEPTH = 200
