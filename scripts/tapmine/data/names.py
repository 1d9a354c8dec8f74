"""Protein names: one spelling for display, and one key for comparing."""

import re
import unicodedata
from functools import lru_cache

# The Gavin files drop the hyphen of yeast ORF names such as YHR039C-A.
_YEAST_ORF = re.compile(r"(Y[A-P][LR]\d{3}[WC])(?:-?([A-Z]))?", re.IGNORECASE | re.ASCII)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}( [\d:]+)?", re.I
)
# A spreadsheet runs a cell that starts with one of = + - @ as a formula, unless an apostrophe comes first.
FORMULA_START = r"'*[=+\-@]"
_GUARD = re.compile(rf"^'(?={FORMULA_START})")


def plain_text(text: str) -> str:
    """Text without stray spaces, or the apostrophe that guards it in a spreadsheet."""
    return _GUARD.sub("", " ".join(unicodedata.normalize("NFC", text).split()))


def clean_name(text: str) -> str:
    """The name as shown. A protein group `A;B;C` goes by its first name."""
    name = plain_text(text.lstrip("; ").partition(";")[0])
    if orf := _YEAST_ORF.fullmatch(name):
        return "-".join(filter(None, orf.groups())).upper()
    return name


@lru_cache(1 << 17)
def name_key(text: str) -> str:
    """Equal for all spellings of one protein."""
    return clean_name(text).casefold()


def looks_like_date(name: str) -> bool:
    """Whether a spreadsheet may have turned a gene name, such as SEPT2, into this."""
    return _DATE.fullmatch(name) is not None
