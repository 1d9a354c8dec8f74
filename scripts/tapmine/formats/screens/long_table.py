"""Tables with one row an observation."""

from collections.abc import Mapping
from itertools import groupby

import numpy as np
lazy import pandas as pd

from tapmine.data.purifications import LABELS, MEASURES, QUANTITIES, Purifications
from tapmine.errors import InputError, counted, examples
from tapmine.formats.numbers import are_numbers, parse_numbers
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.flags import flag_columns, is_flagged
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.observations import from_observations, gene_or_accession, where
from tapmine.formats.screens.quantities import is_annotation, is_seen, kind_by_name, quantity_kind
from tapmine.formats.screens.samples import CONTROL_COLUMNS, control_flags
from tapmine.formats.table import Table, is_filled
from tapmine.formats.tags import is_total

Names = Mapping[str, tuple[str, ...]]  # for each role, the names that its column may have, the best first

SETTINGS = {
    "protein": "prey_column",
    "bait": "bait_column",
    "purification": "run_column",
    "count": "count_column",
    "confidence": "confidence_column",
}
TAKES = (*SETTINGS.values(), "samples")

_GENE = ("gene name", "gene", "gene symbol", "symbol", "", "name", "protein", "orf", "gene/protein")
_ACCESSION = ("id", "ids", "accession", "uniprot")
_USUAL_NAMES: Names = {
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
        "AvgSpec",
        "countPrey",
        "psms",
    ),
    "intensity": ("intensity", "LFQ intensity"),
    "confidence": ("confidence", "probability", "pInt", "SaintScore", "score"),
    **{label: (label,) for label in LABELS},
    "control": CONTROL_COLUMNS,
    "protein_accession": (
        *(f"prey {kind}" for kind in (*_ACCESSION, "")),
        "protein id",
        "accession",
        "protein",
    ),
    "bait_accession": tuple(f"bait {kind}" for kind in (*_ACCESSION, "")),
    "replicate": ("replicate", "rep"),
}


def _chosen(options: ReadOptions) -> Names:
    return {role: (name,) for role, setting in SETTINGS.items() if (name := getattr(options, setting))}


def is_long_table(table: Table, options: ReadOptions) -> bool:
    names = {**_USUAL_NAMES, **_chosen(options)}
    owner, prey = table.find(*names["bait"], *names["purification"]), table.find(*names["protein"])
    if owner is None or prey is None:
        return False
    return bool(options.format or _chosen(options)) or not _is_wide(table, owner, prey)


def _is_wide(table: Table, owner: int, prey: int) -> bool:
    """Whether it is a table of proteins × runs in which a run is named like a column, such as IP or Bait."""
    preys, owners = table.first_cells(prey), table.first_cells(owner)
    is_grouped = len(list(groupby(owners))) == len(set(owners)) <= len(owners) / 2
    if is_grouped or len(set(preys)) < len(preys) or are_numbers(preys) or not are_numbers(owners):
        return False
    known = {owner, *(table.find(*_USUAL_NAMES[role]) for role in (*MEASURES, "purification", "replicate"))}
    others = (column for column, name in enumerate(table.header) if name and column not in known)
    return any(are_numbers(table.first_cells(column)) for column in others)


def read_long_table(table: Table, file: Input) -> Purifications:
    return from_observations(*observations_of(table, file))


LONG = Format(
    lambda file: file.table(lambda table: is_long_table(table, file.options)), read_long_table, TAKES
)


def observations_of(table: Table, file: Input, usual: Names = _USUAL_NAMES) -> tuple[pd.DataFrame, list[str]]:
    """The table of observations, indexed by line, and notes."""
    chosen = _chosen(file.options)
    columns = _find_columns(table, chosen, usual)
    quantities = {kind: columns[kind] for kind in QUANTITIES if kind in columns}
    texts = {role: column for role, column in columns.items() if role not in quantities}
    frame = table.read(texts | flag_columns(table), quantities)
    for role in ("protein", "bait"):
        if role in frame and f"{role}_accession" in frame:
            frame[role] = gene_or_accession(frame[role], frame[f"{role}_accession"])
    frame, notes = _without_totals(frame)
    for role in frame.columns.intersection(["purification", "bait", "protein", *LABELS]):
        table.check_names(frame[role], role)
    _check_owners(table, frame)
    if "control" in frame:
        frame["control"] = control_flags(table, frame["control"])
    if "replicate" in frame and "purification" in frame and not (file.sheet or "purification" in chosen):
        frame["purification"] = frame["purification"].astype(object) + ":" + frame["replicate"].astype(object)
    if "confidence" in frame:
        notes += _read_confidence(table, frame, columns["confidence"], "confidence" in chosen)
    _read_quantities(table, frame, columns, "count" in chosen)
    if (flagged := is_flagged(frame)).any():
        frame["protein"] = frame["protein"].astype(object).mask(flagged, "")
        notes.append(f"Dropped {counted(flagged.sum(), 'row')}: decoys, contaminants or flagged.")
    listed = ", ".join(
        f"{role} = '{table.header[index]}'" for role, index in columns.items() if role in frame
    )
    notes = [f"Columns: {listed}.", *table.notes, *notes]
    if file.sheet is None:
        return frame, notes
    if "purification" not in frame:
        raise table.source.error("a sample sheet was given, but no column names the runs. Set run_column.")
    frame, sheet_notes = file.sheet.describe(frame)
    return frame, notes + sheet_notes


def _find_columns(table: Table, chosen: Names, usual: Names) -> dict[str, int]:
    columns = {role: table.require(*names) for role, names in chosen.items()}
    for role, names in usual.items():
        free = [name for name in names if table.find(name) not in (None, *columns.values())]
        if role not in columns and free:
            columns[role] = table.require(*free)
    if "protein" not in columns:
        raise table.source.error("no column is left for the prey. Set prey_column.", table.header_line)
    # Without a usual name, a quantity is the only column of numbers whose name says so.
    for kind in QUANTITIES:
        telling = [
            column
            for column, name in enumerate(table.header)
            if kind_by_name(name) == kind and column not in columns.values() and not is_annotation(name)
        ]
        if not columns.keys() & QUANTITIES and len(telling) == 1 and table.holds_numbers(telling[0]):
            columns[kind] = telling[0]
    return columns


def _without_totals(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """A row of totals says so, or in any language has a quantity and no protein."""
    totals, is_unnamed = where(frame["protein"], is_total), (frame["protein"] == "").to_numpy()
    unnamed = frame[is_unnamed]
    has_quantity = is_filled(unnamed[frame.columns.intersection(QUANTITIES)]).any(axis=1)
    # A run may be called "Total lysate", so such a name counts only in a row that names no protein.
    owners = [where(unnamed[role], is_total) for role in ("purification", "bait") if role in frame]
    totals[is_unnamed] |= np.logical_or.reduce([has_quantity, *owners])
    if not totals.any():
        return frame, []
    note = f"Dropped {counted(totals.sum(), 'row')} of totals or with no protein, at line {examples(frame.index[totals])}."
    return frame[~totals], [note]


def _check_owners(table: Table, frame: pd.DataFrame) -> None:
    """A blank in what describes the run is often a merged cell. Filling it in would be a guess."""
    if "bait" in frame and "purification" in frame and (frame["purification"] == "").all():
        del frame["purification"]
    owner = "purification" if "purification" in frame else "bait"
    for role in (role for role in ("purification", "bait", "control", *LABELS) if role in frame):
        blank = frame[role] == ""
        if role != owner and blank.any():  # it may be blank throughout a run
            keys = [frame[name] for name in {owner, "bait", "control"} - {role} if name in frame]
            blank &= ~blank.groupby(keys, observed=True).transform("all")
        if blank.any():
            raise table.source.error(f"the {role} is empty. Every row must name it.", blank.idxmax())


def _read_quantities(table: Table, frame: pd.DataFrame, columns: dict[str, int], is_chosen: bool) -> None:
    """Turn the columns into numbers. Where the user chose one that holds intensities, it takes that role."""
    for kind in frame.columns.intersection(QUANTITIES):
        frame[kind] = table.numbers(frame[kind], [columns[kind]], signed=kind == "intensity" or is_chosen)
    if (
        is_chosen
        and quantity_kind([table.header[columns["count"]]], frame["count"].to_numpy()) == "intensity"
    ):
        frame["intensity"], columns["intensity"] = frame.pop("count"), columns.pop("count")
    deciding = next((kind for kind in QUANTITIES if kind in frame), None)
    if deciding and len(frame) and not is_seen(frame[deciding].to_numpy()).any():
        name = table.header[columns[deciding]]
        others = ", ".join(cell for cell in table.header if cell != name)
        raise table.source.error(f"column '{name}' is all zero or empty. The others are: {others}.")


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
    return (
        [f"Column '{table.header[column]}' is empty, so it was left out."] if np.isnan(values).all() else []
    )
