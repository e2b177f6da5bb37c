"""A designer's game for the app's tests. With two players and the goal 1, the first wins 2 games in 3."""

import os
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

import playodds as po


class Weather(Enum):
    SUN = 1
    HEAVY_RAIN = 2


@dataclass
class CoinRace:
    players: int = 2
    goal: int = 1  # heads needed to win
    faces: tuple = (0, 1)
    head_start: tuple = ()
    shared_win: bool = False
    weather: Weather = Weather.SUN
    trouble: Literal["no", "spin", "swell", "exit"] = "no"
    motto: str = "fair play"
    board: Path | None = None
    rules_file: str = ""
    seconds_per_turn: float = 30
    title = "Coin race"

    def __post_init__(self):
        if self.trouble in ("spin", "swell"):
            Path(__file__).with_suffix(".pid").write_text(str(os.getpid()))
            hoard = []
            while True:
                hoard += [b"x" * 10**7] if self.trouble == "swell" and len(hoard) < 200 else []
        if self.trouble == "exit":
            os._exit(3)

    def setup(self):
        return po.State(heads=list(self.head_start) or [0] * self.players)

    def play(self, s, turn):
        s.heads[turn.seat] += turn.roll(list(self.faces))
        if s.heads[turn.seat] >= self.goal:
            turn.finish(*range(self.players)) if self.shared_win else turn.finish(turn.seat)
