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


def find_named_table(sheet: SampleSheet, tables: list[Table]) -> WideTable | None:
    """The line that names the most runs is the header. Of equal ones, as in Scaffold's exports, it is the last."""
    best = None
    for wide in filter(None, (_named_by(sheet, table) for table in tables)):
        if are_numbers(list(wide.runs.values())):  # then any later line of data might seem to name them too
            return best or wide
        best = wide if best is None or len(wide.runs) >= len(best.runs) else best
    return best


def _named_by(sheet: SampleSheet, table: Table) -> WideTable | None:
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
    unnamed = set(range(1, len(table.header))) - named.keys() - set(flag_columns(table).values())
    others = {
        column: table.header[column]
        for column in sorted(unnamed)
        if table.header[column] and table.holds_numbers(column)
    }
    shapes, are_bare = set(map(_shape, named.values())), not any(map(kind_by_name, named.values()))
    runs = dict(named)
    for column, name in others.items():
        is_bare = _may_be_run(name) and not kind_by_name(name) and are_numbers(table.first_cells(column))
        if _shape(name) in shapes or (are_bare and is_bare and runs.keys() & {column - 1, column + 1}):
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
    """Columns whose names differ only in the run are of one measure."""
    parts = {column: each for column, each in parts.items() if table.holds_numbers(column)}
    # In "Abundance: F1: Sample", what follows the run differs too.
    affixes = _complete(parts) or _complete(
        {column: (before, run, "") for column, (before, run, _) in parts.items()}
    )
    usable = [affix for affix in affixes if not is_annotation("".join(affix))]
    usable = [affix for affix in usable if kind_by_name("".join(affix))] or usable
    taken = {column for columns in affixes.values() for column in columns}
    measures = {}
    for before, after in sorted(usable, key=lambda affix: kind_by_name("".join(affix)) != "count"):
        runs = affixes[before, after]
        for column, name in enumerate(table.header):
            match = re.fullmatch(rf"(?:\d+ )?{before}(.+){after}", words_of(name))
            if match and column not in taken and _may_be_run(match[1]) and table.holds_numbers(column):
                runs[column] = match[1]  # a run that the sheet lacks
        measures[" ".join((before + after.removeprefix(" raw")).split())] = runs
    return WideTable(table, measures, is_ranked=False) if measures else None


def _complete(parts: dict[int, tuple[str, str, str]]) -> dict[tuple[str, str], Runs]:
    """The columns by the words around the run, where these give each run one column."""
    affixes: dict[tuple[str, str], Runs] = defaultdict(dict)
    for column, (before, run, after) in parts.items():
        affixes[before, after][column] = run
    runs = sorted({run for _, run, _ in parts.values()})
    return {
        affix: columns
        for affix, columns in affixes.items()
        if any(affix) and sorted(columns.values()) == runs
    }


def _may_be_run(name: str) -> bool:
    return not (is_annotation(name) or is_total(name))


def _shape(name: str) -> str:
    """Equal for ip1 and ip2."""
    return re.sub(r"\d+", "0", words_of(name))
