"""Games of one move: one player picks a row and wants a high entry, and the other picks a column and wants a low one.

With its entries moved to between 1 and 2, a matrix A has the value 1 / sum(q) for the q >= 0 with the largest sum and
A @ q <= 1. The simplex method finds that q, which is the second player's mix but for a factor. Its dual is the first's.

Options that nearly tie make small pivots, and those would cost most of a float's digits. So from the first one on,
each entry is the sum of two floats (Dekker, 1971), of which the second lies in the lower half of the tableau.
"""

import numpy as np

from playodds.engines.solve.kernels import Kernel
from playodds.support.arrays import Array

_NOISE, _SMALLEST_PIVOT, _SMALL_PIVOTS = 4e-15, 1e-13, 0.02
_SPLITTER = 2.0**27 + 1
_NEVER = 1e-10  # a smaller chance in an even mix comes from the room that ties are given
_CELLS_PER_CALL = 2**20

_Pair = tuple[float, float]


def room_for(rows: int, columns: int) -> tuple[Array, Array]:
    """The `tableau` and the `basis` for any matrix up to this size."""
    return np.zeros((2 * rows + 2, columns + 1)), np.zeros(rows + columns, np.int64)


def mixes(games: Array, tie: float) -> tuple[Array, Array]:
    """The most even of each player's optimal mixes, (games, rows) and (games, columns), for (games, rows, columns).

    No other has a smaller sum of squares. So equal options are equally likely, and equal players play alike.
    """
    count, rows, columns = games.shape
    first, second, step = np.zeros((count, rows)), np.zeros((count, columns)), 1 + _CELLS_PER_CALL // games[0].size
    for part in (slice(start, start + step) for start in range(0, count, step)):
        _corners(np.ascontiguousarray(games[part]), *room_for(rows, columns), first[part], second[part])
    first, second = (mix / mix.sum(axis=1, keepdims=True) for mix in (first, second))
    return _most_even(games, first, second, tie), _most_even(-games.transpose(0, 2, 1), second, first, tie)


def guarantees(games: Array, mix: Array) -> Array:
    """(games,): the least that these mixes of rows get."""
    return np.einsum("gr,grc->gc", mix, games).min(axis=1)


def slack_of(games: Array, tie: float) -> Array:
    """(games,): a difference that counts as none."""
    return tie * np.maximum(1, abs(games).max(axis=(1, 2)))


def _most_even(games: Array, corner: Array, other: Array, tie: float) -> Array:
    slack = slack_of(games, tie)
    floor = guarantees(games, corner) - slack
    is_reply = (np.einsum("grc,gc->gr", games, other) >= floor[:, None]) | (corner > _NEVER)
    even = is_reply / is_reply.sum(axis=1, keepdims=True)
    is_even = guarantees(games, even) >= floor
    found = np.where(is_even[:, None], even, corner)
    # Each column that the other's corner takes is an equation for these rows, and as many of them leave no choice.
    for game in np.flatnonzero(~is_even & (is_reply.sum(axis=1) > (other > _NEVER).sum(axis=1))):
        rows = is_reply[game]
        margins = games[game, rows] - floor[game]
        if ((mix := _nearest_to_even(margins)) @ margins).min() >= -10 * slack[game] and mix.any():
            found[game], found[game, rows] = 0, mix
    return found


def _nearest_to_even(margins: Array) -> Array:
    """The mixes with no margin below 0 span a cone. Its nearest point to (1, 1, ...) comes from the dual cone."""
    from scipy.optimize import nnls  # slow to import, and seldom needed

    sides = np.hstack([margins / abs(margins).max(), np.eye(len(margins))])
    try:
        point = 1 + sides @ nnls(sides, -np.ones(len(margins)))[0]
    except RuntimeError:  # too many steps
        return np.zeros(len(margins))
    point[point < _NEVER] = 0
    return point / (point.sum() or 1)


@Kernel
def _corners(games: Array, tableau: Array, basis: Array, first: Array, second: Array) -> None:
    """One optimal mix for each player, but for a factor."""
    rows, columns = first.shape[1], second.shape[1]
    for game in range(first.shape[0]):
        for row in range(rows):
            for column in range(columns):
                tableau[row, column] = games[game, row, column]
        matrix_value(tableau, basis, rows, columns)
        for row in range(rows):
            if basis[row] >= rows and tableau[row, columns] > _NOISE:
                second[game, basis[row] - rows] = tableau[row, columns]
        for column in range(columns):
            if basis[rows + column] < rows and tableau[rows, column] > _NOISE:
                first[game, basis[rows + column]] = tableau[rows, column]


@Kernel
def matrix_value(tableau: Array, basis: Array, rows: int, columns: int) -> float:
    """Of the matrix in the corner of the `tableau`, which is left solved.

    `basis` names the variable of each row and then of each column: the rows' slacks come first, and then q.
    """
    low = high = tableau[0, 0]
    for row in range(rows):
        for column in range(columns):
            low, high = min(low, tableau[row, column]), max(high, tableau[row, column])
    spread = high - low if high > low else 1.0
    for row in range(rows):
        for column in range(columns):
            tableau[row, column] = 1 + (tableau[row, column] - low) / spread
        tableau[row, columns], basis[row] = 1.0, row
    for column in range(columns):
        tableau[rows, column], basis[rows + column] = -1.0, rows + column
    tableau[rows, columns], pivots = 0.0, 1.0
    for _ in range(20 * (rows + columns)):  # in case it goes round
        entering = 0
        for column in range(columns):
            if tableau[rows, column] < tableau[rows, entering]:
                entering = column
        if tableau[rows, entering] >= -_NOISE:
            break
        leaving = _leaving(tableau, rows, columns, entering)
        if leaving < 0:
            break
        if pivots >= _SMALL_PIVOTS:
            pivots = min(1.0, pivots * tableau[leaving, entering])
            for row in range(rows + 1, 2 * rows + 2 if pivots < _SMALL_PIVOTS else 0):
                for column in range(columns + 1):
                    tableau[row, column] = 0.0
        if pivots >= _SMALL_PIVOTS:
            _pivot(tableau, rows, columns, leaving, entering)
        else:
            _pivot_in_pairs(tableau, rows, columns, leaving, entering)
        basis[leaving], basis[rows + entering] = basis[rows + entering], basis[leaving]
    return low + (high - low) * (1 / tableau[rows, columns] - 1)


@Kernel
def _leaving(tableau: Array, rows: int, columns: int, entering: int) -> int:
    """Of the rows that bind first, but for rounding, the one with the largest pivot (Harris, 1973)."""
    step, leaving, pivot = np.inf, -1, _SMALLEST_PIVOT
    for row in range(rows):
        if tableau[row, entering] > _SMALLEST_PIVOT:
            step = min(step, (max(0.0, tableau[row, columns]) + _NOISE) / tableau[row, entering])
    for row in range(rows):
        if tableau[row, entering] > pivot and tableau[row, columns] <= step * tableau[row, entering]:
            leaving, pivot = row, tableau[row, entering]
    return leaving


@Kernel
def _pivot(tableau: Array, rows: int, columns: int, leaving: int, entering: int) -> None:
    inverse = 1 / tableau[leaving, entering]
    tableau[leaving, entering], tableau[leaving, columns] = 1.0, max(0.0, tableau[leaving, columns])
    for column in range(columns + 1):
        tableau[leaving, column] *= inverse
    for row in range(rows + 1):
        if row != leaving:
            factor, tableau[row, entering] = tableau[row, entering], 0.0
            for column in range(columns + 1):
                tableau[row, column] -= factor * tableau[leaving, column]


@Kernel
def _pivot_in_pairs(tableau: Array, rows: int, columns: int, leaving: int, entering: int) -> None:
    down, guess = rows + 1, 1 / tableau[leaving, entering]
    pivot = tableau[leaving, entering], tableau[leaving + down, entering]
    minus_inverse = -guess, -guess * _less((1.0, 0.0), pivot, (guess, 0.0))[0]
    tableau[leaving, entering], tableau[leaving + down, entering] = 1.0, 0.0
    if tableau[leaving, columns] < 0:
        tableau[leaving, columns] = tableau[leaving + down, columns] = 0.0
    for column in range(columns + 1):
        own = tableau[leaving, column], tableau[leaving + down, column]
        tableau[leaving, column], tableau[leaving + down, column] = _less((0.0, 0.0), minus_inverse, own)
    for row in range(rows + 1):
        if row != leaving:
            factor = tableau[row, entering], tableau[row + down, entering]
            tableau[row, entering] = tableau[row + down, entering] = 0.0
            for column in range(columns + 1):
                own = tableau[row, column], tableau[row + down, column]
                taken = tableau[leaving, column], tableau[leaving + down, column]
                tableau[row, column], tableau[row + down, column] = _less(own, factor, taken)


@Kernel
def _less(a: _Pair, b: _Pair, c: _Pair) -> _Pair:
    """a - b * c"""
    b_high, c_high = _SPLITTER * b[0] - (_SPLITTER * b[0] - b[0]), _SPLITTER * c[0] - (_SPLITTER * c[0] - c[0])
    b_low, c_low, product = b[0] - b_high, c[0] - c_high, b[0] * c[0]
    missed = b_high * c_high - product + b_high * c_low + b_low * c_high + b_low * c_low + b[0] * c[1] + b[1] * c[0]
    high = a[0] - product
    part = high - a[0]
    low = (a[0] - (high - part)) - (product + part) + (a[1] - missed)
    return high + low, low - (high + low - high)
