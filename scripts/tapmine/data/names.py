"""Protein names: one spelling for display, and one key for comparing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from tapmine.errors import InputError, counted, examples
from tapmine.runtime.arrays import Array, offsets_of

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
    if text.isalnum() and text.isascii():  # as nearly all names are
        return text
    return _GUARD.sub("", " ".join(unicodedata.normalize("NFC", text).split()))


def clean_name(text: str) -> str:
    """The name as shown. A protein group `A;B;C` goes by its first name."""
    if text.isdigit() and text.isascii():  # numbered items come by the hundred thousand
        return text
    name = plain_text(text.lstrip("; ").partition(";")[0])
    if orf := _YEAST_ORF.fullmatch(name):
        return "-".join(filter(None, orf.groups())).upper()
    return name


@lru_cache(1 << 17)
def name_key(text: str) -> str:
    """Equal for all spellings of one protein."""
    return clean_name(text).casefold()


def codes_by_key(names: Iterable[str]) -> dict[str, int]:
    """Each name's position, under its `name_key`."""
    return {name_key(name): code for code, name in enumerate(names)}


class CodedNames(NamedTuple):
    proteins: Array  # the distinct names, sorted
    codes: Array  # for each given name its position among them, or -1 for a blank
    notes: list[str]  # on odd names


def code_names(names: Iterable[object], uses: Iterable[int] | None = None) -> CodedNames:
    """Of spellings that differ only in case, the one with the most `uses` is shown. None and NaN are blank."""
    cleaned = ["" if name is None or name != name else clean_name(str(name)) for name in names]
    totals = dict.fromkeys(cleaned, 0)
    for name, count in zip(cleaned, [1] * len(cleaned) if uses is None else uses, strict=True):
        totals[name] += count
    totals.pop("", None)
    proteins = sorted(totals)
    keys = list(map(str.casefold, proteins))
    if len(set(keys)) < len(keys):
        commonest_first = sorted(proteins, key=totals.__getitem__, reverse=True)
        shown = {name.casefold(): name for name in reversed(commonest_first)}
        proteins = sorted(shown.values())
        keys = list(map(str.casefold, proteins))
    code_of = dict(zip(["", *keys], range(-1, len(keys)), strict=True))
    notes = []
    if len(proteins) < len(totals):
        variants = sorted(totals.keys() - set(proteins))
        notes.append(f"Spellings that differ only in case were merged: {examples(variants)}.")
    if dates := list(filter(_DATE.fullmatch, proteins)):  # such as 2-Sep, which was SEPT2
        notes.append(f"Names that look like dates that a spreadsheet made were kept: {examples(dates)}.")
    codes = np.fromiter(map(code_of.__getitem__, map(str.casefold, cleaned)), np.int32, len(cleaned))
    return CodedNames(np.array(proteins, object), codes, notes)


def code_lists(lists: Sequence[Sequence[object]]) -> tuple[Array, CodedNames]:
    """Where each list starts, and the names of all lists end to end."""
    offsets = offsets_of(np.fromiter(map(len, lists), np.int64))
    uses = Counter(chain.from_iterable(lists))
    coded = code_names(uses, uses.values())
    code_of = dict(zip(uses, coded.codes.tolist(), strict=True))
    codes = np.fromiter(map(code_of.__getitem__, chain.from_iterable(lists)), np.int32, offsets[-1])
    return offsets, coded._replace(codes=codes)


def count_shared(first: Iterable[str], second: Iterable[str], roles: tuple[str, str]) -> int:
    """How many proteins two lists share. Almost none means two kinds of identifier, and is an error."""
    first, second = list(first), list(second)
    shared = len(set(map(name_key, first)) & set(map(name_key, second)))
    if second and shared < max(1, 0.02 * min(len(first), len(second))):
        raise InputError(
            f"{roles[0]} and {roles[1]} share only {counted(shared, 'protein')}: one has {examples(first)}; "
            f"the other has {examples(second)}. Map them to one kind of identifier with the setting 'identifiers'."
        )
    return shared
