"""A script and its strategies as plain data: source for numba, and the memory that it begins with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from playodds.engines.jit.translating.constants import Image
from playodds.engines.jit.translating.phrases import doubts_of_names
from playodds.engines.jit.translating.program import Place, Program
from playodds.engines.jit.translating.values import Given, Known, Unsupported, Word
from playodds.engines.jit.words import (
    AREA_WORDS,
    AUDIENCE,
    BOOLS,
    ENUMS,
    EVERYONE,
    FIELD_COUNT,
    FIELDS,
    GUESSER,
    HEADER,
    HEAP_START,
    LINK_CELLS,
    LIST,
    LONGEST,
    LOOKALIKES,
    NAME_DOUBTS,
    NAME_LINKS,
    NAMES,
    OTHER,
    PART,
    PARTNERS,
    PLACES,
    PLAYERS,
    PRIVATE,
    RANKS,
    SEAT,
    SEEN_ROLLS,
    SETUP,
    SHAPE,
    STATE_START,
    STRATEGIES,
    TEXT_COUNT,
    TUPLE,
    WIDTH,
)
from playodds.model.scripts.guesses import Guesser
from playodds.model.scripts.referee import ASKED_FIRST, set_up
from playodds.model.scripts.secrets import Secrets
from playodds.model.scripts.state import Layout, Position
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import SECONDS, Total, final_scores
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support.arrays import Array

_WORDS_PER_NUMBER = 8  # at most, in an area
MOST_SEATS = 59  # a bit for each winner must fit a word


class GaveUp(Exception):
    """Compiled code came to a step that Python must take: at this line, and from this position if one is given."""

    def __init__(
        self, place: Place | None, position: Position | None = None, reason: int = OTHER, is_reshaped: bool = False
    ) -> None:
        super().__init__(place, position, reason, is_reshaped)
        self.place, self.position, self.reason, self.is_reshaped = place, position, reason, is_reshaped


@dataclass(frozen=True, eq=False)
class Translation:
    sources: dict[int, str]
    """The body of each function, by slot. Other values of the keys give the same."""
    image: Array
    """int64: the memory up to the areas, with no routine linked."""
    start: Position
    texts: tuple[str, ...]
    """By rank."""
    places: list[Place]
    """The file and the line of each statement."""
    uses: frozenset[str]
    """What it takes from the repertoire."""
    expects_types: bool
    """Whether it expects numbers, and lists of them, wherever setup() gives those. That is quicker."""

    def may_be_surprised(self, obstacle: Exception) -> bool:
        """Whether a translation that expects nothing might get past this."""
        is_doubtful = isinstance(obstacle, GaveUp) and obstacle.reason == OTHER and obstacle.is_reshaped
        return self.expects_types and is_doubtful

    @property
    def chooses(self) -> bool:
        return not self.uses.isdisjoint(["turn.choose()", "turn.choose_together()"])

    @property
    def longest(self) -> int:
        """Of its positions."""
        return int(self.image[LONGEST]) + 1

    @property
    def totals(self) -> tuple[Total, ...]:
        """As compiled code numbers them. Those that f-strings name follow (see `Machine.totals`)."""
        return SECONDS, *range(self.image[PLAYERS]), *self.texts


def translate(
    game: Script,
    strategies: Strategies,
    start: Position | None = None,
    expects_types: bool = True,
    flags: Mapping[Place, int] = {},
) -> Translation:
    """To be played from `start`, or else from the start of the game. Raises Unsupported.

    `flags` has machine addresses: the byte at each is set when the statement on its line runs.
    """
    layout, first = set_up(game)
    start = start or first
    if game.players > MOST_SEATS:
        raise Unsupported(f"a game for more than {MOST_SEATS} players")
    secrets = Secrets.of(game, layout)
    guesser = Guesser(game) if secrets and any(each.kind is Kind.ROLLOUTS for each in strategies) else None
    expects_types &= not guesser  # since a guess on which compiled code fails is dropped, as if Python had failed
    fields = layout.example if expects_types else dict.fromkeys(layout.example)
    try:
        for allows_floats in False, True:
            program = Program(fields, allows_floats, strategies[0].wants_places, flags, secrets)
            image = _translated(program, game, strategies, guesser, has_luck=first == layout.unset)
            image.number_atoms(layout.spelling, start if len(start) > layout.width + 1 else ())
            if not (program.makes_floats or image.has_floats):
                break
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
    _lay_out_secrets(image, program, strategies)
    if "JoinedStr" in program.uses or program.keeps_places:
        _lay_out_names(image, program, layout)
    words[STATE_START] = len(words)
    _lay_out_state(image, layout)
    texts = image.rank_texts()
    words[HEAP_START] = len(words) + 2 * words[AREA_WORDS]
    return Translation(
        program.sources, np.array(words, np.int64), start, texts, program.places, frozenset(program.uses), expects_types
    )


def _translated(
    program: Program, game: Script, strategies: Strategies, guesser: Guesser | None, has_luck: bool
) -> Image:
    program.entry(Known(("play",), game.play), [Given.STATE, Given.TURN], choosing=False)
    choosers = [
        program.entry(Known(("strategy", seat), each.chooser(game)), [Given.STATE, Given.TURN, Word("")], True)
        if each.kind is Kind.FUNCTION
        else 0
        for seat, each in enumerate(strategies)
    ]
    scores = final_scores(game, strategies)
    choosers.append(program.entry(Known(("scores",), scores), [Given.STATE], choosing=False) if scores else 0)
    guessing = _guessing(program, guesser) if guesser else []
    program.is_setting_up = True
    setup = program.entry(Known(("setup",), game.setup), [Given.TURN], choosing=False) if has_luck else 0
    image = Image(FIELDS + len(program.fields) + len(program.constants), program.uses)
    for known, (slot, place) in program.constants.items():
        try:
            image.words[slot] = image.constant(known.value)
        except Unsupported as error:
            error.place = place
            raise
    image.words[STRATEGIES], image.words[SETUP] = image.place(choosers), setup
    image.words[GUESSER] = image.place(guessing) if guesser else 0
    return image


def _guessing(program: Program, guesser: Guesser) -> list[int]:
    values, number = Word(""), Word("", whole=True)
    return [
        program.entry(Known(("view",), guesser.view), [values, number], choosing=True),
        program.entry(Known(("donors",), guesser.donors), [values, number], choosing=True),
        program.entry(Known(("guess",), guesser.guess), [values, number, number, Given.TURN], choosing=True),
    ]


def _lay_out_secrets(image: Image, program: Program, strategies: Strategies) -> None:
    words = image.words
    words[AUDIENCE] = EVERYONE
    words[RANKS] = image.place([ASKED_FIRST.get(each.kind, 0) for each in strategies])
    if program.secrets:
        words[SEEN_ROLLS] = image.place([0] * len(strategies))
    if program.secrets.private:
        words[PRIVATE] = TUPLE + image.sequence([*map(program.field, program.secrets.private)])


def _lay_out_names(image: Image, program: Program, layout: Layout) -> None:
    held = {slot: known.value for known, (slot, _) in program.constants.items()}
    atoms = list(layout.spelling.atoms.values())  # which stand in for what equals them
    held |= {program.field(name): [value, atoms * (not layout.is_flat)] for name, value in layout.example.items()}
    image.words[NAMES] = at = image.place([0] * (NAME_LINKS + HEADER * LINK_CELLS))
    image.words[at + TEXT_COUNT] = len(image.texts)
    image.words[at + NAME_DOUBTS] = doubts_of_names(program.sources, program.numbers, held)


def _lay_out_state(image: Image, layout: Layout) -> None:
    records: list[int] = []
    places: list[int] = []

    def add(values: Iterable[Any], parent: int, first: int) -> None:
        for position, value in enumerate(values):
            place = first + position
            if not isinstance(value, int):
                at = image.sequence([0] * len(value))
                image.words[place] = home = at + (LIST if isinstance(value, list) else TUPLE)
                records.extend([parent, position, len(value), place, home])
                add(value, len(records) // PART - 1, at + HEADER)
            else:
                records.extend([parent, position, -1, place, 0])
                places.append(place)

    add(layout.example.values() if layout.is_flat else (), -1, FIELDS)
    places.append(SEAT)
    image.words[WIDTH], image.words[PLACES] = len(places), image.place(places)
    image.words[SHAPE] = image.place([len(records) // PART if layout.is_flat else -1, *records])
    image.words[FIELD_COUNT], image.words[LONGEST] = len(layout.example), layout.longest
    image.words[AREA_WORDS] = _WORDS_PER_NUMBER * layout.longest
