"""The public data: pinned addresses, checksums, citations and terms."""

import csv
import hashlib
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

lazy import pooch
lazy from platformdirs import user_cache_dir
lazy from requests import RequestException, exceptions

from tapmine.errors import InputError
from tapmine.formats.options import companion_names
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


def _is_intact(entry: Entry, path: Path) -> bool:
    return path.is_file() and checksum(path) == entry.sha256


def with_companions(name: str) -> list[Entry]:
    """The entry of this name, and the bait and prey files that are read with it."""
    entry = catalogue()[name.lower()]
    paths = {Path(entry.path).with_name(each) for each in companion_names(Path(entry.path))}
    return [entry, *(each for each in catalogue().values() if Path(each.path) in paths)]


def locate(file: str | os.PathLike[str]) -> Path:
    """The file itself. Or, if there is none and the catalogue has the name, that public file.

    It is read from TAPMINE_DATA, or else downloaded once to the user's cache folder.
    """
    path = Path(file)
    if os.fspath(file).lower() not in catalogue() or (path.exists() and not path.is_dir()):
        return path
    entries, folder = with_companions(path.name), os.environ.get("TAPMINE_DATA")
    if not (folder and all(_is_intact(entry, Path(folder, entry.path)) for entry in entries)):
        folder = user_cache_dir("tapmine-data")
        for entry in entries:
            fetch(entry, Path(folder, entry.path))
    return Path(folder, entries[0].path)


def fetch(entry: Entry, target: Path) -> None:
    """Put the file at `target`: from TAPMINE_DATA, which is never written to, or else by download."""
    if _is_intact(entry, target):
        return
    folder = os.environ.get("TAPMINE_DATA")
    source = Path(folder or "$TAPMINE_DATA", entry.path)
    with whole(target) as partial:
        if not (folder and _is_intact(entry, source)):
            source = _download(entry, partial.parent, source)
        shutil.copyfile(source, partial)  # a copy follows the umask


def _download(entry: Entry, folder: Path, local: Path) -> Path:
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
