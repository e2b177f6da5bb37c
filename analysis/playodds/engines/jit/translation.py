"""A script and its strategies as plain data: source for numba, and the memory that it begins with."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playodds.engines.jit.translating.constants import Image
from playodds.engines.jit.translating.program import Place, Program
from playodds.engines.jit.translating.values import Given, Known, Unsupported, Word
from playodds.engines.jit.words import (
    BOOLS,
    ENUMS,
    FIELDS,
    HEADER,
    HEAP_START,
    LIST,
    LOOKALIKES,
    OTHER,
    PART,
    PARTNERS,
    PLACES,
    PLAYERS,
    SEAT,
    SHAPE,
    STATE_START,
    STRATEGIES,
    WIDTH,
)
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import SECONDS, Total, final_scores
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support.arrays import Array

MOST_SEATS = 59  # a bit for each winner must fit a word


class GaveUp(Exception):
    """Compiled code came to a step that Python must take: at this line, and from this position if one is given."""

    def __init__(self, place: Place | None, position: Position | None = None, reason: int = OTHER) -> None:
        super().__init__(place, position, reason)
        self.place, self.position, self.reason = place, position, reason


@dataclass(frozen=True, eq=False)
class Translation:
    sources: dict[int, str]
    """The body of each function, by slot. Other values of the keys give the same."""
    image: Array
    """int64: the memory up to the heap, with no routine linked."""
    start: Position
    texts: tuple[str, ...]
    """By rank."""
    places: list[Place]
    """The file and the line of each statement."""
    uses: frozenset[str]
    """What it takes from the repertoire."""

    @property
    def totals(self) -> tuple[Total, ...]:
        """As compiled code numbers them."""
        return SECONDS, *range(self.image[PLAYERS]), *self.texts


def translate(game: Script, strategies: Strategies, start: Position | None = None) -> Translation:
    """To be played from `start`, or else from the start of the game. Raises Unsupported."""
    layout, first = set_up(game)
    start = start or first
    if game.players > MOST_SEATS:
        raise Unsupported(f"a game for more than {MOST_SEATS} players")
    if not layout.is_flat or "(" in repr(layout.example) or len(first) + len(start) > 2 * layout.width + 2:
        raise Unsupported("a state that holds more than numbers in lists, or luck in setup")
    try:
        program, image = _translated(game, strategies, layout.example, allows_floats=False)
        if program.makes_floats or image.has_floats:
            program, image = _translated(game, strategies, layout.example, allows_floats=True)
    except Unsupported:
        raise
    except Exception as error:  # whatever stops the translator, Python can still play
        raise Unsupported(f"it ({type(error).__name__}: {error})") from error
    for number in *first, *start:
        image.constant(number)  # which refuses other types, and numbers that are too large
    words = image.words
    words[LOOKALIKES] = program.lookalikes | image.lookalikes
    if not words[LOOKALIKES] & BOOLS:  # then no field can come by one
        words[LOOKALIKES] &= ENUMS
    sides = Sides.of(game)
    words[PLAYERS] = int(game.players)
    words[PARTNERS] = image.place([*sides.by_seat([sum(1 << seat for seat in own) for own in sides.seats])])
    words[STATE_START] = len(words)
    _lay_out_state(image, list(layout.example.values()))
    texts = image.rank_texts()
    words[HEAP_START] = len(words)
    return Translation(
        program.sources, np.array(words, np.int64), start, texts, program.places, frozenset(program.uses)
    )


def _translated(
    game: Script, strategies: Strategies, fields: dict[str, Any], allows_floats: bool
) -> tuple[Program, Image]:
    program = Program(fields, allows_floats)
    program.entry(Known(("play",), game.play), [Given.STATE, Given.TURN], choosing=False)
    choosers = [
        program.entry(Known(("strategy", seat), each.chooser(game)), [Given.STATE, Given.TURN, Word("")], True)
        if each.kind is Kind.FUNCTION
        else 0
        for seat, each in enumerate(strategies)
    ]
    scores = final_scores(game, strategies)
    choosers.append(program.entry(Known(("scores",), scores), [Given.STATE], choosing=False) if scores else 0)
    image = Image(FIELDS + len(fields) + len(program.constants), program.uses)
    for known, (slot, place) in program.constants.items():
        try:
            image.words[slot] = image.constant(known.value)
        except Unsupported as error:
            error.place = place
            raise
    image.words[STRATEGIES] = image.place(choosers)
    return program, image


def _lay_out_state(image: Image, fields: list[Any]) -> None:
    records: list[int] = []
    places: list[int] = []

    def add(values: list[Any], parent: int, first: int) -> None:
        for position, value in enumerate(values):
            place = first + position
            if isinstance(value, list):
                at = image.sequence([0] * len(value))
                image.words[place] = LIST + at
                records.extend([parent, position, len(value), place, LIST + at])
                add(value, len(records) // PART - 1, at + HEADER)
            else:
                records.extend([parent, position, -1, place, 0])
                places.append(place)

    add(fields, -1, FIELDS)
    places.append(SEAT)
    image.words[WIDTH], image.words[PLACES] = len(places), image.place(places)
    image.words[SHAPE] = image.place([len(records) // PART, *records])
