"""A Gavin-style screen with planted complexes."""

from typing import NamedTuple

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.runtime.arrays import Array
from tapmine.settings import checked

_SHARE_IN_COMPLEXES = 0.6
_LARGEST_COMPLEX = 30


class SimulatedScreen(NamedTuple):
    purifications: Purifications
    complexes: Itemsets
    false_negative: float  # the share of the baits' true partners that were missed
    false_positive: float  # the share of the observed preys that are no partners of their bait


@checked
def simulate_screen(
    *,
    protein_count: int = 2800,
    purification_count: int = 2200,
    depth: float = 7.0,
    miss_rate: float = 0.35,
    shared: float = 0.05,
    repeats: float = 0.08,
    seed: int = 0,
) -> SimulatedScreen:
    """Each bait pulls down its complexes, less the missed preys, plus background from sticky proteins.

    The defaults give a screen of the size and depth of Gavin et al. 2006, with a little less noise.
    """
    random = np.random.default_rng(seed)
    complexes = _plant_complexes(random, protein_count, shared)
    partners: list[set[int]] = [set() for _ in range(protein_count)]
    for members in complexes:
        for member in members:
            partners[member].update(members)

    distinct = min(protein_count, max(1, round(purification_count * (1 - repeats))))
    baits = random.choice(protein_count, distinct, replace=False)
    baits = np.append(baits, random.choice(baits, purification_count - distinct))
    # Stickiness falls with its rank as in real screens: a few proteins are in a large share of the runs.
    stickiness = np.cumsum(random.permutation(1 / (np.arange(protein_count) + 2.0)))
    depths = random.poisson(depth * random.gamma(1.5, 1 / 1.5, purification_count))

    rows, trials, caught, preys, background = [], 0, 0, 0, 0
    for bait, draws in zip(baits.tolist(), depths, strict=True):
        true = np.array(sorted(partners[bait] - {bait}), int)
        stuck = np.searchsorted(stickiness, random.random(draws) * stickiness[-1])
        seen = {*true[random.random(len(true)) >= miss_rate].tolist(), *stuck.tolist()} - {bait}
        rows.append([bait, *seen])
        trials, caught = trials + len(true), caught + len(seen & partners[bait])
        preys, background = preys + len(seen), background + len(seen - partners[bait])

    names = [f"SIM{number:0{len(str(protein_count))}}" for number in range(1, protein_count + 1)]
    return SimulatedScreen(
        Purifications.from_lists([names[code] for code in row] for row in rows).noting(
            "These data are simulated."
        ),
        Itemsets.from_lists([names[code] for code in members] for members in complexes).sorted(),
        1 - caught / max(trials, 1),
        background / max(preys, 1),
    )


def _plant_complexes(random: np.random.Generator, protein_count: int, shared: float) -> list[list[int]]:
    """Disjoint complexes, mostly small; then some subunits join a second one."""
    subunits: Array = random.permutation(protein_count)[: round(protein_count * _SHARE_IN_COMPLEXES)]
    sizes = np.arange(2, _LARGEST_COMPLEX + 1)
    ends = np.cumsum(random.choice(sizes, len(subunits), p=sizes**-2.0 / (sizes**-2.0).sum()))
    complexes = [part.tolist() for part in np.split(subunits, ends[ends < len(subunits) - 1])]
    for subunit in random.choice(subunits, round(shared * len(subunits)), replace=False).tolist():
        if others := [members for members in complexes if subunit not in members]:
            others[random.integers(len(others))].append(subunit)
    return complexes
