"""Reads a dataset once, for all later jobs."""

import sys
from pathlib import Path

from tapmine.data.purifications import Purifications
from tapmine.formats.reading import read_purifications
from tapmine.formats.stored import save_purifications
from tapmine.formats.writing import write_table
from tapmine.settings import Settings


def read(archive: Path, table: Path, files: list[str], reading: Settings) -> None:
    data = read_purifications(files, **reading)
    save_purifications(data, archive)
    write_table(data.to_frame(), table, exact=True)
    describe(data)


def describe(data: Purifications) -> None:
    """Say what was read, and what was dropped."""
    print(f"Read {data.summary()}.", *data.notes, sep="\n  ", file=sys.stderr)
