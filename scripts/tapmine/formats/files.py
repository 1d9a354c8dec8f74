"""Opens a file, which may be packed, a workbook or Parquet, or a DataFrame, as text."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, TypeGuard

lazy import pandas as pd
lazy from arro3.io import read_parquet, write_csv

from tapmine.errors import InputError, LimitError, examples
from tapmine.formats.catalogue import locate
from tapmine.formats.source import FrameSource, Source
from tapmine.runtime.frames import is_frame
lazy from tapmine.formats.exports import graphml_as_table
lazy from tapmine.formats.worksheets import worksheets

type File = str | os.PathLike[str]
type FileOrFrame = File | pd.DataFrame
MAX_BYTES = 2**29
MAIN_SHEET = "Complexes"  # of the several in a workbook of predictions
_PIECE = 2**22
_DAMAGED = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, UnicodeError)


def is_given(file: FileOrFrame | None) -> TypeGuard[FileOrFrame]:
    """An empty text stands for no file. A DataFrame has no truth value to ask."""
    return is_frame(file) or bool(file)


def open_source(
    file: FileOrFrame, sheet: str | None = None, is_known: Callable[[Source], object] = bool
) -> Source:
    """Of a workbook's sheets, the one that is named, or else the only one whose content `is_known`."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "columns"):
            raise InputError(f"Expected a path or a DataFrame, not {type(file).__name__}.")
        return FrameSource(file)
    path = locate(file)
    try:
        content = _unpack(path)
        if content.startswith(b"PAR1") and content.endswith(b"\0PAR1"):
            content = _parquet_as_csv(path, content)
        if b"<graphml" in content[:100]:
            content = graphml_as_table(content)
        if not content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return Source.from_bytes(path, content)
        sheets = worksheets(path, content)
    except _DAMAGED as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    chosen = [name for name in sheets if name.casefold() == sheet.casefold()] if sheet else list(sheets)
    if len(chosen) > 1:
        chosen = [name for name in chosen if is_known(sheets[name])]
        chosen = [MAIN_SHEET] if MAIN_SHEET in chosen else chosen
    if len(chosen) != 1:
        raise InputError(f"{path}: which sheet holds the data? Set sheet to one of: {examples(sheets, 30)}.")
    return sheets[chosen[0]]


def _too_large(path: File) -> LimitError:
    return LimitError(
        f"{path}: past the limit of {MAX_BYTES >> 20} MB unpacked. Remove columns that are not needed."
    )


def _unpack(path: Path) -> bytes:
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            raise _too_large(path)
        stream: Any = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
        pieces = list(islice(iter(lambda: stream.read(_PIECE), b""), MAX_BYTES // _PIECE + 1))
    if len(pieces) > MAX_BYTES // _PIECE:
        raise _too_large(path)
    content = b"".join(pieces)
    return _unzip(path, content) if content.startswith(b"PK\x03\x04") else content


def _unzip(path: Path, content: bytes) -> bytes:
    """The one file in an archive. A workbook, which is an archive too, stays as it is."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise _too_large(path)
        names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        if {"[Content_Types].xml", "mimetype"} & set(names):
            return content
        if len(names) != 1:
            raise InputError(
                f"{path}: the archive must hold one file. It holds: {examples(names) or 'none'}."
            )
        return archive.read(names[0])


def _parquet_as_csv(path: Path, content: bytes) -> bytes:
    text = io.BytesIO()
    try:
        for batch in read_parquet(io.BytesIO(content)):
            write_csv(batch, text, header=not text.tell())
            if text.tell() > MAX_BYTES:
                break
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # arro3 raises Exception itself, or a panic that is not even one
        raise InputError(f"{path}: cannot be read as Parquet: {error}") from error
    if text.tell() > MAX_BYTES:
        raise _too_large(path)
    return text.getvalue()
