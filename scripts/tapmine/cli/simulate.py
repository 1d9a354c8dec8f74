from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import SETS, WritingCommand, given, options_of, output_option
from tapmine.formats.writing import write_table
from tapmine.pipeline.jobs.reading import describe
from tapmine.simulation.screen import simulate_screen


@click.command(cls=WritingCommand)
@output_option()
@click.option("--complexes", type=SETS, help="Where to write the planted complexes.")
@options_of(simulate_screen)
def simulate(output: Path, complexes: Path | None, **options: Any) -> None:
    """Simulate a screen with planted complexes."""
    screen = simulate_screen(**given(simulate_screen, options))
    write_table(screen.purifications.to_frame(), output)
    if complexes:
        write_table(screen.complexes, complexes)
    describe(screen.purifications)
    click.echo(f"True rates: ν = {screen.false_negative:.3f}, φ = {screen.false_positive:.3f}.", err=True)
