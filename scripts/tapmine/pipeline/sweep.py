"""Runs one method over a sweep of settings, and scores the sweep.

A sweep is a folder: a table of sets for each point, `sweep.tsv` to list them, and `times.tsv`.
"""

import sys
import time
from pathlib import Path
from typing import Any

import pandas as pd

from tapmine.errors import LimitError
from tapmine.formats.references import read_sets
from tapmine.formats.stored import load_matrix, load_purifications
from tapmine.formats.writing import whole, write_sets, write_table
from tapmine.miners import METHODS
from tapmine.pipeline.plan import Settings, grid_points
from tapmine.pipeline.tables import read_table
from tapmine.scoring.scores import Judge
from tapmine.settings import SETTINGS

FINISHED = "finished"


def _symbols(point: Settings, names: list[str]) -> str:
    return ", ".join(f"{SETTINGS[name].symbol or name}={point[name]}" for name in names)


def _labelled_points(grids: list[Settings]) -> dict[str, tuple[Settings, str, str]]:
    """By file name: the settings, the curve that they lie on, and their mark on that curve."""
    points = {}
    for grid in grids:
        swept = [name for name, values in grid.items() if isinstance(values, list)]
        differing = [name for name in grid if any(other.get(name) != grid[name] for other in grids)]
        for point in grid_points(grid):
            curve = [name for name in grid if name in swept + differing and name not in swept[-1:]]
            file = ",".join(f"{name}={value}" for name, value in point.items()) or "defaults"
            points[f"{file}.tsv"] = point, _symbols(point, curve), _symbols(point, swept[-1:])
    return points


def run_sweep(source: Path, method: str, grids: list[Settings], threads: int, folder: Path) -> None:
    """A point that is past a limit is recorded as such, and the sweep goes on."""
    data = load_matrix(source) if METHODS[method].takes_matrix else load_purifications(source)
    index, times = [], []
    with whole(folder) as partial:
        for file, (point, curve, mark) in _labelled_points(grids).items():
            row: dict[str, Any] = {"method": method, "file": file, "curve": curve, "mark": mark}
            try:
                sets, seconds = _timed(METHODS[method].function, data, point | {"threads": threads})
            except LimitError as error:
                index.append(row | {"status": str(error), "sets": None})
            else:
                write_sets(sets, partial / file)
                index.append(row | {"status": FINISHED, "sets": len(sets)})
                times.append((method, file, seconds))
            print(f"{method} {file}: {index[-1]['status']}", file=sys.stderr)
        write_table(pd.DataFrame(index), partial / "sweep.tsv")
        write_table(pd.DataFrame(times, columns=["method", "file", "seconds"]), partial / "times.tsv")


def _timed(function: Any, data: Any, settings: Settings) -> tuple[Any, float]:
    """The time leaves out compiling and loading kernels."""
    from numba.core.event import install_timer

    compiling: list[float] = []
    started = time.perf_counter()
    with install_timer("numba:compiler_lock", compiling.append):
        sets = function(data, **settings)
    return sets, max(time.perf_counter() - started - sum(compiling), 1e-4)


def score_sweep(folder: Path, source: Path, references: dict[str, str], scoring: Settings) -> pd.DataFrame:
    """One row for each point and reference."""
    data = load_purifications(source)
    judges = {label: Judge(read_sets(file), data, **scoring) for label, file in references.items()}
    for label, judge in judges.items():
        print(f"{label} and the purifications share {judge.shared_proteins:,} proteins.", file=sys.stderr)
    rows = []
    for point in read_table(folder / "sweep.tsv").to_dict("records"):
        sets = read_sets(folder / point["file"]) if point["status"] == FINISHED else None
        rows += [
            {"reference": label, **point, **({} if sets is None else judge(sets))}
            for label, judge in judges.items()
        ]
    return pd.DataFrame(rows)
