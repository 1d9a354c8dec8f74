"""The protein tables of search engines: a row for each protein group, and columns for each run."""

import re
from typing import NamedTuple

import pandas as pd

from tapmine.data.names import clean_name
from tapmine.data.purifications import Purifications
from tapmine.errors import examples
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession, melt
from tapmine.formats.screens.quantities import kind_by_name, quantity_kind
from tapmine.formats.screens.samples import open_samples, run_stem
from tapmine.formats.source import header_key
from tapmine.formats.table import Table

_DECOY_OR_CONTAMINANT = r"(?i)(CON__|REV__|contam_|rev_|cRAP-|Cont_)"


class ProteinTable(NamedTuple):
    marks: tuple[str, ...]  # columns by which the format is known
    accession: tuple[str, ...]
    gene: tuple[str, ...]
    measures: dict[str, str]  # patterns for their columns, which capture the run; the default first
    flags: tuple[str, ...] = ()

    def recognises(self, table: Table, options: ReadOptions) -> bool:
        return table.has(*self.marks) and any(self.runs(table, measure) for measure in self.measures)

    def runs(self, table: Table, measure: str) -> dict[int, str]:
        matches = (re.fullmatch(self.measures[measure], cell, re.IGNORECASE) for cell in table.header)
        return {column: match[1] for column, match in enumerate(matches) if match}

    def read(self, table: Table, options: ReadOptions) -> Purifications:
        offered = [measure for measure in self.measures if self.runs(table, measure)]
        measure = next(
            (each for each in offered if header_key(options.count_column or each) == header_key(each)), None
        )
        if measure is None:
            raise table.source.error(f"count_column must be one of: {', '.join(offered)}.", table.header_line)
        runs = self.runs(table, measure)
        names = [run_stem(run) for run in runs.values()]
        names = names if len(set(names)) == len(names) else list(runs.values())
        if not options.samples:
            raise table.source.error(
                "a run's name does not reveal its bait. Set samples to a sheet with the columns run, bait and "
                f"control, and a row for each of: {examples(names, 100)}."
            )

        columns = {"accession": table.require(*self.accession), "id": table.require(self.marks[0])}
        columns["gene"] = table.require(*self.gene, *self.accession)
        columns |= {flag: table.require(flag) for flag in self.flags if table.has(flag)}
        frame = table.read(columns | {f"run {column}": column for column in runs})
        flagged = frame.filter(self.flags).eq("+").any(axis=1) | frame["id"].str.match(_DECOY_OR_CONTAMINANT)
        frame = frame[~flagged]
        values = table.numbers(frame[[f"run {column}" for column in runs]], list(runs))
        if not (values > 0).any():
            others = ", ".join(each for each in offered if each != measure) or "none"
            raise table.source.error(
                f"'{measure}' is all zero or empty. Set count_column to another: {others}."
            )
        proteins = gene_or_accession(frame["gene"], frame["accession"]).tolist()
        notes = [
            f"Presence is by '{measure}'. Also there: {', '.join(each for each in offered if each != measure) or 'nothing else'}.",
            f"Dropped {flagged.sum():,} of {len(flagged):,} protein groups: decoys, contaminants or only seen by site.",
        ]
        genes = pd.Series(map(clean_name, proteins), dtype="str")
        if len(shared := genes[genes.duplicated()].unique()):
            notes.append(f"Protein groups of the same gene became one: {examples(shared)}.")
        if (share := (values > 0).mean()) > 0.6:
            notes.append(f"{share:.0%} of all cells are filled, so presence says little. Consider min_count.")
        quantities = {quantity_kind([measure], values): values.T}
        if "count" in quantities:
            for other in offered:
                if kind_by_name(other) == "intensity" and list(self.runs(table, other).values()) == list(
                    runs.values()
                ):
                    more = list(self.runs(table, other))
                    quantities["intensity"] = table.numbers(table.cells(more).loc[frame.index], more).T
                    break
        observations, sheet_notes = open_samples(options.samples).describe(melt(quantities, names, proteins))
        return from_observations(observations, notes + sheet_notes)


MAXQUANT = ProteinTable(
    marks=("Protein IDs", "Majority protein IDs"),
    accession=("Majority protein IDs",),
    gene=("Gene names",),
    # MS/MS counts come first: an intensity may have been carried over from another run.
    measures={
        name: rf"{re.escape(name)} (?!peptides$)(.+)"
        for name in ("MS/MS count", "LFQ intensity", "Intensity", "iBAQ", "Unique peptides", "Peptides")
    },
    flags=("Reverse", "Potential contaminant", "Contaminant", "Only identified by site"),
)
FRAGPIPE = ProteinTable(
    marks=("Protein", "Protein ID"),
    accession=("Protein ID",),
    gene=("Gene", "Gene Names"),
    measures={
        name: rf"(?!Combined )(.+)(?<! Unique)(?<! Total)(?<! MaxLFQ) {name}"
        for name in (
            "Spectral Count",
            "Unique Spectral Count",
            "Total Spectral Count",
            "Intensity",
            "MaxLFQ Intensity",
        )
    },
)
DIANN = ProteinTable(
    marks=("Protein.Group", "Genes"),
    accession=("Protein.Group",),
    gene=("Genes",),
    measures={"Intensity": r"(?!Protein\.|Genes$|First\.Protein|N\.(?:Proteotypic\.)?Sequences$)(.+)"},
)
