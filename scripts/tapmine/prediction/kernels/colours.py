"""Colour refinement: tells trials and proteins apart by their surroundings, without their names."""

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel
from tapmine.runtime.primitives import scramble

_ROUNDS = 6


@kernel
def refine_colours(
    trials: Array, proteins: Array, marks: Array, trial_colours: Array, colours: Array
) -> None:
    """Hash each one's cells into its colour. A cell's mark stands for its values."""
    for _ in range(_ROUNDS):
        for cell in range(len(marks)):
            trial_colours[trials[cell]] += scramble(colours[proteins[cell]] + marks[cell])
        for cell in range(len(marks)):
            colours[proteins[cell]] += scramble(trial_colours[trials[cell]] ^ marks[cell]) + np.uint64(1)
