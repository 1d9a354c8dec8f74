"""Plain matrices: names down the first column, names along the header, numbers between."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tapmine.data.purifications import Purifications
from tapmine.errors import examples
from tapmine.formats.numbers import are_numbers, parse_numbers
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, melt
from tapmine.formats.screens.quantities import quantity_kind
from tapmine.formats.screens.samples import open_samples
from tapmine.formats.source import header_key
from tapmine.formats.table import Table, filled_width
from tapmine.runtime.arrays import Array


class Matrix(NamedTuple):
    values: Array  # a row for each transaction
    transactions: list[str]
    items: list[str]
    notes: list[str]


def is_matrix(table: Table, options: ReadOptions) -> bool:
    """Only when asked for. The header must span the rows below it, which end in numbers."""
    if not (options.format or options.transactions) or not table.first_rows:
        return False
    widest = max(map(filled_width, table.first_rows))
    spans = widest >= 2 and filled_width(table.header) >= max(widest - 1, 1 + (table.header[0] == ""))
    return spans and any(are_numbers(row[widest - 1 : widest]) for row in table.first_rows[:3])


def read_matrix(table: Table, options: ReadOptions, signed: bool = False) -> Matrix:
    if options.transactions is None:
        raise table.source.error(
            "say whether the rows or the columns are the purifications: set transactions."
        )
    if max(map(filled_width, table.first_rows)) > filled_width(table.header):  # R leaves the corner out
        table = replace(table, header=["", *table.header])
    cells = table.cells(range(filled_width(table.header)))
    cells = cells[(cells != "").any(axis=1)]
    # Columns of text before the numbers name and describe the rows.
    names, first = next((column for column in cells if cells[column].any()), 0), 0
    for first in range(names + 1, cells.shape[1]):
        if parse_numbers(cells[first].to_numpy())[1].mean() < 0.5:
            break
    if len(cells) > 1 and header_key(cells[names].iloc[-1]) in ("total", "sum"):
        raise table.source.error("this looks like a row of totals. Remove it.", cells.index[-1])
    columns = range(first, cells.shape[1])
    values = table.numbers(cells[list(columns)], columns, signed)
    down, along = cells[names].str.strip().tolist(), list(table.header[first : columns.stop])
    notes = [f"Columns of text were left out: {examples(table.header[names + 1 : first])}."] * (
        first > names + 1
    )
    if options.transactions == "rows":
        return Matrix(values, down, along, notes)
    return Matrix(np.ascontiguousarray(values.T), along, down, notes)


def read_plain_matrix(table: Table, options: ReadOptions) -> Purifications:
    """Above zero is present. Without a sample sheet, the purifications have no baits."""
    matrix = read_matrix(table, options, signed=True)
    if len(set(matrix.transactions)) < len(matrix.transactions) or "" in matrix.transactions:
        raise table.source.error("each purification needs a name of its own.")
    frame = melt({quantity_kind((), matrix.values): matrix.values}, matrix.transactions, matrix.items)
    frame, notes = open_samples(options.samples).describe(frame) if options.samples else (frame, [])
    return from_observations(frame, matrix.notes + notes)
