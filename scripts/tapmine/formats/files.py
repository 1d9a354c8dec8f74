"""Opens a file, which may be packed or a workbook, as one or more texts."""

import csv
import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from tapmine.errors import InputError, LimitError, examples
from tapmine.formats.source import Source

File: TypeAlias = str | os.PathLike[str]
MAX_BYTES = 2**29
_PIECE = 2**22


def open_source(path: File, sheet: str | None = None, is_known: Callable[[Source], object] = bool) -> Source:
    """Of a workbook's sheets, the one that is named, or else the only one whose content `is_known`."""
    content = _unpack(Path(path))
    if not content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Source.from_bytes(str(path), content)
    sheets = _worksheets(path, content)
    chosen = [name for name in sheets if name.casefold() == sheet.casefold()] if sheet else list(sheets)
    if len(chosen) > 1:
        chosen = [name for name in chosen if is_known(sheets[name])]
    if len(chosen) != 1:
        raise InputError(f"{path}: which sheet holds the data? Set sheet to one of: {examples(sheets, 30)}.")
    return sheets[chosen[0]]


def _too_large(path: File) -> LimitError:
    return LimitError(
        f"{path}: past the limit of {MAX_BYTES >> 20} MB unpacked. Remove columns that are not needed."
    )


def _unpack(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise _too_large(path)
            stream: Any = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
            pieces = list(islice(iter(lambda: stream.read(_PIECE), b""), MAX_BYTES // _PIECE + 1))
        if len(pieces) > MAX_BYTES // _PIECE:
            raise _too_large(path)
        content = b"".join(pieces)
        return _unzip(path, content) if content.startswith(b"PK\x03\x04") else content
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, UnicodeError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from error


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


def _worksheets(path: File, content: bytes) -> dict[str, Source]:
    """Each sheet that is not empty, as tab-separated text."""
    from python_calamine import CalamineError, CalamineWorkbook

    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            text = io.StringIO()
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            csv.writer(text, delimiter="\t", lineterminator="\t\n").writerows(
                map(_cell_text, row) for row in rows
            )
            if text.getvalue().strip():
                sheets[name] = Source(f"{path}, sheet '{name}'", text.getvalue())
    except CalamineError as error:
        raise InputError(f"{path}: cannot be read as a workbook: {error}.") from error
    return sheets


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())
