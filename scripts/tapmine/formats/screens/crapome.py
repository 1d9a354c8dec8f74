"""CRAPome's and REPRINT's uploads, in which the bait C is a control, and the repository of controls."""

import re
from dataclasses import replace

lazy import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.formats.screens.format import Format, Input, with_columns
from tapmine.formats.screens.long_table import TAKES, observations_of
from tapmine.formats.screens.observations import from_observations, melt, where
from tapmine.formats.screens.quantities import is_seen, quantity_kind
from tapmine.formats.screens.wide_table import protein_rows
from tapmine.formats.table import Table

_ANNOTATIONS = ("protid", "geneid", "protlen", "")


def _with_controls(observations: pd.DataFrame, notes: list[str]) -> Purifications:
    is_control = where(observations["bait"], lambda bait: bait.upper() in ("C", "CONTROL"))
    return from_observations(
        observations.assign(control=is_control | observations.get("control", False)), notes
    )


def _read_matrix(table: Table, file: Input) -> Purifications:
    """A second header names the baits."""
    columns = [column for column, key in enumerate(table.keys) if key not in _ANNOTATIONS]
    runs = [table.header[column] for column in columns]
    baits = [cell for column in columns for cell in table.first_cells(column)[:1]]
    if not baits or not all(re.search(r"[^\d.,]", bait) for bait in baits) or len(set(runs)) < len(runs):
        cause = "each run needs a name of its own, and below it its bait, or C for a control."
        raise table.source.error(cause, table.header_line)
    below = replace(
        table, header_line=next(number for number, _ in table.source.head if number > table.header_line)
    )
    proteins, cells, notes = protein_rows(
        below, (table.require("GENEID", "PROTID"), table.require("PROTID")), columns
    )
    values = table.numbers(cells[columns], columns, signed=True)
    if not is_seen(values).any():
        raise table.source.error("the counts or intensities of all runs are zero or empty.")
    observations = melt({quantity_kind(runs, values): values.T}, runs, proteins)
    if file.sheet:
        observations, sheet_notes = file.sheet.describe(observations)
        return from_observations(observations, notes + sheet_notes)
    observations["bait"] = observations["purification"].map(dict(zip(runs, baits, strict=True)))
    return _with_controls(observations, notes)


def _control_columns(table: Table) -> list[int]:
    return [column for column, key in enumerate(table.keys) if re.fullmatch(r"cc\d+", key)]


def _read_repository(table: Table, file: Input) -> Purifications:
    """Controls only."""
    columns, genes = _control_columns(table), table.require("Gene")
    proteins, cells, notes = protein_rows(table, (genes, genes), columns)
    counts = table.numbers(cells[columns], columns)
    observations = melt({"count": counts.T}, [table.header[column] for column in columns], proteins)
    return from_observations(observations.assign(control=True), notes)


MATRIX = Format(with_columns("PROTID"), _read_matrix, ("samples",))
LIST = Format(
    with_columns("Bait Name", "AP Name", "Prey Name"),
    lambda table, file: _with_controls(*observations_of(table, file)),
    TAKES,
)
REPOSITORY = Format(
    lambda file: file.table(lambda table: table.has("Gene") and _control_columns(table)), _read_repository
)
