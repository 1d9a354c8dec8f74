"""Files that hold one list of names a line: Gavin rows, FIMI transactions and complex lists."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from tapmine.formats.source import HEAD_LINES, Source, header_key

_HEADINGS = re.compile(
    r"(baits?|preys?|purifications?|complex(es)?|members?|subunits?|proteins?|genes?|orfs?|names?|ids?|hits?"
    r"|interactors?|source|target|from|to|sheet|table|column|unnamed)+([ab]|\d*)"
)
_COMMA_IN_NAME = re.compile(r"(?<=[A-Za-z]{3}\d),(?=\d\b)")  # DUR1,2 and ARG5,6
_DECIMAL = re.compile(r"[-+]?\d*[.,]\d+([eE][-+]?\d+)?")


class NameLists(NamedTuple):
    lines: list[int]
    rows: list[list[str]]  # a blank cell stays only where it comes first
    delimiter: str
    heading: list[str]
    notes: list[str]


def read_lists(source: Source, delimiter: str | None = None) -> NameLists:
    numbered = [(number, line) for number, line in source.lines() if not re.match(r'\s*"?(#|sep=.$)', line)]
    delimiter = delimiter or _find_delimiter([line for _, line in numbered[:2000]])
    rows = [source.split(line, delimiter, number) for number, line in numbered]
    margin = min((next((i for i, cell in enumerate(row) if cell), 0) for row in rows), default=0)
    rows = [row[margin : margin + 1] + list(filter(None, row[margin + 1 :])) for row in rows]
    skipped, heading = _preamble(rows, delimiter)
    notes = [
        f"Line {number} was taken for a heading: {line.strip()[:60]}" for number, line in numbered[:skipped]
    ]
    return NameLists([number for number, _ in numbered[skipped:]], rows[skipped:], delimiter, heading, notes)


def _find_delimiter(lines: list[str]) -> str:
    """The one in most lines. Names can hold the others: `DUR1,2`, a group `A;B`, a space."""
    lines = [_COMMA_IN_NAME.sub("", re.sub('"[^"]*"', "x", line)).strip(" ") for line in lines]
    weights = {"\t": 2.0, ",": 1.0, ";": 1.0, " ": 0.6}
    return max(weights, key=lambda each: weights[each] * sum(each in line for line in lines))


def _preamble(rows: list[list[str]], delimiter: str) -> tuple[int, list[str]]:
    """How many rows are titles or a header, and that header. Their cells never recur as names."""
    is_prose = re.compile(r"^[^\W\d_]*[a-z]{2}[:,.]?$" if delimiter == " " else r"\S\s+\S|:$").search
    firsts = [cell for row in rows[:2000] for cell in (row if delimiter == " " else row[:1])]
    skipped = 0
    for row in islice(rows[:-1], HEAD_LINES):
        if not any(map(is_prose, row if delimiter == " " else row[:1])) and not _is_heading(row):
            break
        skipped += 1
    if not skipped:
        return 0, []
    headed = next((index + 1 for index in range(skipped) if _is_heading(rows[index])), 0)
    counted = len([cell for row in rows[:skipped] for cell in (row if delimiter == " " else row[:1])])
    if sum(is_prose(cell) is not None for cell in firsts[counted:]) > 0.05 * len(firsts):
        skipped = headed  # names with spaces are usual here
    uses = Counter(cell for row in rows[skipped:] for cell in row if cell and not cell.isdigit())
    skipped = next((index for index in range(skipped) if any(cell in uses for cell in rows[index])), skipped)
    return skipped, rows[skipped - 1] if skipped and _is_heading(rows[skipped - 1]) else []


def _is_heading(row: list[str]) -> bool:
    return any(row) and all(_HEADINGS.fullmatch(header_key(cell)) for cell in row if cell)


def find_numbers(lists: NameLists) -> tuple[int, str] | None:
    """A line and a cell that show these rows to be a table of values, not lists of names."""
    head = list(zip(lists.lines, lists.rows, strict=True))[:2000]
    numbers = [(line, cell) for line, row in head for cell in row[1:] if _DECIMAL.fullmatch(cell)]
    if numbers and not any(_DECIMAL.fullmatch(row[0]) for _, row in head):
        return numbers[0]
    counted = [(line, row[-1]) for line, row in head if row[-1].isdigit() and not row[0].isdigit()]
    return counted[0] if len(counted) > max(1, 0.8 * len(head)) else None
