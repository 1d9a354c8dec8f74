from pathlib import Path

import click

from tapmine.cli.options import FILE
from tapmine.formats import catalogue


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(catalogue.catalogue()), False), metavar="[NAME]...")
@click.option(
    "--to",
    "folder",
    type=FILE,
    default="results/public",
    show_default=True,
    help="It can serve as TAPMINE_DATA.",
)
def fetch(names: tuple[str, ...], folder: Path) -> None:
    """Get public data, from TAPMINE_DATA or by download, and print the paths. Without names, list it."""
    entries = catalogue.catalogue()
    for name in names:
        catalogue.fetch(entries[name], folder / entries[name].path)
        click.echo(folder / entries[name].path)
    if not names:
        click.echo(
            "\n".join(f"{entry.name:20}{entry.citation}. Terms: {entry.terms}." for entry in entries.values())
        )
