"""The DataFrame that `compare` returns."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from playodds.present import compare


class Comparison(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame that knows what was varied, and so how to plot and show itself.

    Anything made from it is a plain DataFrame.
    """

    _metadata = ["_lines", "_first_shape"]  # noqa: RUF012 (pandas' way to keep attributes)

    @property
    def plot(self) -> "_Plots":
        """`plot(ax, measure="gap")` draws one column against the varied key. All else is as in pandas."""
        return _Plots(self, self._lines)

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self)

    def _repr_html_(self) -> str:
        edited = self.shape != self._first_shape
        return super()._repr_html_() if edited else compare.summary(self._lines).html()


class _Plots(pd.plotting.PlotAccessor):  # type: ignore[misc]
    def __init__(self, frame: Comparison, lines: Sequence[compare.Line]) -> None:
        super().__init__(frame)
        self._lines = lines

    def __call__(self, *arguments: Any, measure: str | None = None, **options: Any) -> Any:
        from playodds.present.compare_plot import plot

        only_axes = len(arguments) <= 1 and all(own is None or hasattr(own, "figure") for own in arguments)
        if measure is None and not (only_axes and options.keys() <= {"ax"}):
            return super().__call__(*arguments, **options)
        ax = plot(self._lines, arguments[0] if arguments else options.get("ax"), measure)
        ax.set(**{key: value for key, value in options.items() if key != "ax"})
        return ax


def frame_of(lines: Sequence[compare.Line]) -> Comparison:
    frame = Comparison(compare.rows(lines))
    frame._lines, frame._first_shape = lines, frame.shape
    return frame
