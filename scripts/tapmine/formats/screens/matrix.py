"""Matrices: tables whose columns a sample sheet names, and plain ones with names down and across."""

from typing import NamedTuple

import numpy as np

from tapmine.data.purifications import Purifications
from tapmine.errors import examples
from tapmine.formats.numbers import are_numbers
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.long_table import is_long_table
from tapmine.formats.screens.observations import from_observations, melt, where
from tapmine.formats.screens.quantities import as_quantities, is_annotation, is_seen
from tapmine.formats.screens.run_columns import find_named_table
from tapmine.formats.screens.wide_table import WideTable, read_wide_table
from tapmine.formats.table import Table, filled_width
from tapmine.formats.tags import is_total
from tapmine.runtime.arrays import Array


class Matrix(NamedTuple):
    values: Array  # a row for each transaction
    transactions: list[str]
    items: list[str]
    notes: list[str]


def is_matrix(table: Table) -> bool:
    """The header must span the rows below it, which end in numbers."""
    if not table.first_rows:
        return False
    widest = max(map(filled_width, table.first_rows))
    spans = widest >= 2 and filled_width(table.header) >= max(widest - 1, 1 + (table.header[0] == ""))
    return spans and any(are_numbers(row[widest - 1 : widest]) for row in table.first_rows[:3])


def read_matrix(table: Table, options: ReadOptions) -> Matrix:
    if options.transactions is None:
        raise table.source.error(
            "say whether the rows or the columns are the purifications: set transactions."
        )
    table = table.with_corner()
    width = filled_width(table.header)
    # Columns of text before the numbers name and describe the rows.
    names = next((column for column in range(width) if any(table.first_cells(column))), 0)
    first = next(filter(table.holds_numbers, range(names + 1, width)), width - 1)
    columns = [column for column in range(first, width) if not is_total(table.header[column])]
    frame = table.read({"name": names}, {column: column for column in columns})
    table.check_names(frame["name"], "row")
    totals = where(frame["name"], is_total)
    left_out = [
        name for column, name in enumerate(table.header[:width]) if column > names and column not in columns
    ]
    left_out += frame["name"][totals].tolist()
    notes = [f"Text and totals were left out: {examples(left_out)}."] if left_out else []
    notes += table.notes
    values = table.numbers(frame.loc[~totals, columns], columns, signed=True)
    down, along = frame["name"][~totals].tolist(), [table.header[column] for column in columns]
    if options.transactions == "rows":
        return Matrix(values, down, along, notes)
    return Matrix(np.ascontiguousarray(values.T), along, down, notes)


def _find(file: Input) -> WideTable | Table | None:
    options = file.options
    long_table = None if options.format else file.table(lambda table: is_long_table(table, options))
    if file.sheet and options.transactions != "rows":
        tables = [
            each for each in file.tables if not long_table or each.header_line == long_table.header_line
        ]
        wide = find_named_table(file.sheet, tables)
        # A long table may have a column that happens to be named like one run.
        if wide and (not long_table or 2 * len(wide.runs) > len(file.sheet.names)):
            return wide
    return file.table(is_matrix) if (options.format or options.transactions) and not long_table else None


def _read(table: WideTable | Table, file: Input) -> Purifications:
    """Without a sample sheet, the purifications have no baits."""
    if isinstance(table, WideTable):
        return read_wide_table(table, file)
    by_sheet = "Set samples to a sample sheet that names the runs' columns."
    for name in ("prey_column", "count_column"):
        if getattr(file.options, name):
            raise table.source.error(
                f"{name} was given, but a plain matrix has only names and runs. {by_sheet}"
            )
    matrix = read_matrix(table, file.options)
    runs = matrix.transactions
    if len(set(map(str.casefold, runs))) < len(runs) or "" in runs:
        raise table.source.error("each purification needs a name of its own.")
    if file.options.transactions == "columns" and not all(map(is_annotation, runs)):
        for name in filter(is_annotation, runs):
            raise table.source.error(
                f"the column '{name}' does not look like a run. {by_sheet}", table.header_line
            )
    if not is_seen(matrix.values).any():
        raise table.source.error("the matrix is all zero or empty.")
    observations = melt(as_quantities(runs, matrix.values), runs, matrix.items)
    observations, notes = file.sheet.describe(observations) if file.sheet else (observations, [])
    return from_observations(observations, matrix.notes + notes)


MATRIX = Format(_find, _read, ("transactions", "samples", "prey_column", "count_column"))
