"""The product of D̂ over a set's members, row by row, and the rank of its sum.

Products of hundreds of probabilities underflow. So a level's row vectors are divided by one scale,
and expectations are handled as logarithms.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step, summing_step
from tapmine.runtime.primitives import lowest_bit, raw

DIGITS = 10
BLOCKS = 16
_MANTISSAS = 10**DIGITS
_LOG_10 = math.log(10)


class Matrix(NamedTuple):
    """D̂ by column. Observed values are given relative to a typical one, so their products stay near 1."""

    offsets: Array
    rows: Array
    relative: Array
    log_typical: float
    log_unobserved: float
    row_count: int


class RowScratch(NamedTuple):
    vector: Array
    hits: Array  # by row: the members observed in it
    factors: Array  # by number of hits
    core: Array  # the members that all sets in hand share, whose part is worked out once
    core_vector: Array
    core_hits: Array


def new_row_scratch(rows: int, words: int, largest_set: int) -> RowScratch:
    core = np.zeros(words, np.uint64), np.ones(rows), np.zeros(rows, np.int32)
    return RowScratch(np.empty(rows), np.empty(rows, np.int32), np.empty(largest_set + 1), *core)


@step
def _multiply_columns(matrix: Matrix, index: int, word: Any, products: Array, counts: Array) -> None:
    """Multiply in the columns of one word of a bitset."""
    vector, hits, rows, relative = raw(products), raw(counts), raw(matrix.rows), raw(matrix.relative)
    while word:
        column = 64 * index + lowest_bit(word)
        word &= word - np.uint64(1)
        for cell in range(matrix.offsets[column], matrix.offsets[column + 1]):
            vector[rows[cell]] *= relative[cell]
            hits[rows[cell]] += 1


@step
def _multiply_observed(matrix: Matrix, members: Array, scratch: RowScratch) -> None:
    for row in range(matrix.row_count):
        scratch.vector[row], scratch.hits[row] = scratch.core_vector[row], scratch.core_hits[row]
    for index in range(len(members)):
        _multiply_columns(matrix, index, members[index] & ~scratch.core[index], scratch.vector, scratch.hits)


@step
def _log_factor(matrix: Matrix, size: int, hits: int) -> float:
    return hits * matrix.log_typical + ((size - hits) * matrix.log_unobserved if hits < size else 0.0)


@step
def start_level(matrix: Matrix, sets: Array, size: int, log_scale: float, scratch: RowScratch) -> None:
    """Prepare `row_vector` for these bitsets of one size."""
    for hits in range(size + 1):
        scratch.factors[hits] = math.exp(_log_factor(matrix, size, hits) - log_scale)
    for index in range(sets.shape[1]):
        shared = ~scratch.core[index]
        for each in range(len(sets)):
            shared &= sets[each, index]
        _multiply_columns(matrix, index, shared, scratch.core_vector, scratch.core_hits)
        scratch.core[index] |= shared


@step
def row_vector(matrix: Matrix, members: Array, scratch: RowScratch) -> None:
    _multiply_observed(matrix, members, scratch)
    vector, hits, factors = raw(scratch.vector), raw(scratch.hits), raw(scratch.factors)
    for row in range(matrix.row_count):
        vector[row] = vector[row] * factors[hits[row]] if vector[row] > 0 else 0.0


@step
def careful_log_expectation(matrix: Matrix, members: Array, size: int, scratch: RowScratch) -> float:
    """Slow, but it cannot underflow, and it gives the same bits whatever the order of the rows."""
    _multiply_observed(matrix, members, scratch)
    logs, largest = raw(scratch.vector), -math.inf
    for row in range(matrix.row_count):
        logs[row] = math.log(logs[row]) + _log_factor(matrix, size, scratch.hits[row])
        largest = max(largest, logs[row])
    if largest == -math.inf:
        return largest
    whole, fine = 0, 0  # integer sums do not depend on the order
    for row in range(matrix.row_count):
        term = math.exp(logs[row] - largest) * 2.0**32
        whole += int(term)
        fine += int((term - int(term)) * 2.0**32)
    return largest + math.log((whole + fine * 2.0**-32) * 2.0**-32)


@step
def rounding_error(log_expectation: float, size: int) -> float:
    """A bound on the relative error of a computed expectation."""
    return 1e-13 + 2e-15 * (size + abs(log_expectation))


@step
def rank_of(log_expectation: float, size: int, errors: float) -> int:
    """The expectation to ten significant digits, as an integer that sorts like it.

    It is first moved by so many times the rounding error, and by two more, so that a value which ends
    exactly in 5, as sums of short decimals often do, always rounds up.
    """
    log10 = (log_expectation + (errors + 2) * rounding_error(log_expectation, size)) / _LOG_10
    exponent = math.floor(log10)
    mantissa = math.floor(math.exp((log10 - exponent) * _LOG_10) * (_MANTISSAS // 10) + 0.5)
    if mantissa == _MANTISSAS:
        exponent, mantissa = exponent + 1, _MANTISSAS // 10
    return exponent * _MANTISSAS + mantissa


@step
def log_of_rank(rank: int) -> float:
    return (rank // _MANTISSAS - DIGITS + 1) * _LOG_10 + math.log(rank % _MANTISSAS)


def split_ranks(ranks: Array) -> tuple[Array, Array]:
    """Ten-digit integers, and the powers of ten that they are to be multiplied by."""
    return ranks % _MANTISSAS, ranks // _MANTISSAS - DIGITS + 1


class Profiles(NamedTuple):
    """What joins need to know of a level's scaled row vectors."""

    sums: Array
    # For each block of rows, the length of a vector's constant part and of its rest. By Cauchy-Schwarz,
    # the product of two sketches bounds the product of the vectors.
    sketches: Array
    touched: Array  # the number of rows in which a member is observed


@summing_step
def _sketch(vector: Array, rows: int, profiles: Profiles, index: int) -> None:
    total = 0.0
    for block in range(BLOCKS):
        first, last = block * rows // BLOCKS, (block + 1) * rows // BLOCKS
        linear, square = 0.0, 0.0
        for row in range(first, last):
            linear += vector[row]
            square += vector[row] * vector[row]
        constant = linear * linear / max(last - first, 1)
        profiles.sketches[index, 2 * block] = math.sqrt(constant)
        profiles.sketches[index, 2 * block + 1] = math.sqrt(max(square - constant, 0.0) + 1e-12 * square)
        total += linear
    profiles.sums[index] = total


@kernel
def profile_sets(
    matrix: Matrix, sets: Array, size: int, log_scale: float, scratch: RowScratch, profiles: Profiles
) -> None:
    start_level(matrix, sets, size, log_scale, scratch)
    for index in range(len(sets)):
        row_vector(matrix, sets[index], scratch)
        _sketch(scratch.vector, matrix.row_count, profiles, index)
        touched = 0
        for row in range(matrix.row_count):
            touched += scratch.hits[row] > 0
        profiles.touched[index] = touched


@kernel
def store_sparse_parts(
    matrix: Matrix, sets: Array, size: int, log_scale: float, scratch: RowScratch, rows: Array, excess: Array
) -> None:
    """Write each vector as its excess over the value of untouched rows."""
    start_level(matrix, sets, size, log_scale, scratch)
    cell = 0
    for index in range(len(sets)):
        row_vector(matrix, sets[index], scratch)
        for row in range(matrix.row_count):
            if scratch.hits[row] > 0:
                rows[cell], excess[cell] = row, scratch.vector[row] - scratch.factors[0]
                cell += 1


@kernel
def rank_expectations(expectations: Array, ranks: Array) -> None:
    """For single proteins."""
    for index in range(len(ranks)):
        ranks[index] = rank_of(math.log(expectations[index]), 1, 0.0)
