"""Files that hold one list of names a line: Gavin rows, FIMI transactions and complex lists."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from tapmine.formats.source import Source, header_key
from tapmine.formats.tags import is_total

SAMPLED_LINES = 2000  # enough to judge what kind of file it is
_COMMENT = re.compile(r'\s*"?(#|```|sep=.$)')
_MOST_REMARKS = 40
_HEADINGS = re.compile(
    r"(baits?|preys?|purifications?|complex(es)?|members?|subunits?|proteins?|genes?|orfs?|names?|ids?|hits?"
    r"|interactors?|source|target|from|to|sheet|table|column|unnamed)+([ab]|\d*)"
)
_COMMA_IN_NAME = re.compile(r"(?<=[A-Za-z]{3}\d),(?=\d\b)")  # DUR1,2 and ARG5,6


class NameLists(NamedTuple):
    lines: list[int]
    rows: list[list[str]]  # a blank cell stays only where it comes first
    delimiter: str
    preamble: list[list[str]]  # the titles and the header that came before the rows
    notes: list[str]


def read_lists(source: Source, delimiter: str | None = None) -> NameLists:
    numbered = [(number, line) for number, line in source.lines() if not _COMMENT.match(line)]
    delimiter = delimiter or find_delimiter([line for _, line in numbered[:SAMPLED_LINES]])
    rows = [source.split(line, delimiter, number) for number, line in numbered]
    margin = 0
    while rows and not any(row[margin] for row in rows if margin < len(row)) and margin < len(rows[0]):
        margin += 1
    if margin or any("" in row for row in rows):
        rows = [row[margin : margin + 1] + list(filter(None, row[margin + 1 :])) for row in rows]
    start = _count_remarks(rows, delimiter, _is_heading)
    end = len(rows) - _count_remarks(rows[start:][::-1], delimiter, lambda row: is_total(row[0]))
    remarks = sorted({*range(start), *range(end, len(rows)), *_subtitles(rows, delimiter)})
    notes = [
        f"Line {numbered[index][0]} was taken for a remark: {numbered[index][1].strip()[:60]}"
        for index in remarks
    ]
    lines, preamble = [number for number, _ in numbered], rows[:start]
    for index in reversed(remarks):
        del lines[index], rows[index]
    return NameLists(lines, rows, delimiter, preamble, notes)


def _subtitles(rows: list[list[str]], delimiter: str) -> list[int]:
    """The rows that are prose alone on their line, if no other row has any."""
    alone = [index for index, row in enumerate(rows) if len(row) == 1 and _is_prose(row, delimiter)]
    lists = [row for row in rows[:SAMPLED_LINES] if len(row) > 1] if alone and delimiter != " " else []
    return alone if lists and not any(" " in cell for row in lists for cell in row) else []


def find_delimiter(lines: list[str]) -> str:
    """The one in most lines. Names can hold the others: `DUR1,2`, a group `A;B`, a space."""
    lines = [_COMMA_IN_NAME.sub("", re.sub('"[^"]*"', "x", line)).strip(" ") for line in lines]
    weights = {"\t": 2.0, ",": 1.0, ";": 1.0, " ": 0.6}
    return max(weights, key=lambda each: weights[each] * sum(each in line for line in lines))


def _count_remarks(rows: list[list[str]], delimiter: str, is_label: Callable[[list[str]], bool]) -> int:
    """How many rows at the start are prose or labels. Such a row holds no name that the other rows have."""
    leading = list(
        takewhile(lambda row: is_label(row) or _is_prose(row, delimiter), rows[:-1][:_MOST_REMARKS])
    )
    if not leading:
        return 0
    sample = rows[len(leading) :][:SAMPLED_LINES]
    if sum(_is_prose(row, delimiter) for row in sample) > 0.05 * len(sample):
        # The names themselves read like prose here, so only a label, and what is above it, can be told from them.
        leading = leading[: next((index + 1 for index, row in enumerate(leading) if is_label(row)), 0)]
    body = rows[len(leading) :]
    names = {cell for row in body for cell in row if cell and not cell.isdigit()}
    return len(list(takewhile(names.isdisjoint, leading)))


def _is_prose(row: list[str], delimiter: str) -> bool:
    """Whether the first cell has several words. Where spaces separate cells, whether one is a plain word."""
    if delimiter == " ":
        return any(re.fullmatch(r"[^\W\d_]*[a-z]{2}[:,.]?", cell) for cell in row)
    return bool(re.search(r"\S\s+\S|:$", row[0]))


def _is_heading(row: list[str]) -> bool:
    """Whether all cells are words such as Bait or Prey 2. Genes such as HIT1 and ORF8 only resemble them."""
    cells = list(filter(None, row))
    are_genes = all(re.fullmatch(r"(HIT|ID|ORF)\w+", cell) for cell in cells)
    return not are_genes and all(_HEADINGS.fullmatch(header_key(cell)) for cell in cells)
