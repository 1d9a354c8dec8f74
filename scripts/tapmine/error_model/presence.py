"""D̂ from presence alone: a prey is true if chance explains it poorly, and other runs bear it out."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from tapmine.error_model import constants
from tapmine.error_model.background import fit_background
from tapmine.error_model.kernels.witnesses import hear_witnesses
from tapmine.error_model.trials import Trials, Verdicts
from tapmine.runtime.arrays import Array, Rows, owners_of, rows_of, values_at

_ROUNDS = 10


class Rates(NamedTuple):
    """The parameters that EM fits."""

    true_share: float  # of all pairs of a trial and a protein
    finding: float = 0.5  # how often another bait of its complex finds a true prey
    true_recurrence: float = 0.7  # how often a true prey recurs in a replicate, beyond chance
    stray_recurrence: float = 0.1  # the same for background


def judge_presence(trials: Trials) -> Verdicts:
    preys, is_first = trials.is_prey, _without_copies(trials)
    seen = trials.totals(is_first[owners_of(trials.values.indptr)])
    runs = np.bincount(trials.trial_of_run, is_first)[trials.owners]
    chances, cells = _chances(trials), len(trials.groups) * trials.width
    by_run = 1 - (1 - chances) ** (1 / runs)

    def repeats(rates: Rates) -> Array:
        """The log-likelihood ratio of a prey's recurrence in the replicates."""
        true, stray = (
            by_run + (1 - by_run) * rate for rate in (rates.true_recurrence, rates.stray_recurrence)
        )
        return (seen - 1) * np.log(true / stray) + (runs - seen) * np.log((1 - true) / (1 - stray))

    def own_odds(rates: Rates) -> Array:
        """Logarithms, from the cell's own runs. A given confidence takes their place."""
        given = logit(np.clip(trials.confidence, 1e-9, 0.999))
        return np.where(np.isnan(given), np.log(rates.true_share / chances) + repeats(rates), given)

    def recurrence(weights: Array) -> float:
        excess = weights @ (seen - 1 - (runs - 1) * by_run) + 1
        return float(np.clip(excess / (weights @ ((runs - 1) * (1 - by_run)) + 2), 1e-4, 0.99))

    rates = Rates(0.1 * preys.sum() / cells + 1e-12)
    probability = expit(own_odds(rates)) * preys
    for _ in range(_ROUNDS):
        evidence, found, asked = _testimony(trials, chances, probability, rates.finding)
        odds = own_odds(rates) + evidence
        probability = expit(odds) * preys
        stray = recurrence((1 - probability) * preys * (chances < 0.1))
        rates = Rates(
            # The prior decides only where witnesses are few, so it is fitted there.
            (probability @ (found < constants.FEW_WITNESSES) + 0.1) / (cells + 1),
            min(0.95, (probability @ found + 1) / (probability @ asked + 2)),
            max(stray, recurrence(probability)),
            stray,
        )
    score = 3 * np.sqrt(np.logaddexp(0, odds))  # about the size of a quantity's score at the same odds
    miss_rate, recurrences = (
        _miss_rate(trials, probability, found, asked),
        np.exp(repeats(rates).clip(-20, 20)),
    )
    return Verdicts(probability, score, np.full(len(odds), math.nan), miss_rate, chances, recurrences)


def _miss_rate(trials: Trials, probability: Array, found: Array, asked: Array) -> float:
    """Of true preys, in the trials of witnesses and in all replicates."""
    tries = probability @ (asked + trials.run_counts[trials.owners] - 1)
    return float(1 - probability @ (found + trials.totals() - 1) / tries) if tries >= 1 else math.nan


def _without_copies(trials: Trials) -> Array:
    """For each run, whether it is its trial's first with just these proteins. A copy is no further evidence."""
    lists = np.split(trials.values.indices, trials.values.indptr[1:-1])
    keys = zip(trials.trial_of_run.tolist(), (members.tobytes() for members in lists), strict=True)
    firsts: dict[tuple[int, bytes], int] = {}
    return np.array([firsts.setdefault(key, run) == run for run, key in enumerate(keys)])


def _chances(trials: Trials) -> Array:
    """Of seeing each cell's protein by accident, as judged from the other trials and the controls."""
    seen, controls = ~trials.is_bait, trials.is_control.sum()
    as_prey = np.bincount(trials.proteins, trials.is_prey, trials.width)
    in_controls = np.bincount(trials.proteins, seen, trials.width) - as_prey
    # A protein that the controls clearly lack is less sticky than its sightings suggest: the baits share it.
    by_run = np.bincount(trials.proteins, trials.is_prey * trials.totals(), trials.width)
    expected = controls * by_run / (len(trials.trial_of_run) - controls)
    allowed = in_controls + 1 + 3 * np.sqrt(in_controls + 1)
    counts = in_controls + as_prey * allowed / np.maximum(expected, allowed)
    sightings = as_prey + in_controls
    unseen = _expected_of_the_unseen(sightings[np.unique(trials.proteins[trials.is_bait])])
    background = fit_background(np.bincount(trials.owners, seen, len(trials)), counts, unseen)
    rates = -np.log1p(-np.minimum(background.at(trials.owners, trials.proteins), 0.999))
    others = 1 - seen / (sightings[trials.proteins] + unseen)
    return np.clip(-np.expm1(-rates * others), 1e-9, 0.999)


def _expected_of_the_unseen(sightings: Array) -> float:
    """How many sightings a protein that had none can expect, by Robbins's formula.

    Only the baits show how many proteins had none, so these are their counts as preys.
    """
    once, never = np.sum(sightings == 1), np.sum(sightings == 0)
    prior, weight, most = constants.UNSEEN, constants.UNSEEN_WEIGHT, constants.MOST_UNSEEN
    return float(min((once + prior * weight) / (never + weight), most))


def _testimony(trials: Trials, chances: Array, probability: Array, finding_rate: float) -> Array:
    """A trial's witnesses are those that found its bait, or whose bait it found. A prey's own trial is one too."""
    chances = np.where(trials.is_bait, 0, chances)
    pulls = trials.matrix(probability * (probability > 0.05)) @ trials.bait_matrix().T
    witnesses = rows_of(trials.within_conditions(pulls.maximum(pulls.T)))
    sums, scratch = np.empty((len(chances), 3)), np.zeros((trials.width, 3))
    hear_witnesses(Rows(trials.offsets, trials.proteins, chances), witnesses, finding_rate, scratch, sums)

    baits, own_trials = trials.baits[trials.owners], trials.trials_of_preys
    asked = np.flatnonzero(trials.is_prey & (own_trials >= 0) & (baits >= 0))
    returned = values_at(trials.matrix(chances), own_trials[asked], baits[asked])
    ratios = np.where(returned > 0, 1 + finding_rate * (1 - returned) / (returned + 1e-12), 1 - finding_rate)
    sums[asked] += np.column_stack([np.log(ratios), returned > 0, np.ones(len(asked))])
    return sums.T
