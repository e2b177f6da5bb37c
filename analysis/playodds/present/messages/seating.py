"""Who begins."""

from playodds.support.messages import Message

SEAT_1_BEGINS = Message("Seat 1 begins: by the rulebook, that is the youngest player.")
LISTED_FIRST = Message("{name} is listed first, and so begins. By the rulebook, the youngest player begins.")
CHOSEN = Message("{name} begins, and so is seat 1.")
CHOSEN_SEAT = Message("The player chosen to begin is seat 1, and the others follow in their order.")
