"""Merged maximal sets (thesis, section 4.4)."""

import threading

import numpy as np
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data
from tapmine.error_model.matrix import ProbabilityMatrix
from tapmine.miners.exact.itemsets import maximal_itemsets
from tapmine.miners.exact.kernels.merging import Index, unite_overlapping
from tapmine.miners.search.driver import MAX_SETS
from tapmine.miners.search.outermost import outermost
from tapmine.runtime.arrays import Array
from tapmine.runtime.progress import progress
from tapmine.runtime.threads import on_threads, thread_count
from tapmine.settings import checked


@checked
def merged_itemsets(
    data: Data | ProbabilityMatrix,
    min_support: int | None = None,
    *,
    min_fraction: float | None = None,
    min_overlap: int = 2,
    min_size: int = 2,
    max_size: int | None = None,
    fitted: bool = False,
    threads: int | None = None,
    max_sets: int = MAX_SETS,
) -> Itemsets:
    """Maximal sets, united while any two share enough proteins.

    A set's support is the sum over the maximal sets that went into it.
    """
    sets = maximal_itemsets(
        data,
        min_support,
        min_fraction=min_fraction,
        min_size=2,
        fitted=fitted,
        threads=threads,
        max_sets=max_sets,
    ).as_found()
    while len(sets):
        count, groups = _overlap_groups(sets, int(min_overlap), thread_count(threads))
        if count == len(sets):
            break
        grouping = coo_array((np.ones(len(sets), np.int64), (groups, np.arange(len(sets))))).tocsr()
        sets = Itemsets.from_matrix(
            sets.proteins, grouping @ sets.matrix(), support=grouping @ sets.columns["support"]
        )
    return outermost(sets).of_size(min_size, max_size).sorted()


def _overlap_groups(sets: Itemsets, overlap: int, threads: int) -> tuple[int, Array]:
    """The number of connected groups of overlapping sets, and each set's group."""
    rarest_first = np.argsort(np.bincount(sets.members, minlength=len(sets.proteins)), kind="stable")
    by_set = sets.matrix()[:, rarest_first].sorted_indices()
    lists = [
        array
        for matrix in (by_set, by_set.tocsc())
        for array in (matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))
    ]
    tickets = np.zeros(1, np.int64)

    def grow_forest(_: int, stop: threading.Event) -> Array:
        scratch = np.full((2, max(len(sets), len(sets.proteins))), -1, np.int32)
        scratch[0, : len(sets)] = np.arange(len(sets))
        while not (stop.is_set() or unite_overlapping(Index(*lists), overlap, scratch, tickets)):
            bar.update(min(int(tickets[0]), len(sets)) - bar.n)
        return scratch[0, : len(sets)]

    with progress("merging", len(sets), "set") as bar:
        parents = np.concatenate(on_threads(grow_forest, threads))
    children = np.tile(np.arange(len(sets)), threads)
    links = coo_array((np.ones(len(parents), bool), (children, parents)), shape=(len(sets), len(sets)))
    return connected_components(links, directed=False)
