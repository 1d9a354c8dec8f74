"""Probabilistic itemsets (thesis, Algorithms 6, 8 and 10)."""

import math
from typing import Literal

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data
from tapmine.error_model.matrix import ProbabilityMatrix, as_matrix, probability_matrix
from tapmine.errors import InputError
from tapmine.miners.probabilistic.excess import ranked_by_excess
from tapmine.miners.probabilistic.kernels.expectation import split_ranks
from tapmine.miners.probabilistic.levels import Candidates, Level, Search
from tapmine.miners.search.driver import MAX_SETS, too_many_sets
from tapmine.runtime.arrays import Array, offsets_of
from tapmine.runtime.progress import progress
from tapmine.runtime.threads import thread_count
from tapmine.settings import checked, support_count


@checked
def probabilistic_itemsets(
    data: Data | ProbabilityMatrix,
    min_support: int | None = None,
    *,
    min_fraction: float | None = None,
    false_negative: float | None = None,
    false_positive: float | None = None,
    candidates: int = 1000,
    min_size: int = 2,
    max_size: int | None = 10,
    algorithm: Literal["queue", "greedy", "exhaustive"] = "queue",
    rank_by: Literal["expectation", "excess"] = "expectation",
    fitted: bool = False,
    threads: int | None = None,
    max_sets: int = MAX_SETS,
) -> Itemsets:
    """For each size, the sets of highest expectation under D̂ among the unions of smaller ones.

    `min_support` selects the single proteins to start from. `queue` (Algorithm 10) and `greedy` (8) give
    the same sets; `exhaustive` (6) keeps all. Sets whose expectation is zero are left out.
    `rank_by` orders the result, and does not change which sets are kept.
    """
    if not (fitted or isinstance(data, ProbabilityMatrix)):
        data = probability_matrix(data, false_negative, false_positive)
    elif (false_negative, false_positive) != (None, None):
        raise InputError("This D̂ has its error rates already. Leave out false_negative and false_positive.")
    data = as_matrix(data)
    screen = data.data
    possible = np.bincount(screen.members, data.observed, len(screen.proteins)) > 0
    possible |= data.unobserved * (len(screen) - screen.frequencies) > 0
    proteins = np.flatnonzero(
        possible & (screen.frequencies >= support_count(min_support, min_fraction, len(screen)))
    )

    counts: dict[int, int] = {}
    for size in range(2, min(max_size or len(proteins), len(proteins)) + 1):
        counts[size] = min(
            math.comb(len(proteins), size), max_sets + 1 if algorithm == "exhaustive" else candidates
        )
        if sum(counts.values()) > max_sets:
            raise too_many_sets(max_sets, "Lower max_size or candidates, use the queue algorithm")
    levels = _grow(Search(data, proteins, thread_count(threads)), counts, algorithm) if len(proteins) else []
    sets = _as_itemsets([level for level in levels if level.size >= min_size], screen.proteins, proteins)
    return (ranked_by_excess(sets, data) if rank_by == "excess" else sets).sorted()


def _grow(search: Search, counts: dict[int, int], algorithm: str) -> list[Level]:
    levels = [search.first_level()]
    with progress("joining", len(counts), "size") as bar:
        for size, count in counts.items():
            kept = Candidates(*(array[:0] for array in levels[0].candidates))
            # Where every set is kept, the joins with single proteins find them all.
            for smaller in range(1, 2 if algorithm == "exhaustive" else size // 2 + 1):
                large, small = levels[size - smaller - 1], levels[smaller - 1]
                kept = search.join(large, small, kept, count, live_queue=algorithm == "queue")
                bar.update(0)
            if not len(kept.ranks):
                break
            levels.append(Level(search, size, kept))
            bar.update()
    return levels


def _as_itemsets(levels: list[Level], names: Array, proteins: Array) -> Itemsets:
    empty = np.empty(0, np.int64)
    sizes = np.concatenate([empty, *(np.full(len(level.members), level.size) for level in levels)])
    members = np.concatenate([empty, *(level.members.ravel() for level in levels)])
    digits, powers = split_ranks(np.concatenate([empty, *(level.candidates.ranks for level in levels)]))
    # Read as decimal text, each expectation is the float nearest to its ten digits, or 0 below 1e-323.
    decimals = [
        float(f"{digit}e{power}") for digit, power in zip(digits.tolist(), powers.tolist(), strict=True)
    ]
    columns = {"expectation": np.array(decimals), "log10_expectation": np.log10(digits) + powers}
    return Itemsets(
        names, offsets_of(sizes), proteins[members].astype(np.int32), columns, "log10_expectation"
    )
