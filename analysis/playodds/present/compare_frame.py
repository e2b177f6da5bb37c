"""`compare`, whose result is a table: a DataFrame that can plot and show itself."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from playodds.analyses.compare import Games, by_name, setups_in
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import alternatives_from
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model.keys import keys_of
from playodds.present.compare import Line, rows, summary
from playodds.support.budget import DEFAULT_MEMORY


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
        return super()._repr_html_() if edited else summary(self._lines).html()


class _Plots(pd.plotting.PlotAccessor):  # type: ignore[misc]
    def __init__(self, frame: Comparison, lines: Sequence[Line]) -> None:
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


def compare(
    game: Games,
    vary: Mapping[str, Any] | None = None,
    /,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    strategies: Any = None,
    aim: Any = None,
    rotate: Any = None,
    seconds: Any = None,
    **alternatives: Any,
) -> pd.DataFrame:
    """A DataFrame with a row for each setup and seat. Its `plot(measure="gap")` draws one column against the keys.

    Parameters
    ----------
    game : a game, or several as a list or as a dict by name.
    vary : alternatives as a dict, for a key that is named like an option here, and for a script's "strategies".
    exact : refuse a setup beyond the budget. Otherwise it is simulated, as its `method` column says.
    memory, insist : the budget, as in `solve`.
    games, seed : for setups that are simulated, as in `simulate`.
    executor : any `concurrent.futures` executor to solve the setups on.
    strategies, aim, rotate : as in `solve`. A game's own key of such a name comes first.
    seconds : the best answer that this time allows, apart from compiling. What does not fit is simulated or left out.
    **alternatives : for each key to vary, its values.

    Examples
    --------
    >>> frame = po.compare(po.load("pig"), goal=[10, 20])
    >>> frame.query("seat == 0")["win"].round(3).tolist()
    [0.709, 0.616]
    """
    variants = by_name(game)
    first = next(iter(variants.values()))
    if rotate is not None and "rotate" in keys_of(first):
        alternatives["rotate"], rotate = rotate, None
    alternatives, strategies, aim, seconds = alternatives_from(first, vary, alternatives, strategies, aim, seconds)
    effort = Effort.of(memory, insist, exact, strategies, aim, rotate, games=games, seed=seed)
    setups = setups_in(variants, alternatives)
    return in_time(seconds, lambda: _frame_of(Evaluator(effort, executor).answers(setups, Line.of, may_stop=True)))


def _frame_of(lines: Sequence[Line]) -> Comparison:
    frame = Comparison(rows(lines))
    frame._lines, frame._first_shape = lines, frame.shape
    return frame
