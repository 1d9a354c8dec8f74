"""The table below a header line."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
lazy import pandas as pd

from tapmine.data.names import plain_text
from tapmine.errors import LimitError, examples
from tapmine.formats.numbers import are_numbers, parse_numbers, unclear_thousands
from tapmine.formats.source import DELIMITERS, FrameSource, Source, cell_text, header_key
from tapmine.formats.tags import is_total
from tapmine.runtime.arrays import Array

MAX_CELLS = 200_000_000
_FIRST_ROWS = 40
_OPEN_QUOTE = re.compile(rb'"(?<![^\t\n]")(?:[^"\n]|"")*+\n')  # starts a cell, and is not closed in its line
_COMMENT = re.compile(r"(?m)^#(!\{| [^\W\d]).*")  # or one of Perseus's rows of annotations
SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|N/D|[^\s#]+[!?])")


@dataclass(frozen=True)
class Table:
    source: Source
    delimiter: str
    header_line: int  # the line before the data
    header: Sequence[str]
    quoted: bool = True  # otherwise a quote is a character like any other

    @cached_property
    def keys(self) -> list[str]:
        return [header_key(cell) for cell in self.header]

    @cached_property
    def first_rows(self) -> list[list[str]]:
        below = [line for number, line in self.source.head if self.header_line < number < self._end]
        rows = [line for line in below if not _COMMENT.match(line)][:_FIRST_ROWS]
        return [self.source.split(line, self.delimiter) for line in rows]

    @cached_property
    def footer(self) -> list[tuple[int, str]]:
        """The last lines, if they are totals or remarks. They are no part of the table."""
        below = [(number, line) for number, line in self.source.tail if number > self.header_line]
        return list(takewhile(lambda numbered: self._is_footer(numbered[1]), reversed(below)))[::-1]

    @property
    def notes(self) -> list[str]:
        return [f"Line {number} was taken for a footer: {line.strip()[:60]}" for number, line in self.footer]

    @property
    def _end(self) -> float:
        return self.footer[0][0] if self.footer else math.inf

    def _is_footer(self, line: str) -> bool:
        """A word for totals with only numbers, or a sentence alone in its row, such as Scaffold's END OF FILE."""
        first, *others = list(filter(None, self.source.split(line, self.delimiter))) or [""]
        if others:
            return is_total(first) and are_numbers(others)
        return is_total(first) or (len(self.header) > 1 and bool(re.search(r": | \S+ |^```", first)))

    def first_cells(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.first_rows]

    def holds_numbers(self, column: int) -> bool:
        """Whether most of the column's first cells are numbers or empty."""
        cells = self.first_cells(column)
        return 2 * int(parse_numbers(np.array(cells, object))[1].sum()) < len(cells)

    def with_corner(self) -> Table:
        """R leaves the header's cell above the names of the rows out."""
        is_short = max(map(filled_width, self.first_rows), default=0) == filled_width(self.header) + 1
        is_even = len(set(map(len, self.first_rows))) == 1
        return replace(self, header=["", *self.header]) if is_short and is_even else self

    def find(self, *names: str) -> int | None:
        """The column of the first of these names that the header has."""
        return next((self.keys.index(key) for key in map(header_key, names) if key in self.keys), None)

    def has(self, *names: str) -> bool:
        return all(self.find(name) is not None for name in names)

    def require(self, *names: str) -> int:
        column = self.find(*names)
        if column is None:
            cause = f"there is no column '{names[0]}'. The columns are: {examples(self.header, 30)}."
            raise self.source.error(cause, self.header_line)
        if self.keys.count(self.keys[column]) > 1:
            raise self.source.error(f"two columns are named '{self.header[column]}'.", self.header_line)
        return column

    def read(self, columns: Mapping[str, int], raw: Mapping[Any, int] | None = None) -> pd.DataFrame:
        """These columns as categories of stripped text, indexed by line. Rows where all are blank are left out.

        The `raw` columns follow as they stand, for `numbers`.
        """
        raw = raw or {}
        cells = self._cells(list(dict.fromkeys([*columns.values(), *raw.values()])))
        cells = cells[cells.index < self._end] if self.footer else cells
        frame = pd.DataFrame(
            {name: _stripped(cells[column]) for name, column in columns.items()}, cells.index
        )
        # Files that were pasted together repeat the header.
        repeated = np.logical_and.reduce(
            [frame[name] == self.header[index] for name, index in columns.items()]
        )
        filled = (frame != "").any(axis=1)
        if raw:
            others = cells[list(raw.values())].set_axis(list(raw), axis=1)
            filled[~filled] = is_filled(others[~filled]).any(axis=1)
            frame = pd.concat([frame, others], axis=1)
        return frame[filled & ~(repeated & any(self.header[index] for index in columns.values()))]

    def check_names(self, names: pd.Series, role: str) -> None:
        """Refuses what a spreadsheet or a stray quote has left in place of a name."""
        for name in names.unique():
            if name[:1] == '"' or (name[:1] == "#" and SPREADSHEET_ERROR.fullmatch(name)):
                cause = "a stray quote" if name[0] == '"' else "a spreadsheet's error"
                raise self.source.error(
                    f"the {role} '{name}' is {cause}, not a name.", (names == name).idxmax()
                )

    def _cells(self, wanted: list[int]) -> pd.DataFrame:
        """These columns as they stand, indexed by line and by position."""
        source = self.source
        is_plain = (self.header_line, self.delimiter) == (1, "\t") and not any(
            _COMMENT.match(line) for _, line in source.head[1:]
        )
        if isinstance(source, FrameSource) and source.has_header and is_plain:
            columns = {column: _as_cells(source.frame.iloc[:, column]) for column in wanted}
            return pd.DataFrame(columns).set_axis(np.arange(len(source.frame)) + 2)
        content = self._body()
        octets = np.frombuffer(content, np.uint8)
        ends = np.flatnonzero(octets == ord("\n"))
        widths = np.diff(np.searchsorted(np.flatnonzero(octets == ord(self.delimiter)), ends), prepend=0) + 1
        shift, named = int(self._has_row_numbers()), filled_width(self.header)
        width = max(len(self.header) + shift, int(widths.max()))
        used = sorted({column + shift for column in wanted} | set(range(named + shift, width)))
        if len(used) * len(ends) > MAX_CELLS:
            raise LimitError(f"{source.name}: the table is past the limit of {MAX_CELLS:,} cells.")
        # Where every line is a whole row, no cell spans lines, and a quote that seems to open one is stray.
        is_whole = self.delimiter == "\t" and (widths[np.diff(ends, prepend=-1) > 1] >= named).all()
        frame = self._parse(content, width, used, len(ends), may_unquote=bool(is_whole))
        frame.columns = np.array(used) - shift
        for column in frame.columns[frame.columns >= named]:
            if (filled := (_stripped(frame[column]) != "") & (frame.index < self._end)).any():
                cause = (
                    f"the row has more cells than the header's {named}. Quote names that hold the delimiter."
                )
                raise source.error(cause, frame.index[filled.argmax()])
        return frame[wanted]

    def _body(self) -> bytes:
        """The lines below the header, with comments left blank."""
        text = "".join(self.source.text.split("\n", self.header_line)[self.header_line :])
        text = _COMMENT.sub("", text) if text.startswith("#") or "\n#" in text else text
        if text.endswith("\n\n") or not text.endswith("\n"):  # each copy of a large text takes time
            text = text.rstrip("\n") + "\n"
        content = text.encode(errors="replace")
        return re.sub(rb"(?m)^ +", b"", content.replace(b"\t", b" ")) if self.delimiter == " " else content

    def _parse(
        self, content: bytes, width: int, used: list[int], lines: int, may_unquote: bool
    ) -> pd.DataFrame:
        quoted = self.quoted and not (may_unquote and b'"' in content and _OPEN_QUOTE.search(content))
        try:
            frame = pd.read_csv(
                io.BytesIO(self.delimiter.join(map(str, range(width))).encode() + b"\n" + content),
                sep=self.delimiter,
                usecols=used,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                index_col=False,
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            )
        except pd.errors.ParserError as error:
            self._record_lines(content)
            raise self.source.error(f"the table is damaged ({str(error).strip()}).") from error
        starts = np.arange(lines) if len(frame) == lines else self._record_lines(content)[: len(frame)]
        return frame.set_axis(starts + self.header_line + 1)

    def _has_row_numbers(self) -> bool:
        """R writes them under no column name."""
        rows = self.first_rows
        numbers = {row[0] for row in rows if len(row) == len(self.header) + 1 and row[0].isdigit()}
        return self.header_line > 0 and 0 < len(rows) == len(numbers) and any(row[-1] for row in rows)

    def _record_lines(self, content: bytes) -> Array:
        """Where each row starts when cells hold line breaks. A stray quote, which swallows rows, is an error."""
        reader = csv.reader(
            io.StringIO(content.decode()), delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        starts = [0]
        try:
            starts.extend(reader.line_num for _ in reader)
        except csv.Error as error:
            line = self.header_line + starts[-1] + 1
            raise self.source.error("a quote opens a cell and is never closed.", line) from error
        return np.array(starts)

    def numbers(self, cells: pd.DataFrame | pd.Series, columns: Sequence[int], signed: bool = False) -> Array:
        """Cells of these columns as numbers, and NaN where they are empty."""
        texts = cells.to_numpy().reshape(len(cells), len(columns))
        if texts.dtype == float and not (np.isinf(texts) | ((texts < 0) & (not signed))).any():
            return texts.reshape(cells.shape)  # a DataFrame's numbers, which need no parsing
        if np.dtype(float) in np.atleast_1d(cells.dtypes):
            texts = _as_texts(pd.Series(texts.ravel())).reshape(texts.shape)
        texts = texts.astype(object)
        codes, distinct = pd.factorize(texts.ravel())
        values, wrong = parse_numbers(distinct)
        faults = {
            "is not a number" + ("" if signed else " of 0 or more"): wrong | ((values < 0) & (not signed)),
            "could have decimals or thousands. Save the table without thousands separators": unclear_thousands(
                distinct, self.delimiter
            ),
        }
        for fault, is_at_fault in faults.items():
            if is_at_fault.any():
                row, column = divmod(int(is_at_fault[codes].argmax()), len(columns))
                cause = f"'{texts[row, column]}' in column '{self.header[columns[column]]}' {fault}."
                raise self.source.error(cause, cells.index[row])
        return values[codes].reshape(cells.shape)

    def probabilities(self, cells: pd.Series, column: int) -> Array:
        values = self.numbers(cells, [column])
        if (values > 1).any():
            line = cells.index[(values > 1).argmax()]
            raise self.source.error(f"the confidence '{cells[line]}' is above 1.", line)
        return values


def candidate_tables(source: Source, delimiter: str | None = None) -> Iterator[Table]:
    """Each early line under each delimiter, taken as a header. A title does not fit the rows below it."""
    lines = source.head
    for index, (number, line) in enumerate(lines[:100]):
        if index >= 10 and not _may_be_late_header(line):
            continue
        below = [row for _, row in lines[index + 1 : index + 6]]
        for each in [delimiter] if delimiter else DELIMITERS.values():
            if delimiter or (each in line and _fits_rows(source, line, below, each)):
                yield Table(source, each, number, source.split(line, each))
        if not (delimiter or index or any(each in line for each in DELIMITERS.values())):
            yield Table(source, "\t", number, source.split(line, "\t"))  # one column


def _may_be_late_header(line: str) -> bool:
    """Below a long preamble, a header has a word and no number. That spares the lines of data a closer look."""
    return bool(re.search("[a-z]{3}|[A-Z]{5}", line[:200]) and not re.search(r"[\t,;][\d.]+([\t,;]|$)", line))


def _fits_rows(source: Source, header: str, rows: list[str], delimiter: str) -> bool:
    """Whether a third of the rows are split like the header. Any prose has spaces, so there the widths must agree."""
    if delimiter != " ":
        fitting = sum(delimiter in row for row in rows)
        return 3 * fitting >= len(rows)
    cells = source.split(header, " ")
    is_padding = any(cell.endswith(tuple(DELIMITERS.values())) for cell in cells[:-1])  # as in "a, b"
    if "\t" in header or is_padding:
        return False
    fitting = sum(len(source.split(row, " ")) - len(cells) in (0, 1) for row in rows if "\t" not in row)
    return 3 * fitting >= len(rows)


def headerless_tables(source: Source, header: Sequence[str]) -> Iterator[Table]:
    """The file under this header, with each delimiter that gives its rows just so many cells. A title is passed over."""
    lines = source.head[:_FIRST_ROWS]
    for delimiter in DELIMITERS.values():
        widths = [filled_width(source.split(line, delimiter)) for _, line in lines]
        titles = next((index for index, width in enumerate(widths[:4]) if width == len(header)), 0)
        if not all(" " in line or line.startswith(("#", "sep=", "```")) for _, line in lines[:titles]):
            titles = 0
        rows = widths[titles:]  # some may lack their last cell
        if rows and max(rows) == len(header) and 2 * rows.count(len(header)) > len(rows):
            yield Table(source, delimiter, lines[titles][0] - 1, header)


def filled_width(cells: Sequence[str]) -> int:
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1]), 0)


def is_filled(cells: pd.DataFrame) -> pd.DataFrame:
    """For raw cells, which are text or a DataFrame's numbers."""
    return cells.notna() & (cells != "")


def _as_cells(values: pd.Series) -> pd.Series:
    if values.dtype == np.float64:
        return pd.Series(values.to_numpy())
    return pd.Series(_as_texts(values), dtype=object)


def _as_texts(values: pd.Series) -> Array:
    codes, distinct = pd.factorize(values)
    return np.array([*map(cell_text, distinct.tolist()), ""], object)[codes]


def _stripped(cells: pd.Series) -> pd.Categorical:
    codes, texts = pd.factorize(_as_texts(cells) if cells.dtype == float else cells)
    merged, texts = pd.factorize(
        np.array([text.strip() if text.isascii() else plain_text(text) for text in texts], object)
    )
    return pd.Categorical.from_codes(merged[codes], pd.Index(texts, dtype="str"))
