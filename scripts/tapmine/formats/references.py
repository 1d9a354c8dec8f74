"""Files of sets: reference complexes, reference pairs, and anyone's predictions."""

import re
from collections.abc import Callable
from itertools import zip_longest

import numpy as np
import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.errors import examples
from tapmine.formats.files import FileOrFrame, open_source
from tapmine.formats.list_shapes import sign_of_table
from tapmine.formats.lists import NameLists, read_lists
from tapmine.formats.screens.observations import gene_or_accession
from tapmine.formats.source import Source
from tapmine.formats.table import Table, candidate_tables

_PAIR_COLUMNS = (
    ("bait gene/protein", "hit gene/protein"),
    ("bait", "prey"),
    ("bait", "hit"),
    ("source", "target"),
    *(
        (f"{stem}{a}", f"{stem}{b}")
        for stem in ("official symbol interactor", "symbol", "protein", "gene", "interactor", "orf", "node")
        for a, b in ("12", "ab")
    ),
)
# The names of columns, the best first.
_GENES = ("gene name", "gene symbol", "symbol", "hgnc symbol", "db object symbol")
_MEMBER = ("orf", "protein", "gene", "subunit", "member", *_GENES)
_ACCESSION = (
    "systematic id",
    "systematic name",
    "uniprot",
    "uniprot id",
    "uniprot acc",
    "protein id",
    "accession",
)
_MEMBERS = tuple(f"{name}s" for name in ("member", *_MEMBER, "component", *_ACCESSION))
_COMPLEX_NAME = ("complex", "complex name", "cluster", "cluster name", "module", "go name", "go term", "term")
_COMPLEX_ID = ("complex id", "complex ac", "cluster id", "module id", "community")
_PORTAL_MEMBERS = ("Expanded participant list", "Identifiers (and stoichiometry) of molecules in complex")
_UNIPROT = re.compile(
    r"(?<![A-Z\d_:-])(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?![A-Z\d])"
)
_IS_LABEL = re.compile(r"(?i)\S \S|:$|^(complex|cluster|module|cpx|go|corum)[-_: ]?\d+$").search


def _split_members(cells: list[str]) -> list[list[str]]:
    """By semicolons or bars if a cell has them, or else by commas and spaces. DUR1,2 is one name."""
    sign = next((re.escape(sign) for sign in ";|" if any(sign in cell for cell in cells)), r",?\s+|,(?!\d\b)")
    return [
        [name.strip(" '\"[]{}") if cell[:1] in "[{" else name for name in re.split(sign, cell)]
        for cell in cells
    ]


def _read_own(table: Table, organism: str | None) -> Itemsets | None:
    """tapmine's tables, whose names may hold spaces. ClusterONE's CSV has the same columns, and a density."""
    if not table.has("members", "size") or table.has("density"):
        return None
    cells = table.read({"members": table.require("members")})["members"]
    return Itemsets.from_lists(cell.split(";") for cell in cells)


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
    members = map(_corum_subunits, frame["genes"], frame["accessions"], strict=True)
    return Itemsets.from_lists(members, name=frame["name"].tolist())


def _corum_subunits(genes: str, accessions: str) -> list[str]:
    """`A; B`, with a space, is one subunit that two genes encode. One with no gene goes by its accession."""
    proteins, subunits = accessions.split(";"), genes.split(";")
    if len(subunits) > len(proteins):
        subunits = re.split(";(?! )", genes)
    if len(subunits) != len(proteins):
        proteins = []
    pairs = zip_longest(subunits, proteins, fillvalue="")
    names = [protein if gene.strip() in ("", "None") else gene for gene, protein in pairs]
    return [name for name in names if name != "None"]


def _read_complex_portal(table: Table, organism: str | None) -> Itemsets | None:
    """Only proteins count: a chain or an isoform as its protein, and each of the alternatives `[A,B]`."""
    if table.find(*_PORTAL_MEMBERS) is None:
        return None
    frame = table.read(
        {"name": table.require("Recommended name"), "members": table.require(*_PORTAL_MEMBERS)}
    )
    return Itemsets.from_lists(map(_UNIPROT.findall, frame["members"]), name=frame["name"].tolist())


def _read_pairs(table: Table, organism: str | None) -> Itemsets | None:
    for pair in _PAIR_COLUMNS:
        if table.has(*pair) and not table.has(pair[0][:-1] + "3"):
            return Itemsets.from_lists(
                table.read({name: table.require(name) for name in pair}).itertuples(index=False)
            )
    return None


def _read_members(table: Table, organism: str | None) -> Itemsets | None:
    """A column that lists each complex's members, or one row a member, as in CYC2008."""
    roles = {
        "members": (*_MEMBERS[:1], *_MEMBER, *_MEMBERS, *_ACCESSION, "name"),
        "accession": _ACCESSION,
        "name": (*_COMPLEX_NAME, "name"),
        "id": _COMPLEX_ID,
    }
    columns: dict[str, int] = {}
    for role, names in roles.items():
        if table.find(*names) not in (None, *columns.values()):
            columns[role] = table.require(*names)
    is_plural = "members" in columns and table.find(*_MEMBERS) == columns["members"]
    has_complex = table.find(*_COMPLEX_NAME, *_COMPLEX_ID) is not None
    if "members" not in columns or not (is_plural or has_complex):
        return None
    frame = table.read(columns)
    if "accession" in frame:
        frame["members"] = gene_or_accession(frame["members"], frame["accession"])
    table.check_names(frame["members"], "member")
    lists = _split_members(frame["members"].tolist())
    keys = frame["id" if "id" in frame else "name"] if has_complex else None
    if keys is None or (
        2 * sum(len(names) > 1 for names in lists) > len(lists) and (is_plural or keys.is_unique)
    ):
        return Itemsets.from_lists(lists, **({"name": frame["name"].tolist()} if "name" in frame else {}))
    if (blank := keys == "").any():
        raise table.source.error("the complex is empty. Every row must name it.", blank.idxmax())
    return _grouped(keys, frame.get("name", keys), frame["members"])


def _grouped(keys: pd.Series, names: pd.Series, members: pd.Series) -> Itemsets:
    groups = pd.DataFrame({"name": names, "member": members}, dtype=object).groupby(
        keys.str.normalize("NFKC").str.casefold().str.rstrip("."), sort=False
    )
    return Itemsets.from_lists(groups["member"].agg(list), name=groups["name"].first().tolist())


# Each gives None unless it knows the header.
TABLE_READERS: tuple[Callable[[Table, str | None], Itemsets | None], ...] = (
    _read_own,
    _read_corum,
    _read_complex_portal,
    _read_pairs,
    _read_members,
)


def _read_table(source: Source, organism: str | None) -> Itemsets | None:
    attempts = (read(table, organism) for table in candidate_tables(source) for read in TABLE_READERS)
    return next((sets for sets in attempts if sets is not None), None)


def read_sets(path: FileOrFrame, organism: str | None = None) -> Itemsets:
    """Read sets of proteins from a file or a DataFrame. A pair is a set of two.

    Parameters
    ----------
    path : path, name of public data or DataFrame
        A table of ours, a reference such as CORUM or CYC2008, a GMT file, or one complex a line.
    organism : str, optional
        Which organism of a CORUM file to use. By default, its commonest.

    Returns
    -------
    Itemsets
        In the table's order. Where the table names its sets, so does the column `name`.
    """
    source = open_source(path, is_known=lambda sheet: _read_table(sheet, organism))
    if (sets := _read_table(source, organism)) is not None:
        return sets
    if _is_gmt(source):
        return _read_gmt(source)
    lists = read_lists(source)
    if _is_labelled(lists):
        return _read_labelled(lists)
    if _is_annotated_pairs(lists):
        return Itemsets.from_lists(row[:2] for row in lists.rows)
    if sign := sign_of_table(lists):
        raise source.error(
            f"{sign.cause}, but no known header was found. Expected one complex a line, as names only; or the "
            "columns complex and protein, with a row for each member; or a column named members.",
            sign.line,
        )
    return Itemsets.from_lists(lists.rows)


def _is_labelled(lists: NameLists) -> bool:
    """Whether each line starts with its complex's name: a header says so, or it is like no member's."""
    others = lists._replace(rows=lists.rows.columns(1), preamble=[])
    if not others.rows or not all(others.rows):
        return False
    is_headed = lists.preamble and re.fullmatch(
        r"(?i)(complex|cluster)[ _]?(name|id)?", lists.preamble[-1][0]
    )
    has_labels = 2 * sum(bool(_IS_LABEL(row[0])) for row in lists.rows) > len(lists.rows)
    are_names = all(len(row) == 1 for row in others.rows) or not any(
        _IS_LABEL(cell) for row in others.rows for cell in row
    )
    return bool(is_headed or (has_labels and are_names)) and not sign_of_table(others)


def _read_labelled(lists: NameLists) -> Itemsets:
    """After the name come the members, in cells of their own or in one. A complex may have many lines."""
    rows = [row[1:] for row in lists.rows]
    if all(len(row) == 1 for row in rows):
        rows = _split_members([cell for (cell,) in rows])
    frame = pd.DataFrame({"name": [row[0].rstrip(":") for row in lists.rows], "member": rows}).explode(
        "member"
    )
    return _grouped(frame["name"], frame["name"], frame["member"])


def _is_gmt(source: Source) -> bool:
    """By its ending, or because a line starts with an identifier or has a description second, as no member is."""
    rows = [line.rstrip().split("\t") for _, line in source.head]
    is_text = re.compile(r"^$|^na$|\S \S|:").search
    described = sum(
        len(row) > 2 and bool(is_text(row[1].strip()) or re.fullmatch(r"\S+:\S+", row[0])) for row in rows
    )
    members = [cell.strip() for row in rows for cell in row[2:]]
    looks_so = described > 0.5 * len(rows) and sum(map(bool, map(is_text, members))) < 0.05 * len(members)
    return bool(re.search(r"(?i)\.gmt(\.\w+)?$", source.name)) or looks_so


def _read_gmt(source: Source) -> Itemsets:
    rows = [row for _, line in source.lines() if any((row := source.split(line, "\t"))[2:])]
    if not rows and source.text.strip():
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
