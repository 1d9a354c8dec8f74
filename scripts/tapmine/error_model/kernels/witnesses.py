"""What other trials say of each prey of a trial."""

import math

import numpy as np

from tapmine.runtime.arrays import Array, Rows
from tapmine.runtime.jit import kernel

EVIDENCE, FOUND, ASKED = range(3)


@kernel
def hear_witnesses(chances: Rows, witnesses: Rows, finding_rate: float, scratch: Array, sums: Array) -> None:
    """For each cell: the log-likelihood ratio of its witnesses' reports, and their weight if found and in all.

    A witness is with its weight a trial of the same complex, and then finds a member at `finding_rate`.
    `chances` are those of background, and 0 for a bait, on which its own trial is no witness.
    """
    for trial in range(len(chances.offsets) - 1):
        first, last = chances.offsets[trial], chances.offsets[trial + 1]
        for cell in range(first, last):
            for column in range(3):
                scratch[chances.columns[cell], column] = 0
        silence, asked = 0.0, 0.0
        for link in range(witnesses.offsets[trial], witnesses.offsets[trial + 1]):
            other, weight = witnesses.columns[link], witnesses.values[link]
            missed = math.log1p(-weight * finding_rate)
            silence, asked = silence + missed, asked + weight
            for cell in range(chances.offsets[other], chances.offsets[other + 1]):
                protein, chance = np.uint32(chances.columns[cell]), chances.values[cell]
                ratio = 1 + weight * finding_rate * (1 - chance) / chance if chance else 1.0
                scratch[protein, EVIDENCE] += math.log(ratio) - missed
                scratch[protein, FOUND if chance else ASKED] += weight
        for cell in range(first, last):
            protein = chances.columns[cell]
            sums[cell, EVIDENCE] = silence + scratch[protein, EVIDENCE]
            sums[cell, FOUND] = scratch[protein, FOUND]
            sums[cell, ASKED] = asked - scratch[protein, ASKED]
