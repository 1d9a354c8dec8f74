"""The predictor's constants, one set for all data. docs/model.md says how they were chosen."""

from typing import NamedTuple


class Constants(NamedTuple):
    # Observations
    replicate_power: float = 0.385  # a prey weighs (share of the bait's runs that found it) to this power
    pseudocount: float = 0.5  # added to each protein's count when its stickiness is fitted
    least_chance: float = 0.0022  # added to each background chance: no single observation is proof
    # Evidence for a pair, in nats
    prey_weight: float = 0.76  # of being preys together, beside one finding the other
    depth_power: float = 0.26  # being preys together counts for less in a deep purification
    least_evidence: float = 1.56
    # Affinity
    saturation: float = 10.0  # evidence beyond this adds little
    bait_weight: float = 5.0  # of a protein's own purification in its profile
    surprise_power: float = 0.58  # a prey's weight in a profile is -log(background chance) to this power
    affinity_power: float = 0.81
    local_scaling: float = 0.245  # affinities are divided by both proteins' best, to this power
    # Candidates
    core_share: float = 0.645  # a core is the members with this share of the cluster's mean affinity
    # A candidate's quality is a product of powers
    affinity: float = 1.22
    persistence: float = 2.27
    evidence: float = 0.901
    closure: float = 0.648
    hits: float = 1.61
    separation: float = 0.795
    hit_rate: float = 0.332
    pair_bonus: float = 0.919
    least_quality: float = 0.273  # a logarithm
    size_preference: float = 1.6
    inner_margin: float = 0.8  # by which a part of a core must be better, to be listed as well
    score_size: float = 0.644  # the score is the mean evidence times (size - 1) to this power
    # Attachments
    attachment: float = 0.454  # the strength needed to join a core of five
    attachment_size: float = 1.1  # a larger core asks for less, by this power of its size
    least_attachment: float = 0.2  # whatever the size
    attachment_evidence: float = 0.267
    attachment_hit_rate: float = 0.231
    exclusivity: float = 0.36  # a protein counts for less if its own core is tied to this one too
    shared_evidence: float = 4.0  # for each member; with this and two hits, affinity does not matter
    shared_hit_rate: float = 0.43  # as a share of the core's
    most_overlap: float = 0.7  # ω with a better complex
