"""Builds a command's options from the settings that a function takes."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from tapmine.errors import InputError
from tapmine.formats.options import ReadOptions
from tapmine.settings import SETTINGS, choices_of, parameters_of

FILE = click.Path(path_type=Path)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)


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


def protect_inputs(output: Path, inputs: Iterable[object]) -> None:
    for path in inputs:
        if isinstance(path, Path) and output.is_file() and path.exists() and output.samefile(path):
            raise InputError(f"{output} is an input. Choose another file to write.")


def read_input(paths: tuple[Path, ...], options: dict[str, Any], output: Path | None = None) -> Any:
    """The purifications that the reading options describe."""
    from tapmine.formats.reading import read_purifications

    if output:
        protect_inputs(output, (*paths, *options.values()))
    return read_purifications(paths, **given(ReadOptions, options))


def describe(data: Any) -> None:
    """Say what was read, and what was dropped."""
    click.echo("\n".join((f"Read {data.summary()}.", *(f"  {note}" for note in data.notes))), err=True)
