"""Odds: the one result type that the exact solvers and the simulators return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds import describe, wording
from playodds.arrays import Array
from playodds.game import Game, name_of
from playodds.length import Length, or_none
from playodds.summary import Summarised, Summary

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# Chances closer than this count as equal, so that rounding favours nobody.
EQUAL = 1e-9


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Odds(Summarised):
    """Who wins, how often it is a tie, and how long it lasts. Sequences are in seat order.

    With `fractions=True` the chances and the mean length are Fractions.
    """

    game: Game
    win: tuple[float, ...]
    """Each seat's chance of winning alone."""
    tie: float
    """The chance that two or more share first place."""
    all_tie: float
    """The chance that everybody does."""
    no_winner: float
    """The chance that everybody loses."""
    share: tuple[float, ...]
    """Each seat's chance of first place, where a place shared by k counts 1/k."""
    unfinished: float | None
    """The chance that the game never ends; None if simulated."""
    length: Length
    method: str = "exact"
    error_bound: float | None = 0.0
    """The probability that an exact solver left unaccounted for, apart from rounding."""
    toy_distribution: Array | None = None
    """Hopp und Hui!: `toy_distribution[seat, k]` is the chance that the seat ends with k toys."""
    set_win: float | None = None
    """The older variant: the chance that a set ends the game."""
    games: int | None = None
    seed: int | None = None
    timed_out: float | None = None
    """The part of the simulated games that was stopped at `max_turns`."""
    max_turns: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)
    """If simulated: 95% intervals, as (low, high) under the names of the other fields."""

    def __post_init__(self) -> None:
        self.length._note = wording.source_note(self)

    @property
    def players(self) -> int:
        return len(self.win)

    @property
    def gap(self) -> float:
        """The largest share less the smallest."""
        return max(self.share) - min(self.share)

    @property
    def favoured(self) -> tuple[int, ...]:
        """The seats with the largest share; none if the seats are even, or a simulation cannot tell."""
        if self.gap <= EQUAL or (self.intervals and self.intervals["gap"][0] <= 0):
            return ()
        if self.intervals:
            least_of_top = max(low for low, _ in self.intervals["share"])
            return tuple(seat for seat, (_, high) in enumerate(self.intervals["share"]) if high >= least_of_top)
        return tuple(seat for seat, share in enumerate(self.share) if max(self.share) - share <= EQUAL)

    @property
    def _always_ends(self) -> bool:
        return not (self.unfinished or self.timed_out)

    @property
    def assumptions(self) -> list[str]:
        return describe.assumptions_of(self.game)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        listed = or_none(self.length._listed)
        median = or_none(self.length.median)
        data = {
            "game": name_of(self.game),
            "players": self.players,
            "toys": describe.toys_of(self.game),
            "method": self.method,
            "setup": describe.setup_of(self.game),
            "assumptions": self.assumptions,
            **{key: getattr(self, key) for key in (*_CHANCES, "error_bound")},
            "length": {
                "mean": self.length.mean(),
                "std": or_none(self.length.std),
                "median": int(median) if median is not None and np.isfinite(median) else None,
                "pmf": listed and listed.pmf,
                "tail": listed and listed.tail,
            },
        }
        if isinstance(self.tie, Fraction):
            data["fractions"] = {key: data[key] for key in ("no_winner", "unfinished", "gap")}
            data |= {key: float(getattr(self, key)) for key in ("no_winner", "unfinished", "gap")}
        optional = ("set_win", "toy_distribution", "games", "seed", "timed_out", "max_turns")
        data |= {key: getattr(self, key) for key in optional if getattr(self, key) is not None}
        return describe.plain(data | ({"intervals": self.intervals} if self.intervals else {}))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each seat."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each way the game can end as a bar."""
        from playodds.reporting.plots import plot_odds

        return plot_odds(self, ax)

    def _rows(self, varied: Sequence[str] = ()) -> list[dict[str, Any]]:
        setup = describe.setup_of(self.game)
        keys = {key: describe.cell(setup[key]) for key in varied}
        head = {"game": name_of(self.game), "players": self.players, "toys": describe.toys_of(self.game)}
        mean = self.length.mean()
        whole = {key: getattr(self, key) for key in ("tie", "all_tie", "no_winner", "unfinished", "gap")}
        whole |= {"mean": mean, "std": or_none(self.length.std), "median": or_none(self.length.median)}
        whole |= {"p90": or_none(lambda: self.length.ppf(0.9)), "minutes": describe.minutes(self.game, mean)}
        optional = ("set_win", "games", "seed", "timed_out")
        whole |= {key: getattr(self, key) for key in optional if getattr(self, key) is not None}
        rows = []
        for seat, name in enumerate(describe.names_of(self.game)):
            row = {"seat": seat, **({"name": name} if name else {}), "method": self.method}
            row |= {"win": self.win[seat], "share": self.share[seat], **whole}
            for key, bounds in self.intervals.items():
                key, bounds = ("mean", bounds["mean"]) if key == "length" else (key, bounds)
                row[f"{key}_low"], row[f"{key}_high"] = bounds[seat] if key in ("win", "share") else bounds
            row["assumptions"] = " ".join(self.assumptions)
            # A game's own key may share its name with a result.
            rows.append(head | {f"setup_{k}" if k in row else k: v for k, v in keys.items()} | row)
        return rows

    def _summary(self) -> Summary:
        return wording.odds_summary(self)


_CHANCES = ("win", "tie", "all_tie", "no_winner", "unfinished", "share", "gap")


def chances_from(endings: Mapping[tuple[int, ...], Any], players: int, zero: Any = 0.0) -> dict[str, Any]:
    """Odds' fields from the chance of each set of winners."""
    win, share = [zero] * players, [zero] * players
    tie = all_tie = zero
    for winners, chance in endings.items():
        chance = chance if isinstance(chance, Fraction) else float(chance)
        for seat in winners:
            share[seat] += chance / len(winners)
        if len(winners) == 1:
            win[winners[0]] += chance
        elif winners:
            tie += chance
            all_tie += chance * (len(winners) == players)
    no_winner = zero + endings.get((), zero)
    if isinstance(zero, float):  # rounding may leave a sure thing a hair above 1
        win, share = [min(p, 1.0) for p in win], [min(p, 1.0) for p in share]
        tie, all_tie, no_winner = (min(float(p), 1.0) for p in (tie, all_tie, no_winner))
    return {"win": tuple(win), "share": tuple(share), "tie": tie, "all_tie": all_tie, "no_winner": no_winner}


def seats_in(mask: int) -> tuple[int, ...]:
    """The seats whose bits are set."""
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)
