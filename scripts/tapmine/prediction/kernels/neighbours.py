"""For each protein, those whose profile over the trials is most like its own."""

import numpy as np

from tapmine.runtime.arrays import Array, Rows
from tapmine.runtime.jit import kernel

_LEAST_COSINE = 0.02


@kernel
def find_neighbours(
    by_protein: Rows,
    by_trial: Rows,
    first: int,
    last: int,
    sums: Array,
    met: Array,
    neighbours: Array,
    cosines: Array,
) -> None:
    """Fill the rows of these proteins, best first. The last place is spare, and those that tie with it are left out."""
    spare = neighbours.shape[1] - 1
    for protein in range(first, last):
        count = 0
        for own in range(by_protein.offsets[protein], by_protein.offsets[protein + 1]):
            trial, value = by_protein.columns[own], by_protein.values[own]
            for cell in range(by_trial.offsets[trial], by_trial.offsets[trial + 1]):
                other = np.uint32(by_trial.columns[cell])
                met[count] = other
                count += sums[other] == 0
                sums[other] += value * by_trial.values[cell]
        for index in range(count):
            other = met[index]
            cosine, sums[other] = sums[other], 0
            if other != protein and cosine > max(_LEAST_COSINE, cosines[protein, spare]):
                place = spare
                while place and cosines[protein, place - 1] < cosine:
                    neighbours[protein, place] = neighbours[protein, place - 1]
                    cosines[protein, place] = cosines[protein, place - 1]
                    place -= 1
                neighbours[protein, place], cosines[protein, place] = other, cosine
        for place in range(spare + 1):
            if cosines[protein, place] <= cosines[protein, spare]:
                neighbours[protein, place] = -1
