"""Exact itemsets: frequent, closed and maximal."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, Literal

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data
from tapmine.error_model.matrix import ProbabilityMatrix, as_mined
from tapmine.miners.exact.enumeration import enumerate_sets
from tapmine.miners.exact.intersection import intersect_transactions
from tapmine.miners.exact.subsets import subsets_of
from tapmine.miners.search.driver import MAX_SETS
from tapmine.miners.search.kernels.columns import Order
from tapmine.miners.search.kernels.query import CLOSED, FREQUENT, MAXIMAL, Query
from tapmine.miners.search.outermost import outermost
from tapmine.settings import LARGEST_COUNT, checked, support_count

Algorithm = Literal["auto", "enumeration", "row-enumeration", "ista", "carpenter-list", "carpenter-table"]


def _mine(
    target: int,
    /,
    data: Data | ProbabilityMatrix,
    min_support: int | None = None,
    *,
    min_fraction: float | None = None,
    min_size: int = 1,
    max_size: int | None = None,
    algorithm: Algorithm = "auto",
    item_order: Order = "ascending",
    transaction_order: Order = "ascending",
    fitted: bool = False,
    threads: int | None = None,
    max_sets: int = MAX_SETS,
) -> Itemsets:
    data = as_mined(data, fitted)
    support = support_count(min_support, min_fraction, len(data))
    query = Query(target, support, int(min_size), int(max_size or LARGEST_COUNT), int(max_sets))
    if algorithm in ("auto", "enumeration") or (algorithm == "row-enumeration" and target != FREQUENT):
        by_rows = None if algorithm == "auto" else algorithm == "row-enumeration"
        return enumerate_sets(data, query, threads, by_rows).sorted(threads)
    if algorithm == "row-enumeration":
        closed = enumerate_sets(data, Query(CLOSED, support, 1, LARGEST_COUNT, int(max_sets)), threads, True)
    else:
        closed = intersect_transactions(data, query, algorithm, item_order, transaction_order)
    if target == FREQUENT:
        return subsets_of(closed, query).sorted(threads)
    return (outermost(closed) if target == MAXIMAL else closed).of_size(min_size, max_size).sorted(threads)


def _for_target[**Parameters](
    mine: Callable[Concatenate[int, Parameters], Itemsets], target: int, name: str, summary: str
) -> Callable[Parameters, Itemsets]:
    unchecked = partial(mine, target)
    unchecked.__doc__ = (
        f"{summary}\n\nThe size limits filter the answer. They do not change which sets qualify."
    )
    miner = checked(unchecked)
    miner.__name__ = miner.__qualname__ = name
    miner.__module__ = __name__
    return miner


frequent_itemsets = _for_target(
    _mine, FREQUENT, "frequent_itemsets", "Every set that occurs in enough purifications."
)
closed_itemsets = _for_target(
    _mine, CLOSED, "closed_itemsets", "The frequent sets that have no superset of the same support."
)
maximal_itemsets = _for_target(
    _mine, MAXIMAL, "maximal_itemsets", "The frequent sets that have no frequent superset."
)
