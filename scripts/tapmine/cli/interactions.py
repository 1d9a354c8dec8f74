from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import WritingCommand, inputs_argument, options_of, output_option, read_input
from tapmine.error_model.interactions import score_interactions
from tapmine.formats.options import ReadOptions
from tapmine.pipeline.jobs.matrix import write_interactions
from tapmine.pipeline.jobs.reading import describe


@click.command(cls=WritingCommand)
@inputs_argument
@output_option()
@options_of(ReadOptions)
def interactions(inputs: tuple[Path, ...], output: Path, **options: Any) -> None:
    """Score what each bait binds, from counts, intensities or presence. It needs no settings."""
    data = read_input(inputs, options)
    scored = score_interactions(data)
    describe(data)
    write_interactions(scored, output)
