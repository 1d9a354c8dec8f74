import itertools

import numpy as np
import pytest

import tapmine
from tapmine.miners.exact.intersection import build_ista_tree, count_table, nodes_of
from tapmine.miners.exact.kernels.prefix_tree import FIELDS, ITEM, PARENT, SUPPORT
from tapmine.miners.search.kernels.columns import arrange, recode
from tapmine.miners.search.kernels.query import CLOSED, Query
from tapmine.papers.borgelt.runtimes import as_transactions
from tests import naive
from tests.helpers import as_dict, random_rows
from tests.miners.test_exact import ALGORITHMS

ORDERS = ("ascending", "descending", "given")


def as_given(*rows):
    data = tapmine.Purifications.from_lists(map(list, rows))
    return arrange(recode(data.offsets, data.members, data.frequencies, 1, merge=False), "given", "given")


def test_table_1():
    assert count_table(as_given("abc", "ade", "bcd", "abcd", "bc", "abd", "de", "cde")).tolist() == [
        [4, 5, 5, 0, 0],
        [3, 0, 0, 6, 3],
        [0, 4, 4, 5, 0],
        [2, 3, 3, 4, 0],
        [0, 2, 2, 0, 0],
        [1, 1, 0, 3, 0],
        [0, 0, 0, 2, 2],
        [0, 0, 1, 1, 1],
    ]


def test_figure_3():
    nodes = nodes_of(build_ista_tree(as_given("eca", "edb", "dcba"), Query(CLOSED, 1, 1, 5, 100)))

    def path(node):
        return (path(nodes[node[PARENT] // FIELDS]) if node[PARENT] >= 0 else "") + "abcde"[node[ITEM]]

    assert {path(node): node[SUPPORT] for node in nodes if node[SUPPORT]} == {
        "e": 2, "ed": 1, "edb": 1, "ec": 1, "eca": 1,
        "d": 2, "dc": 1, "dcb": 1, "dcba": 1, "db": 2,
        "c": 2, "ca": 2,
    }  # fmt: skip


@pytest.mark.parametrize("algorithm", ["ista", "carpenter-list", "carpenter-table"])
def test_orders_change_nothing(algorithm):
    for seed, (items, transactions) in enumerate(itertools.product(ORDERS, ORDERS)):
        rows = random_rows(seed, 16, 40, 0.35)
        found = tapmine.closed_itemsets(
            rows, 3, algorithm=algorithm, item_order=items, transaction_order=transactions
        )
        assert as_dict(found) == naive.closed(rows, 3)


@pytest.mark.parametrize("target", ["closed", "maximal"])
@pytest.mark.parametrize(
    ("rows", "items", "density", "support"),
    [(40, 900, 0.2, 2), (40, 900, 0.3, 7), (150, 700, 0.05, 3), (900, 60, 0.1, 2)],
)
def test_every_algorithm_equals_pyfim(target, rows, items, density, support):
    """Large enough for the trees and stacks to grow, and for IsTa to prune."""
    fim = pytest.importorskip("fim")
    data = tapmine.Purifications.from_lists(random_rows(support, rows, items, density))
    found = fim.eclat(as_transactions(data), target=target[0], supp=-support, report="a")
    expected = {frozenset(data.proteins[np.array(members)]): count for members, count in found}
    for algorithm in ALGORITHMS:
        assert (
            as_dict(getattr(tapmine, f"{target}_itemsets")(data, support, algorithm=algorithm)) == expected
        ), algorithm
