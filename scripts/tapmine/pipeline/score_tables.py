"""Scores many predictions against a dataset's references, one row for each combination."""

import sys
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from tapmine.formats.references import read_sets
from tapmine.formats.stored import load_purifications
from tapmine.pipeline.plan import Settings
from tapmine.pipeline.tables import FINISHED, read_table
from tapmine.scoring.scores import Judge


def score_sweep(folder: Path, source: Path, references: dict[str, str], scoring: Settings) -> pd.DataFrame:
    return _score(read_table(folder / "sweep.tsv").to_dict("records"), folder, source, references, scoring)


def score_files(
    source: Path, files: dict[str, str], references: dict[str, str], scoring: Settings
) -> pd.DataFrame:
    points = [
        {"method": label, "file": file, "curve": "", "mark": "", "status": FINISHED}
        for label, file in files.items()
    ]
    return _score(points, Path(), source, references, scoring)


def _score(
    points: Iterable[Settings], folder: Path, source: Path, references: dict[str, str], scoring: Settings
) -> pd.DataFrame:
    data = load_purifications(source)
    judges = {label: Judge(read_sets(file), data, **scoring) for label, file in references.items()}
    for label, judge in judges.items():
        print(f"{label} and the purifications share {judge.shared_proteins:,} proteins.", file=sys.stderr)
    rows = []
    for point in points:
        sets = read_sets(folder / point["file"]) if point["status"] == FINISHED else None
        for label, judge in judges.items():
            rows.append(
                {"reference": label, **point, **({} if sets is None else {"sets": len(sets), **judge(sets)})}
            )
    return pd.DataFrame(rows)
