"""Tables with a row for each protein and columns for each run, which a sample sheet names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
lazy import pandas as pd

from tapmine.data.names import clean_name
from tapmine.data.purifications import Purifications
from tapmine.errors import counted, examples
from tapmine.formats.screens.flags import flag_columns, is_flagged
from tapmine.formats.screens.format import Input
from tapmine.formats.screens.observations import from_observations, gene_or_accession, melt, where
from tapmine.formats.screens.quantities import as_quantities, is_seen, kind_by_name
from tapmine.formats.screens.samples import sheet_needed
from tapmine.formats.source import header_key
from tapmine.formats.table import Table
from tapmine.formats.tags import is_tagged, is_total
from tapmine.runtime.arrays import Array

type Runs = dict[int, str]  # a column, and the run that it is of

_GENE = ("Gene names", "Gene name", "Genes", "Gene", "Gene symbol", "Symbol", "PG.Genes", "Alternate ID")
_ACCESSION = (
    "Majority protein IDs",
    *("Protein ID", "Protein IDs", "Protein.Group", "PG.ProteinGroups", "PG.ProteinAccessions"),
    *("Accession", "Accession number", "UniProt", "Protein", "Proteins", "Prey", "ORF"),
)


class WideTable(NamedTuple):
    table: Table
    measures: dict[str, Runs]  # the default first; a table with one nameless measure has it under ""
    is_ranked: bool = True  # otherwise the order of the measures says nothing, and the user has to choose
    notes: tuple[str, ...] = ()

    @property
    def runs(self) -> Runs:
        return next(iter(self.measures.values()))


def read_wide_table(wide: WideTable, file: Input) -> Purifications:
    table, chosen = wide.table, _choose_measures(wide, file.options.count_column)
    runs = wide.measures[chosen[0]]
    if file.sheet is None:
        raise sheet_needed(table.source, runs.values())
    if (twice := pd.Index(runs.values()).str.casefold().duplicated()).any():
        raise table.source.error(
            f"two columns are of the run '{list(runs.values())[twice.argmax()]}'.", table.header_line
        )

    columns = [column for measure in chosen for column in wide.measures[measure]]
    proteins, cells, notes = protein_rows(table, _name_columns(table, file, runs), columns)
    quantities: dict[str, Array] = {}
    for measure in chosen:
        of_measure = list(wide.measures[measure])
        values = table.numbers(cells[of_measure], of_measure, signed=kind_by_name(measure) != "count")
        quantities |= as_quantities([measure] if measure else runs.values(), values.T)

    seen = is_seen(next(iter(quantities.values())))
    others = ", ".join(each for each in wide.measures if each != chosen[0])
    if not seen.any():
        cause = f"the columns {examples(table.header[each] for each in runs)} are all zero or empty."
        raise table.source.error(cause + (f" Set count_column to another: {others}." if others else ""))
    if chosen[0]:
        notes.insert(0, f"Read {' and '.join(map(repr, chosen))}. Presence is by '{chosen[0]}'.")
        notes[0] += f" count_column can choose: {others}." if others else ""
    if seen.mean() > 0.6:
        notes.append(f"{seen.mean():.0%} of all cells are filled, so presence alone says little.")
    observations, sheet_notes = file.sheet.describe(melt(quantities, list(runs.values()), proteins))
    return from_observations(observations, [*notes, *wide.notes, *sheet_notes])


def _choose_measures(wide: WideTable, wanted: str | None) -> list[str]:
    """The measure that decides presence. Counts are joined by an intensity of the same runs, if there is one."""
    offered = list(wide.measures)
    if wanted:
        offered = [name for name in offered if header_key(name) == header_key(wanted)] or [
            name for name in offered if header_key(wanted) in header_key(name)
        ]
    kinds = list(map(kind_by_name, offered))
    if not offered or ((wanted or not wide.is_ranked) and (len(set(kinds)) < len(kinds))):
        cause = f"set count_column to one of: {', '.join(wide.measures)}."
        if "" in wide.measures:
            cause = "count_column was given, but the sample sheet already names whole columns."
        raise wide.table.source.error(cause, wide.table.header_line)
    first, runs = offered[0], list(wide.measures[offered[0]].values())
    intensities = [
        name
        for name, columns in wide.measures.items()
        if kind_by_name(name) == "intensity" and list(columns.values()) == runs
    ]
    return [first, *intensities[:1]] if kind_by_name(first) == "count" else [first]


def _name_columns(table: Table, file: Input, runs: Runs) -> tuple[int, int]:
    """The column that names the proteins, and the one that stands in where it is empty."""
    # PEAKS and old FragPipe number their proteins and groups, under names that others use for accessions.
    accessions = (table.require(name) for name in _ACCESSION if table.has(name))
    accession = next((column for column in accessions if not table.holds_numbers(column)), None)
    texts = [
        column
        for column in range(len(table.header))
        if column not in runs and not table.holds_numbers(column)
    ]
    if file.options.prey_column:
        name = table.require(file.options.prey_column)
    elif file.options.transactions:  # a plain matrix
        name = next(iter(texts), 0)
    elif table.find(*_GENE) is not None:
        name = table.require(*_GENE)
    elif accession is not None:
        name = accession
    elif len(texts) == 1 or min(runs) == 1:
        name = texts[0] if len(texts) == 1 else 0
    elif not texts:
        raise table.source.error("no column names the proteins. Add one beside the runs.", table.header_line)
    else:
        choices = examples((table.header[column] for column in texts), 30)
        raise table.source.error(
            f"which column names the proteins? Set prey_column to one of: {choices}.", table.header_line
        )
    return name, name if accession is None else accession


def protein_rows(
    table: Table, naming: tuple[int, int], columns: Sequence[int]
) -> tuple[list[str], pd.DataFrame, list[str]]:
    """The proteins, their cells in these columns, and notes. Contaminants, decoys and totals are left out."""
    frame = table.read(
        {"gene": naming[0], "accession": naming[1], **flag_columns(table)},
        {column: column for column in columns},
    )
    names = gene_or_accession(frame["gene"], frame["accession"])
    names = names.str.replace(r" (\(\+\d+\)|\[\d+\])$", "", regex=True)  # Scaffold's count of further members
    table.check_names(names, "protein")
    reasons = {
        "decoys, contaminants or flagged": is_flagged(frame) | where(names, is_tagged),
        "totals": where(names, is_total),
        "no name": (names == "").to_numpy(),
    }
    dropped = np.logical_or.reduce(list(reasons.values()))
    why = [f"{reason}: {applies.sum():,}" for reason, applies in reasons.items() if applies.any()]
    notes = [
        f"Dropped {dropped.sum():,} of {counted(len(frame), 'protein group')}"
        + (f" ({'; '.join(why)})." if why else ".")
    ]
    genes = pd.Series(map(clean_name, names[~dropped]), dtype=object)
    if len(shared := genes[genes.duplicated()].unique()):
        notes.append(
            f"Protein groups of the same gene became one, at their highest values: {examples(shared)}."
        )
    return names[~dropped].tolist(), frame[~dropped], notes + table.notes
