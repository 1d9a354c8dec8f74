"""CRAPome's upload matrix, whose second header names the baits, and its repository of controls."""

import re

from tapmine.data.purifications import Purifications
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession, melt, with_samples
from tapmine.formats.screens.samples import Sample
from tapmine.formats.table import Table

_ANNOTATIONS = ("protid", "geneid", "protlen", "")


def is_upload_matrix(table: Table, options: ReadOptions) -> bool:
    return table.has("PROTID") and bool(table.first_rows)


def read_upload_matrix(table: Table, options: ReadOptions) -> Purifications:
    runs = [column for column, key in enumerate(table.keys) if key not in _ANNOTATIONS]
    names = {"accession": table.require("PROTID"), "gene": table.require("GENEID", "PROTID")}
    frame = table.read(names | {str(column): column for column in runs})
    baits = [frame[str(column)].iloc[0] for column in runs] if len(frame) else []
    if (
        not baits
        or not all(re.search(r"[^\d.,]", bait) for bait in baits)
        or len({table.header[each] for each in runs}) < len(runs)
    ):
        cause = "each run needs a name of its own, and below it its bait, or C for a control."
        raise table.source.error(cause, table.header_line)
    frame = frame.iloc[1:]
    values = table.numbers(frame[list(map(str, runs))], runs)
    proteins = gene_or_accession(frame["gene"], frame["accession"]).tolist()
    observations = melt(values.T, [table.header[column] for column in runs], proteins)
    samples = [Sample(bait, bait.upper() in ("C", "CONTROL")) for bait in baits]
    return from_observations(
        table.source, with_samples(observations, samples), options, [f"{len(frame):,} prey rows."]
    )


def _control_columns(table: Table) -> list[int]:
    return [column for column, key in enumerate(table.keys) if re.fullmatch(r"cc\d+", key)]


def is_repository(table: Table, options: ReadOptions) -> bool:
    return table.has("Gene") and bool(_control_columns(table))


def read_repository(table: Table, options: ReadOptions) -> Purifications:
    """Controls only."""
    runs = _control_columns(table)
    frame = table.read({"gene": table.require("Gene")} | {str(column): column for column in runs})
    values = table.numbers(frame[list(map(str, runs))], runs)
    observations = melt(values.T, [table.header[column] for column in runs], frame["gene"].tolist())
    return from_observations(
        table.source, observations.assign(control=True), ReadOptions(), [f"{len(frame):,} rows."]
    )
