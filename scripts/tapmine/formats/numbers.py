"""Numbers as spreadsheets write them."""

import re

import numpy as np
import pandas as pd

from tapmine.runtime.arrays import Array

_EMPTY = re.compile(r"|-|na|nan|n/a|#n/a|null|none|filtered", re.IGNORECASE)
_COMMA_GROUPS = re.compile(r"\s*-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?\s*")


def parse_numbers(texts: Array) -> tuple[Array, Array]:
    """The values, with NaN for an empty cell, and which texts are no numbers.

    A comma is a decimal sign, unless every comma among the texts could be grouping thousands.
    """
    values = np.array(pd.to_numeric(texts, errors="coerce"), float)
    unread = np.flatnonzero(np.isnan(values))
    decimal_commas = any("," in text and not _COMMA_GROUPS.fullmatch(text) for text in texts[unread])
    cleaned = [re.sub(r"[\s'’]", "", text).replace("−", "-") for text in texts[unread]]
    plain = [
        (text.replace(".", "").replace(",", ".") if decimal_commas and "," in text else text.replace(",", ""))
        for text in cleaned
    ]
    values[unread] = pd.to_numeric(
        np.array([text.removesuffix("%") for text in plain], object), errors="coerce"
    )
    values[unread] /= [100 if text.endswith("%") else 1 for text in plain]
    wrong = np.isnan(values)
    wrong[unread[[_EMPTY.fullmatch(text) is not None for text in cleaned]]] = False
    return values, wrong


def are_numbers(texts: list[str]) -> bool:
    """Whether there is a number among the texts, and nothing else but empty cells."""
    values, wrong = parse_numbers(np.array(texts, object))
    return bool(not wrong.any() and np.isfinite(values).any())
