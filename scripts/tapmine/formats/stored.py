"""The workflow's own artefacts, purifications and D̂, as NumPy archives that load at once."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from tapmine.error_model import ProbabilityMatrix
from tapmine.errors import InputError
from tapmine.formats.writing import whole
from tapmine.purifications import Purifications

FORMAT_VERSION = 1
_TEXTS = ("proteins", "runs", "notes")
_ARRAYS = ("baits", "offsets", "members", "confidence", "control_counts")


def _save(path: Path, data: Purifications, **more: Any) -> None:
    texts = {
        name: np.frombuffer("".join(f"{t}\0" for t in getattr(data, name)).encode(), np.uint8)
        for name in _TEXTS
    }
    arrays = {name: getattr(data, name) for name in _ARRAYS if getattr(data, name) is not None}
    content = {"format_version": FORMAT_VERSION, "control_runs": data.control_runs, **texts, **arrays, **more}
    with whole(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, array in content.items():  # as np.savez does, but without the time of writing
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array)


def save_purifications(data: Purifications, path: Path) -> None:
    _save(path, data)


def save_matrix(matrix: ProbabilityMatrix, path: Path) -> None:
    _save(path, matrix.data, observed=matrix.observed, unobserved=matrix.unobserved)


def _load(path: Path, *more: str) -> tuple[Any, ...]:
    try:
        with np.load(path) as archive:
            if archive["format_version"] > FORMAT_VERSION:
                raise ValueError("it is from a later release")
            proteins, runs, notes = (archive[name].tobytes().decode().split("\0")[:-1] for name in _TEXTS)
            data = Purifications(
                np.array(proteins, object),
                np.array(runs, object),
                control_runs=int(archive["control_runs"]),
                notes=tuple(notes),
                **{name: archive[name] for name in _ARRAYS if name in archive},
            )
            return data, *(archive[name] for name in more)
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: cannot be read as a tapmine archive: {error}") from error


def load_purifications(path: Path) -> Purifications:
    return _load(path)[0]


def load_matrix(path: Path) -> ProbabilityMatrix:
    data, observed, unobserved = _load(path, "observed", "unobserved")
    return ProbabilityMatrix(data, observed, float(unobserved))
