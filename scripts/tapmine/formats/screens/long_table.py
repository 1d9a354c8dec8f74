"""Tables with one row an observation."""

import numpy as np
import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import InputError
from tapmine.formats.numbers import parse_numbers
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations, gene_or_accession
from tapmine.formats.screens.quantities import quantity_kind
from tapmine.formats.screens.samples import CONTROL_COLUMNS, control_flags, open_samples
from tapmine.formats.table import Table

_GENE = ("gene name", "gene", "gene symbol", "symbol", "", "name", "protein", "orf", "gene/protein")
_ACCESSION = ("id", "ids", "accession", "uniprot")
_USUAL_NAMES = {
    "protein": (
        *(f"{stem} {kind}" for kinds in (_GENE, _ACCESSION) for stem in ("prey", "hit") for kind in kinds),
        *("idPrey", "interactor", "protein", "gene", "gene name", "protein name", "protein id"),
    ),
    "bait": (*(f"bait {kind}" for kind in _GENE + _ACCESSION), "idBait", "target", "target gene"),
    "purification": (
        *(
            f"{stem} {kind}"
            for stem in ("purification", "run", "ip", "ap", "experiment", "sample", "cell line")
            for kind in ("", "name", "id")
        ),
        *("idRun", "replicate", "rep"),
    ),
    "count": (
        "count",
        "counts",
        "spectral count",
        "spectral counts",
        "spc",
        "spec",
        "countPrey",
        "psms",
    ),
    "confidence": ("confidence", "probability", "pInt", "SaintScore", "score"),
    "intensity": ("intensity",),
    "condition": ("condition",),
    "screen": ("screen",),
    "control": CONTROL_COLUMNS,
    "protein_accession": tuple(f"prey {kind}" for kind in (*_ACCESSION, "")),
    "bait_accession": tuple(f"bait {kind}" for kind in (*_ACCESSION, "")),
    "replicate": ("replicate", "rep"),
}


def _chosen(options: ReadOptions) -> dict[str, str]:
    names = (
        options.prey_column,
        options.bait_column,
        options.run_column,
        options.count_column,
        options.confidence_column,
    )
    return {role: name for role, name in zip(_USUAL_NAMES, names, strict=False) if name}


def _names(options: ReadOptions) -> dict[str, tuple[str, ...]]:
    return _USUAL_NAMES | {role: (name,) for role, name in _chosen(options).items()}


def is_long_table(table: Table, options: ReadOptions) -> bool:
    names = _names(options)
    return None not in (table.find(*names["bait"], *names["purification"]), table.find(*names["protein"]))


def read_long_table(table: Table, options: ReadOptions) -> Purifications:
    chosen = _chosen(options)
    columns: dict[str, int] = {}
    for role, names in sorted(_names(options).items(), key=lambda entry: entry[0] not in chosen):
        if role in chosen or table.find(*names) not in (None, *columns.values()):
            columns[role] = table.require(*names)
    if "protein" not in columns:
        raise table.source.error("no column is left for the prey. Set prey_column.", table.header_line)
    frame = table.read(columns)
    notes = [
        "Columns: " + ", ".join(f"{role} = '{table.header[index]}'" for role, index in columns.items()) + "."
    ]
    for role in ("protein", "bait"):
        if role in frame and f"{role}_accession" in frame:
            frame[role] = gene_or_accession(frame[role], frame[f"{role}_accession"])
    if "control" in frame:
        frame["control"] = control_flags(table, frame["control"])
    _check_owners(table, frame)
    if "replicate" in frame and "purification" in frame and not (options.samples or options.run_column):
        frame["purification"] = frame["purification"].astype(object) + ":" + frame["replicate"].astype(object)
    if "confidence" in frame:
        notes += _read_confidence(table, frame, columns["confidence"], "confidence" in chosen)
    for role in ("count", "intensity"):
        if role in frame:
            frame[role] = table.numbers(
                frame[role], [columns[role]], signed=role == "intensity" or role in chosen
            )
    if "count" in chosen and quantity_kind([chosen["count"]], frame["count"].to_numpy()) == "intensity":
        frame["intensity"] = frame.pop("count")
    elif "count" in frame and len(frame) and not (frame["count"] > 0).any():
        name = table.header[columns["count"]]
        others = ", ".join(cell for cell in table.header if cell != name)
        raise table.source.error(f"column '{name}' is all zero or empty. The others are: {others}.")
    if options.samples:
        frame, sheet_notes = open_samples(options.samples).describe(frame)
        notes += sheet_notes
    return from_observations(frame, notes)


def _check_owners(table: Table, frame: pd.DataFrame) -> None:
    """A blank bait or run is often a merged cell. Filling it in would be a guess."""
    if "bait" in frame and "purification" in frame and (frame["purification"] == "").all():
        del frame["purification"]
    for role in ("purification", "bait"):
        if role in frame and (blank := frame[role] == "").any():
            if role == "bait" and "purification" in frame:  # a purification may have no bait at all
                blank &= frame["purification"].isin(frame.loc[~blank, "purification"].unique())
            if blank.any():
                raise table.source.error(f"the {role} is empty. Every row must name it.", blank.idxmax())


def _read_confidence(table: Table, frame: pd.DataFrame, column: int, chosen: bool) -> list[str]:
    """Turn the column into numbers, or drop it if it was only a guess and is no probability."""
    try:
        values = table.probabilities(frame["confidence"], column)
    except InputError:
        # One damaged cell is an error. A column of classes, or of scores, is just something else.
        mostly_fits = (parse_numbers(frame["confidence"].to_numpy(object))[0] <= 1).mean() > 0.5
        if chosen or (mostly_fits and table.keys[column] != "score"):
            raise
        del frame["confidence"]
        return [f"Column '{table.header[column]}' holds no probabilities, so it was left out."]
    frame["confidence"] = values
    return [f"Column '{table.header[column]}' is empty, so it was left out."] * bool(np.isnan(values).all())
