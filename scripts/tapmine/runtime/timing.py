"""Times a call, without the compiling and loading of kernels."""

import time
from collections.abc import Callable
from typing import Any

lazy from numba.core.event import install_recorder


def timed[Result](function: Callable[..., Result], *arguments: Any, **settings: Any) -> tuple[Result, float]:
    """A call during which numba had to work is made a second time."""
    for _ in range(2):
        with install_recorder("numba:compiler_lock") as compiling:
            started = time.perf_counter()
            result = function(*arguments, **settings)
            seconds = time.perf_counter() - started
        if not compiling.buffer:
            break
    return result, seconds
