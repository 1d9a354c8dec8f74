"""SAINT's three input files, and the list that SAINTexpress writes."""

from pathlib import Path

import numpy as np
import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.formats.files import open_source
from tapmine.formats.numbers import are_numbers
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession
from tapmine.formats.screens.quantities import quantity_kind
from tapmine.formats.screens.samples import marked_table, open_samples
from tapmine.formats.source import Source
from tapmine.formats.table import Table, headerless_tables


def interaction_table(source: Source) -> Table | None:
    """Run, bait, prey and count, with no header. A run has one bait."""
    for table in headerless_tables(source, ("purification", "bait", "protein", "count")):
        runs, baits, preys, counts = map(list, zip(*(row[:4] for row in table.first_rows), strict=True))
        if (
            are_numbers(counts)
            and not are_numbers(preys)
            and len(set(zip(runs, baits, strict=True))) == len(set(runs))
        ):
            return table
    return None


def prey_table(source: Source) -> Table | None:
    """Prey, length and maybe gene; or prey and gene."""
    for header in (("prey", "length", "gene"), ("prey", "length")):
        for table in headerless_tables(source, header):
            if are_numbers([row[1] for row in table.first_rows]):
                return table
    return next(headerless_tables(source, ("prey", "gene")), None)


def read_saint(table: Table, others: list[Path], options: ReadOptions) -> Purifications:
    frame = table.read({name: column for column, name in enumerate(table.header)})
    values = table.numbers(frame.pop("count"), [3], signed=True)
    frame[quantity_kind((), values)] = values
    sources = {path: open_source(path) for path in others}
    bait_file = options.samples or next(
        (path for path, source in sources.items() if marked_table(source)), None
    )
    if not bait_file:
        raise table.source.error(
            "these are SAINT interactions. Give the bait file too: it says which runs are controls."
        )
    frame, notes = open_samples(bait_file).describe(frame)
    for preys in map(prey_table, sources.values()):
        if preys and preys.has("gene"):
            names = preys.read({"prey": 0, "gene": preys.require("gene")})
            genes = dict(zip(names["prey"], gene_or_accession(names["gene"], names["prey"]), strict=True))
            frame = _renamed(frame, genes)
    return from_observations(
        frame,
        [f"Baits are from {Path(bait_file).name}.", *notes],
    )


def _renamed(frame: pd.DataFrame, genes: dict[str, str]) -> pd.DataFrame:
    genes = {name.casefold(): gene for name, gene in genes.items()}
    return frame.assign(
        **{
            role: frame[role].map(lambda name: genes.get(name.casefold(), name))
            for role in ("bait", "protein")
        }
    )


def is_saint_list(table: Table, options: ReadOptions) -> bool:
    return table.has("Bait", "Prey", "SaintScore") and table.find("Spec", "Intensity") is not None


def read_saint_list(table: Table, options: ReadOptions) -> Purifications:
    """Replicates and controls are packed with `|`, and become runs again. SaintScore is the confidence."""
    names = {
        "bait": ("Bait",),
        "protein": ("Prey",),
        "gene": ("PreyGene", "Prey"),
        "count": ("Spec", "Intensity"),
        "confidence": (options.confidence_column or "SaintScore",),
    }
    names |= (
        {"ctrl": ("ctrlCounts", "ctrlIntensity")}
        if table.find("ctrlCounts", "ctrlIntensity") is not None
        else {}
    )
    names |= {"bfdr": ("BFDR",)} if options.max_bfdr is not None else {}
    columns = {role: table.require(*each) for role, each in names.items()}
    frame = table.read(columns)
    frame["confidence"] = table.probabilities(frame["confidence"], columns["confidence"])
    frame = _renamed(
        frame, dict(zip(frame["protein"], gene_or_accession(frame["gene"], frame["protein"]), strict=True))
    )

    def unpacked(rows: pd.DataFrame, role: str) -> pd.DataFrame:
        rows = rows.assign(count=rows[role].astype(object).map(lambda cell: cell.split("|"))).explode("count")
        counts = table.numbers(rows["count"].replace(".", ""), [columns[role]])
        return rows.assign(
            count=counts,
            purification=(rows.groupby(level=0).cumcount() + 1).astype("str"),
            control=role == "ctrl",
        )

    tests, notes = unpacked(frame, "count"), [f"{len(frame):,} rows."]
    if options.max_bfdr is not None:
        passes = table.numbers(frame["bfdr"], [columns["bfdr"]]) <= options.max_bfdr
        tests["protein"] = tests["protein"].astype(object).where(tests.index.isin(frame.index[passes]), "")
        notes = [
            f"{np.count_nonzero(passes):,} of {len(frame):,} rows have a BFDR of at most {options.max_bfdr:g}."
        ]
    controls = [unpacked(frame, "ctrl")] if "ctrl" in frame else []
    observations = pd.concat(
        [tests, *(each.assign(bait="", confidence=np.nan) for each in controls)], ignore_index=True
    )
    kind = "count" if table.has("Spec") else "intensity"
    return from_observations(observations.rename(columns={"count": kind}), notes)
