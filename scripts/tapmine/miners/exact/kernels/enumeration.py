"""Frequent, closed and maximal sets, by depth-first enumeration of items on bitsets of rows.

A node of the search is a frame of entries on a stack. An entry is a column that is still frequent
together with the node's set, with the rows that they share. The frame's candidates come first. They are
tried from last to first, and everything behind the one in hand is excluded from its subtree. So a set is
closed unless an excluded entry covers its rows, and no repository of results is needed.

Each column is the root of one task. In sparse data the task renumbers the few rows that hold its root,
so that a bitset is mostly one word.
"""

from typing import NamedTuple

import numpy as np

from tapmine.miners.search.kernels.columns import Columns
from tapmine.miners.search.kernels.query import FREQUENT, MAXIMAL, Query, has_too_many_subsets
from tapmine.miners.search.kernels.sink import (
    DONE,
    NEEDS_ROOM,
    PAUSED,
    SINK_FULL,
    TOO_MANY,
    WORK_PER_CALL,
    Sink,
    emit,
    is_full,
)
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ZERO, as_int, bit, popcount, raw, take_ticket

# A frame's entries are START..END. Those below NEXT, down to STOP, are still to be tried.
START, STOP, NEXT, END, SIZE = range(5)
# Unless PROJECTED, the bottom frame holds all columns over all rows, and serves every task.
DEPTH, WORDS, PROJECTED = range(3)


class Stack(NamedTuple):
    bits: Array  # the rows of each entry, WORDS words apiece
    supports: Array
    columns: Array
    frames: Array
    path: Array  # the items of the set in hand
    state: Array


class Projection(NamedTuple):
    """Scratch space. A piece is one word of one column's bitset. The arrays by column are left zeroed."""

    words: Array
    supports: Array
    slots: Array
    piece_columns: Array
    piece_words: Array
    block_ends: Array
    buckets: Array


def new_stack(entries: int, words: int, largest_set: int) -> Stack:
    state = np.zeros(16, np.int64)
    state[DEPTH] = -1
    return Stack(
        np.empty(words, np.uint64),
        np.empty(entries, np.int32),
        np.empty(entries, np.int32),
        np.empty((largest_set + 2, 5), np.int64),
        np.empty(largest_set + 1, np.int32),
        state,
    )


def new_projection(columns: int, rows: int, pieces: int) -> Projection:
    return Projection(
        np.zeros(columns, np.uint64),
        np.zeros(columns, np.int32),
        np.empty(columns, np.int32),
        np.empty(pieces + 1, np.int32),
        np.empty(pieces + 1, np.uint64),
        np.zeros(rows // 64 + 2, np.int64),
        np.empty(2 * rows + 2, np.int32),
    )


@step
def _set_frame(stack: Stack, depth: int, start: int, stop: int, next_: int, end: int, size: int) -> None:
    frame = raw(stack.frames[depth])
    frame[START], frame[STOP], frame[NEXT], frame[END], frame[SIZE] = start, stop, next_, end, size
    stack.state[DEPTH] = depth


@step
def _collect_pieces(data: Columns, scratch: Projection, root: int) -> int:
    """Read the root's rows, 64 at a time, into the pieces of the columns that meet them."""
    columns, words, supports = raw(data.columns), raw(scratch.words), raw(scratch.supports)
    piece_columns, piece_words = raw(scratch.piece_columns), raw(scratch.piece_words)
    first, last = data.row_offsets[root], data.row_offsets[root + 1]
    pieces = 0
    for block in range((last - first + 63) >> 6):
        block_start = pieces
        for position in range(first + 64 * block, min(last, first + 64 * block + 64)):
            row, row_bit = data.rows[position], bit(position - first)
            for cell in range(data.column_offsets[row], data.column_offsets[row + 1]):
                column = columns[cell]
                word = words[column]
                piece_columns[pieces] = column
                pieces += word == ZERO
                words[column] = word | row_bit
        for piece in range(block_start, pieces):
            column = piece_columns[piece]
            piece_words[piece] = words[column]
            supports[column] += popcount(words[column])
            words[column] = ZERO
        scratch.block_ends[block + 1] = pieces
    return pieces


@step
def _bucket(column: int, support: int, root: int, rows: int) -> int:
    """Sorts the candidates by falling support, then the root, then the excluded by falling support."""
    return rows - support + (0 if column > root else rows + (column < root))


@step
def _project(data: Columns, query: Query, scratch: Projection, stack: Stack, root: int) -> int:
    """Fill the bottom frame over the root's rows. Returns the work done."""
    pieces = _collect_pieces(data, scratch, root)
    supports, slots, piece_columns = raw(scratch.supports), raw(scratch.slots), raw(scratch.piece_columns)
    buckets, bits = raw(scratch.buckets), raw(stack.bits)
    rows = data.row_offsets[root + 1] - data.row_offsets[root]
    words = (rows + 63) >> 6
    for bucket in range(2 * rows + 2):
        buckets[bucket] = 0
    found = 0
    for piece in range(pieces):
        column = piece_columns[piece]
        support = supports[column]
        supports[column] = 0
        slots[found] = column
        stack.supports[found] = support
        found += support >= query.min_support
    # The frame is sorted by counting. Its columns and supports wait behind it meanwhile.
    for entry in range(found):
        column, support = slots[entry], stack.supports[entry]
        stack.columns[found + entry], stack.supports[found + entry] = column, support
        buckets[1 + _bucket(column, support, root, rows)] += 1
    for bucket in range(2 * rows + 1):
        buckets[bucket + 1] += buckets[bucket]
    root_slot = buckets[rows]
    for entry in range(found, 2 * found):
        column, support = stack.columns[entry], stack.supports[entry]
        bucket = _bucket(column, support, root, rows)
        slot = buckets[bucket]
        buckets[bucket] += 1
        stack.columns[slot], stack.supports[slot] = column, support
        supports[column] = slot + 1
    for word in range(found * words):
        bits[word] = ZERO
    for block in range(words):
        for piece in range(scratch.block_ends[block], scratch.block_ends[block + 1]):
            slot = supports[piece_columns[piece]] - 1
            bits[(slot if slot >= 0 else found) * words + block] = scratch.piece_words[piece]
    for entry in range(found):
        supports[stack.columns[entry]] = 0
    stack.state[WORDS] = words
    _set_frame(stack, 0, 0, root_slot, root_slot + 1, found, 0)
    return pieces


@step
def _intersect(bits: Array, first: int, second: int, target: int, words: int) -> int:
    support = 0
    for word in range(words):
        shared = bits[first * words + word] & bits[second * words + word]
        bits[target * words + word] = shared
        support += popcount(shared)
    return support


@step
def _find_cover(bits: Array, entry: int, first: int, end: int, words: int) -> int:
    """One of the entries first..end that holds all rows of this one, or `end`."""
    for other in range(first, end):
        word = 0
        while word < words and bits[entry * words + word] & ~bits[other * words + word] == ZERO:
            word += 1
        if word == words:
            return other
    return end


@step
def _move(stack: Stack, source: int, target: int, words: int) -> None:
    """Move an excluded entry. Only its rows matter."""
    bits = raw(stack.bits)
    for word in range(words):
        bits[target * words + word] = bits[source * words + word]


@step
def _drop_covered(stack: Stack, first: int, end: int, tries: int, words: int) -> int:
    """Drop the excluded entries that one of the first few covers. Returns the new end."""
    bits, kept = raw(stack.bits), first
    for entry in range(first, end):
        last = min(kept, first + tries)
        if _find_cover(bits, entry, first, last, words) == last:
            _move(stack, entry, kept, words)
            kept += 1
    return kept


@step
def _add_items(data: Columns, stack: Stack, entry: int, size: int) -> int:
    column = raw(stack.columns)[entry]
    offsets, items, path = raw(data.item_offsets), raw(data.items), raw(stack.path)
    path[size] = items[offsets[column]]
    for extra in range(1, offsets[column + 1] - offsets[column]):
        path[size + extra] = items[offsets[column] + extra]
    return size + offsets[column + 1] - offsets[column]


@step
def _keep_frequent(stack: Stack, entry: int, first: int, last: int, top: int, least: int, words: int) -> int:
    """Push those of entries first..last that stay frequent on this entry's rows. Returns the new top."""
    bits, supports, columns = raw(stack.bits), raw(stack.supports), raw(stack.columns)
    for other in range(first, last):
        support = _intersect(bits, entry, other, top, words)
        supports[top], columns[top] = support, columns[other]
        top += support >= least
    return top


@step
def _extend(
    data: Columns, query: Query, stack: Stack, entry: int, start: int, top: int, size: int, words: int
) -> tuple[int, int]:
    """Add the candidates that cover the entry to the set, and push the frequent rest."""
    bits, supports, columns = raw(stack.bits), raw(stack.supports), raw(stack.columns)
    own = supports[entry]
    for other in range(start, entry):
        support = _intersect(bits, entry, other, top, words)
        if support == own:
            size = _add_items(data, stack, other, size)
            if supports[other] == own:  # a twin: from here on the entry stands for it
                supports[other] = 0
                for word in range(words):
                    bits[other * words + word] = ZERO
        else:
            supports[top], columns[top] = support, columns[other]
            top += support >= query.min_support
    return top, size


@step
def _joint_support(bits: Array, entry: int, first: int, top: int, least: int, words: int) -> int:
    """The support of the entry with all of first..top, whose rows are left at `top`; 0 if too low."""
    support = _intersect(bits, entry, entry, top, words)
    for other in range(top - 1, first - 1, -1):
        support = _intersect(bits, top, other, top, words)
        if support < least:
            return 0
    return support


@step
def _can_grow(bits: Array, entry: int, first: int, last: int, least: int, words: int) -> bool:
    for other in range(first, last):
        support = 0
        for word in range(words):
            support += popcount(bits[entry * words + word] & bits[other * words + word])
        if support >= least:
            return True
    return False


@step
def _count_covering(stack: Stack, entry: int, first: int, top: int) -> int:
    covering = 0
    for other in range(first, top):
        covering += stack.supports[other] == stack.supports[entry]
    return covering


@step
def _search(data: Columns, query: Query, stack: Stack, sink: Sink, work: int, words: int) -> tuple[int, int]:
    """Work through the frames on the stack. Returns a status and the work done so far."""
    bits, supports, least = raw(stack.bits), raw(stack.supports), query.min_support
    room = min(len(stack.supports), len(stack.bits) // words)
    while stack.state[DEPTH] >= 0:
        depth = stack.state[DEPTH]
        frame = raw(stack.frames[depth])
        start, entry, end = frame[START], frame[NEXT] - 1, frame[END]
        if entry < frame[STOP]:
            stack.state[DEPTH] -= 1
            continue
        if is_full(sink, len(stack.path)):
            return SINK_FULL, work
        if 2 * end - start >= room:
            return NEEDS_ROOM, work
        if work > WORK_PER_CALL:
            return PAUSED, work
        frame[NEXT] = entry
        support = as_int(supports[entry])
        work += (end - start) * words
        if query.target != FREQUENT:
            cover = _find_cover(bits, entry, entry + 1, end, words) if support else entry
            if cover < end:
                # The entry excludes nothing that its cover does not. The cover moves up, to be found sooner.
                _move(stack, cover, entry, words)
                _move(stack, end - 1, cover, words)
                frame[END] = end - 1
                continue

        size = _add_items(data, stack, entry, frame[SIZE])
        if query.target != FREQUENT:
            top, size = _extend(data, query, stack, entry, start, end, size, words)
        else:
            top = _keep_frequent(
                stack, entry, start, entry if size < query.max_size else start, end, least, words
            )
            if size + top - end < query.min_size:
                continue
            if top - end > 16 and has_too_many_subsets(query, _count_covering(stack, entry, end, top), size):
                return TOO_MANY, work
        if size > query.max_size:
            continue

        wanted = True
        if query.target == MAXIMAL:
            # If all candidates fit together, their union is the only set below that can be maximal.
            support = _joint_support(bits, entry, end, top, least, words)
            wanted = support > 0
            if wanted:
                wanted = not _can_grow(bits, top, entry + 1, end, least, words)
                for other in range(end, top):
                    size = _add_items(data, stack, other, size)
                top = end
        if wanted and query.min_size <= size <= query.max_size:
            emit(sink, stack.path, size, support)
        if top > end:
            last = entry + 1 if query.target == FREQUENT else end
            child_end = _keep_frequent(stack, entry, entry + 1, last, top, least, words)
            if child_end - top > 32 and top - end > 2:
                child_end = _drop_covered(stack, top, child_end, min(4 * (top - end), 128), words)
            _set_frame(stack, depth + 1, end, end, top, child_end, size)
    return DONE, work


@kernel
def enumerate_item_sets(
    data: Columns, query: Query, scratch: Projection, stack: Stack, tickets: Array, sink: Sink
) -> int:
    """Take tasks until none is left, or the driver is needed."""
    column_count = len(data.row_offsets) - 1
    work = as_int(0)
    while True:
        if stack.state[WORDS] == 1:  # the same search, compiled for one word
            status, work = _search(data, query, stack, sink, work, as_int(1))
        else:
            status, work = _search(data, query, stack, sink, work, max(stack.state[WORDS], 2))
        if status != DONE:
            return status
        root = take_ticket(tickets)
        if root >= column_count:
            return DONE
        if stack.state[PROJECTED]:
            work += 4 * _project(data, query, scratch, stack, root)
        else:
            _set_frame(stack, 0, 0, column_count - root - 1, column_count - root, column_count, 0)
