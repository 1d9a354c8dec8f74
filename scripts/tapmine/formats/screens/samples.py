"""Sample sheets, which say what each run's bait and condition were, and which runs are controls."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
lazy import pandas as pd

from tapmine.data.purifications import LABELS
from tapmine.errors import InputError, examples
from tapmine.formats.files import FileOrFrame, open_source
from tapmine.formats.screens.observations import texts_at
from tapmine.formats.source import Source
from tapmine.formats.table import Table, candidate_tables, headerless_tables
from tapmine.runtime.arrays import Array
from tapmine.runtime.frames import Frame

_RUN = (
    *(
        f"{stem} {kind}"
        for stem in ("run", "purification", "ip", "sample", "experiment")
        for kind in ("", "name", "id")
    ),
    *("raw file", "file", "file name", "column", "label", "name"),
)
_BAIT = ("bait", "bait name", "bait gene", "group", "condition")
CONTROL_COLUMNS = ("control", "is control", "t/c", "test/control")
_CONTROL_WORDS = {"c", "control", "ctrl", "yes", "y", "true", "1", "x", "+"}
_TEST_WORDS = {"", "t", "test", "bait", "sample", "no", "n", "false", "0", "-"}
_SKIP = "skip"


def run_stem(run: str) -> str:
    """A run's name without the folders and the ending of a raw file."""
    stem, is_file = re.subn(r"(?i)(\.(raw|d|mzml|mzxml|wiff2?|dia|htrms))+$", "", run)
    return re.split(r"[\\/]", stem)[-1] if is_file else run


def words_of(name: str) -> str:
    """A name without case or punctuation, which R and other programs change in a header."""
    return re.sub(r"^x(?=\d| )", "", re.sub(r"[\W_]+", " ", name.casefold())).strip()


def control_flags(table: Table, cells: pd.Series) -> pd.Series:
    words = cells.map(str.casefold)
    unknown = ~words.isin(_CONTROL_WORDS | _TEST_WORDS)
    if unknown.any():
        line = unknown.idxmax()
        raise table.source.error(
            f"'{cells[line]}' does not say whether the run is a control. Write yes or no.", line
        )
    return words.isin(_CONTROL_WORDS)


@dataclass(frozen=True)
class SampleSheet:
    source: Source
    names: Frame  # by line: each column that may name the runs, such as the sample and its file
    samples: Frame  # by line: bait, control, skip, and maybe LABELS

    def find(self, runs: Sequence[str]) -> Array:
        """Each run's row, or -1, by the column of names that knows the most of them."""
        column, rows = max(
            ((column, _rows_of(runs, self.names[column])) for column in self.names),
            key=lambda found: np.count_nonzero(found[1] >= 0),
        )
        listed = self.samples.assign(name=self.names[column].str.casefold()).drop_duplicates()
        if (twice := listed["name"].duplicated() & (listed["name"] != "")).any():
            line = twice.idxmax()
            raise self.source.error(
                f"run '{self.names[column][line]}' is listed twice, in different ways.", line
            )
        return rows

    def describe(self, observations: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """The observations with what the sheet says of their runs, and notes."""
        owners, runs = pd.factorize(observations["purification"])
        rows = self.find(list(runs))
        if (rows < 0).any():
            raise self.source.error(
                f"these runs are missing from the sample sheet: {examples(runs[rows < 0], 20)}. "
                f"To leave one out, list it with '{_SKIP}' in the column control."
            )
        samples = self.samples.iloc[rows]
        described = observations.assign(
            control=samples["control"].to_numpy()[owners],
            **{role: texts_at(samples[role], owners) for role in ("bait", *LABELS) if role in samples},
        )
        notes, first_names = [], self.names.iloc[:, 0]
        if unused := sorted(set(first_names) - set(first_names.iloc[rows])):
            notes.append(f"Runs of the sample sheet with no data: {examples(unused)}.")
        if (skipped := samples["skip"].to_numpy()).any():
            notes.append(f"Skipped, as the sample sheet says: {examples(runs[skipped], 20)}.")
            described = described[~skipped[owners]]
        return described, notes


def _rows_of(runs: Sequence[str], names: pd.Series) -> Array:
    """By the whole name, or else by a looser spelling that only one name has."""
    rows = np.full(len(runs), -1)
    listed = pd.Series([name.casefold() for name in names], dtype=object).drop_duplicates()
    for key in (
        str.casefold,
        lambda name: run_stem(name).casefold(),
        words_of,
        lambda name: words_of(run_stem(name)),
    ):
        keys = listed.map(key).drop_duplicates(keep=False)
        row_of = {each: row for row, each in keys.items() if each}
        rows = np.where(rows >= 0, rows, np.array([row_of.get(key(run), -1) for run in runs], int))
    return rows


def sheet_needed(source: Source, runs: Iterable[str]) -> InputError:
    return source.error(
        "a run's name does not reveal its bait. Set samples to a sheet with the columns run, bait and control, "
        f"and a row for each of: {examples(runs, 100)}."
    )


def marked_table(source: Source) -> Table | None:
    """Run, bait, and T or C, with no header, as in SAINT's bait file."""
    tables = headerless_tables(source, ("run", "bait", "control"))
    return next(
        (
            table
            for table in tables
            if set(map(str.upper, table.first_cells(2))) in ({"T"}, {"C"}, {"T", "C"})
        ),
        None,
    )


def _headed_table(source: Source) -> Table | None:
    tables = candidate_tables(source)
    return next((table for table in tables if None not in (table.find(*_BAIT), table.find(*_RUN))), None)


def open_samples(file: FileOrFrame) -> SampleSheet:
    return read_samples(open_source(file, is_known=_headed_table))


def read_samples(source: Source) -> SampleSheet:
    """Without a header, the columns are run and bait, as in MiST's keys, and maybe T or C."""
    table = (
        _headed_table(source)
        or marked_table(source)
        or next(headerless_tables(source, ("run", "bait")), None)
    )
    if table is None:
        raise source.error(
            "a sample sheet needs a header with the columns run and bait, and may have control and condition."
        )
    naming = {name: table.require(name) for name in _RUN if table.has(name)}
    columns = {"bait": table.require(*_BAIT)}
    for role, names in {
        "control": (*CONTROL_COLUMNS, "type"),
        **{label: (label,) for label in LABELS},
    }.items():
        if table.find(*names) not in (None, columns["bait"]):
            columns[role] = table.require(*names)
    frame = table.read(naming | columns).astype(object)
    table.check_names(frame["bait"], "bait")
    if not len(frame):
        raise source.error("the sample sheet lists no runs.")

    samples = frame[list(columns)].copy()
    marks = frame.get("control", pd.Series("", frame.index))
    samples["skip"] = marks.str.casefold() == _SKIP
    is_named_so = (marks == "") & samples["bait"].str.casefold().isin(("control", "ctrl"))
    samples["control"] = control_flags(table, marks.mask(samples["skip"], "")) | is_named_so
    tests = samples[~(samples["control"] | samples["skip"])]
    if (blank := tests["bait"] == "").any():
        line = blank.idxmax()
        raise source.error(f"run '{frame.loc[line].iloc[0]}' has no bait, and is no control.", line)
    if "condition" in tests and (tests["condition"].str.casefold() == tests["bait"].str.casefold()).all():
        del samples["condition"]  # it only repeats the bait, as in FragPipe's annotation
    return SampleSheet(source, frame[list(naming)], samples)
