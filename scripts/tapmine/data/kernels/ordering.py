"""Sorts runs of sets of one size by their members. A run is copied out as a matrix, which mostly fits the cache."""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ONE, ZERO, as_int, bit, lowest_bit, raw

_FEW_MEMBERS = 12


class Scratch(NamedTuple):
    rows: Array  # the members of the run's sets, one row a set
    origins: Array  # which set each row is
    keys: Array  # as many of a row's first members as fit one word. Like `places`, it has two halves to merge between.
    places: Array  # the row of each key
    marks: Array  # a bit for each protein; left zeroed
    marked_words: Array  # a bit for each word of `marks`; left zeroed
    ranked: Array


def new_scratch(sets: int, cells: int, proteins: int) -> Scratch:
    return Scratch(
        np.empty(cells, np.int32),
        np.empty(sets, np.int64),
        np.empty(2 * sets, np.uint64),
        np.empty(2 * sets, np.int64),
        np.zeros(proteins // 64 + 1, np.uint64),
        np.zeros(proteins // 4096 + 1, np.uint64),
        np.zeros(_FEW_MEMBERS, np.int32),
    )


@step
def _sort_by_ranks(scratch: Scratch, start: int, size: int) -> None:
    """Quadratic, but with no branch to mispredict."""
    rows, ranked = raw(scratch.rows), raw(scratch.ranked)
    for own in range(size):
        rank = 0
        for other in range(size):
            rank += rows[start + other] < rows[start + own]
        ranked[rank] = rows[start + own]
    for own in range(size):
        rows[start + own] = ranked[own]


@step
def _sort_by_marks(scratch: Scratch, start: int, size: int) -> None:
    rows, marks, marked_words = raw(scratch.rows), raw(scratch.marks), raw(scratch.marked_words)
    for cell in range(start, start + size):
        marks[rows[cell] >> 6] |= bit(as_int(rows[cell]))
        marked_words[rows[cell] >> 12] |= bit(as_int(rows[cell] >> 6))
    for block in range(len(scratch.marked_words)):
        words, marked_words[block] = marked_words[block], ZERO
        while words:
            word = 64 * block + lowest_bit(words)
            words &= words - ONE
            members, marks[word] = marks[word], ZERO
            while members:
                rows[start] = 64 * word + lowest_bit(members)
                members &= members - ONE
                start += 1


@step
def _fill_rows(offsets: Array, members: Array, scratch: Scratch, count: int, size: int, bits: int) -> None:
    rows, source = raw(scratch.rows), raw(members)
    for row in range(count):  # in a loop of their own, the reads from all over memory overlap
        start = raw(offsets)[raw(scratch.origins)[row]]
        for cell in range(size):
            rows[row * size + cell] = source[start + cell]
    for row in range(count):
        if size <= _FEW_MEMBERS:
            _sort_by_ranks(scratch, row * size, size)
        else:
            _sort_by_marks(scratch, row * size, size)
        key = ZERO
        for cell in range(row * size, row * size + min(size, 64 // bits)):
            key = key << np.uint64(bits) | np.uint64(rows[cell])
        raw(scratch.keys)[row], raw(scratch.places)[row] = key, row


@step
def _difference(scratch: Scratch, first: int, second: int, size: int) -> int:
    """Between the rows of these two keys, at the first member in which they differ."""
    rows, places = raw(scratch.rows), raw(scratch.places)
    for cell in range(size):
        difference = rows[places[first] * size + cell] - rows[places[second] * size + cell]
        if difference:
            return difference
    return 0


@step
def _merge(scratch: Scratch, left: int, middle: int, end: int, target: int, size: int) -> None:
    keys, places, right = raw(scratch.keys), raw(scratch.places), middle
    while left < middle and right < end:
        takes_right = keys[right] < keys[left]
        if keys[right] == keys[left]:
            takes_right = _difference(scratch, right, left, size) < 0
        taken = left + (right - left) * takes_right
        keys[target], places[target] = keys[taken], places[taken]
        left, right, target = left + 1 - takes_right, right + takes_right, target + 1
    rest = left if left < middle else right
    for index in range(middle - left + end - right):
        keys[target + index], places[target + index] = keys[rest + index], places[rest + index]


@step
def _merge_sort(scratch: Scratch, count: int, size: int) -> int:
    """A stable sort of the keys. Returns where they start afterwards."""
    source, width = as_int(0), 1
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            _merge(scratch, source + start, source + middle, source + end, count - source + start, size)
        source, width = count - source, 2 * width
    return source


@kernel
def sort_runs(
    offsets: Array, members: Array, bits: int, runs: Array, scratch: Scratch, order: Array, target: Array
) -> None:
    """Sort `order` between each two of `runs`, and lay the sets end to end in `target`, their members sorted.

    A protein's code takes so many `bits`.
    """
    filled = 0
    for run in range(len(runs) - 1):
        first, count = runs[run], runs[run + 1] - runs[run]
        size = offsets[order[first] + 1] - offsets[order[first]]
        for row in range(count):
            scratch.origins[row] = order[first + row]
        _fill_rows(offsets, members, scratch, count, size, bits)
        start = _merge_sort(scratch, count, size)
        for rank in range(count):
            row = scratch.places[start + rank]
            order[first + rank] = scratch.origins[row]
            for cell in range(size):
                raw(target)[filled + cell] = raw(scratch.rows)[row * size + cell]
            filled += size
