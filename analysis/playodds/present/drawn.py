"""What playodds has drawn on an Axes so far, so that a second plot on it gets its own colours and labels."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass
class Plot:
    """One call of a result's `plot`."""

    label: str
    title: str
    note: str


@dataclass
class Series:
    """One line, one histogram, or the bars of one colour."""

    label: str
    plot: Plot | None
    handle: Any = None
    """What the legend shows."""
    bars: dict[tuple[str, int], tuple[float, str]] = field(default_factory=dict)
    """By row: each bar's length and text. A row is its label, and how many rows above it have that label too."""
    texts: list[Any] = field(default_factory=list)


@dataclass
class Drawn:
    witness: object
    """Something that clearing the Axes replaces."""
    plots: list[Plot] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)

    def add(self, label: str) -> tuple[Series, int]:
        """A new series of the latest plot, and its number, which decides its look."""
        self.series.append(Series(label, self.plots[-1] if self.plots else None))
        return self.series[-1], len(self.series) - 1

    def begin(self, label: str, title: str, note: str) -> None:
        taken = [plot.label for plot in self.plots]
        self.plots.append(Plot(f"{label} ({len(taken) + 1})".strip() if label in taken else label, title, note))

    def full_label(self, series: Series) -> str:
        whose = series.plot.label if series.plot and len(self.plots) > 1 else ""
        return ": ".join(filter(None, [whose, series.label]))


def drawn_on(ax: "Axes") -> Drawn:
    drawn = vars(ax).get("playodds")
    if drawn is None or drawn.witness is not ax.title:
        drawn = vars(ax)["playodds"] = Drawn(ax.title)
    return drawn
