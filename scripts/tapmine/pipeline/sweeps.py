"""A sweep: one method over grids of settings.

Its result is a folder: a table of sets for each point, `sweep.tsv` to list them, and `times.tsv`.
"""

import csv
import itertools
from collections.abc import Iterable
from pathlib import Path

from tapmine.settings import SETTINGS, Settings

FINISHED = "finished"  # the status of a point; any other says which limit it is past


def grid_points(grid: Settings) -> list[Settings]:
    """Every combination of the listed values. The last setting varies fastest."""
    axes = [dict.fromkeys(values) if isinstance(values, list) else [values] for values in grid.values()]
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*axes)]


def _symbols(point: Settings, names: list[str]) -> str:
    marks = (f"{SETTINGS[name].symbol or name}={point[name]}".removeprefix("algorithm=") for name in names)
    return ", ".join(marks)


def labelled_points(grids: list[Settings]) -> dict[str, tuple[Settings, str, str]]:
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


def skipped_points(folders: Iterable[Path]) -> list[str]:
    """A sentence on each point of these sweeps that is past a limit."""
    points: list[dict[str, str]] = []
    for folder in folders:
        points += csv.DictReader((folder / "sweep.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    return [
        f"{point['method']} was skipped at {point['file'].removesuffix('.tsv')}. {point['status']}"
        for point in points
        if point["status"] != FINISHED
    ]
