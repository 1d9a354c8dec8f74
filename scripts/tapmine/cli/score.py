import json
from pathlib import Path
from typing import Any

import click

from tapmine.cli.help import GroupedCommand
from tapmine.cli.options import FILE, given, options_of, read_input
from tapmine.formats.options import ReadOptions
from tapmine.scoring import scores


@click.command(cls=GroupedCommand)
@click.argument("sets", type=FILE)
@click.option("--reference", type=FILE, help="Known complexes or pairs.")
@click.option(
    "--purifications", type=FILE, required=True, multiple=True, help="The screen, which sets the universe."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@options_of(scores.score)
@options_of(ReadOptions)
def score(
    sets: Path, reference: Path | None, purifications: tuple[Path, ...], as_json: bool, **options: Any
) -> None:
    """Score SETS, which is a table of ours or has one complex a line, against a reference."""
    result = scores.score(sets, reference, read_input(purifications, options), **given(scores.score, options))
    lines = [f"{name:22} {round(value, 4)}" for name, value in result.items()]
    click.echo(json.dumps(result) if as_json else "\n".join(lines))
