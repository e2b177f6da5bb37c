"""How often each event happens at each place, and what it does to the mover's chances."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.model.scripts.totals import At, Spot
from playodds.results.labels import assumptions_of
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result, presenter_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

COLUMNS = "mean", "per_turn", "chance", "swing"


class Chances(NamedTuple):
    """That each event happens at least once. They are exact without `games`."""

    by_spot: Mapping[Spot, float] = {}
    games: int | None = None
    seed: int | None = None
    intervals: Mapping[Spot, tuple[float, float]] = {}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Events(Result):
    """Each column is a dict by event and place, as in `mean["snakes", 16]`. An event without a place has None.

    A column leaves out what is not known.
    """

    _presenter = "events"

    game: Game
    per_turn: dict[Spot, float]
    """The mean amount in a turn, until the game is over or stuck. For what goes on for ever, the long-run rate."""
    mean: dict[Spot, float]
    """The mean amount in a game; if simulated, in a game that ends."""
    swing: dict[Spot, float] = field(default_factory=dict)
    """The mean change of the mover's share, or its team's, over a whole turn in which it happens. Never simulated."""
    _chances: Callable[[], Chances] = Chances
    _final: frozenset[Spot] = frozenset()
    """Those that are known to end the game."""
    unfinished: float = 0.0
    """The chance that the game never ends, or the part of the simulated games that were stopped."""
    method: str = "exact"
    """Of all columns but `chance`, which has `chance_method`."""
    games: int | None = None
    seed: int | None = None
    max_turns: int | None = None
    intervals: Mapping[Spot, tuple[float, float]] = field(default_factory=dict)
    """Of a simulated `mean`."""
    strategies: tuple[Any, ...] | None = None
    aim: str | None = None
    notes: tuple[str, ...] = ()
    refusal: str | None = None
    """These four are as in `Odds`."""

    @property
    def chance(self) -> Mapping[Spot, float]:
        """That it happens at least once in a game. It is worked out on first use, and may be simulated."""
        return self._found_chances.by_spot

    @property
    def chance_method(self) -> str:
        return "simulated" if self._found_chances.games else "exact"

    @property
    def layout(self) -> dict[At, tuple[float, float]] | None:
        """The game's member of this name, if the heat map uses it."""
        layout = hooks.layout_of(self.game) or {}
        return layout if any(at in layout for _, at in self.per_turn) else None

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumptions_of(self.game, self.strategies, self.aim)

    def plot(self, ax: "Axes | None" = None, event: str | None = None, column: str | None = None) -> "Axes":
        """A heat map of one `event`, by default that with the most places, and one `column`, by default the mean."""
        return presenter_of(self).plot(self, ax, event, column)

    def to_frame(self) -> "pd.DataFrame":
        """The table that `--csv` prints."""
        import pandas as pd

        frame = super().to_frame() if self.per_turn else pd.DataFrame(columns=[*Spot._fields, *COLUMNS])
        return frame.assign(at=pd.Series([at for _, at in self.per_turn], dtype=object))  # else None would make floats

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        about = ("method", "chance_method", "max_turns", "unfinished", "strategies", "aim", "notes", "refusal")
        return plain(
            {"game": name_of(self.game), "setup": setup_of(self.game), "events": self._rows()}
            | {key: getattr(self, key) for key in (*about, "assumptions")}
            | {"games": self._found_chances.games, "seed": self._found_chances.seed}
            | {"layout": self.layout and list(self.layout.items())}
            | self._if_cut_short
        )

    def _rows(self) -> list[dict[str, Any]]:
        intervals = {"mean": self.intervals, "chance": self._found_chances.intervals}
        return [
            spot._asdict()
            | {column: getattr(self, column).get(spot, math.nan) for column in COLUMNS}
            | {
                f"{column}_{side}": bound
                for column, known in intervals.items()
                for side, bound in zip(("low", "high"), known.get(spot, ()), strict=False)
            }
            for spot in self.per_turn
        ]

    @cached_property
    def _found_chances(self) -> Chances:
        return self._chances()

    def __getstate__(self) -> dict[str, Any]:
        # A copy takes the answers, and not the graph.
        return vars(self) | {"_found_chances": self._found_chances, "_chances": Chances}
