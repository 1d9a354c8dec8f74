"""Writes tables and sets in the format that the file's name asks for."""

import gzip
import math
import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import FORMULA_START
from tapmine.errors import InputError
from tapmine.formats.exports import EXPORTS
from tapmine.formats.source import cell_text
from tapmine.formats.workbook import write_workbook
from tapmine.runtime.outputs import whole

Table: TypeAlias = pd.DataFrame | Itemsets
_DELIMITERS = {".csv": ","} | dict.fromkeys((".tsv", ".txt", ".tab", ".dat", ".out", ""), "\t")
_PACKINGS = (".gz", ".zip")
_MEMBERS_AT_ONCE = 1 << 20


def format_of(path: Path, of_sets: bool) -> tuple[str, str]:
    """The endings that give the format and the packing. Any that cannot be honoured is refused."""
    packing = path.suffix.lower() if path.suffix.lower() in _PACKINGS else ""
    ending = (path.with_suffix("") if packing else path).suffix.lower()
    if re.fullmatch(r"\.\d+", ending):  # as in fdr0.05
        ending = ""
    texts = [*_DELIMITERS, *(EXPORTS if of_sets else ())]
    if ending not in texts and (ending, packing) != (".xlsx", ""):
        raise InputError(
            f"{path}: this result cannot be written as {ending}{packing}. End the name in .xlsx, "
            f"or in one of {' '.join(filter(None, texts))}, which {' or '.join(_PACKINGS)} may follow."
        )
    return ending, packing


def write_table(table: Table | Mapping[str, Table], path: Path, exact: bool = False) -> None:
    """Write a table, or several named ones. A workbook has a sheet for each; any other file holds the first.

    Numbers get ten significant digits, or if `exact` as many as it takes to read them back the same.
    """
    tables = (
        table if isinstance(table, Mapping) else {"Sets" if isinstance(table, Itemsets) else "Table": table}
    )
    first = next(iter(tables.values()))
    ending, packing = format_of(path, isinstance(first, Itemsets))
    if ending == ".xlsx":
        return write_workbook(tables, path)
    with whole(path) as partial, _packed(partial, packing, path.stem) as file:
        if ending in EXPORTS:
            EXPORTS[ending](first, file)
        else:
            _write_text(
                _in_parts(first) if isinstance(first, Itemsets) else [first], _DELIMITERS[ending], file, exact
            )


def write_sets(sets: Itemsets, path: str | os.PathLike[str]) -> None:
    """Write the table of `Itemsets.to_frame` as .tsv, .csv or .xlsx, or the sets as .gmt or .graphml.

    A further .gz or .zip packs the file.
    """
    write_table(sets, Path(path))


@contextmanager
def _packed(path: Path, packing: str, member: str) -> Iterator[Any]:
    """A file to write bytes to. It holds no date, so that reruns give the same bytes."""
    with path.open("wb") as file:
        if packing == ".gz":
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as stream:
                yield stream
        elif packing == ".zip":
            entry = zipfile.ZipInfo(member)
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            with zipfile.ZipFile(file, "w") as archive, archive.open(entry, "w", force_zip64=True) as inner:
                yield inner
        else:
            yield file


def _write_text(frames: Iterable[pd.DataFrame], delimiter: str, file: IO[bytes], exact: bool) -> None:
    """Under one header."""
    for index, frame in enumerate(frames):
        header = False if index else _guarded(pd.Series(frame.columns, dtype="str")).tolist()
        texts = frame.select_dtypes(["str", "object", "category"])
        frame.assign(**{name: _guarded(texts[name]) for name in texts}).to_csv(
            file,
            sep=delimiter,
            index=False,
            header=header,
            mode="wb",
            float_format=cell_text if exact else "%.10g",
            lineterminator="\n",
        )


def _guarded(cells: pd.Series) -> pd.Series:
    """With an apostrophe before each text that a spreadsheet would run as a formula."""
    texts = cells.astype("str")
    risky = texts.str.match(FORMULA_START, na=False)
    return texts.mask(risky, "'" + texts) if risky.any() else cells


def _in_parts(sets: Itemsets) -> Iterator[pd.DataFrame]:
    """The table of the sets, in parts that take little memory."""
    step = max(1, len(sets) * _MEMBERS_AT_ONCE // max(1, len(sets.members)))
    for start in range(0, max(1, len(sets)), step):
        frame = sets.take(slice(start, start + step)).to_frame()
        if "log10_expectation" in frame:  # text has room for expectations that a float has not
            logs = frame.pop("log10_expectation")
            frame["expectation"] = [
                f"{value:.10g}" if log > -300 else f"{10 ** (log % 1):.10g}e{math.floor(log)}"
                for value, log in zip(frame["expectation"], logs, strict=True)
            ]
        yield frame
