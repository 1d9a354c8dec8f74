"""Files with no header: Gavin rows (the bait, then its preys), FIMI transactions (no bait), bait-prey pairs."""

import re
from itertools import dropwhile

import numpy as np
import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError, examples
from tapmine.formats.list_shapes import Sign, sign_of_long_table, sign_of_table
from tapmine.formats.lists import NameLists, find_delimiter, read_lists
from tapmine.formats.screens.format import MAX_OBSERVATIONS, Format, Input
from tapmine.formats.screens.observations import from_observations
from tapmine.formats.source import Source
from tapmine.formats.table import SPREADSHEET_ERROR

_PIECE = 2**24


def _read_rows(source: Source, file: Input) -> Purifications:
    lists = _lists(file)
    if not file.options.format:
        _refuse(sign_of_table(lists) or sign_of_long_table(lists), file)
    _check_names(source, lists)
    return Purifications.from_lists(lists.rows).noting(*lists.notes)


def _read_pairs(source: Source, file: Input) -> Purifications:
    lists = _lists(file)
    lists = lists._replace(rows=[[*row, ""][:2] for row in lists.rows])
    _check_names(source, lists)
    return from_observations(pd.DataFrame(lists.rows, columns=["bait", "protein"]), lists.notes)


def _find_fimi(file: Input) -> Source | None:
    """Below any titles, whole numbers and spaces."""
    lines = list(dropwhile(re.compile("[^\\W\\d]").search, (line for _, line in file.source.head)))
    is_fimi = lines and all(re.fullmatch(r"[\d ]+", line) for line in lines)
    return file.source if is_fimi or file.options.format else None


def _read_fimi(source: Source, file: Input) -> Purifications:
    """An empty line is an empty transaction."""
    lists = _lists(file)
    if not file.options.format:
        _refuse(sign_of_table(lists), file)
    filled = dict(zip(lists.lines, lists.rows, strict=True))
    lines = enumerate(source.text.removesuffix("\n").split("\n"), 1)
    rows = [filled.get(number, []) for number, line in lines if number in filled or not line.strip()]
    return Purifications.from_lists(rows, baits=False).noting(*lists.notes)


ROWS = Format(lambda file: file.source, _read_rows)
PAIRS = Format(lambda file: file.source if file.options.format else None, _read_pairs)
FIMI = Format(_find_fimi, _read_fimi)


def _lists(file: Input) -> NameLists:
    """The names are counted first, since each takes many times more memory as an object than as text."""
    text, limit = file.source.text, MAX_OBSERVATIONS
    if len(text) > 2 * limit:
        delimiter, names = file.delimiter or find_delimiter([line for _, line in file.source.head]), 0
        for start in range(0, len(text), _PIECE):
            octets = np.frombuffer(text[start : start + _PIECE + 1].encode(errors="replace"), np.uint8)
            is_gap = (octets == ord(delimiter)) | (octets == ord("\n"))
            if (names := names + int(np.count_nonzero(is_gap[1:] & ~is_gap[:-1]))) > limit:
                raise LimitError(
                    f"{file.source.name}: past the limit of {limit:,} observations. This file has no counts to "
                    "filter by: keep fewer lines, or fewer names on each."
                )
    return read_lists(file.source, file.delimiter)


def _check_names(source: Source, lists: NameLists) -> None:
    may_have_errors = "#" in source.text
    for line, row in zip(lists.lines, lists.rows, strict=True):
        if not row[0].strip(";"):
            raise source.error(
                "the first cell, which names the bait, is empty. For a matrix, set transactions.", line
            )
        if may_have_errors and (error := next(filter(SPREADSHEET_ERROR.fullmatch, row), None)):
            raise source.error(f"'{error}' is a spreadsheet's error, not a name.", line)


def _refuse(sign: Sign | None, file: Input) -> None:
    if sign is None:
        return
    chosen = [value for name, value in vars(file.options).items() if name.endswith("_column") and value]
    if unknown := [name for name in chosen if not any(table.has(name) for table in file.tables)]:
        remedy = (
            f"No line names the column {examples(unknown)}. The file starts: {file.source.head[0][1][:200]}"
        )
    elif file.sheet:
        remedy = (
            f"The sample sheet's runs ({examples(file.sheet.names.iloc[:, 0])}) name no column of numbers. "
            "If a column holds the runs, set run_column and prey_column."
        )
    else:
        remedy = (
            "For a table of proteins × runs, set samples to a sample sheet that names the runs' columns; for a plain "
            "matrix, set transactions. For a long table, name its columns with bait_column and prey_column, or set "
            "format to pairs if it has no header. For one purification a line, set format to rows."
        )
    raise file.source.error(f"{sign.cause}, but no known header was found. {remedy}", sign.line)
