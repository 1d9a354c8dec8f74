"""Expression matrices as transactions (Borgelt et al., section 4)."""

from collections.abc import Sequence

import numpy as np
lazy import pandas as pd

from tapmine.data.names import clean_name
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.matrix import is_matrix, read_matrix
from tapmine.formats.screens.observations import from_observations, melt
from tapmine.formats.table import Table
from tapmine.runtime.arrays import Array


def _read(table: Table, file: Input) -> Purifications:
    matrix, options = read_matrix(table, file.options), file.options
    transactions, items = (_numbered(names) for names in (matrix.transactions, matrix.items))
    return from_expression(matrix.values, transactions, items, options.over, options.under).noting(
        *matrix.notes
    )


EXPRESSION = Format(
    lambda file: file.table(is_matrix) if file.options.format else None,
    _read,
    ("transactions", "over", "under"),
)


def _numbered(names: Sequence[str]) -> list[str]:
    """Several probes of one gene stay apart, as GENE, GENE#2 and so on."""
    cleaned = pd.Series([clean_name(name) for name in names], dtype="str")
    repeats = cleaned.groupby(cleaned.str.casefold()).cumcount()
    return [
        f"{name}#{count + 1}" if count or not name else name
        for name, count in zip(cleaned, repeats, strict=True)
    ]


def from_expression(
    values: Array, transactions: Sequence[str], items: Sequence[str], over: float = 0.2, under: float = -0.2
) -> Purifications:
    """Each row is a transaction. Column X gives the item `X:over` or `X:under`, or none."""
    if under > over:
        raise InputError("under must not be above over.")
    names = [f"{item}:{side}" for side in ("over", "under") for item in items]
    present = np.hstack([values > over, values < under])
    return from_observations(melt({"present": present}, transactions, names))
