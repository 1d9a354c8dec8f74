"""Sets up one of the two enumeration searches for the shape of the data."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.miners.exact.kernels import row_enumeration
from tapmine.miners.exact.kernels.enumeration import enumerate_item_sets
from tapmine.miners.exact.kernels.projection import group_rows, new_projection
from tapmine.miners.exact.kernels.stack import PROJECTED, WORDS, new_stack, words_for
from tapmine.miners.search.driver import REMEDIES, Resume, collect, growing
from tapmine.miners.search.kernels.columns import Columns, arrange, bitsets_of, recode
from tapmine.miners.search.kernels.query import FREQUENT, MAXIMAL, Query
from tapmine.runtime.arrays import Array

Starter = Callable[[Query, int], Resume]  # given the size of the largest set
_MOST_ROWS = 512
_READS_PER_ROW_SET, _READS_PER_TRIPLE = 30, 5  # where the two searches broke even, over a dozen wide tables


def enumerate_sets(data: Purifications, query: Query, threads: int | None, by_rows: bool | None) -> Itemsets:
    """Enumerate sets of rows, sets of items or, with None, whichever suits the data."""
    columns = recode(
        data.offsets, data.members, data.frequencies, query.min_support, query.target != FREQUENT
    )
    if not len(columns.items):
        return Itemsets.empty(data.proteins)
    largest_set = int(data.sizes.max())
    if by_rows or (by_rows is None and query.target != FREQUENT and suits_rows(columns, query)):
        columns = arrange(columns, "ascending", "ascending")
        rows = len(columns.column_offsets) - 1
        bitsets = bitsets_of(columns.row_offsets, columns.rows, rows)
        start_thread: Starter = partial(_start_on_rows, columns, bitsets)
        tasks = rows * row_enumeration.PARTS
    else:
        start_thread, tasks = _starter_on_items(columns, query), len(columns.row_offsets) - 1
    return collect(
        partial(start_thread, query, largest_set),
        data.proteins,
        tasks=tasks,
        threads=threads,
        max_sets=query.max_sets,
        remedy=REMEDIES[query.target],
    )


def suits_rows(data: Columns, query: Query) -> bool:
    """Enumerating items first reads each row once for every column in it. Enumerating rows first passes
    through the row sets below the support, and pays more for each closed set, whose number grows with the
    triples of rows that share a column. In wide data, take the smaller cost.
    """
    lengths, supports = np.diff(data.column_offsets), np.diff(data.row_offsets)
    rows = int(np.count_nonzero(lengths))
    if rows > _MOST_ROWS or len(supports) < 4 * rows:
        return False
    columns_by_support = list(enumerate(np.bincount(supports).tolist()))

    def row_sets(size: int) -> int:
        within_columns = sum(columns * math.comb(support, size) for support, columns in columns_by_support)
        return min(math.comb(rows, size), within_columns)

    triples = row_sets(3) if query.target != MAXIMAL else 0  # a maximal set ends its branch
    cost = max(_READS_PER_ROW_SET * row_sets(query.min_support - 1), _READS_PER_TRIPLE * triples)
    return cost <= int(lengths @ lengths)


def _start_on_rows(data: Columns, bitsets: Array, query: Query, largest_set: int) -> Resume:
    stack = row_enumeration.new_stack(*bitsets.shape, largest_set)  # type: ignore[call-arg]
    return growing(
        partial(row_enumeration.enumerate_row_sets, data, bitsets.ravel(), query), stack, "entries"
    )


def _starter_on_items(data: Columns, query: Query) -> Starter:
    """Reading a root's rows costs less than intersecting whole columns if they are sparse, or if most merge."""
    rows, columns = len(data.column_offsets) - 1, len(data.row_offsets) - 1
    # Whether a set is maximal depends on the support of columns that merged rows forget.
    groups, merged = group_rows(data) if query.target != MAXIMAL else (np.empty(0, np.int32), 0)
    is_sparse = rows > 64 and len(data.rows) < 0.2 * rows * columns
    if is_sparse or 4 * (len(data.rows) - len(groups) + merged) < len(data.rows):
        return partial(_start_on_items, data, groups, None)
    return partial(
        _start_on_items, data, groups, bitsets_of(data.row_offsets, data.rows, 64 * words_for(rows))
    )


def _start_on_items(
    data: Columns, groups: Array, bitsets: Array | None, query: Query, largest_set: int
) -> Resume:
    """Without `bitsets` of whole columns, each task makes its own projection."""
    supports = np.diff(data.row_offsets)
    columns, most = len(supports), int(supports.max())
    scratch = new_projection(columns + 1, most, len(data.rows) if bitsets is None else 0, groups)
    stack = new_stack(columns, words_for(most) if bitsets is None else bitsets.shape[1], largest_set)
    stack.state[PROJECTED] = bitsets is None
    if bitsets is not None:
        stack.bits[: bitsets.size] = bitsets[::-1].ravel()
        stack.supports[:columns] = supports[::-1]
        stack.columns[:columns] = np.arange(columns)[::-1]
        stack.frames[0, WORDS] = bitsets.shape[1]
    return growing(partial(enumerate_item_sets, data, query, scratch), stack, "bits", "supports", "columns")
