"""SAINT's three input files, which have no headers: interactions, baits and preys."""

from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

lazy import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.formats.files import open_source
from tapmine.formats.numbers import are_numbers
from tapmine.formats.options import saint_companions
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.observations import from_observations, gene_or_accession
from tapmine.formats.screens.quantities import quantity_kind
from tapmine.formats.screens.samples import marked_table, read_samples
from tapmine.formats.source import Source
from tapmine.formats.table import Table, headerless_tables


def _interaction_table(source: Source) -> Table | None:
    """A run has one bait."""
    for table in headerless_tables(source, ("run", "bait", "prey", "quantity")):
        runs, baits = table.first_cells(0), table.first_cells(1)
        if are_numbers(table.first_cells(3)) and len(set(zip(runs, baits, strict=True))) == len(set(runs)):
            return table
    return None


def _prey_table(source: Source) -> Table | None:
    """Prey, length and maybe gene; or prey and gene."""
    for header in (("prey", "length", "gene"), ("prey", "length")):
        for table in headerless_tables(source, header):
            if are_numbers(table.first_cells(1)):
                return table
    return next(headerless_tables(source, ("prey", "gene")), None)


def _find(file: Input) -> Table | None:
    """Where preys are numbers, only a list of the runs tells this from other tables of numbers."""
    table = _interaction_table(file.source)
    if table is None or file.options.format or not are_numbers(table.first_cells(2)):
        return table
    is_in_sheet = file.sheet and (file.sheet.find(table.first_cells(0)) >= 0).all()
    return table if is_in_sheet or any(map(marked_table, file.companions)) else None


class _Listing(NamedTuple):
    """A bait file or a prey file."""

    source: Source
    is_of_baits: bool
    listed: set[tuple[str, ...]]  # runs with their baits, or preys

    def fits(self, screen: _Screen) -> bool:
        """Whether it has all of the screen's runs with the same baits, or most of its preys."""
        return (
            screen.runs <= self.listed
            if self.is_of_baits
            else 2 * len(screen.preys & self.listed) >= len(screen.preys)
        )


class _Screen(NamedTuple):
    source: Source
    runs: set[tuple[str, ...]]
    preys: set[tuple[str, ...]]
    found: list[_Listing]  # beside it, under matching names

    def choose(self, listings: list[_Listing]) -> list[Source]:
        """Of bait files, or of prey files, the nearest one that fits. One that is named for the screen need not fit."""

        def nearness(listing: _Listing) -> tuple[bool, bool, bool, float]:
            first, second = self.source.path, listing.source.path
            in_one_folder = bool(first and second and first.resolve().parent == second.resolve().parent)
            likeness = SequenceMatcher(None, self.source.name, listing.source.name).ratio()
            return listing.fits(self), self.has_beside(listing), in_one_folder, likeness

        best = sorted(listings, key=nearness, reverse=True)[:1]
        return [each.source for each in best if each.fits(self) or self.has_beside(each)]

    def has_beside(self, listing: _Listing) -> bool:
        path = listing.source.path
        return any(path and each.source.path and path.samefile(each.source.path) for each in self.found)


def _gather(files: list[Input]) -> list[Input]:
    """Give each file of interactions its bait and prey files: among the other inputs, or found beside it."""
    screens = {file: screen for file in files if (screen := _screen(file, files))}
    if not screens:
        return files
    given = {file: listing for file in files if file not in screens and (listing := _listing(file.source))}
    gathered = {}
    for file, screen in screens.items():
        companions = []
        for is_of_baits in (True, False):
            offered, found = (
                [each for each in group if each.is_of_baits == is_of_baits]
                for group in (given.values(), screen.found)
            )
            if len(screens) == len(offered) == 1 and is_of_baits:  # it can be meant for no other
                companions.append(offered[0].source)
            else:
                companions += screen.choose(offered if offered and len(screens) == 1 else offered + found)
        gathered[file] = replace(file, companions=tuple(companions))
    used = {source for file in gathered.values() for source in file.companions}
    for listing in given.values():
        if listing.source not in used and (
            listing.is_of_baits or not any(map(listing.fits, screens.values()))
        ):
            kind, listed = ("bait", "runs and baits") if listing.is_of_baits else ("prey", "preys")
            raise listing.source.error(
                f"this looks like a SAINT {kind} file, but no file of interactions has its {listed}."
            )
    return [gathered.get(file, file) for file in files if file not in given]


def _screen(file: Input, files: list[Input]) -> _Screen | None:
    source = file.source
    if not _interaction_table(source):
        return None
    beside = list(map(open_source, saint_companions(source.path))) if source.path else []
    if not (table := _find(replace(file, companions=(*(each.source for each in files), *beside)))):
        return None
    found = [listing for each in beside if (listing := _listing(each))]
    if damaged := [each for each in beside if each not in [listing.source for listing in found]]:
        raise damaged[0].error(
            "this should be a SAINT bait file (run, bait, T or C) or prey file (prey, length, gene)."
        )
    frame = table.read({"run": 0, "bait": 1, "prey": 2})
    return _Screen(source, _distinct(frame[["run", "bait"]]), _distinct(frame[["prey"]]), found)


def _listing(source: Source) -> _Listing | None:
    if table := marked_table(source):
        return _Listing(source, True, _distinct(table.read({"run": 0, "bait": 1})))
    if table := _prey_table(source):
        return _Listing(source, False, _distinct(table.read({"prey": 0})))
    return None


def _distinct(frame: pd.DataFrame) -> set[tuple[str, ...]]:
    return {tuple(map(str.casefold, row)) for row in frame.drop_duplicates().itertuples(index=False)}


def _read(table: Table, file: Input) -> Purifications:
    bait_file = next(filter(marked_table, file.companions), None)
    sheet = file.sheet or (read_samples(bait_file) if bait_file else None)
    if sheet is None:
        raise table.source.error(
            "these are SAINT interactions. Give the bait file too, with the same runs and baits: it says which "
            "runs are controls."
        )
    frame = table.read({"purification": 0, "protein": 2}, {"quantity": 3})
    table.check_names(frame["protein"], "prey")
    values = table.numbers(frame["quantity"], [3], signed=True)
    frame, notes = sheet.describe(frame.assign(**{quantity_kind((), values): values}))
    for source in file.companions:
        if source is not bait_file and (preys := _prey_table(source)) and preys.has("gene"):
            names = preys.read({"prey": 0, "gene": preys.require("gene")})
            frame = with_genes(frame, names["prey"], names["gene"])
    origin = sheet.source.path.name if sheet.source.path else sheet.source.name
    return from_observations(frame, [f"Baits are from {origin}.", *table.notes, *notes])


def with_genes(frame: pd.DataFrame, preys: pd.Series, genes: pd.Series) -> pd.DataFrame:
    """With the baits and preys under their genes."""
    gene_of = dict(zip(map(str.casefold, preys), gene_or_accession(genes, preys), strict=True))
    return frame.assign(
        **{
            role: frame[role].map(lambda name: gene_of.get(name.casefold(), name))
            for role in ("bait", "protein")
        }
    )


SAINT = Format(_find, _read, ("samples",), _gather)
