"""Reads the workflow's own tables back."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from tapmine.data.names import plain_text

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
    "protein",
    "match",
    "new_members",
    "missing_members",
)


def read_table(path: Path) -> pd.DataFrame:
    text = dict.fromkeys(_TEXT_COLUMNS, plain_text)
    frame = pd.read_csv(path, sep="\t", converters=text, keep_default_na=False, na_values=[""])
    return frame.fillna(dict.fromkeys(_TEXT_COLUMNS, ""))


def read_tables(paths: Iterable[Path]) -> pd.DataFrame:
    return pd.concat(map(read_table, paths), ignore_index=True)
