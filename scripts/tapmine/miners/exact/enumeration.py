"""Sets up one of the two enumeration searches for the shape of the data."""

import math
from functools import partial

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.miners.exact.kernels import row_enumeration
from tapmine.miners.exact.kernels.enumeration import (
    PROJECTED,
    WORDS,
    enumerate_item_sets,
    new_projection,
    new_stack,
)
from tapmine.miners.search.driver import REMEDIES, Resume, collect, growing
from tapmine.miners.search.kernels.columns import Columns, arrange, bitsets_of, recode
from tapmine.miners.search.kernels.query import FREQUENT, Query
from tapmine.runtime.arrays import Array

_MOST_ROWS = 512
_READS_PER_ROW_SET = 30


def enumerate_sets(data: Purifications, query: Query, threads: int | None, by_rows: bool | None) -> Itemsets:
    """Enumerate sets of rows, sets of items or, with None, whichever suits the data."""
    columns = recode(
        data.offsets, data.members, data.frequencies, query.min_support, query.target != FREQUENT
    )
    if not len(columns.items):
        return Itemsets.empty(data.proteins)
    largest_set = int(data.sizes.max())
    if by_rows or (by_rows is None and query.target != FREQUENT and suits_rows(columns, query.min_support)):
        columns = arrange(columns, "ascending", "ascending")
        rows = len(columns.column_offsets) - 1
        start_thread = partial(_start_on_rows, columns, bitsets_of(columns.row_offsets, columns.rows, rows))
        tasks = rows * row_enumeration.PARTS
    else:
        start_thread, tasks = partial(_start_on_items, columns), len(columns.row_offsets) - 1
    return collect(
        partial(start_thread, query, largest_set),
        data.proteins,
        tasks=tasks,
        threads=threads,
        max_sets=query.max_sets,
        remedy=REMEDIES[query.target],
    )


def suits_rows(data: Columns, min_support: int) -> bool:
    """Enumerating items first reads each row once for every column in it. Enumerating rows first
    passes through the row sets below the support. In wide data, take the smaller of these costs.
    """
    lengths = np.diff(data.column_offsets)
    rows, columns = int(np.count_nonzero(lengths)), len(data.row_offsets) - 1
    is_wide = rows <= _MOST_ROWS and columns >= 4 * rows
    return is_wide and _READS_PER_ROW_SET * math.comb(rows, min_support - 1) <= int(lengths @ lengths)


def _start_on_rows(data: Columns, bitsets: Array, query: Query, largest_set: int) -> Resume:
    stack = row_enumeration.new_stack(*bitsets.shape, largest_set)  # type: ignore[call-arg]
    return growing(
        partial(row_enumeration.enumerate_row_sets, data, bitsets.ravel(), query), stack, "entries"
    )


def _start_on_items(data: Columns, query: Query, largest_set: int) -> Resume:
    rows, columns = len(data.column_offsets) - 1, len(data.row_offsets) - 1
    supports = np.diff(data.row_offsets)
    # In sparse data, reading a root's rows costs less than intersecting whole columns.
    projected = rows > 64 and len(data.rows) < 0.2 * rows * columns
    words = max(1, (int(supports.max(initial=1) if projected else rows) + 63) // 64)
    scratch = new_projection(columns + 1, rows, len(data.rows) if projected else 0)
    stack = new_stack(3 * columns + 2, (columns + 1) * (words + 2), largest_set)
    stack.state[PROJECTED] = projected
    if not projected:
        stack.bits[: columns * words] = bitsets_of(data.row_offsets, data.rows, rows)[::-1].ravel()
        stack.supports[:columns] = supports[::-1]
        stack.columns[:columns] = np.arange(columns)[::-1]
        stack.state[WORDS] = words
    return growing(partial(enumerate_item_sets, data, query, scratch), stack, "bits", "supports", "columns")
