"""A sparse graph of the pairs of proteins that are seen together more than background explains."""

import numpy as np

from tapmine.error_model.background import fit_background
from tapmine.prediction.constants import Constants
from tapmine.prediction.kernels import pairs
from tapmine.prediction.kernels.ties import Graph
from tapmine.prediction.trials import Trials
from tapmine.runtime.arrays import Array, offsets_of

_FOUND = 0.6  # the assumed chance that a bait finds a partner


def affinity_graph(trials: Trials, constants: Constants) -> Graph:
    cells, model = pair_inputs(trials, constants)
    width = len(trials.codes)
    neighbours = np.full((width, pairs.NEIGHBOURS + 1), -1, np.int32)
    scores = np.zeros((*neighbours.shape, 3))
    pairs.score_pairs(cells, model, neighbours, scores)

    # An edge stays if it is among the best of either protein.
    firsts, places = np.nonzero(neighbours >= 0)
    seconds = neighbours[firsts, places].astype(np.int64)
    keys, chosen = np.unique(np.append(firsts * width + seconds, seconds * width + firsts), return_index=True)
    values = scores[firsts, places][chosen % max(len(firsts), 1)]
    firsts, seconds = np.divmod(keys, width)
    best, tried = scores[:, 0, 0], np.zeros(width + 1)
    tried[trials.baits] = np.diff(trials.offsets) > 0
    values[:, 0] /= (best[firsts] * best[seconds]) ** constants.local_scaling
    values[:, 0] **= constants.affinity_power
    return Graph(
        offsets_of(np.bincount(firsts, minlength=width)), seconds.astype(np.int32), values, tried[:-1]
    )


def pair_inputs(trials: Trials, constants: Constants) -> tuple[pairs.Cells, pairs.PairModel]:
    width, owners, preys = len(trials.codes), trials.owners, trials.preys
    weights = trials.shares**constants.replicate_power
    depths = np.bincount(owners, weights, len(trials.baits))
    counts = np.bincount(preys, weights, width) * trials.background
    background = fit_background(depths, counts, constants.pseudocount)
    chances = np.minimum(background.at(owners, preys) + constants.least_chance, 0.999)
    row_weights = (1 + depths) ** -constants.depth_power

    values = np.empty((len(preys), 4))
    values[:, pairs.PROFILE] = weights * (-np.log(chances)) ** constants.surprise_power
    values[:, pairs.PREY] = weights * np.sqrt(row_weights[owners])
    values[:, pairs.FOUND] = weights * np.log1p(_FOUND * (1 - chances) / chances)
    values[:, pairs.HIT] = weights
    cells = _with_baits(trials, values, constants.bait_weight)

    class_weights = np.bincount(background.row_classes, row_weights)
    expected = np.einsum("r,ri,rj->ij", class_weights, background.chances, background.chances)
    return cells, pairs.PairModel(
        background.protein_classes,
        expected,
        constants.prey_weight,
        constants.least_evidence,
        constants.saturation,
    )


def _with_baits(trials: Trials, values: Array, bait_weight: float) -> pairs.Cells:
    """Each profile is scaled to length 1, so that the product of two is their cosine."""
    has_bait = trials.baits >= 0
    starts = trials.offsets[:-1][has_bait]
    proteins = np.insert(trials.preys, starts, trials.baits[has_bait])
    rows = np.insert(trials.owners, starts, np.flatnonzero(has_bait))
    values = np.insert(values, starts, [bait_weight, 0, 0, 0], axis=0)
    values[:, pairs.PROFILE] /= np.sqrt(np.bincount(proteins, values[:, pairs.PROFILE] ** 2))[proteins]
    offsets = offsets_of(np.diff(trials.offsets) + has_bait)
    column_offsets = offsets_of(np.bincount(proteins, minlength=len(trials.codes)))
    return pairs.Cells(
        offsets, proteins, rows, values, has_bait, column_offsets, np.argsort(proteins, kind="stable")
    )
