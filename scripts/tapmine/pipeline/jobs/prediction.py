"""Predicts complexes and writes them, for the command and the workflow alike."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.formats.files import MAIN_SHEET
from tapmine.formats.stored import load_purifications
from tapmine.formats.writing import write_table
from tapmine.prediction.complexes import predict_complexes
from tapmine.prediction.fitting import fit_error_model
from tapmine.settings import Settings


def predict(
    purifications: Path, table: Path, exports: list[Path], rates: Path, settings: Settings, threads: int
) -> None:
    predict_and_write(
        load_purifications(purifications), [table, *exports], rates, **settings, threads=threads
    )


def predict_and_write(
    data: Purifications, files: Sequence[Path], rates: Path | None = None, **settings: Any
) -> Itemsets:
    """Each of `files` gets the complexes, in the format that its name asks for."""
    complexes = predict_complexes(data, **settings)
    model = fit_error_model(data, complexes)
    for file in files:
        write_table({MAIN_SHEET: complexes}, file)
    if rates:
        fitted = {"false_negative": [model.false_negative], "false_positive": [model.false_positive]}
        write_table(pd.DataFrame(fitted), rates)
    sure = (complexes.columns["fdr"] <= 0.1).sum()
    print(
        f"Fitted rates: ν = {model.false_negative:.3f}, φ = {model.false_positive:.3f}."
        if len(complexes)
        else "Nothing stands out from shuffled data. --max-fdr 1 lists the candidates.",
        f"Wrote {len(complexes):,} complexes to {files[0]}. The first {sure:,} have an FDR of 10% or less.",
        sep="\n",
        file=sys.stderr,
    )
    return complexes
