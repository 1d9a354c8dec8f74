"""Draws partitions of the proteins into modules, under the fitted model or under the sharpened one."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import gammaln

from tapmine.error_model.constants import UNSEEN
from tapmine.prediction import constants
from tapmine.prediction.constants import Sharpening
from tapmine.prediction.kernels.gibbs import DRAWS_PER_PROTEIN, Moves, Partition, sweep
from tapmine.prediction.kernels.modules import FOREIGN, LEVEL_COUNT, OWN, RATE_COUNT, RATES, Evidence, Scratch
from tapmine.prediction.returns import Pulls
from tapmine.prediction.sightings import Sightings, View
from tapmine.runtime.arrays import Array

_SIZES = np.arange(constants.LARGEST_MODULE + 1)
_PRIOR_TALLIES = 30  # the prior weights count as so many modules, or trials


class Draws(NamedTuple):
    modules: Array  # by draw and protein
    together: Array  # by protein and proposal: the mean chance of sharing a module, which varies less than the draws


class Model(NamedTuple):
    evidence: Evidence
    size_prior: Array
    pulls: Pulls | None = None  # if it learns its prior and its weights

    @classmethod
    def fitted(cls, sightings: Sightings) -> Self:
        """Module sizes follow a power law, as in the curated catalogues."""
        pairs = constants.IN_COMPLEXES / 4 / np.sum(1 / _SIZES[2:])  # for each protein
        loners = 1 - constants.IN_COMPLEXES
        size_prior = _size_prior(2 * pairs / loners, loners * len(sightings.codes), 2.0)
        weights = _prior_weights(faint_bait=0.4)
        return cls(
            _evidence(sightings, sightings.fitted, constants.DETECTABILITIES, weights),
            size_prior,
            pulls=Pulls.of(sightings),
        )

    @classmethod
    def sharpened(cls, sightings: Sightings, sharpening: Sharpening) -> Self:
        """A bait shows its module nearly whole, and large modules are likelier."""
        weights = _prior_weights(sharpening.faint_bait)
        size_prior = _size_prior(sharpening.pair_odds, len(sightings.codes), 0.5)
        evidence = _evidence(sightings, sightings.sharp, constants.SHARP_DETECTABILITIES, weights)
        return cls(evidence, size_prior)


def draw_chain(model: Model, trial_count: int, proposals: Array, seed: list[int]) -> Draws:
    random, prior = np.random.default_rng(seed), model.evidence.weights
    evidence = model.evidence._replace(weights=prior.copy(), tallies=np.zeros_like(prior))
    scratch = new_scratch(trial_count)
    state, options = (
        _all_alone(len(proposals), len(evidence.misses) // 2),
        np.empty(proposals.shape[1] + 3, np.int32),
    )
    movable = np.flatnonzero(proposals.max(axis=1) >= 0)
    commonness, learns = 1.0, model.pulls is not None
    modules, together, latest = [], np.zeros(proposals.shape), np.zeros(proposals.shape)
    for number in range(constants.WARM_UP + constants.DRAWS):
        is_tried = (proposals >= 0) & ((latest >= constants.HOPELESS) | (number in constants.FULL_SWEEPS))
        latest = np.zeros(proposals.shape)
        # From single proteins, modules form sooner if the likelihood is exaggerated at first.
        power = 2.0 if number < 3 else 1.0
        size_prior = model.size_prior + np.log(commonness) * (_SIZES > 1)
        moves = Moves(proposals, is_tried, size_prior, power, learns, options, np.empty((2, len(options))))
        draws = random.uniform(1e-12, 1, (len(proposals), DRAWS_PER_PROTEIN))
        sweep(evidence, scratch, state, moves, random.permutation(movable), draws, latest)
        if number >= constants.WARM_UP:
            modules.append(state.modules.copy())
            together += latest
        if model.pulls:
            _learn_weights(evidence, prior)
            if power == 1:
                commonness = model.pulls.commonness(state.modules, commonness)
    return Draws(np.array(modules), together / constants.DRAWS)


def new_scratch(trial_count: int) -> Scratch:
    return Scratch(
        np.zeros(trial_count, np.int8),
        np.empty((trial_count, LEVEL_COUNT)),
        np.empty(trial_count + 1, np.int32),
        np.empty(RATE_COUNT),
    )


def _evidence(
    sightings: Sightings, view: View, detectabilities: tuple[float, ...], weights: Array
) -> Evidence:
    counted = view.counted * ~sightings.is_bait
    return Evidence(
        sightings.offsets,
        sightings.trials,
        np.where(sightings.is_bait, OWN, FOREIGN).astype(np.int8),
        view.clarity / view.chance,
        np.exp(-np.outer(detectabilities, constants.LEVELS)),
        counted * (1 - view.chance),
        np.bincount(sightings.proteins, counted, len(sightings.codes)) + UNSEEN,
        np.minimum(np.divide(constants.FOREIGN_TRIALS, len(sightings.codes) + 40), constants.MOST_FOREIGN),
        weights,
        weights,
    )


def _prior_weights(faint_bait: float) -> Array:
    weights = np.empty((3, LEVEL_COUNT + 1))
    weights[RATES], weights[FOREIGN] = constants.RATE_WEIGHTS, (1 / 3, 1 / 3, 1 / 3, 0)
    weights[OWN] = 0.1 * faint_bait, 0.5 * faint_bait, 1 - faint_bait, 0.4 * faint_bait
    return weights


def _learn_weights(evidence: Evidence, prior: Array) -> None:
    """From the last sweep's tallies."""
    tallies = evidence.tallies + _PRIOR_TALLIES * prior
    evidence.weights[:], evidence.tallies[:] = tallies / tallies.sum(axis=1, keepdims=True), 0


def _size_prior(pair_odds: float, loners: float, power: float) -> Array:
    """Modules get rarer with their size by a power law, and any proteins are as likely to make one as any others."""
    sizes = _SIZES[2:]
    logs = (
        np.log(pair_odds / 2) - power * np.log(sizes / 2) + gammaln(sizes + 1) - (sizes - 1) * np.log(loners)
    )
    return np.append([0.0, 0.0], logs)


def _all_alone(count: int, detectability: int) -> Partition:
    members, unused = np.zeros((count + 1, len(_SIZES)), np.int32), np.zeros(count + 2, np.int32)
    members[:count, 0], unused[[0, -1]] = np.arange(count), (count, 1)
    sizes, classes = (np.arange(count + 1) < count).astype(np.int64), np.full(count, detectability, np.int8)
    return Partition(np.arange(count, dtype=np.int32), classes, members, sizes, np.zeros(count + 1), unused)
