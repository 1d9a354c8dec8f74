"""How search engines lay out their tables of proteins × runs."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.run_columns import whole_names
from tapmine.formats.screens.samples import run_stem
from tapmine.formats.screens.wide_table import Runs, WideTable, read_wide_table
from tapmine.formats.table import Table


class Layout(NamedTuple):
    marks: tuple[str, ...]  # the columns by which it is known
    # For each measure, the default first, a pattern for its columns that captures the run.
    # A space stands for any punctuation, since R writes a point.
    measures: Mapping[str, str]

    def find(self, file: Input) -> WideTable | None:
        table, sheet = file.table(lambda table: table.has(*self.marks)), file.sheet
        if table is None:
            return None
        offered = {name: runs for name, pattern in self.measures.items() if (runs := _runs(table, pattern))}
        if sheet and not any((sheet.find(list(runs.values())) >= 0).any() for runs in offered.values()):
            # A sheet that names whole columns chooses the measure too.
            named = whole_names(sheet, table).keys()
            offered = {
                name: {column: table.header[column] for column in runs} if named else runs
                for name, runs in offered.items()
                if named <= runs.keys()
            }
        return WideTable(table, offered) if offered else None


def _engine(*layouts: Layout) -> Format:
    return Format(
        lambda file: next(filter(None, (layout.find(file) for layout in layouts)), None),
        read_wide_table,
        ("samples", "count_column", "prey_column"),
    )


def _runs(table: Table, pattern: str) -> Runs:
    matcher = re.compile("(?:[CMNT]: )?+" + pattern.replace(" ", r"[\W_]"), re.IGNORECASE)
    runs = {column: match[1] for column, match in enumerate(map(matcher.fullmatch, table.header)) if match}
    # Beside the channel "1 set1", a column for the channel "1" is a sum over the sets.
    channels = {re.split(r"[ .]", run)[0] for run in runs.values() if re.match(r"(\d+|[LMH])[ .]", run)}
    runs = {column: run for column, run in runs.items() if run not in channels}
    stems = {column: run_stem(run) for column, run in runs.items()}
    return stems if len(set(stems.values())) == len(stems) else runs


_MAXQUANT = "Majority protein IDs"
# Counts come before intensities, which may have been carried over from another run.
_LABEL_FREE = ("MS/MS count", "LFQ intensity", "Intensity", "iBAQ", "Unique peptides", "Peptides")
_FRAGPIPE = (
    *(f"{kind}Spectral Count" for kind in ("", "Razor ", "Unique ", "Total ")),
    *(f"{kind}Intensity" for kind in ("", "MaxLFQ ", "Razor ", "Unique ", "Total ")),
)

MAXQUANT = _engine(
    # With TMT or SILAC, a channel is a run, and the other measures are sums over the channels.
    Layout(
        (_MAXQUANT,),
        {name: rf"{name} (\d+(?: .+)?)" for name in ("Reporter intensity corrected", "Reporter intensity")},
    ),
    Layout(
        (_MAXQUANT, "Ratio H/L"),
        {name: rf"{name} ([LMH](?: .+)?)" for name in ("LFQ intensity", "Intensity")},
    ),
    Layout((_MAXQUANT,), {name: rf"{name.replace('/', ' ')} (?!peptides$)(.+)" for name in _LABEL_FREE}),
)
FRAGPIPE = _engine(
    Layout(
        ("Protein", "Protein ID"),
        {
            name: rf"(?!Combined |Summarized )(.+)(?<! Unique)(?<! Total)(?<! Razor)(?<! MaxLFQ) {name}"
            for name in _FRAGPIPE
        },
    )
)
DIANN = _engine(
    Layout(
        ("Protein.Group", "Genes"),
        {"Intensity": r"(?!Protein |Genes$|First Protein|N (?:Proteotypic )?Sequences$)(.+)"},
    )
)
