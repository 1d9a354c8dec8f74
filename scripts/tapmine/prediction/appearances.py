"""Where the cores turn up: whether they are background, and which outsiders belong to them as well."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.special import expit

from tapmine.prediction import constants
from tapmine.prediction.sightings import Sightings
from tapmine.runtime.arrays import Array, gather, owners_of, values_at

_OWN_TRIAL_FAILS = 0.1  # the chance that a member's trial shows less than half of the core


@dataclass(frozen=True, eq=False)
class Appearances:
    """Where the cores turn up. A core is on in a trial that shows half of it, besides the bait."""

    cores: Any
    sightings: Sightings

    @cached_property
    def sizes(self) -> Array:
        return self.cores.sum(axis=1)

    @cached_property
    def homes(self) -> Array:
        """For each protein, its core or -1."""
        homes = np.full(len(self.sightings.codes), -1)
        homes[self.cores.indices] = owners_of(self.cores.indptr)
        return homes

    @cached_property
    def own(self) -> Any:
        """Cores × trials: 1 where the bait is a member."""
        return self.cores @ self.sightings.matrix(self.sightings.is_bait)

    @cached_property
    def held(self) -> Any:
        """Cores × trials: how many members are seen."""
        return self.cores @ self.sightings.matrix(self.sightings.sharp.clarity)

    @cached_property
    def on(self) -> Any:
        """Cores × trials, as coordinates: where it is on, the share of its members that are seen."""
        shares = self.held.tocoo()
        is_own = values_at(self.own, shares.row, shares.col)
        shares.data = np.round(
            (shares.data - is_own) / (self.sizes[shares.row] - is_own) * (shares.data >= 1.5), 9
        )
        shares.data *= shares.data >= 0.5
        shares.eliminate_zeros()
        return shares

    @cached_property
    def own_on(self) -> Array:
        return (self.own * (self.on > 0)).sum(axis=1)

    @cached_property
    def foreign_rates(self) -> Array:
        """The share of other baits' trials in which each core is on."""
        return ((self.on > 0).sum(axis=1) - self.own_on + 1) / (self.sightings.trial_count + 40)

    def evidence(self) -> Array:
        """How many sightings bear each core out. Other baits' trials count as one at most, as background has many."""
        own = (self.own * self.on).sum(axis=1)
        foreign = self.on.sum(axis=1) - own
        return self.sizes * (own + foreign / (1 + foreign))

    def are_no_background(self) -> Array:
        """The probability that each core is not just sticky proteins that rise and fall together.

        Those are on in many trials, and no more often in their own. With quantities, D̂ has ruled them out.
        """
        sightings, rates = self.sightings, self.foreign_rates
        if not sightings.is_bait.any():
            return np.ones(len(rates))
        sticky = sightings.fitted.chance * ~sightings.is_measured
        chances, counts = (sightings.matrix(~sightings.is_bait * each).sum(axis=1) for each in (sticky, 1))
        stickiness = self.cores @ (chances / np.maximum(counts, 1)) / self.sizes
        odds = 2 * np.log(
            constants.STICKY
            / np.maximum(np.minimum(stickiness, rates - 3 / (sightings.trial_count + 40)), 1e-9)
        )
        odds += self.own_on * np.log((1 - _OWN_TRIAL_FAILS) / rates)
        return expit(odds + (self.own.sum(axis=1) - self.own_on) * np.log(_OWN_TRIAL_FAILS / (1 - rates)))

    def guests(self) -> Any:
        """Cores × proteins, sparse: the probability that an outsider belongs to the core, if that is real.

        It must turn up where the core is on, more than its own core explains, and as a bait show the core.
        """
        sightings, on = self.sightings, self.on
        order = np.argsort(sightings.trials, kind="stable")
        offsets, cells = gather(np.searchsorted(sightings.trials[order], np.arange(on.shape[1] + 1)), on.col)
        cells, appearance = order[cells], owners_of(offsets)
        hosts, rates, clarity = on.row[appearance], 0.9 * on.data, sightings.sharp.clarity[cells]
        # Each cell's likelihood ratio against a miss. Then all appearances are counted as misses.
        ratios = 1 + clarity * (rates / (1 - rates))[appearance] / self._chances_at_home()[cells]
        elsewhere = ((on > 0).sum(axis=1) - self.own_on) / (sightings.trial_count + len(sightings.codes) / 2)
        as_bait = 1 / np.maximum(elsewhere, 1e-9)[hosts] / _OWN_TRIAL_FAILS / (1 - rates[appearance])
        ratios = np.log(np.where(sightings.is_bait[cells], as_bait, ratios))
        odds = coo_array((ratios, (hosts, sightings.proteins[cells])), self.cores.shape).tocsr().tocoo()
        odds.data += np.bincount(on.row, np.log1p(-rates), len(self.sizes))[odds.row]
        odds.data += np.log(_OWN_TRIAL_FAILS) * np.bincount(sightings.proteins, sightings.is_bait)[odds.col]
        odds.data = expit(odds.data + np.log(constants.SHARED / len(self.sizes))).round(3)
        odds.data *= values_at(self.cores, odds.row, odds.col) == 0
        # A core that the members of larger ones would outnumber is itself a part that those share.
        from_larger = (odds.data > 0.5) & (
            np.append(self.sizes, 0)[self.homes[odds.col]] > self.sizes[odds.row]
        )
        odds.data *= (np.bincount(odds.row, from_larger, len(self.sizes)) < self.sizes)[odds.row]
        odds.eliminate_zeros()
        return odds.tocsr()

    def _chances_at_home(self) -> Array:
        """For each cell: of being seen by accident, or because its own core is on."""
        sightings, view = self.sightings, self.sightings.sharp
        home = self.homes[sightings.proteins]
        mates = values_at(self.held, np.maximum(home, 0), sightings.trials) - view.clarity
        explained = np.maximum(mates / (self.sizes[home] - 1), 0) ** 2 * self._independence()[home]
        return view.chance + (1 - view.chance) * explained * (home >= 0)

    def _independence(self) -> Array:
        """How often each core outnumbers the others that are on. If never, it is a part of those and explains nothing."""
        on, sizes = self.on, self.sizes[self.on.row]
        leading = np.bincount(on.row, 2 * sizes > np.bincount(on.col, sizes)[on.col], len(self.sizes))
        return (leading + 0.1) / (np.bincount(on.row, minlength=len(self.sizes)) + 0.1)
