"""Files with no header: Gavin rows (the bait, then its preys), FIMI transactions (no bait), bait-prey pairs."""

import re
from itertools import dropwhile

import numpy as np
lazy import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError, examples
from tapmine.formats.list_shapes import Sign, sign_of_long_table, sign_of_table
from tapmine.formats.lists import NameLists, find_delimiter, read_lists
from tapmine.formats.screens.format import MAX_OBSERVATIONS, Format, Input
from tapmine.formats.screens.observations import from_observations
from tapmine.formats.source import Source
from tapmine.formats.table import SPREADSHEET_ERROR
from tapmine.runtime.arrays import offsets_of

_PIECE = 2**24


def _read_rows(source: Source, file: Input) -> Purifications:
    lists = _lists(file)
    if not file.options.format:
        _refuse(sign_of_table(lists) or sign_of_long_table(lists), file)
    _check_names(source, lists)
    return Purifications.from_names(offsets_of(lists.rows.sizes), lists.rows.as_names()).noting(*lists.notes)


def _read_pairs(source: Source, file: Input) -> Purifications:
    lists = _lists(file)
    lists = lists._replace(rows=lists.rows.columns(0, 2))
    _check_names(source, lists)
    pairs = pd.DataFrame([[*row, ""][:2] for row in lists.rows], columns=["bait", "protein"])
    return from_observations(pairs, lists.notes)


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
    sizes = np.insert(lists.rows.sizes, np.searchsorted(lists.lines, lists.empty_lines), 0)
    return Purifications.from_names(offsets_of(sizes), lists.rows.as_names(), baits=False).noting(
        *lists.notes
    )


ROWS = Format(lambda file: file.source, _read_rows)
PAIRS = Format(lambda file: file.source if file.options.format else None, _read_pairs)
FIMI = Format(_find_fimi, _read_fimi)


def _lists(file: Input) -> NameLists:
    """The names are counted first, since each takes several times more memory once it is read."""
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
    rows, texts = lists.rows, lists.rows.texts.tolist()
    errors = set(filter(SPREADSHEET_ERROR.fullmatch, texts if "#" in source.text else ()))
    no_bait = rows.columns(0, 1).first_with({text for text in texts if not text.strip(";")})
    if errors and (index := rows.first_with(errors)) < no_bait:
        error = next(cell for cell in rows[index] if cell in errors)
        raise source.error(f"'{error}' is a spreadsheet's error, not a name.", lists.lines[index])
    if no_bait < len(rows):
        cause = "the first cell, which names the bait, is empty. For a matrix, set transactions."
        raise source.error(cause, lists.lines[no_bait])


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
