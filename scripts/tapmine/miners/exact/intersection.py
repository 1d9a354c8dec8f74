"""Closed sets by intersecting transactions: IsTa and the two Carpenters."""

from itertools import pairwise

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError
from tapmine.miners.exact.kernels import carpenter, ista
from tapmine.miners.exact.kernels.prefix_tree import (
    FIELDS,
    PARENT,
    SUPPORT,
    Tree,
    measure_paths,
    new_tree,
    write_paths,
)
from tapmine.miners.search.driver import MEMBERS_PER_SET, too_many_sets
from tapmine.miners.search.kernels.columns import Columns, Order, arrange, recode
from tapmine.miners.search.kernels.query import Query
from tapmine.miners.search.kernels.sink import DONE, NEEDS_ROOM
from tapmine.runtime.arrays import Array, offsets_of, owners_of
from tapmine.runtime.progress import progress

NODES_PER_SET = 8
MAX_TABLE_CELLS = 2**28


def intersect_transactions(
    data: Purifications, query: Query, algorithm: str, item_order: Order, transaction_order: Order
) -> Itemsets:
    """The closed sets of all sizes."""
    columns = recode(data.offsets, data.members, data.frequencies, query.min_support, merge=True)
    if not len(columns.items):
        return Itemsets.empty(data.proteins)
    columns = arrange(columns, item_order, transaction_order)
    if algorithm == "ista":
        return _mine_ista(columns, query, data.proteins)
    return _mine_carpenter(columns, query, data.proteins, by_table=algorithm == "carpenter-table")


def _with_room(tree: Tree, nodes: int, max_sets: int) -> Tree:
    used, limit = int(tree.used[0]), min(max(NODES_PER_SET * max_sets, 1 << 20), 2**27)
    if used > FIELDS * limit:
        raise LimitError(
            f"The prefix tree is past the limit of {limit:,} nodes. Raise min_support, or use the algorithm auto."
        )
    if used + FIELDS * nodes <= len(tree.nodes):
        return tree
    grown = np.empty(used + max(used, 2 * FIELDS * nodes), np.int32)
    grown[:used] = tree.nodes[:used]
    return tree._replace(nodes=grown)


def nodes_of(tree: Tree) -> Array:
    return tree.nodes[: tree.used[0]].reshape(-1, FIELDS)


def build_ista_tree(data: Columns, query: Query) -> Tree:
    remaining = np.diff(data.row_offsets).astype(np.int32)
    needed = np.full(len(remaining), ista.ABSENT, np.int32)
    tree, stack = new_tree(len(remaining), 1 << 16), np.empty(3 * len(remaining) + 3, np.int32)
    pruned_size, transactions = 1 << 12, list(pairwise(data.column_offsets.tolist()))
    with progress("intersecting", len(transactions), "transaction") as bar:
        for step, (start, end) in enumerate(transactions, 1):
            transaction = data.columns[start:end]
            if len(nodes_of(tree)) > 1.5 * pruned_size:
                # Copying eliminates the items that remain too rarely, and puts the nodes in the order of a walk.
                pruned = new_tree(len(remaining), 4 * len(nodes_of(tree)))
                ista.intersect(
                    tree, pruned, transaction, np.maximum(query.min_support - remaining, 1), 0, stack
                )
                tree, pruned_size = pruned, len(nodes_of(pruned))
            needed[transaction] = query.min_support - remaining[transaction]
            tree = _with_room(tree, len(nodes_of(tree)) + 2 * len(transaction), query.max_sets)
            ista.intersect(tree, tree, transaction, needed, step, stack)
            needed[transaction] = ista.ABSENT
            remaining[transaction] -= 1
            bar.update()
    return tree


def _mine_ista(data: Columns, query: Query, proteins: Array) -> Itemsets:
    tree = build_ista_tree(data, query)
    supports, parents = nodes_of(tree)[:, SUPPORT], nodes_of(tree)[:, PARENT] // FIELDS
    closed = supports >= query.min_support
    closed[parents[(parents >= 0) & (supports == supports[parents])]] = False
    return _report(tree, closed, data, query, proteins)


def _remaining_counts(data: Columns) -> tuple[Array, Array]:
    """Beside `data.rows`: the item, and how many of its transactions are left, this one included."""
    items = owners_of(data.row_offsets)
    return items, (data.row_offsets[1:][items] - np.arange(len(items))).astype(np.int32)


def count_table(data: Columns) -> Array:
    """The matrix of the paper's Table 1."""
    shape = len(data.column_offsets) - 1, len(data.row_offsets) - 1
    if shape[0] * shape[1] > MAX_TABLE_CELLS:
        raise LimitError(
            f"The table is past the limit of {MAX_TABLE_CELLS:,} cells. Use carpenter-list or auto."
        )
    table, (items, remaining) = np.zeros(shape, np.int32), _remaining_counts(data)
    table[data.rows, items] = remaining
    return table


def _mine_carpenter(data: Columns, query: Query, proteins: Array, by_table: bool) -> Itemsets:
    transactions, item_count = len(data.column_offsets) - 1, len(data.row_offsets) - 1
    entries = np.arange(item_count)
    if by_table:
        database = carpenter.Database(transactions, count_table(data), *np.empty((3, 0), np.int32))
    else:
        items, remaining = _remaining_counts(data)
        ends = data.row_offsets[1:]
        lists = np.insert(data.rows, ends, -1), np.insert(remaining, ends, 0), np.insert(items, ends, entries)
        database = carpenter.Database(transactions, np.empty((0, 0), np.int32), *lists)
        entries += data.row_offsets[:-1]
    frames = np.empty((min(transactions, item_count) + 2, 5), np.int64)
    frames[0] = 0, item_count, 0, 0, -1
    stack = carpenter.Stack(
        np.tile(entries.astype(np.int32), 4), frames, np.empty(item_count, np.int32), np.zeros(1, np.int64)
    )
    repository = new_tree(item_count, 4 * item_count + (1 << 16))
    with progress("intersecting", transactions, "transaction") as bar:
        while (
            status := carpenter.enumerate_transactions(database, query.min_support, stack, repository)
        ) != DONE:
            repository = _with_room(repository, item_count, query.max_sets)
            if status == NEEDS_ROOM and frames[stack.depth[0], carpenter.END] + item_count >= len(
                stack.entries
            ):
                stack = stack._replace(entries=np.tile(stack.entries, 2))
            bar.update(int(frames[0, carpenter.NEXT]) - bar.n)
    return _report(repository, nodes_of(repository)[:, SUPPORT] >= query.min_support, data, query, proteins)


def _report(tree: Tree, closed: Array, data: Columns, query: Query, proteins: Array) -> Itemsets:
    ends, sizes = np.flatnonzero(closed), np.empty(len(closed), np.int32)
    measure_paths(nodes_of(tree), data.item_offsets, sizes)
    offsets = offsets_of(sizes[ends])
    if len(ends) > query.max_sets or offsets[-1] > max(MEMBERS_PER_SET * query.max_sets, 1 << 20):
        raise too_many_sets(query.max_sets)
    members = np.empty(offsets[-1], np.int32)
    write_paths(tree, ends, data.item_offsets, data.items, members)
    return Itemsets(proteins, offsets, members, {"support": nodes_of(tree)[ends, SUPPORT]})
