"""What the commands share: options made from a function's settings, and the check of their files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from tapmine.cli.help import GroupedCommand
from tapmine.errors import InputError
from tapmine.formats.catalogue import locate
from tapmine.formats.options import ReadOptions, files_read
from tapmine.runtime.outputs import check_outputs, check_writable
from tapmine.settings import SETTINGS, choices_of, parameters_of
lazy from tapmine.formats.reading import read_purifications
lazy from tapmine.formats.writing import format_of

FILE = click.Path(path_type=Path)  # one to read


class Output(click.Path):
    """A file to write. `check_name` refuses an ending that does not suit the result."""

    def __init__(self, check_name: Callable[[Path], object]) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self.check_name = check_name


def _check_table_name(path: Path, of_sets: bool) -> None:
    format_of(path, of_sets)


def _check_page_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm", ""):
        raise InputError(f"{path}: the report cannot be written as {path.suffix}. End the name in .html.")


TABLE = Output(partial(_check_table_name, of_sets=False))
SETS = Output(partial(_check_table_name, of_sets=True))
PAIRS = Output(lambda path: path.suffix.lower() == ".graphml" or TABLE.check_name(path))
PAGE = Output(_check_page_name)
inputs_argument = click.argument("inputs", nargs=-1, required=True, type=FILE)


def output_option(kind: Output = TABLE) -> Callable[[Any], Any]:
    endings = ".tsv, .csv, .xlsx, .gmt, .graphml" if kind is SETS else ".tsv, .csv, .xlsx"
    summary = f"The file to write. Its ending gives the format: {endings}, or packed, as in .tsv.gz."
    return click.option("-o", "--output", type=kind, required=True, help=summary)


class WritingCommand(GroupedCommand):
    """Checks every `Output` before any work, against the others and against each file that is read."""

    def invoke(self, ctx: click.Context) -> Any:
        outputs, inputs = [], files_read(map(locate, ctx.params.get("inputs", ())), ctx.params)
        for parameter in self.params:
            value = ctx.params.get(parameter.name or "")
            for path in value if isinstance(value, tuple) else filter(None, [value]):
                if isinstance(parameter.type, Output):
                    parameter.type.check_name(path)
                    check_writable(path)
                    outputs.append(path)
                elif isinstance(path, Path):
                    inputs.append(locate(path))
        check_outputs(outputs, inputs, "Choose another file to write.")
        return super().invoke(ctx)


def options_of(function: Callable[..., Any]) -> Callable[[Any], Any]:
    """A decorator. An option that is not given is None, so that the function's own default holds."""

    def decorate(command: Any) -> Any:
        for name, parameter in reversed(parameters_of(function).items()):
            if any(known.name == name for known in getattr(command, "__click_params__", ())):
                continue  # two functions share the setting
            setting, choices = SETTINGS[name], choices_of(parameter)
            default = (
                f"  [default: {parameter.default}]" if parameter.default not in (None, False, ()) else ""
            )
            kind = click.Choice(choices) if choices else FILE if setting.kind is Path else setting.kind
            details: dict[str, Any] = {"is_flag": True} if setting.kind is bool else {"type": kind}
            flag = f"--{name.replace('_', '-')}"
            command = click.option(flag, name, default=None, help=setting.help + default, **details)(command)
        return command

    return decorate


def given(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in parameters_of(function) if options.get(name) is not None}


def read_input(paths: tuple[Path, ...], options: dict[str, Any]) -> Any:
    """The purifications that the reading options describe."""
    return read_purifications(paths, **given(ReadOptions, options))
