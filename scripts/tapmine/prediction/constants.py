"""The predictor's constants, one set for all data. docs/model.md explains them."""

from typing import NamedTuple


class Sharpening(NamedTuple):
    """How the model is bent to draw borders as curators do. `make benchmark NAME=fit` fits all but `least_tie`."""

    pair_odds: float = 14.0  # the prior odds that a protein has a given partner, times the number of proteins
    power: float = 1.15  # of the likelihood
    faint_bait: float = 0.01  # the chance that a bait shows its own module weakly or not at all
    foreign_trials: float = 0.5  # in so many other baits' trials a module is on, if every protein is a bait
    least_tie: float = 0.45  # that joins two proteins in a core
    strong_share: float = 0.68  # of the enrichment of its bait's best prey, from which on a prey is a subunit
    stray_share: float = 0.08  # of such preys, the share that is in no complex with the bait


# The model. A protein is seen with the chance 1 - exp(-background - level × detectability).
LEVELS = (0.15, 0.6, 2.0)
DETECTABILITIES = (0.25, 1.0, 2.0)
IN_COMPLEXES = 0.5  # the share of the proteins that are expected in a complex
SHARED = 0.05  # and of those, in a second one
STRAY_SHARE = 0.02  # as above, before sharpening
STEEPNESS = 25  # of the step at strong_share
STICKY = 0.02  # a module that turns up in this share of other baits' trials is as likely background as not

# The effort
CHAINS = (4, 16)  # for each of the two models: the fewest, and the most, which a small screen gets
WARM_UP, DRAWS = 5, 8  # sweeps of a chain
NEIGHBOURS = 60  # of a protein, whose pairs are scored
PROPOSALS = 10  # the first of those, whose modules it may join
VERY_COMMON = 1500  # trials; such a protein is proposed only to those that are a tenth as common
LARGEST_MODULE = 80
