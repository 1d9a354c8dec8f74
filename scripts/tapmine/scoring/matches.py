"""Says of each predicted complex which known one it is, and which of its members are new."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.scoring.complexes import MATCHING_OVERLAP, overlap
from tapmine.scoring.scores import Judge


def with_matches(complexes: Complexes, judges: Mapping[str, Judge]) -> Complexes:
    """With the known complex of highest overlap ω, if that is a match. Lists of pairs name no complexes.

    Known complexes are cut to the screen's proteins. `judges` go by their reference's label.
    """
    judges = {label: judge for label, judge in judges.items() if judge.whole and judge.whole.sizes.max() > 2}
    if not judges:
        return complexes
    overlaps, names, labels = np.zeros(len(complexes)), *np.full((2, len(complexes)), "", object)
    matched: list[set[str]] = [set() for _ in overlaps]
    for label, judge in judges.items():
        assert judge.whole is not None
        known = judge.whole.within(complexes.proteins)
        members, shared = list(known), (complexes.matrix() @ known.matrix().T).tocoo()
        values = overlap(shared.data, complexes.sizes[shared.row], known.sizes[shared.col])
        for cell in np.lexsort((shared.col, -values)):
            index, other = shared.row[cell], shared.col[cell]
            if shared.data[cell] >= 2 and values[cell] > max(MATCHING_OVERLAP, overlaps[index]):
                overlaps[index], labels[index], matched[index] = values[cell], label, set(members[other])
                names[index] = (
                    known.columns["name"][other]
                    if "name" in known.columns
                    else ", ".join(sorted(members[other]))
                )

    pairs = list(zip(complexes, matched, strict=True))
    columns = {
        "match": names,
        "reference": labels,
        "overlap": np.where(overlaps > 0, overlaps.round(3), np.nan),
        "new_members": np.array(
            [";".join(sorted(set(own) - known)) if known else "" for own, known in pairs], object
        ),
        "missing_members": np.array([";".join(sorted(known - set(own))) for own, known in pairs], object),
    }
    status = [("known" if name in known else "new") if known else "" for own, known in pairs for name in own]
    beside = {**complexes.evidence, "status": np.array(status, object)}
    return replace(complexes, columns={**complexes.columns, **columns}, evidence=beside)
