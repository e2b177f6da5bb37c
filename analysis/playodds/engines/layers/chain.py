"""Join the layers, once their choices are made, into one folded Markov chain. Its lengths are those of the game."""

import numpy as np

from playodds.engines.graph.graph import CHANCE, Labels
from playodds.engines.layers.played import Played
from playodds.engines.solve.components import OrderedGraph, looked_up
from playodds.engines.solve.forward import Absorption
from playodds.engines.solve.lengths import length_of
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.results.length import Length
from playodds.support.budget import Budget


def joined(pieces: list[Played]) -> OrderedGraph:
    """With a single ending, and no positions. The list is used up."""
    sizes = np.array([(len(own.graph.owners) - len(own.graph.endings), len(own.graph.targets)) for own in pieces])
    firsts = np.cumsum(sizes[::-1], axis=0)[::-1] - sizes + (1, 0)  # of each layer's nodes and edges, the last first
    nodes, edges = firsts[0] + sizes[0]
    roots = [
        (own.graph.roots + first - len(own.graph.endings)).astype(np.uint32)
        for own, first in zip(pieces, firsts[:, 0], strict=True)
    ]
    reached = [these[own.graph.roots > 0] for these, own in zip(roots, pieces, strict=True)]
    bounds, targets, codes = np.zeros(nodes + 1, np.uint32), np.empty(edges, np.uint32), np.empty(edges, np.uint16)
    labels, blocks, cyclic = dict[tuple[float, bool], int](), [np.ones(1, int)], []
    while pieces:
        piece = pieces.pop()
        graph, (node, edge) = piece.graph, firsts[len(pieces)]
        endings, own = len(graph.endings), slice(edge, edge + len(graph.targets))
        renumbered = np.append(np.zeros(endings), np.arange(node, node + len(graph.owners) - endings)).astype(np.uint32)
        for later, exits, numbers in piece.exits():
            renumbered[exits] = roots[later][numbers]
        pairs = zip(graph.labels.chances.tolist(), graph.labels.ends_turn.tolist(), strict=True)
        recoded = np.array([labels.setdefault(pair, len(labels)) for pair in pairs])
        codes = codes.astype(np.uint32, copy=False) if len(labels) > 2**16 else codes
        looked_up(renumbered, graph.targets, out=targets[own])
        looked_up(recoded, graph.codes, out=codes[own])
        bounds[node + 1 : node + 1 + len(graph.owners) - endings] = graph.bounds[endings + 1 :] + edge
        blocks.append(graph.blocks[1:] + node - endings)
        cyclic.append(graph.cyclic)
    chances, ends_turn = map(np.array, zip(*labels, strict=True))
    return OrderedGraph(
        endings=[()],
        owners=np.full(nodes, CHANCE, np.int8),
        bounds=bounds,
        targets=targets,
        codes=codes,
        labels=Labels(chances, ends_turn, {}, []),
        roots=np.concatenate(reached),
        positions=np.zeros((sum(map(len, reached)), 0), np.int8),
        choice_keys=np.zeros(0, np.uint64),
        choice_nodes=np.zeros(0, np.uint32),
        blocks=np.concatenate(blocks).astype(np.uint32),
        cyclic=np.concatenate(cyclic),
    )


def length_in(graph: OrderedGraph, budget: Budget, mean: float) -> Length:
    chain = MarkovChain(graph, budget, is_reachable=True)
    chain.absorption = Absorption(np.ones(1), {}, mean, {}, 0.0)
    return length_of(chain, mean, 0.0, None)
