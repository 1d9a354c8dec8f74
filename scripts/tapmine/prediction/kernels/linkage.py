"""Average linkage on a sparse graph, by chains of nearest neighbours. A missing edge counts as zero."""

from typing import NamedTuple

import numpy as np

from tapmine.prediction.kernels.ties import AFFINITY, Graph
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step

LARGEST_GROWING = 100


class Forest(NamedTuple):
    """A cluster is a linked list, and goes by its first protein. Each join makes a node of the tree."""

    leaders: Array
    following: Array
    last: Array
    sizes: Array
    closed: Array  # it grows no further
    nodes: Array  # each cluster's latest node, or -1
    node_leaders: Array
    node_sizes: Array
    births: Array  # the mean affinity at which the node formed
    deaths: Array  # and at which it joined another; the last place is for node -1


def new_forest(count: int) -> Forest:
    lists = np.arange(count), np.full(count, -1), np.arange(count), np.ones(count, np.int64)
    nodes = np.full(count, -1), np.zeros(count, np.int64), np.zeros(count, np.int64)
    return Forest(*lists, np.zeros(count, bool), *nodes, np.zeros(count), np.zeros(count + 1))


@step
def _join(forest: Forest, first: int, second: int, node: int, affinity: float) -> None:
    forest.deaths[forest.nodes[first]] = forest.deaths[forest.nodes[second]] = affinity
    protein = second
    while protein >= 0:
        forest.leaders[protein] = first
        protein = forest.following[protein]
    forest.following[forest.last[first]] = second
    forest.last[first] = forest.last[second]
    forest.sizes[first] += forest.sizes[second]
    forest.nodes[first], forest.births[node] = node, affinity
    forest.node_leaders[node], forest.node_sizes[node] = first, forest.sizes[first]


@step
def _nearest(
    graph: Graph, forest: Forest, own: int, previous: int, sums: Array, touched: Array
) -> tuple[int, float]:
    """The open cluster of highest mean affinity, or -1. The previous one wins a tie, so that chains end."""
    count, protein = 0, own
    while protein >= 0:
        for edge in range(graph.offsets[protein], graph.offsets[protein + 1]):
            other = forest.leaders[graph.neighbours[edge]]
            if other != own and not forest.closed[other]:
                touched[count] = other
                count += sums[other] == 0
                sums[other] += graph.values[edge, AFFINITY]
        protein = forest.following[protein]
    nearest, highest = -1, 0.0
    for place in range(count):
        other = touched[place]
        mean = sums[other] / (forest.sizes[own] * forest.sizes[other]) * (1 + 1e-9 * (other == previous))
        sums[other] = 0
        if mean > highest:
            nearest, highest = other, mean
    return nearest, highest


@step
def _join_twins(graph: Graph, forest: Forest, twins: Array) -> int:
    """Twins join first. Only their last node stays, so that no node holds some of them."""
    nodes = 0
    for protein in range(len(twins)):
        leader, affinity = twins[protein], 0.0
        if leader != protein:
            for edge in range(graph.offsets[protein], graph.offsets[protein + 1]):
                affinity += graph.values[edge, AFFINITY] * (graph.neighbours[edge] == leader)
            node = forest.nodes[leader] if forest.nodes[leader] >= 0 else nodes
            nodes += node == nodes
            _join(forest, leader, protein, node, affinity)
            forest.deaths[node] = 0
    return nodes


@kernel
def grow_forest(graph: Graph, forest: Forest, twins: Array) -> int:
    """Join clusters until none has a neighbour, and return the number of nodes."""
    sums, touched, chain = (
        np.zeros(len(twins)),
        np.empty(len(twins) + 1, np.int64),
        np.full(len(twins) + 2, -1),
    )
    nodes = _join_twins(graph, forest, twins)
    for start in range(len(twins)):
        while forest.leaders[start] == start and not forest.closed[start]:
            chain[1], length = start, 1
            while length:
                own, previous = chain[length], chain[length - 1]
                nearest, affinity = _nearest(graph, forest, own, previous, sums, touched)
                if nearest < 0 or forest.sizes[own] > LARGEST_GROWING:
                    forest.closed[own], length = True, length - 1
                elif nearest == previous:
                    _join(forest, min(own, previous), max(own, previous), nodes, affinity)
                    nodes, length = nodes + 1, length - 2
                else:
                    chain[length + 1], length = nearest, length + 1
    return nodes


@kernel
def list_nodes(forest: Forest, offsets: Array, members: Array) -> None:
    """Lists only ever grow at their end, so a node is the start of its leader's."""
    for node in range(len(offsets) - 1):
        protein = forest.node_leaders[node]
        for cell in range(offsets[node], offsets[node + 1]):
            members[cell], protein = protein, forest.following[protein]
