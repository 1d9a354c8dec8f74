"""One pass of uniting the sets that overlap enough, by an inverted index and union-find."""

from typing import NamedTuple

import numpy as np

from tapmine.miners.search.kernels.sink import WORK_PER_CALL
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import raw, take_ticket


class Index(NamedTuple):
    """The sets' members, and for each item the sets that hold it."""

    offsets: Array
    members: Array
    holder_offsets: Array
    holders: Array


@step
def _root(parents: Array, node: int) -> int:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@step
def _unite_with_earlier(index: Index, overlap: int, scratch: Array, own: int) -> int:
    """Members are coded rarest first, so a set that shares enough holds one of all but the last few."""
    offsets, members, holder_offsets, holders = index
    parents, marks, items = raw(scratch[0]), raw(scratch[1]), raw(members)
    for position in range(offsets[own], offsets[own + 1]):
        marks[items[position]] = own
    work, own_root = 0, _root(parents, own)
    for position in range(offsets[own], offsets[own + 1] - overlap + 1):
        for entry in range(holder_offsets[items[position]], holder_offsets[items[position] + 1]):
            other = raw(holders)[entry]
            if other >= own:
                break
            work += 4
            other_root = _root(parents, other)
            if other_root != own_root:
                shared = 0
                for cell in range(offsets[other], offsets[other + 1]):
                    shared += marks[items[cell]] == own
                if shared >= overlap:
                    parents[max(own_root, other_root)] = min(own_root, other_root)
                    own_root = min(own_root, other_root)
    return work


@kernel
def unite_overlapping(index: Index, overlap: int, scratch: Array, tickets: Array) -> bool:
    """Take sets until none is left (true) or it is time to pause.

    `scratch` is one thread's forest over the sets, and its marks by item.
    """
    work = 0
    while work < WORK_PER_CALL:
        own = np.int32(take_ticket(tickets))
        if own >= len(index.offsets) - 1:
            return True
        work += _unite_with_earlier(index, overlap, scratch, own)  # type: ignore[arg-type]
    return False
