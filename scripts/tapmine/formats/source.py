"""A file, a worksheet or a DataFrame as text, whichever way it was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path

lazy import pandas as pd
lazy from bs4.dammit import UnicodeDammit

from tapmine.errors import InputError

HEAD_LINES = 150  # a format is recognised by this many lines that are not blank
DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_TAIL_CHARACTERS = 2000
has_content = re.compile(r'[^\s,;"]').search
_NO_TABLE = {"JSON": r'\s*(\[\s*[\[{]|\{\s*")', "XML or HTML": r"(?i)\s*<(\?xml|!doctype|html|table)"}

csv.field_size_limit(2**31 - 1)  # MaxQuant's lists of evidence pass the default


@lru_cache(1 << 12)
def header_key(cell: str) -> str:
    """A column's name without case, spaces, punctuation, or the letter for its type that Perseus puts first."""
    return re.sub(r"^[cmnt]: |[\W_]+", "", cell.casefold())


def cell_text(cell: object) -> str:
    """A value of a worksheet or a DataFrame, as a file would have it."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())


def tab_separated(rows: Iterable[Iterable[str]]) -> str:
    """Each line ends in a tab, so that a single column shows its delimiter too."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [*(list(row) or [""]), ""] for row in rows
    )
    return text.getvalue()


class Source:
    def __init__(self, name: str, text: str, path: Path | None = None, is_worksheet: bool = False) -> None:
        self.name, self._text, self.path, self.is_worksheet = name, text, path, is_worksheet

    @classmethod
    def from_bytes(cls, path: Path, content: bytes) -> Source:
        text = _decoded(content)
        source = cls(str(path), text.replace("\r\n", "\n").replace("\r", "\n"), path)
        if "\0" in text:
            raise source.error("this is not a text table. Save it as CSV or tab-separated text, in UTF-8.")
        for kind, start in _NO_TABLE.items():
            if re.match(start, text):
                raise source.error(
                    f"this is {kind}, which is not read. Use the text or Excel form of the table."
                )
        return source

    @property
    def text(self) -> str:
        """With \\n line ends."""
        return self._text

    @cached_property
    def head(self) -> list[tuple[int, str]]:
        return list(islice(_filled_lines(self._text), HEAD_LINES))

    @cached_property
    def tail(self) -> list[tuple[int, str]]:
        start = self._text.rfind("\n", 0, max(0, len(self._text) - _TAIL_CHARACTERS)) + 1
        return list(_filled_lines(self._text[start:], 1 + self._text.count("\n", 0, start)))

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold more than delimiters, with their numbers."""
        return _filled_lines(self.text)

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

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


class FrameSource(Source):
    """A DataFrame as its file. Only the head is made text, unless a reader needs all lines."""

    def __init__(self, frame: pd.DataFrame) -> None:
        if any(frame.index.names) or frame.index.dtype.kind not in "iu":  # the index holds names
            names = [name or "" for name in frame.index.names]
            frame = frame.reset_index(names=names, allow_duplicates=True)
        self.frame, self.has_header = frame, list(frame.columns) != list(range(frame.shape[1]))
        super().__init__("DataFrame", self._written(frame.head(HEAD_LINES)))

    @cached_property
    def text(self) -> str:
        return self._written(self.frame)

    @cached_property
    def tail(self) -> list[tuple[int, str]]:
        last = self.frame.tail(HEAD_LINES)
        return list(_filled_lines(self._written(last), 1 + len(self.frame) - len(last)))[self.has_header :]

    def _written(self, frame: pd.DataFrame) -> str:
        rows = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
        return tab_separated(
            map(cell_text, row) for row in chain([frame.columns] if self.has_header else [], rows)
        )


def _decoded(content: bytes) -> str:
    if content.isascii():
        return content.decode()
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _filled_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.finditer("^.*$", text, re.MULTILINE), first):
        if has_content(line[0]):
            yield number, line[0]
