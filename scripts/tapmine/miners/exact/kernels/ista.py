"""IsTa (Borgelt et al., section 3.3): intersect each transaction with all the sets found so far."""

from tapmine.miners.exact.kernels.prefix_tree import (
    CHILDREN,
    FIELDS,
    ITEM,
    NONE,
    SIBLING,
    STEP,
    SUPPORT,
    TOP,
    Tree,
    add_set,
    find_or_add,
)
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import as_int, raw

ABSENT = 2**31 - 1


@step
def _intersect_subtree(
    source: Tree, node: int, target: Tree, needed: Array, lowest: int, step_number: int, stack: Array
) -> None:
    """The paper's `isect`, with an explicit stack of the siblings still to come.

    An item is in the intersection if the node's support is at least `needed[item]`. Step 0 copies the
    sets; any other counts one more transaction for them.
    """
    nodes, targets, least, pending = raw(source.nodes), raw(target.nodes), raw(needed), raw(stack)
    depth, parent, link, added = 0, as_int(NONE), as_int(TOP), as_int(step_number > 0)
    while True:
        item, below, below_link = nodes[node + ITEM], parent, link
        if nodes[node + SUPPORT] >= least[item]:
            below, link = find_or_add(target, parent, link, as_int(item))
            below_link = below + CHILDREN
            if targets[below + STEP] == step_number:
                targets[below + SUPPORT] -= added
            targets[below + SUPPORT] = max(targets[below + SUPPORT], nodes[node + SUPPORT]) + added
            targets[below + STEP] = step_number
        sibling, child = nodes[node + SIBLING], nodes[node + CHILDREN]
        if item > lowest and child != NONE:
            pending[depth], pending[depth + 1], pending[depth + 2] = sibling, parent, link
            depth += 3 * (sibling != NONE)
            node, parent, link = child, below, below_link
        elif item > lowest and sibling != NONE:
            node = sibling
        elif depth:
            depth -= 3
            node, parent, link = pending[depth], pending[depth + 1], pending[depth + 2]
        else:
            return


@kernel
def intersect(
    source: Tree, target: Tree, transaction: Array, needed: Array, step_number: int, stack: Array
) -> None:
    """Add a transaction and its intersections to a tree or, in step 0, copy a tree without hopeless items."""
    lowest, top = as_int(0), as_int(NONE)
    if step_number:
        add_set(target, transaction)
        lowest, top = transaction[0], FIELDS * transaction[-1]
    for item in range(len(needed) - 1, lowest - 1, -1):
        node = FIELDS * item
        if (
            node == top or source.nodes[node + SUPPORT] or source.nodes[node + CHILDREN] != NONE
        ):  # it is in use
            _intersect_subtree(source, node, target, needed, lowest, step_number, stack)
