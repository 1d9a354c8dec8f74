"""The one filter from any family of sets to its maximal members."""

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.miners.search.kernels.containment import Index, keep_outermost
from tapmine.runtime.arrays import offsets_of
from tapmine.runtime.progress import progress


def outermost(sets: Itemsets) -> Itemsets:
    """The sets that lie inside no other. Of equal sets, the one with most support is kept."""
    order = np.lexsort((-sets.columns["support"], -sets.sizes))
    starts = offsets_of(np.bincount(sets.members, minlength=len(sets.proteins)))
    cells = len(sets.members)
    marks = np.full(len(sets.proteins), -1, np.int32)
    index = Index(starts, starts.copy(), np.empty(cells, np.int32), np.empty(cells, np.uint64), marks)
    kept, done = np.zeros(len(sets), bool), 0
    with progress("keeping maximal sets", len(sets), "set") as bar:
        while done < len(sets):
            done = keep_outermost(sets.offsets, sets.members, order, index, kept, done)
            bar.update(done - bar.n)
    return sets.take(kept)
