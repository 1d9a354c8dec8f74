"""Exports of interaction databases. They have no runs, so a publication's bait is one purification."""

import re

lazy import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import counted, examples
from tapmine.formats.screens.format import Format, Input, with_columns
from tapmine.formats.screens.observations import from_observations, gene_or_accession, where
from tapmine.formats.table import Table

# PSI-MI's affinity chromatography technology (MI:0004) and its descendants, such as co-IP, pull down and TAP.
_AFFINITY_METHODS = (
    r"MI:(?:0004|0006|0007|0019|0096|0225|0402|0676|0729|0858|0946|0963|1017|1028|1029|1218|2288|2437)"
)
_MITAB_WIDTH = 42
_MITAB_COLUMNS = {
    "id_a": 0,
    "id_b": 1,
    "alias_a": 4,
    "alias_b": 5,
    "method": 6,
    "publication": 8,
    "taxon_a": 9,
    "taxon_b": 10,
    "role_a": 18,
    "role_b": 19,
    "type_a": 20,
    "type_b": 21,
    "negative": 35,
}


def _read_biogrid(table: Table, file: Input) -> Purifications:
    """Interactor A is the bait."""
    columns = {
        "method": table.require("Experimental System"),
        "purification": table.require("Publication Source", "Pubmed ID"),
    }
    for side in "ab":
        symbol = f"Official Symbol Interactor {side}"
        columns[f"gene_{side}"] = table.require(symbol)
        columns[f"name_{side}"] = table.require(f"Systematic Name Interactor {side}", symbol)
        if (taxon := table.find(f"Organism ID Interactor {side}", f"Organism Interactor {side}")) is not None:
            columns[f"taxon_{side}"] = taxon
    frame = table.read(columns)
    frame = frame.assign(
        **{side: gene_or_accession(frame[f"gene_{side}"], frame[f"name_{side}"]) for side in "ab"}
    )
    usable = frame["method"].str.casefold() == "affinity capture-ms"
    return _affinity_rows(table, frame.assign(a_is_bait=True), usable, "Affinity Capture-MS")


def _is_mitab(table: Table) -> bool:
    is_row = len(table.header) >= 15 and "MI:" in table.header[6] and ":" in table.header[0]
    return is_row or table.has("ID(s) interactor A", "ID(s) interactor B")


def _read_mitab(table: Table, file: Input) -> Purifications:
    """Either side may be the bait, so the roles decide."""
    if len(table.header) <= _MITAB_COLUMNS["role_b"]:
        raise table.source.error(
            "this MITAB has no experimental roles. Export version 2.7.", table.header_line
        )
    header_line = table.header_line - ("MI:" in table.header[6])
    width = max(_MITAB_WIDTH, len(table.header))
    table = Table(
        table.source, table.delimiter, header_line, [f"column {n + 1}" for n in range(width)], quoted=False
    )
    frame = table.read(_MITAB_COLUMNS)
    a_is_bait, b_is_bait = (frame[f"role_{side}"].str.contains("MI:0496") for side in "ab")
    usable = (
        frame["method"].str.contains(_AFFINITY_METHODS)
        & (a_is_bait != b_is_bait)
        & (frame["negative"].str.casefold() != "true")
    )
    for side in "ab":
        frame[side] = gene_or_accession(
            frame[f"alias_{side}"].map(_gene), frame[f"id_{side}"].map(_accession)
        )
        frame[f"taxon_{side}"] = frame[f"taxon_{side}"].map(
            lambda cell: "".join(re.findall(r"-?\d+", cell)[:1])
        )
        usable &= where(frame[f"type_{side}"], lambda kind: "MI:0326" in kind or "MI:" not in kind)
    publications = frame["publication"].map(
        lambda cell: min(cell.split("|"), key=lambda each: "pubmed" not in each)
    )
    frame = frame.assign(a_is_bait=a_is_bait, purification=publications)
    return _affinity_rows(table, frame, usable, "affinity purification of a protein with one bait")


BIOGRID = Format(
    with_columns("Official Symbol Interactor A", "Official Symbol Interactor B", "Experimental System"),
    _read_biogrid,
)
MITAB = Format(lambda file: file.table(_is_mitab), _read_mitab)


def _gene(aliases: str) -> str:
    match = re.search(r'(?:^|\|)"*[^:|]+:"*([^|"]+)"*\(gene name\)', aliases)
    return match[1] if match else ""


def _accession(identifiers: str) -> str:
    return identifiers.split("|")[0].partition(":")[2].strip('"')


def _affinity_rows(table: Table, frame: pd.DataFrame, usable: pd.Series, wanted: str) -> Purifications:
    """From the interactors `a` and `b`, and `a_is_bait`."""
    if not usable.any():
        methods = examples(frame["method"].unique())
        raise table.source.error(f"none of the {len(frame):,} rows is {wanted}. The methods are: {methods}.")
    notes = [f"Kept {usable.sum():,} of {counted(len(frame), 'row')}, those that are {wanted}."]
    frame = frame[usable].astype(object)
    names = pd.concat([frame["a"], frame["b"]], keys=["a", "b"])
    if "taxon_a" in frame and "taxon_b" in frame:
        # Where organisms share a name, only the file's main organism keeps it bare.
        taxa = pd.concat([frame["taxon_a"], frame["taxon_b"]], keys=["a", "b"])
        is_foreign = (taxa.groupby(names.str.casefold()).transform("nunique") > 1) & (taxa != taxa.mode()[0])
        names = names.mask(is_foreign, names + "@" + taxa)
        if is_foreign.any():
            notes.append(
                f"Names that several organisms share got a taxon: {examples(names[is_foreign].unique())}."
            )
    a_is_bait = frame["a_is_bait"].astype(bool)
    observations = {
        "purification": frame["purification"],
        "bait": names["a"].where(a_is_bait, names["b"]),
        "protein": names["b"].where(a_is_bait, names["a"]),
    }
    return from_observations(pd.DataFrame(observations), notes)
