"""Gathers what the report shows, for the command and the workflow alike."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tapmine.data.complexes import Complexes
from tapmine.error_model.fitted import ErrorModel, fit_error_model
from tapmine.formats.aliases import read_aliases
from tapmine.formats.stored import load_purifications
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.jobs.scoring import judges_for
from tapmine.pipeline.sweeps import skipped_points
from tapmine.pipeline.tables import read_complexes, read_tables
from tapmine.report.comparison import Comparison
from tapmine.report.page import Texts, write_report
from tapmine.runtime.outputs import whole
from tapmine.scoring.scores import Judge
from tapmine.settings import Settings


def report(
    purifications: Path,
    complexes: Path,
    members: Path,
    pairs: Path,
    sweeps: list[Path],
    scores: list[Path],
    figures: list[Path],
    page: Path,
    findings: Path,
    methods: Path,
    dataset: Settings,
) -> None:
    planned, data = Dataset(**dataset), load_purifications(purifications)
    judges = judges_for(data, **planned.judging) if scores else {}
    comparison = Comparison(read_tables(scores), next(iter(figures), None)) if scores else None
    found = read_complexes(complexes, members, pairs)
    texts = report_on(planned, fit_error_model(data), found, page, judges, comparison, skipped_points(sweeps))
    for file, lines in ((findings, texts.findings.lines()), (methods, texts.methods)):
        with whole(file) as partial:
            partial.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def report_on(
    dataset: Dataset,
    model: ErrorModel,
    complexes: Complexes,
    page: Path,
    judges: Mapping[str, Judge],
    comparison: Comparison | None = None,
    skipped: Sequence[str] = (),
) -> Texts:
    return write_report(
        page,
        dataset.title,
        model,
        complexes,
        settings={name: value for name, value in vars(dataset).items() if value and name != "title"},
        inputs=list(map(Path, dataset.inputs)),
        aliases=read_aliases(
            model.data.proteins,
            dataset.reading.get("identifiers"),
            dataset.references.values(),
            dataset.scoring.get("organism"),
        ),
        judges=judges,
        comparison=comparison,
        skipped=skipped,
    )
