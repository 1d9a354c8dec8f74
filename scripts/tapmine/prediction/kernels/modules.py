"""The likelihood of a module. Its level in each trial, and how often it is on, are summed out."""

import math
from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step, subroutine

LEVEL_COUNT = OFF = 3
RATE_COUNT = 4
UNTOUCHED, FOREIGN, OWN = range(3)  # a trial is a module's own if its bait is a member
RATES = 0  # the row of the weights that no role takes


class Evidence(NamedTuple):
    """The cells by protein."""

    offsets: Array
    trials: Array
    roles: Array  # FOREIGN for a prey, OWN for a bait
    surprises: Array  # by cell: its clarity over its chance
    misses: Array  # by detectability and level: the likelihood ratio of a miss
    explicable: Array  # by cell: how much less sticky its protein is, in sightings, if a module explains it
    sticky_counts: Array  # by protein: the sightings behind its stickiness, where that is revised
    rates: Array  # the shares of the foreign trials in which a module may be on
    weights: Array  # the prior chances of those RATES, of the levels if on in a FOREIGN trial, and in an OWN
    tallies: Array  # the same shape: the posterior chances, summed on request


class Scratch(NamedTuple):
    """`roles` is left zeroed."""

    roles: Array  # by trial
    terms: Array  # by trial and level
    touched: Array  # the trials that hold a member
    by_rate: Array  # the log-likelihoods, and then the posterior chances


@step
def _multiply_cells(
    evidence: Evidence, scratch: Scratch, members: Array, size: int, classes: Array
) -> tuple[int, float]:
    """Fill in the trials that hold a member. Returns their number, and the logarithm of what was divided out."""
    roles, terms, touched, _ = scratch
    count, divided = 0, 0.0
    for index in range(size):
        protein = np.uint32(members[index])
        misses = evidence.misses[np.uint32(classes[protein])]
        # Against a miss, a cell's likelihood ratio is 1 + surprise × odds. A bait's cancels its miss.
        odds = 1 / misses[0] - 1, 1 / misses[1] - 1, 1 / misses[2] - 1
        for cell in range(np.uint32(evidence.offsets[protein]), np.uint32(evidence.offsets[protein + 1])):
            trial, surprise = np.uint32(evidence.trials[cell]), evidence.surprises[cell]
            is_new = roles[trial] == UNTOUCHED
            touched[np.uint32(count)] = trial
            count += is_new
            roles[trial] = max(roles[trial], evidence.roles[cell])
            for level in range(LEVEL_COUNT):
                before = 1.0 if is_new else terms[trial, level]
                terms[trial, level] = before * (1 + surprise * odds[level])
            if terms[trial, LEVEL_COUNT - 1] > 1e280:  # the module is surely on, and stays so
                divided += math.log(1e100)
                for level in range(LEVEL_COUNT):
                    terms[trial, level] *= 1e-100
    return count, divided


@step
def _sum_over_rates(
    evidence: Evidence, scratch: Scratch, count: int, absent: tuple[float, float, float]
) -> float:
    """The log-likelihood. It leaves the terms weighted, and the rates' posterior chances in `by_rate`."""
    roles, terms, touched, by_rate = scratch
    weights, rates = evidence.weights, evidence.rates
    unseen = (
        weights[FOREIGN, 0] * absent[0] + weights[FOREIGN, 1] * absent[1] + weights[FOREIGN, 2] * absent[2]
    )
    for rate in range(RATE_COUNT):
        by_rate[rate] = (len(roles) - count) * math.log1p(rates[rate] * (unseen - 1))
    # A running product for each rate, and one for the own trials. Logarithms are taken rarely, for speed.
    products = weights[RATES, 0], weights[RATES, 1], weights[RATES, 2], weights[RATES, 3]
    own, own_log = 1.0, 0.0
    for index in range(count):
        trial, on = np.uint32(touched[index]), 0.0
        role = np.uint32(roles[trial])
        for level in range(LEVEL_COUNT):
            terms[trial, level] *= weights[role, level] * absent[level]
            on += terms[trial, level]
        if role == OWN:
            own *= on + weights[OWN, OFF]
        else:
            products = (
                products[0] * (1 + rates[0] * (on - 1)),
                products[1] * (1 + rates[1] * (on - 1)),
                products[2] * (1 + rates[2] * (on - 1)),
                products[3] * (1 + rates[3] * (on - 1)),
            )
        if not (1e-20 < own < 1e20 and products[0] < 1e20 and 1e-20 < products[3] < 1e20):
            for rate in range(RATE_COUNT):
                by_rate[rate] += math.log(products[rate])
            products, own, own_log = (1.0, 1.0, 1.0, 1.0), 1.0, own_log + math.log(own)
    highest, total = max(by_rate[0], by_rate[1], by_rate[2], by_rate[3]), 0.0
    for rate in range(RATE_COUNT):
        by_rate[rate] = products[rate] * math.exp(by_rate[rate] - highest)
        total += by_rate[rate]
    for rate in range(RATE_COUNT):
        by_rate[rate] /= total
    return own_log + highest + math.log(own * total)


@step
def _stickiness_saved(evidence: Evidence, chances_on: Array, protein: int) -> float:
    """A cell's chance was estimated as if all other sightings of its protein were background.

    With the stickiness summed out, each one that the module explains makes the next more surprising.
    """
    count, explained = evidence.sticky_counts[protein], 0.0
    if count <= 2:
        return 0.0
    for cell in range(np.uint32(evidence.offsets[protein]), np.uint32(evidence.offsets[protein + 1])):
        explained += chances_on[np.uint32(evidence.trials[cell]), 0] * evidence.explicable[cell]
    if explained <= 1:
        return 0.0
    return math.lgamma(count - explained) - math.lgamma(count) + explained * math.log(count - 1)


@subroutine
def log_likelihood(
    evidence: Evidence, scratch: Scratch, members: Array, size: int, classes: Array, tally: bool
) -> float:
    """Of the first `size` members as one module, against background alone."""
    if size < 2:
        return 0.0
    roles, terms, touched, by_rate = scratch
    absent = (1.0, 1.0, 1.0)  # by level: the likelihood ratio if all members are missed
    for index in range(size):
        kind, misses = classes[members[index]], evidence.misses
        absent = absent[0] * misses[kind, 0], absent[1] * misses[kind, 1], absent[2] * misses[kind, 2]
    count, divided = _multiply_cells(evidence, scratch, members, size, classes)
    total = divided + _sum_over_rates(evidence, scratch, count, absent)

    on_rate = 0.0
    for rate in range(RATE_COUNT):
        on_rate += by_rate[rate] * evidence.rates[rate]
        if tally:
            evidence.tallies[RATES, rate] += by_rate[rate]
    for level in range(LEVEL_COUNT * tally):
        evidence.tallies[FOREIGN, level] += (
            (len(roles) - count) * on_rate * evidence.weights[FOREIGN, level] * absent[level]
        )
    own_off, foreign_off = evidence.weights[OWN, OFF], 1 / on_rate - 1
    for index in range(count):
        trial = np.uint32(touched[index])
        role, roles[trial] = roles[trial], UNTOUCHED
        on, off = terms[trial, 0] + terms[trial, 1] + terms[trial, 2], own_off if role == OWN else foreign_off
        if tally:
            evidence.tallies[role, OFF] += (role == OWN) * off / (on + off)
            for level in range(LEVEL_COUNT):
                evidence.tallies[role, level] += terms[trial, level] / (on + off)
        terms[trial, 0] = on / (on + off)
    for index in range(size):
        total += _stickiness_saved(evidence, terms, members[index])
    return total
