"""Files that hold one list of names a line: Gavin rows, FIMI transactions and complex lists."""

import re
from collections.abc import Callable
from itertools import compress, takewhile
from typing import NamedTuple

import numpy as np

from tapmine.formats.cells import CellRows, cut_into_cells
from tapmine.formats.source import Source, has_content, header_key
from tapmine.formats.tags import is_total
from tapmine.runtime.arrays import Array

SAMPLED_LINES = 2000  # enough to judge what kind of file it is
_COMMENT = re.compile(r'\s*"?(#|```|sep=.$)')
_MOST_REMARKS = 40
_HEADINGS = re.compile(
    r"(baits?|preys?|purifications?|complex(es)?|members?|subunits?|proteins?|genes?|orfs?|names?|ids?|hits?"
    r"|interactors?|source|target|from|to|sheet|table|column|unnamed)+([ab]|\d*)"
)
_COMMA_IN_NAME = re.compile(r",(?=\d\b)(?<=[A-Za-z]{3}\d,)")  # DUR1,2 and ARG5,6
_QUOTED = re.compile('"[^"]*"')


class NameLists(NamedTuple):
    lines: Array  # the rows' line numbers
    rows: CellRows  # a blank cell stays only where it comes first
    delimiter: str
    preamble: list[list[str]]  # the titles and the header that came before the rows
    notes: list[str]
    empty_lines: Array  # the numbers of those with spaces at most


def read_lists(source: Source, delimiter: str | None = None) -> NameLists:
    lines = source.text.removesuffix("\n").split("\n")
    ignored = _ignored(lines)
    empty = np.array([index + 1 for index in ignored if not lines[index].strip()], np.int64)
    is_row = np.ones(len(lines), bool)
    is_row[ignored] = False
    numbers, lines = np.flatnonzero(is_row) + 1, list(compress(lines, is_row.tolist()))
    delimiter = delimiter or find_delimiter(lines[:SAMPLED_LINES])
    rows = cut_into_cells(source, lines, numbers, delimiter)
    start = _count_remarks(rows, delimiter, _is_heading)
    end = len(rows) - _count_remarks(rows[start:][::-1], delimiter, lambda row: is_total(row[0]))
    remarks = sorted({*range(start), *range(end, len(rows)), *_subtitles(rows, delimiter)})
    notes = [
        f"Line {numbers[index]} was taken for a remark: {lines[index].strip()[:60]}" for index in remarks
    ]
    kept = np.delete(np.arange(len(rows)), remarks)
    return NameLists(numbers[kept], rows[kept], delimiter, list(rows[:start]), notes, empty)


def _ignored(lines: list[str]) -> list[int]:
    """Which lines are comments or hold only delimiters. A letter or digit at the start clears nearly all others."""
    firsts = np.array(lines, "U1")
    doubtful = np.flatnonzero(~np.strings.isalnum(firsts) | (firsts == "s")).tolist()  # as in sep=;
    return [index for index in doubtful if _COMMENT.match(lines[index]) or not has_content(lines[index])]


def _subtitles(rows: CellRows, delimiter: str) -> list[int]:
    """The rows that are prose alone on their line, if no other row has any."""
    single = np.flatnonzero(rows.sizes == 1).tolist() if delimiter != " " else []
    alone = [index for index in single if _is_prose(rows[index], delimiter)]
    lists = [row for row in rows[:SAMPLED_LINES] if len(row) > 1] if alone else []
    return alone if lists and not any(" " in cell for row in lists for cell in row) else []


def find_delimiter(lines: list[str]) -> str:
    """The one in most lines. Names can hold the others: `DUR1,2`, a group `A;B`, a space."""
    lines = [_COMMA_IN_NAME.sub("", _QUOTED.sub("x", line)).strip(" ") for line in lines]
    weights = {"\t": 2.0, ",": 1.0, ";": 1.0, " ": 0.6}
    return max(weights, key=lambda each: weights[each] * sum(each in line for line in lines))


def _count_remarks(rows: CellRows, delimiter: str, is_label: Callable[[list[str]], bool]) -> int:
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
    names = {cell for cell in rows[len(leading) :].distinct() if cell and not cell.isdigit()}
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
