"""The probabilities of members, complexes and pairs, from the fitted model's draws."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import triu

from tapmine.prediction.appearances import Appearances
from tapmine.prediction.posterior import Posterior
from tapmine.runtime.arrays import Array, gather, owners_of, values_at

_STORED = 1e-12  # added to a probability, so that a sparse matrix keeps its cell
_LEAST_MEMBER = 0.05  # as a share of its complex's probability


class Findings(NamedTuple):
    """The complexes of one condition, over the proteins of its sightings."""

    codes: Array  # of those proteins in the purifications
    members: Any  # complexes × proteins, sparse: each member's probability
    probability: Array
    evidence: Array  # how many sightings bear it out, which ranks those of equal probability
    pairs: Any  # proteins × proteins, the upper triangle as coordinates: their probabilities
    pair_evidence: Array  # from 0 to 2, likewise


def weigh(appearances: Appearances, fitted: Posterior, sharpened: Posterior) -> Findings:
    cores, owners = appearances.cores, owners_of(appearances.cores.indptr)
    pairs = triu(fitted.cosines + cores.T @ cores, 1).tocoo()
    pairs.data = fitted.together(pairs.row, pairs.col) + _STORED
    members, probability, evidence = cores, np.empty(0), np.empty(0)
    if cores.shape[0]:
        pairs.data = np.maximum(pairs.data, _by_quantities(appearances, sharpened, *pairs.coords))
        is_real, guests = appearances.are_no_background(), appearances.guests()
        in_core = _with_half_of_the_others(cores, pairs + pairs.T) * is_real[owners]
        probability = np.maximum.reduceat(in_core, cores.indptr[:-1])
        probability = np.maximum(
            probability, fitted.mostly_together(cores) * is_real * (appearances.sizes > 2)
        )
        members, evidence = cores.copy(), appearances.evidence()
        # The draws give a shared subunit one home, so they understate it in both.
        members.data = np.maximum(
            in_core / (probability[owners] + _STORED), guests.max(axis=0).toarray()[cores.indices]
        )
        members.data[
            (members.data < _LEAST_MEMBER) & (np.bincount(owners, members.data >= _LEAST_MEMBER)[owners] >= 2)
        ] = -_STORED
        members.data += _STORED
        members = members + guests * (guests > 0.5)  # so far, if the complex is real

        trust = 1 - cores.T @ (1 - is_real)
        pairs.data *= np.minimum(trust[pairs.row], trust[pairs.col])
        visits = (guests * probability[:, None]).T @ members
        pairs = triu(pairs.maximum(visits.maximum(visits.T).minimum(1)), 1).tocoo()
        members.data = members.data * probability[owners_of(members.indptr)] + _STORED
    ties = values_at(fitted.cosines, pairs.row, pairs.col) + sharpened.together(pairs.row, pairs.col)
    return Findings(appearances.sightings.codes, members, probability, evidence, pairs, ties)


def _by_quantities(appearances: Appearances, sharpened: Posterior, first: Array, second: Array) -> Array:
    """For pairs within a core: the sharpened model's probability, as far as one trial shows both strongly.

    The fitted model gives a protein one home, and its faint sightings elsewhere can take it from its bait.
    """
    sightings, homes, probability = appearances.sightings, appearances.homes, np.zeros(len(first))
    within = (homes[first] == homes[second]) & (homes[first] >= 0)
    first, second = first[within], second[within]
    strong = sightings.matrix(sightings.sharp.clarity * (sightings.is_bait | sightings.is_measured))
    both = (strong[first] * strong[second]).max(axis=1).toarray()
    probability[within] = sharpened.together(first, second) * np.sqrt(both)
    return probability


def _with_half_of_the_others(cores: Any, together: Any) -> Array:
    """Beside the cores' members: the upper median of each one's probabilities with its fellows."""
    offsets, fellows = gather(cores.indptr, owners_of(cores.indptr))
    members = owners_of(offsets)
    values = values_at(together, cores.indices[members], cores.indices[fellows])
    return values[np.lexsort((-values, members))][offsets[:-1] + np.diff(offsets) // 2 - 1]
