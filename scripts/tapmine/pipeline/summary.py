"""What a finished run says: each dataset's findings and report, and where the other results are."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import logger

from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.sweeps import skipped_points


def summary(datasets: Mapping[str, Dataset], targets: Iterable[str], sweeps: Iterable[str]) -> Iterator[str]:
    """The lines on these target files, and on the folders of the sweeps that they needed."""
    files, folders = list(map(Path, targets)), sorted(map(Path, sweeps))
    for name, dataset in datasets.items():
        folder = Path("results", name)
        report, findings = folder / "report.html", folder / "findings.txt"
        has_findings = report in files and findings.is_file()
        if report in files:
            yield f"\n{dataset.title}"
            yield from (
                (f"  {line}" for line in findings.read_text("utf-8").splitlines()) if has_findings else ()
            )
            yield f"  Report: {report.resolve()}"
            yield f"  Tables and figures: {folder.resolve()}"
            files = [file for file in files if folder not in file.parents]
        if not has_findings:  # which name the skipped points too
            own = [sweep for sweep in folders if sweep.parent == folder / "sets" and sweep.is_dir()]
            yield from (f"In {name}, {point}" for point in skipped_points(own))
    if files:
        yield "\nResults:"
        yield from (f"  {file.resolve()}" for file in files)


def when_up_to_date(action: Callable[[], None]) -> None:
    """Snakemake has no hook for a run with nothing to do, but it does say so."""

    def notice(record: logging.LogRecord) -> bool:
        if record.msg == NOTHING_TO_BE_DONE_MSG:
            logger.removeFilter(notice)
            action()
        return True

    logger.addFilter(notice)
