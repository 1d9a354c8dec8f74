"""The database as searches want it: frequent items only, rarest first, equal columns merged."""

from typing import Literal, NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array, gather, offsets_of
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import as_int, bit, raw, scramble

Order = Literal["ascending", "descending", "given"]


class Columns(NamedTuple):
    item_offsets: Array  # the items that each column stands for
    items: Array
    row_offsets: Array  # the rows of each column, ascending
    rows: Array
    column_offsets: Array  # the columns of each row, ascending
    columns: Array


@kernel
def _fill_transpose(
    offsets: Array, members: Array, codes: Array, cursors: Array, target: Array, sizes: Array
) -> None:
    source, recode, cursor, out = raw(members), raw(codes), raw(cursors), raw(target)
    for owner in range(len(offsets) - 1):
        size = 0
        for position in range(offsets[owner], offsets[owner + 1]):
            code = recode[source[position]]
            if code >= 0:
                out[cursor[code]] = owner
                cursor[code] += 1
                size += 1
        sizes[owner] = size


def transpose(offsets: Array, members: Array, codes: Array, counts: Array) -> tuple[Array, Array]:
    """For each code, the lists that hold it. `codes` recodes the members, and -1 drops one."""
    return _transpose(offsets, members, codes, counts)[:2]


def _transpose(offsets: Array, members: Array, codes: Array, counts: Array) -> tuple[Array, Array, Array]:
    """Also how many members each list keeps."""
    transposed, sizes = offsets_of(counts), np.empty(len(offsets) - 1, np.int64)
    owners = np.empty(transposed[-1], np.int32)
    _fill_transpose(offsets, members, codes, transposed.copy(), owners, sizes)
    return transposed, owners, sizes


@step
def _same_rows(offsets: Array, rows: Array, first: int, second: int) -> bool:
    count = offsets[first + 1] - offsets[first]
    if count != offsets[second + 1] - offsets[second]:
        return False
    position = 0
    while position < count and rows[offsets[first] + position] == rows[offsets[second] + position]:
        position += 1
    return position == count


@kernel
def _find_equal_columns(offsets: Array, rows: Array, table: Array, first_equal: Array) -> None:
    mask = len(table) - 1
    for column in range(len(first_equal)):
        count = offsets[column + 1] - offsets[column]
        digest = np.uint64(count)
        for position in range(
            offsets[column], offsets[column + 1], 1 + count // 256
        ):  # a sample tells most apart
            digest = digest * np.uint64(1_000_003) + np.uint64(rows[position] + 1)
        slot = as_int(scramble(digest)) & mask
        while table[slot] >= 0 and not _same_rows(offsets, rows, table[slot], column):
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot] = column
        first_equal[column] = table[slot]


def _codes_for(chosen: Array, item_count: int) -> Array:
    codes = np.full(item_count, -1, np.int32)
    codes[chosen] = np.arange(len(chosen))
    return codes


def recode(offsets: Array, members: Array, counts: Array, min_support: int, merge: bool) -> Columns:
    """Recode rows of items, where item `i` is in `counts[i]` rows."""
    items = np.flatnonzero(counts >= min_support).astype(np.int32)
    items = items[np.argsort(counts[items], kind="stable")]
    row_offsets, rows, sizes = _transpose(offsets, members, _codes_for(items, len(counts)), counts[items])
    item_offsets = np.arange(len(items) + 1)
    if merge:
        first_equal = np.empty(len(items), np.int32)
        table = np.full(2 << len(items).bit_length(), -1, np.int32)
        _find_equal_columns(row_offsets, rows, table, first_equal)
        copies = np.bincount(first_equal, minlength=len(items))
        if not copies.all():
            is_kept = np.repeat(copies > 0, counts[items])
            sizes -= np.bincount(rows[~is_kept], minlength=len(sizes))
            rows, row_offsets = rows[is_kept], offsets_of(counts[items[copies > 0]])
            item_offsets = offsets_of(copies[copies > 0])
            items = items[np.argsort(first_equal, kind="stable")]
    by_row = transpose(row_offsets, rows, np.arange(len(sizes), dtype=np.int32), sizes)
    return Columns(item_offsets, items, row_offsets, rows, *by_row)


def arrange(columns: Columns, item_order: Order, transaction_order: Order) -> Columns:
    """Items coded by frequency, and transactions in order of size, each ascending, descending or as given."""
    sizes = np.diff(columns.column_offsets)
    rows = np.argsort(
        {"ascending": sizes, "descending": -sizes, "given": 0 * sizes}[transaction_order], kind="stable"
    )
    rows = rows[sizes[rows] > 0]
    counts = np.diff(columns.row_offsets)
    keys = {"ascending": counts, "descending": -counts, "given": columns.items[columns.item_offsets[:-1]]}
    chosen = np.argsort(keys[item_order], kind="stable")
    offsets, cells = gather(columns.column_offsets, rows)
    by_column = transpose(
        offsets, columns.columns[cells], np.argsort(chosen).astype(np.int32), counts[chosen]
    )
    by_row = transpose(*by_column, np.arange(len(rows), dtype=np.int32), sizes[rows])
    item_offsets, items = gather(columns.item_offsets, chosen)
    return Columns(item_offsets, columns.items[items], *by_column, *by_row)


@kernel
def _set_bits(offsets: Array, members: Array, bitsets: Array) -> None:
    for owner in range(len(bitsets)):
        for position in range(offsets[owner], offsets[owner + 1]):
            bitsets[owner, members[position] >> 6] |= bit(members[position])


def bitsets_of(offsets: Array, members: Array, width: int) -> Array:
    """Each list as a row of 64-bit words."""
    bitsets = np.zeros((len(offsets) - 1, max(1, (width + 63) // 64)), np.uint64)
    _set_bits(offsets, members, bitsets)
    return bitsets
