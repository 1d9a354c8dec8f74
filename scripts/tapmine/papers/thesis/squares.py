"""The largest all-ones square in a table. The problem is NP-hard, so only some answers are proven."""

import numpy as np

from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError
from tapmine.miners.tolerant.fault_tolerant import fault_tolerant_itemsets
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import as_int, raw, scramble

_SWAPS = 30_000  # without a larger square, before the local search gives up
_PROOF_EFFORT = 100_000  # as max_sets: ten million steps


@step
def _toggle(zeros: Array, chosen: Array, costs: Array, side: int, line: int) -> None:
    """Add or drop a row (side 0) or a column (1). A line's cost is its zeros within the square."""
    change = 1 - 2 * chosen[side, line]
    chosen[side, line] += change
    crossing, own = raw(costs[1 - side]), raw(zeros[side, line])
    for other in range(chosen.shape[1]):
        crossing[other] += change * own[other]


@step
def _pick(chosen: Array, costs: Array, barred_until: Array, inside: int, turn: int) -> int:
    """The dearest line inside, or the cheapest outside, that was not just moved. Ties fall at random."""
    best, best_cost, first = -1, 1 << 30, as_int(scramble(turn) % np.uint64(len(chosen)))
    for offset in range(len(chosen)):
        line = first + offset - len(chosen)
        cost = (-costs[line] if inside else costs[line]) + (1 << 20) * (barred_until[line] > turn)
        if chosen[line] == inside and cost < best_cost:
            best, best_cost = line % len(chosen), cost
    return best


@kernel
def _tabu_search(zeros: Array, chosen: Array, costs: Array, barred_until: Array) -> int:
    """Swap lines of a square until it has no zero, then enlarge it. Returns the largest clean side."""
    best, turn, give_up, flaws = 0, 0, _SWAPS, 0
    while turn < give_up:
        turn += 1
        if flaws == 0:
            best, give_up = chosen[0].sum(), turn + _SWAPS
            if best == chosen.shape[1]:
                break
        grows = flaws == 0
        for move in range(2):
            side, inside = (move, 0) if grows else (turn % 2, 1 - move)
            line = _pick(chosen[side], costs[side], barred_until[side], inside, turn)
            flaws += -costs[side, line] if inside else costs[side, line]
            barred_until[side, line] = turn + (4 + as_int(scramble(-turn) % np.uint64(12)) if inside else 3)
            _toggle(zeros, chosen, costs, side, line)
    return best


def largest_square(table: Array) -> tuple[int, bool]:
    """The side of the best square found in a square table, and whether no larger one exists."""
    zeros = np.ascontiguousarray(np.stack([~table, ~table.T]), np.int32)
    side = _tabu_search(zeros, *np.zeros((3, 2, len(table)), np.int32))
    data = Purifications.from_lists(map(np.flatnonzero, table), baits=False)
    try:
        # With no tolerance this is an exact search, and it prunes by size.
        while len(
            fault_tolerant_itemsets(
                data,
                side + 1,
                tolerance=0,
                min_item_support=side + 1,
                min_size=side + 1,
                threads=1,
                max_sets=_PROOF_EFFORT,
            )
        ):
            side += 1
    except LimitError:
        return side, False
    return side, True
