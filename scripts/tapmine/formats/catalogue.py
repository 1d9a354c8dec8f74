"""The public data: pinned addresses, checksums, citations and terms."""

import csv
import hashlib
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tapmine.errors import InputError
from tapmine.runtime.installation import BUNDLE


class Entry(NamedTuple):
    name: str
    label: str
    path: str  # below TAPMINE_DATA
    url: str
    sha256: str
    citation: str
    terms: str


@cache
def catalogue() -> dict[str, Entry]:
    with (BUNDLE / "resources/catalogue.tsv").open(encoding="utf-8") as file:
        return {row["name"]: Entry(**row) for row in csv.DictReader(file, delimiter="\t")}


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(entry: Entry, target: Path) -> None:
    """Put the file at `target`: from TAPMINE_DATA, which is never written to, or else by download."""
    import pooch

    from tapmine.formats.writing import whole

    folder = os.environ.get("TAPMINE_DATA")
    local = Path(folder or "$TAPMINE_DATA", entry.path)
    if target.is_file() and checksum(target) == entry.sha256:
        return
    with whole(target) as partial:
        if folder and local.is_file() and checksum(local) == entry.sha256:
            shutil.copyfile(local, partial)
            return
        pooch.get_logger().setLevel("WARNING")
        try:
            downloader = pooch.HTTPDownloader(timeout=20)
            pooch.retrieve(
                entry.url, f"sha256:{entry.sha256}", partial.name, partial.parent, downloader=downloader
            )
        except (OSError, ValueError) as error:
            cause = "it has the wrong checksum" if isinstance(error, ValueError) else type(error).__name__
            raise InputError(
                f"{entry.label} could not be downloaded ({cause}), "
                f"and {local} {'has the wrong checksum' if local.is_file() else 'does not exist'}. "
                f"Get {entry.url} (SHA-256 {entry.sha256}), save it as {entry.path} in a folder, "
                "and set TAPMINE_DATA to that folder."
            ) from error
