"""The project's numba decorators, and the folder in which compiled kernels are kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import platformdirs

from tapmine.runtime.installation import module_digest

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _cache_folder(module: str) -> Path | None:
    """A folder for this source on this kind of CPU, or None where nothing can be written.

    numba does not notice a change to a helper in another file, and its index is not safe when
    different CPUs write to it at once. A folder for each combination avoids both.
    """
    chosen = os.environ.get("TAPMINE_CACHE")
    if chosen == "off":
        return None
    cpu = llvmlite.binding.get_host_cpu_name() + llvmlite.binding.get_host_cpu_features().flatten()
    build = f"{module_digest(module)} {cpu} {numba.__version__} {numba.config.BOUNDSCHECK}"
    folder = Path(chosen or platformdirs.user_cache_dir("tapmine"), "kernels")
    folder /= hashlib.sha256(build.encode()).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    folder = _cache_folder(function.__module__)
    default, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(Function, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = default


def step(function: Function, **options: Any) -> Function:
    """Compile one step of a kernel. It is inlined, and cannot allocate, so it counts no references."""
    inline = numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True, **_OPTIONS, **options)
    return cast(Function, inline(function))


def summing_step(function: Function) -> Function:
    """A step whose floating-point sums may be reordered, so that they are vectorised."""
    return step(function, fastmath={"reassoc", "contract"})
