"""Counts and intensities for a simulated screen, with replicates and controls."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array

_BAIT_SPECTRA = 80  # typical of a bait in its own run
_PREPARATION, _RUN, _DEPTH = 0.35, 0.25, 0.3  # spreads of natural logarithms
_INTENSITY_PER_SPECTRUM = 1e6


class Run(NamedTuple):
    proteins: Array
    values: Array


class Instrument(NamedTuple):
    random: np.random.Generator
    quantity: str
    background: Array  # each protein's mean number of spectra
    detectability: Array

    def runs(self, count: int, bait: int | None = None, partners: Array | None = None) -> Iterator[Run]:
        """Replicates of one preparation. A partner has about a third of its bait's spectra."""
        random, width = self.random, len(self.background)
        amounts = self.background * random.lognormal(0, _PREPARATION, width)
        if bait is not None and partners is not None:
            level = _BAIT_SPECTRA * random.lognormal(0, 0.5)
            amounts[bait] += level * self.detectability[bait]
            amounts[partners] += (
                level * self.detectability[partners] * random.lognormal(-1.1, 0.5, len(partners))
            )
        for _ in range(count):
            injected = amounts * random.lognormal(random.normal(0, _DEPTH), _RUN, width)
            counts = random.poisson(injected)
            seen = np.flatnonzero(counts)
            intensities = np.round(injected[seen] * _INTENSITY_PER_SPECTRUM) + 1
            yield Run(seen, counts[seen].astype(float) if self.quantity == "count" else intensities)
