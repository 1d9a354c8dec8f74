"""Files of sets: reference complexes, reference pairs, and anyone's predictions."""

import os
import re
from pathlib import Path

from tapmine.formats.lists import NameLists, find_numbers, read_lists
from tapmine.formats.source import Source, read_bytes
from tapmine.formats.table import Table, candidate_tables
from tapmine.itemsets import Itemsets

_PAIR_COLUMNS = (
    ("bait gene/protein", "hit gene/protein"),
    ("bait", "prey"),
    ("bait", "hit"),
    ("source", "target"),
    *(
        (f"{stem}{a}", f"{stem}{b}")
        for stem in ("protein", "gene", "interactor", "orf", "node")
        for a, b in ("12", "ab")
    ),
)


def read_sets(path: str | os.PathLike[str]) -> Itemsets:
    """Read sets of proteins, gzipped or not. A pair is a set of two."""
    source = Source.from_bytes(str(path), read_bytes(Path(path)))
    for table in candidate_tables(source):
        if table.has("members"):
            return _read_own_table(table)
        for pair in _PAIR_COLUMNS:
            if table.has(*pair) and not table.has(pair[0][:-1] + "3"):
                frame = table.read({name: table.require(name) for name in pair})
                return Itemsets.from_lists(frame.itertuples(index=False))
    lists = read_lists(source)
    if _is_annotated_pairs(lists):
        return Itemsets.from_lists(row[:2] for row in lists.rows)
    if number := find_numbers(lists):
        raise source.error(
            f"'{number[1]}' looks like a value. Expected one complex a line, as names only.", number[0]
        )
    return Itemsets.from_lists(lists.rows)


def _read_own_table(table: Table) -> Itemsets:
    labels = table.read({"members": table.require("members")})["members"]
    return Itemsets.from_lists(label.split(";") for label in labels)


def _is_annotated_pairs(lists: NameLists) -> bool:
    """Whether the third column is a score or a description, rather than a third member."""
    thirds = [row[2] for row in lists.rows if len(row) > 2]
    if len(thirds) < max(1, 0.9 * len(lists.rows)):
        return False
    names = {name for row in lists.rows for name in row[:2]}
    is_value = re.compile(r"^[-+]?[\d.,]+([eE][-+]?\d+)?$|\s|:").search
    if any(map(is_value, thirds)) and not any(map(is_value, names)):
        return True
    return len(thirds) >= 20 and 10 * len(set(thirds)) <= len(thirds) and names.isdisjoint(thirds)
