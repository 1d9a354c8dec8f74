"""Tables and sets as delimited text."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import FORMULA_START
from tapmine.formats.source import cell_text
from tapmine.runtime.arrays import Array, run_bounds
from tapmine.runtime.lazy import pd

if TYPE_CHECKING:
    from tapmine.data.joining import Joiner

_IS_FORMULA = re.compile(FORMULA_START).match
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
        texts = frame.select_dtypes(["str", "object", "category"])
        frame = frame.assign(**{name: _guarded(texts[name]) for name in texts})
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            rows = frame.iloc[start : start + _ROWS_AT_ONCE]
            rows = rows.assign(**{name: _digits(rows[name], exact) for name in rows.select_dtypes("float")})
            yield rows.to_csv(sep=delimiter, index=False, header=False, lineterminator="\n").encode()


def _digits(numbers: pd.Series, exact: bool) -> Array:
    """Each distinct number is formatted once, which is several times faster than pandas's way."""
    codes, distinct = (numbers + 0.0).factorize()  # so that no zero has a sign
    return np.array([*map(cell_text if exact else "{:.10g}".format, distinct.tolist()), ""], object)[codes]


def _guarded(cells: pd.Series) -> pd.Series:
    """With an apostrophe before each text that a spreadsheet would run as a formula."""
    texts = cells.astype("str")
    risky = [text for text in texts.dropna().unique().tolist() if _IS_FORMULA(text)]
    return texts.mask(texts.isin(risky), "'" + texts) if risky else cells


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
    from tapmine.data.joining import Joiner
    from tapmine.data.kernels.joining import GUARDED, QUOTED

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
