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
from tapmine.runtime.outputs import whole

RETRIES = 3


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
    if target.is_file() and checksum(target) == entry.sha256:
        return
    folder = os.environ.get("TAPMINE_DATA")
    source = Path(folder or "$TAPMINE_DATA", entry.path)
    with whole(target) as partial:
        if not (folder and source.is_file() and checksum(source) == entry.sha256):
            source = _download(entry, partial.parent, source)
        shutil.copyfile(source, partial)  # a copy follows the umask


def _download(entry: Entry, folder: Path, local: Path) -> Path:
    import pooch
    from requests import RequestException

    pooch.get_logger().setLevel("WARNING")
    store = pooch.Pooch(folder, "", {"download": entry.sha256}, {"download": entry.url}, RETRIES)
    try:
        return Path(store.fetch("download", downloader=pooch.HTTPDownloader(timeout=20)))
    except (RequestException, ValueError) as error:
        raise InputError(
            f"{entry.label} could not be downloaded in {1 + RETRIES} attempts ({_cause(error)}), "
            f"and {local} {'has the wrong checksum' if local.is_file() else 'does not exist'}. "
            f"Get {entry.url} (SHA-256 {entry.sha256}), save it as {entry.path} in a folder, "
            "and set TAPMINE_DATA to that folder."
        ) from error


def _cause(error: BaseException) -> str:
    from requests import exceptions

    if not isinstance(error, exceptions.RequestException):
        return "what arrived has the wrong checksum: it was cut short, or is another file"
    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    stages = {
        exceptions.ProxyError: "the proxy failed",
        exceptions.ChunkedEncodingError: "the transfer was cut",
    }
    stage = stages.get(type(error), "the connection failed")
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return f"{stage}: {error}"
