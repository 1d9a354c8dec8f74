"""Proposes clusters of the affinity graph, and selects the best disjoint ones as the cores of complexes."""

from dataclasses import replace

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.prediction.constants import Constants
from tapmine.prediction.kernels.linkage import grow_forest, list_nodes, new_forest
from tapmine.prediction.kernels.ties import AFFINITY, Graph, take_disjoint, tie_to_sets
from tapmine.runtime.arrays import Array, kept_offsets, offsets_of, owners_of


def tree_nodes(graph: Graph, twins: Array) -> Itemsets:
    forest = new_forest(len(twins))
    count = grow_forest(graph, forest, twins)
    offsets = offsets_of(forest.node_sizes[:count])
    members = np.empty(offsets[-1], np.int32)
    list_nodes(forest, offsets, members)
    columns = {"birth": forest.births[:count], "death": forest.deaths[:count]}
    return Itemsets(np.arange(len(twins)), offsets, members, columns, ranked_by=None)


def propose(graph: Graph, twins: Array, constants: Constants) -> Itemsets:
    """Each node of the tree, with and without its weak members, and what is measured of it."""
    nodes, ties = _measured(graph, tree_nodes(graph, twins))
    strong = ties >= constants.core_share * nodes.columns["affinity"][owners_of(nodes.offsets)]
    trimmed = replace(nodes, offsets=kept_offsets(nodes.offsets, strong), members=nodes.members[strong])
    trimmed, _ = _measured(graph, trimmed.take(trimmed.sizes < nodes.sizes).of_size(2))
    candidates = Itemsets.concatenate([nodes, trimmed])
    return candidates.take(candidates.columns["affinity"] > 0)


def _measured(graph: Graph, sets: Itemsets) -> tuple[Itemsets, Array]:
    """The sets with their measures, and each member's mean affinity to the others."""
    ties = tie_to_sets(graph, sets.offsets, sets.members, np.inf, 0)
    starts, sizes = sets.offsets[:-1], sets.sizes
    affinity, evidence, hits = np.add.reduceat(ties.inner, starts).T
    member_ties = ties.inner[:, AFFINITY] / np.repeat(sizes - 1, sizes)
    tried = np.add.reduceat(graph.tried[sets.members], starts)
    measures = {
        "affinity": affinity / (sizes * (sizes - 1)),
        "evidence": evidence / (sizes * (sizes - 1)),
        "closure": affinity / (ties.total + 1e-9),
        "hits": hits / 2 / sizes,
        "tried": tried,
        "hit_rate": hit_rate(hits / 2, tried * (sizes - 1)),
        "outsider": ties.strongest / sizes,
    }
    return replace(sets, columns={**sets.columns, **measures}), member_ties


def hit_rate(hits: Array, tries: Array) -> Array:
    return (hits + 0.5) / (tries + 1)


def affinity_level(candidates: Itemsets) -> float:
    """The affinity of a typical good candidate. Deep screens have a lower one."""
    best = np.sort(candidates.columns["affinity"])[-max(10, len(candidates.proteins) // 10) :]
    return float(np.median(best)) if len(best) else 1.0


def select(candidates: Itemsets, level: float, constants: Constants) -> Itemsets:
    """Cores with their scores, the best first. They are disjoint, but a much better part of one is a core too."""
    measure, sizes, floor = candidates.columns, candidates.sizes, 0.1 * level
    factors = (
        (measure["affinity"] / level, constants.affinity),
        (np.maximum(1, (measure["birth"] + floor) / (measure["death"] + floor)), constants.persistence),
        (measure["evidence"], constants.evidence),
        (measure["closure"], constants.closure),
        (measure["hits"] + 0.3, constants.hits),
        (measure["affinity"] / (measure["outsider"] + floor), constants.separation),
        (measure["hit_rate"], constants.hit_rate),
    )
    quality = sum(power * np.log(factor) for factor, power in factors) + constants.pair_bonus * (sizes == 2)
    chosen = _disjoint(
        candidates, quality + constants.size_preference * np.log(sizes), quality > constants.least_quality
    )
    around = np.full(len(candidates.proteins), np.inf)
    around[candidates.take(chosen).members] = np.repeat(quality[chosen], sizes[chosen])
    enclosing = np.maximum.reduceat(around[candidates.members], candidates.offsets[:-1])
    chosen |= _disjoint(candidates, quality, (quality > enclosing + constants.inner_margin) & (sizes > 2))
    scores = measure["evidence"] * (sizes - 1) ** constants.score_size
    cores = replace(candidates, columns={**measure, "score": scores}).take(chosen)
    return cores.take(np.argsort(-cores.columns["score"], kind="stable"))


def _disjoint(sets: Itemsets, merits: Array, allowed: Array) -> Array:
    order, chosen = np.argsort(-merits, kind="stable"), np.zeros(len(sets), bool)
    take_disjoint(
        sets.offsets, sets.members, order[allowed[order]], np.zeros(len(sets.proteins), bool), chosen
    )
    return chosen
