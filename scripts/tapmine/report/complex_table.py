"""The data from which the page draws its table of complexes, and each one's evidence."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.data.purifications import Purifications


def complex_table(data: Purifications, complexes: Complexes, genes: Mapping[str, str]) -> dict[str, Any]:
    """Proteins and runs are given by their positions. Each member's runs are stored once."""
    frame, codes = complexes.to_frame(), {name: code for code, name in enumerate(data.proteins)}
    matches = [_match_of(row, codes) for row in frame.to_dict("records")]
    columns = data.matrix().tocsc()
    rows = frame[["score", "fdr", "support", "baits"]].to_dict("records")
    spans = pairwise(complexes.offsets)
    for row, (start, end), match in zip(rows, spans, matches, strict=True):
        row["members"] = complexes.members[start:end].tolist()
        row["confidence"] = complexes.member_columns["confidence"][start:end].tolist()
        row["match"] = match
    return {
        "complexes": rows,
        "names": data.proteins.tolist(),
        "genes": [genes.get(name, "") for name in data.proteins],
        "runs": data.runs.tolist(),
        "baits": data.baits.tolist(),
        "depths": data.sizes.tolist(),
        "runsOf": {
            code: columns.indices[columns.indptr[code] : columns.indptr[code + 1]].tolist()
            for code in np.unique(complexes.members).tolist()
        },
    }


def _match_of(row: Mapping[str, Any], codes: Mapping[str, int]) -> dict[str, Any] | None:
    if not row.get("match"):
        return None
    known = {*row["members"].split(";"), *row["missing_members"].split(";")} - {
        "",
        *row["new_members"].split(";"),
    }
    return {
        "name": row["match"],
        "reference": row["reference"],
        "overlap": row["overlap"],
        "members": sorted(codes[name] for name in known),
    }
