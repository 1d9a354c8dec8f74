"""How strongly proteins are tied to sets, in the affinity graph."""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel

AFFINITY, EVIDENCE, HITS = range(3)


class Graph(NamedTuple):
    offsets: Array
    neighbours: Array
    values: Array  # for each edge: its affinity, evidence and hits
    tried: Array  # 1 for a bait that found anything


class Ties(NamedTuple):
    """Sums of the edges between a set and a protein."""

    inner: Array  # beside the sets' members
    total: Array  # for each set, all its members' affinity, inward or outward
    strongest: Array  # for each set, the affinity of its closest outsider
    # The outsiders that have at least a given share of the members' mean affinity:
    sets: Array
    outsiders: Array
    outer: Array


@kernel
def tie_to_sets(graph: Graph, offsets: Array, members: Array, share: float, room: int) -> Ties:
    """`room` must be enough for the outsiders that are asked for."""
    inner, total, strongest = (
        np.empty((len(members), 3)),
        np.zeros(len(offsets) - 1),
        np.zeros(len(offsets) - 1),
    )
    sets, outsiders, outer = np.empty(room, np.int64), np.empty(room, np.int32), np.empty((room, 3))
    sums, touched, listed = np.zeros((len(graph.tried), 3)), np.empty(len(graph.tried) + 1, np.int32), 0
    for index in range(len(offsets) - 1):
        first, last, count, inward = offsets[index], offsets[index + 1], 0, 0.0
        for cell in range(first, last):
            for edge in range(graph.offsets[members[cell]], graph.offsets[members[cell] + 1]):
                other = graph.neighbours[edge]
                touched[count] = other
                count += sums[other, AFFINITY] == 0
                total[index] += graph.values[edge, AFFINITY]
                for column in range(3):
                    sums[other, column] += graph.values[edge, column]
        for cell in range(first, last):
            inward += sums[members[cell], AFFINITY]
            for column in range(3):
                inner[cell, column], sums[members[cell], column] = sums[members[cell], column], 0
        for place in range(count):
            other = touched[place]
            strongest[index] = max(strongest[index], sums[other, AFFINITY])
            wanted = sums[other, AFFINITY] > share * inward / (last - first - 1)
            for column in range(3):
                if wanted:
                    sets[listed], outsiders[listed], outer[listed, column] = index, other, sums[other, column]
                sums[other, column] = 0
            listed += wanted
    return Ties(inner, total, strongest, sets[:listed], outsiders[:listed], outer[:listed])


@kernel
def take_disjoint(offsets: Array, members: Array, order: Array, taken: Array, chosen: Array) -> None:
    """In this order, mark each set that shares no member with one marked before."""
    for index in order:
        chosen[index] = True
        for cell in range(offsets[index], offsets[index + 1]):
            chosen[index] &= not taken[members[cell]]
        for cell in range(offsets[index], offsets[index + 1]):
            taken[members[cell]] |= chosen[index]
