"""Lets proteins join cores, so that complexes may overlap, and gives each member a confidence."""

from dataclasses import replace

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.prediction.constants import Constants
from tapmine.prediction.cores import hit_rate
from tapmine.prediction.kernels.ties import Graph, tie_to_sets
from tapmine.runtime.arrays import Array, offsets_of, owners_of

_LEAST_AFFINITY = 0.05  # of an attachment, as a share of the core's
_EVEN_ODDS, _STEEPNESS = 0.28, 2.2  # of the curve from a member's strength to its confidence


def attach(graph: Graph, cores: Itemsets, constants: Constants) -> Itemsets:
    """A protein joins a core if it is tied to it nearly as the members are. Near repeats are then dropped."""
    edges = int(np.diff(graph.offsets)[cores.members].sum())
    ties = tie_to_sets(graph, cores.offsets, cores.members, _LEAST_AFFINITY, edges)
    owners, proteins = (
        np.append(owners_of(cores.offsets), ties.sets),
        np.append(cores.members, ties.outsiders),
    )
    affinity, evidence, hits = np.vstack([ties.inner, ties.outer]).T + 1e-9
    inside = np.arange(len(owners)) < len(cores.members)
    core = {name: values[owners] for name, values in cores.columns.items()}
    others = cores.sizes[owners] - inside
    tries = core["tried"] + graph.tried[proteins] * (others - inside)
    relative_hit_rate = hit_rate(hits, tries) / core["hit_rate"]
    exclusivity = (
        np.where(inside, 1, _exclusivity(cores, owners, proteins, evidence)) ** constants.exclusivity
    )
    strength = (
        (affinity / others / core["affinity"]) ** (1 - constants.attachment_evidence)
        * (evidence / others / core["evidence"]) ** constants.attachment_evidence
        * relative_hit_rate**constants.attachment_hit_rate
        * exclusivity
    )
    needed = constants.attachment * (cores.sizes[owners] / 5) ** -constants.attachment_size
    # A subunit of two complexes resembles neither, so it has little affinity, but it has the evidence.
    is_shared = (evidence * exclusivity > constants.shared_evidence * others) & (hits > 1.5)
    is_shared &= relative_hit_rate > constants.shared_hit_rate
    cells = np.flatnonzero(inside | (strength > np.maximum(needed, constants.least_attachment)) | is_shared)
    cells = cells[np.argsort(owners[cells], kind="stable")]
    complexes = replace(
        cores,
        offsets=offsets_of(np.bincount(owners[cells], minlength=len(cores))),
        members=proteins[cells],
        member_columns={"confidence": np.round(1 / (1 + (_EVEN_ODDS / strength[cells]) ** _STEEPNESS), 2)},
    )
    return _without_repeats(complexes, constants.most_overlap)


def _exclusivity(cores: Itemsets, owners: Array, proteins: Array, evidence: Array) -> Array:
    """Each protein's share of the evidence that ties its own core to the other one."""
    homes = len(cores) + np.arange(len(cores.proteins))
    homes[cores.members] = owners_of(cores.offsets)
    _, links = np.unique(homes[proteins] * len(cores) + owners, return_inverse=True)
    return evidence / np.bincount(links, evidence)[links]


def _without_repeats(complexes: Itemsets, most_overlap: float) -> Itemsets:
    matrix, sizes = complexes.matrix(), complexes.sizes
    shared = (matrix @ matrix.T).tocoo()
    alike = (shared.row < shared.col) & (
        shared.data**2 > most_overlap * sizes[shared.row] * sizes[shared.col]
    )
    kept = np.ones(len(complexes), bool)
    for better, worse in sorted(zip(shared.row[alike], shared.col[alike], strict=True)):
        kept[worse] &= not kept[better]
    return complexes.take(kept)
