"""How probable it is that two proteins share a module."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from tapmine.prediction import constants
from tapmine.prediction.constants import Sharpening
from tapmine.prediction.kernels.neighbours import find_neighbours
from tapmine.prediction.sampling import Draws, Model, draw_chain
from tapmine.prediction.sightings import Sightings
from tapmine.runtime.arrays import Array, owners_of, rows_of, values_at
from tapmine.runtime.progress import progress

_PROTEINS_AT_ONCE = 500
_BAIT_WEIGHT = 5.0  # in a profile; a rare prey has about half of that


@dataclass(frozen=True, eq=False)
class Posterior:
    """The chains of one model."""

    kinds: Array
    proposals: Array
    cosines: Any  # proteins × proteins, sparse and symmetric: of each protein with its neighbours
    chains: list[Draws]

    def together(self, first: Array, second: Array) -> Array:
        """For these pairs. Those that the data cannot tell apart get their mean, so that chance favours none."""
        draws = np.vstack([chain.modules for chain in self.chains])
        shares = sum(modules[first] == modules[second] for modules in draws) / len(draws)
        sums, counts = (values_at(matrix, first, second) for matrix in self._proposed)
        shares = np.where(counts > 0, sums / np.maximum(counts, 1), shares)
        kinds = np.sort([self.kinds[first], self.kinds[second]], axis=0).astype(np.int64)
        cosines = np.round(values_at(self.cosines, first, second) * 9999).astype(np.int64)
        alike = np.unique((kinds[0] * len(self.kinds) + kinds[1]) * 10_000 + cosines, return_inverse=True)[1]
        return (np.bincount(alike, shares) / np.bincount(alike))[alike].round(9)

    def mostly_together(self, sets: Any) -> Array:
        """For each row of a sparse matrix: the share of the draws in which one module holds half of it, and two."""
        owners, sizes, shares = owners_of(sets.indptr).astype(np.int64), np.diff(sets.indptr), []
        for modules in np.vstack([chain.modules for chain in self.chains]):
            keys, counts = np.unique(owners * (len(modules) + 1) + modules[sets.indices], return_counts=True)
            rows = keys // (len(modules) + 1)
            shares.append(np.bincount(rows, (counts >= 2) & (2 * counts >= sizes[rows]), len(sizes)) > 0)
        alike = np.unique(
            np.add.reduceat(
                (self.kinds[sets.indices] + 1).astype(np.uint64) ** np.uint64(11), sets.indptr[:-1]
            ),
            return_inverse=True,
        )[1]
        return (np.bincount(alike, np.mean(shares, axis=0)) / np.bincount(alike))[alike].round(9)

    @cached_property
    def _proposed(self) -> list[Any]:
        """The sum and the number of the chains' smoother estimates, from either protein's side."""
        chances = np.mean([chain.together for chain in self.chains], axis=0)
        sides = (_as_matrix(self.proposals, values) for values in (chances, np.ones(chances.shape)))
        return [side + side.T for side in sides]


def sample_both(
    sightings: Sightings, sharpening: Sharpening, threads: int, seed: int
) -> tuple[Posterior, Posterior]:
    """The fitted model's posterior, which gives probabilities, and the sharpened one's, which gives borders."""
    count = 2 * int(np.clip(60_000 // len(sightings.trials), *constants.CHAINS))
    pool = ThreadPoolExecutor(threads)
    try:
        with progress("predicting", count, "chain") as bar:
            neighbours, cosines = _neighbours(sightings, pool)
            proposals = _proposals(neighbours, np.diff(sightings.offsets))
            models = Model.fitted(sightings), Model.sharpened(sightings, sharpening)

            def chain(number: int) -> Draws:
                draws = draw_chain(models[number % 2], sightings.trial_count, proposals, [seed, number])
                bar.update()
                return draws

            chains = list(pool.map(chain, range(count)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C need not wait for every chain
    fitted, sharpened = (Posterior(sightings.kinds, proposals, cosines, chains[first::2]) for first in (0, 1))
    return fitted, sharpened


def _neighbours(sightings: Sightings, pool: ThreadPoolExecutor) -> tuple[Array, Any]:
    """By the cosine of their profiles, in which a sighting weighs by how little chance explains it."""
    clarity, chance, _ = np.mean([sightings.fitted, sightings.sharp], axis=0)
    weights = np.where(sightings.is_bait, _BAIT_WEIGHT, clarity * np.sqrt(-np.log(chance))) + 1e-9
    lengths = np.sqrt(
        np.bincount(sightings.proteins, weights**2) + 1
    )  # so that a faint profile is like no other
    profiles, count = sightings.matrix(weights / lengths[sightings.proteins]), len(sightings.codes)
    profiles.data = np.ceil(profiles.data * 2**20) / 2**20  # so that sums are exact, and equal cosines tie
    by_protein, by_trial = rows_of(profiles), rows_of(profiles.T.tocsr())
    neighbours = np.full((count, constants.NEIGHBOURS + 1), -1, np.int32)
    cosines = np.zeros(neighbours.shape)

    def search(first: int) -> None:
        last, scratch = (
            min(first + _PROTEINS_AT_ONCE, count),
            (np.zeros(count), np.empty(count + 1, np.int32)),
        )
        find_neighbours(by_protein, by_trial, first, last, *scratch, neighbours, cosines)

    list(pool.map(search, range(0, count, _PROTEINS_AT_ONCE)))
    one_way = _as_matrix(neighbours, cosines)
    return neighbours, one_way.maximum(one_way.T)


def _proposals(neighbours: Array, trial_counts: Array) -> Array:
    """A rare protein is not tried with a very common one, or time would grow with the square of the screen."""
    nearest = neighbours[:, : constants.PROPOSALS]
    limits = np.maximum(constants.VERY_COMMON, 10 * trial_counts)[:, None]
    return np.where(trial_counts[nearest] > limits, np.int32(-1), nearest)


def _as_matrix(neighbours: Array, values: Array) -> Any:
    proteins, places = np.nonzero(neighbours >= 0)
    return coo_array(
        (values[proteins, places], (proteins, neighbours[proteins, places])), (len(neighbours),) * 2
    ).tocsr()
