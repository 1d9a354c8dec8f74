"""The columns by which search engines mark rows that are no finding."""

from collections.abc import Callable

import numpy as np
lazy import pandas as pd

from tapmine.formats.screens.observations import where
from tapmine.formats.table import Table
from tapmine.formats.tags import is_tagged
from tapmine.runtime.arrays import Array

_PEAKS_GROUP = "group"  # PEAKS repeats a group's values for each further member


def _is_set(cell: str) -> bool:
    return cell.casefold() in ("+", "true", "yes", "1", "x")


def _is_no_master(cell: str) -> bool:
    """Proteome Discoverer can list a group's other members below the one that stands for it."""
    return "candidate" in cell.casefold() or cell.casefold() == "none"


_TESTS: dict[str, Callable[[str], bool]] = {
    **dict.fromkeys(
        (
            "Reverse",
            "Decoy",
            "Is decoy",
            "Contaminant",
            "Potential contaminant",
            "Is contaminant",
            "Only identified by site",
        ),
        _is_set,
    ),
    **dict.fromkeys(("Protein IDs", "Protein", "Protein.Group", "PG.ProteinGroups", "Accession"), is_tagged),
    "Master": _is_no_master,
}


def flag_columns(table: Table) -> dict[str, int]:
    """Those that the table has, for `Table.read`."""
    columns = {name: column for name in _TESTS if (column := table.find(name)) is not None}
    is_peaks = table.has("Protein Group", "Accession", "#Unique")
    return columns | ({_PEAKS_GROUP: table.require("Protein Group")} if is_peaks else {})


def is_flagged(frame: pd.DataFrame) -> Array:
    """For rows that were read with `flag_columns`."""
    flagged = np.zeros(len(frame), bool)
    if _PEAKS_GROUP in frame:
        flagged |= frame[_PEAKS_GROUP].duplicated().to_numpy()
    for name in _TESTS.keys() & set(frame):
        flagged |= where(frame[name], _TESTS[name])
    return flagged
