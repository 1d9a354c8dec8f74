"""Error-tolerant itemsets (thesis, Definitions 10 and 11)."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Literal

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data, Purifications
from tapmine.error_model.matrix import ProbabilityMatrix, as_mined
from tapmine.miners.exact.itemsets import closed_itemsets
from tapmine.miners.search.driver import MAX_SETS, collect, too_many_sets
from tapmine.miners.search.kernels.columns import bitsets_of, recode
from tapmine.miners.search.kernels.query import FREQUENT, MAXIMAL, Query
from tapmine.miners.search.outermost import outermost
from tapmine.miners.tolerant.kernels.weak_growth import Rules, grow_level, new_scratch
from tapmine.miners.tolerant.search import search_tolerant
from tapmine.settings import LARGEST_COUNT, checked, exact_fraction, support_count

_REMEDY = "Raise min_support or min_item_support, lower error, use the greedy algorithm"


@checked
def error_tolerant_itemsets(
    data: Data | ProbabilityMatrix,
    min_support: int | None = None,
    *,
    min_fraction: float | None = None,
    error: float = 0.2,
    min_item_support: int = 2,
    min_size: int = 2,
    max_size: int | None = None,
    algorithm: Literal["exhaustive", "greedy"] = "exhaustive",
    weak: bool = False,
    all: bool = False,
    fitted: bool = False,
    threads: int | None = None,
    max_sets: int = MAX_SETS,
) -> Itemsets:
    """Sets of which enough purifications hold a share 1 - ε: each of them, or on average if `weak`.

    `greedy` grows each exact closed set by its best protein, again and again. Every set that it lists
    qualifies, but it misses some, and one that it takes for maximal may have a superset that it missed.
    """
    data, share = as_mined(data, fitted), exact_fraction(error)
    support = support_count(min_support, min_fraction, len(data))
    largest = int(max_size) if all and max_size else LARGEST_COUNT
    query = Query(FREQUENT if all else MAXIMAL, support, int(min_size), largest, int(max_sets))
    if support > len(data):
        return Itemsets.empty(data.proteins)
    if algorithm == "exhaustive" and not weak:
        parts = _strong_sets(data, query, share, int(min_item_support), threads)
    else:
        rules = Rules(support, int(min_item_support), bool(weak), 0, 0, 0, algorithm == "greedy")
        parts = _grown_sets(data, query, share, rules, threads)
    found = [Itemsets.empty(data.proteins)]
    for part in parts:
        found.append(part)
        if sum(map(len, found)) > max_sets:
            raise too_many_sets(max_sets, _REMEDY)
    sets = Itemsets.concatenate(found)
    return (sets if all else outermost(sets)).of_size(min_size, max_size).sorted(threads)


def _strong_sets(
    data: Purifications, query: Query, error: Fraction, item_support: int, threads: int | None
) -> Iterator[Itemsets]:
    """A strong set of size k is a fault-tolerant one with δ = ⌊εk⌋, and those can be searched depth first."""
    longest = int(np.sort(data.sizes)[-query.min_support])
    for tolerance in itertools.count():
        smallest = math.ceil(tolerance / error) if error else 0
        largest = math.ceil((tolerance + 1) / error) - 1 if error else LARGEST_COUNT
        if (
            smallest - tolerance > longest
            or smallest > min(query.max_size, len(data.proteins))
            or (tolerance and not error)
        ):
            return
        # A larger set that qualifies at this δ does so at its own too, and may stand in for its subsets.
        largest = query.max_size if query.target == MAXIMAL else min(largest, query.max_size)
        window = query._replace(min_size=max(smallest, query.min_size), max_size=largest)
        if window.min_size <= window.max_size:
            yield search_tolerant(data, window, tolerance, item_support, threads, _REMEDY)


def _grown_sets(
    data: Purifications, query: Query, error: Fraction, rules: Rules, threads: int | None
) -> Iterator[Itemsets]:
    """Every weak set has a weak subset one smaller (Lemma 2), so they can be grown level by level."""
    columns = recode(data.offsets, data.members, data.frequencies, rules.item_support, merge=False)
    bitsets = bitsets_of(columns.row_offsets, columns.rows, len(data))
    all_rows = bitsets_of(np.array([0, len(data)]), np.arange(len(data), dtype=np.int32), len(data))[0]
    names, least = data.proteins[columns.items], math.ceil((1 - error) * query.min_support)
    singles = np.flatnonzero(data.frequencies[columns.items] >= least).astype(np.int32)
    seeds = Itemsets(names, np.arange(len(singles) + 1), singles)
    if rules.greedy:
        closed = closed_itemsets(
            data, max(least, rules.item_support), threads=threads, max_sets=query.max_sets
        )
        seeds = Itemsets.concatenate([seeds, closed.as_found().within(names)])

    level, examined = seeds.of_size(1, 1), 0
    for size in range(1, min(query.max_size, len(names)) + 1):
        level = Itemsets.concatenate([seeds.of_size(size, size), level]).distinct()
        if (examined := examined + len(level)) > query.max_sets:
            raise too_many_sets(query.max_sets, _REMEDY)
        if not len(level) and size > seeds.sizes.max(initial=0):
            return
        rules = rules._replace(
            row_misses=math.floor(error * size),
            next_row_misses=math.floor(error * (size + 1)),
            next_total_misses=math.floor(error * (size + 1) * query.min_support)
            if size < query.max_size
            else -1,
        )
        supports = np.zeros(len(level), np.int32)
        step = partial(grow_level, bitsets, all_rows, level.members.reshape(-1, size), rules)
        grown = collect(
            lambda: partial(step, new_scratch(bitsets, size), supports),  # noqa: B023  (used at once)
            names,
            tasks=len(level),
            threads=threads,
            max_sets=query.max_sets,
            remedy=_REMEDY,
            burst=(len(names), size + 1),
        )
        found = replace(
            level, proteins=data.proteins, members=columns.items[level.members], columns={"support": supports}
        )
        yield found.take(supports > 0)
        level = grown
