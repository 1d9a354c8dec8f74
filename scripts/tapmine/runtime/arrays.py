"""Array types, and helpers for ragged lists kept as one flat array plus offsets."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

type Array = NDArray[Any]


class Rows(NamedTuple):
    """A sparse matrix, as a kernel takes it."""

    offsets: Array
    columns: Array
    values: Array


def rows_of(matrix: Any) -> Rows:
    """From a SciPy CSR array."""
    return Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)


def offsets_of(sizes: Array) -> Array:
    """Where each list starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def owners_of(offsets: Array) -> Array:
    """For each flat element, the list that holds it."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def gather(offsets: Array, chosen: Array | slice) -> tuple[Array, Array]:
    """The offsets of the chosen lists laid end to end, and the flat positions of their elements."""
    starts = offsets[:-1][chosen]
    return spans(starts, offsets[1:][chosen] - starts)


def spans(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """The offsets of these stretches laid end to end, and the positions in them."""
    gathered = offsets_of(sizes)
    positions = np.repeat(starts - gathered[:-1], sizes)
    positions += np.arange(len(positions))
    return gathered, positions


def run_bounds(*columns: Array) -> Array:
    """Where each run of equal rows starts, and where the last one ends."""
    is_bound = np.zeros(len(columns[0]) + 1, bool)
    for values in columns:
        is_bound[1:-1] |= values[1:] != values[:-1]
    is_bound[[0, -1]] = True
    return np.flatnonzero(is_bound)


def kept_offsets(offsets: Array, keep: Array) -> Array:
    """The offsets after the flat elements where `keep` is false are removed."""
    return offsets_of(keep)[offsets]


def incidence(offsets: Array, members: Array, width: int, values: Array | None = None) -> Any:
    """The lists as the rows of a SciPy CSR array."""
    values = np.ones(len(members), np.int32) if values is None else values
    return csr_array((values, members, offsets), shape=(len(offsets) - 1, width), copy=True)


def values_at(matrix: Any, rows: Array, columns: Array) -> Array:
    """These cells of a sparse matrix, as a flat array."""
    return matrix.tocsr().sorted_indices()[np.array(rows), np.array(columns)] if len(rows) else np.empty(0)


def significant(values: Array, digits: int) -> Array:
    """Rounded to so many significant digits."""
    scales = 10.0 ** (digits - 1 - np.floor(np.log10(np.maximum(np.abs(values), 1e-200))))
    return np.round(values * scales) / scales
