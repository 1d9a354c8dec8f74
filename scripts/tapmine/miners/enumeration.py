"""Sets up the enumeration search for the shape of the data."""

import numpy as np

from tapmine.arrays import Array
from tapmine.itemsets import Itemsets
from tapmine.miners.driver import Resume, collect
from tapmine.miners.kernels.columns import Columns, bitsets_of, recode
from tapmine.miners.kernels.enumeration import PROJECTED, WORDS, enumerate_sets, new_projection, new_stack
from tapmine.miners.kernels.query import FREQUENT, Query
from tapmine.miners.kernels.sink import NEEDS_ROOM, Sink
from tapmine.purifications import Purifications


def enumerate_items(data: Purifications, query: Query, threads: int | None) -> Itemsets:
    columns = recode(data.offsets, data.members, data.counts, query.min_support, query.target != FREQUENT)
    remedy = "Raise min_support" + (
        ", lower max_size, mine closed or maximal sets" * (query.target == FREQUENT)
    )
    return collect(
        lambda: _start_thread(columns, query, int(data.sizes.max(initial=0))),
        data.proteins,
        tasks=len(columns.row_offsets) - 1,
        threads=threads,
        max_sets=query.max_sets,
        remedy=remedy,
    )


def _start_thread(data: Columns, query: Query, largest_set: int) -> Resume:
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

    def resume(tickets: Array, sink: Sink) -> int:
        nonlocal stack
        status = enumerate_sets(data, query, scratch, stack, tickets, sink)
        if status == NEEDS_ROOM:
            doubled = {name: np.tile(getattr(stack, name), 2) for name in ("bits", "supports", "columns")}
            stack = stack._replace(**doubled)
        return status

    return resume
