"""The fitted D̂: each screen is judged by itself, and the verdicts on a bait and prey are then joined."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression
from threadpoolctl import threadpool_limits

from tapmine.data.purifications import Data, Purifications, as_purifications
from tapmine.error_model.background import background_of
from tapmine.error_model.matrix import ProbabilityMatrix
from tapmine.error_model.trials import Trials, Verdicts, screens_of
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array, owners_of, significant
lazy from tapmine.error_model.presence import judge_presence
lazy from tapmine.error_model.quantities import judge_quantities

NOTHING_TO_COMPARE = (
    "One bait with no controls cannot show which preys are background. Add control runs (name them in a "
    "sample sheet, with the setting 'controls', or pool a CRAPome table), or add other baits."
)


class Cells(NamedTuple):
    """Each observed prey of each of the purifications' `groups`, sorted by group and protein."""

    groups: Array
    proteins: Array
    probability: Array  # NaN where the screen cannot tell
    score: Array
    enrichment: Array


@dataclass(frozen=True, eq=False)
class ErrorModel:
    """A screen with its fitted D̂. Pass it in place of the screen, so that D̂ is fitted only once.

    Attributes
    ----------
    data : Purifications
    matrix : ProbabilityMatrix
        D̂ itself.
    false_negative, false_positive : float
        The rates ν and φ, or NaN where the screen cannot tell.
    stickiness : array
        For each of `data.proteins`, its chance of turning up as background.
    """

    data: Purifications
    screens: list[tuple[Trials, Verdicts]]
    cells: Cells

    @cached_property
    def cell_of_observation(self) -> Array:
        """Beside the `members` of the data: the place among `cells`. For a bait it means nothing."""
        data, width = self.data, len(self.data.proteins)
        keys = data.groups[owners_of(data.offsets)] * width + data.members
        return np.searchsorted(self.cells.groups * width + self.cells.proteins, keys)

    @property
    def is_blind(self) -> bool:
        """Whether some preys could not be judged, for lack of anything to compare their bait with."""
        return bool(np.isnan(self.cells.probability).any())

    @cached_property
    def false_positive(self) -> float:
        """φ: the expected share of the observed preys that do not belong to their bait."""
        known = self._observed[~self.data.is_bait & ~np.isnan(self._observed)]
        return float(1 - known.mean()) if len(known) else math.nan

    @cached_property
    def false_negative(self) -> float:
        """ν: how often a replicate, or another bait of the complex, misses a true prey. NaN if there are none."""
        rates = np.array([verdicts.miss_rate for _, verdicts in self.screens])
        weights = np.array(
            [np.nansum(verdicts.probability[trials.is_prey]) for trials, verdicts in self.screens]
        )
        known = ~np.isnan(rates) & (weights > 0)
        return float(np.average(rates[known], weights=weights[known])) if known.any() else math.nan

    @cached_property
    def stickiness(self) -> Array:
        """For each protein, its chance of turning up as background, in the mean over the runs."""
        rows, proteins, chances = background_of(self.data)
        return np.average(chances, axis=0, weights=np.bincount(rows))[proteins]

    @cached_property
    def matrix(self) -> ProbabilityMatrix:
        """An unobserved cell gets the share of such cells that are missed preys."""
        if self.is_blind:
            raise InputError(f"D̂ cannot be fitted. {NOTHING_TO_COMPARE}")
        data, miss_rate = self.data, np.nan_to_num(min(self.false_negative, 0.9))
        missed = self._observed[~data.is_bait].sum() * miss_rate / (1 - miss_rate)
        empty_cells = len(data) * len(data.proteins) - len(data.members)
        return ProbabilityMatrix(data, self._observed, round(min(0.5, missed / max(empty_cells, 1)), 12))

    @cached_property
    def _observed(self) -> Array:
        return np.where(
            self.data.is_bait, 1.0, np.append(self.cells.probability, 1)[self.cell_of_observation]
        )


def fit_error_model(data: Data) -> ErrorModel:
    """Fit D̂ to a screen, from its quantities, replicates, controls, other baits and given confidences.

    Parameters
    ----------
    data : Purifications, DataFrame or lists of names

    Returns
    -------
    ErrorModel
        With `matrix`, which any miner takes in place of the data; the rates `false_negative` (ν) and
        `false_positive` (φ); and each protein's `stickiness`.
    """
    data = as_purifications(data)
    with threadpool_limits(1):  # the products are small, and a job may have been given one thread
        screens = [(trials, _judge(trials)) for trials in screens_of(data)]
    return ErrorModel(data, screens, _joined(screens, len(data.proteins)))


def _judge(trials: Trials) -> Verdicts:
    if not trials.can_be_judged():
        given, unknown = trials.confidence, np.full(len(trials.owners), math.nan)
        return Verdicts(given, given * 3, unknown, math.nan)
    if trials.quantity:  # each model loads its own kernels
        return judge_quantities(trials)
    return judge_presence(trials)


def _joined(screens: list[tuple[Trials, Verdicts]], width: int) -> Cells:
    """Screens that saw a prey add their scores and their chances. One that tried the bait in vain lowers both."""
    parts = [np.empty((4, 0))]
    for trials, verdicts in screens:
        preys = trials.is_prey
        keys = trials.groups[trials.owners[preys]] * width + trials.proteins[preys]
        parts.append(np.array([keys, *(values[preys] for values in verdicts[:3])]))
    keys, probability, score, enrichment = np.hstack(parts)
    keys, places = np.unique(keys.astype(np.int64), return_inverse=True)
    groups, proteins = np.divmod(keys, max(width, 1))

    def total(values: Array) -> Array:
        return np.bincount(places, np.nan_to_num(values), len(keys))

    tries = np.bincount(np.concatenate([groups[:0], *(trials.groups for trials, _ in screens)]))
    agreement = total(np.ones(len(places))) / tries[groups]
    judged, measured = total(~np.isnan(probability)) > 0, total(~np.isnan(enrichment))
    probability = -np.expm1(total(np.log1p(-np.minimum(probability, 1 - 1e-12))))
    probability = probability * agreement / (1 - probability * (1 - agreement))
    score = significant(total(score) * np.sqrt(agreement), 6)  # so that the order of sums decides no tie
    probability[judged] = _rising_with(score[judged], probability[judged])
    enrichment = total(enrichment) / np.where(measured > 0, measured, np.nan)
    probability[~judged] = score[~judged] = np.nan
    return Cells(groups, proteins, probability, score, enrichment)


def _rising_with(scores: Array, probabilities: Array) -> Array:
    """Averaged over the fewest neighbours that make them rise with the scores."""
    _, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
    if not len(counts):
        return probabilities
    return isotonic_regression(np.bincount(places, probabilities) / counts, weights=counts).x.round(6)[places]
