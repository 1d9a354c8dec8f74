"""Exports of interaction databases. They have no runs, so a publication's bait is one purification."""

import re

import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import examples
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession
from tapmine.formats.table import Table

# PSI-MI's affinity chromatography technology and the kinds of it: co-IP, pull down and TAP.
_AFFINITY_METHODS = r"MI:(?:0004|0006|0007|0019|0096|0676|0858|1017|2437)"
_MITAB_WIDTH = 42
_MITAB_COLUMNS = {
    "id_a": 0,
    "id_b": 1,
    "alias_a": 4,
    "alias_b": 5,
    "method": 6,
    "publication": 8,
    "role_a": 18,
    "role_b": 19,
}


def is_biogrid(table: Table, options: ReadOptions) -> bool:
    return table.has("Official Symbol Interactor A", "Official Symbol Interactor B", "Experimental System")


def read_biogrid(table: Table, options: ReadOptions) -> Purifications:
    """Interactor A is the bait."""
    columns = {
        "method": table.require("Experimental System"),
        "purification": table.require("Publication Source", "Pubmed ID"),
    }
    for side in "AB":
        columns[f"gene_{side}"] = table.require(f"Official Symbol Interactor {side}")
        columns[f"name_{side}"] = table.require(
            f"Systematic Name Interactor {side}", f"Official Symbol Interactor {side}"
        )
    frame = table.read(columns)
    baits, preys = (gene_or_accession(frame[f"gene_{side}"], frame[f"name_{side}"]) for side in "AB")
    usable = frame["method"].str.casefold() == "affinity capture-ms"
    return _affinity_rows(
        table, frame.assign(bait=baits, protein=preys), usable, "Affinity Capture-MS", options
    )


def is_mitab(table: Table, options: ReadOptions) -> bool:
    is_row = len(table.header) >= 15 and "MI:" in table.header[6] and ":" in table.header[0]
    return is_row or table.has("ID(s) interactor A", "ID(s) interactor B")


def read_mitab(table: Table, options: ReadOptions) -> Purifications:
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
    frame = table.read(_MITAB_COLUMNS | {"negative": 35})
    first, second = (
        gene_or_accession(frame[f"alias_{side}"].map(_gene), frame[f"id_{side}"].map(_accession))
        for side in "ab"
    )
    a_is_bait, b_is_bait = (frame[f"role_{side}"].str.contains("MI:0496") for side in "ab")
    usable = (
        frame["method"].str.contains(_AFFINITY_METHODS)
        & (a_is_bait != b_is_bait)
        & (frame["negative"].str.casefold() != "true")
    )
    publications = frame["publication"].map(
        lambda cell: min(cell.split("|"), key=lambda each: "pubmed" not in each)
    )
    frame = frame.assign(
        bait=first.where(a_is_bait, second), protein=second.where(a_is_bait, first), purification=publications
    )
    return _affinity_rows(table, frame, usable, "affinity purification with one bait", options)


def _gene(aliases: str) -> str:
    match = re.search(r':"*([^|:"]+)"*\(gene name\)', aliases)
    return match[1] if match else ""


def _accession(identifiers: str) -> str:
    return identifiers.split("|")[0].partition(":")[2].strip('"')


def _affinity_rows(
    table: Table, frame: pd.DataFrame, usable: pd.Series, wanted: str, options: ReadOptions
) -> Purifications:
    if not usable.any():
        methods = examples(frame["method"].unique())
        raise table.source.error(f"none of the {len(frame):,} rows is {wanted}. The methods are: {methods}.")
    note = f"Kept {usable.sum():,} of {len(frame):,} rows, those that are {wanted}."
    return from_observations(frame[usable], [note])
