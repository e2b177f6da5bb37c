"""All paths of purple at once, by *planes*: the cells with one place each on axes 0 and 1, as `slabs` lays them out.

Purple has most of a turn's stages, and each does little: a figure stays, or advances by the highest result. So a plane
goes through all of them while it is in the processor's first cache.
"""

from functools import partial

import numpy as np

from playodds.games.heli.exact.grid import Grid
from playodds.games.heli.exact.mixer import Call
from playodds.games.heli.exact.turn import Path
from playodds.support.arrays import Array
from playodds.support.kernels import kernel, section

_PASSED = 0  # a plane has no collisions along axis 0, so that entry is free
_PIECE = 256  # cells of the last axis in one loop: enough to vectorise, and few enough to keep the chances in the cache


def collisions_by_plane(grid: Grid) -> tuple[Array, Array]:
    """Pairs of a cell and the free one ahead, and by axis and plane the first of its pairs.

    For `_PASSED`, the pairs are of a cell and an occupied place from which the mover goes on to it.
    """
    size = grid.goal + 1
    cells = grid.legal.size // size**2
    blocked, ahead = grid.collisions[1][grid.collisions[1][:, 1].argsort(), :2].T
    pairs = [np.column_stack([ahead % cells, blocked // cells % size])]
    pairs += [rows[:, :2] % cells for rows in grid.collisions[1:]]
    ordered = [ahead, *(rows[:, 0] for rows in grid.collisions[1:])]
    firsts = [len(ahead) * axis + own.searchsorted(cells * np.arange(size**2 + 1)) for axis, own in enumerate(ordered)]
    return np.concatenate(pairs).astype(np.uint32), np.array(firsts)


class Purple:
    """One mover's paths. Their stages go along the axes 1, 2, ... and last 0."""

    def __init__(self, paths: list[Path], collisions: tuple[Array, Array]) -> None:
        stages = [path.stages[-1:] + path.stages[:-1] for path in paths]  # by axis
        stays = np.array([[stage.moves.diagonal() for stage in own] for own in stages])
        hits = np.array([[np.triu(stage.moves, 1).sum(axis=1) for stage in own] for own in stages])
        size = stays.shape[2]
        steps = np.array([min(path.highest, size) for path in paths])
        within = hits[:, -1] * (np.arange(size) + steps[:, None] < size)
        tiled = np.tile(np.stack([stays[:, -1], within], axis=1), max(1, _PIECE // size))
        self._tables = steps, stays, hits, tiled, *collisions

    def call(self, mass: Array, places: Array, out: Array, buffers: Array) -> Call:
        """What adds to `out[place]` the mass with the mover there afterwards, but for the collisions on axis 0."""
        return partial(_add_purple, *self._tables, mass, places, out, buffers)


@partial(kernel, allocates=False)
def _add_purple(
    steps: Array,
    stays: Array,
    hits: Array,
    tiled: Array,
    pairs: Array,
    firsts: Array,
    mass: Array,
    places: Array,
    out: Array,
    buffers: Array,
) -> None:
    goal, last = len(out) - 1, len(firsts) - 1
    for index in range(goal * len(places)):  # neighbouring places read much the same planes of a slab
        slab, place = index // len(places), places[index % len(places)]
        if slab == place > 0:
            continue
        number = slab * len(out) + place
        begin, end = firsts[:, number], firsts[:, number + 1]
        for path in range(len(steps)):
            step, stay, hit, plane = steps[path], stays[path], hits[path], buffers[0]
            _arrive(stay[1], hit[1], step, place, mass[slab], pairs[begin[_PASSED] : end[_PASSED]], plane)
            blocked = pairs[begin[1] : end[1]]
            for row in range(len(blocked)):
                plane[blocked[row, 0]] = 0.0
            width = len(plane)
            for axis in range(2, last + 1):
                width //= len(out)
                if axis < last:
                    _advance_rows(stay[axis], hit[axis], step, width, plane)
                else:
                    _advance_cells(tiled[path, 0], tiled[path, 1], hit[axis], step, plane, buffers[1])
                    plane = buffers[1]
                blocked = pairs[begin[axis] : end[axis]]
                for row in range(len(blocked)):
                    plane[blocked[row, 1]] += plane[blocked[row, 0]]
                    plane[blocked[row, 0]] = 0.0
            for chance, reached in ((stay[0, slab], slab), (hit[0, slab], min(goal, slab + step))):
                if chance:
                    target = out[place, reached]
                    for cell in range(len(plane)):
                        target[cell] += chance * plane[cell]


@section
def _arrive(stay: Array, hit: Array, step: int, place: int, slab: Array, passed: Array, plane: Array) -> None:
    """The mover's stage, for those who end on this place. It may yet be occupied."""
    goal, staying, arriving = len(slab) - 1, stay[place], hit[place - step] if place >= step else 0.0
    here, behind = slab[place], slab[place - step if arriving else place]
    for cell in range(len(plane)):
        plane[cell] = staying * here[cell] + arriving * behind[cell]
    if place == goal:
        for origin in range(max(0, goal - step + 1), goal):
            for cell in range(len(plane)):
                plane[cell] += hit[origin] * slab[origin, cell]
    for row in range(len(passed)):
        origin = passed[row, 1] - step
        if origin >= 0 and hit[origin]:
            plane[passed[row, 0]] += hit[origin] * slab[origin, passed[row, 0]]


@section
def _advance_rows(stay: Array, hit: Array, step: int, width: int, plane: Array) -> None:
    """A stage on an empty track, in place, along the axis whose places are `width` cells apart."""
    goal = len(hit) - 1
    for first in range(0, len(plane), len(hit) * width):
        for place in range(goal - 1, -1, -1):
            row, staying, hitting = plane[np.uint64(first + place * width) :], stay[place], hit[place]
            if hitting:
                target = plane[np.uint64(first + min(goal, place + step) * width) :]
                for cell in range(width):
                    target[cell] += hitting * row[cell]
                    row[cell] *= staying
            else:
                for cell in range(width):
                    row[cell] *= staying


@section
def _advance_cells(stay: Array, within: Array, hit: Array, step: int, plane: Array, out: Array) -> None:
    """The same along the last axis. `stay` and `within`, the hits that do not pass the goal, span several tracks."""
    goal = len(hit) - 1
    for first in range(0, len(plane), len(stay)):
        source, piece = plane[first:], out[first : first + len(stay)]
        for cell in range(step):
            piece[cell] = stay[cell] * source[cell]
        target, staying, here = piece[step:], stay[step:], source[step:]
        for cell in range(len(target)):
            target[cell] = staying[cell] * here[cell] + within[cell] * source[cell]
    for place in range(max(0, goal - step + 1), goal):
        if hit[place]:
            for first in range(0, len(plane), len(hit)):
                out[np.uint64(first + goal)] += hit[place] * plane[np.uint64(first + place)]
