"""Weighted sums over a trial's references, at the cells that the trial holds."""

import numpy as np

from tapmine.runtime.arrays import Array, Rows
from tapmine.runtime.jit import kernel

SIGHTINGS, TOTAL, SQUARES = range(3)


@kernel
def sum_over_references(levels: Rows, references: Rows, scratch: Array, sums: Array) -> None:
    """`scratch` has a row for each protein, and `sums` one for each cell."""
    offsets, proteins, values = levels
    for trial in range(len(offsets) - 1):
        for cell in range(offsets[trial], offsets[trial + 1]):
            for column in range(3):
                scratch[proteins[cell], column] = 0
        for link in range(references.offsets[trial], references.offsets[trial + 1]):
            other, weight = references.columns[link], references.values[link]
            for cell in range(offsets[other], offsets[other + 1]):
                protein, value = np.uint32(proteins[cell]), values[cell]
                scratch[protein, SIGHTINGS] += weight * (value > 0)
                scratch[protein, TOTAL] += weight * value
                scratch[protein, SQUARES] += weight * value * value
        for cell in range(offsets[trial], offsets[trial + 1]):
            for column in range(3):
                sums[cell, column] = scratch[proteins[cell], column]
