"""Runs one method over its sweep."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from tapmine.errors import LimitError
from tapmine.formats.stored import load_matrix, load_purifications
from tapmine.formats.writing import write_table
from tapmine.methods import METHODS
from tapmine.pipeline.sweeps import FINISHED, labelled_points
from tapmine.runtime.outputs import whole
from tapmine.runtime.timing import timed
from tapmine.settings import Settings, parameters_of


def run_sweep(source: Path, folder: Path, method: str, grids: list[Settings], threads: int) -> None:
    """A point that is past a limit is recorded as such, and the sweep goes on."""
    data = load_matrix(source) if source.stem == "matrix" else load_purifications(source)
    function = METHODS[method].function
    allocation = {"threads": threads} if "threads" in parameters_of(function) else {}
    index, times = [], []
    with whole(folder) as partial:
        partial.mkdir()
        for file, (point, curve, mark) in labelled_points(grids).items():
            row: dict[str, Any] = {"method": method, "file": file, "curve": curve, "mark": mark}
            try:
                sets, seconds = timed(function, data, **point, **allocation)
            except LimitError as error:
                index.append(row | {"status": str(error), "sets": None})
            else:
                write_table(sets, partial / file)
                index.append(row | {"status": FINISHED, "sets": len(sets)})
                times.append((method, file, seconds))
            print(f"{method} {file}: {index[-1]['status']}", file=sys.stderr)
        write_table(pd.DataFrame(index), partial / "sweep.tsv")
        write_table(pd.DataFrame(times, columns=["method", "file", "seconds"]), partial / "times.tsv")
