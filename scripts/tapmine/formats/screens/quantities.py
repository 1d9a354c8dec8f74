"""Tells counts from intensities and from annotations, where a format does not."""

import re
from collections.abc import Iterable

import numpy as np

from tapmine.runtime.arrays import Array

_KINDS = re.compile(
    r"(?P<count>\bcounts?\b|spec(?:tra|trum|\b)|spc|psm|peptides|\btsc\b)"
    r"|(?P<intensity>intensit|abundance|\barea\b|lfq|ibaq|quantity|nsaf|empai|\bint\b)"
)
_ANNOTATION = re.compile(
    r"\b(id|index|no|number|num|rank|mw|kda|mass|weight|length|len|aas?|pi|coverage|scores?|lgp|pep|fdr|[pq] ?val(ue)?"
    r"|probability|significance|ratio|fold|fc|difference|test|cv|sd|group(ed)?|combined|taxonomy|entrez|sequences)\b"
)


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z]{2})(?=[A-Z])|(?<=\d)(?=lgP)", " ", name).casefold()


def kind_by_name(name: str) -> str | None:
    """What the last telling word of a column's name says: `Peptides intensity` is an intensity."""
    return [None, *(match.lastgroup for match in _KINDS.finditer(_words(name)))][-1]


def is_annotation(name: str) -> bool:
    """Whether a column of numbers describes the protein or compares runs, as `MW [kDa]` and `q-value` do."""
    return not name.strip("#") or bool(_ANNOTATION.search(_words(name)))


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


def as_quantities(names: Iterable[str], values: Array) -> dict[str, Array]:
    """The values under their kind. Ones and zeros in columns that name no kind only say what is `present`."""
    names = list(names)
    is_binary = (values[is_seen(values)] == 1).all() and not any(map(kind_by_name, names))
    return {"present" if is_binary else quantity_kind(names, values): values}


def is_seen(values: Array) -> Array:
    """Zero and empty mean absent. A negative value is a logarithm."""
    return (values != 0) & ~np.isnan(values)
