"""Writes files whole or not at all."""

import math
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import FORMULA_START
from tapmine.errors import InputError
from tapmine.formats.exports import EXPORTS

_MEMBERS_AT_ONCE = 1 << 20


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A place to write a file or folder. It takes the name `path` only if all goes well."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # such as /dev/stdout
        yield path
        return
    path = path.resolve()
    partial = path.with_name(f".partial-{uuid.uuid4().hex[:8]}-{path.name[-100:]}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}.") from error
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        elif partial.exists():
            partial.unlink()


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """With an apostrophe before each text cell that a spreadsheet would run as a formula."""
    guarded = {}
    for name in frame.select_dtypes(["str", "object"]):
        risky = frame[name].astype("str").str.match(FORMULA_START, na=False)
        if risky.any():
            guarded[name] = frame[name].mask(risky, "'" + frame[name].astype("str"))
    return frame.assign(**guarded)


def write_tables(frames: Iterable[pd.DataFrame], path: Path) -> None:
    """Tab-separated, under one header, with numbers to ten significant digits."""
    with whole(path) as partial:
        for index, frame in enumerate(frames):
            mode = "a" if index else "w"
            frame.to_csv(
                partial,
                sep="\t",
                index=False,
                header=not index,
                mode=mode,
                float_format="%.10g",
                lineterminator="\n",
            )


def write_table(frame: pd.DataFrame, path: Path) -> None:
    write_tables([as_text(frame)], path)


def write_sets(sets: Itemsets, path: str | os.PathLike[str]) -> None:
    """GMT or GraphML if the name ends so; otherwise the table of `Itemsets.to_frame`, a part at a time."""
    if export := EXPORTS.get(Path(path).suffix.lower()):
        with whole(Path(path)) as partial:
            return export(sets, partial)
    parts = np.array_split(
        np.arange(len(sets)), min(1 + len(sets.members) // _MEMBERS_AT_ONCE, len(sets) or 1)
    )
    write_tables((_for_file(sets.take(part).to_frame()) for part in parts), Path(path))


def _for_file(frame: pd.DataFrame) -> pd.DataFrame:
    if "log10_expectation" in frame:  # text has room for expectations that a float has not
        logs = frame.pop("log10_expectation")
        frame["expectation"] = [
            f"{value:.10g}" if log > -300 else f"{10 ** (log % 1):.10g}e{math.floor(log)}"
            for value, log in zip(frame["expectation"], logs, strict=True)
        ]
    return as_text(frame)
