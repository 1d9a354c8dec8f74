import inspect
import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click


@click.command()
@click.argument("job", type=resolve_name)
@click.argument("files", type=json.loads)
@click.argument("settings", type=json.loads)
@click.option("--threads", type=int, default=1)
def step(job: Any, files: dict[str, str | list[str]], settings: dict[str, Any], threads: int) -> None:
    """One job of the workflow: call MODULE:FUNCTION with the files and settings, both JSON, as keywords."""
    paths = {
        name: Path(file) if isinstance(file, str) else list(map(Path, file)) for name, file in files.items()
    }
    allocation = {"threads": threads} if "threads" in inspect.signature(job).parameters else {}
    job(**paths, **settings, **allocation)
