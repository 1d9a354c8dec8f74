"""Error rates and D̂, fitted to a screen by taking its predicted complexes as true."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data, Purifications, as_purifications
from tapmine.error_model.background import Background, background_of
from tapmine.error_model.matrix import ProbabilityMatrix
from tapmine.errors import InputError
from tapmine.prediction.complexes import predict_complexes
from tapmine.runtime.arrays import Array, owners_of


@dataclass(frozen=True, eq=False)
class ErrorModel:
    """The rates are NaN where no bait is in a complex."""

    data: Purifications
    false_negative: float  # ν: the share of the baits' partners that were missed
    false_positive: float  # φ: the share of the observed preys that are no partners of their bait

    @cached_property
    def background(self) -> Background:
        return background_of(self.data)

    @cached_property
    def stickiness(self) -> Array:
        """For each protein, its chance of being background, in the mean over the runs."""
        rows, proteins, chances = self.background
        return np.average(chances, axis=0, weights=np.bincount(rows))[proteins]

    @cached_property
    def matrix(self) -> ProbabilityMatrix:
        """D̂ by Bayes's rule. An observation is the more credible, the less background explains it."""
        from scipy.optimize import brentq

        data, true_share = self.data, 1 - self.false_positive
        if not true_share > 0:
            raise InputError(
                "D̂ cannot be fitted: no complex stands out. Give false_negative and false_positive."
            )
        chances = self.background.at(owners_of(data.offsets), data.members)
        preys = chances[~data.is_bait]
        # The prior odds at which the preys are true as often as φ says.
        odds = math.exp(
            brentq(lambda log: np.mean(1 / (1 + preys / math.exp(log))) - true_share + 1e-9, -50, 50)
        )
        observed = odds / (odds + chances)
        if "confidence" in data.measures:
            observed *= np.nan_to_num(data.measures["confidence"], nan=1.0)
        missed = true_share * len(preys) * self.false_negative / (1 - self.false_negative)
        empty_cells = len(data) * len(data.proteins) - len(data.members)
        return ProbabilityMatrix(data, np.where(data.is_bait, 1.0, observed), missed / max(empty_cells, 1))


def fit_error_model(data: Data, complexes: Itemsets | None = None) -> ErrorModel:
    """ν, φ, the proteins' stickiness and D̂. The complexes are predicted, unless they are given."""
    data = as_purifications(data)
    members = (predict_complexes(data) if complexes is None else complexes.within(data.proteins)).matrix()
    partners = (data.bait_matrix() @ members.T @ members).astype(bool)
    tries = partners.nnz - np.count_nonzero(np.diff(partners.indptr))
    if not tries:
        return ErrorModel(data, math.nan, math.nan)
    hits = partners.multiply(data.matrix((~data.is_bait).astype(int))).sum()
    return ErrorModel(
        data, float(1 - hits / tries), float(1 - hits / max(1, np.count_nonzero(~data.is_bait)))
    )
