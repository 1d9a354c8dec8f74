"""Where proteins are in the cell: one protein a line, then its compartments."""

import re

from tapmine.data.itemsets import Itemsets
from tapmine.formats.files import FileOrFrame, open_source

_UNKNOWN = ("", "ambiguous", "unknown", "na")


def read_compartments(path: FileOrFrame) -> Itemsets:
    """Each compartment as the set of its proteins. Spaces may be part of a compartment's name."""
    source = open_source(path)
    compartments: dict[str, list[str]] = {}
    for line in (line for _, line in source.lines() if not line.startswith("#")):
        protein, *rest = re.split(r"[\s,;]+", line.replace('"', "").strip(), maxsplit=1)
        for place in re.split(r"[\t,;|]", "".join(rest)):
            if (place := place.strip().casefold()) not in _UNKNOWN:
                compartments.setdefault(place, []).append(protein)
    if not any(len(proteins) > 1 for proteins in compartments.values()):
        raise source.error("expected a protein on each line, and after it its compartments.")
    return Itemsets.from_lists(compartments.values())
