"""How the app lays out the keys of Hopp und Hui!."""

from playodds.present.controls import Control

_SLIDE = {"steps": Control(), "start": Control(kind="number", by_seat=True)}

TODDLER = _SLIDE | {
    "pip_die": Control(),
    "occupied": Control(folded=True),
    "held": Control(kind="number", by_seat=True, folded=True),
}

OLDER = _SLIDE | {
    "colours": Control(folded=True),
    "set_size": Control(),
    "pip_die": Control(folded=True),
    "number_die": Control(folded=True),
    "picks": Control(kind="text", by_seat=True),
    "swaps": Control(kind="text", by_seat=True, folded=True),
    "hands": Control(kind="list", by_seat=True, folded=True),
    "arrow": Control(folded=True),
    "swappable": Control(folded=True),
}
