"""A file or a worksheet as text, whichever way it was saved."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from tapmine.errors import InputError

HEAD_LINES = 40  # a header is looked for among this many lines that are not blank
_CONTENT = re.compile(r'[^\s,;"]')
DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}


def header_key(cell: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", cell.casefold())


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
            if _CONTENT.search(line[0]):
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
