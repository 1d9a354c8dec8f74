"""D̂: for each purification and protein, the probability that the protein truly belongs to it."""

from dataclasses import dataclass

import numpy as np

from tapmine.data.purifications import Data, Purifications, as_purifications
from tapmine.runtime.arrays import Array
from tapmine.settings import FALSE_NEGATIVE, FALSE_POSITIVE, checked
lazy from tapmine.error_model.fitted import fit_error_model


@dataclass(frozen=True, eq=False)
class ProbabilityMatrix:
    """D̂: the probability that each protein belongs to each purification. Any miner takes it as its data.

    Attributes
    ----------
    data : Purifications
    observed : array
        The value of each observed cell, beside `data.members`.
    unobserved : float
        The value of every other cell, so the matrix is never stored dense.
    """

    data: Purifications
    observed: Array
    unobserved: float

    def probable(self) -> Purifications:
        """The screen with only the observations that more likely belong than not."""
        return self.data.keep_cells(self.observed > 0.5)

    def dense(self) -> Array:
        """For showing a small example."""
        values = self.data.matrix(self.observed).toarray()
        return np.where(self.data.matrix().toarray() > 0, values, self.unobserved)


def as_matrix(data: Data | ProbabilityMatrix) -> ProbabilityMatrix:
    """The fitted D̂, unless this is a D̂ already."""
    if isinstance(data, ProbabilityMatrix):
        return data
    return fit_error_model(data).matrix


def as_mined(data: Data | ProbabilityMatrix, fitted: bool) -> Purifications:
    """What a miner that knows only presence reads: the data as given, or the probable cells of a D̂."""
    return (
        as_matrix(data).probable()
        if fitted or isinstance(data, ProbabilityMatrix)
        else as_purifications(data)
    )


@checked
def probability_matrix(
    data: Data, false_negative: float | None = None, false_positive: float | None = None
) -> ProbabilityMatrix:
    """The thesis's D̂: 1 for the bait, 1 - φ for an observed prey, ν otherwise.

    Where the data give a confidence for an observation, that is its value.
    """
    data = as_purifications(data)
    observed = np.full(
        len(data.members), 1.0 - (FALSE_POSITIVE if false_positive is None else false_positive)
    )
    if "confidence" in data.measures:
        observed = np.where(np.isnan(data.measures["confidence"]), observed, data.measures["confidence"])
    observed[data.is_bait] = 1.0
    return ProbabilityMatrix(
        data, observed, FALSE_NEGATIVE if false_negative is None else float(false_negative)
    )
