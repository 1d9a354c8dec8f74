"""Gathers what the report shows, for the command and the workflow alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.stored import load_purifications
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.jobs.scoring import judges_for
from tapmine.pipeline.sweeps import skipped_points
from tapmine.pipeline.tables import read_table, read_tables
from tapmine.report.page import Comparison, write_report
from tapmine.settings import Settings


def report(
    purifications: Path,
    complexes: Path,
    sweeps: list[Path],
    scores: list[Path],
    figures: list[Path],
    page: Path,
    dataset: Settings,
) -> None:
    planned, data, comparison = Dataset(**dataset), load_purifications(purifications), None
    if scores:
        comparison = Comparison(
            judges_for(data, **planned.judging), read_tables(scores), next(iter(figures), None)
        )
    report_on(planned, data, _read_complexes(complexes), page, comparison, skipped_points(sweeps))


def report_on(
    dataset: Dataset,
    data: Purifications,
    complexes: Itemsets,
    page: Path,
    comparison: Comparison | None = None,
    skipped: Sequence[str] = (),
) -> None:
    identifiers = dataset.reading.get("identifiers")
    write_report(
        page,
        dataset.title,
        data,
        complexes,
        settings={name: value for name, value in vars(dataset).items() if value and name != "title"},
        inputs=list(map(Path, dataset.inputs)),
        genes=read_identifiers(identifiers).genes if identifiers else {},
        comparison=comparison,
        skipped=skipped,
    )


def _read_complexes(table: Path) -> Itemsets:
    """A table that `predict` wrote, with its values."""
    frame = read_table(table)
    sets = Itemsets.from_lists(label.split(";") for label in frame["members"])
    confidence = np.array([value for cell in frame["confidence"] for value in cell.split(";")], float)
    columns = {name: frame[name].to_numpy() for name in ("score", "fdr", "support", "baits")}
    return replace(sets, columns=columns, ranked_by="score", member_columns={"confidence": confidence})
