"""The likelihood of a module: in each trial it is off or at one of three levels, which are summed out."""

import math
from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import subroutine

LEVEL_COUNT = 3
UNTOUCHED, FOREIGN, OWN = range(3)  # a trial is a module's own if its bait is a member
# One module in a hundred is a part of many complexes, and is on in a tenth of the foreign trials.
WIDESPREAD, ITS_RATE = 0.01, 0.1


class Evidence(NamedTuple):
    """The cells by protein."""

    offsets: Array
    trials: Array
    roles: Array  # FOREIGN for a prey, OWN for a bait
    factors: Array  # by cell, detectability and level: the likelihood ratio of the cell against a miss
    misses: Array  # by detectability and level: the likelihood ratio of a miss
    weights: Array  # by role and level, with off last: the prior chances
    tallies: Array  # the same shape: the posterior chances, summed on request


class Scratch(NamedTuple):
    """By trial. `roles` is left zeroed."""

    roles: Array
    products: Array
    touched: Array


@subroutine
def log_likelihood(
    evidence: Evidence, scratch: Scratch, members: Array, size: int, classes: Array, tally: bool
) -> float:
    """Of the first `size` members as one module, against background alone."""
    if size < 2:
        return 0.0
    roles, products, touched = scratch
    count, low, middle, high = 0, 1.0, 1.0, 1.0
    for index in range(size):
        protein = np.uint32(members[index])
        kind = np.uint32(classes[protein])
        low, middle, high = (
            low * evidence.misses[kind, 0],
            middle * evidence.misses[kind, 1],
            high * evidence.misses[kind, 2],
        )
        for cell in range(np.uint32(evidence.offsets[protein]), np.uint32(evidence.offsets[protein + 1])):
            trial = np.uint32(evidence.trials[cell])
            is_new = roles[trial] == UNTOUCHED
            touched[np.uint32(count)] = trial
            count += is_new
            roles[trial] = max(roles[trial], evidence.roles[cell])
            for level in range(LEVEL_COUNT):
                before = 1.0 if is_new else products[trial, level]
                products[trial, level] = min(before * evidence.factors[cell, kind, level], 1e280)

    total, product, if_widespread, weights = 0.0, 1.0, WIDESPREAD, evidence.weights
    for index in range(count + 1):  # the last stands for all trials that hold no member
        role, times, terms = FOREIGN, len(roles) - count, (low, middle, high)
        if index < count:
            trial = np.uint32(touched[index])
            role, times, roles[trial] = roles[trial], 1, UNTOUCHED
            terms = low * products[trial, 0], middle * products[trial, 1], high * products[trial, 2]
        ratio = weights[role, LEVEL_COUNT]
        for level in range(LEVEL_COUNT):
            ratio += weights[role, level] * terms[level]
        if role == FOREIGN:
            gain = (1 - ITS_RATE + ITS_RATE * (terms[0] + terms[1] + terms[2]) / LEVEL_COUNT) / ratio
            if_widespread = min(if_widespread * (gain if index < count else gain**times), 1e280)
        if tally:
            evidence.tallies[role, LEVEL_COUNT] += times * weights[role, LEVEL_COUNT] / ratio
            for level in range(LEVEL_COUNT):
                evidence.tallies[role, level] += times * weights[role, level] * terms[level] / ratio
        if index == count or ratio > 1e100:
            total += times * math.log(ratio)
        elif not 1e-100 < (product := product * ratio) < 1e100:  # logarithms are taken rarely, for speed
            total, product = total + math.log(product), 1.0
    return total + math.log(product) + math.log(1 - WIDESPREAD + if_widespread)
