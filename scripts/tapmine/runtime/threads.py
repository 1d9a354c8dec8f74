"""Work on plain threads. Kernels release the GIL, so these scale, and they follow a job's allocation."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor


def thread_count(threads: int | None) -> int:
    """As asked, or the cores that this process may use."""
    return threads or os.process_cpu_count() or 1


def on_threads[Result](work: Callable[[int, threading.Event], Result], threads: int) -> list[Result]:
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


class Workers(ThreadPoolExecutor):
    def __init__(self, threads: int | None) -> None:
        super().__init__(count := thread_count(threads))
        self._ahead = count + 1

    def stream[Item, Result](self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Like `map`, but only a few results ahead of the reader, which bounds the memory."""
        return self.map(work, items, buffersize=self._ahead)
