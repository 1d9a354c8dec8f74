"""From closed sets to all frequent sets (Borgelt et al., section 2.3)."""

import itertools
import math

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.miners.search.driver import MEMBERS_PER_SET, REMEDIES, too_many_sets
from tapmine.miners.search.kernels.query import FREQUENT, Query

_REMEDY = REMEDIES[FREQUENT]


def subsets_of(closed: Itemsets, query: Query) -> Itemsets:
    """Each frequent set takes the highest support among its supersets. They are made from the largest down."""
    longest = int(closed.sizes.max(initial=0))
    sizes = range(min(longest, query.max_size), query.min_size - 1, -1)
    if sum(math.comb(longest, size) for size in sizes) > query.max_sets:
        raise too_many_sets(query.max_sets, _REMEDY)
    levels = [Itemsets.empty(closed.proteins)]
    for size in sizes:
        larger = closed.of_size(size, None if size == sizes[0] else size)
        sources = Itemsets.concatenate([larger, levels[-1]])
        parts = [sources.of_size(each, each) for each in np.unique(sources.sizes).tolist()]
        if size * sum(len(part) * math.comb(part.sizes[0], size) for part in parts) > MEMBERS_PER_SET * max(
            query.max_sets, 10**5
        ):
            raise too_many_sets(query.max_sets, f"{_REMEDY}, use the algorithm auto")
        level = Itemsets.concatenate([_choose(part, size) for part in parts])
        levels.append(level.take(np.argsort(-level.columns["support"])).distinct())
        if sum(map(len, levels)) > query.max_sets:
            raise too_many_sets(query.max_sets, _REMEDY)
    return Itemsets.concatenate(levels)


def _choose(sets: Itemsets, size: int) -> Itemsets:
    """Every subset of this size, of sets that are equally large."""
    choices = np.array(list(itertools.combinations(range(sets.sizes[0]), size)))
    members = sets.members.reshape(len(sets), -1)[:, choices].ravel()
    supports = np.repeat(sets.columns["support"], len(choices))
    return Itemsets(sets.proteins, np.arange(len(supports) + 1) * size, members, {"support": supports})
