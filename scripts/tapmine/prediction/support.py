"""The plain counts behind each complex and each member, for a reader to check."""

from dataclasses import replace
from typing import Any

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.data.purifications import Purifications
from tapmine.runtime.arrays import owners_of, values_at


def with_support(complexes: Complexes, data: Purifications) -> Complexes:
    """A run supports a complex of its condition if a member finds another in it, or if it holds most members."""
    members, seen, baits = complexes.matrix(), data.matrix(), data.bait_matrix()
    held, own = (_in_condition(members @ each.T, complexes, data) for each in (seen, baits))
    most = held.copy()
    most.data = 2 * held.data > np.repeat(complexes.sizes, np.diff(held.indptr))
    supporting = (most + (held.multiply(own) >= 2)).astype(np.int32)
    supporting.eliminate_zeros()
    columns = {"support": supporting.sum(axis=1), "baits": (supporting @ baits > 0).sum(axis=1)}

    cells = owners_of(complexes.offsets), complexes.members
    as_bait = values_at(own @ baits, *cells).astype(int)
    beside = {
        "as_bait": as_bait,
        "as_prey": values_at(own @ seen, *cells).astype(int) - as_bait,
        "member_runs": own.sum(axis=1)[cells[0]] - as_bait,
        "all_runs": data.frequencies[complexes.members],
    }
    if data.controls:
        beside["controls_seen"] = data.control_frequencies[complexes.members]
    return replace(complexes, columns={**complexes.columns, **columns}, evidence=beside)


def _in_condition(runs: Any, complexes: Complexes, data: Purifications) -> Any:
    """A sparse matrix of complexes × runs, without the runs of other conditions."""
    runs = runs.tocsr()
    if "condition" in complexes.columns:
        runs.data *= complexes.columns["condition"][owners_of(runs.indptr)] == data.conditions[runs.indices]
        runs.eliminate_zeros()
    return runs
