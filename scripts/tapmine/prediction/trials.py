"""A screen as independent trials: one for each distinct bait, without names."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from tapmine.data.purifications import Purifications
from tapmine.error_model.background import background_shares
from tapmine.prediction.kernels.rearranging import refine_colours, trade_preys
from tapmine.runtime.arrays import Array, incidence, offsets_of, owners_of

_TRADING_ROUNDS = 20


@dataclass(frozen=True, eq=False)
class Trials:
    """Trial `i` found the preys `preys[offsets[i]:offsets[i + 1]]`.

    Trials and proteins are numbered by their place in the data's structure. So neither names nor the
    order of rows can decide a tie, or steer a shuffle.
    """

    baits: Array  # -1 where there is none
    offsets: Array
    preys: Array
    shares: Array  # beside `preys`: in what share of the bait's runs, each counted at its confidence
    codes: Array  # for each protein, its code in the purifications
    background: Array  # for each protein, the share of its observations that counts as sticking
    twins: Array  # for each protein, the first of those that the data cannot tell from it

    @cached_property
    def owners(self) -> Array:
        return owners_of(self.offsets)

    def shuffled(self, seed: int) -> Self:
        """Each trial keeps its bait and its number of preys, and each prey its number of trials."""
        preys, shares = self.preys.copy(), self.shares.copy()
        random = np.random.default_rng(seed)
        for _ in range(_TRADING_ROUNDS):
            partners, draws = random.permutation(len(self.baits)), random.random(len(preys))
            trade_preys(self.offsets, self.baits, preys, shares, partners, draws, len(self.codes))
        mixed = replace(self, preys=preys, shares=shares)
        return replace(mixed, twins=_twins(mixed, _colours(mixed)[1]))


def trials_of(data: Purifications) -> Trials:
    """Runs of one bait become one trial. A run with no bait is a trial of its own."""
    width = len(data.proteins)
    groups, trial_of_run = np.unique(
        np.where(data.baits >= 0, data.baits, width + np.arange(len(data))), return_inverse=True
    )
    confidence = (
        1.0 if "confidence" not in data.measures else np.nan_to_num(data.measures["confidence"], nan=1.0)
    )
    grouping = incidence(np.arange(len(data) + 1), trial_of_run, len(groups)).T.tocsr()
    # Whole numbers add up to the same in any order.
    found = grouping @ data.matrix(np.round(confidence * ~data.is_bait * 2**20))
    found.eliminate_zeros()
    owners = owners_of(found.indptr)
    shares = found.data / 2**20 / np.bincount(trial_of_run)[owners]
    baits, codes = np.where(groups < width, groups, -1), np.arange(width)
    offsets, preys = found.indptr.astype(np.int64), found.indices.astype(np.int32)
    given = Trials(baits.astype(np.int32), offsets, preys, shares, codes, background_shares(data), codes)

    trial_colours, protein_colours = _colours(given)
    trial_order, codes = (
        np.argsort(trial_colours, kind="stable"),
        np.lexsort((given.background, protein_colours)),
    )
    numbers = np.append(np.argsort(codes), -1).astype(np.int32)
    cells = np.argsort(np.argsort(trial_order)[owners] * width + numbers[given.preys])
    offsets = offsets_of(np.diff(given.offsets)[trial_order])
    ordered = Trials(
        numbers[baits[trial_order]],
        offsets,
        numbers[given.preys[cells]],
        shares[cells],
        codes,
        given.background[codes],
        codes,
    )
    return replace(ordered, twins=_twins(ordered, protein_colours[codes]))


def _colours(trials: Trials) -> tuple[Array, Array]:
    shares = trials.shares.view(np.uint64)
    return refine_colours(trials.offsets, trials.baits, trials.preys, shares, len(trials.codes))


def _twins(trials: Trials, colours: Array) -> Array:
    """Twins have the same colour, and the same first trial."""
    first = np.full(len(colours) + 1, len(trials.baits))
    first[trials.baits] = np.arange(len(trials.baits))
    np.minimum.at(first, trials.preys, trials.owners)
    _, leaders, kinds = np.unique(
        colours + first[:-1].astype(np.uint64), return_index=True, return_inverse=True
    )
    return leaders[kinds]
