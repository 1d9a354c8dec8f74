"""Keeps users' files safe: no output is an input, and an output is written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tapmine.errors import InputError
from tapmine.runtime.owners import this_process

PARTIAL = ".partial-"  # starts the name of a folder in which an output is being written


def is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device or an open descriptor such as /dev/stdout, which no file can replace."""
    if path.as_posix().startswith(("/dev/std", "/dev/fd/")):
        return True
    return os.path.exists(path) and not (path.is_file() or path.is_dir())  # noqa: PTH110 (it never raises)


def _identity(path: Path) -> object:
    """Equal for all names of a file, links included, whether it exists or is yet to be made."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path], remedy: str) -> None:
    """Refuse to write over an input, or twice to one file. An output that is a folder loses all that it holds."""
    sources = {_identity(path): path for path in inputs}
    claimed: dict[object, Path] = {}
    for output in (path for path in outputs if not is_stream(path)):
        if (identity := _identity(output)) in claimed:
            raise InputError(f"Two outputs, {claimed[identity]} and {output}, are the same file. {remedy}")
        claimed[identity] = output
        for lost in (output, *output.rglob("*")) if os.path.isdir(output) else (output,):  # noqa: PTH112
            if source := sources.get(_identity(lost)):
                fate = (
                    "would be written over" if source == output else f"the output {output} would replace it"
                )
                raise InputError(f"{source} is an input, and {fate}. {remedy}")


def check_writable(path: Path) -> None:
    """Find out before the work, and before any other output is written."""
    folders = Path(os.path.realpath(path)).parents
    nearest = next(folder for folder in folders if os.path.exists(folder))  # noqa: PTH110
    if not is_stream(path) and not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise InputError(f"{path}: cannot be written: {nearest} is no folder that you may write to.")


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A place to write a file or folder, with room for scratch files beside it.

    It becomes `path` only if all goes well.
    """
    try:
        target = Path(os.path.realpath(path))
        if not (streaming := is_stream(path)):
            target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix=f"{PARTIAL}{this_process()}", dir=None if streaming else target.parent
        ) as folder:
            partial = Path(folder, "new")
            yield partial
            if streaming:
                with partial.open("rb") as content, path.open("ab") as stream:
                    shutil.copyfileobj(content, stream)
                return
            if partial.is_dir() and target.is_dir():
                target.replace(partial.with_name("old"))
            partial.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}.") from error
