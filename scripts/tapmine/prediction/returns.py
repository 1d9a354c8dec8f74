"""How common complexes are in this screen, judged by how often a bait's partner returns it."""

from typing import Any, NamedTuple, Self

import numpy as np

from tapmine.prediction.sightings import Sightings
from tapmine.runtime.arrays import Array

_PRIOR_PAIRS = 3  # the prior counts as so many pairs that were found twice
_CLEAR = 0.5


class Pulls(NamedTuple):
    """The clear sightings of preys, each with its bait."""

    baits: Array
    preys: Array
    as_prey: Any  # proteins × trials, sparse
    trial_counts: Array  # by protein, as a bait

    @classmethod
    def of(cls, sightings: Sightings) -> Self:
        is_bait, bait_of_trial = sightings.is_bait, np.full(sightings.trial_count, -1)
        bait_of_trial[sightings.trials[is_bait]] = sightings.proteins[is_bait]
        is_clear = ~is_bait & (sightings.fitted.clarity > _CLEAR)
        cells = is_clear & (bait_of_trial[sightings.trials] >= 0)
        baits, preys = bait_of_trial[sightings.trials[cells]], sightings.proteins[cells]
        trial_counts = np.bincount(sightings.proteins, is_bait, len(sightings.codes))
        return cls(baits, preys, sightings.matrix(is_clear), trial_counts)

    def commonness(self, modules: Array, assumed: float) -> float:
        """The factor on each module's prior odds, from a partition that was drawn with the `assumed` one.

        One sighting is weak evidence, so the pairs that rest on one are as many as the prior makes them.
        Those that were found twice are sure. The right factor gives both the ratio that the miss rate implies.
        """
        sizes, within = np.bincount(modules)[modules], modules[self.baits] == modules[self.preys]
        is_small = (sizes > 2) & (sizes < 9)  # these show how often a bait finds a partner
        asked = np.sum(self.trial_counts[is_small] * (sizes[is_small] - 1))
        finding = (np.sum(within & is_small[self.baits]) + 5) / (asked + 10)

        # Pairs that are also preys together have other evidence, and are left out.
        baits, preys = (each[within & (sizes[self.baits] == 2)] for each in (self.baits, self.preys))
        hits = np.bincount(modules[baits[(self.as_prey[baits] * self.as_prey[preys]).sum(axis=1) == 0]])
        tries = np.bincount(modules, self.trial_counts)[np.flatnonzero(hits == 1)]
        once = tries * finding * (1 - finding) ** (tries - 1)
        expected = np.sum(np.minimum((1 - (1 - finding) ** tries) / once - 1, 3))
        return float((np.sum(hits > 1) + _PRIOR_PAIRS) / (expected / assumed + _PRIOR_PAIRS))
