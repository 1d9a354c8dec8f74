"""JoinCandidate and JoinCandidatePQ: the disjoint unions of two levels' sets, and the best of them.

A union's expectation is the product of two row vectors. Sketches bound that product, so most pairs
are passed over unseen, with no change to the result.
"""

import math
from typing import NamedTuple

import numpy as np

from tapmine.miners.probabilistic.kernels.expectation import (
    BLOCKS,
    Matrix,
    RowScratch,
    careful_log_expectation,
    log_of_rank,
    rank_of,
    row_vector,
    start_level,
)
from tapmine.miners.search.kernels.sink import DONE, PAUSED, SINK_FULL, WORK_PER_CALL
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step, summing_step
from tapmine.runtime.primitives import ONE, ZERO, as_int, lowest_bit, raw, take_ticket

USED, QUEUED = range(2)


class Side(NamedTuple):
    """The sets of one size."""

    size: int
    log_scale: float
    sets: Array  # bitsets over the proteins, in the order of their names
    hashes: Array  # sums over the members, so a disjoint union's hash is a sum too
    commonest: Array  # which of the 64 commonest proteins each set holds
    sums: Array
    sketches: Array


class SparseParts(NamedTuple):
    """The smaller side's vectors, as a constant plus an excess in some rows."""

    constant: float
    offsets: Array
    rows: Array
    excess: Array
    sketches: Array  # transposed
    bounds: Array  # scratch


class Pool(NamedTuple):
    """The unions found so far. Once the queue is full, a union must beat its top to get in."""

    sets: Array
    hashes: Array
    ranks: Array
    table: Array  # open addressing, against duplicates
    queue: Array  # a heap of slots, the worst on top
    counts: Array
    live_queue: bool  # Algorithm 10. For Algorithm 8, only sorting the pool renews the queue.


@step
def _is_worse(pool: Pool, slot: int, other: int) -> bool:
    """By rank, then by names: the set that holds the first protein in which they differ is the better."""
    if pool.ranks[slot] != pool.ranks[other]:
        return pool.ranks[slot] < pool.ranks[other]
    for word in range(pool.sets.shape[1]):
        difference = pool.sets[slot, word] ^ pool.sets[other, word]
        if difference:
            return (pool.sets[other, word] >> np.uint64(lowest_bit(difference))) & ONE == ONE
    return False


@step
def _enqueue(pool: Pool, slot: int) -> None:
    queue, count = pool.queue, pool.counts[QUEUED]
    if count < len(queue):
        pool.counts[QUEUED] += 1
        hole = count
        while hole > 0 and _is_worse(pool, slot, queue[(hole - 1) // 2]):
            queue[hole] = queue[(hole - 1) // 2]
            hole = (hole - 1) // 2
    else:
        hole = 0
        while 2 * hole + 1 < count:
            child = 2 * hole + 1
            child += child + 1 < count and _is_worse(pool, queue[child + 1], queue[child])
            if not _is_worse(pool, queue[child], slot):
                break
            queue[hole] = queue[child]
            hole = child
    queue[hole] = slot


@step
def _free_position(pool: Pool, slot: int) -> int:
    """Where in the table this slot's set belongs, or -1 if an equal set is there."""
    mask, sets, words = len(pool.table) - 1, raw(pool.sets), pool.sets.shape[1]
    position = as_int(pool.hashes[slot]) & mask
    while pool.table[position] >= 0:
        other = pool.table[position]
        if pool.hashes[other] == pool.hashes[slot]:
            difference = ZERO
            for word in range(words):
                difference |= sets[other * words + word] ^ sets[slot * words + word]
            if difference == ZERO:
                return -1
        position = (position + 1) & mask
    return position


@kernel
def index_pool(pool: Pool) -> None:
    for slot in range(pool.counts[USED]):
        pool.table[_free_position(pool, slot)] = slot


@step
def _unite(large: Side, first: int, small: Side, second: int, pool: Pool) -> bool:
    """Write the union to the pool's next slot. Returns whether the two sets are disjoint."""
    slot, words, shared = pool.counts[USED], pool.sets.shape[1], ZERO
    left, right, union = raw(large.sets), raw(small.sets), raw(pool.sets)
    for word in range(words):
        shared |= left[first * words + word] & right[second * words + word]
        union[slot * words + word] = left[first * words + word] | right[second * words + word]
    pool.hashes[slot] = large.hashes[first] + small.hashes[second]
    return shared == ZERO


@summing_step
def _bound_products(sketch: Array, parts: SparseParts, count: int) -> None:
    bounds, sketches, stride = raw(parts.bounds), raw(parts.sketches), parts.sketches.shape[1]
    for second in range(count):
        bounds[second] = 1e-30  # for what single precision loses
    for part in range(0, 2 * BLOCKS, 4):
        a, b, c, d = sketch[part], sketch[part + 1], sketch[part + 2], sketch[part + 3]
        for second in range(count):
            cell = part * stride + second
            near = a * sketches[cell] + b * sketches[cell + stride]
            bounds[second] += near + c * sketches[cell + 2 * stride] + d * sketches[cell + 3 * stride]


@summing_step
def _excess_product(vector: Array, parts: SparseParts, second: int) -> float:
    values, rows, excess, total = raw(vector), raw(parts.rows), raw(parts.excess), 0.0
    for cell in range(parts.offsets[second], parts.offsets[second + 1]):
        total += values[rows[cell]] * excess[cell]
    return total


@step
def _is_shut_out(pool: Pool, slot: int) -> bool:
    return pool.counts[QUEUED] == len(pool.queue) and _is_worse(pool, slot, pool.queue[0])


@step
def _floor(pool: Pool, log_scale: float) -> float:
    """A scaled product below this cannot reach the queue."""
    if pool.counts[QUEUED] < len(pool.queue):
        return 0.0
    return math.exp(log_of_rank(pool.ranks[pool.queue[0]]) - log_scale) * (1 - 2e-9)


@step
def _offer(matrix: Matrix, pool: Pool, log_value: float, size: int, position: int, spare: RowScratch) -> bool:
    """Keep the union in the next slot if it ranks high enough. `log_value` is NaN if it is not known well."""
    slot, is_sure = pool.counts[USED], False
    if math.isfinite(log_value):
        pool.ranks[slot] = rank_of(log_value, size, 1.0)
        if _is_shut_out(pool, slot):
            return False
        is_sure = pool.ranks[slot] == rank_of(log_value, size, -1.0)
    if not is_sure:
        log_value = careful_log_expectation(matrix, pool.sets[slot], size, spare)
        if log_value == -math.inf:
            return False
        pool.ranks[slot] = rank_of(log_value, size, 0.0)
        if _is_shut_out(pool, slot):
            return False
    pool.table[position] = slot
    pool.counts[USED] += 1
    if pool.live_queue:
        _enqueue(pool, slot)
    return True


@step
def _join_one(
    matrix: Matrix,
    large: Side,
    first: int,
    small: Side,
    parts: SparseParts,
    pool: Pool,
    scratch: RowScratch,
    spare: RowScratch,
) -> int:
    """Offer the unions of one set with the smaller side. Returns the work done."""
    count = first if large.size == small.size else len(small.sets)
    log_scale = large.log_scale + small.log_scale
    _bound_products(large.sketches[first], parts, count)
    bounds, commonest, own = raw(parts.bounds), raw(small.commonest), large.commonest[first]
    constant = parts.constant * large.sums[first]
    floor, has_vector, work = _floor(pool, log_scale), False, 4 * count
    for second in range(count):
        if (bounds[second] < 0.9999 * floor) | (own & commonest[second] != ZERO):
            continue
        if not _unite(large, first, small, second, pool):
            continue
        position = _free_position(pool, pool.counts[USED])
        if position < 0:
            continue
        if not has_vector:
            row_vector(matrix, large.sets[first], scratch)
            has_vector = True
        value = constant + _excess_product(scratch.vector, parts, second)
        work += parts.offsets[second + 1] - parts.offsets[second]
        if value + 1e-11 * constant < floor or (value == 0 and matrix.log_unobserved == -math.inf):
            continue
        is_accurate = value > 1e-250 and value > 0.25 * constant  # neither underflow nor cancellation
        log_value = math.log(value) + log_scale if is_accurate else math.nan
        if _offer(matrix, pool, log_value, large.size + small.size, position, spare):
            floor = _floor(pool, log_scale)
    return work


@kernel
def join(
    matrix: Matrix,
    large: Side,
    small: Side,
    parts: SparseParts,
    pool: Pool,
    scratch: RowScratch,
    spare: RowScratch,
    tickets: Array,
) -> int:
    """Take sets of the larger side until none is left, the pool is full, or it is time to pause."""
    start_level(matrix, large.sets, large.size, large.log_scale, scratch)
    work = 0
    while work < 4 * WORK_PER_CALL:
        if pool.counts[USED] + len(small.sets) >= len(pool.ranks):
            return SINK_FULL
        first = take_ticket(tickets)
        if first >= len(large.sets):
            return DONE
        work += _join_one(matrix, large, first, small, parts, pool, scratch, spare)
    return PAUSED


@kernel
def list_members(sets: Array, members: Array) -> None:
    for index in range(len(sets)):
        count = 0
        for position in range(sets.shape[1]):
            word = sets[index, position]
            while word:
                members[index, count] = 64 * position + lowest_bit(word)
                word &= word - ONE
                count += 1
