"""The one order of sets: best value first, then largest, then by the members' names."""

from itertools import pairwise

import numpy as np

from tapmine.data.kernels.ordering import new_scratch, sort_runs
from tapmine.runtime.arrays import Array, offsets_of, run_bounds


class Ordering:
    """Sets in order of value and size. Their ties are settled part by part, so threads can share the work."""

    def __init__(self, offsets: Array, members: Array, proteins: int, values: Array | None) -> None:
        self._sets = np.ascontiguousarray(offsets, np.int64), np.ascontiguousarray(members, np.int32)
        self._proteins = proteins
        sizes = np.diff(offsets)
        keys = [_falling_ranks(each) for each in (sizes, values) if each is not None]
        self.order = np.lexsort(keys)
        keys = [key[self.order] for key in keys]
        self.offsets = offsets_of(sizes.max(initial=0) - keys[0])
        self._runs = run_bounds(*keys)

    def parts(self, members: int) -> list[slice]:
        """Stretches of the order with about so many members, unless that would split a tie. There is at least one."""
        batches = (self.offsets[self._runs[:-1]] + self._runs[:-1]) // members
        return [slice(*ends) for ends in pairwise(self._runs[run_bounds(batches)])] or [slice(0, 0)]

    def settle(self, part: slice, members: Array | None = None) -> Array:
        """Finish this part of `order`, and return its sorted members. They go into `members`, if that is given."""
        runs = self._runs[
            np.searchsorted(self._runs, part.start) : np.searchsorted(self._runs, part.stop) + 1
        ]
        cells = self.offsets[runs]
        target = (
            np.empty(cells[-1] - cells[0], np.int32) if members is None else members[cells[0] : cells[-1]]
        )
        scratch = new_scratch(np.diff(runs).max(initial=0), np.diff(cells).max(initial=0), self._proteins)
        sort_runs(*self._sets, max(1, self._proteins.bit_length()), runs, scratch, self.order, target)
        return target


def _falling_ranks(values: Array) -> Array:
    """Numbers that rise as the values fall, in the narrowest type, since NumPy sorts narrow ones by radix."""
    are_whole = values.dtype.kind in "iu"
    ranks = values.max(initial=0) - values if are_whole else np.unique(-values, return_inverse=True)[1]
    return ranks.astype(np.min_scalar_type(ranks.max(initial=0)))
