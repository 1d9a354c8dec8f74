"""Runs one method over a sweep of settings.

A sweep is a folder: a table of sets for each point, `sweep.tsv` to list them, and `times.tsv`.
"""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from tapmine.errors import LimitError
from tapmine.formats.stored import load_matrix, load_purifications
from tapmine.formats.writing import write_sets, write_table
from tapmine.methods import METHODS
from tapmine.pipeline.plan import Settings, grid_points
from tapmine.pipeline.tables import FINISHED
from tapmine.runtime.outputs import whole
from tapmine.runtime.timing import timed
from tapmine.settings import SETTINGS, parameters_of


def _symbols(point: Settings, names: list[str]) -> str:
    marks = (f"{SETTINGS[name].symbol or name}={point[name]}".removeprefix("algorithm=") for name in names)
    return ", ".join(marks)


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
    function = METHODS[method].function
    allocation = {"threads": threads} if "threads" in parameters_of(function) else {}
    index, times = [], []
    with whole(folder) as partial:
        for file, (point, curve, mark) in _labelled_points(grids).items():
            row: dict[str, Any] = {"method": method, "file": file, "curve": curve, "mark": mark}
            try:
                sets, seconds = timed(function, data, **point, **allocation)
            except LimitError as error:
                index.append(row | {"status": str(error), "sets": None})
            else:
                write_sets(sets, partial / file)
                index.append(row | {"status": FINISHED, "sets": len(sets)})
                times.append((method, file, seconds))
            print(f"{method} {file}: {index[-1]['status']}", file=sys.stderr)
        write_table(pd.DataFrame(index), partial / "sweep.tsv")
        write_table(pd.DataFrame(times, columns=["method", "file", "seconds"]), partial / "times.tsv")
