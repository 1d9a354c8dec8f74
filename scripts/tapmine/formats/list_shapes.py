"""Any table can pass for lists of names. This finds the signs that a file is a table after all."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tapmine.formats.lists import SAMPLED_LINES, NameLists

_DECIMAL = re.compile(r"[-+]?(\d*[.,]\d+([eE][-+]?\d+)?|\d+[eE][-+]\d+)%?")
_DECIMAL_OR_ZERO = re.compile(f"{_DECIMAL.pattern}|0")  # among numbered items, 0 is one more
_IS_NUMBER = re.compile(r"[-+]?[\d.,|]+%?").fullmatch
_IS_FLAG = re.compile(r"(?i)true|false|yes|no|[-+]|NaN|N/A").fullmatch
_IS_PHRASE = re.compile(r"\S \S").search
_COLUMN_WORD = re.compile(
    r"(?i)(?<![a-z\d])(acc|accession|bait|prey|hit|gene|protein|uniprot|symbol|id|name|description|run|sample"
    r"|experiment|condition|complex|evidence|organism|species|method|type|score|count|intensity)s?(?![a-z\d])"
)
_PROSE = {"the", "of", "and", "is", "are", "in", "to", "with", "for"}
_SAMPLED_COLUMNS = 60


class Sign(NamedTuple):
    line: int
    cause: str


def sign_of_table(lists: NameLists) -> Sign | None:
    """Lists hold names only, and their places mean nothing. A table has values, or columns of one kind each."""
    if not lists.rows:
        return None
    lines, rows = lists.lines[:SAMPLED_LINES], list(lists.rows[:SAMPLED_LINES].columns(0, _SAMPLED_COLUMNS))
    is_value = _DECIMAL.fullmatch if all(row[0].isdigit() for row in rows) else _DECIMAL_OR_ZERO.fullmatch
    cells = set().union(*rows)
    if len(cells & _PROSE) >= 3:
        return Sign(lines[0], "the text looks like prose")
    values = set(filter(is_value, cells))
    for line, row in zip(lines, rows, strict=True):
        if found := values.intersection(row):
            return Sign(line, f"'{min(found, key=row.index)}' looks like a value")
    if len(rows) > 1 and {row[-1] for row in rows} == {"T", "C"} and {len(row) for row in rows} == {3}:
        return Sign(lines[0], "the T and C look like a SAINT bait file's")

    # The first row may be a header, which would blur what its columns hold. One row has no columns, only an end.
    line, body = (lines[1], rows[1:]) if len(rows) > 1 else (lines[0], rows)
    width = statistics.median_low(map(len, body)) if len(rows) > 1 else 1
    columns = [[row[index] for row in body if index < len(row)] for index in range(width)]
    columns.append([row[-1] for row in body])
    numbers = [column for column in columns if _mostly(_IS_NUMBER, column)]
    if numbers and (len(numbers) < len(columns) or not any(map(_IS_NUMBER, rows[0]))):
        return Sign(line, f"'{numbers[0][0]}' looks like a value")
    if numbers and _is_even(map(len, rows)) and 2 * sum(len(set(row)) < len(row) for row in body) > len(body):
        return Sign(line, "the numbers repeat within a line, as values do")
    phrases = [column for column in columns if _mostly(_IS_PHRASE, column)]
    for column in columns[1:]:
        if _mostly(_IS_FLAG, column) or (column in phrases and len(phrases) < len(columns)):
            return Sign(line, f"'{column[0]}' is in a column of remarks")
    return _sign_of_header(lists)


def _sign_of_header(lists: NameLists) -> Sign | None:
    """A first line that is as wide as every other, and has words that name columns."""
    rows = lists.rows[:SAMPLED_LINES]
    width = rows.sizes.max()
    header = lists.preamble[-1] if lists.preamble else rows[0]
    body = rows if lists.preamble else rows[1:]
    if not body or width < 2 or len(header) < width or re.match("(?i)baits?$", header[0]):
        return None
    words = [cell for cell in header if _COLUMN_WORD.search(cell) and not any(cell in row for row in body)]
    are_names = not lists.preamble and all(
        any(map(_COLUMN_WORD.search, row)) for row in body[:20]
    )  # as bait_1
    if len(words) >= (1 if _is_even(body.sizes.tolist()) else 2) and not are_names:
        return Sign(lists.lines[0], f"'{words[0]}' looks like the name of a column")
    return None


def sign_of_long_table(lists: NameLists) -> Sign | None:
    """Lines of one width, many of which start alike, are more likely observations than purifications."""
    if not lists.rows or not _is_even(lists.rows.sizes.tolist()):
        return None
    rows = set(map(tuple, lists.rows[:SAMPLED_LINES]))
    width = len(lists.rows[-1])
    if width == 1 and (len(rows) >= 10 or all("|" in row[0] for row in rows)):
        return Sign(lists.lines[0], "each line has only one cell")
    # What leads a line of observations is the bait, or the run and its bait.
    lines_of = Counter(row[: 1 if width == 2 else 2] for row in rows)
    has_many = sum(count >= 3 for count in lines_of.values()) >= 3 or max(lines_of.values()) >= 20
    if has_many and len(rows) > 2 * len(lines_of):
        return Sign(
            lists.lines[0], "this could be bait-prey pairs, or purifications that are all of one size"
        )
    columns = [set(column) for column in zip(*rows, strict=False)]
    if len(rows) >= 50 and sum(map(len, columns)) == len(set().union(*columns)):
        return Sign(lists.lines[0], "all lines have one width, and no name is in two columns")
    return None


def _is_even(widths: Iterable[int]) -> bool:
    """Whether nearly all rows have one width."""
    counts = Counter(widths)
    return max(counts.values()) >= 0.95 * counts.total()


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(count for cell, count in Counter(cells).items() if test(cell)) >= 0.8 * len(cells)
