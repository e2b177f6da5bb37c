"""From counts to odds with 95% intervals."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import special

from playodds.engines.simulate.intervals import FEWEST_FOR_A_MEAN, MISS, Interval, median_rank, share_interval
from playodds.engines.simulate.intervals import mean_interval as mean_interval
from playodds.engines.simulate.intervals import proportion as proportion
from playodds.engines.simulate.plan import Plan
from playodds.engines.simulate.tally import COMEBACK, LEAD_CHANGES, Tally
from playodds.engines.story import Story
from playodds.model.game import Game
from playodds.model.scripts.totals import SECONDS
from playodds.model.sides import Sides, Winners, allies_in
from playodds.results.distribution import Distribution, Outcomes
from playodds.results.length import Length, LengthTable
from playodds.results.odds import Odds, chances_from
from playodds.support.arrays import Array


def odds_from(game: Game, tally: Tally, plan: Plan) -> Odds:
    """The odds that a simulation's counts suggest. `plan` is the one that `run` gives back."""
    games, counts = tally.games, tally.counts
    sides = Sides.listed(game)
    endings = dict(sorted(sides.endings(tally.endings).items()))
    found = chances_from({winners: count / games for winners, count in endings.items()}, len(sides))
    timed_out, endless = tally.timed_out / games, tally.endless / games or None
    set_win = float(counts["sets"][0] / games) if "sets" in counts else None
    length, length_intervals = _length(counts["lengths"], games, timed_out)
    intervals: dict[str, Any] = {
        **{key: tuple(proportion(chance, games) for chance in found[key]) for key in ("win", "lose")},
        **{key: proportion(found[key], games) for key in ("tie", "all_tie", "no_winner")},
        "share": tuple(_share(endings, games, side) for side in range(len(sides))),
        "gap": _gap(endings, games, len(sides), by_losing=bool(found["_named_loser"])),
        "timed_out": proportion(timed_out, games),
        **({} if endless is None else {"endless": proportion(endless, games)}),
        **({} if set_win is None else {"set_win": proportion(set_win, games)}),
        "length": length_intervals,
    }
    counted, row = (tally.endings.total(), 0) if tally.endings else (games, 1)
    events = {name: tally.events[name][row].tolist() for name in sorted(tally.events)}
    if events:
        intervals["events"] = {name: mean_interval(sums[0], sums[1], counted) for name, sums in events.items()}
    totals = {total: _distribution(games, total == SECONDS) for total, games in tally.totals.items() if games}
    scores, minutes = [totals[side] for side in sorted(totals) if side != SECONDS], totals.get(SECONDS)
    intervals |= {"score": tuple(own for _, own in scores)} if scores else {}
    intervals |= {"minutes": minutes[1]} if minutes else {}
    # In a few games, any seats may happen to win only together.
    together = [group for group in allies_in(game, tally.endings) if tally.endings[group] >= FEWEST_FOR_A_MEAN]
    return Odds(
        game=game,
        **found,
        unfinished=None,
        length=length,
        method="simulated",
        error_bound=None,
        toy_distribution=counts["toys"] / games if "toys" in counts else None,
        set_win=set_win,
        games=games,
        seed=plan.seed,
        timed_out=timed_out,
        endless=endless,
        max_turns=plan.max_turns,
        intervals=intervals,
        events={name: total / counted for name, (total, _) in events.items()},
        score=tuple(own for own, _ in scores),
        minutes=minutes and minutes[0],
        allies={group: tally.endings[group] / games for group in together},
    )


def _share(endings: dict[Winners, int], games: int, side: int) -> Interval:
    parts = [(1 / len(winners), count) for winners, count in endings.items() if side in winners]
    total, squares = (sum(part**power * count for part, count in parts) for power in (1, 2))
    return share_interval(total, squares, games)


def _gap(endings: dict[Winners, int], games: int, sides: int, by_losing: bool) -> Interval:
    """Holds for all pairs of sides at once, so that luck alone seldom makes one side look favoured."""
    if sides == 1:
        return 0.0, 0.0
    parts = np.zeros((len(endings), sides))
    for row, winners in zip(parts, endings, strict=True):
        row[list(winners)] = 1 if by_losing else 1 / max(1, len(winners))
    counts, z = np.array(list(endings.values())), special.ndtri(1 - MISS / 2 / math.comb(sides, 2))
    totals, products = counts @ parts, parts.T * counts @ parts
    leads, squares = np.subtract.outer(totals, totals), np.add.outer(products.diagonal(), products.diagonal())
    spreads = z * np.sqrt(squares - 2 * products + 2)
    return max(0.0, float((leads - spreads).max() / games)), min(1.0, float((leads + spreads).max() / games))


def _length(counts: Array, games: int, timed_out: float) -> tuple[Length, dict[str, Interval]]:
    turns, table = np.arange(len(counts), dtype=float), LengthTable(counts / games, 0.0)
    total, squares = float(counts @ turns), float(counts @ turns**2)
    length = Length(lambda: table, mean=math.nan if timed_out else total / games, endless=timed_out)
    rank = median_rank(games)
    median = (length.ppf((rank - 0.5) / games), length.ppf(1 - (rank - 0.5) / games)) if rank else (1.0, math.inf)
    if timed_out:
        return length, {"mean": (math.nan, math.nan), "median": median}
    low, high = mean_interval(total, squares, games)
    return length, {"mean": (max(1.0, low), high), "median": median}


def _distribution(counts: Mapping[float, int], is_time: bool) -> tuple[Distribution, dict[str, Interval]]:
    """From the games by their score, or by their seconds."""
    values, games = np.array(sorted(counts.items())).T
    values, played = values / (60 if is_time else 1), int(games.sum())
    outcomes, total = Outcomes(values, games / played), float(games @ values)
    found, rank = Distribution(lambda over: outcomes, total / played, is_time), median_rank(played)
    median = (found.ppf((rank - 0.5) / played), found.ppf(1 - (rank - 0.5) / played)) if rank else (-math.inf, math.inf)
    return found, {"mean": mean_interval(total, float(games @ values**2), played), "median": median}


def story_from(tally: Tally, half_time: int) -> Story:
    """From a simulation that noted each game's story."""
    games, story, counts = tally.games, tally.counts["story"].astype(float), tally.counts["margins"]
    means, margins = (story[:, 0] / games).tolist(), np.arange(len(counts)) - len(counts) // 2
    found: dict[str, Any] = {
        "margin": {int(margin): int(count) / games for margin, count in zip(margins, counts, strict=True) if count},
        "comeback": means[COMEBACK],
        "lead_changes": means[LEAD_CHANGES],
    }
    intervals: dict[str, Any] = {
        "mean_margin": mean_interval(float(counts @ margins), float(counts @ margins**2), games),
        "comeback": proportion(means[COMEBACK], games),
        "lead_changes": mean_interval(story[LEAD_CHANGES, 0], story[LEAD_CHANGES, 1], games),
    }
    return Story(**found, half_time=half_time, games=games, intervals=intervals)
