"""CRAPome's upload matrix, whose second header names the baits, and its repository of controls."""

import re

from tapmine.data.purifications import Purifications
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession, melt
from tapmine.formats.screens.quantities import quantity_kind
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
    headers = [table.header[column] for column in runs]
    observations = melt({quantity_kind(headers, values): values.T}, headers, proteins)
    named = observations["purification"].astype(object).map(dict(zip(headers, baits, strict=True)))
    observations = observations.assign(bait=named, control=named.str.upper().isin(("C", "CONTROL")))
    return from_observations(observations, [f"{len(frame):,} prey rows."])


def _control_columns(table: Table) -> list[int]:
    return [column for column, key in enumerate(table.keys) if re.fullmatch(r"cc\d+", key)]


def is_repository(table: Table, options: ReadOptions) -> bool:
    return table.has("Gene") and bool(_control_columns(table))


def read_repository(table: Table, options: ReadOptions) -> Purifications:
    """Controls only."""
    runs = _control_columns(table)
    frame = table.read({"gene": table.require("Gene")} | {str(column): column for column in runs})
    values = table.numbers(frame[list(map(str, runs))], runs)
    observations = melt(
        {"count": values.T}, [table.header[column] for column in runs], frame["gene"].tolist()
    )
    return from_observations(observations.assign(control=True), [f"{len(frame):,} rows."])
