"""The list that SAINTexpress writes."""

import numpy as np
lazy import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import counted
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.observations import from_observations
from tapmine.formats.screens.saint import with_genes
from tapmine.formats.table import Table


def _is_header(table: Table) -> bool:
    return table.has("Bait", "Prey", "SaintScore") and table.find("Spec", "Intensity") is not None


def _read(table: Table, file: Input) -> Purifications:
    """Replicates and controls are packed with `|`, and become runs again. SaintScore is the confidence."""
    options, kind = file.options, "count" if table.has("Spec") else "intensity"
    columns = {
        "bait": table.require("Bait"),
        "protein": table.require("Prey"),
        "gene": table.require("PreyGene", "Prey"),
        "tests": table.require("Spec", "Intensity"),
        "confidence": table.require(options.confidence_column or "SaintScore"),
    }
    if (controls := table.find("ctrlCounts", "ctrlIntensity")) is not None:
        columns["controls"] = controls
    if options.max_bfdr is not None:
        columns["bfdr"] = table.require("BFDR")
    frame = table.read(columns)
    frame = frame[frame["protein"] != ""].copy()
    if (blank := frame["bait"] == "").any():
        raise table.source.error("the bait is empty. Every row must name it.", blank.idxmax())
    frame["confidence"] = table.probabilities(frame["confidence"], columns["confidence"])
    frame = with_genes(frame, frame["protein"], frame["gene"])
    table.check_names(frame["protein"], "prey")

    def unpacked(rows: pd.DataFrame, role: str) -> pd.DataFrame:
        rows = rows.assign(packed=rows[role].astype(object).str.split("|")).explode("packed")
        values = table.numbers(rows["packed"].replace(".", ""), [columns[role]], signed=kind == "intensity")
        runs = (rows.groupby(level=0).cumcount() + 1).astype("str")
        return rows.assign(purification=runs, control=role == "controls", **{kind: values})

    parts, note = [unpacked(frame, "tests")], f"{counted(len(frame), 'row')}."
    if "controls" in frame:  # every row of a prey repeats them
        parts.append(
            unpacked(frame.drop_duplicates(["protein", "controls"]), "controls").assign(
                bait="", confidence=np.nan
            )
        )
    if options.max_bfdr is not None:
        passing = frame.index[table.numbers(frame["bfdr"], [columns["bfdr"]]) <= options.max_bfdr]
        parts[0]["protein"] = parts[0]["protein"].astype(object).where(parts[0].index.isin(passing), "")
        note = f"Kept {len(passing):,} of {counted(len(frame), 'row')}, those with a BFDR of at most {options.max_bfdr:g}."
    return from_observations(pd.concat(parts, ignore_index=True), [note, *table.notes])


SAINT_LIST = Format(lambda file: file.table(_is_header), _read, ("confidence_column", "max_bfdr"))
