"""Excel and OpenDocument workbooks as text."""

import io
import re
import zipfile
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from tapmine.errors import InputError
from tapmine.formats.source import Source, cell_text, tab_separated

# A program that writes formulas leaves their values to Excel. Until then, calamine gives an empty cell.
_UNCALCULATED = re.compile(
    rb'<c (r="\w+")(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_MARKED = rb'<c \1 t="inlineStr"><is><t>#UNCALCULATED!</t></is></c>'


def worksheets(path: Path, content: bytes) -> dict[str, Source]:
    """Each sheet that is not empty. An error such as #N/A stays the text that Excel shows."""
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(_with_formulas_marked(content)))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            text = tab_separated(
                (cell.value if isinstance(cell, CellError) else cell_text(cell) for cell in row)
                for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
            )
            if text.strip():
                sheets[name] = Source(f"{path}, sheet '{name}'", text, path, is_worksheet=True)
    except CalamineError as error:
        raise InputError(f"{path}: cannot be read as a workbook: {error}.") from error
    return sheets


def _with_formulas_marked(content: bytes) -> bytes:
    if not content.startswith(b"PK"):
        return content
    marked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as original, zipfile.ZipFile(marked, "w") as copy:
        for name in dict.fromkeys(original.namelist()):
            part = original.read(name)
            copy.writestr(name, _UNCALCULATED.sub(_MARKED, part) if b"<f" in part else part)
    return marked.getvalue()
