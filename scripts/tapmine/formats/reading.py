"""Recognises a file of purifications and reads it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tapmine.errors import InputError, examples
from tapmine.formats.expression import read_expression
from tapmine.formats.long_table import is_long_table, read_long_table
from tapmine.formats.matrix import is_matrix
from tapmine.formats.options import ReadOptions
from tapmine.formats.rows import read_rows
from tapmine.formats.source import DELIMITERS, Source, read_bytes
from tapmine.formats.stored import load_purifications
from tapmine.formats.table import Table, candidate_tables
from tapmine.purifications import Purifications
from tapmine.settings import check_settings


class Format(NamedTuple):
    recognises: Callable[[Table, ReadOptions], bool]  # given a line that might be the header
    read: Callable[[Table, ReadOptions], Purifications]


TABLE_FORMATS = {
    "long": Format(is_long_table, read_long_table),
    "expression": Format(is_matrix, read_expression),
}
LIST_FORMATS = ("rows", "fimi")


def read_purifications(
    path: str | os.PathLike[str], format: str | None = None, **settings: Any
) -> Purifications:
    """Read a file, gzipped or not. The keywords are the fields of `ReadOptions`."""
    check_settings(ReadOptions, settings)
    if format is not None and format not in (*TABLE_FORMATS, *LIST_FORMATS):
        raise InputError(
            f"format must be one of {', '.join((*LIST_FORMATS, *TABLE_FORMATS))}, not {format!r}."
        )
    path, options = Path(path), ReadOptions(format, **settings)
    if path.suffix == ".npz":
        return load_purifications(path)
    data = _read_source(Source.from_bytes(str(path), read_bytes(path)), options)
    if not len(data.members):
        raise InputError(f"{path}: there are no purifications in this file.")
    return data


def _read_source(source: Source, options: ReadOptions) -> Purifications:
    if options.format in LIST_FORMATS:
        return read_rows(source, options)
    names = [options.format] if options.format else TABLE_FORMATS
    for table in candidate_tables(source, DELIMITERS.get(options.delimiter or "")):
        for name in names:
            if TABLE_FORMATS[name].recognises(table, options):
                return TABLE_FORMATS[name].read(table, options).noting(f"{source.name} was read as {name}.")
    columns = [value for name, value in vars(options).items() if name.endswith("_column") and value]
    if options.format or columns:
        line, text = next(source.lines(), (1, ""))
        wanted = f"with {examples(columns)}" if columns else f"of the format {options.format}"
        raise source.error(f"no header {wanted} was found. The file starts: {text[:200]}", line)
    return read_rows(source, options)
