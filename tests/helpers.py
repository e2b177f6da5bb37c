"""Small games and comparisons that several test files use."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

import playodds as po

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
SHORT_TRACK = [1, 1, 2, 3, 4, 1, 2]


@dataclass
class Table:
    """A game written out as a dict from each state to its outcomes. It starts in state 0."""

    turns: dict = field(default_factory=dict)
    players: int = 2

    def start(self):
        return 0

    def turn(self, state):
        return self.turns[state]


@dataclass
class FirstSix:
    faces: int = 6
    players = 2

    def start(self):
        return 0

    def turn(self, seat):
        yield 1, po.Finished(seat)
        yield self.faces - 1, 1 - seat


class Endless:
    """Counts up for ever, and ends with one chance in ten."""

    players = 1

    def start(self):
        return 0

    def turn(self, count):
        yield 1, po.Finished(0)
        yield 9, count + 1


def assert_same_odds(one, other, tolerance=1e-10):
    for key in ("win", "tie", "all_tie", "no_winner", "share", "unfinished"):
        assert np.array(getattr(one, key), float) == pytest.approx(
            np.array(getattr(other, key), float), abs=tolerance
        ), key
    assert float(one.length.mean()) == pytest.approx(float(other.length.mean()), rel=tolerance)
    assert one.length.std() == pytest.approx(other.length.std(), rel=1e-6, abs=1e-6)
    assert one.length.pmf(range(300)) == pytest.approx(other.length.pmf(range(300)), abs=tolerance)


def assert_watched_chances(game, chain):
    """Beside each turn stand the shares that the `chain` has there."""
    match, shares = po.watch(game), dict(zip(chain.states, chain.shares, strict=True))
    expected = [shares[turn.state] for turn in (match.start, *match.turns[:-1])]
    assert np.array(match.chances[:-1]) == pytest.approx(np.array(expected), abs=1e-8)
