"""The table below a header line."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from tapmine.data.names import plain_text
from tapmine.errors import LimitError, examples
from tapmine.formats.numbers import parse_numbers
from tapmine.formats.source import DELIMITERS, HEAD_LINES, Source, header_key
from tapmine.runtime.arrays import Array

MAX_CELLS = 200_000_000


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
        below = (line for number, line in self.source.lines() if number > self.header_line)
        return [self.source.split(line, self.delimiter) for line in islice(below, HEAD_LINES)]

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

    def read(self, columns: dict[str, int]) -> pd.DataFrame:
        """These columns, as categories of stripped text, indexed by line. Blank rows are left out."""
        cells = self.cells(list(columns.values()))
        frame = pd.DataFrame(
            {name: _stripped(cells[column]) for name, column in columns.items()}, cells.index
        )
        # Files that were pasted together repeat the header.
        repeated = np.logical_and.reduce(
            [frame[name] == self.header[index] for name, index in columns.items()]
        )
        return frame[(frame != "").any(axis=1) & ~repeated]

    def cells(self, wanted: Sequence[int]) -> pd.DataFrame:
        """These columns as they stand, indexed by line and by position."""
        body = self.source.text.split("\n", self.header_line)[self.header_line :]
        content = ("".join(body).rstrip("\n") + "\n").encode(errors="replace")
        if self.delimiter == " ":
            content = re.sub(rb"(?m)^ +", b"", content.replace(b"\t", b" "))
        octets = np.frombuffer(content, np.uint8)
        cuts = np.searchsorted(
            np.flatnonzero(octets == ord(self.delimiter)), np.flatnonzero(octets == ord("\n"))
        )
        shift = int(self._has_row_numbers())
        width = max(len(self.header) + shift, int(np.diff(cuts, prepend=0).max()) + 1)
        named = filled_width(self.header)
        used = sorted({column + shift for column in wanted} | set(range(named + shift, width)))
        if len(used) * len(cuts) > MAX_CELLS:
            raise LimitError(f"{self.source.name}: the table is past the limit of {MAX_CELLS:,} cells.")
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
                quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            )
        except pd.errors.ParserError as error:
            self._record_lines(content)
            raise self.source.error(f"the table is damaged ({str(error).strip()}).") from error
        lines = (
            np.arange(len(frame)) if len(frame) == len(cuts) else self._record_lines(content)[: len(frame)]
        )
        frame.index, frame.columns = lines + self.header_line + 1, np.array(used) - shift
        for column in frame.columns[frame.columns >= named]:
            if (filled := np.asarray(_stripped(frame[column]) != "")).any():
                cause = (
                    f"the row has more cells than the header's {named}. Quote names that hold the delimiter."
                )
                raise self.source.error(cause, frame.index[filled.argmax()])
        return frame[list(dict.fromkeys(wanted))]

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
        texts = cells.to_numpy(object).reshape(len(cells), len(columns))
        codes, distinct = pd.factorize(texts.ravel())
        values, wrong = parse_numbers(distinct)
        wrong |= (values < 0) & (not signed)
        if wrong.any():
            row, column = divmod(int(wrong[codes].argmax()), len(columns))
            cause = f"'{texts[row, column]}' in column '{self.header[columns[column]]}' is not a number"
            raise self.source.error(cause + ("." if signed else " of 0 or more."), cells.index[row])
        return values[codes].reshape(cells.shape)

    def probabilities(self, cells: pd.Series, column: int) -> Array:
        values = self.numbers(cells, [column])
        if (values > 1).any():
            line = cells.index[(values > 1).argmax()]
            raise self.source.error(f"the confidence '{cells[line]}' is above 1.", line)
        return values


def candidate_tables(source: Source, delimiter: str | None = None) -> Iterator[Table]:
    """Each early line under each delimiter, taken as a header. A title does not fit the rows below it."""
    lines = list(islice(source.lines(), HEAD_LINES + 5))
    for index, (number, line) in enumerate(lines[:HEAD_LINES]):
        below = [row for _, row in lines[index + 1 : index + 6]]
        for each in [delimiter] if delimiter else DELIMITERS.values():
            if delimiter or _fits_rows(source, line, below, each):
                yield Table(source, each, number, source.split(line, each))


def _fits_rows(source: Source, header: str, rows: list[str], delimiter: str) -> bool:
    """Whether a third of the rows are split like the header. Any prose has spaces, so there the widths must agree."""
    if delimiter != " ":
        fitting = sum(delimiter in row for row in rows)
        return 3 * fitting >= len(rows) or len(source.split(header, delimiter)) == 1
    if "\t" in header:
        return False
    width = len(source.split(header, " "))
    fitting = sum(len(source.split(row, " ")) - width in (0, 1) for row in rows if "\t" not in row)
    return 3 * fitting >= len(rows)


def headerless_tables(source: Source, header: Sequence[str]) -> Iterator[Table]:
    """The file under this header, with each delimiter that gives its rows just so many cells. A title is passed over."""
    lines = list(islice(source.lines(), HEAD_LINES))
    for delimiter in DELIMITERS.values():
        widths = [filled_width(source.split(line, delimiter)) for _, line in lines]
        titles = next((index for index, width in enumerate(widths[:4]) if width == len(header)), 0)
        is_title = all(" " in line or line.startswith(("#", "sep=")) for _, line in lines[:titles])
        if is_title and set(widths[titles:]) == {len(header)}:
            yield Table(source, delimiter, lines[titles][0] - 1, header)


def filled_width(cells: Sequence[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _stripped(cells: pd.Series) -> pd.Categorical:
    codes, texts = pd.factorize(cells)
    merged, texts = pd.factorize(
        np.array([text.strip() if text.isascii() else plain_text(text) for text in texts], object)
    )
    return pd.Categorical.from_codes(merged[codes], pd.Index(texts, dtype="str"))
