"""SAINT's three input files, which have no headers: interactions, baits and preys."""

from dataclasses import replace
from difflib import SequenceMatcher

import pandas as pd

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

_INTERACTION = ("purification", "bait", "protein", "quantity")


def _interaction_table(source: Source, has_bait_file: bool) -> Table | None:
    """A run has one bait. Where preys are numbers, only a bait file tells this from other tables of numbers."""
    for table in headerless_tables(source, _INTERACTION):
        runs, baits, preys, quantities = map(list, zip(*(row[:4] for row in table.first_rows), strict=True))
        has_one_bait = len(set(zip(runs, baits, strict=True))) == len(set(runs))
        if are_numbers(quantities) and has_one_bait and (has_bait_file or not are_numbers(preys)):
            return table
    return None


def _prey_table(source: Source) -> Table | None:
    """Prey, length and maybe gene; or prey and gene."""
    for header in (("prey", "length", "gene"), ("prey", "length")):
        for table in headerless_tables(source, header):
            if are_numbers([row[1] for row in table.first_rows]):
                return table
    return next(headerless_tables(source, ("prey", "gene")), None)


def _find(file: Input) -> Table | None:
    has_bait_file = any(map(marked_table, file.companions)) or file.options.format or file.sheet
    return _interaction_table(file.source, bool(has_bait_file))


def _gather(files: list[Input]) -> list[Input]:
    """Give each file of interactions its bait and prey files: among the other inputs, or found beside it."""
    given_baits = [file.source for file in files if marked_table(file.source)]
    screens = {}
    for file in files:
        if table := _interaction_table(file.source, has_bait_file=True):
            beside = list(map(open_source, saint_companions(file.source.path))) if file.source.path else []
            if _find(replace(file, companions=(*given_baits, *beside))):
                screens[file] = _read_interactions(table), beside
    if not screens:
        return files
    is_helper = [
        file not in screens and bool(marked_table(file.source) or _prey_table(file.source)) for file in files
    ]
    given = [file.source for file, helps in zip(files, is_helper, strict=True) if helps]
    contents = {
        source: _content(source)
        for source in [*given, *(each for _, found in screens.values() for each in found)]
    }

    gathered = {}
    for file, (frame, beside) in screens.items():
        companions = []
        for kind in ("baits", "preys"):
            offered, found = (
                [each for each in group if contents[each][0] == kind] for group in (given, beside)
            )
            # With one screen, a file that was given is meant for it. With several, it may be another's.
            candidates = offered if offered and len(screens) == 1 else offered + found
            fits = {each: _fit(frame, *contents[each]) for each in candidates}
            best = max(
                candidates, key=lambda each: (fits[each], *_nearness(file.source, each, beside)), default=None
            )
            if best and (len(screens) == 1 or fits[best] == 1 or kind == "preys" or _is_among(best, beside)):
                companions.append(best)
        gathered[file] = replace(file, companions=tuple(companions))
    used = {each for file in gathered.values() for each in file.companions}
    for source in (source for source in given if source not in used and contents[source][0] == "baits"):
        raise source.error("this is a SAINT bait file, but no file of interactions has its runs and baits.")
    return [gathered.get(file, file) for file, helps in zip(files, is_helper, strict=True) if not helps]


def _content(source: Source) -> tuple[str, set[tuple[str, ...]]]:
    """Which kind of file it is, and what it lists: runs with their baits, or preys."""
    if table := marked_table(source):
        return "baits", _distinct(table.read({"run": 0, "bait": 1}))
    if table := _prey_table(source):
        return "preys", _distinct(table.read({"prey": 0}))
    raise source.error(
        "beside SAINT interactions, this should be their bait file (run, bait, T or C) or their prey file "
        "(prey, length, gene)."
    )


def _distinct(frame: pd.DataFrame) -> set[tuple[str, ...]]:
    return {tuple(map(str.casefold, row)) for row in frame.drop_duplicates().itertuples(index=False)}


def _fit(interactions: pd.DataFrame, kind: str, listed: set[tuple[str, ...]]) -> float:
    """The share of the interactions' runs, or of their preys, that a file lists."""
    needed = _distinct(interactions[["purification", "bait"] if kind == "baits" else ["protein"]])
    return len(needed & listed) / max(len(needed), 1)


def _is_among(source: Source, others: list[Source]) -> bool:
    return any(source.path and other.path and source.path.samefile(other.path) for other in others)


def _nearness(interactions: Source, other: Source, beside: list[Source]) -> tuple[bool, bool, float]:
    first, second = interactions.path, other.path
    in_one_folder = bool(first and second and first.resolve().parent == second.resolve().parent)
    return (
        _is_among(other, beside),
        in_one_folder,
        SequenceMatcher(None, interactions.name, other.name).ratio(),
    )


def _read_interactions(table: Table) -> pd.DataFrame:
    return table.read({name: column for column, name in enumerate(_INTERACTION)})


def _read(table: Table, file: Input) -> Purifications:
    bait_file = next(filter(marked_table, file.companions), None)
    sheet = file.sheet or (read_samples(bait_file) if bait_file else None)
    if sheet is None:
        raise table.source.error(
            "these are SAINT interactions. Give the bait file too, with the same runs and baits: it says which "
            "runs are controls."
        )
    frame = _read_interactions(table)
    table.check_names(frame["protein"], "prey")
    values = table.numbers(frame["quantity"], [3], signed=True)
    frame, notes = sheet.describe(frame.assign(**{quantity_kind((), values): values}))
    for source in file.companions:
        if source is not bait_file and (preys := _prey_table(source)) and preys.has("gene"):
            names = preys.read({"prey": 0, "gene": preys.require("gene")})
            frame = with_genes(frame, names["prey"], names["gene"])
    origin = sheet.source.path.name if sheet.source.path else sheet.source.name
    return from_observations(frame, [f"Baits are from {origin}.", *notes])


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
