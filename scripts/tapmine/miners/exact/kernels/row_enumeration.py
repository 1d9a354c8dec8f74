"""Closed and maximal sets of wide data, by enumerating sets of rows.

This is Carpenter's search with bitsets in place of its repository: a row set is new unless its closure
holds an earlier row that was left out. Subtrees then share nothing, and threads can split them.
"""

from typing import NamedTuple

import numpy as np

from tapmine.miners.search.kernels.columns import Columns
from tapmine.miners.search.kernels.query import MAXIMAL, Query
from tapmine.miners.search.kernels.sink import (
    DONE,
    NEEDS_ROOM,
    PAUSED,
    SINK_FULL,
    WORK_PER_CALL,
    Sink,
    emit,
    is_full,
)
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import (
    ALL,
    ONE,
    ZERO,
    as_int,
    bit,
    lowest_bit,
    popcount,
    raw,
    take_ticket,
)

PARTS = 4  # tasks for each first row; the second rows are dealt out among them
START, END, SUPPORT = range(3)
DEPTH, PART = range(2)


class Stack(NamedTuple):
    entries: Array  # each frame's columns: those that hold all its rows
    frames: Array
    taken: Array  # each frame's rows
    untried: Array  # the rows that it has yet to be extended by
    path: Array
    state: Array


def new_stack(columns: int, words: int, largest_set: int) -> Stack:
    frames, state = 64 * words + 2, np.full(16, -1, np.int64)
    row_sets = np.zeros((2, frames * words), np.uint64)
    entries, path = np.empty(4 * columns + 1, np.int32), np.empty(largest_set + 1, np.int32)
    return Stack(entries, np.empty((frames, 3), np.int64), row_sets[0], row_sets[1], path, state)


@step
def _before(row: int, word: int) -> int:
    """The rows of one word that come before this row."""
    return ALL if word < row >> 6 else bit(row) - ONE if word == row >> 6 else ZERO  # type: ignore[return-value]


@step
def _pop_row(stack: Stack, depth: int, words: int) -> int:
    untried = raw(stack.untried)
    for word in range(words):
        rows = untried[depth * words + word]
        if rows:
            untried[depth * words + word] = rows & (rows - ONE)
            return 64 * word + lowest_bit(rows)
    return -1


@step
def _intersect(bits: Array, stack: Stack, start: int, end: int, row: int, words: int) -> int:
    entries, top = raw(stack.entries), end
    for entry in range(start, end):
        column = entries[entry]
        entries[top] = column
        top += bits[column * words + (row >> 6)] & bit(row) != ZERO
    return top


@step
def _eliminate(
    bits: Array, stack: Stack, depth: int, first: int, last: int, row: int, least: int, words: int
) -> int:
    """Drop the columns that cannot reach the support with the rows taken and those still to come."""
    entries, taken, top = raw(stack.entries), raw(stack.taken), first
    for entry in range(first, last):
        column, reachable = entries[entry], 0
        for word in range(words):
            reachable += popcount(
                bits[column * words + word] & (taken[depth * words + word] | ~_before(row, word))
            )
        entries[top] = column
        top += reachable >= least
    return top


@step
def _close(bits: Array, stack: Stack, depth: int, first: int, last: int, row: int, words: int) -> int:
    """Give the next frame its rows, and those to try. Returns its support, or 0 if it is not new."""
    entries, taken, support = raw(stack.entries), raw(stack.taken), 0
    for word in range(words):
        every, some, entry = ALL, ZERO, first
        while word < row >> 6 and entry < last and every != taken[depth * words + word]:
            every &= bits[entries[entry] * words + word]
            entry += 1
        for entry in range(first, last if word >= row >> 6 else first):
            rows = bits[entries[entry] * words + word]
            every &= rows
            some |= rows
        if every & _before(row, word) & ~taken[depth * words + word]:
            return 0
        taken[(depth + 1) * words + word] = every
        raw(stack.untried)[(depth + 1) * words + word] = some & ~every & ~_before(row, word)
        support += popcount(every)
    return support


@step
def _is_maximal(
    bits: Array, columns: int, stack: Stack, depth: int, support: int, least: int, words: int
) -> bool:
    for column in range(columns - 1, -1 if support > least else columns, -1):
        shared = 0
        for word in range(words):
            shared += popcount(bits[column * words + word] & raw(stack.taken)[depth * words + word])
        if least <= shared < support:
            return False
    return True


@step
def _report(
    data: Columns, query: Query, stack: Stack, first: int, last: int, support: int, sink: Sink
) -> None:
    offsets, items, path, size = raw(data.item_offsets), raw(data.items), raw(stack.path), 0
    for entry in range(first, last):
        column = raw(stack.entries)[entry]
        path[size] = items[offsets[column]]
        size += 1
        for position in range(offsets[column] + 1, offsets[column + 1]):
            path[size] = items[position]
            size += 1
    if query.min_size <= size <= query.max_size:
        emit(sink, stack.path, size, support)


@step
def _search(
    data: Columns, bitsets: Array, query: Query, stack: Stack, sink: Sink, work: int, words: int
) -> tuple[int, int]:
    bits, least = raw(bitsets), query.min_support
    while stack.state[DEPTH] >= 0:
        depth = stack.state[DEPTH]
        start, end = stack.frames[depth, START], stack.frames[depth, END]
        if is_full(sink, len(stack.path)):
            return SINK_FULL, work
        if 2 * end - start >= len(stack.entries):
            return NEEDS_ROOM, work
        if work > WORK_PER_CALL:
            return PAUSED, work
        row = _pop_row(stack, depth, words)
        if row < 0:
            stack.state[DEPTH] -= 1
            continue
        if depth == 1 and row % PARTS != stack.state[PART]:
            continue
        work += end - start + 8
        top = _intersect(bits, stack, start, end, row, words)
        if stack.frames[depth, SUPPORT] + 1 < least:
            top = _eliminate(bits, stack, depth, end, top, row, least, words)
        support = _close(bits, stack, depth, end, top, row, words) if top > end else 0
        if support >= least and (depth > 0 or stack.state[PART] == 0):
            columns = len(data.row_offsets) - 1
            if query.target != MAXIMAL or _is_maximal(bits, columns, stack, depth + 1, support, least, words):
                _report(data, query, stack, end, top, support, sink)
        if support and top - end > 1 and (support < least or query.target != MAXIMAL):
            frame = raw(stack.frames[depth + 1])
            frame[START], frame[END], frame[SUPPORT] = end, top, support
            stack.state[DEPTH] += 1
    return DONE, work


@kernel
def enumerate_row_sets(
    data: Columns, bitsets: Array, query: Query, stack: Stack, tickets: Array, sink: Sink
) -> int:
    """Take tasks until none is left, or the driver is needed. `bitsets` is flat."""
    words, work = len(bitsets) // (len(data.row_offsets) - 1), as_int(0)
    while True:
        if words == 1:  # the same search, compiled for one word
            status, work = _search(data, bitsets, query, stack, sink, work, as_int(1))
        else:
            status, work = _search(data, bitsets, query, stack, sink, work, words)
        if status != DONE:
            return status
        row, stack.state[PART] = divmod(take_ticket(tickets), PARTS)
        if row >= len(data.column_offsets) - 1:
            return DONE
        first, count = data.column_offsets[row], data.column_offsets[row + 1] - data.column_offsets[row]
        for entry in range(count):
            stack.entries[entry] = data.columns[first + entry]
        stack.frames[0, START], stack.frames[0, END], stack.frames[0, SUPPORT] = 0, count, 0
        stack.untried[row >> 6], stack.state[DEPTH] = bit(row), 0
