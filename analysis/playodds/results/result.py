"""What every result can do: print itself, show in Jupyter, and become a table or a plot."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from playodds.support.showing import presenter

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result:
    """A result holds numbers. Its *presenter* is a module with three functions:

    - `summary(result)`: a `Summary`, for the terminal and Jupyter;
    - `rows(result)`: a list of dicts, for CSV and DataFrames;
    - `plot(result, ax)`: draws it, and returns the Axes.
    """

    _presenter: ClassVar[str]
    cut_short: str | None = None
    """If `seconds` or Ctrl-C ended the work: a sentence that says so."""

    def to_frame(self) -> "pd.DataFrame":
        """The table that `--csv` prints, with seats counted from 0."""
        import pandas as pd

        return pd.DataFrame(presenter_of(self).rows(self))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw this result on `ax`, or on a new figure, and return the Axes."""
        return presenter_of(self).plot(self, ax)

    @property
    def _if_cut_short(self) -> dict[str, str]:
        """For a `to_dict` that does not list all that is in `vars`."""
        return {"cut_short": self.cut_short} if self.cut_short else {}

    def _labelled_summary(self) -> Any:
        summary = presenter_of(self).summary(self)
        return replace(summary, findings=[self.cut_short, *summary.findings]) if self.cut_short else summary

    def __repr__(self) -> str:
        return self._labelled_summary().text()

    def _repr_html_(self) -> str:
        return self._labelled_summary().html()


def presenter_of(result: Result) -> Any:
    return presenter(result._presenter)
