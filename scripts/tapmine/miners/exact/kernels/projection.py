"""Fills the bottom frame of a task with bitsets over just the rows that hold its root.

The task's candidates are the columns after its root. Rows that agree in those are merged into one, with a
weight. Of the columns before the root, it keeps those that all its rows hold, which is enough to tell
whether a set is closed. A weight is a sum of powers of two, and each word has rows of one power.
"""

from typing import NamedTuple

import numpy as np

from tapmine.miners.exact.kernels.bitsets import Bitsets
from tapmine.miners.exact.kernels.stack import ROW_LENGTH, WORDS, Stack, set_frame, words_in_kernel
from tapmine.miners.search.kernels.columns import Columns
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step, subroutine
from tapmine.runtime.primitives import ONE, ZERO, as_int, bit, lowest_bit, popcount, raw


class MergedRows(NamedTuple):
    groups: Array  # beside the end of `Columns.rows`: which merged row of the column each row goes into
    cells: Array
    starts: Array
    ends: Array
    weights: Array
    picks: Array  # the merged row of each bit


class Projection(NamedTuple):
    """Scratch space. A piece is one word of one column's bitset. The arrays by column are left zeroed."""

    words: Array
    supports: Array
    slots: Array
    piece_columns: Array
    piece_words: Array
    block_ends: Array
    buckets: Array
    merged: MergedRows


def new_projection(columns: int, rows: int, cells: int, groups: Array) -> Projection:
    starts, ends, weights = np.empty((3, rows + 1), np.int64)
    return Projection(
        np.zeros(columns, np.uint64),
        np.zeros(columns, np.int32),
        np.empty(columns, np.int32),
        np.empty(cells + 1, np.int32),
        np.empty(cells + 1, np.uint64),
        np.zeros(rows // 64 + 2, np.int64),
        np.empty(2 * rows + 2, np.int32),
        MergedRows(groups, np.empty(cells, np.int32), starts, ends, weights, np.empty(rows + 128, np.int32)),
    )


@kernel
def _walk_prefix_tree(offsets: Array, rows: Array, nodes: Array, children: Array, groups: Array) -> int:
    """All rows go down a prefix tree together, from the last column on. Returns the number of its nodes."""
    skipped, column, count = len(rows) - len(groups), len(offsets) - 2, 1
    while column >= 0 and offsets[column] >= skipped:
        first = count
        for position in range(offsets[column], offsets[column + 1]):
            parent = raw(nodes)[raw(rows)[position]]
            if raw(children)[parent] < first:
                raw(children)[parent] = count
                count += 1
            raw(nodes)[raw(rows)[position]] = raw(children)[parent]
            raw(groups)[position - skipped] = raw(children)[parent] - first
        column -= 1
    return count - 1


def group_rows(data: Columns) -> tuple[Array, int]:
    """`MergedRows.groups` for the columns that fill more than one word, and their merged rows in all."""
    supports = np.diff(data.row_offsets)
    groups = np.empty(supports[supports > 64].sum(), np.int32)
    nodes, children = np.zeros(len(data.column_offsets), np.int32), np.zeros(len(groups) + 1, np.int32)
    return groups, _walk_prefix_tree(data.row_offsets, data.rows, nodes, children, groups)


@step
def _keep_shared(data: Columns, merged: MergedRows, group: int, row: int, root: int) -> None:
    """Drop the merged row's columns before the root that this row lacks."""
    cells, columns, start = raw(merged.cells), raw(data.columns), merged.starts[group]
    kept = start
    while cells[kept] != root:
        kept += 1
    first, other = data.column_offsets[row], data.column_offsets[row + 1] - (merged.ends[group] - kept) - 1
    for cell in range(kept - 1, start - 1, -1):
        while other >= first and columns[other] > cells[cell]:
            other -= 1
        if other >= first and columns[other] == cells[cell]:
            kept -= 1
            cells[kept] = cells[cell]
    merged.starts[group] = kept


@step
def _merge_rows(data: Columns, merged: MergedRows, root: int) -> int:
    """Returns how many merged rows there are. An empty one follows them."""
    cells, starts, ends, weights = (
        raw(merged.cells),
        raw(merged.starts),
        raw(merged.ends),
        raw(merged.weights),
    )
    offsets, skipped = raw(data.column_offsets), len(data.rows) - len(merged.groups)
    count = filled = as_int(0)
    for position in range(data.row_offsets[root], data.row_offsets[root + 1]):
        row = raw(data.rows)[position]
        group = raw(merged.groups)[position - skipped] if position >= skipped else count
        if group == count:
            first, length = offsets[row], offsets[row + 1] - offsets[row]
            for cell in range(length):
                cells[filled + cell] = raw(data.columns)[first + cell]
            starts[count], ends[count], weights[count] = filled, filled + length, 1
            count, filled = count + 1, filled + length
        else:
            weights[group] += 1
            if cells[starts[group]] != root:
                _keep_shared(data, merged, group, row, root)
    starts[count] = ends[count] = 0
    return count


@step
def _spread_weights(merged: MergedRows, count: int, support: int, shifts: Array) -> int:
    """Give each merged row a bit for each power of two in its weight. Returns the number of words."""
    picks, weights, bits, top = raw(merged.picks), raw(merged.weights), 0, 0
    settled = 0  # words whose power is final
    while (support - count + 1) >> top > 1:
        top += 1
    for shift in range(top, -1, -1):
        for group in range(count):
            picks[bits] = group
            bits += weights[group] >> shift & 1
        for word in range(settled, (bits + 63) >> 6):
            shifts[word] = shift
        rest = bits & 63
        if (
            shift and 0 < rest <= 32
        ):  # a word that is half empty takes its rows twice, and joins the next power
            for index in range(rest):
                picks[bits + index] = picks[bits - rest + index]
            settled, bits = bits >> 6, bits + rest
        else:
            while bits & 63:
                picks[bits] = count
                bits += 1
            settled = bits >> 6
    return settled


@step
def _collect_pieces(scratch: Projection, blocks: int, shifts: Array) -> int:
    """Read the merged rows, 64 at a time, into the pieces of the columns that meet them."""
    merged, words, supports = scratch.merged, raw(scratch.words), raw(scratch.supports)
    piece_columns, piece_words = raw(scratch.piece_columns), raw(scratch.piece_words)
    pieces = 0
    for block in range(blocks):
        block_start = pieces
        for position in range(64 * block, 64 * block + 64):
            row, row_bit = raw(merged.picks)[position], bit(position)
            for cell in range(raw(merged.starts)[row], raw(merged.ends)[row]):
                column = raw(merged.cells)[cell]
                word = words[column]
                piece_columns[pieces] = column
                pieces += word == ZERO
                words[column] = word | row_bit
        for piece in range(block_start, pieces):
            column = piece_columns[piece]
            piece_words[piece] = words[column]
            supports[column] += popcount(words[column]) << as_int(shifts[block])
            words[column] = ZERO
        scratch.block_ends[block + 1] = pieces
    return pieces


@step
def _bucket(column: int, support: int, root: int, rows: int) -> int:
    """Sorts the candidates by falling support, then the root, then the excluded by falling support."""
    return rows - support + (0 if column > root else rows + (column < root))


@step
def _list_entries(scratch: Projection, stack: Stack, pieces: int, root: int, rows: int, least: int) -> int:
    """Make the frequent columns the frame's entries, and leave each one's place plus one in `scratch.supports`."""
    supports, slots, buckets = raw(scratch.supports), raw(scratch.slots), raw(scratch.buckets)
    for bucket in range(2 * rows + 2):
        buckets[bucket] = 0
    found = 0
    for piece in range(pieces):
        column = raw(scratch.piece_columns)[piece]
        support = supports[column]
        supports[column] = 0
        slots[found] = column
        raw(stack.supports)[found] = support
        found += support >= least
    # The frame is sorted by counting. Its columns and supports wait behind it meanwhile.
    for entry in range(found):
        column, support = slots[entry], stack.supports[entry]
        stack.columns[found + entry], stack.supports[found + entry] = column, support
        buckets[1 + _bucket(column, support, root, rows)] += 1
    for bucket in range(2 * rows + 1):
        buckets[bucket + 1] += buckets[bucket]
    for entry in range(found, 2 * found):
        column, support = stack.columns[entry], stack.supports[entry]
        bucket = _bucket(column, support, root, rows)
        slot = buckets[bucket]
        buckets[bucket] += 1
        stack.columns[slot], stack.supports[slot] = column, support
        supports[column] = slot + 1
    return found


@subroutine
def project(data: Columns, scratch: Projection, stack: Stack, root: int, least: int) -> int:
    """Returns the work done."""
    rows, shifts, bits = (
        data.row_offsets[root + 1] - data.row_offsets[root],
        raw(stack.shifts),
        raw(stack.bits),
    )
    count = _merge_rows(data, scratch.merged, root)
    stack.state[ROW_LENGTH] = scratch.merged.ends[count - 1] // count
    blocks = _spread_weights(scratch.merged, count, rows, shifts)
    pieces = _collect_pieces(scratch, blocks, shifts)
    found = _list_entries(scratch, stack, pieces, root, rows, least)
    words, places = words_in_kernel(64 * blocks + (rows > 64 and blocks == 1)), raw(scratch.supports)
    for word in range(found * words):
        bits[word] = ZERO
    for block in range(blocks):
        for piece in range(scratch.block_ends[block], scratch.block_ends[block + 1]):
            slot = places[raw(scratch.piece_columns)[piece]] - 1
            bits[(slot if slot >= 0 else found) * words + block] = raw(scratch.piece_words)[piece]
    stack.frames[0, WORDS] = words
    set_frame(stack, as_int(0), as_int(0), places[root] - 1, as_int(places[root]), found, as_int(0))
    for entry in range(found):
        places[stack.columns[entry]] = 0
    return pieces


@step
def tally(merged: MergedRows, stack: Stack, rows: Bitsets, entry: int, first: int, end: int) -> None:
    """Count each column of entries first..end on this entry's rows, by reading those. The bits must be the projection's."""
    tallies = raw(stack.tallies)
    for other in range(first, end):
        tallies[raw(stack.columns)[other]] = 0
    for word in range(rows.words):
        bits, weight = rows.bits[entry * rows.words + word], 1 << as_int(rows.shifts[word])
        while bits:
            row = raw(merged.picks)[64 * word + lowest_bit(bits)]
            bits &= bits - ONE
            for cell in range(raw(merged.starts)[row], raw(merged.ends)[row]):
                tallies[raw(merged.cells)[cell]] += weight
