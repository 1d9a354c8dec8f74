"""Lets a run go on after the last one was killed."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from snakemake.persistence import PersistenceBase

from tapmine.runtime.outputs import PARTIAL
from tapmine.runtime.owners import has_ended, this_process

_lock = PersistenceBase.lock


def clear_remains() -> None:
    """Remove the locks and half-written files whose owners have ended. All others may be in use."""
    for lock in Path(".snakemake", "locks").glob("*.lock"):
        with suppress(OSError):
            if has_ended(lock.read_text(errors="replace")):
                lock.unlink()
    for partial in list(Path("results").rglob(f"{PARTIAL}*")):
        if has_ended(partial.name):
            shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def _signed_lock(persistence: Any) -> Iterator[None]:
    clear_remains()
    own = getattr(persistence, "_lockfile", None)  # the files by kind; None if locks are in a database
    if own is not None:
        persistence.unlock = lambda: _remove(own.values())  # Snakemake would remove other runs' locks too
    with _lock(persistence):
        for lock in (own or {}).values():
            with Path(lock).open("a") as file:
                print(this_process(), file=file)  # among the locked paths, one more line does no harm
        yield


def _remove(files: Iterable[str]) -> None:
    for file in files:
        Path(file).unlink(missing_ok=True)


def recover_on_locking() -> None:
    """Have Snakemake clear remains just before it locks the folder, sign its lock, and later remove only that.

    It has no hook for that moment, which a dry run or a listing never reaches.
    """
    PersistenceBase.lock = _signed_lock
