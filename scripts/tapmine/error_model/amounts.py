"""Puts counts and intensities on one scale: log2(1 + amount / detection limit), at equal depth of the runs."""

from typing import Any, NamedTuple

import numpy as np

from tapmine.error_model.constants import DETECTION_LIMIT, LANDMARKS
from tapmine.error_model.trials import Trials
from tapmine.runtime.arrays import Array, owners_of


class Levels(NamedTuple):
    """For each cell of the trials. A run that lacks the protein counts with level 0."""

    means: Array
    squares: Array  # the replicates' summed squared distances from the mean
    landmarks: Array  # trials × common proteins, dense: the means that show a trial's background


def levels_of(trials: Trials) -> Levels:
    amounts = trials.values.copy()
    amounts.data = linear_amounts(trials)
    common = _common_proteins(trials, amounts)
    estimate = _count_depths if trials.quantity == "count" else _intensity_depths
    background = amounts[:, common].toarray()
    # A filtered table has little background left, and says as little about depth.
    filled = np.mean(background[~trials.is_control[trials.trial_of_run]] > 0) if len(common) else 0
    amounts.data /= estimate(background)[owners_of(amounts.indptr)] ** min(1, 2 * filled) ** 2
    limit = detection_limit(trials, amounts.data)
    levels, runs = np.log2(1 + amounts.data / limit), trials.run_counts[trials.owners]
    means = trials.totals(levels) / runs
    squares = np.maximum(trials.totals(levels**2) - runs * means**2, 0)
    return Levels(means, squares, trials.matrix(means)[:, common].toarray())


def linear_amounts(trials: Trials) -> Array:
    """For each stored value of the runs, with 0 for one that was not measured."""
    values = trials.values.data
    return np.nan_to_num(unlogged(values) if trials.quantity == "intensity" else values * 1.0)


def detection_limit(trials: Trials, amounts: Array) -> float:
    return (
        float(np.quantile(amounts[amounts > 0], DETECTION_LIMIT)) if trials.quantity == "intensity" else 1.0
    )


def logarithm_base(intensities: Array) -> int | None:
    """Logarithms are small, and lack the long upper tail of amounts. Only common ones stay between 3 and 13."""
    lowest, low, middle, high, highest = np.nanquantile(intensities, [0, 0.01, 0.5, 0.99, 1])
    if lowest >= 0 and (highest > 64 or high - middle >= 5 * (middle - low)):
        return None
    return 10 if lowest > 3 and highest < 13 else 2


def unlogged(intensities: Array) -> Array:
    base = logarithm_base(intensities)
    return np.power(base, np.clip(intensities, -100, 100)) if base else intensities


def _common_proteins(trials: Trials, amounts: Any) -> Array:
    """Those that are in half of the controls and half of the other runs, or else the nearest to that."""
    is_control = trials.is_control[trials.trial_of_run]
    shares = np.min(
        [
            (amounts[np.flatnonzero(runs)] > 0).mean(axis=0)
            for runs in (is_control, ~is_control)
            if runs.any()
        ],
        axis=0,
    ).round(9)
    fewest, most = np.sort(shares)[::-1][np.minimum(LANDMARKS, len(shares)) - 1]
    return np.flatnonzero((shares >= np.clip(0.5, most, fewest)) & (shares > 0))


def _count_depths(counts: Array) -> Array:
    """Each run's total against its expected one. A count is capped, so that a true prey adds little."""
    depths = np.ones(len(counts))
    for _ in range(5):
        expected = np.outer(depths, (counts / depths[:, None]).mean(axis=0))
        depths *= (np.minimum(counts, 2 * expected + 2).sum(axis=1) + 5) / (expected.sum(axis=1) + 5)
        depths /= np.median(depths)
    return np.maximum(depths, 0.25)  # or a failed run's single spectra would weigh like dozens


def _intensity_depths(intensities: Array) -> Array:
    """A median polish of the logarithms that were observed."""
    logs, depths = np.log(np.where(intensities > 0, intensities, np.nan)), np.zeros(len(intensities))
    known = (intensities > 0).sum(axis=1) >= 5
    logs = logs[known][:, (intensities[known] > 0).any(axis=0)]
    for _ in range(3 if known.any() else 0):
        depths[known] = _medians(logs - _medians(logs.T - depths[known]))
    return np.exp(depths - np.median(depths))


def _medians(rows: Array) -> Array:
    """As np.nanmedian by row, which is several times slower."""
    ordered, counts = np.sort(rows, axis=1), np.isfinite(rows).sum(axis=1)
    index = np.arange(len(rows))
    return (ordered[index, (counts - 1) // 2] + ordered[index, counts // 2]) / 2
