"""The workflow's own artefacts, purifications and D̂, as NumPy archives that load at once."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from tapmine.data.purifications import LABELS, MEASURES, Purifications
from tapmine.error_model.matrix import ProbabilityMatrix
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array
from tapmine.runtime.outputs import whole

FORMAT_VERSION = 2  # version 1 had no counts, intensities or labels
_ARRAYS = ("baits", "offsets", "members")


def _flatten(data: Purifications, prefix: str = "") -> dict[str, Any]:
    texts: dict[str, Any] = {"proteins": data.proteins, "runs": data.runs, "notes": data.notes, **data.labels}
    arrays = {
        name: np.frombuffer("".join(f"{text}\0" for text in values).encode(), np.uint8)
        for name, values in texts.items()
    }
    arrays |= {name: getattr(data, name) for name in _ARRAYS} | dict(data.measures)
    controls = _flatten(data.controls, "controls_") if data.controls else {}
    return {prefix + name: array for name, array in arrays.items()} | controls


def _unflatten(archive: Any, prefix: str = "") -> Purifications:
    def texts(name: str) -> Array:
        return np.array(archive[prefix + name].tobytes().decode().split("\0")[:-1], object)

    return Purifications(
        texts("proteins"),
        texts("runs"),
        measures={name: archive[prefix + name] for name in MEASURES if prefix + name in archive},
        labels={name: texts(name) for name in LABELS if prefix + name in archive},
        controls=_unflatten(archive, "controls_") if f"{prefix}controls_runs" in archive else None,
        notes=tuple(texts("notes")),
        **{name: archive[prefix + name] for name in _ARRAYS},
    )


def _save(path: Path, data: Purifications, **more: Any) -> None:
    with whole(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        # As np.savez does, but without the time of writing.
        for name, array in {"format_version": FORMAT_VERSION, **_flatten(data), **more}.items():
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
            return _unflatten(archive), *(archive[name] for name in more)
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: cannot be read as a tapmine archive: {error}") from error


def load_purifications(path: Path) -> Purifications:
    return _load(path)[0]


def load_matrix(path: Path) -> ProbabilityMatrix:
    data, observed, unobserved = _load(path, "observed", "unobserved")
    return ProbabilityMatrix(data, observed, float(unobserved))
