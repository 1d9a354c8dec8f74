"""The prefix tree of Borgelt et al., in which IsTa and Carpenter keep their sets.

Items fall from parent to child and along each list of siblings. The top level is a flat array:
node i holds item i. A node always comes after its parent.
"""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import raw

ITEM, SUPPORT, STEP, SIBLING, CHILDREN, PARENT = range(6)
FIELDS = 6
NONE = -1
TOP = -1  # as a link: the flat top level


class Tree(NamedTuple):
    nodes: Array  # FIELDS numbers a node. A node is known by the position of its first, and so is a link.
    used: Array


def new_tree(items: int, capacity: int) -> Tree:
    nodes = np.empty(FIELDS * max(capacity, items), np.int32)
    top = nodes[: FIELDS * items].reshape(items, FIELDS)
    top[:, ITEM], top[:, SUPPORT : STEP + 1], top[:, SIBLING:] = np.arange(items), 0, NONE
    return Tree(nodes, np.array([FIELDS * items]))


@step
def find_or_add(tree: Tree, parent: int, link: int, item: int) -> tuple[int, int]:
    """The parent's child for this item, looked for from `link` on; and the link that leads to it."""
    nodes = raw(tree.nodes)
    if link == TOP:
        return FIELDS * item, link
    while nodes[link] != NONE and nodes[nodes[link] + ITEM] > item:
        link = nodes[link] + SIBLING
    if nodes[link] == NONE or nodes[nodes[link] + ITEM] != item:
        node = tree.used[0]
        tree.used[0] += FIELDS
        nodes[node + ITEM], nodes[node + SUPPORT], nodes[node + STEP] = item, 0, 0
        nodes[node + SIBLING], nodes[node + CHILDREN], nodes[node + PARENT] = nodes[link], NONE, parent
        nodes[link] = node
    return nodes[link], link


@step
def add_set(tree: Tree, items: Array) -> int:
    """The node of a non-empty set, whose items ascend. New nodes have no support."""
    node = FIELDS * raw(items)[len(items) - 1]
    for position in range(len(items) - 2, -1, -1):
        node, _ = find_or_add(tree, node, node + CHILDREN, raw(items)[position])
    return node


@kernel
def measure_paths(nodes: Array, item_offsets: Array, sizes: Array) -> None:
    """The size of each node's set, where an item of the tree stands for several."""
    for node in range(len(nodes)):
        item, parent = nodes[node, ITEM], nodes[node, PARENT]
        sizes[node] = (
            item_offsets[item + 1] - item_offsets[item] + (sizes[parent // FIELDS] if parent != NONE else 0)
        )


@step
def _write_paths(tree: Tree, ends: Array, item_offsets: Array, items: Array, members: Array) -> None:
    nodes, offsets, source, target, cell = raw(tree.nodes), raw(item_offsets), raw(items), raw(members), 0
    for index in range(len(ends)):
        node = FIELDS * ends[index]
        while node != NONE:
            for position in range(offsets[nodes[node + ITEM]], offsets[nodes[node + ITEM] + 1]):
                target[cell] = source[position]
                cell += 1
            node = nodes[node + PARENT]


@kernel
def write_paths(tree: Tree, ends: Array, item_offsets: Array, items: Array, members: Array) -> None:
    _write_paths(tree, ends, item_offsets, items, members)
