from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import (
    SETS,
    WritingCommand,
    given,
    inputs_argument,
    options_of,
    output_option,
    read_input,
)
from tapmine.formats.options import ReadOptions
from tapmine.methods import METHODS
from tapmine.runtime.docstrings import sections_of
from tapmine.settings import check_settings
lazy from tapmine.formats.writing import write_table
lazy from tapmine.pipeline.jobs.reading import describe


def command_for(method: str) -> click.Command:
    function = METHODS[method].function

    @click.command(method, WritingCommand, help=sections_of(function.__doc__)[""])
    @inputs_argument
    @output_option(SETS)
    @options_of(function)
    @options_of(ReadOptions)
    def command(inputs: tuple[Path, ...], output: Path, **options: Any) -> None:
        settings = given(function, options)
        check_settings(function, settings)
        data = read_input(inputs, options)
        sets = function(data, **settings)
        write_table(sets, output)
        describe(data)
        click.echo(f"Wrote {len(sets):,} sets to {output}.", err=True)

    return command


class Methods(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(METHODS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_for(cmd_name) if cmd_name in METHODS else None


@click.group(cls=Methods, subcommand_metavar="METHOD INPUT -o OUTPUT")
def mine() -> None:
    """Find itemsets with one of the miners. The data are counted as given, unless you say --fitted."""
