"""A canonical order for trials and proteins, and shuffles that keep their sums."""

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import scramble

_REFINEMENTS = 6


@kernel
def refine_colours(
    offsets: Array, baits: Array, preys: Array, shares: Array, width: int
) -> tuple[Array, Array]:
    """For each trial and each protein, a hash of its surroundings."""
    trials, proteins = np.zeros(len(baits), np.uint64), np.zeros(width, np.uint64)
    for _ in range(_REFINEMENTS):
        refined = np.zeros(width, np.uint64)
        for trial in range(len(baits)):
            colour = scramble(proteins[baits[trial]]) if baits[trial] >= 0 else np.uint64(0)
            for cell in range(offsets[trial], offsets[trial + 1]):
                colour += scramble(proteins[preys[cell]] + shares[cell])
            for cell in range(offsets[trial], offsets[trial + 1]):
                refined[preys[cell]] += scramble(colour + shares[cell])
            if baits[trial] >= 0:
                refined[baits[trial]] += scramble(colour)
            trials[trial] = colour
        proteins = refined
    return trials, proteins


@step
def _tradable(
    offsets: Array, baits: Array, preys: Array, own: int, other: int, held: Array, cells: Array
) -> int:
    """List the cells of `own` whose prey `other` could take, and return their number."""
    held[baits[other]] = other
    for cell in range(offsets[other], offsets[other + 1]):
        held[preys[cell]] = other
    count = 0
    for cell in range(offsets[own], offsets[own + 1]):
        cells[count] = cell
        count += held[preys[cell]] != other
    return count


@kernel
def trade_preys(
    offsets: Array, baits: Array, preys: Array, shares: Array, partners: Array, draws: Array, width: int
) -> None:
    """Pairs of trials deal out anew the preys that only one of them has (the curveball algorithm)."""
    held, cells = np.full(width + 1, -1), np.empty(width + 1, np.int64)
    drawn = 0
    for pair in range(len(partners) // 2):
        first, second = partners[2 * pair], partners[2 * pair + 1]
        count = _tradable(offsets, baits, preys, first, second, held, cells)
        count += _tradable(offsets, baits, preys, second, first, held, cells[count:])
        for index in range(1, count):
            one, other = cells[index], cells[int(draws[drawn + index] * (index + 1))]
            preys[one], preys[other] = preys[other], preys[one]
            shares[one], shares[other] = shares[other], shares[one]
        drawn += count
