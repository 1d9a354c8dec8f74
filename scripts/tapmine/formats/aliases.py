"""The other names of a screen's proteins, from an identifier table and from references."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tapmine.data.names import clean_name, name_key
from tapmine.errors import InputError
from tapmine.formats.files import File, open_source
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.table import Table, candidate_tables

_ACCESSIONS = ("orf", "systematic id", "systematic name", "uniprot", "uniprot id", "uniprot acc", "accession")
_GENES = ("gene name", "gene symbol", "symbol", "gene")
_CORUM = ("subunits(UniProt IDs)", "subunits(Gene name)")


class Aliases(NamedTuple):
    """Both go by the screen's name for a protein."""

    genes: dict[str, str]  # the name to show
    others: dict[str, list[str]]  # the further names by which it can be found


def read_aliases(
    proteins: Iterable[str], identifiers: File | None, references: Iterable[File], organism: str | None = None
) -> Aliases:
    """The identifier table's gene name comes before a reference's."""
    names = {name_key(name): name for name in proteins}
    genes: dict[str, str] = {}
    others: dict[str, set[str]] = {name: set() for name in names.values()}
    if identifiers:
        table = read_identifiers(identifiers)
        genes = {name: gene for name, gene in table.genes.items() if name in others}
        for alias, targets in table.targets.items():
            for target in filter(others.__contains__, targets):
                others[target].add(alias.upper())
    for file in references:
        for accession, gene in _named_members(file, organism):
            if name := names.get(name_key(accession)):
                genes.setdefault(name, gene)
                others[name].add(gene.upper())
            elif name := names.get(name_key(gene)):
                others[name].add(accession.upper())
    further = {
        name: sorted(each - {name.upper(), genes.get(name, "").upper()}) for name, each in others.items()
    }
    return Aliases(genes, {name: each for name, each in further.items() if each})


def _named_members(file: File, organism: str | None) -> list[tuple[str, str]]:
    """Accession and gene, where a reference gives both. One that does not is no less a reference."""
    try:
        found = (list(_names_in(table, organism)) for table in candidate_tables(open_source(file)))
        return next(filter(None, found), [])
    except InputError:
        return []


def _names_in(table: Table, organism: str | None) -> Iterator[tuple[str, str]]:
    accession = table.find(_CORUM[0], *_ACCESSIONS)
    gene = table.find(_CORUM[1], *_GENES, *(["name"] if table.has("complex") else []))
    if accession is None or gene is None:
        return
    species = table.find("organism")
    rows = table.read(
        {"accession": accession, "gene": gene} | ({} if species is None else {"organism": species})
    )
    if "organism" in rows and len(rows):  # or a human protein would get the mouse's accession too
        rows = rows[rows["organism"].str.casefold() == (organism or rows["organism"].mode()[0]).casefold()]
    for cells in rows[["accession", "gene"]].itertuples(index=False):
        accessions, genes = (list(map(clean_name, cell.split(";"))) for cell in cells)
        if len(accessions) == len(genes):
            yield from (
                pair for pair in zip(accessions, genes, strict=True) if all(pair) and "None" not in pair
            )
