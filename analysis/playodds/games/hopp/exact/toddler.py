"""The toddler game, in which every slide takes one toy and all seats move alike.

A *split* says how many of the next k slides go to each piece, counted from the mover. With chances[k][split, entry]
for its chance from an entry, and d for the distance from the mover to the next slider,

    chances[k][split, entry] = the sum over d and the next entry of
        by_distance[d][entry, next entry] * chances[k - 1][the rest of the split, seen from the next mover; next entry].

Seen from the mover no seat differs from another, which saves a factor of the number of players. The game never looks
at the sandbox until it is empty, so the pass for 20 toys answers 1 to 19 on its way.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count
from typing import Any

import numpy as np

from playodds.games.hopp.exact import costs
from playodds.games.hopp.exact.endings import leader_masks, odds_of
from playodds.games.hopp.exact.next_slide import NextSlide
from playodds.games.hopp.exact.pieces import KNOCKS, Pieces, count_positions
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.results.length import MOST_ENTRIES, LengthTable
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import EXACT_ANSWER, LENGTHS, Budget, solving

NEGLIGIBLE = 1e-18


def solve_toy_counts(games: Sequence[Any], largest: PlainSetup, budget: Budget) -> list[Odds]:
    """The odds of games that differ only in `toys`. `largest` is the setup of the one with most."""
    budget.begin(EXACT_ANSWER(), *_needs(largest))
    pieces = Pieces(largest)
    next_slide = NextSlide(pieces)
    by_distance = next_slide.by_distance()
    rewards = _rewards(next_slide, by_distance, largest.toys)
    slide_times = cache(partial(_slide_times, pieces, largest.toys, budget))
    found = {}
    for toys, (splits, chances) in enumerate(_splits(by_distance, largest.toys), 1):
        for number in (number for number, game in enumerate(games) if game.toys == toys):
            held = splits + largest.held
            found[number] = odds_of(
                games[number],
                budget,
                (held, leader_masks(held), chances),
                most_toys=toys + max(largest.held),
                rewards=rewards[toys - 1],
                lengths=lambda toys=toys: _length_table(*slide_times(), toys),  # type: ignore[misc]
            )
    return [found[number] for number in range(len(games))]


def least_size(setup: PlainSetup, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    # On the low side: about half of all positions are reached, and a third of those lie on one loop.
    positions = setup.players * count_positions(setup.players, setup.steps) / 2
    loop = positions / 3 if setup.occupied == "knock" else 1
    return positions * math.comb(setup.toys + setup.players - 1, setup.players), loop, loop * setup.toys


def _needs(setup: PlainSetup) -> tuple[float, float]:
    memory, seconds = costs.of_next_slide(setup)
    players, entries = setup.players, count_positions(setup.players - 1, setup.steps)
    last_splits = math.comb(setup.toys + players - 2, players - 1)
    all_splits = math.comb(setup.toys + players - 1, players)
    memory += 8.0 * last_splits * (4 * entries + 14 * players)
    return memory, seconds + all_splits * players * entries * (2 * entries / costs.FLOPS + 5e-9)


def _splits(by_distance: list[Array], toys: int) -> Iterator[tuple[Array, Array]]:
    """For 1 to `toys` slides from the start: every split, as (splits, seats), and its chance."""
    players, entries = len(by_distance), by_distance[0].shape[1]
    digits = (toys + 1) ** np.arange(players)
    splits, chances = np.zeros((1, players), int), np.ones((1, entries))
    with solving(total=toys) as advance:
        for slides in range(1, toys + 1):
            # After the slide of the piece at distance d, the piece at d + 1 is the mover.
            longer = [splits @ np.roll(digits, -(d + 1)) + digits[d] for d in range(players)]
            codes, rows = np.unique(np.concatenate(longer), return_inverse=True)
            # The last row of `by_distance` is the start, which is all that the last slide needs.
            origins = slice(None) if slides < toys else slice(-1, None)
            splits, shorter = codes[:, None] // digits % (toys + 1), chances[:, :entries]
            chances = np.zeros((len(codes), len(by_distance[0][origins])))
            for targets, first_slide in zip(rows.reshape(players, -1), by_distance, strict=True):
                chances[targets] += shorter @ first_slide[origins].T
            yield splits, chances[:, -1]
            advance(1)


def _rewards(next_slide: NextSlide, by_distance: list[Array], toys: int) -> Array:
    """(toys, KNOCKS): the mean turns, and the chance of getting stuck, up to each slide. Who slides is all one."""
    onward, gains = sum(by_distance[1:], by_distance[0]), next_slide.rewards[:, :KNOCKS]
    mass, by_slide = onward[-1], [gains[-1]]
    for _ in range(toys - 1):
        by_slide.append(mass @ gains[: len(mass)])
        mass = mass @ onward[:-1]
    return np.cumsum(by_slide, axis=0)


def _slide_times(pieces: Pieces, toys: int, budget: Budget) -> tuple[Array, Array]:
    """Both (turns, toys): the chance that slide k + 1 comes in that turn, and that exactly k came up to its end."""
    moves, slides = pieces.moves[0].T.tocsr(), pieces.slides.T.tocsr()
    mass = np.zeros((pieces.size, toys))
    mass[pieces.start, 0] = 1
    sliding, waiting = [], []
    for turn in count(1):
        slid, mass = slides @ mass, moves @ mass
        mass[: pieces.entries, 1:] += slid[:, :-1]
        sliding.append(slid.sum(axis=0))
        waiting.append(pieces.can_slide[0] @ mass)
        if waiting[-1].sum() <= NEGLIGIBLE or turn == MOST_ENTRIES - 1:
            break
        budget.require(LENGTHS(), 32.0 * turn * toys, 5e-9 * turn * mass.size)
    return np.array(sliding), np.array(waiting)


def _length_table(sliding: Array, waiting: Array, toys: int) -> LengthTable:
    return LengthTable.walk(zip(sliding[:, toys - 1], waiting[:, :toys].sum(axis=1), strict=True), NEGLIGIBLE)
