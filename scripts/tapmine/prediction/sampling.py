"""Draws partitions of the proteins into modules, under the fitted model or under the sharpened one."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import gammaln

from tapmine.prediction import constants
from tapmine.prediction.constants import Sharpening
from tapmine.prediction.kernels.gibbs import DRAWS_PER_PROTEIN, Moves, Partition, sweep
from tapmine.prediction.kernels.modules import FOREIGN, LEVEL_COUNT, OWN, Evidence, Scratch
from tapmine.prediction.sightings import Sightings, View
from tapmine.runtime.arrays import Array

_SIZES = np.arange(constants.LARGEST_MODULE + 1)
_PRIOR_MODULES = 30  # the prior of the levels counts as so many modules that were on


class Draws(NamedTuple):
    modules: Array  # by draw and protein
    together: Array  # by protein and proposal: the mean chance of sharing a module, which varies less than the draws


class Model(NamedTuple):
    evidence: Evidence
    size_prior: Array
    power: float = 1.0
    learns: bool = False  # how often modules are at each level

    @classmethod
    def fitted(cls, sightings: Sightings) -> Self:
        """Module sizes follow a power law, as in the curated catalogues."""
        shares = (
            _SIZES[2:] ** -2.0 * constants.IN_COMPLEXES / np.sum(1 / _SIZES[2:])
        )  # modules for each protein
        loners = 1 - constants.IN_COMPLEXES
        size_prior = _size_prior(2 * shares[0] / loners, loners * len(sightings.codes), 2.0)
        weights = _level_weights(sightings, foreign_trials=2.0, faint_bait=0.4)
        return cls(
            _evidence(sightings, sightings.fitted, constants.DETECTABILITIES, weights),
            size_prior,
            learns=True,
        )

    @classmethod
    def sharpened(cls, sightings: Sightings, sharpening: Sharpening) -> Self:
        """All proteins are equally detectable, and a bait shows its module nearly whole."""
        weights = _level_weights(sightings, sharpening.foreign_trials, sharpening.faint_bait)
        size_prior = _size_prior(sharpening.pair_odds, len(sightings.codes), 0.5)
        return cls(_evidence(sightings, sightings.sharp, (1.0,), weights), size_prior, sharpening.power)


def draw_chain(model: Model, trial_count: int, proposals: Array, seed: list[int]) -> Draws:
    random, prior = np.random.default_rng(seed), model.evidence.weights
    evidence = model.evidence._replace(weights=prior.copy(), tallies=np.zeros_like(prior))
    scratch = Scratch(
        np.zeros(trial_count, np.int8),
        np.empty((trial_count, LEVEL_COUNT)),
        np.empty(trial_count + 1, np.int32),
    )
    state, options = (
        _all_alone(len(proposals), len(evidence.misses) // 2),
        np.empty(proposals.shape[1] + 3, np.int32),
    )
    movable = np.flatnonzero(proposals.max(axis=1) >= 0)
    modules, together = [], np.zeros((2, *proposals.shape))
    for number in range(constants.WARM_UP + constants.DRAWS):
        # From single proteins, modules form sooner if the likelihood is exaggerated at first.
        power = model.power * (2 if number < 3 else 1)
        moves = Moves(proposals, model.size_prior, power, model.learns, options, np.empty((2, len(options))))
        draws = random.uniform(1e-12, 1, (len(proposals), DRAWS_PER_PROTEIN))
        sweep(
            evidence,
            scratch,
            state,
            moves,
            random.permutation(movable),
            draws,
            together[int(number >= constants.WARM_UP)],
        )
        modules.append(state.modules.copy())
        if model.learns:
            _learn_levels(evidence, prior)
    return Draws(np.array(modules[constants.WARM_UP :]), together[1] / constants.DRAWS)


def _evidence(
    sightings: Sightings, view: View, detectabilities: tuple[float, ...], weights: Array
) -> Evidence:
    rates = np.outer(detectabilities, constants.LEVELS)
    factors = 1 + np.multiply.outer(view.clarity / view.chance, np.expm1(rates))  # a bait's cancels its miss
    roles = np.where(sightings.is_bait, OWN, FOREIGN).astype(np.int8)
    return Evidence(sightings.offsets, sightings.trials, roles, factors, np.exp(-rates), weights, weights)


def _level_weights(sightings: Sightings, foreign_trials: float, faint_bait: float) -> Array:
    weights, on = np.zeros((3, LEVEL_COUNT + 1)), foreign_trials / (len(sightings.codes) + 40)
    weights[FOREIGN] = on / 3, on / 3, on / 3, 1 - on
    weights[OWN] = 0.1 * faint_bait, 0.5 * faint_bait, 1 - faint_bait, 0.4 * faint_bait
    return weights


def _learn_levels(evidence: Evidence, prior: Array) -> None:
    """From the last sweep's tallies."""
    for role in (FOREIGN, OWN):
        tallies = evidence.tallies[role] + _PRIOR_MODULES * prior[role] / prior[role, :LEVEL_COUNT].sum()
        evidence.weights[role], evidence.tallies[role] = tallies / tallies.sum(), 0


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
