"""Numbers as spreadsheets write them."""

import math
import re

import numpy as np

from tapmine.runtime.arrays import Array

_EMPTY = re.compile(r"|-|na|nan|n/a|null|none|filtered|-inf(inity)?", re.IGNORECASE)
_GROUPS = {sign: re.compile(rf"\s*-?[1-9]\d{{0,2}}([{sign}]\d{{3}})+([.,]\d*)?\s*") for sign in ",."}
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # thousands, or three decimals


def parse_numbers(texts: Array) -> tuple[Array, Array]:
    """The values, with NaN for an empty cell, and which texts are no numbers.

    A comma is a decimal sign, unless every comma among the texts could be grouping thousands.
    A point is one, unless the commas are, or a text has two, and every point could be grouping thousands.
    """
    values, filled = np.full(len(texts), np.nan), texts != ""
    try:
        values[filled] = texts[filled].astype(float)
    except ValueError:
        values = np.fromiter(map(_number, texts), float, len(texts))
    values[np.isinf(values)] = np.nan
    unread = np.isnan(values)
    decimal_commas = any("," in text and not _GROUPS[","].fullmatch(text) for text in texts[unread])
    grouping_points = (decimal_commas or any(text.count(".") > 1 for text in texts[unread])) and all(
        _GROUPS["."].fullmatch(text) for text in texts if "." in text
    )
    signs = str.maketrans({"−": "-", ",": "." if decimal_commas else "", ".": "" if grouping_points else "."})
    wrong = np.zeros(len(texts), bool)
    for index in range(len(texts)) if grouping_points else np.flatnonzero(unread):
        text = re.sub(r"[\s'’]", "", texts[index])
        values[index] = _number(text.translate(signs).removesuffix("%")) / (100 if text.endswith("%") else 1)
        wrong[index] = math.isnan(values[index]) and not _EMPTY.fullmatch(text)
    return values, wrong


def _number(text: str) -> float:
    """Python's float is exact, so what was written reads back the same."""
    try:
        return value if math.isfinite(value := float(text)) else math.nan
    except ValueError:
        return math.nan


def unclear_thousands(texts: Array, delimiter: str) -> Array:
    """Which texts are like 1.500, where no other text and no habit of the delimiter's users settles the meaning."""
    unclear = np.zeros(len(texts), bool)
    if not all(_ONE_GROUP.fullmatch(text.strip()) for text in texts if "." in text or "," in text):
        return unclear
    points, commas = (np.array([sign in text for text in texts], bool) for sign in ".,")
    wholes = [int(text) for text in texts if text.strip().isdecimal() and len(text) < 30]
    # Nothing that writes 12 for a whole number writes 1.500 for one and a half.
    has_padding = any(text.rstrip().endswith("0") for text in texts[points])
    if 0 < max(wholes, default=0) < 1000 and (delimiter == ";" or has_padding):
        unclear |= points
    return unclear | commas if delimiter == ";" else unclear


def are_numbers(texts: list[str]) -> bool:
    """Whether there is a number among the texts, and nothing else but empty cells."""
    values, wrong = parse_numbers(np.array(texts, object))
    return bool(not wrong.any() and np.isfinite(values).any())
