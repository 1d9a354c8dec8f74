"""A file as text, and the table in it, whichever way it was saved."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from tapmine.errors import InputError, LimitError, examples

MAX_BYTES = 2**30
HEAD_LINES = 40  # a header is looked for among this many lines that are not blank
DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}


def header_key(cell: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked."""
    try:
        with path.open("rb") as file:
            stream = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
            pieces = list(islice(iter(lambda: stream.read(MAX_BYTES // 64), b""), 65))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    if len(pieces) > 64:
        raise LimitError(
            f"{path}: past the limit of {MAX_BYTES >> 30} GB. Remove columns that are not needed."
        )
    return b"".join(pieces)


@dataclass(frozen=True)
class Source:
    name: str
    text: str  # with \n line ends

    @classmethod
    def from_bytes(cls, name: str, content: bytes) -> "Source":
        text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        source = cls(name, text.replace("\r\n", "\n").replace("\r", "\n"))
        if "\0" in text:
            raise source.error("this is not a text table. Save it as CSV or tab-separated text, in UTF-8.")
        return source

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold more than delimiters, with their numbers."""
        for number, line in enumerate(re.finditer("^.*$", self.text, re.MULTILINE), 1):
            if line[0].strip(' \t,;"\xa0'):
                yield number, line[0]

    def split(self, line: str, delimiter: str, number: int | None = None) -> list[str]:
        """One line's cells, stripped. Given its number, a stray quote is an error."""
        if '"' not in line:
            return line.split() if delimiter == " " else [cell.strip() for cell in line.split(delimiter)]
        line = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', line)
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=bool(number)))
        except csv.Error as error:
            raise self.error(f"a quoted cell is damaged ({error}).", number) from error
        return [cell.strip() for cell in cells]

    def candidate_tables(self, delimiter: str | None) -> Iterator["Table"]:
        """Each early line under each delimiter, taken as a header."""
        for number, line in islice(self.lines(), HEAD_LINES):
            for each in [delimiter] if delimiter else DELIMITERS.values():
                yield Table(self, each, number, self.split(line, each))


@dataclass(frozen=True)
class Table:
    source: Source
    delimiter: str
    header_line: int  # 0 if there is none
    header: Sequence[str]

    @cached_property
    def keys(self) -> list[str]:
        return [header_key(cell) for cell in self.header]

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
        frame = self._parse(set(columns.values()))
        width = max((index + 1 for index, cell in enumerate(self.header) if cell), default=0)
        beyond = (frame[[column for column in frame if column >= width]] != "").any(axis=1)
        if beyond.any():
            cause = f"the row has more cells than the header's {width}. Quote names that hold the delimiter."
            raise self.source.error(cause, beyond.idxmax())
        frame = pd.DataFrame({name: frame[column] for name, column in columns.items()})
        # Files that were pasted together repeat the header.
        repeated = np.logical_and.reduce(
            [frame[name] == self.header[index] for name, index in columns.items()]
        )
        return frame[(frame != "").any(axis=1) & ~(repeated & (self.header_line > 0))]

    def _parse(self, wanted: set[int]) -> pd.DataFrame:
        body = (self.source.text + "\n").split("\n", self.header_line)[-1].encode(errors="replace")
        if self.delimiter == " ":
            body = re.sub(rb"(?m)^ +", b"", body.replace(b"\t", b" "))
        octets = np.frombuffer(body, np.uint8)
        cuts = np.searchsorted(np.flatnonzero(octets == ord(self.delimiter)), np.flatnonzero(octets == 10))
        width = max(len(self.header), int(np.diff(cuts, prepend=0).max(initial=0)) + 1)
        # R writes row numbers under no column name.
        shift = int(self.header_line > 0 and self._has_row_numbers())
        named = sum(1 for _ in "".join("x" if cell else " " for cell in self.header).rstrip())
        used = {column + shift for column in wanted} | set(range(named + shift, width))
        try:
            frame = pd.read_csv(
                io.BytesIO(self.delimiter.join(map(str, range(width + shift))).encode() + b"\n" + body),
                sep=self.delimiter,
                usecols=sorted(used),
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                index_col=False,
            )
        except pd.errors.ParserError as error:
            self._record_lines(body)
            raise self.source.error(f"the table is damaged ({str(error).strip()}).") from error
        lines = np.arange(len(frame)) if len(frame) == len(cuts) else self._record_lines(body)[: len(frame)]
        cells = {int(column) - shift: _stripped(frame[column]) for column in frame}
        return pd.DataFrame(cells, index=lines + self.header_line + 1)

    def _has_row_numbers(self) -> bool:
        below = (line for number, line in self.source.lines() if number > self.header_line)
        rows = [self.source.split(line, self.delimiter) for line in islice(below, HEAD_LINES)]
        numbers = {
            row[0] for row in rows if len(row) == len(self.header) + 1 and row[0].isdigit() and row[-1]
        }
        return 0 < len(rows) == len(numbers)

    def _record_lines(self, body: bytes) -> np.ndarray:
        """Where each row starts when cells hold line breaks. A stray quote, which swallows rows, is an error."""
        reader = csv.reader(
            io.StringIO(body.decode()), delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        starts = [0]
        try:
            starts.extend(reader.line_num for _ in reader)
        except csv.Error as error:
            raise self.source.error(
                "a quote opens a cell and is never closed.", self.header_line + starts[-1] + 1
            ) from error
        return np.array(starts)

    def numbers(self, cells: pd.Series, column: int) -> pd.Series:
        """Cells as numbers that are not negative, and NaN where empty."""
        texts = cells.cat.categories.to_series().str.replace(r"[\s'’]", "", regex=True)
        texts = texts.mask(texts.str.fullmatch("(?i)|-|na|nan|n/a|#n/a|null|none|filtered"), "nan")
        percent = texts.str.endswith("%")
        values = pd.to_numeric(_with_decimal_points(texts.str.removesuffix("%")), errors="coerce")
        values = values.to_numpy(float) / np.where(percent, 100, 1)
        wrong = (~(values >= 0) & (texts != "nan").to_numpy())[cells.cat.codes]
        if wrong.any():
            line = cells.index[wrong.argmax()]
            raise self.source.error(
                f"'{cells[line]}' in column '{self.header[column]}' is not a number of 0 or more.", line
            )
        return pd.Series(values[cells.cat.codes], cells.index)


def _stripped(cells: pd.Series) -> pd.Categorical:
    codes, texts = pd.factorize(cells)
    merged, texts = pd.factorize(np.array([text.strip() for text in texts], object))
    return pd.Categorical.from_codes(merged[codes], pd.Index(texts, dtype="str"))


def _with_decimal_points(texts: pd.Series) -> pd.Series:
    """A comma is a decimal sign, unless every one in the column could be grouping thousands."""
    commas = texts[texts.str.contains(",", regex=False)]
    if commas.str.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all():
        return texts.str.replace(",", "", regex=False)
    return texts.str.replace(r"\.(?=\d{3}(?:[.,]|$))", "", regex=True).str.replace(",", ".", regex=False)
