"""Finds the sets that lie inside no other set of a family."""

from typing import NamedTuple

from tapmine.miners.search.kernels.sink import WORK_PER_CALL
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ZERO, as_int, bit, raw, scramble


class Index(NamedTuple):
    """For each item, the sets kept so far that hold it: entries `starts[item]` to `ends[item]`."""

    starts: Array
    ends: Array
    sets: Array
    signatures: Array  # a one-word digest of each entry's members, which rules most of them out
    marks: Array  # by item: the last set that was tested and holds it


@step
def _is_inside_kept(
    offsets: Array, members: Array, index: Index, tested: int, rarest: int, digest: int
) -> bool:
    signatures, marks, items = raw(index.signatures), raw(index.marks), raw(members)
    size = offsets[tested + 1] - offsets[tested]
    for entry in range(index.starts[rarest], index.ends[rarest]):
        if digest & ~signatures[entry] == ZERO:
            kept, shared = index.sets[entry], 0
            for position in range(offsets[kept], offsets[kept + 1]):
                shared += marks[items[position]] == tested
            if shared == size:
                return True
    return False


@kernel
def keep_outermost(offsets: Array, members: Array, order: Array, index: Index, kept: Array, done: int) -> int:
    """Go on through the non-empty sets in `order`, largest first. Returns how many are done."""
    work = 0
    while done < len(order) and work < WORK_PER_CALL:
        tested = order[done]
        done += 1
        digest, rarest = ZERO, members[offsets[tested]]
        for position in range(offsets[tested], offsets[tested + 1]):
            item = members[position]
            index.marks[item] = tested
            digest |= bit(as_int(scramble(item)))
            if index.ends[item] - index.starts[item] < index.ends[rarest] - index.starts[rarest]:
                rarest = item
        work += index.ends[rarest] - index.starts[rarest]
        if not _is_inside_kept(offsets, members, index, tested, rarest, digest):  # type: ignore[arg-type]
            kept[tested] = True
            for position in range(offsets[tested], offsets[tested + 1]):
                entry = index.ends[members[position]]
                index.sets[entry], index.signatures[entry] = tested, digest
                index.ends[members[position]] += 1
    return done
