"""Builds D̂."""

from pathlib import Path

from tapmine.error_model.matrix import probability_matrix
from tapmine.formats.stored import load_purifications, save_matrix
from tapmine.settings import Settings


def build(purifications: Path, matrix: Path, error_model: Settings) -> None:
    data = load_purifications(purifications)
    if error_model.pop("fitted", False):
        from tapmine.prediction.fitting import fit_error_model

        save_matrix(fit_error_model(data).matrix, matrix)
    else:
        save_matrix(probability_matrix(data, **error_model), matrix)
