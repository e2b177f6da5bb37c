"""The chances over resamples of the test flights: as a summary, as rows and as a plot."""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.games.heli import messages as say
from playodds.games.heli.resampling import GAMES_PER_RESAMPLE, FlightOdds
from playodds.present import charts, numbers
from playodds.present.summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

JSON_KEY = "flight_intervals"


def summary(result: FlightOdds) -> Summary:
    ranges = (numbers.span(*map(numbers.percent, own)) for own in result.win)
    table = zip(result.seats, map(numbers.number, result.flights), ranges, strict=True)
    return Summary(
        _how(result), [("", say.FLIGHTS(), say.WIN_INTERVAL()), *table], [result.verdict], result.assumptions
    )


def _how(result: FlightOdds) -> str:
    how = say.HOW_SURE_EXACT if result.method == "exact" else say.HOW_SURE_SIMULATED
    return how(resamples=numbers.number(result.resamples), seed=result.seed, games=numbers.number(GAMES_PER_RESAMPLE))


def seat_columns(result: FlightOdds, seat: int) -> dict[str, Any]:
    low, high = result.win[seat]
    return {"flights_win_low": low, "flights_win_high": high, "too_few_flights": result.too_few}


def rows(result: FlightOdds) -> list[dict[str, Any]]:
    about = {"method": result.method, "assumptions": " ".join(result.assumptions)}
    return [
        {"seat": seat, "label": label, "flights": result.flights[seat]} | seat_columns(result, seat) | about
        for seat, label in enumerate(result.seats)
    ]


def plot(result: FlightOdds, ax: "Axes | None") -> "Axes":
    return charts.plotted(ax, partial(_draw, result), result.verdict, _how(result))


def _draw(result: FlightOdds, ax: "Axes") -> None:
    seats, (lows, highs) = range(len(result.seats)), zip(*result.win, strict=True)
    ax.hlines(seats, lows, highs, color=charts.next_colour(ax), linewidth=8, alpha=0.8)
    ax.axvline(1 / len(seats), color=charts.GREY, linewidth=0.8)
    ax.set_yticks(seats, list(map(charts.short, result.seats)), parse_math=False)
    ax.set(xlim=(0, 1), ylim=(len(seats) - 0.5, -0.5), xlabel=say.WIN_AXIS())
    ax.xaxis.set_major_formatter(charts.percent_tick)
    charts.tidy(ax, "x")
