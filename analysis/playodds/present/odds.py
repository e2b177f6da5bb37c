"""Odds as words, a table and a plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playodds.model import hooks
from playodds.model.keys import name_of
from playodds.present import labels, wording
from playodds.results.length import or_none
from playodds.results.odds import Odds
from playodds.results.plain import setup_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

summary = wording.odds_summary


def plot(odds: Odds, ax: "Axes | None") -> "Axes":
    from playodds.present.plots import plot_odds

    return plot_odds(odds, ax)


def rows(odds: Odds, varied: Sequence[str] = ()) -> list[dict[str, Any]]:
    setup = setup_of(odds.game)
    keys = {key: labels.cell(setup[key]) for key in varied}
    head = {"game": name_of(odds.game), "players": odds.players, "toys": hooks.toys_of(odds.game)}
    mean = odds.length.mean()
    whole = {key: getattr(odds, key) for key in ("tie", "all_tie", "no_winner", "unfinished", "gap")}
    whole |= {"mean": mean, "std": or_none(odds.length.std), "median": or_none(odds.length.median)}
    whole |= {"p90": or_none(lambda: odds.length.ppf(0.9)), "minutes": hooks.minutes(odds.game, mean)}
    optional = ("set_win", "games", "seed", "timed_out")
    whole |= {key: getattr(odds, key) for key in optional if getattr(odds, key) is not None}
    rows = []
    for seat, name in enumerate(hooks.names_of(odds.game)):
        row = {"seat": seat, **({"name": name} if name else {}), "method": odds.method}
        row |= {"win": odds.win[seat], "share": odds.share[seat], **whole}
        for key, bounds in odds.intervals.items():
            key, bounds = ("mean", bounds["mean"]) if key == "length" else (key, bounds)
            row[f"{key}_low"], row[f"{key}_high"] = bounds[seat] if key in ("win", "share") else bounds
        row["assumptions"] = " ".join(odds.assumptions)
        # A game's own key may share its name with a result.
        rows.append(head | {f"setup_{k}" if k in row else k: v for k, v in keys.items()} | row)
    return rows
