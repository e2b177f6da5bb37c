"""Small games with words of their own, and what counts as code in a text."""

import re
from dataclasses import dataclass

import playodds as po

CODE = re.compile(
    r"\w_\w|[\[\]{}]|\w = |\w\(|--\w|[A-Z]\w+\.[a-z]|\b(True|False|None)\b(?! of| will)|\b[a-z]+-(behind|seat)\b"
)


def code_in(text):
    return [text[max(0, found.start() - 20) : found.end() + 20] for found in CODE.finditer(text)]


@dataclass
class Cherries:
    players: int = 2
    cherries_needed: int = po.key(4, "Cherries to win")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="cherry|cherries")
    player_counts = (2,)
    title = "Cherry picking"
    translations = po.Translations(
        de={
            "Cherry picking": "Kirschen pflücken",
            "Cherries to win": "Kirschen zum Sieg",
            "Head start": "Vorsprung",
            "cherry|cherries": "Kirsche|Kirschen",
        }
    )

    def setup(self):
        return po.State(picked=list(self.head_start) or [0] * self.players)

    def play(self, s, turn):
        s.picked[turn.seat] += turn.roll([0, 1, 2, 3])
        if s.picked[turn.seat] >= self.cherries_needed:
            turn.finish(turn.seat)


@dataclass
class Bog:
    """A 6 wins, and a 1 sinks for good: if both sink, the game is stuck."""

    players: int = 2
    deep_bog: bool = po.key(True, "The bog")
    player_counts = (2, 3)

    def setup(self):
        return po.State(is_sunk=[False] * self.players)

    def play(self, s, turn):
        pips = 0 if s.is_sunk[turn.seat] else turn.roll(6)
        if pips == 6:
            turn.finish(turn.seat)
        elif pips == 1 and self.deep_bog:
            s.is_sunk[turn.seat] = True

    def describe(self, s, say):
        say("{n} player is in the bog.|{n} players are in the bog.", n=sum(s.is_sunk))
