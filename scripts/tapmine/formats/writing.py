"""Writes tables and sets in the format that the file's name asks for."""

import gzip
import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

lazy import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.errors import InputError
from tapmine.formats.delimited import as_text
from tapmine.formats.exports import EXPORTS
from tapmine.formats.workbook import write_workbook
from tapmine.runtime.outputs import whole

type Table = pd.DataFrame | Itemsets
_DELIMITERS = {".csv": ","} | dict.fromkeys((".tsv", ".txt", ".tab", ".dat", ".out", ""), "\t")
_PACKINGS = (".gz", ".zip")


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
            file.writelines(as_text(first, _DELIMITERS[ending], exact))


def write_sets(sets: Itemsets, path: str | os.PathLike[str]) -> None:
    """Write the table of `Itemsets.to_frame` as .tsv, .csv or .xlsx, or the sets as .gmt or .graphml.

    Parameters
    ----------
    sets : Itemsets
    path : path
        Its ending gives the format. A further .gz or .zip packs the file.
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
