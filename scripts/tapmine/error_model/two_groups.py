"""From deviations to probabilities: each cell is either background or a true prey."""

import math

import numpy as np
from scipy.special import expit

from tapmine.error_model import constants
from tapmine.runtime.arrays import Array


def count_reaching(values: Array, *samples: Array) -> Array:
    """By sample and value: how many of the sample are at least as high. Sorted values are found much faster."""
    values, counts = values.round(9), np.empty((len(samples), len(values)), np.int64)
    order = np.argsort(values)
    for row, sample in zip(counts, samples, strict=True):
        row[order] = len(sample) - np.searchsorted(np.sort(sample.round(9)), values[order])
    return counts


def surprise_of(deviations: Array, sample: Array, cells: int, is_pure: bool) -> Array:
    """-log of the share of the background's cells that deviate as much.

    `sample` marks the observed ones among so many cells. Beyond its top TAIL, a generalised Pareto law
    takes over, which is at least as wide as a Laplace law's tail. It is fitted only if the sample
    `is_pure` background.
    """
    deviations = deviations.round(9)  # so that ties do not depend on the order of sums
    found = np.sort(deviations[sample])[::-1]
    top = min(max(30, int(constants.TAIL * cells)), len(found) - 1, cells // 4)
    if top < 2:  # too few to learn from: a standard Laplace law
        return np.maximum(math.log(2) + deviations * math.sqrt(2), 1e-9)
    start, share = max(found[top], 0.5), top / cells
    shape, scale = 0.01, start / math.log(0.5 / share)
    if is_pure and (excess := found[:top] - found[top]).any():  # by probability-weighted moments
        mean, weighted = excess.mean(), np.mean(excess * np.linspace(0, 1, top))
        shape = float(np.clip(2 - mean / (mean - 2 * weighted + 1e-9), shape, 0.5))
        scale = max(scale, mean * (1 - shape))
    counted = count_reaching(deviations, found)[0] / cells
    fitted = share * (1 + shape * np.maximum(deviations - start, 0) / scale) ** (-1 / shape)
    chances = np.maximum(fitted, np.where(deviations > start, is_pure * (counted - 1 / cells), counted))
    return -np.log(np.clip(np.where(deviations > 0, chances, 0.5), 1e-300, 0.5))


def posterior(surprises: Array, sample: Array, cells: int) -> Array:
    """The surprise of background is exponential, and that of a true prey follows a gamma law.

    Its scale and the share of true preys are fitted by EM to `sample`, the observed ones among so many cells.
    """
    shape, least_scale = constants.TRUE_SURPRISE

    def chance_of_truth(values: Array) -> Array:
        prior = math.log(share / (1 - share)) - shape * math.log(scale) - math.lgamma(shape)
        return expit(prior + (shape - 1) * np.log(values + 1e-12) + values * (1 - 1 / scale))

    tail, share, scale = surprises[sample & (surprises > 1)], 0.01, least_scale
    for _ in range(30):
        true = chance_of_truth(tail)
        share = min(0.5, (true.sum() + constants.EXPECTED_PREYS) / (cells + 10))
        scale = max(least_scale, true @ np.minimum(tail, 30) / (shape * true.sum() + 1e-9))
    return chance_of_truth(surprises)
