from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import (
    WritingCommand,
    inputs_argument,
    options_of,
    output_option,
    read_input,
)
from tapmine.formats.options import ReadOptions
from tapmine.formats.writing import write_table
from tapmine.pipeline.jobs.reading import describe


@click.command(cls=WritingCommand)
@inputs_argument
@output_option()
@options_of(ReadOptions)
def convert(inputs: tuple[Path, ...], output: Path, **options: Any) -> None:
    """Read purifications, and write them as one clean table."""
    data = read_input(inputs, options)
    write_table(data.to_frame(), output, exact=True)
    describe(data)
