"""Finds the columns of a sample sheet's runs in a table that no engine's description fits."""

import re
from collections import defaultdict

from tapmine.errors import examples
from tapmine.formats.numbers import are_numbers
from tapmine.formats.screens.flags import flag_columns
from tapmine.formats.screens.quantities import is_annotation, kind_by_name
from tapmine.formats.screens.samples import SampleSheet, run_stem, words_of
from tapmine.formats.screens.wide_table import Runs, WideTable
from tapmine.formats.table import Table
from tapmine.formats.tags import is_total


def named_by(sheet: SampleSheet, table: Table) -> WideTable | None:
    """A run is a column's whole name, or a part of it as in `Area ip1`."""
    if whole_names(sheet, table):
        table = table.with_corner()
        return _with_forgotten(table, whole_names(sheet, table))
    if _parts_of_names(sheet, table):
        table = table.with_corner()
        return _by_measure(table, _parts_of_names(sheet, table))
    return None


def whole_names(sheet: SampleSheet, table: Table) -> Runs:
    rows = sheet.find(table.header)
    return {column: table.header[column] for column, row in enumerate(rows) if row >= 0}


def _with_forgotten(table: Table, named: Runs) -> WideTable | None:
    """Columns that are clearly runs too are added, so that the sheet is found to lack them."""
    if not any(map(table.holds_numbers, named)):
        return None
    others = {
        column: name
        for column, name in enumerate(table.header)
        if name
        and column not in named
        and column > 0
        and table.holds_numbers(column)
        and column not in flag_columns(table).values()
    }
    shapes, are_bare = set(map(_shape, named.values())), not any(map(kind_by_name, named.values()))
    runs = dict(named)
    for column, name in others.items():
        is_beside = (
            are_bare
            and not {column - 1, column + 1}.isdisjoint(runs)
            and are_numbers(table.first_cells(column))
        )
        if _shape(name) in shapes or (is_beside and _may_be_run(name) and not kind_by_name(name)):
            runs[column] = name
    left = [name for column, name in others.items() if column not in runs]
    notes = (f"Columns of numbers that the sample sheet does not name were left out: {examples(left)}.",)
    return WideTable(table, {"": dict(sorted(runs.items()))}, notes=notes if left else ())


def _parts_of_names(sheet: SampleSheet, table: Table) -> dict[int, tuple[str, str, str]]:
    """For each column whose name holds a run's: the words before it, the run, and the words after it."""
    found: dict[int, tuple[str, str, str]] = {}
    for _, names in sheet.names.items():
        runs = {words_of(run_stem(name)): name for name in names if words_of(run_stem(name))}
        pattern = re.compile(rf"\b({'|'.join(sorted(runs, key=len, reverse=True))})\b")
        parts = {}
        for column, name in enumerate(table.header if runs else ()):
            # Spectronaut numbers its columns, as in "[1] ip1.raw.PG.Quantity".
            words = words_of(re.sub(r"^(\[\d+\]|X\.\d+\.)", "", name))
            if matches := list(pattern.finditer(words)):
                match = max(matches, key=lambda each: len(each[0]))
                parts[column] = words[: match.start()], runs[match[0]], words[match.end() :]
        found = max(found, parts, key=lambda each: len({run for _, run, _ in each.values()}))
    return found


def _by_measure(table: Table, parts: dict[int, tuple[str, str, str]]) -> WideTable | None:
    """Columns whose names differ only in the run are of one measure. It must have a column for each run."""
    parts = {column: each for column, each in parts.items() if table.holds_numbers(column)}
    runs = sorted({run for _, run, _ in parts.values()})
    for has_suffix in (True, False):  # in "Abundance: F1: Sample", what follows the run differs too
        frames: dict[tuple[str, str], Runs] = defaultdict(dict)
        for column, (before, run, after) in parts.items():
            frames[before, after if has_suffix else ""][column] = run
        whole = {frame: columns for frame, columns in frames.items() if sorted(columns.values()) == runs}
        if measures := {frame: columns for frame, columns in whole.items() if _is_measure("".join(frame))}:
            break
    else:
        return None
    taken = {column for columns in whole.values() for column in columns}
    for (before, after), columns in measures.items():
        for column, name in enumerate(table.header):
            match = re.fullmatch(rf"(?:\d+ )?{before}(.+){after}", words_of(name))
            if match and column not in taken and _may_be_run(match[1]) and table.holds_numbers(column):
                columns[column] = match[1]  # a run that the sheet lacks
    named = {
        " ".join("".join(frame).removeprefix(" raw").split()): columns for frame, columns in measures.items()
    }
    return WideTable(
        table, dict(sorted(named.items(), key=lambda each: kind_by_name(each[0]) != "count")), is_ranked=False
    )


def _is_measure(words: str) -> bool:
    return kind_by_name(words) is not None and not is_annotation(words)


def _may_be_run(name: str) -> bool:
    return not (is_annotation(name) or is_total(name))


def _shape(name: str) -> str:
    """Equal for ip1 and ip2."""
    return re.sub(r"\d+", "0", words_of(name))
