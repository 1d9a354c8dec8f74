"""Files of sets: reference complexes, reference pairs, and anyone's predictions."""

import re
from collections.abc import Callable
from itertools import islice, zip_longest

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.errors import examples
from tapmine.formats.files import File, open_source
from tapmine.formats.lists import NameLists, find_numbers, read_lists
from tapmine.formats.source import Source
from tapmine.formats.table import Table, candidate_tables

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
_MEMBER = ("orf", "protein", "gene", "subunit", "member", "gene name", "name")
_COMPLEX = ("complex", "complex name", "complex id", "cluster")
_PORTAL_MEMBERS = ("Expanded participant list", "Identifiers (and stoichiometry) of molecules in complex")
_UNIPROT = re.compile(
    r"(?<![A-Z\d_:-])(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?![A-Z\d])"
)


def _read_member_lists(table: Table, organism: str | None) -> Itemsets | None:
    """tapmine's own tables, and ClusterONE's CSV."""
    if not table.has("members"):
        return None
    labels = table.read({"members": table.require("members")})["members"].tolist()
    by_spaces = table.has("density") or not table.has("size")
    separator = ";" if not by_spaces or any(";" in label for label in labels) else None
    return Itemsets.from_lists(
        label.split(separator) if separator else re.split(r",?\s+|,(?!\d\b)", label) for label in labels
    )


def _read_corum(table: Table, organism: str | None) -> Itemsets | None:
    if not table.has("subunits(Gene name)"):
        return None
    names = {
        "genes": ("subunits(Gene name)",),
        "accessions": ("subunits(UniProt IDs)", "subunits_uniprot_id", "subunits(Gene name)"),
        "name": ("ComplexName",),
        "organism": ("Organism",),
    }
    frame = table.read({role: table.require(*each) for role, each in names.items()})
    organisms = frame["organism"].value_counts().index
    frame = frame[frame["organism"].str.casefold() == (organism or next(iter(organisms), "")).casefold()]
    if organism and not len(frame):
        raise table.source.error(
            f"no complex is of the organism '{organism}'. There are: {examples(organisms, 20)}."
        )
    members = (
        [
            accession if gene.strip() in ("", "None") else gene
            for gene, accession in zip_longest(genes.split(";"), accessions.split(";"), fillvalue="")
            if gene or genes.count(";") == accessions.count(";")
        ]
        for genes, accessions in zip(frame["genes"], frame["accessions"], strict=True)
    )
    return Itemsets.from_lists(
        ([name for name in names if name != "None"] for names in members), name=frame["name"].tolist()
    )


def _read_complex_portal(table: Table, organism: str | None) -> Itemsets | None:
    """Only proteins count: a chain or an isoform as its protein, and each of the alternatives `[A,B]`."""
    if table.find(*_PORTAL_MEMBERS) is None:
        return None
    frame = table.read(
        {"name": table.require("Recommended name"), "members": table.require(*_PORTAL_MEMBERS)}
    )
    return Itemsets.from_lists(map(_UNIPROT.findall, frame["members"]), name=frame["name"].tolist())


def _read_member_rows(table: Table, organism: str | None) -> Itemsets | None:
    """One row a member, as in CYC2008."""
    if None in (table.find(*_MEMBER), table.find(*_COMPLEX)):
        return None
    frame = table.read({"member": table.require(*_MEMBER), "complex": table.require(*_COMPLEX)})
    if (blank := frame["complex"] == "").any():
        raise table.source.error("the complex is empty. Every row must name it.", blank.idxmax())
    groups = frame.astype(object).groupby(frame["complex"].str.casefold(), sort=False)
    return Itemsets.from_lists(groups["member"].agg(list), name=groups["complex"].first().tolist())


def _read_pairs(table: Table, organism: str | None) -> Itemsets | None:
    for pair in _PAIR_COLUMNS:
        if table.has(*pair) and not table.has(pair[0][:-1] + "3"):
            return Itemsets.from_lists(
                table.read({name: table.require(name) for name in pair}).itertuples(index=False)
            )
    return None


# Each gives None unless it knows the header.
TABLE_READERS: tuple[Callable[[Table, str | None], Itemsets | None], ...] = (
    _read_member_lists,
    _read_corum,
    _read_complex_portal,
    _read_pairs,
    _read_member_rows,
)


def _read_table(source: Source, organism: str | None) -> Itemsets | None:
    attempts = (read(table, organism) for table in candidate_tables(source) for read in TABLE_READERS)
    return next((sets for sets in attempts if sets is not None), None)


def read_sets(path: File, organism: str | None = None) -> Itemsets:
    """Read sets of proteins. A pair is a set of two. Where the file names its sets, so does the column `name`."""
    source = open_source(path, is_known=lambda sheet: _read_table(sheet, organism))
    if (sets := _read_table(source, organism)) is not None:
        return sets
    if _is_gmt(source):
        return _read_gmt(source)
    lists = read_lists(source)
    if _is_annotated_pairs(lists):
        return Itemsets.from_lists(row[:2] for row in lists.rows)
    if number := find_numbers(lists):
        raise source.error(
            f"'{number[1]}' looks like a value. Expected one complex a line, as names only.", number[0]
        )
    return Itemsets.from_lists(lists.rows)


def _is_gmt(source: Source) -> bool:
    """By its ending, or because the first two cells are a label and a description, which no later cell is like."""
    rows = [line.rstrip().split("\t") for _, line in islice(source.lines(), 200)]
    is_text = re.compile(r"^$|^na$|\S \S|:").search
    described = sum(len(row) > 2 and any(is_text(cell.strip()) for cell in row[:2]) for row in rows)
    members = [cell.strip() for row in rows for cell in row[2:]]
    looks_so = described > 0.5 * len(rows) and sum(map(bool, map(is_text, members))) < 0.05 * len(members)
    return bool(re.search(r"(?i)\.gmt(\.\w+)?$", source.name)) or looks_so


def _read_gmt(source: Source) -> Itemsets:
    rows = [row for _, line in source.lines() if any((row := source.split(line, "\t"))[2:])]
    if not rows:
        raise source.error("a GMT line has a name, a description and the members, separated by tabs.")
    names = [row[0] if re.match(r"$|na$|https?:", row[1]) else row[1] for row in rows]
    sets = Itemsets.from_lists((row[2:] for row in rows), name=names)
    is_root = [
        size == len(sets.proteins) and "root" in name.lower()
        for size, name in zip(sets.sizes, names, strict=True)
    ]
    return sets.take(~np.array(is_root, bool))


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
