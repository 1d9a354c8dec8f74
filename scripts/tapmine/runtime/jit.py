"""The project's numba decorators, and the folder in which compiled kernels are kept."""

import hashlib
import os
import pickle
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import llvmlite.binding
import numba
import platformdirs
from numba.core import caching, codegen, compiler, event
from numba.core.runtime import rtsys

from tapmine.runtime.installation import source_digest

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_QUICKLY_COMPILED = 6  # functions, in about a second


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
    build = f"{source_digest(module)} {cpu} {numba.__version__} {numba.config.BOUNDSCHECK}"
    folder = Path(chosen or platformdirs.user_cache_dir("tapmine"), "kernels")
    folder /= hashlib.sha256(build.encode()).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """numba's files, with a checksum. Whatever is damaged counts as missing, and is compiled again."""

    def save(self, key: Any, data: Any) -> None:
        content = self._dump((key, data))
        super().save(key, (zlib.crc32(content), content))

    def load(self, key: Any) -> Any:
        with suppress(Exception):  # a damaged pickle can raise anything
            checksum, content = super().load(key)
            if zlib.crc32(content) == checksum:
                saved_key, data = pickle.loads(content)
                return data if saved_key == key else None  # two processes may have chosen one file name
        return None

    def _load_index(self) -> Any:
        with suppress(Exception):
            return super()._load_index()
        return {}


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache in this folder that never stops a job."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        default, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = default
        # On a full disk numba picks another folder, so the stamp names the build too.
        stamp = self._impl.locator.get_source_stamp(), folder.name
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own first imports all that compiling needs, SciPy's BLAS included. Loading needs its runtime only."""
        rtsys.initialize(target_context)
        with suppress(OSError):
            return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


class _CompilingNote(event.Listener):  # type: ignore[misc]
    """Explains the wait, once it is for more than a few functions."""

    functions = 0

    def on_start(self, started: Any) -> None:
        if str(started.data["dispatcher"].py_func.__module__).startswith("tapmine."):
            self.functions += 1
            if self.functions == _QUICKLY_COMPILED + 1:
                print("Compiling for this computer, which takes some seconds on first use.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompilingNote())


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    compiled = numba.njit(**_OPTIONS)(function)
    if folder := _cache_folder(function.__module__):
        with suppress(RuntimeError):  # numba found nowhere to write
            compiled._cache = _KernelCache(function, folder)
    return cast(Function, compiled)


class _StepLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Holds a step's code as it was generated. It is optimised and made machine code only as part of a kernel."""

    @property
    def codegen(self) -> Any:
        """There is no machine code to link an environment to."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _StepCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _StepLibrary(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


_STEP_OPTIONS = _OPTIONS | {"_nrt": False, "no_cpython_wrapper": True, "pipeline_class": _StepCompiler}


def step[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    """Compile one step of a kernel. It is inlined, and cannot allocate, so it counts no references."""
    inline = numba.njit(forceinline=True, **_STEP_OPTIONS, **options)
    return cast(Function, inline(function))


def summing_step[Function: Callable[..., Any]](function: Function) -> Function:
    """A step whose floating-point sums may be reordered, so that they are vectorised."""
    return step(function, fastmath={"reassoc", "contract"})


def subroutine[Function: Callable[..., Any]](function: Function) -> Function:
    """A long step that is called from several places. It is not inlined, which shortens compiling."""
    return cast(Function, numba.njit(**_STEP_OPTIONS)(function))
