"""How common complexes are in this screen, judged by how often a bait's partner returns it."""

from typing import NamedTuple, Self

import numpy as np

from tapmine.prediction.sightings import Sightings
from tapmine.runtime.arrays import Array, values_at

_PRIOR_PAIRS = 3  # the prior counts as so many pairs that were found twice
_CLEAR = 0.5


class Pulls(NamedTuple):
    """The clear sightings of preys, each with its bait."""

    baits: Array
    preys: Array
    is_all_evidence: Array  # the two are never preys together
    trial_counts: Array  # by protein, as a bait

    @classmethod
    def of(cls, sightings: Sightings) -> Self:
        is_bait, bait_of_trial = sightings.is_bait, np.full(sightings.trial_count, -1)
        bait_of_trial[sightings.trials[is_bait]] = sightings.proteins[is_bait]
        is_clear = ~is_bait & (sightings.fitted.clarity > _CLEAR)
        cells = is_clear & (bait_of_trial[sightings.trials] >= 0)
        baits, preys = bait_of_trial[sightings.trials[cells]], sightings.proteins[cells]
        as_prey = sightings.matrix(is_clear)
        together = values_at(as_prey @ as_prey.T, baits, preys)
        return cls(
            baits, preys, together == 0, np.bincount(sightings.proteins, is_bait, len(sightings.codes))
        )

    def commonness(self, modules: Array, assumed: float) -> float:
        """The factor on each module's prior odds, from a partition that was drawn with the `assumed` one.

        One sighting is weak evidence, so the pairs that rest on one are as many as the prior makes them.
        Those that were found twice are sure. The right factor gives both the ratio that the miss rate implies.
        """
        sizes, within = np.bincount(modules)[modules], modules[self.baits] == modules[self.preys]
        is_small = (sizes > 2) & (sizes < 9)
        finding = (np.sum(within & is_small[self.baits]) + 5) / (
            self.trial_counts @ (is_small * (sizes - 1)) + 10
        )

        pairs = modules[self.baits[within & (sizes[self.baits] == 2) & self.is_all_evidence]]
        hits = np.bincount(pairs)
        tries = np.bincount(modules, self.trial_counts)[np.flatnonzero(hits == 1)]
        once = tries * finding * (1 - finding) ** (tries - 1)
        expected = np.sum(np.minimum((1 - (1 - finding) ** tries) / once - 1, 3))
        sure = np.sum(hits > 1)  # less its standard error, so that luck does not lengthen the list
        return float((sure - np.sqrt(sure) + _PRIOR_PAIRS) / (expected / assumed + _PRIOR_PAIRS))
