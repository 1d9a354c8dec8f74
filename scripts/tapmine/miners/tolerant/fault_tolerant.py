"""Fault-tolerant itemsets (thesis, Definition 9 and Algorithms 4 and 5)."""

from typing import Literal

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data
from tapmine.error_model.matrix import ProbabilityMatrix, as_mined
from tapmine.miners.exact.itemsets import frequent_itemsets
from tapmine.miners.search.driver import MAX_SETS
from tapmine.miners.search.kernels.query import FREQUENT, MAXIMAL, Query
from tapmine.miners.search.outermost import outermost
from tapmine.miners.tolerant.search import search_tolerant
from tapmine.runtime.arrays import Array
from tapmine.settings import LARGEST_COUNT, checked, support_count

_REMEDY = "Raise min_support or min_item_support, lower tolerance"
_SETS_AT_ONCE = 20_000


@checked
def fault_tolerant_itemsets(
    data: Data | ProbabilityMatrix,
    min_support: int | None = None,
    *,
    min_fraction: float | None = None,
    tolerance: int = 1,
    min_item_support: int = 2,
    min_size: int | None = None,
    max_size: int | None = None,
    algorithm: Literal["complete", "apriori", "constraint-apriori"] = "complete",
    all: bool = False,
    fitted: bool = False,
    threads: int | None = None,
    max_sets: int = MAX_SETS,
) -> Itemsets:
    """Sets that enough purifications hold with at most δ members missing.

    `complete` answers Definition 9: each member must be in `min_item_support` of those purifications.
    `apriori` (Algorithm 4) and `constraint-apriori` (5) give the sets of the algorithms as printed, which
    ask only that a member be that frequent overall. `min_size` is 2δ + 2 unless given.
    """
    data, tolerance = as_mined(data, fitted), int(tolerance)
    support = support_count(min_support, min_fraction, len(data))
    smallest = max(2 * tolerance + 2 if min_size is None else int(min_size), tolerance + 1)
    query = Query(
        FREQUENT if all else MAXIMAL, support, smallest, int(max_size or LARGEST_COUNT), int(max_sets)
    )
    if smallest > min(query.max_size, len(data.proteins)):
        return Itemsets.empty(data.proteins)
    if algorithm == "complete":
        return search_tolerant(data, query, tolerance, int(min_item_support), threads, _REMEDY).sorted(
            threads
        )
    frequent = data.frequencies >= min_item_support
    if algorithm == "apriori" or tolerance == 0:
        return search_tolerant(data, query, tolerance, 0, threads, _REMEDY, frequent).sorted(threads)

    # Algorithm 5 grows exact frequent δ-sets. Their members alone may be below min_item_support.
    seeds = frequent_itemsets(
        data, support, min_size=tolerance, max_size=tolerance, threads=threads, max_sets=max_sets
    ).as_found()
    allowed = frequent | (data.frequencies >= support)
    list_first = not all and (allowed != frequent).any()
    if list_first:
        query = query._replace(target=FREQUENT, max_size=LARGEST_COUNT)
    sets = search_tolerant(data, query, tolerance, 0, threads, _REMEDY, allowed)
    sets = sets.take(_grown_from(sets, seeds, tolerance, ~frequent))
    return (outermost(sets).of_size(smallest, max_size) if list_first else sets).sorted(threads)


def _grown_from(sets: Itemsets, seeds: Itemsets, seed_size: int, rare: Array) -> Array:
    """Which sets hold a seed that has all their rare members."""
    members, seed_members = sets.matrix(), seeds.matrix()
    rare_in_set, rare_in_seed = (matrix @ rare.astype(np.int32) for matrix in (members, seed_members))
    grown = np.zeros(len(sets), bool)
    for first in range(0, len(sets), _SETS_AT_ONCE):
        shared = (members[first : first + _SETS_AT_ONCE] @ seed_members.T).tocoo()
        owners = shared.row + first
        grown[owners[(shared.data == seed_size) & (rare_in_set[owners] == rare_in_seed[shared.col])]] = True
    return grown
