"""D̂ from counts or intensities: a prey is true if it stands out from its background as no control does."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, log_ndtr, logit, ndtri_exp

from tapmine.error_model import constants
from tapmine.error_model.amounts import Levels, levels_of
from tapmine.error_model.references import Baseline, baseline_of, relative_to_best
from tapmine.error_model.trials import Trials, Verdicts
from tapmine.error_model.two_groups import count_reaching, posterior, surprise_of
from tapmine.runtime.arrays import Array, owners_of, values_at


class Noise(NamedTuple):
    """Variances of a background protein's level."""

    replicates: Array  # for each cell: between its runs
    preparation: Array  # for each cell: what its runs share
    gain: Array  # for each cell: by what factor the mean of the runs that saw it is more precise than one run
    typical: float  # between replicates, over all cells


def judge_quantities(trials: Trials) -> Verdicts:
    levels = levels_of(trials)
    baseline = baseline_of(trials, levels)
    sightings = trials.totals()
    noise, owners = _noise(trials, levels, baseline, sightings), trials.owners
    enrichment, runs = levels.means - baseline.mean, trials.run_counts[owners]
    seen = np.maximum(sightings, 1)

    # A control is one run, so a bait is first judged as one run too, and then credited with its replicates.
    deviation = enrichment / np.sqrt(noise.preparation + noise.replicates + baseline.variance)
    if trials.is_control.any():
        surprise = surprise_of(
            deviation, trials.is_control[owners], trials.is_control.sum() * trials.width, True
        )
        surprise = -log_ndtr(ndtri_exp(-surprise) * noise.gain)
        surprise -= np.log(runs / seen)  # each run was a chance to turn up
        recurring = _recurring_share(trials, levels, baseline, noise, deviation)
        surprise = np.maximum(np.minimum(surprise, -np.log(recurring)), math.log(2))
    else:
        surprise = surprise_of(deviation, trials.is_prey, len(trials) * trials.width, False)

    supports = _support(trials, enrichment)
    support, supported = (
        values_at(supports, owners, trials.proteins),
        int(np.count_nonzero(supports.data > 1)),
    )
    probability = np.where(
        support > 1,
        posterior(surprise, trials.is_prey & (support > 1), supported),
        posterior(surprise, trials.is_prey & (support <= 1), len(trials.groups) * trials.width - supported),
    )
    effect = enrichment / np.sqrt(constants.LEAST_SPREAD**2 + noise.replicates / runs + baseline.variance)
    score = np.logaddexp(0, effect + np.minimum(support, constants.MOST_SUPPORT * np.maximum(effect, 0)))
    if trials.given is not None:
        probability, score = _pooled_with(trials.confidence, probability, score)

    repeated = probability * trials.is_prey * (runs > 1)
    miss_rate = 1 - repeated @ sightings / (repeated @ runs) if repeated.any() else math.nan
    return Verdicts(probability, score, enrichment, float(miss_rate))


def _pooled_with(confidence: Array, probability: Array, score: Array) -> tuple[Array, Array]:
    """Another program judged the same quantities, so the two log-odds are averaged and not added."""
    odds = (logit(np.clip(confidence, 1e-6, 0.999)) + logit(np.clip(probability, 1e-3, 0.999))) / 2
    unknown = np.isnan(confidence)
    return np.where(unknown, probability, expit(odds)), np.where(
        unknown, score, score * (0.1 + 0.9 * confidence)
    )


def _noise(trials: Trials, levels: Levels, baseline: Baseline, sightings: Array) -> Noise:
    runs, residuals = trials.run_counts[trials.owners], levels.means - baseline.mean
    typical = levels.squares.sum() / max((runs - 1).sum(), 1)
    replicates = (levels.squares + 2 * typical) / (runs + 1)

    # Steady background shows the noise best. Its spread is read from below, where no true prey lies.
    steady = baseline.share_seen > 0.75
    complete, below = steady & (sightings == runs), steady & (residuals < 0)
    within = levels.squares[complete].sum() / max((runs[complete] - 1).sum(), 1)
    squares, counts = (
        np.bincount(trials.owners, each, len(trials)) for each in (below * residuals**2, below)
    )
    total = (squares + 20 * (squares.sum() + 1) / (counts.sum() + 1)) / (counts + 20)
    preparation = np.maximum(total - within / trials.run_counts, 0.2 * total) + 0.01
    shared = np.maximum(preparation / (preparation + within), constants.LEAST_SHARED)
    # That says little of a protein that the references lack, so there all trials are treated alike.
    by_cell = (
        np.median(preparation) + baseline.share_seen * (preparation - np.median(preparation))[trials.owners]
    )
    shared = shared[trials.owners]
    return Noise(
        replicates, by_cell, (shared + (1 - shared) / np.maximum(sightings, 1)) ** -0.5, float(typical)
    )


def _recurring_share(
    trials: Trials, levels: Levels, baseline: Baseline, noise: Noise, deviation: Array
) -> Array:
    """For each cell: the share of the background that deviates as much in all replicates of a preparation.

    The controls show all outliers, and the baits show those that strike one replicate alone. The rest recur.
    """
    runs = trials.run_counts[trials.owners]
    total = (levels.means - baseline.mean) * runs
    lone = np.sqrt(
        levels.squares * runs / np.maximum(runs - 1, 1)
    )  # the excess of a run that made all the spread
    is_stray = trials.is_prey & (total > 0) & (2 * lone > total)
    strays = np.minimum(lone, total) / np.sqrt(noise.preparation + noise.typical + baseline.variance)
    outliers, strays = count_reaching(
        deviation, deviation[trials.is_control[trials.owners]], strays[is_stray]
    )
    outliers = (outliers - np.sqrt(outliers)) / trials.is_control.sum()  # less their standard error
    replicates = max(trials.run_counts[trials.run_counts > 1].sum(), 1)
    return np.maximum((outliers - strays / replicates) / trials.width, 1e-300)


def _support(trials: Trials, enrichment: Array) -> Any:
    """Trials × proteins, sparse: the mean enrichment with the baits that this one pulls down, and that return it."""
    shares = relative_to_best(trials, enrichment)
    pulls = trials.matrix(shares * trials.is_prey) @ trials.bait_matrix().T
    mutual = pulls.multiply(pulls.T).sqrt()
    mutual = trials.within_conditions(mutual * (mutual > constants.MUTUAL))
    mutual.data /= (mutual.sum(axis=1) + constants.LONE_BAIT)[owners_of(mutual.indptr)]
    lent = shares * trials.highest(enrichment)[trials.owners]
    return mutual @ trials.matrix(lent * (lent > 1))
