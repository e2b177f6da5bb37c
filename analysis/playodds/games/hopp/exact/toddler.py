"""The toddler game: push probability through the toys held, one slide at a time.

The game never looks at the sandbox until it is empty, so the pass for 20 toys answers 1 to 19 on its way.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count
from typing import Any

import numpy as np

from playodds.engines.exact.longest import longest_game
from playodds.games.hopp.exact import pieces as piece_chain
from playodds.games.hopp.exact.endings import leader_masks, odds_fields
from playodds.games.hopp.exact.pieces import STUCK, TURNS, Pieces, SlideKernel
from playodds.games.hopp.plain_setup import Setup
from playodds.results.length import MOST_ENTRIES, Length, Table
from playodds.results.odds import Odds
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget

NEGLIGIBLE = 1e-18


def solve_toy_counts(games: Sequence[Any], largest: Setup, budget: Budget) -> list[Odds]:
    """The odds of games that differ only in `toys`."""
    _require_budget(largest, budget)
    pieces = Pieces(largest)
    wanted = {game.toys for game in games}
    answers = {}
    for toys, (taken, chances, totals) in enumerate(_slides(pieces, largest.toys), 1):
        if toys in wanted:
            held = taken + np.array(largest.held)
            answers[toys] = odds_fields(held, leader_masks(held), chances, toys + max(largest.held)), totals
    slide_times = cache(partial(_slide_times, pieces, largest.toys, budget))

    def odds(game: Any) -> Odds:
        fields, totals = answers[game.toys]
        stuck = min(1.0, float(totals[STUCK]))
        length = Length(
            lambda: _table(*slide_times(), game.toys, stuck),
            mean=math.inf if stuck else float(totals[TURNS]),
            endless=stuck,
            longest=partial(longest_game, game, budget),
        )
        return Odds(game=game, **fields, unfinished=stuck, length=length)

    return [odds(game) for game in games]


def least_size(setup: Setup, budget: Budget) -> tuple[float, float, float]:
    """States, states in a loop, and bits of the answer, for the estimate of fractions."""
    # On the low side: about half of all positions are reached, and a third of those lie on one loop.
    positions = setup.players * piece_chain.count_positions(setup.players, setup.steps) / 2
    loop = positions / 3 if setup.occupied == "knock" else 1
    return positions * math.comb(setup.toys + setup.players - 1, setup.players), loop, loop * setup.toys


def _require_budget(setup: Setup, budget: Budget) -> None:
    memory, seconds = piece_chain.needs(setup)
    landings = piece_chain.count_landings(setup)
    widest = math.comb(setup.toys + setup.players - 2, setup.players - 1)
    every = math.comb(setup.toys + setup.players - 1, setup.players)
    memory += 8.0 * widest * (3.1 * landings + 12 * setup.players)
    budget.require("The exact answer", memory, seconds + 2.0 * every * landings**2 / piece_chain.FLOPS)


def _slides(pieces: Pieces, toys: int) -> Iterator[tuple[Array, Array, Array]]:
    """After each slide: every way to have shared out the toys, its chance, and the rewards so far."""
    kernel, players = SlideKernel(pieces), pieces.players
    place_value = (toys + 1) ** np.arange(players)
    codes = np.zeros(1, int)
    # A row for each way to hold the toys before this slide, and a column for each landing.
    mass, totals = kernel.opening, kernel.first_totals[pieces.start]
    with progress.bar("Solving", toys) as advance:
        for taken in range(1, toys + 1):
            codes, rows = np.unique(codes[:, None] + place_value, return_inverse=True)
            rows, by_slider = rows.reshape(-1, players), mass.reshape(len(mass), players, -1)
            chances = np.bincount(rows.ravel(), by_slider.sum(axis=2).ravel())
            yield codes[:, None] // place_value % (toys + 1), chances, totals
            if taken < toys:
                totals = totals + mass.sum(axis=0) @ kernel.totals
                landed = np.zeros((len(codes), players, pieces.entries))
                landed[rows, np.arange(players)] = by_slider
                # After the last slide only the slider matters, not the entry.
                onward = (
                    kernel.next if taken < toys - 1 else kernel.next.reshape(-1, players, pieces.entries).sum(axis=2)
                )
                mass = landed.reshape(len(codes), -1) @ onward
            advance(1)


def _slide_times(pieces: Pieces, toys: int, budget: Budget) -> tuple[Array, Array]:
    """By turn and by k: the chance that slide k + 1 comes then, and that exactly k came before its end."""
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
        budget.require("The distribution of lengths", 32.0 * turn * toys, 5e-9 * turn * mass.size)
    return np.array(sliding), np.array(waiting)


def _table(sliding: Array, waiting: Array, toys: int, stuck: float) -> Table:
    table = Table.walk(zip(sliding[:, toys - 1], waiting[:, :toys].sum(axis=1), strict=True), NEGLIGIBLE)
    return table.without_endless(stuck)
