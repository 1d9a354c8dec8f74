"""Says for each dataset of a checked config what is to be read, mined and scored."""

import itertools
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import tapmine
from tapmine.errors import InputError
from tapmine.formats.catalogue import catalogue, with_companions
from tapmine.formats.options import ReadOptions
from tapmine.methods import METHODS
from tapmine.pipeline.config import load_schema, load_yaml
from tapmine.pipeline.dataset import Dataset, labelled
from tapmine.pipeline.sweeps import grid_points
from tapmine.settings import Settings, check_settings, files_among, parameters_of

EXAMPLE_FOLDER = "results/example/simulated"
_SHARED_KEYS = ("references", "scoring", "error_model", "predict", "methods")


def public_file(name: str) -> str:
    return f"results/public/{catalogue()[name].path}"


def plan_datasets(config: Mapping[str, Any], config_folders: Sequence[Path] = ()) -> dict[str, Dataset]:
    """The user's datasets, or else the example; and the thesis's, whose names start with `thesis/`."""
    schema = load_schema()
    defaults = {key: schema["properties"][key]["default"] for key in _SHARED_KEYS}
    defaults |= {"methods": None}
    shared = defaults | {key: config[key] for key in _SHARED_KEYS if config.get(key) is not None}
    example = {"example": load_yaml("resources/example.yaml")["dataset"]}
    entries = {
        name: shared | _as_mapping(entry) for name, entry in (config.get("datasets") or example).items()
    }
    for entry in entries.values():
        entry["error_model"] = entry["error_model"] or {"fitted": True}
    entries |= {f"thesis/{name}": defaults | entry for name, entry in config["thesis"]["datasets"].items()}
    for entry in entries.values():
        if entry["methods"] is None:
            entry["methods"] = _default_methods(schema, bool(entry["error_model"].get("fitted")))
    simulated = not config.get("datasets")
    return {name: _plan_dataset(name, entry, config_folders, simulated) for name, entry in entries.items()}


def _default_methods(schema: Settings, fitted: bool) -> Settings:
    methods = schema["properties"]["methods"]["default" if fitted else "defaultIfNotFitted"]
    return {name: grid for name, grid in methods.items() if name != "socio-affinity" or shutil.which("mcl")}


def _as_mapping(entry: Any) -> Settings:
    return entry if isinstance(entry, dict) else {"purifications": entry}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _check(place: str, function: Callable[..., Any], settings: Settings) -> None:
    try:
        check_settings(function, settings)
    except InputError as error:
        raise InputError(f"Config, at {place}: {error}") from None


def _plan_dataset(name: str, entry: Settings, config_folders: Sequence[Path], simulated: bool) -> Dataset:
    def locate(file: str) -> str:
        if file.lower() in catalogue():
            return public_file(file.lower())
        if simulated and file.startswith(EXAMPLE_FOLDER):
            return file
        for folder in (Path(), *config_folders):
            if (path := folder / Path(file).expanduser()).is_file():
                return str(path)
        raise InputError(
            f"Config, at {name}: '{file}' is no file, nor public data ({', '.join(catalogue())})."
        )

    if "purifications" not in entry:
        raise InputError(f"Config, at {name}: the key 'purifications' is missing.")
    reading = {key: entry[key] for key in parameters_of(ReadOptions) if key in entry}
    if "controls" in reading:
        reading["controls"] = ",".join(map(str, _as_list(reading["controls"] or [])))
    _check(name, ReadOptions, reading)
    if entry["predict"]:
        _check("predict", tapmine.predict_complexes, entry["predict"])
    if entry["error_model"].get("fitted") and len(entry["error_model"]) > 1:
        raise InputError(
            f"Config, at {name}: a fitted error model takes no false_negative or false_positive."
        )
    reading, scoring = (
        settings | {key: locate(file) for key, file in files_among(settings).items()}
        for settings in (reading, entry["scoring"])
    )
    methods = {method: _as_list(grids or {}) for method, grids in entry["methods"].items()}
    for method, grids in methods.items():
        for point in itertools.chain.from_iterable(map(grid_points, grids)):
            _check(f"methods.{method}", METHODS[method].function, point)
    files = _as_list(entry["purifications"])
    needed = [each.name for file in files if file.lower() in catalogue() for each in with_companions(file)]
    files = [*files, *(each for each in needed if each not in map(str.lower, files))]
    return Dataset(
        entry.get("title", name),
        [locate(file) for file in files],
        reading,
        {label: locate(file) for label, file in labelled(entry["references"]).items()},
        {label: locate(file) for label, file in labelled(entry.get("published", [])).items()},
        scoring,
        entry["error_model"],
        entry["predict"],
        methods,
    )
