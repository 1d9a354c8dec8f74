"""Writes tables as the sheets of an Excel workbook."""

import io
import math
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy import xlsxwriter

from tapmine.data.itemsets import Itemsets
from tapmine.errors import LimitError
from tapmine.runtime.outputs import whole

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767  # Excel's; the header takes one more row


def write_workbook(tables: Mapping[str, pd.DataFrame | Itemsets], path: Path) -> None:
    """Numbers are numbers, and text stays text: no name becomes a formula, a link or a date."""
    frames = {name: _fitting(table, path) for name, table in tables.items()}
    with whole(path) as partial:
        content = io.BytesIO()
        book = xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": partial.parent})
        book.set_properties({"created": datetime(1980, 1, 1)})  # so that reruns give the same bytes
        for name, frame in frames.items():
            _fill(book.add_worksheet(name), frame, book.add_format({"bold": True}))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError behind it
        partial.write_bytes(content.getbuffer())


def _fitting(table: pd.DataFrame | Itemsets, path: Path) -> pd.DataFrame:
    def check(count: int, limit: int, unit: str) -> None:
        if count > limit:
            raise LimitError(
                f"{path}: {count:,} {unit} are past Excel's limit of {limit:,}. Write .tsv or .csv."
            )

    check(len(table), MAX_ROWS, "rows")
    frame = table.to_frame() if isinstance(table, Itemsets) else table
    check(len(frame.columns), MAX_COLUMNS, "columns")
    texts = frame.select_dtypes(exclude=["number", "bool"]).to_numpy().flat
    check(max((len(str(text)) for text in texts), default=0), MAX_CHARACTERS, "characters in one cell")
    return frame


def _fill(sheet: Any, frame: pd.DataFrame, bold: Any) -> None:
    sheet.add_write_handler(str, _write_text)
    sheet.add_write_handler(float, _write_float)
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(frame.columns) - 1, 16)
    sheet.write_row(0, 0, frame.columns, bold)
    for row, values in enumerate(frame.astype(object).where(frame.notna(), None).itertuples(False, None), 1):
        sheet.write_row(row, 0, values)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> int:
    if text.startswith("<r>"):  # in one piece, XlsxWriter would take it for its own markup
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text, style) if text else 0


def _write_float(sheet: Any, row: int, column: int, value: float, style: Any = None) -> int:
    """Excel has no infinity."""
    write, cell = (sheet.write_string, str(value)) if math.isinf(value) else (sheet.write_number, value)
    return write(row, column, cell, style)
