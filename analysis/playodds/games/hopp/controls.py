"""The keys of Hopp und Hui! as controls in the app."""

from playodds.present.controls import Control
from playodds.support.messages import Message

_FACES = Message("One number for each face, with commas between them.")

_SLIDE = {
    "steps": Control(Message("Steps of the slide")),
    "start": Control(Message("Step to start on"), Message("Step 0 is the ground."), kind="number", by_seat=True),
}

TODDLER = _SLIDE | {
    "pip_die": Control(Message("Pips on the die"), _FACES),
    "occupied": Control(
        Message("On an occupied step"),
        choices={"knock": Message("knock the other piece off"), "skip": Message("go on to the next free step")},
        folded=True,
    ),
    "held": Control(Message("Toys won already"), kind="number", by_seat=True, folded=True),
}

OLDER = _SLIDE | {
    "colours": Control(Message("Toys of each colour"), folded=True),
    "set_size": Control(Message("Toys of one colour that win at once")),
    "pip_die": Control(Message("Die for the number of toys"), _FACES, folded=True),
    "number_die": Control(Message("Die for moving"), Message('Write "arrow" for the face that swaps.'), folded=True),
    "picks": Control(
        Message("How each child picks toys"),
        kind="text",
        choices={
            "blind": Message("blindly"),
            "collector": Message("collects one colour"),
            "blocker": Message("takes what others need"),
            "best": Message("as well as possible", "control"),
        },
        by_seat=True,
    ),
    "swaps": Control(
        Message("Whom each child swaps with"),
        kind="text",
        choices={
            "leader": Message("whoever is highest"),
            "random": Message("at random", "control"),
            "best": Message("as well as possible", "control"),
        },
        by_seat=True,
        folded=True,
    ),
    "hands": Control(
        Message("Toys won already"), Message("One number for each colour."), kind="list", by_seat=True, folded=True
    ),
    "arrow": Control(
        Message("On the arrow"),
        choices={"compulsory": Message("you must swap"), "optional": Message("you may swap")},
        folded=True,
    ),
    "swappable": Control(
        Message("Pieces that can be swapped"),
        choices={"all": Message("all, also on the ground"), "on_slide": Message("only those on the slide")},
        folded=True,
    ),
}
