"""Where searches put the sets that they find, and what they tell their driver.

A search keeps its whole state in arrays and returns now and then. Python can then give it more room,
enforce limits, show progress or stop, and call it again.
"""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step
from tapmine.runtime.primitives import raw

DONE, PAUSED, SINK_FULL, NEEDS_ROOM, TOO_MANY = range(5)
WORK_PER_CALL = 1 << 25  # in rough inner-loop turns: some tens of milliseconds


class Sink(NamedTuple):
    members: Array
    sizes: Array
    supports: Array
    used: Array  # sets, members


def new_sink(sets: int, members: int) -> Sink:
    used = np.zeros(16, np.int64)  # padded, so that two threads' counters never share a cache line
    return Sink(np.empty(members, np.int32), np.empty(sets, np.int32), np.empty(sets, np.int32), used)


@step
def is_full(sink: Sink, largest_set: int) -> bool:
    return sink.used[0] == len(sink.sizes) or sink.used[1] + largest_set > len(sink.members)


@step
def emit(sink: Sink, members: Array, size: int, support: int) -> None:
    index, start = sink.used[0], sink.used[1]
    target, source = raw(sink.members), raw(members)
    for position in range(size):
        target[start + position] = source[position]
    raw(sink.sizes)[index] = size
    raw(sink.supports)[index] = support
    sink.used[0] = index + 1
    sink.used[1] = start + size
