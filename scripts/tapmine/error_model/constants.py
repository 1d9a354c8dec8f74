"""The fixed choices of the fitted D̂. All else is estimated from the screen. docs/interactions.md explains them."""

# Levels
DETECTION_LIMIT = 0.1  # of intensities, as a quantile of those observed
LANDMARKS = (30, 1000)  # the fewest and the most common proteins that show a run's depth and background

# References
REFERENCES = 64  # at most so many controls, and so many other baits, stand for a trial's background
LIKENESS_POWER = 4  # a reference weighs (the nearest control's distance / its own) to this power
RELATED = 0.3  # at this cosine between two baits' strongest preys, one counts half as the other's reference
OUTSTANDING = 2.0  # in log2: a reference's own preys are cut to this much above their background

# Noise
LEAST_SHARED = 0.5  # of the noise of a run, at least this share is taken to recur in its replicates
LEAST_SPREAD = 1.0  # in log2, added to the noise when preys are ranked, so that large effects come first
LONE_BAIT = 0.3  # the weight of no support, beside that of the baits that return a bait
MUTUAL = 0.1  # two baits return each other if each has about this share of the other's best enrichment
MOST_SUPPORT = 3.0  # as a multiple of the prey's own effect

# The two groups
TAIL = 0.02  # the share of the background's cells to which its tail is fitted
EXPECTED_PREYS = 3  # added to the true preys found, which steadies their share in a small screen
TRUE_SURPRISE = (3.0, 3.0)  # the shape, and the least scale, of the gamma law for a true prey's surprise

# Presence
UNSEEN = 0.5  # added to each protein's sightings for its stickiness, until the screen says otherwise
UNSEEN_WEIGHT = 10  # that counts as so many baits
MOST_UNSEEN = 1.0  # as under an exponential law of stickiness
FEW_WITNESSES = 2.5
