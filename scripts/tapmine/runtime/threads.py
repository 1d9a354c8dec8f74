"""Work on plain threads. Kernels release the GIL, so these scale, and they follow a job's allocation."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """As asked, or the cores that this process may use."""
    return threads or (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )


def on_threads(work: Callable[[int, threading.Event], Result], threads: int) -> list[Result]:
    """Call `work(index, stop)` once a thread. `stop` is set when one fails, or on Ctrl-C."""
    stop = threading.Event()

    def guarded(index: int) -> Result:
        try:
            return work(index, stop)
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(threads) as pool:
        try:
            others = [pool.submit(guarded, index) for index in range(1, threads)]
            return [guarded(0), *(future.result() for future in others)]
        finally:
            stop.set()
