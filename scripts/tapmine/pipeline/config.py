"""Completes and checks the config that Snakemake has gathered."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import jsonschema
import yaml
from snakemake.utils import update_config

from tapmine.errors import InputError
from tapmine.formats.options import ReadOptions
from tapmine.methods import METHODS
from tapmine.runtime.installation import BUNDLE
from tapmine.settings import parameters_of

SLURM_KEYS = ("slurm_account", "slurm_partition")


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    """Keeps 0123 and 4_2 as text. YAML would make them the numbers 83 and 42."""

    def whole_number(self, node: Any) -> int | str:
        number = self.construct_yaml_int(node)
        return number if str(number) == node.value else node.value


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.whole_number)


def _as_written(text: str) -> Any:
    try:
        return json.loads(json.dumps(yaml.load(text, _Loader), default=str))  # keys and dates become text
    except yaml.YAMLError, TypeError, ValueError:
        return text


def load_yaml(bundled: str) -> Any:
    return yaml.safe_load((BUNDLE / bundled).read_text("utf-8"))


def load_schema() -> dict[str, Any]:
    schema = load_yaml("workflow/schemas/config.schema.yaml")
    schema["$defs"]["methods"]["properties"] = dict.fromkeys(METHODS, schema["$defs"]["sweep"])
    schema["$defs"]["dataset"]["properties"] |= dict.fromkeys(parameters_of(ReadOptions), True)
    return schema


def checked_config(
    gathered: Mapping[str, Any], files: Iterable[Path] = (), entries: Iterable[str] = ()
) -> dict[str, Any]:
    """The config over the settings of the bundled targets. It came from `files` and the `entries` of --config.

    Snakemake makes a number of an account such as 0123, and text of the numbers within an entry.
    So those are read again.
    """
    config = load_yaml("config/thesis.yaml") | load_yaml("config/runtimes.yaml")
    update_config(config, gathered)
    if numeric := [key for key in SLURM_KEYS if isinstance(config.get(key), int)]:
        for written in (_as_written(file.read_text("utf-8")) for file in files):
            config |= {key: written[key] for key in numeric if isinstance(written, dict) and key in written}
    for key, _, text in (entry.partition("=") for entry in entries):
        update_config(config, {key: _as_written(text)})

    errors = jsonschema.Draft202012Validator(load_schema()).iter_errors(config)
    if error := jsonschema.exceptions.best_match(errors):
        place = ".".join(map(str, error.absolute_path)) or "the top level"
        cause = error.schema.get("errorMessage", "{}").format(error.message)
        if error.validator == "additionalProperties":
            cause += f". Known keys: {', '.join(error.schema['properties'])}"
        raise InputError(f"Config, at {place}: {cause}.")
    return config
