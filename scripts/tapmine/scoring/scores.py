"""All scores of predicted sets against a reference, in the universe of a screen."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from tapmine.errors import InputError, examples
from tapmine.formats.files import File
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.reading import read_purifications
from tapmine.formats.references import read_sets
from tapmine.itemsets import Itemsets
from tapmine.purifications import Data, Purifications, as_purifications
from tapmine.scoring.complexes import complex_scores
from tapmine.scoring.pairs import pair_scores
from tapmine.settings import checked

Sets: TypeAlias = Itemsets | File | Iterable[Iterable[str]]


class Judge:
    """A reference, cut once to a screen's universe, for scoring many predictions."""

    def __init__(
        self, reference: Itemsets, data: Purifications, baits_only: bool = False, max_complex_size: int = 50
    ) -> None:
        if baits_only and not len(data.bait_names):
            raise InputError("baits_only was asked for, but these purifications have no baits.")
        self.universe = data.bait_names if baits_only else data.proteins
        whole = reference.of_size(2, max_complex_size)
        if not len(whole):
            raise InputError(f"The reference holds no set of 2 to {max_complex_size} proteins.")
        self.shared_proteins = _count_shared(whole, data.proteins, "reference")
        self.reference = whole.within(self.universe)
        sizes = self.reference.sizes
        self.complexes = self.reference.take((sizes >= 2) & (2 * sizes >= whole.sizes)).distinct()

    def __call__(self, sets: Itemsets) -> dict[str, float]:
        cut = replace(sets, columns={}).within(self.universe).of_size(2).distinct()
        return pair_scores(cut, self.reference) | complex_scores(cut, self.complexes)


def _count_shared(sets: Itemsets, proteins: np.ndarray, role: str) -> int:
    """How many of the sets' proteins the screen has. Almost none means two kinds of identifier."""
    names = sets.proteins[np.unique(sets.members)]
    shared = len(np.unique(sets.within(proteins).members))
    if len(names) and shared < max(1, 0.02 * min(len(names), len(proteins))):
        raise InputError(
            f"The purifications and the {role} share only {shared} proteins. "
            f"The purifications have {examples(proteins)}; the {role} has {examples(names)}. "
            "Map them to one kind of identifier with the setting 'identifiers'."
        )
    return shared


def load_sets(sets: Sets, identifiers: File | None = None, organism: str | None = None) -> Itemsets:
    if not isinstance(sets, Itemsets):
        sets = read_sets(sets, organism) if isinstance(sets, str | os.PathLike) else Itemsets.from_lists(sets)
    return read_identifiers(identifiers).rename_sets(sets) if identifiers else sets


@checked
def score(
    sets: Sets,
    reference: Sets,
    purifications: Data | File,
    *,
    baits_only: bool = False,
    max_complex_size: int = 50,
    organism: str | None = None,
    identifiers: File | None = None,
) -> dict[str, float]:
    """Pair and complex scores. Each argument may be a path."""
    is_path = isinstance(purifications, str | os.PathLike)
    data = read_purifications(purifications) if is_path else as_purifications(purifications)  # type: ignore[arg-type]
    if identifiers:
        data = read_identifiers(identifiers).rename(data)
    judge = Judge(load_sets(reference, identifiers, organism), data, baits_only, max_complex_size)
    predicted = load_sets(sets, identifiers)
    _count_shared(predicted, data.proteins, "prediction")
    return judge(predicted) | {"shared_proteins": judge.shared_proteins}
