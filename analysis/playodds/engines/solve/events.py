"""Every event at every place of a Markov chain, from one pass of visits, one of shares, and a sum over the edges.

Shares are a martingale. So whatever follows in a turn, its change of the mover's share is on average the *gain* from
its start to the event's first occurrence. A *flow* is how often a game comes somewhere, beside the sum of the gains.
"""

from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
from scipy import sparse

from playodds.engines.graph.graph import CHANCE
from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.backward import totals
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.forward import at_start, times_taken, visits_from
from playodds.engines.solve.kernels import EDGES_PER_CALL, Kernel
from playodds.engines.solve.markov_chain import RARE_ENDING, MarkovChain, arrivals, too_small_for_floats
from playodds.engines.solve.odds import require_turns_to_end
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.totals import Spot, in_order
from playodds.model.sides import Sides
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.messages import Message

_NEGLIGIBLE = 1e-13  # of a node's visits, or of a share
_QUICK = 2e6  # edges, over all passes
_CHUNK = 8  # nodes that wait together

Column = dict[Spot, float]

CHANCES = Message("Working out the chance of each event")


class ChainEvents:
    """For a script's graph with places. The columns are those of `Events`."""

    def __init__(self, space: StateSpace, chain: MarkovChain) -> None:
        graph = self.graph = chain.reachable
        require_turns_to_end(space, graph)
        layout, start = set_up(space.game)
        self._budget, self._sides, self._has_setup = chain.budget, Sides.of(space.game), start == layout.unset
        self._absorbed = at_start(graph)
        self._visits = visits_from(graph, self._absorbed, self._budget)
        if not np.isfinite(self._visits).all():
            raise too_small_for_floats()
        self.unfinished = float(self._absorbed[graph.by_node(graph.traps)].sum().clip(0, 1))
        self._ending = self._absorbed[: len(graph.endings)].sum()
        self._times, self._rates = times_taken(graph, self._visits), self._long_run()
        taken = np.flatnonzero(self._times + self._rates).tolist()
        noted = [(spot, code, amount) for code in taken for spot, amount in graph.labels.exact[code].events]
        self.spots: list[Spot] = sorted({spot for spot, *_ in noted if isinstance(spot, Spot)}, key=in_order)
        number = {spot: row for row, spot in enumerate(self.spots)}
        entries = [(number[spot], code, float(amount)) for spot, code, amount in noted if spot in number]
        rows, codes, amounts = np.reshape(entries, (-1, 3)).T
        cells, shape = (rows.astype(int), codes.astype(int)), (len(number), len(self._times))
        self._amounts = sparse.csr_array((amounts, cells), shape)
        self._happens = sparse.csr_array((np.ones(len(amounts)), cells), shape)  # even where amounts cancel
        self._goes_on = self._happens @ self._rates > 0

    def means(self) -> Column:
        up, down = (np.where((sign * self._amounts > 0) @ self._rates > 0, np.inf, 0) for sign in (1, -1))
        with np.errstate(invalid="ignore"):
            return self._column(self._amounts @ self._times + up - down)

    def per_turn(self) -> Column:
        turns = self._times @ self.graph.labels.ends_turn if self._ending else np.inf
        return self._column(np.where(self._goes_on, self._amounts @ self._rates, self._amounts @ self._times / turns))

    def swings(self) -> Column:
        """None for what happens only in `setup`. What goes on for ever does so where nobody can win any more."""
        graph, ends_turn = self.graph, self.graph.labels.ends_turn
        pending, gains = np.zeros((len(graph.owners), 2)), np.zeros(len(graph.owners))
        pending[:, 0] = self._turn_starts()
        is_noted = self._happens.sum(axis=0) > 0
        flows = self._followed(pending, np.flatnonzero(pending[:, 0]), ends_turn, is_noted, gains, _NEGLIGIBLE)
        flows = self._happens @ flows
        # An event may come again in the same turn. Those flows are followed for each event, and taken off.
        edges = np.flatnonzero((is_noted & ~ends_turn)[graph.codes])
        sources = graph.bounds.searchsorted(edges, "right") - 1
        if self._has_setup:
            edges, sources = edges[sources != graph.start], sources[sources != graph.start]
        targets, codes, sides, visits = graph.targets[edges], graph.codes[edges], self._movers[sources], self._visits
        gained = gains[sources] + visits[sources] * (self._shares[targets, sides] - self._shares[sources, sides])
        onward = graph.labels.chances[codes, None] * np.column_stack([visits[sources], gained])
        by_spot = self._happens.tocsc()[:, codes].tocsr()
        for row in np.flatnonzero(np.diff(by_spot.indptr) * ~self._goes_on).tolist():
            own, happens = by_spot.indices[by_spot.indptr[row] : by_spot.indptr[row + 1]], self._labels_of(row)
            np.add.at(pending, targets[own], onward[own])
            least = _NEGLIGIBLE * min(1, flows[row, 0])
            flows[row] -= self._followed(pending, targets[own], ends_turn | happens, happens, gains, least)[
                happens
            ].sum(axis=0)
        with np.errstate(invalid="ignore"):
            swings = self._column(np.where(self._goes_on, 0, flows[:, 1] / flows[:, 0]))
        return {spot: swing for spot, swing in swings.items() if not np.isnan(swing)}

    def final_spots(self) -> frozenset[Spot]:
        """Those that always end the game, such as a goal."""
        graph, last = self.graph, np.flatnonzero(self.graph.targets < len(self.graph.endings))
        visits = self._visits[graph.bounds.searchsorted(last, "right") - 1]
        times = np.bincount(graph.codes[last], visits, len(self._times)) * graph.labels.chances
        is_final = np.isclose(self._happens @ times, self._happens @ self._times, atol=0) & ~self._goes_on
        return frozenset(compress(self.spots, is_final))

    @property
    def has_quick_chances(self) -> bool:
        return len(self._unsure) <= 1 or len(self._unsure) * len(self.graph.targets) <= _QUICK

    def chances(self) -> Column:
        """That each happens at least once. This takes a pass for each."""
        found = np.ones(len(self.spots))
        for row in progress.steps(self._unsure, CHANCES()):
            pending = at_start(graph := _cut(self.graph, self._labels_of(row)[self.graph.codes]))
            visits_from(graph, pending, self._budget)
            found[row] = pending[0]
        return self._column(found.clip(0, 1))

    @property
    def _unsure(self) -> list[int]:
        """Where every game comes to the same trap, all that goes on there is sure to happen."""
        has_one_fate = not self._ending and self.graph.traps.sum() == 1
        return np.flatnonzero(~(self._goes_on & has_one_fate)).tolist()

    def _column(self, values: Array) -> Column:
        return dict(zip(self.spots, values.tolist(), strict=True))

    def _labels_of(self, row: int) -> Array:
        happens = np.zeros(len(self._times), bool)
        happens[self._happens.indices[self._happens.indptr[row] : self._happens.indptr[row + 1]]] = True
        return happens

    def _long_run(self) -> Array:
        """(labels,): how often each is taken in a turn of a stuck game.

        That is its number in a round from any node of the trap back to that node, over the turns of such a round.
        """
        graph = self.graph
        if not graph.traps.any():
            return np.zeros(len(graph.labels.chances))
        is_home = np.zeros(len(graph.owners), bool)
        is_home[graph.blocks[1:][graph.traps] - 1] = True
        visits = visits_from(_cut(graph, is_home[graph.targets]), np.append(0.0, is_home), self._budget)[1:]
        turns = np.add.reduceat(arrivals(graph, visits), graph.blocks[:-1])
        stuck = np.add.reduceat(self._absorbed, graph.blocks[:-1]) * graph.traps
        weights = np.divide(stuck / stuck.sum(), turns, out=np.zeros(len(turns)), where=graph.traps)
        return times_taken(graph, visits * graph.by_node(weights))

    def _turn_starts(self) -> Array:
        graph, first = self.graph, at_start(self.graph)
        if self._has_setup:
            first = graph.matrix(nodes=slice(graph.start, graph.start + 1)).toarray()[0]
        return first + arrivals(graph, self._visits)

    @cached_property
    def _shares(self) -> Array:
        """(nodes, sides)"""
        graph, sides = self.graph, len(self._sides)
        rewards = np.zeros((len(graph.owners), sides))
        for ending, winners in enumerate(graph.endings):
            rewards[ending] = self._sides.shares(winners)
        has_rest = all(graph.endings) and not graph.traps.any()  # then the last side has what the others leave
        shares = totals(graph, rewards[:, : sides - has_rest], self._budget, self._ending < RARE_ENDING, _NEGLIGIBLE)
        return np.column_stack([shares, 1 - shares.sum(axis=1)]) if has_rest else shares

    @cached_property
    def _movers(self) -> Array:
        """(nodes,): the side whose turn it is. `_follow` fills it in for the inner nodes."""
        movers = np.zeros(len(self.graph.owners), np.int32)
        movers[self.graph.roots] = np.array(self._sides.of_seat)[self.graph.positions[:, -1]]
        return movers

    def _followed(self, pending: Array, nodes: Array, stops: Array, wanted: Array, gains: Array, least: float) -> Array:
        """(labels, 2): the flows along the `wanted` edges, from those `pending` at `nodes` up to one that `stops`."""
        flows, waiting = np.zeros((len(stops), 2)), np.zeros(len(pending) // _CHUNK + 1, bool)
        waiting[nodes // _CHUNK] = True
        known = *self.graph.edges, stops, wanted, self._shares, self._movers, self._visits, least
        while _follow(*known, pending, waiting, gains, flows):
            pass
        return flows


def _cut(graph: OrderedGraph, is_cut: Array) -> OrderedGraph:
    """These edges lead to a new ending, which is node 0."""
    return replace(
        graph,
        endings=[(), *graph.endings],
        owners=np.insert(graph.owners, 0, CHANCE),
        bounds=np.insert(graph.bounds, 0, 0),
        targets=(graph.targets + 1) * ~is_cut,
        roots=graph.roots + 1,
        blocks=graph.blocks + 1,
    )


@Kernel
def _follow(
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    stops: Array,
    wanted: Array,
    shares: Array,
    movers: Array,
    visits: Array,
    least: float,
    pending: Array,
    waiting: Array,
    gains: Array,
    flows: Array,
) -> bool:
    """Push on what is pending, for a while, and add what passes to `gains` and `flows`. False once nothing is left."""
    work, is_moving = 0, True
    while is_moving and work < EDGES_PER_CALL:
        is_moving = False
        for chunk in range(len(waiting) - 1, -1, -1):
            if not waiting[chunk]:
                continue
            waiting[chunk], is_moving = False, True
            for node in range(min(len(movers), _CHUNK * (chunk + 1)) - 1, _CHUNK * chunk - 1, -1):
                if pending[node, 0] == 0:
                    continue
                times, gain, side = pending[node, 0], pending[node, 1], movers[node]
                pending[node, 0] = pending[node, 1] = 0.0
                if not (times > least * visits[node] and visits[node] > 0):
                    continue
                gains[node] += gain
                work += bounds[node + 1] - bounds[node]
                for edge in range(bounds[node], bounds[node + 1]):
                    target, code = targets[edge], codes[edge]
                    if stops[code] and not wanted[code]:
                        continue
                    passing = chances[code] * times
                    gained = chances[code] * gain + passing * (shares[target, side] - shares[node, side])
                    flows[code, 0] += passing
                    flows[code, 1] += gained
                    if not stops[code]:
                        pending[target, 0] += passing
                        pending[target, 1] += gained
                        movers[target], waiting[target // _CHUNK] = side, True
    return is_moving
