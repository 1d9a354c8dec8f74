"""Tells counts from intensities, where a format does not."""

import re
from collections.abc import Iterable

import numpy as np

from tapmine.runtime.arrays import Array

_WORDS = re.compile(
    r"(?P<count>count|spec(?:tra|trum|sum|\b)|spc|psm|peptides|\btsc\b)"
    r"|(?P<intensity>intensit|abundance|\barea\b|lfq|ibaq|quantity|nsaf|empai|\bint\b)"
)


def kind_by_name(name: str) -> str | None:
    """What the last telling word of a column's name says: `Peptides intensity` is an intensity."""
    words = re.sub(r"[\W_]+", " ", name.casefold())
    return [None, *(match.lastgroup for match in _WORDS.finditer(words))][-1]


def quantity_kind(names: Iterable[str], values: Array) -> str:
    """`count` or `intensity`, if the names of all the columns say the same and no count would be negative.

    Otherwise whole numbers with a median below 1,000 are counts, and all else are intensities.
    """
    seen, kinds = values[is_seen(values)], set(map(kind_by_name, names))
    if (seen < 0).any():
        return "intensity"
    if len(kinds) == 1 and (kind := kinds.pop()):
        return kind
    return "count" if not len(seen) or ((seen % 1 == 0).all() and np.median(seen) < 1000) else "intensity"


def is_seen(values: Array) -> Array:
    """Zero and empty mean absent. A negative value is a logarithm."""
    return (values != 0) & ~np.isnan(values)
