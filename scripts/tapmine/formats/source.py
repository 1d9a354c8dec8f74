"""A file as text, whichever way it was saved."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit

from tapmine.errors import InputError, LimitError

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
