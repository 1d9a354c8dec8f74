"""Recognises files of purifications and reads them."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tapmine.data.names import count_shared
from tapmine.data.purifications import QUANTITIES, Purifications
from tapmine.errors import InputError, LimitError, counted
from tapmine.formats.catalogue import locate
from tapmine.formats.cleaning import clean, drop_low_quantities, drop_tagged, split_off_controls
from tapmine.formats.files import FileOrFrame, is_given, open_source
from tapmine.formats.identifiers import Identifiers, read_identifiers
from tapmine.formats.options import ReadOptions
from tapmine.formats.pooling import pool
from tapmine.formats.screens import (
    crapome,
    databases,
    engine_reports,
    expression,
    long_table,
    matrix,
    rows,
    saint,
    saint_list,
    search_engines,
)
from tapmine.formats.screens.format import MAX_OBSERVATIONS, Format, Input
from tapmine.formats.screens.samples import open_samples
from tapmine.formats.source import Source
from tapmine.formats.stored import load_purifications
from tapmine.settings import check_settings, describe_settings

# The first that finds its table in a file reads it.
FORMATS: dict[str, Format] = {
    "diann-report": engine_reports.DIANN,
    "spectronaut-report": engine_reports.SPECTRONAUT,
    "maxquant": search_engines.MAXQUANT,
    "fragpipe": search_engines.FRAGPIPE,
    "diann": search_engines.DIANN,
    "saint-list": saint_list.SAINT_LIST,
    "crapome": crapome.MATRIX,
    "crapome-list": crapome.LIST,
    "crapome-controls": crapome.REPOSITORY,
    "mitab": databases.MITAB,
    "biogrid": databases.BIOGRID,
    "saint": saint.SAINT,
    "matrix": matrix.MATRIX,
    "expression": expression.EXPRESSION,
    "long": long_table.LONG,
    "pairs": rows.PAIRS,
    "fimi": rows.FIMI,
    "rows": rows.ROWS,  # takes any file, and refuses it unless its lines are lists of names
}
# The settings that only some inputs can use, each with what it needs. One that no input uses is refused.
_NEEDS = {
    name: "the format " + " or ".join(key for key, each in FORMATS.items() if name in each.takes)
    for format in FORMATS.values()
    for name in format.takes
} | {
    "format": "a table or a list",
    "delimiter": "a table or a list",
    "sheet": "a workbook",
    "min_count": "counts or intensities, which count_column can name",
    "contaminant_share": "the setting contaminants",
}


def read_purifications(
    path: FileOrFrame | Iterable[FileOrFrame], format: str | None = None, **settings: Any
) -> Purifications:
    """Read a screen, in any format of docs/formats.md.

    Parameters
    ----------
    path : path, name of public data, DataFrame, or a list of those
        Several screens are pooled.

    Returns
    -------
    Purifications
        Its `notes` say what was dropped or changed.
    """
    check_settings(ReadOptions, settings)
    if format is not None and format not in FORMATS:
        raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    options = ReadOptions(format, **settings)
    parts: list[tuple[str, Purifications]] = []
    used = {"contaminant_share"} if is_given(options.contaminants) else set()
    given: Any = path
    is_one = isinstance(given, str) or not isinstance(given, Iterable) or hasattr(given, "shape")
    inputs = _open([given] if is_one else list(given), options)
    while inputs:  # a text is let go once it is read
        name, part, takes = _read(inputs.pop(0))
        used |= takes
        if options.min_count and any(
            each and each.measures.keys() & QUANTITIES for each in (part, part.controls)
        ):
            part, used = drop_low_quantities(part, options.min_count), used | {"min_count"}
        if not len(part.members) and not (part.controls and (parts or inputs)):
            controls = f", only {counted(len(part.controls), 'control')}" if part.controls else ""
            raise InputError(f"{name}: there are no purifications in this file{controls}.")
        parts.append((name, part))
        if sum(len(part.members) for _, part in parts) > MAX_OBSERVATIONS:
            remedy = "Set min_count" if part.measures.keys() & QUANTITIES else "Keep fewer runs"
            raise LimitError(f"{name}: past the limit of {MAX_OBSERVATIONS:,} observations. {remedy}.")
    _refuse_unused(options, used, parts)
    identifiers = read_identifiers(options.identifiers) if is_given(options.identifiers) else None
    return clean(_pooled(parts, identifiers), options, identifiers)


describe_settings(read_purifications, ReadOptions)


def _open(files: list[FileOrFrame], options: ReadOptions) -> list[Input | Path]:
    """Each screen's input, or the path of its archive, in the order given."""
    paths = [locate(file).resolve() for file in files if isinstance(file, str | os.PathLike)]
    if not files or len(set(paths)) < len(paths):
        raise InputError("Give at least one file, and each file once.")
    sheet = None if options.samples is None else open_samples(options.samples)

    def has_known_header(source: Source) -> bool:
        return _recognise(Input(source, options, sheet))[0] not in (None, "rows", "fimi")

    opened = [
        Path(file)
        if isinstance(file, str | os.PathLike) and Path(file).suffix == ".npz"
        else Input(open_source(file, options.sheet, has_known_header), options, sheet)
        for file in files
    ]
    gathered = [each for each in opened if isinstance(each, Input)]
    for name, format in FORMATS.items():
        if options.format in (None, name):
            gathered = format.gather(gathered)
    input_of = {file.source: file for file in gathered}
    return [
        each if isinstance(each, Path) else input_of[each.source]
        for each in opened
        if isinstance(each, Path) or each.source in input_of
    ]


def _recognise(file: Input) -> tuple[str | None, Any]:
    """The name of the format, and what it found."""
    for name, format in FORMATS.items():
        if file.options.format in (None, name) and (found := format.find(file)) is not None:
            return name, found
    return None, None


def _read(file: Input | Path) -> tuple[str, Purifications, set[str]]:
    """The input's name, its screen, and the settings that it could use."""
    if isinstance(file, Path):
        return str(file), load_purifications(file), set()
    name, found = _recognise(file)
    if name is None:
        line, text = next(iter(file.source.head), (1, ""))
        cause = f"no table of the format {file.options.format} was found. The file starts: {text[:200]}"
        raise file.source.error(cause, line)
    data = drop_tagged(FORMATS[name].read(found, file))
    is_control = np.array([name.casefold() == "control" for name in data.proteins.tolist()] + [False])
    data = split_off_controls(data, is_control[data.baits])
    takes = {*FORMATS[name].takes, "format", "delimiter", *(["sheet"] if file.source.is_worksheet else [])}
    return file.source.name, replace(data, notes=(f"Format: {name}.", *data.notes)), takes


def _refuse_unused(options: ReadOptions, used: set[str], parts: list[tuple[str, Purifications]]) -> None:
    for name in (name for name in _NEEDS if name not in used):
        value, default = getattr(options, name), getattr(ReadOptions, name)
        if value is not None and (default is None or value != default):
            files = ", ".join(file for file, _ in parts)
            raise InputError(f"{files}: {name} was given, but does not apply. It needs {_NEEDS[name]}.")


def _pooled(parts: list[tuple[str, Purifications]], identifiers: Identifiers | None) -> Purifications:
    """Each file must share names with the others, once they are mapped."""
    if len(parts) == 1:
        return parts[0][1]
    names = [[*part.proteins, *(part.controls.proteins if part.controls else ())] for _, part in parts]
    names = [list(identifiers.mapping(each)[0].values()) for each in names] if identifiers else names
    for index, (file, _) in enumerate(parts):
        others = {name for each in names[:index] + names[index + 1 :] for name in each}
        count_shared(dict.fromkeys(names[index]), sorted(others), (file, "what it is pooled with"))
    return pool(
        [
            replace(part, notes=tuple(f"Screen {number}, {Path(file).name}: {note}" for note in part.notes))
            for number, (file, part) in enumerate(parts, 1)
        ]
    )
