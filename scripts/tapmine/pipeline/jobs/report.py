"""Gathers what the report shows, for the command and the workflow alike."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.error_model.fitted import ErrorModel, fit_error_model
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.stored import load_purifications
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.jobs.scoring import judges_for
from tapmine.pipeline.sweeps import skipped_points
from tapmine.pipeline.tables import read_table, read_tables
from tapmine.report.page import Comparison, write_report
from tapmine.runtime.arrays import offsets_of
from tapmine.scoring.scores import Judge
from tapmine.settings import Settings


def report(
    purifications: Path,
    complexes: Path,
    members: Path,
    sweeps: list[Path],
    scores: list[Path],
    figures: list[Path],
    page: Path,
    dataset: Settings,
) -> None:
    planned, data = Dataset(**dataset), load_purifications(purifications)
    judges = judges_for(data, **planned.judging) if scores else {}
    comparison = Comparison(read_tables(scores), next(iter(figures), None)) if scores else None
    found = _read_complexes(complexes, members).within(data.proteins)
    report_on(planned, fit_error_model(data), found, page, judges, comparison, skipped_points(sweeps))


def report_on(
    dataset: Dataset,
    model: ErrorModel,
    complexes: Complexes,
    page: Path,
    judges: Mapping[str, Judge],
    comparison: Comparison | None = None,
    skipped: Sequence[str] = (),
) -> None:
    identifiers = dataset.reading.get("identifiers")
    write_report(
        page,
        dataset.title,
        model,
        complexes,
        settings={name: value for name, value in vars(dataset).items() if value and name != "title"},
        inputs=list(map(Path, dataset.inputs)),
        genes=read_identifiers(identifiers).genes if identifiers else {},
        judges=judges,
        comparison=comparison,
        skipped=skipped,
    )


def _read_complexes(table: Path, members: Path) -> Complexes:
    """From the two tables that `predict` wrote."""
    rows, cells = read_table(table), read_table(members).sort_values(["complex", "protein"])
    proteins, codes = np.unique(cells["protein"].to_numpy(object), return_inverse=True)
    columns = {name: rows[name].to_numpy() for name in rows.columns.drop(["members", "size", "confidence"])}
    shown = cells.columns.drop(["complex", "protein", "condition", "probability", "complexes"], "ignore")
    beside = {"confidence": cells["probability"].to_numpy(float)}
    offsets = offsets_of(rows["size"].to_numpy(int))
    return Complexes(
        proteins, offsets, codes, columns, "score", beside, {name: cells[name].to_numpy() for name in shown}
    )
