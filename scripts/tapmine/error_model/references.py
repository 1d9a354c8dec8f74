"""Each trial's background, from its references: the controls and the unrelated baits that are most like it."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tapmine.error_model import constants
from tapmine.error_model.amounts import Levels
from tapmine.error_model.kernels.references import sum_over_references
from tapmine.error_model.trials import Trials
from tapmine.runtime.arrays import Array, Rows, owners_of, rows_of, values_at

_DISTANCES_AT_ONCE = 1 << 22


class Baseline(NamedTuple):
    """For each cell, the protein's level in the trial's references."""

    mean: Array
    variance: Array
    share_seen: Array
    references: Array  # their effective number


def baseline_of(trials: Trials, levels: Levels) -> Baseline:
    """First against the controls, to see which baits are related. Then against the unrelated baits too."""
    alike = _likeness(trials, levels.landmarks)
    background = np.where(trials.is_bait, 0, levels.means)
    first = alike * trials.is_control if trials.is_control.any() else alike
    enrichment = levels.means - _summarise(trials, background, first.tocsr()).mean
    cosines = values_at(_cosines(trials, enrichment), owners_of(alike.indptr), alike.indices)
    alike.data /= 1 + (cosines / constants.RELATED) ** 4
    caps = _summarise(trials, background, alike).mean + constants.OUTSTANDING
    return _summarise(trials, np.where(trials.is_prey, np.minimum(background, caps), background), alike)


def relative_to_best(trials: Trials, enrichment: Array) -> Array:
    """Each cell's enrichment as a share of its trial's highest. The bait has 1, also if it was not measured."""
    return np.where(trials.is_bait, 1, np.maximum(enrichment, 0) / trials.highest(enrichment)[trials.owners])


def _summarise(trials: Trials, values: Array, weights: Any) -> Baseline:
    totals = weights.sum(axis=1) + 1e-300
    sums, scratch = np.empty((len(values), 3)), np.zeros((trials.width, 3))
    sum_over_references(Rows(trials.offsets, trials.proteins, values), rows_of(weights), scratch, sums)
    share_seen, mean, squares = sums.T / totals[trials.owners]
    references = totals**2 / (weights.power(2).sum(axis=1) + 1e-300)
    return Baseline(mean, np.maximum(squares - mean**2, 0), share_seen, references[trials.owners])


def _cosines(trials: Trials, enrichment: Array) -> Any:
    """Between trials, of their strongest preys. A control has none."""
    shares = relative_to_best(trials, enrichment)
    strong = np.where((shares > 1 / 3) & ~trials.is_control[trials.owners], shares**2, 0)
    profiles = trials.matrix(strong / np.sqrt(np.bincount(trials.owners, strong**2) + 1e-9)[trials.owners])
    return profiles @ profiles.T


def _likeness(trials: Trials, landmarks: Array) -> Any:
    """Trials × trials, sparse. A bait is never its own reference, and controls serve their own condition first."""
    norms, is_control, blocks = (landmarks**2).sum(axis=1), trials.is_control, []
    has_own_controls = np.isin(trials.conditions, trials.conditions[is_control]) & ~is_control
    for rows in np.array_split(np.arange(len(trials)), 1 + len(trials) ** 2 // _DISTANCES_AT_ONCE):
        distances = norms[rows, None] + norms - 2 * landmarks[rows] @ landmarks.T
        distances = np.maximum(distances, 0.01 * landmarks.shape[1] + 1e-9)
        distances[(trials.baits[rows, None] == trials.baits) & (trials.baits >= 0)] = np.inf
        other_condition = trials.conditions[rows, None] != trials.conditions
        distances[has_own_controls[rows, None] & other_condition & is_control] = np.inf
        distances[np.arange(len(rows)), rows] = np.inf
        for kind in (is_control, ~is_control):
            if kind.sum() > constants.REFERENCES:
                last = np.partition(distances[:, kind], constants.REFERENCES - 1)[
                    :, [constants.REFERENCES - 1]
                ]
                distances[kind & (distances > last * (1 + 1e-9))] = np.inf
        nearest = distances[:, is_control].min(axis=1, initial=np.inf)
        nearest = np.where(np.isfinite(nearest), nearest, distances.min(axis=1, initial=1e300))
        blocks.append(csr_array(np.minimum(1, nearest[:, None] / distances) ** constants.LIKENESS_POWER))
    return vstack(blocks, "csr")
