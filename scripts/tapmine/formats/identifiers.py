"""Maps names to one kind of identifier, by a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import clean_name, name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import counted
from tapmine.formats.files import FileOrFrame, open_source
from tapmine.formats.lists import read_lists

_NO_GENE = re.compile(  # accessions, and the names of clones
    r"[A-Z]\d[A-Z\d]{3}\d([A-Z\d]{4})?(-\d+)?|[A-Z_]*\d{6,}(\.\d+)?|\d+|\w+_[A-Z]{3,5}|.*[:./].*|[A-Z]\d{4}"
)


@dataclass(frozen=True)
class Identifiers:
    targets: dict[str, list[str]]  # by key: the names that it may stand for
    genes: dict[str, str]  # by name: its first alias that is no accession

    def mapping(self, names: Iterable[str]) -> tuple[dict[str, str], list[str]]:
        """Each name's new name, and notes. An ambiguous or unknown name stays as it is."""
        found = {name: self.targets.get(name_key(name), []) for name in names}
        ambiguous = [
            f"{name} ({' or '.join(targets)})" for name, targets in found.items() if len(targets) > 1
        ]
        unknown = [name for name, targets in found.items() if not targets]
        notes = [
            f"{counted(len(listed), 'name is', 'names are')} {kind} the identifier table, and kept: {', '.join(listed)}."
            for kind, listed in (("ambiguous in", ambiguous), ("missing from", unknown))
            if listed
        ]
        return {name: targets[0] if len(targets) == 1 else name for name, targets in found.items()}, notes

    def rename(self, data: Purifications) -> Purifications:
        mapping, notes = self.mapping(data.proteins)
        of_controls, _ = self.mapping(data.controls.proteins if data.controls else ())
        return data.renamed(of_controls | mapping).noting(*notes)

    def rename_sets(self, sets: Itemsets) -> tuple[Itemsets, list[str]]:
        mapping, notes = self.mapping(sets.proteins)
        return sets.renamed(list(mapping.values())), notes

    def count_unmapped(self, sets: Itemsets) -> int:
        """The sets' proteins that are ambiguous in the table, or missing from it."""
        return sum(
            len(self.targets.get(name_key(name), [])) != 1 for name in set(sets.proteins[sets.members])
        )


def read_identifiers(path: FileOrFrame) -> Identifiers:
    """The first cell of a row is the name to use, and the others are its aliases. A name may have many rows."""
    source = open_source(path)
    rows = [
        [name for cell in row for name in map(clean_name, cell.split(";")) if name]
        for row in read_lists(source).rows
        if row[0]
    ]
    if not any(len(row) > 1 for row in rows):
        raise source.error("an identifier table needs two columns: the name to use, and an alias.")
    targets: dict[str, list[str]] = {}
    genes: dict[str, str] = {}
    for name, *aliases in filter(None, rows):
        for alias in aliases:
            if name not in targets.setdefault(alias.casefold(), []):
                targets[alias.casefold()].append(name)
            if alias != name and not _NO_GENE.fullmatch(alias):
                genes.setdefault(name, alias)
    return Identifiers(targets | {row[0].casefold(): row[:1] for row in rows if row}, genes)
