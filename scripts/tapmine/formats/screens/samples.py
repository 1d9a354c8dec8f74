"""Sample sheets, which say what each run's bait was and which runs are controls."""

import re
from typing import NamedTuple

import pandas as pd

from tapmine.errors import examples
from tapmine.formats.files import File, open_source
from tapmine.formats.source import Source
from tapmine.formats.table import Table, candidate_tables, headerless_tables

_RUN = (
    "run",
    "run name",
    "purification",
    "ip",
    "ip name",
    "sample",
    "sample name",
    "experiment",
    "raw file",
    "file",
)
CONTROL_COLUMNS = ("control", "is control", "t/c", "test/control")
_CONTROL_WORDS = {"c", "control", "ctrl", "yes", "y", "true", "1", "x", "+"}
_TEST_WORDS = {"", "t", "test", "bait", "no", "n", "false", "0", "-"}


class Sample(NamedTuple):
    bait: str
    is_control: bool


def run_stem(run: str) -> str:
    """A run's name without the folders and the ending of a raw file."""
    stem, is_file = re.subn(r"(?i)(\.(raw|d|mzml|mzxml|wiff2?|dia|htrms))+$", "", run)
    return re.split(r"[\\/]", stem)[-1] if is_file else run


def control_flags(table: Table, cells: pd.Series) -> pd.Series:
    words = cells.map(str.casefold)
    unknown = ~words.isin(_CONTROL_WORDS | _TEST_WORDS)
    if unknown.any():
        line = unknown.idxmax()
        raise table.source.error(
            f"'{cells[line]}' does not say whether the run is a control. Write yes or no.", line
        )
    return words.isin(_CONTROL_WORDS)


def saint_bait_table(source: Source) -> Table | None:
    """SAINT's bait file: run, bait, and T or C, with no header."""
    tables = headerless_tables(source, ("run", "bait", "control"))
    return next(
        (table for table in tables if all(row[2].upper() in ("T", "C") for row in table.first_rows)), None
    )


def read_samples(path: File, runs: list[str]) -> tuple[list[Sample], list[str]]:
    """What the sheet says of each of these runs, and notes."""
    source = open_source(path)
    headed = (
        table for table in candidate_tables(source) if table.has("bait") and table.find(*_RUN) is not None
    )
    table = next(headed, None) or saint_bait_table(source)
    if table is None:
        raise source.error(
            "a sample sheet needs a header with the columns run and bait, and may have control."
        )
    columns = {"run": table.require(*_RUN), "bait": table.require("bait")}
    if (column := table.find(*CONTROL_COLUMNS, "type")) is not None:
        columns["control"] = column
    frame = table.read(columns)
    flags = control_flags(table, frame["control"]) if "control" in frame else [False] * len(frame)
    samples: dict[str, Sample] = {}
    for line, run, bait, flag in zip(frame.index, frame["run"], frame["bait"], flags, strict=True):
        sample = Sample(bait, flag or bait.casefold() in ("control", "ctrl"))
        if not (sample.bait or sample.is_control):
            raise source.error(f"run '{run}' has no bait, and is no control.", line)
        if samples.setdefault(run.casefold(), sample) != sample:
            raise source.error(f"run '{run}' is listed twice, in different ways.", line)

    stems = pd.Series([run_stem(run) for run in samples], list(samples), dtype=object).drop_duplicates(
        keep=False
    )
    listed = dict(zip(stems, stems.index, strict=True)) | {run: run for run in samples}
    keys = [listed.get(run.casefold()) or listed.get(run_stem(run).casefold(), "") for run in runs]
    if missing := [run for run, key in zip(runs, keys, strict=True) if key not in samples]:
        raise source.error(f"these runs are missing from the sample sheet: {examples(missing, 20)}.")
    unused = sorted(samples.keys() - set(keys))
    return [samples[key] for key in keys], [
        f"Runs of the sample sheet with no data: {examples(unused)}."
    ] * bool(unused)
