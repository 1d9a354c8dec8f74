"""Counts, for 64 rows at a time, how many members of a set each row misses.

`levels[d + 1]` holds the rows that miss at most d members, and `levels[0]` is empty. The last level is B,
the supporting rows. Only the words in which B has a row are looked at.
"""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step
from tapmine.runtime.primitives import ALL, ZERO, popcount, raw


class Demands(NamedTuple):
    """What a column must meet to join the set in hand: `needs[i]` of the rows `masks[i]`, for each i."""

    words: Array  # those in which B has a row; the masks have only these
    masks: Array
    needs: Array
    counts: Array  # words, demands
    planes: Array  # scratch: a binary counter for each row, one bit of it in each plane


def new_demands(words: int, largest_set: int) -> Demands:
    masks = np.empty((largest_set + 3, words), np.uint64)
    needs, counts = np.empty(len(masks), np.int64), np.zeros(16, np.int64)
    return Demands(np.empty(words, np.int64), masks, needs, counts, np.empty(32, np.uint64))


@step
def add_column(source: Array, column: Array, target: Array) -> int:
    """The levels after one more member. `target` may be `source`. Returns the new support."""
    top, words = source.shape[0] - 1, source.shape[1]
    before, after, present = raw(source), raw(target), raw(column)
    for level in range(top, 0, -1):
        for word in range(words):
            cell = level * words + word
            after[cell] = (before[cell] & present[word]) | before[cell - words]
    support = 0
    for word in range(words):
        support += popcount(after[top * words + word])
    return support


@step
def _add_demand(demands: Demands, levels: Array, rows: Array, need: int) -> bool:
    """`need` of `rows` must stay in B. Those not at its edge will. Returns whether that holds now."""
    slot, top, at_edge = demands.counts[1], levels.shape[0] - 1, 0
    for index in range(demands.counts[0]):
        word = raw(demands.words)[index]
        safe = raw(levels[top - 1])[word] & raw(rows)[word]
        edge = raw(levels[top])[word] & raw(rows)[word] & ~safe
        raw(demands.masks[slot])[index] = edge
        need -= popcount(safe)
        at_edge += popcount(edge)
    demands.needs[slot] = need
    demands.counts[1] += need > 0
    return at_edge >= need


@step
def set_demands(
    demands: Demands,
    levels: Array,
    bitsets: Array,
    members: Array,
    size: int,
    support: int,
    item_support: int,
) -> bool:
    """Returns whether the set itself qualifies."""
    rows, count = levels[levels.shape[0] - 1], 0
    for word in range(len(rows)):
        demands.words[count], demands.masks[0, count] = word, rows[word]
        count += rows[word] != ZERO
    demands.counts[0], demands.counts[1], demands.needs[0] = count, 1, item_support
    if not _add_demand(demands, levels, rows, support):
        return False
    for member in range(size if item_support else 0):
        if not _add_demand(demands, levels, bitsets[members[member]], item_support):
            return False
    return True


@step
def shared_rows(demands: Demands, demand: int, column: Array) -> int:
    """Demand 0 is the column's own item support, so its rows are all of B."""
    words, mask, present, count = raw(demands.words), raw(demands.masks[demand]), raw(column), 0
    for index in range(demands.counts[0]):
        count += popcount(mask[index] & present[words[index]])
    return count


@step
def meets_demands(demands: Demands, column: Array) -> bool:
    demand = 0
    while demand < demands.counts[1] and shared_rows(demands, demand, column) >= raw(demands.needs)[demand]:
        demand += 1
    return demand == demands.counts[1]


@step
def _count_bits(planes: Array, word: int) -> None:
    plane = 0
    while word:
        planes[plane], word = planes[plane] ^ word, planes[plane] & word
        plane += 1


@step
def _at_least(planes: Array, count: int) -> int:
    """The rows whose counter has reached `count`."""
    reached = ALL
    for plane in range(len(planes)):
        reached = reached & planes[plane] if (count >> plane) & 1 else reached | planes[plane]
    return reached  # type: ignore[return-value]


@step
def drop_short_rows(demands: Demands, levels: Array, bitsets: Array, candidates: Array, missing: int) -> bool:
    """Drop the rows that hold too few candidates to support a set with `missing` more members.

    Returns whether any row went.
    """
    top, dropped, bits = levels.shape[0] - 1, False, 1
    while max(len(candidates), missing) >> bits:
        bits += 1
    planes = demands.planes[:bits]
    for index in range(demands.counts[0]):
        word, keep = demands.words[index], ZERO
        for plane in range(bits):
            planes[plane] = ZERO
        for candidate in range(len(candidates)):
            _count_bits(planes, bitsets[raw(candidates)[candidate], word] & levels[top, word])
        for level in range(1, top + 1):
            keep |= levels[level, word] & _at_least(planes, max(missing - (top - level), 0))
        dropped |= keep != levels[top, word]
        for level in range(1, top + 1):
            levels[level, word] &= keep
    return dropped
