"""Tables and sets as delimited text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
lazy import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import FORMULA_START
from tapmine.formats.source import cell_text
from tapmine.runtime.arrays import run_bounds
lazy from tapmine.data.joining import Joiner
lazy from tapmine.data.kernels.joining import GUARDED, QUOTED

_IS_FORMULA = re.compile(FORMULA_START).match
_MAY_NEED_GUARD = re.compile(rf'^{FORMULA_START}|[",\t\r\n]').search
_ROWS_AT_ONCE = 1 << 16


def as_text(table: pd.DataFrame | Itemsets, delimiter: str, exact: bool) -> Iterator[bytes | memoryview]:
    """The header, then the rows in pieces that take little memory."""
    if not isinstance(table, Itemsets):
        return _of_frames([table], delimiter, exact)
    found = table.as_found()
    # A subclass may have a table of its own.
    is_plain = type(table).to_frame is Itemsets.to_frame and not found.member_columns
    if is_plain and all(values.dtype.kind in "iu" for values in found.columns.values()):
        return _of_counted_sets(table, delimiter)
    return _of_frames(table.map_parts(_frame_of), delimiter, exact)


def _line(cells: Sequence[str], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerow(cells)
    return text.getvalue()


def _header(names: Iterable[object], delimiter: str) -> bytes:
    return _line([f"'{name}" if _IS_FORMULA(name) else name for name in map(str, names)], delimiter).encode()


def _of_frames(frames: Iterable[pd.DataFrame], delimiter: str, exact: bool) -> Iterator[bytes]:
    for index, frame in enumerate(frames):
        if not index:
            yield _header(frame.columns, delimiter)
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            rows = frame.iloc[start : start + _ROWS_AT_ONCE]
            columns = [_cells(values, delimiter, exact) for _, values in rows.items()]
            if len(columns) == 1:  # or an empty cell would be a blank line
                columns = [[cell or '""' for cell in columns[0]]]
            yield "\n".join([*map(delimiter.join, zip(*columns, strict=True)), ""]).encode()


def _cells(values: pd.Series, delimiter: str, exact: bool) -> list[str]:
    """Each distinct value is made text once, which is several times faster than pandas's way."""
    if values.dtype.kind == "f":
        codes, distinct = (values + 0.0).factorize()  # so that no zero has a sign
        texts = list(map(cell_text if exact else "{:.10g}".format, distinct.tolist()))
    elif values.dtype.kind in "iub":
        codes, distinct = values.factorize()
        texts = list(map(str, distinct.tolist()))
    else:
        codes, distinct = values.astype("str").factorize()
        texts = [_guarded(text, delimiter) if _MAY_NEED_GUARD(text) else text for text in distinct.tolist()]
    return np.array([*texts, ""], object)[codes].tolist()


def _guarded(text: str, delimiter: str) -> str:
    """Quoted if need be, and with an apostrophe if a spreadsheet would run it as a formula."""
    return _line([f"'{text}" if _IS_FORMULA(text) else text], delimiter)[:-1]


def _frame_of(sets: Itemsets) -> pd.DataFrame:
    frame = sets.to_frame()
    if "log10_expectation" in frame:  # text has room for expectations that a float has not
        logs = frame.pop("log10_expectation")
        frame["expectation"] = [
            f"{value:.10g}" if log > -300 else f"{10 ** (log % 1):.10g}e{math.floor(log)}"
            for value, log in zip(frame["expectation"], logs, strict=True)
        ]
    return frame


def _of_counted_sets(sets: Itemsets, delimiter: str) -> Iterator[bytes | memoryview]:
    """Sets whose values are whole numbers come in millions, so a kernel writes them. Each name is judged once."""
    names = list(map(str, sets.proteins))
    marks = np.zeros(len(names), np.uint8)
    for code, name in enumerate(names):
        if name and not name.isalnum():
            is_quoted = _line([name], delimiter).startswith('"')
            marks[code] = QUOTED * is_quoted + GUARDED * bool(_IS_FORMULA(name))
            names[code] = name.replace('"', '""')
    yield _header(["members", "size", *sets.as_found().columns], delimiter)
    yield from sets.map_parts(partial(_lines_of, Joiner(names, marks), delimiter))


def _lines_of(joiner: Joiner, delimiter: str, sets: Itemsets) -> memoryview:
    """In sorted sets, long runs have the same values, which are made text once."""
    columns = [sets.sizes, *sets.columns.values()]
    runs = run_bounds(*columns)
    tail = f"{delimiter}%d" * len(columns) + "\n"
    tails = [tail % row for row in zip(*(values[runs[:-1]].tolist() for values in columns), strict=True)]
    return joiner.lines(sets.offsets, sets.members, runs, tails)
