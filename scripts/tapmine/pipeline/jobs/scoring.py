"""Scores many predictions against a dataset's references, one row for each combination."""

import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.references import read_sets
from tapmine.formats.stored import load_purifications
from tapmine.formats.writing import write_table
from tapmine.pipeline.sweeps import FINISHED
from tapmine.pipeline.tables import read_table
from tapmine.scoring.scores import Judge
from tapmine.settings import Settings

_TOP_SHARES = (0.1, 0.25, 0.5, 1.0)


def judges_for(
    data: Purifications, references: dict[str, str], identifiers: str | None, **scoring: Any
) -> dict[str, Judge]:
    """By the reference's label. Without a reference, one unlabelled judge scores co-localisation."""
    table = read_identifiers(identifiers) if identifiers else None
    files: dict[str, Any] = references or {"": None}
    return {label: Judge(file, data, identifiers=table, **scoring) for label, file in files.items()}


def score_sweep(sweep: Path, purifications: Path, scores: Path, judging: Settings) -> None:
    points = read_table(sweep / "sweep.tsv").to_dict("records")
    found = (
        (point, read_sets(sweep / point["file"]) if point["status"] == FINISHED else None) for point in points
    )
    write_table(_score(found, purifications, judging), scores)


def score_ranking(complexes: Path, purifications: Path, scores: Path, judging: Settings) -> None:
    """The predicted complexes, from the top down to several ranks."""
    sets = read_sets(complexes)
    counts = dict.fromkeys(math.ceil(share * len(sets)) for share in _TOP_SHARES)
    tops = ((_point("predict", complexes.name, f"top {count}"), sets.take(slice(count))) for count in counts)
    write_table(_score(tops, purifications, judging), scores)


def score_published(purifications: Path, scores: Path, files: dict[str, str], judging: Settings) -> None:
    published = ((_point(label, file), read_sets(file)) for label, file in files.items())
    write_table(_score(published, purifications, judging), scores)


def _point(method: str, file: str, mark: str = "") -> Settings:
    return {"method": method, "file": file, "curve": "", "mark": mark, "status": FINISHED}


def _score(
    points: Iterable[tuple[Settings, Itemsets | None]], source: Path, judging: Settings
) -> pd.DataFrame:
    judges = judges_for(load_purifications(source), **judging)
    for label, judge in judges.items():
        print(
            f"{label}: {judge.shared_proteins:,} proteins are in the screen.", *judge.notes, file=sys.stderr
        )
    rows = []
    load = next(iter(judges.values())).load  # all judges map names by the same table
    for point, found in points:
        sets = None if found is None else load(found)[0]
        for label, judge in judges.items():
            scores = {} if sets is None else {"sets": len(sets), **judge(sets)}
            rows.append({"reference": label, **point, **scores})
    return pd.DataFrame(rows)
