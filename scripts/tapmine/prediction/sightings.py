"""What the predictor reads of D̂: for one condition, which trial shows which protein, and how clearly."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from tapmine.error_model.fitted import ErrorModel
from tapmine.error_model.trials import Trials, Verdicts
from tapmine.prediction import constants
from tapmine.prediction.constants import Sharpening
from tapmine.prediction.ordering import canonical_order
from tapmine.runtime.arrays import Array, incidence, offsets_of, significant

_FAINTEST = 0.02


class View(NamedTuple):
    """The cells as one of the two models sees them. A bait has 1 for all."""

    clarity: Array  # from 0 to 1
    chance: Array  # of such a sighting by accident
    counted: Array  # how much it adds to the stickiness behind the chances, where the model revises that


@dataclass(frozen=True, eq=False)
class Sightings:
    """Cells sorted by protein, then trial. Both are numbered by `canonical_order`, and have no names."""

    trial_count: int
    codes: Array  # for each protein, its code in the purifications
    kinds: Array  # for each protein; equal for those that the data cannot tell apart
    trials: Array
    proteins: Array
    is_bait: Array
    fitted: View
    sharp: View

    @cached_property
    def offsets(self) -> Array:
        return offsets_of(np.bincount(self.proteins, minlength=len(self.codes)))

    @property
    def is_measured(self) -> Array:
        """For each cell: whether it is a prey that was judged by its quantities."""
        return self.fitted.counted == 0

    def matrix(self, values: Array) -> Any:
        """Proteins × trials, sparse, from a value for each cell."""
        matrix = incidence(self.offsets, self.trials, self.trial_count, values.astype(float))
        matrix.eliminate_zeros()
        return matrix


def sightings_by_condition(model: ErrorModel, sharpening: Sharpening) -> Iterator[tuple[str, Sightings]]:
    """A bait's runs in one screen are one trial, so replicates count only as far as D̂ finds them independent."""
    data, parts, first_trial = model.data, [], 0
    names, conditions = np.unique(data.conditions, return_inverse=True)
    condition_of_group = conditions[np.unique(data.groups, return_index=True)[1]]
    for trials, verdicts in model.screens:
        views = np.where(trials.is_bait, 1, significant(np.vstack(_views(trials, verdicts, sharpening)), 3))
        kept = np.flatnonzero((trials.is_prey | trials.is_bait) & (views[0] >= _FAINTEST))
        cells = [trials.owners + first_trial, trials.proteins, trials.is_bait, views.T]
        parts.append(
            [condition_of_group[trials.groups[trials.owners[kept]]], *(values[kept] for values in cells)]
        )
        first_trial += len(trials)
    if not parts:
        return
    cell_conditions, *cells = map(np.concatenate, zip(*parts, strict=True))
    for number, name in enumerate(names):
        codes = np.flatnonzero(np.bincount(data.members[np.repeat(conditions == number, data.sizes)]))
        yield name, _in_order(codes, *(values[cell_conditions == number] for values in cells))


def _views(trials: Trials, verdicts: Verdicts, sharpening: Sharpening) -> tuple[View, View]:
    uncounted = np.zeros(len(trials.owners))
    if verdicts.chance is not None:
        shares = trials.totals() / trials.run_counts[trials.owners]
        clarity = shares * np.nan_to_num(trials.confidence, nan=1.0)
        # Replicates weigh as in D̂. Faint partners recur too, so for the borders they count half.
        fitted, sharp = (
            np.minimum(verdicts.chance * (shares / verdicts.recurrence) ** weight, 0.999)
            for weight in (1, 0.5)
        )
        return View(clarity, fitted, clarity), View(clarity, sharp, uncounted)

    probability = np.nan_to_num(verdicts.probability) * trials.is_prey
    enrichment = np.maximum(np.nan_to_num(verdicts.enrichment, nan=1.0), 0)
    shares = np.minimum(enrichment / trials.highest(enrichment * trials.is_prey)[trials.owners], 1)

    def view_of(clarity: Array, stray_share: float) -> View:
        """Its chance is such that a prey's odds stay those of D̂, but for the strays."""
        true_share = (np.bincount(trials.owners, clarity)[trials.owners] + 1) / trials.width
        return View(clarity, np.minimum(0.5, true_share * (1 - probability + stray_share)), uncounted)

    # Of the true preys, the subunits are those that are nearly as enriched as the bait's best.
    is_strong = expit(constants.STEEPNESS * (shares - sharpening.strong_share))
    return view_of(probability * shares**2, constants.STRAY_SHARE), view_of(
        probability * is_strong, sharpening.stray_share
    )


def _in_order(codes: Array, trials: Array, proteins: Array, is_bait: Array, views: Array) -> Sightings:
    distinct, trials = np.unique(trials, return_inverse=True)
    proteins = np.searchsorted(codes, proteins)
    marks = views.copy().view(np.uint64) @ np.array([1, 3, 5, 7, 11, 13], np.uint64) ** np.uint64(20)
    ordering = canonical_order(trials, proteins, marks, (len(distinct), len(codes)))
    trials, proteins = np.argsort(ordering.trials)[trials], np.argsort(ordering.proteins)[proteins]
    order = np.lexsort((trials, proteins))
    cells = trials[order].astype(np.int32), proteins[order].astype(np.int32), is_bait[order]
    fitted, sharp = (View(*values) for values in np.split(views[order].T.copy(), 2))
    return Sightings(len(distinct), codes[ordering.proteins], ordering.kinds, *cells, fitted, sharp)
