"""Places as coloured cells: on a layout, a track or a grid, or in rows of names."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from playodds.model.scripts.totals import in_order
from playodds.present import charts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_EMPTY = "#E9E9E9"
_ROW, _LETTERS_IN_A_ROW = 10, 54
_LARGEST_FONT, _SMALLEST_FONT = 10, 5  # points
_LETTER_WIDTH, _LINE_HEIGHT = 0.64, 1.2  # of the font's size
_MOST_TICKS = 20
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "parse_math": False, "in_layout": False}


class Board(NamedTuple):
    cells: dict[Any, tuple[float, float]]
    """The middle of each place, in units of a cell, with y upward."""
    ticks: tuple[list[Any], list[Any]] | None = None
    """Of a grid, whose cells then need no names."""
    is_to_scale: bool = False

    @property
    def size(self) -> tuple[float, float]:
        """In cells."""
        return tuple(np.ptp(list(self.cells.values()), axis=0) + 1)

    @property
    def height(self) -> float:
        """In inches, of a figure with a title and a scale."""
        across, up = self.size
        if self.is_to_scale:
            return 2.2 + min(4.4, 5 * up / across)
        return 2.2 + min(0.55 * up, max(4.4, 0.3 * up), 12)


def board_of(
    places: Collection[Any], layout: Mapping[Any, tuple[float, float]] | None, name: Callable[[Any], str]
) -> Board:
    if layout and any(place in layout for place in places):
        return _on_layout(places, layout)
    if all(isinstance(place, tuple) for place in places):
        xs, ys = (_gaps_filled(set(parts)) for parts in zip(*places, strict=True))
        return Board({(x, y): (i, j) for i, x in enumerate(xs) for j, y in enumerate(ys)}, (xs, ys))
    track = _gaps_filled(places)
    across = min(_ROW, max(3, _LETTERS_IN_A_ROW // (1 + max(len(name(place)) for place in track))))
    if across < _ROW:  # long names need room, so the figure grows downward
        return Board(_in_rows(track, max(across, min(5, len(track) // _ROW))))
    return Board(_in_rows(track, _ROW * math.ceil(math.sqrt(len(track) / 1.5) / _ROW)))


def _gaps_filled(places: Collection[Any]) -> list[Any]:
    """In order. Between whole numbers come those that are missing, unless they would be nearly all."""
    if all(isinstance(place, Integral) for place in places) and max(places) - min(places) < 120 + 3 * len(places):
        is_long_track = 1 < min(places) < _ROW < len(places) / 2  # whose rows then begin at 1, 11, 21
        return list(range(1 if is_long_track else min(places), max(places) + 1))
    return sorted(places, key=_in_natural_order)


def _in_natural_order(place: Any) -> Any:
    """Room 2 comes before room 10."""
    if isinstance(place, str):
        place = tuple(int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", place))
    return in_order(place)


def _in_rows(places: list[Any], across: int, top: float = 0) -> dict[Any, tuple[float, float]]:
    return {place: (number % across, top - number // across) for number, place in enumerate(places)}


def _on_layout(places: Collection[Any], layout: Mapping[Any, tuple[float, float]]) -> Board:
    """Cells are as large as they can be without overlapping."""
    from scipy.spatial import KDTree

    points = np.array(list(layout.values()))
    distinct = np.unique(points, axis=0)
    step = KDTree(distinct).query(distinct, 2, p=np.inf)[0][:, 1].min() if len(distinct) > 1 else 1
    board = Board(dict(zip(layout, ((points - points.min(axis=0)) / step).tolist(), strict=True)))
    below = _in_rows([place for place in places if place not in layout], int(board.size[0]), top=-1.5)
    return Board(board.cells | below, is_to_scale=True)


def draw(
    ax: "Axes",
    board: Board,
    values: Mapping[Any, float],
    name: Callable[[Any], str],
    text: Callable[[float], str],
    scale: str,
) -> None:
    """Each cell has its name and its value, as far as they fit. `scale` says what the values are."""
    from matplotlib import collections, colormaps, colors

    shown = np.ma.masked_invalid([values.get(place, math.nan) for place in board.cells])
    top, is_signed = float(np.ma.filled(abs(shown), 0).max()) or 1, bool((shown < 0).any())
    palette = colormaps["RdBu" if is_signed else "YlOrBr"].with_extremes(bad=_EMPTY)
    middles, corners = np.array(list(board.cells.values())), np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    cells = collections.PolyCollection(middles[:, None] + corners, array=shown, cmap=palette, edgecolor="white")
    cells.set_norm(colors.Normalize(-top * is_signed, top))
    ax.add_collection(cells)
    low, high = middles.min(axis=0) - 0.5, middles.max(axis=0) + 0.5
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xticks=[], yticks=[], frame_on=False)
    ax.set_aspect("equal" if board.is_to_scale else "auto")
    for axis, ticks in zip((ax.xaxis, ax.yaxis), board.ticks or (), strict=False):
        every = math.ceil(len(ticks) / _MOST_TICKS)
        axis.set_ticks(range(0, len(ticks), every), [*map(name, ticks[::every])], parse_math=False, size="small")
    bar = ax.figure.colorbar(cells, ax=ax, location="bottom", aspect=40, pad=0.02, format=lambda value, _: text(value))
    bar.ax.set_xlabel(scale, size="small")
    bar.ax.tick_params(labelsize="small")
    bar.locator = charts.round_ticks(6)
    bar.set_ticks(
        ticks := [tick for tick in bar.get_ticks().tolist() if -top * is_signed <= tick <= top],
        labels=[*map(text, ticks)],
    )
    names = [[] if board.ticks else charts.wrapped(name(place), 18, 2) for place in board.cells]
    numbers = [[text(values[place])] if place in values else [] for place in board.cells]
    _letter(ax, board, names, numbers, cells.to_rgba(shown))


def _letter(ax: "Axes", board: Board, names: list[list[str]], numbers: list[list[str]], colours: Any) -> None:
    box = ax.get_window_extent()
    room = 72 / ax.figure.dpi * np.array([box.width, box.height]) / board.size
    room = room.min().repeat(2) if board.is_to_scale else room
    for texts in [own + number for own, number in zip(names, numbers, strict=True)], names:
        letters, lines = max((len(line) for own in texts for line in own), default=1), max(1, *map(len, texts))
        size = min(_LARGEST_FONT, *room / (_LETTER_WIDTH * (letters + 0.3), _LINE_HEIGHT * lines))
        if size >= _SMALLEST_FONT:
            for (x, y), own, name, colour in zip(board.cells.values(), texts, names, colours, strict=True):
                ink = "white" if colour[:3] @ (0.3, 0.6, 0.1) < 0.5 else "black"
                for row, line in enumerate(own):
                    up = _LINE_HEIGHT * size * ((len(own) - 1) / 2 - row)
                    look: dict[str, Any] = {
                        "size": size,
                        "color": ink,
                        "weight": "bold" if row < len(name) else "normal",
                    }
                    ax.annotate(line, (x, y), (0, up), textcoords="offset points", **look, **_CENTRED)
            return
