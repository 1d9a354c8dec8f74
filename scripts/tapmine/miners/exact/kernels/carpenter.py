"""Carpenter (Borgelt et al., section 3.1): enumerate sets of transactions, and intersect them.

A frame is a subproblem (I, K, l): the entries of the intersection, the number of transactions in it,
and the next transaction. An entry is an item in the table-based variant, and a position in that item's
list of transactions in the list-based one.
"""

from typing import NamedTuple

from tapmine.miners.exact.kernels.prefix_tree import FIELDS, STEP, SUPPORT, Tree, add_set
from tapmine.miners.search.kernels.sink import DONE, NEEDS_ROOM, PAUSED, WORK_PER_CALL
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import as_int, raw

START, END, COUNT, NEXT, NODE = range(5)


class Database(NamedTuple):
    """Either the table or the lists are empty. Each list ends with a transaction that does not exist."""

    transactions: int
    table: Array  # 0 if the transaction lacks the item, or else how many hold it from there on
    listed_transactions: Array
    listed_remaining: Array
    listed_items: Array


class Stack(NamedTuple):
    entries: Array
    frames: Array
    items: Array  # scratch
    depth: Array


@step
def _intersect_by_table(
    data: Database, stack: Stack, start: int, end: int, transaction: int, needed: int
) -> int:
    entries, remaining, top = raw(stack.entries), raw(data.table[transaction]), end
    for entry in range(start, end):
        item = entries[entry]
        entries[top] = item
        top += remaining[item] >= needed
    return top


@step
def _intersect_by_lists(
    data: Database, stack: Stack, start: int, end: int, transaction: int, needed: int
) -> int:
    entries, transactions, remaining = (
        raw(stack.entries),
        raw(data.listed_transactions),
        raw(data.listed_remaining),
    )
    top = end
    for entry in range(start, end):
        position = entries[entry]
        holds = transactions[position] == transaction
        entries[entry] = entries[top] = position + holds
        top += holds & (remaining[position] >= needed)
    return top


@step
def _register(data: Database, stack: Stack, start: int, end: int, repository: Tree) -> int:
    """The repository's node for these entries."""
    for entry in range(start, end):
        value = raw(stack.entries)[entry]
        raw(stack.items)[entry - start] = value if len(data.table) else raw(data.listed_items)[value]
    return add_set(repository, stack.items[: end - start])


@step
def _remaining(data: Database, entry: int, transaction: int) -> int:
    """How many transactions hold the item, from the one just intersected on."""
    return data.table[transaction, entry] if len(data.table) else data.listed_remaining[entry - 1]


@step
def _search(data: Database, min_support: int, stack: Stack, repository: Tree) -> int:
    nodes, work = raw(repository.nodes), 0
    while stack.depth[0] >= 0:
        frame = raw(stack.frames[stack.depth[0]])
        start, end, count, transaction = frame[START], frame[END], frame[COUNT], frame[NEXT]
        if 2 * end - start >= len(stack.entries) or repository.used[0] + FIELDS * (end - start) > len(
            repository.nodes
        ):
            return NEEDS_ROOM
        if work > WORK_PER_CALL:
            return PAUSED
        top, needed = end, max(min_support - count, 1)  # an item that remains less often is eliminated
        while top == end and transaction + needed <= data.transactions:
            if len(data.table):
                top = _intersect_by_table(data, stack, start, end, transaction, needed)
            else:
                top = _intersect_by_lists(data, stack, start, end, transaction, needed)
            transaction += 1
            work += end - start
        frame[NEXT] = transaction
        if top == end:
            nodes[frame[NODE] + SUPPORT] = count
            stack.depth[0] -= 1
        elif top - end == end - start:  # a perfect extension: leaving it out could give no closed set
            frame[COUNT] += 1
        else:
            node = _register(data, stack, end, top, repository)
            work += 8 * (top - end)
            if nodes[node + STEP]:  # seen before, so a transaction that was left out holds the set too
                continue
            nodes[node + STEP] = 1
            if top - end == 1:
                nodes[node + SUPPORT] = count + _remaining(data, stack.entries[end], transaction - 1)
            else:
                stack.depth[0] += 1
                child = raw(stack.frames[stack.depth[0]])
                child[START], child[END], child[COUNT], child[NEXT], child[NODE] = (
                    end,
                    top,
                    count + 1,
                    transaction,
                    node,
                )
    return DONE


@kernel
def enumerate_transactions(data: Database, min_support: int, stack: Stack, repository: Tree) -> int:
    """Go on with the search. In the end, each closed set's node in the repository holds its support."""
    if stack.frames[0, NODE] < 0:
        stack.frames[0, NODE] = _register(data, stack, as_int(0), stack.frames[0, END], repository)
    return _search(data, min_support, stack, repository)
