"""Whether the members of a set are in the same compartment: a check that needs no list of complexes."""

from typing import Any

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.scoring.pairs import ratio

_SHUFFLES = 5


def localisation_scores(sets: Itemsets, compartments: Itemsets) -> dict[str, float]:
    """Both are over the universe. Chance is the same score with the located proteins' labels shuffled."""
    places = compartments.matrix().T.tocsr()
    located = np.flatnonzero(places.sum(axis=1))
    members, places = sets.matrix()[:, located], places[located]
    members = members[members.sum(axis=1) >= 2]
    random = np.random.default_rng(0)
    by_chance = [_together(members, places[random.permutation(len(located))]) for _ in range(_SHUFFLES)]
    return {"colocalisation": _together(members, places), "colocalisation_chance": float(np.mean(by_chance))}


def _together(members: Any, places: Any) -> float:
    """The share of all members that are in their set's commonest compartment."""
    return ratio((members @ places).max(axis=1).sum(), members.nnz) if members.nnz else 0.0
