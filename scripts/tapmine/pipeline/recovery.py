"""Lets a run go on after the last one was killed."""

import contextlib
import fcntl
import os
import shutil
import socket
from pathlib import Path


def clear_remains() -> None:
    """If no workflow is alive in the working folder, remove Snakemake's lock and any half-written files.

    Each workflow holds a file lock, which the system drops however the process ends. Some cluster file
    systems do not share such locks between hosts, so another host's remains are left for `--unlock`.
    """
    marker, locks = Path(".snakemake", "host"), Path(".snakemake", "locks")
    with contextlib.suppress(OSError):  # where locks do not work, Snakemake's own message applies
        marker.parent.mkdir(exist_ok=True)
        held = os.open(marker, os.O_RDWR | os.O_CREAT, 0o666)
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if marker.read_text() == socket.gethostname() or not any(locks.glob("*")):
                marker.write_text(socket.gethostname())
                for remnant in [*locks.glob("*"), *Path("results").rglob(".partial-*")]:
                    shutil.rmtree(remnant) if remnant.is_dir() else remnant.unlink(missing_ok=True)
        fcntl.flock(held, fcntl.LOCK_SH)
