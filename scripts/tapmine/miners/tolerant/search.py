"""Sets up the search that fault-tolerant and strong error-tolerant sets share."""

from dataclasses import replace
from functools import partial

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError
from tapmine.miners.search.driver import Resume, collect, growing
from tapmine.miners.search.kernels.columns import Columns, bitsets_of, recode
from tapmine.miners.search.kernels.query import Query
from tapmine.miners.search.kernels.sink import Sink
from tapmine.miners.tolerant.kernels.miss_counters import new_demands
from tapmine.miners.tolerant.kernels.tolerant import TESTS, Problem, find_tolerant_sets, new_stack
from tapmine.runtime.arrays import Array, kept_offsets

TESTS_PER_SET = 100  # a search for maximal sets can run long and find little, so its steps are limited too


def search_tolerant(
    data: Purifications,
    query: Query,
    tolerance: int,
    item_support: int,
    threads: int | None,
    remedy: str,
    allowed: Array | None = None,
) -> Itemsets:
    """Sets of `allowed` proteins whose supporting rows miss at most `tolerance` members."""
    columns = _core(data, query.min_size - tolerance, item_support, allowed)
    rows, count = len(columns.column_offsets) - 1, len(columns.items)
    largest_set = min(count, int(np.diff(columns.column_offsets).max(initial=0)) + tolerance)
    problem = Problem(
        columns, bitsets_of(columns.row_offsets, columns.rows, rows), query, tolerance, item_support
    )
    states: list[Array] = []

    def start_thread() -> Resume:
        stack = new_stack(problem, largest_set)
        demands = new_demands(problem.bitsets.shape[1], largest_set)
        search = growing(partial(find_tolerant_sets, problem, demands), stack, "entries")
        states.append(stack.state)

        def resume(tickets: Array, sink: Sink) -> int:
            status = search(tickets, sink)
            if sum(state[TESTS] for state in states) > (limit := max(TESTS_PER_SET * query.max_sets, 10**6)):
                raise LimitError(
                    f"The search is past the limit of {limit:,} tested sets ({TESTS_PER_SET} × max_sets). "
                    f"{remedy}, or raise max_sets if you have the time."
                )
            return status

        return resume

    if rows < query.min_support or largest_set < query.min_size:
        return Itemsets.empty(data.proteins)
    sets = collect(
        start_thread, data.proteins, tasks=count, threads=threads, max_sets=query.max_sets, remedy=remedy
    )
    return replace(sets, members=columns.items[sets.members])


def _core(data: Purifications, shortest_row: int, item_support: int, allowed: Array | None) -> Columns:
    """Without the rows too short to support a set, and the proteins too rare in the rest."""
    matrix = data.matrix()
    proteins = np.ones(len(data.proteins), bool) if allowed is None else allowed
    while True:
        rows = matrix @ proteins.astype(np.int32) >= shortest_row
        counts = rows.astype(np.int32) @ matrix
        if (counts[proteins] >= item_support).all():
            break
        proteins = proteins & (counts >= item_support)
    cells = np.repeat(rows, data.sizes)
    offsets = kept_offsets(data.offsets, cells)[np.append(rows, True)]
    return recode(offsets, data.members[cells], np.where(proteins, counts, -1), 0, merge=False)
