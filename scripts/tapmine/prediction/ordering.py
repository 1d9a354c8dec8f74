"""An order of trials and proteins that follows from the data's structure, so that names cannot steer a draw."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tapmine.prediction.kernels.colours import refine_colours
from tapmine.runtime.arrays import Array

_MOST_ROUNDS = 30


class Ordering(NamedTuple):
    trials: Array  # the old numbers, in the new order
    proteins: Array
    kinds: Array  # for each protein in the new order: equal for those that the data cannot tell apart


def canonical_order(trials: Array, proteins: Array, marks: Array, shape: tuple[int, int]) -> Ordering:
    """Of cells with these marks. Where trials are alike, one is singled out, which sets its surroundings apart."""
    trial_colours, colours = (np.zeros(size, np.uint64) for size in shape)
    refine_colours(trials, proteins, marks, trial_colours, colours)
    kinds = np.unique(colours, return_inverse=True)[1]
    for _ in range(_MOST_ROUNDS):
        alike, open_cells = _is_repeated(trial_colours), _is_repeated(colours)[proteins]
        open_cells &= alike[trials]
        if not open_cells.any():
            break
        ends = trials[open_cells], shape[0] + proteins[open_cells]
        parts = connected_components(coo_array((np.ones(len(ends[0])), ends), (sum(shape),) * 2), False)[1]
        by_colour = np.flatnonzero(alike)[np.argsort(trial_colours[alike], kind="stable")]
        chosen = by_colour[np.sort(np.unique(parts[by_colour], return_index=True)[1])]
        trial_colours[chosen] += np.arange(1, len(chosen) + 1, dtype=np.uint64)
        refine_colours(trials, proteins, marks, trial_colours, colours)
    order = np.argsort(colours, kind="stable")
    return Ordering(np.argsort(trial_colours, kind="stable"), order, kinds[order])


def _is_repeated(values: Array) -> Array:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places] > 1
