import shlex
import shutil
from pathlib import Path

import click

from tapmine.errors import InputError
from tapmine.runtime.installation import BUNDLE
from tapmine.runtime.outputs import whole


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Write a commented config.yaml to FOLDER."""
    config = folder / "config.yaml"
    if config.exists():
        raise InputError(f"{config} exists already, and was left as it is.")
    with whole(config) as partial:
        shutil.copyfile(BUNDLE / "config" / "config.yaml", partial)
    click.echo(f"Name your data in {config}, then: tapmine run --directory {shlex.quote(str(folder))}")
