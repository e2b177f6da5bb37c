"""Where every seat draws blind, a pattern need only say how many toys each seat has drawn.

Given these counts, every way to deal the toys is equally likely, whatever the order in which the seats drew. Let
ways(counts) be the number of deals in which nobody has a set. Each such deal with one more toy for a seat arises from
counts[seat] + 1 smaller ones, so the chance that the seat's next toy completes no set is

    ways(counts with one more for the seat) * (counts[seat] + 1) / (ways(counts) * toys left).

For four players and 20 toys that leaves under 9,000 sandboxes of 290,000. Counts are coded as digits in base toys + 1.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np

from playodds.games.hopp.exact.patterns import COMPLETES_SET, NO_TOY, PatternLayer, require_patterns
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.styles import Colour
from playodds.support.budget import EXACT_ANSWER, Budget

_SECONDS_A_PRODUCT = 2e-7


def count_patterns(setup: PlainSetup) -> int:
    return math.comb(setup.toys + setup.players - 1, setup.players)


def layers(setup: PlainSetup, budget: Budget) -> Iterator[PatternLayer]:
    """There are two options: a toy that completes no set, and one that does."""
    require_patterns(setup, budget, count_patterns(setup))
    base = setup.toys + 1
    ways, codes = _ways_without_a_set(setup, budget), [0]
    for left in count(setup.toys, -1):
        following: dict[int, int] = {}
        targets, chances = [], []
        for digit in (base**seat for seat in range(setup.players)):
            for code in codes:
                every = ways[code] * left
                safe = ways.get(code + digit, 0) * (code // digit % base + 1)
                onward = following.setdefault(code + digit, len(following)) if safe else NO_TOY
                targets.append((onward, COMPLETES_SET if safe < every else NO_TOY))
                chances.append((safe / every, (every - safe) / every))
        shape = setup.players, len(codes), 2
        by_seat = [[rows] * len(setup.handfuls) for rows in np.reshape(chances, shape)]
        yield PatternLayer(codes, len(following), np.array(targets, np.int32).reshape(shape), [*by_seat])
        codes = list(following)


def _ways_without_a_set(setup: PlainSetup, budget: Budget) -> dict[int, int]:
    """By the code of the counts. Colours are dealt independently, so their ways multiply as polynomials do."""
    ways, products = {0: 1}, 0
    for colour in setup.colours:
        of_colour = _ways_of_a_colour(colour, setup)
        products += len(ways) * len(of_colour)
        budget.begin(EXACT_ANSWER(), seconds=products * _SECONDS_A_PRODUCT)
        before, ways = ways, defaultdict(int)
        for added, factor in of_colour:
            for code, deals in before.items():
                ways[code + added] += deals * factor
    return ways


def _ways_of_a_colour(colour: Colour, setup: PlainSetup) -> list[tuple[int, int]]:
    """Each code of counts that gives nobody a set, with its number of deals."""
    dealt = [(0, 1, colour.left)]
    for seat, held in enumerate(colour.held):
        dealt = [
            (code + toys * (setup.toys + 1) ** seat, deals * math.comb(left, toys), left - toys)
            for code, deals, left in dealt
            for toys in range(min(left + 1, setup.set_size - held))
        ]
    return [(code, deals) for code, deals, _ in dealt]
