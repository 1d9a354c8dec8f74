"""Progress bars for long work. They appear on stderr after two seconds, so quick calls stay silent."""

import sys
import threading
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # no background thread


_Bar.set_lock(threading.RLock())  # tqdm's own would load multiprocessing


def progress(label: str, total: int | None = None, unit: str = "step") -> Any:
    """A context manager with `update(n)`. A log file gets a line now and then, a terminal a live bar."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return _Bar(desc=label, total=total, unit=unit, delay=2, mininterval=interval, miniters=0, leave=False)
