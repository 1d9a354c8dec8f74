"""The predictor's constants, one set for all data. docs/model.md explains them."""

import math
from typing import NamedTuple


class Sharpening(NamedTuple):
    """How the model is bent to draw borders as curators do. `make benchmark NAME=fit` fits these."""

    pair_odds: float = 7.0  # the prior odds that a protein has a given partner, times the number of proteins
    faint_bait: float = 0.03  # the chance that a bait shows its own module weakly or not at all
    least_merit: float = 0.15  # of a core
    strong_share: float = 0.68  # of the enrichment of its bait's best prey, from which on a prey is a subunit
    stray_share: float = 0.16  # of such preys, the share that is in no complex with the bait


# The model. A protein is seen with the chance 1 - exp(-background - level × detectability).
LEVELS = (0.15, 0.6, 2.0)
DETECTABILITIES = (0.25, 1.0, 2.0)
SHARP_DETECTABILITIES = (0.3, 1.0, 1.0)
# If every protein is a bait, a module is on in so many other baits' trials, but in a tenth of them at most.
FOREIGN_TRIALS, MOST_FOREIGN = (0.3, 2.0, 12.0, math.inf), 0.1
RATE_WEIGHTS = (0.97, 0.01, 0.01, 0.01)  # the prior chances of those
IN_COMPLEXES = 0.5  # the share of the proteins in a complex, until the screen says otherwise
SHARED = 0.05  # and of those, in a second one
STRAY_SHARE = 0.002  # as above, before sharpening; low, so that a bait with one sure prey is listed
STEEPNESS = 25  # of the step at strong_share
STICKY = 0.02  # a module that turns up in this share of other baits' trials is as likely background as not

# The effort
CHAINS = (4, 16)  # for each of the two models: the fewest, and the most, which a small screen gets
WARM_UP, DRAWS = 5, 8  # sweeps of a chain
FULL_SWEEPS = (0, 1, 3, 5, 9)  # the others pass over a proposal that was hopeless when last tried
HOPELESS = 1e-4
NEIGHBOURS = 60  # of a protein, whose pairs are scored
PROPOSALS = 10  # the first of those, whose modules it may join
VERY_COMMON = 1500  # trials; such a protein is proposed only to those that are a tenth as common
LARGEST_MODULE = 80
