"""Predicts complexes and writes them, for the command and the workflow alike."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from tapmine.data.complexes import Complexes
from tapmine.error_model.fitted import ErrorModel, fit_error_model
from tapmine.error_model.interactions import interactions_of
from tapmine.errors import counted
from tapmine.formats.exports import write_network
from tapmine.formats.files import MAIN_SHEET
from tapmine.formats.stored import load_purifications
from tapmine.formats.workbook import MAX_ROWS
from tapmine.formats.writing import Table, write_table
from tapmine.pipeline.jobs.scoring import judges_for
from tapmine.prediction.complexes import predict_complexes
from tapmine.runtime.rates import rate_text
from tapmine.scoring.matches import with_matches
from tapmine.scoring.scores import Judge
from tapmine.settings import Settings


def predict(
    purifications: Path,
    table: Path,
    exports: list[Path],
    members: Path,
    pairs: list[Path],
    settings: Settings,
    judging: Settings,
    threads: int,
) -> None:
    data = load_purifications(purifications)
    judges = judges_for(data, **judging) if judging["references"] else {}
    predict_and_write(
        fit_error_model(data), settings | {"threads": threads}, judges, [table, *exports], [members], pairs
    )


def predict_and_write(
    model: ErrorModel,
    settings: Settings,
    judges: Mapping[str, Judge],
    files: Sequence[Path],
    member_files: Sequence[Path],
    pair_files: Sequence[Path],
) -> Complexes:
    """Each file is written in the format that its name asks for. A workbook of the complexes holds every table."""
    complexes = with_matches(predict_complexes(model, **settings), judges)
    assert complexes.pairs is not None
    for file in files:
        tables: dict[str, Table] = {MAIN_SHEET: complexes}
        if file.suffix.lower() == ".xlsx":
            ranked = {"Pairs": complexes.pairs, "Interactions": interactions_of(model)}
            tables |= {"Members": complexes.members_frame()}
            tables |= {name: pairs.to_frame().head(MAX_ROWS) for name, pairs in ranked.items()}
            for name in (name for name, pairs in ranked.items() if len(pairs) > MAX_ROWS):
                print(f"The sheet {name} has room for only the best {MAX_ROWS:,} rows.", file=sys.stderr)
        write_table(tables, file)
    for file in member_files:
        write_table(complexes.members_frame(), file)
    for file in pair_files:
        if file.suffix.lower() == ".graphml":
            write_network(complexes.pairs, file)
        else:
            write_table(complexes.pairs.to_frame(), file)
    rate = (
        f", at a false-discovery rate of {rate_text(complexes.columns['fdr'][-1])}" if len(complexes) else ""
    )
    print(
        f"Wrote {counted(len(complexes), 'complex', 'complexes')} to {files[0]}{rate}.",
        *complexes.notes,
        sep="\n",
        file=sys.stderr,
    )
    return complexes
