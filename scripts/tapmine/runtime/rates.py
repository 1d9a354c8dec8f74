"""False-discovery rates of a ranked list."""

import numpy as np

from tapmine.runtime.arrays import Array

HIT_FDR = 0.05  # down to which an interaction is called a hit


def rate_text(rate: float) -> str:
    """An estimated rate is never shown as zero."""
    return f"{rate:.1%}" if rate >= 0.001 else "under 0.1%"


def false_discovery_rates(scores: Array, probabilities: Array) -> Array:
    """For rows sorted by falling score: the expected share of false ones down to each, and those that tie with it."""
    rates = np.cumsum(1 - probabilities) / np.arange(1, len(scores) + 1)
    return rates[np.searchsorted(-scores, -scores, "right") - 1].round(6)
