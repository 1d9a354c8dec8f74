"""Files with no header: Gavin rows (the bait, then its preys), FIMI transactions (no bait), bait-prey pairs."""

from collections import Counter

import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.formats.lists import NameLists, find_numbers, read_lists
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.observations import from_observations
from tapmine.formats.source import DELIMITERS, Source


def read_rows(source: Source, options: ReadOptions) -> tuple[str, Purifications]:
    """Which format it was, and the purifications."""
    if options.samples or options.min_count:
        raise source.error("samples and min_count do not apply: this file names no runs and has no counts.")
    lists = read_lists(source, DELIMITERS.get(options.delimiter or ""))
    kind = options.format or _recognise(source, lists)
    if kind != "fimi":
        for line, row in zip(lists.lines, lists.rows, strict=True):
            if not row[0].strip(";"):
                raise source.error(
                    "the first cell, which names the bait, is empty. For a matrix, set transactions.", line
                )
    rows = lists.rows
    if kind == "pairs":
        frame = pd.DataFrame([[*row, ""][:2] for row in rows], columns=["bait", "protein"])
        return kind, from_observations(frame, lists.notes)
    if kind == "fimi":  # an empty line is an empty transaction
        filled = dict(zip(lists.lines, rows, strict=True))
        lines = enumerate(source.text.removesuffix("\n").split("\n"), 1)
        rows = [filled.get(number, []) for number, line in lines if number in filled or not line.strip()]
    data = Purifications.from_lists(rows, baits=kind == "rows")
    return kind, data.noting(*lists.notes)


def _recognise(source: Source, lists: NameLists) -> str:
    """Any table can pass for rows, so refuse what is more likely something else."""
    rows = lists.rows
    if lists.delimiter == " " and all(cell.isdigit() for row in rows[:200] for cell in row):
        return "fimi"
    remedy = (
        "For a long table, name its columns with bait_column and prey_column, or set format to pairs if it has no header. "
        "For a matrix, set transactions. For one purification a line, set format to rows."
    )
    if number := find_numbers(lists):
        raise source.error(
            f"'{number[1]}' looks like a value, but no known header was found. {remedy}", number[0]
        )
    if all(len(row) == 2 for row in rows):
        preys_of = Counter(bait for bait, _ in set(map(tuple, rows)))
        if sum(count >= 3 for count in preys_of.values()) >= 3 and len(rows) > 2 * len(preys_of):
            raise source.error(f"this could be bait-prey pairs, or purifications of one prey each. {remedy}")
    return "rows"
