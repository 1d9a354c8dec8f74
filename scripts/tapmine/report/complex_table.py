"""The data from which the page draws its table of complexes, and each one's evidence."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.scoring.complexes import overlap
from tapmine.scoring.scores import Judge


def complex_table(
    data: Purifications, complexes: Itemsets, judges: Mapping[str, Judge], genes: Mapping[str, str]
) -> dict[str, Any]:
    """Proteins and runs are given by their positions. Each member's runs are stored once."""
    complexes = complexes.within(data.proteins).sorted()
    columns = data.matrix().tocsc()
    rows = complexes.to_frame()[["score", "fdr", "support", "baits"]].to_dict("records")
    spans = pairwise(complexes.offsets)
    for row, (start, end), match in zip(rows, spans, _best_matches(complexes, judges, genes), strict=True):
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


def _best_matches(
    complexes: Itemsets, judges: Mapping[str, Judge], genes: Mapping[str, str]
) -> list[dict[str, Any] | None]:
    """The known complex of highest overlap, if it shares two proteins. Lists of pairs name no complexes."""
    best: list[dict[str, Any] | None] = [None] * len(complexes)
    highest = np.zeros(len(complexes))
    for label, judge in judges.items():
        if not judge.whole or judge.whole.sizes.max() == 2:
            continue
        known = judge.whole.within(complexes.proteins)
        shared = (complexes.matrix() @ known.matrix().T).tocoo()
        overlaps = overlap(shared.data, complexes.sizes[shared.row], known.sizes[shared.col])
        for index, other, count, value in zip(shared.row, shared.col, shared.data, overlaps, strict=True):
            if count >= 2 and value > highest[index]:
                members = known.members[known.offsets[other] : known.offsets[other + 1]]
                listed = ", ".join(sorted(genes.get(name, name) for name in known.proteins[members]))
                highest[index] = value
                best[index] = {
                    "name": known.columns["name"][other] if "name" in known.columns else listed,
                    "reference": label,
                    "overlap": round(float(value), 3),
                    "members": members.tolist(),
                }
    return best
