"""Reads the workflow's own tables back."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from tapmine.data.complexes import Complexes
from tapmine.data.names import plain_text
from tapmine.data.pairs import ScoredPairs
from tapmine.runtime.arrays import offsets_of

_TEXT_COLUMNS = (
    "reference",
    "method",
    "file",
    "curve",
    "mark",
    "status",
    "members",
    "confidence",
    "condition",
    "bait",
    "protein",
    "protein_a",
    "protein_b",
    "by_run",
    "match",
    "new_members",
    "missing_members",
)


def read_table(path: Path) -> pd.DataFrame:
    text = dict.fromkeys(_TEXT_COLUMNS, plain_text)
    frame = pd.read_csv(path, sep="\t", converters=text, keep_default_na=False, na_values=[""])
    blank = [name for name in _TEXT_COLUMNS if name in frame and frame[name].isna().all()]  # read as numbers
    return frame.astype(dict.fromkeys(blank, str)).fillna(dict.fromkeys(_TEXT_COLUMNS, ""))


def read_tables(paths: Iterable[Path]) -> pd.DataFrame:
    return pd.concat(map(read_table, paths), ignore_index=True)


def read_complexes(table: Path, members: Path, pairs: Path) -> Complexes:
    """From the three tables that `predict` wrote."""
    rows, cells, ties = read_table(table), read_table(members), read_table(pairs)
    cells = cells.sort_values(["complex", "protein"])
    names = [cells["protein"], ties.pop("protein_a"), ties.pop("protein_b")]
    codes, proteins = pd.factorize(np.concatenate([each.to_numpy(object) for each in names]), sort=True)
    codes, first, second = np.split(codes, [len(cells), len(cells) + len(ties)])
    shown = cells.columns.drop(["complex", "protein", "condition", "probability", "complexes"], "ignore")
    return Complexes(
        proteins,
        offsets_of(rows["size"].to_numpy(int)),
        codes,
        {name: rows[name].to_numpy() for name in rows.columns.drop(["members", "size", "confidence"])},
        "score",
        {"confidence": cells["probability"].to_numpy(float)},
        {name: cells[name].to_numpy() for name in shown},
        ScoredPairs(proteins, first, second, {name: ties[name].to_numpy() for name in ties}),
    )
