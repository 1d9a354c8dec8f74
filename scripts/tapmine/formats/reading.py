"""Recognises files of purifications and reads them."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tapmine.data.names import name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError, LimitError, examples
from tapmine.formats.cleaning import clean, drop_low_quantities, run_keys, split_off_controls
from tapmine.formats.files import File, open_source
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.options import ReadOptions, saint_companions
from tapmine.formats.pooling import pool
from tapmine.formats.screens import (
    crapome,
    databases,
    expression,
    long_table,
    matrix,
    rows,
    saint,
    search_engines,
)
from tapmine.formats.screens.samples import marked_table
from tapmine.formats.source import DELIMITERS, Source
from tapmine.formats.stored import load_purifications
from tapmine.formats.table import Table, candidate_tables
from tapmine.settings import check_settings

MAX_OBSERVATIONS = 20_000_000


class Format(NamedTuple):
    recognises: Callable[[Table, ReadOptions], bool]  # given a line that might be the header
    read: Callable[[Table, ReadOptions], Purifications]


# The first that recognises a header reads the file.
TABLE_FORMATS: dict[str, Format | search_engines.ProteinTable] = {
    "maxquant": search_engines.MAXQUANT,
    "fragpipe": search_engines.FRAGPIPE,
    "diann": search_engines.DIANN,
    "saint-list": Format(saint.is_saint_list, saint.read_saint_list),
    "crapome": Format(crapome.is_upload_matrix, crapome.read_upload_matrix),
    "crapome-controls": Format(crapome.is_repository, crapome.read_repository),
    "mitab": Format(databases.is_mitab, databases.read_mitab),
    "biogrid": Format(databases.is_biogrid, databases.read_biogrid),
    "long": Format(long_table.is_long_table, long_table.read_long_table),
    "matrix": Format(matrix.is_matrix, matrix.read_plain_matrix),
    "expression": Format(matrix.is_matrix, expression.read_expression),
}
FORMATS = ("rows", "fimi", "pairs", "saint", *TABLE_FORMATS)


def read_purifications(
    path: File | Sequence[File], format: str | None = None, **settings: Any
) -> Purifications:
    """Read a file, or pool several. The keywords are the fields of `ReadOptions`."""
    check_settings(ReadOptions, settings)
    if hasattr(path, "to_csv"):
        return _read(
            Source("The DataFrame", path.to_csv(index=False, lineterminator="\n")),
            [],
            ReadOptions(format, **settings),
        )
    if format is not None and format not in FORMATS:
        raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    paths = [Path(each) for each in ([path] if isinstance(path, str | os.PathLike) else path)]
    if not paths or len({each.resolve() for each in paths}) < len(paths):
        raise InputError("Give at least one file, and each file once.")
    options = ReadOptions(format, **settings)
    sources = {
        each: open_source(each, options.sheet, lambda sheet: _find_table(sheet, options))
        for each in paths
        if each.suffix != ".npz"
    }
    helpers = _saint_helpers(sources, options)
    parts = []
    for each in (each for each in paths if each not in helpers):
        part = (
            _read(sources.pop(each), helpers or saint_companions(each), options)
            if each in sources
            else load_purifications(each)
        )
        if not len(part.members) and not (part.controls and len(paths) > 1):
            controls = f", only {len(part.controls)} controls" if part.controls else ""
            raise InputError(f"{each}: there are no purifications in this file{controls}.")
        if options.min_count:
            part = drop_low_quantities(part, options.min_count)
        parts.append(
            replace(part, notes=tuple(f"{each.name}: {note}" for note in part.notes))
            if len(paths) > len(helpers) + 1
            else part
        )
        if sum(len(part.members) for part in parts) > MAX_OBSERVATIONS:
            raise LimitError(f"{each}: past the limit of {MAX_OBSERVATIONS:,} observations. Set min_count.")
    keys = {name_key(name) for name in (options.controls or "").split(",")} - {""}
    if unknown := keys.difference(*(each for part in parts for each in run_keys(part))):
        raise InputError(f"controls: there is no bait or run named {examples(sorted(unknown))}.")
    data = pool([split_off_controls(part, keys) for part in parts])
    identifiers = read_identifiers(options.identifiers) if options.identifiers else None
    return clean(identifiers.rename(data) if identifiers else data, options, identifiers)


def _saint_helpers(sources: dict[Path, Source], options: ReadOptions) -> list[Path]:
    """Among the inputs, the bait and prey files that go with SAINT interactions."""
    headerless = {
        path: source
        for path, source in sources.items()
        if len(sources) > 1 and not _find_table(source, options)
    }
    if options.format not in (None, "saint") or not any(map(saint.interaction_table, headerless.values())):
        return []
    others = {path: source for path, source in headerless.items() if not saint.interaction_table(source)}
    for source in others.values():
        if not (marked_table(source) or saint.prey_table(source)):
            raise source.error(
                "beside SAINT interactions, this should be their bait file (run, bait, T or C) or their prey file "
                "(prey, length, gene). To pool other data with them, convert it first."
            )
    return list(others)


def _find_table(source: Source, options: ReadOptions) -> tuple[str, Table] | None:
    names = [name for name in TABLE_FORMATS if options.format in (None, name)]
    for table in candidate_tables(source, DELIMITERS.get(options.delimiter or "")):
        for name in names:
            if TABLE_FORMATS[name].recognises(table, options):
                return name, table
    return None


def _read(source: Source, saint_files: list[Path], options: ReadOptions) -> Purifications:
    columns = [value for name, value in vars(options).items() if name.endswith("_column") and value]
    if found := _find_table(source, options):
        name, data = found[0], TABLE_FORMATS[found[0]].read(found[1], options)
    elif options.format in (None, "saint") and (table := saint.interaction_table(source)):
        name, data = "saint", saint.read_saint(table, saint_files, options)
    elif options.format in (None, "rows", "fimi", "pairs") and not columns and not options.transactions:
        name, data = rows.read_rows(source, options)
    else:
        line, text = next(source.lines(), (1, ""))
        wanted = f"with {examples(columns)}" if columns else f"of the format {options.format or 'matrix'}"
        raise source.error(f"no table {wanted} was found. The file starts: {text[:200]}", line)
    if options.max_bfdr is not None and name != "saint-list":
        raise source.error("max_bfdr was given, but this is no SAINTexpress list.")
    return replace(data, notes=(f"Format: {name}.", *data.notes))
