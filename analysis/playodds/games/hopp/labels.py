"""The keys and the states of Hopp und Hui! in words."""

from playodds.games.hopp.messages import ARROW_FACE
from playodds.support.messages import Message

STEPS = Message("Steps of the slide")
START = Message("Step to start on")
START_HINT = Message("Step 0 is the ground.")
STEP = Message("step {n}")
STEP_NOUN = Message("step")
FACES = Message("One number for each face, with commas between them.")
PIP_DIE = Message("Pips on the die")
HELD = Message("Toys won already")
OCCUPIED = Message("On an occupied step")
OCCUPIED_VALUES = {"knock": Message("knock the other piece off"), "skip": Message("go on to the next free step")}

COLOURS = Message("Toys of each colour")
SET_SIZE = Message("Toys of one colour that win at once")
TOY_DIE = Message("Die for the number of toys")
NUMBER_DIE = Message("Die for moving")
NUMBER_DIE_HINT = Message('Write "arrow" for the face that swaps.')
NUMBER_DIE_VALUES = {"arrow": ARROW_FACE}
PICKS = Message("How each child picks toys")
PICKS_VALUES = {
    "blind": Message("blindly"),
    "collector": Message("collects one colour"),
    "blocker": Message("takes what others need"),
    "best": Message("as well as possible", "control"),
}
SWAPS = Message("Whom each child swaps with")
SWAPS_VALUES = {
    "leader": Message("whoever is highest"),
    "random": Message("at random", "control"),
    "best": Message("as well as possible", "control"),
}
HANDS_HINT = Message("One number for each colour.")
ARROW = Message("On the arrow")
ARROW_VALUES = {"compulsory": Message("you must swap"), "optional": Message("you may swap")}
SWAPPABLE = Message("Pieces that can be swapped")
SWAPPABLE_VALUES = {"all": Message("all, also on the ground"), "on_slide": Message("only those on the slide")}

ON_A_STEP = Message("{seat} is on step {step}, with {toys}.")
ON_THE_GROUND = Message("{seat} is on the ground, with {toys}.")
