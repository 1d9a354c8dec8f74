"""All scores of predicted sets against a reference, in the universe of a screen."""

import os
from collections.abc import Iterable

import numpy as np
import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.names import count_shared
from tapmine.data.purifications import Data, Purifications, as_purifications
from tapmine.errors import InputError
from tapmine.formats.files import File, FileOrFrame, is_given
from tapmine.formats.identifiers import Identifiers, read_identifiers
from tapmine.formats.localisation import read_compartments
from tapmine.formats.reading import read_purifications
from tapmine.formats.references import read_sets
from tapmine.scoring.complexes import complex_scores
from tapmine.scoring.localisation import localisation_scores
from tapmine.scoring.pairs import pair_scores
from tapmine.settings import checked

type Sets = Itemsets | File | pd.DataFrame | Iterable[Iterable[str]]


class Judge:
    """References, read and cut once to a screen's universe, for scoring many predictions."""

    def __init__(
        self,
        reference: Sets | None,
        data: Purifications,
        baits_only: bool = False,
        max_complex_size: int = 50,
        organism: str | None = None,
        identifiers: Identifiers | None = None,
        localisation: FileOrFrame | None = None,
    ) -> None:
        if baits_only and not len(data.bait_names):
            raise InputError("baits_only was asked for, but these purifications have no baits.")
        self.universe = data.bait_names if baits_only else data.proteins
        self.identifiers = identifiers
        self.compartments = self.whole = None
        self.notes: list[str] = []
        if is_given(localisation):
            compartments, _ = self.load(read_compartments(localisation))
            self.shared_proteins = _count_shared(compartments, data.proteins, "localisation table")
            self.compartments = compartments.within(self.universe)
        if reference is not None:
            known, self.notes = self.load(reference, organism)
            self.whole = whole = known.of_size(2, max_complex_size)
            if not len(whole):
                raise InputError(f"The reference holds no set of 2 to {max_complex_size} proteins.")
            self.shared_proteins = _count_shared(whole, data.proteins, "reference")
            self.reference = whole.within(self.universe)
            sizes = self.reference.sizes
            self.complexes = self.reference.take((sizes >= 2) & (2 * sizes >= whole.sizes)).distinct()

    def load(self, sets: Sets, organism: str | None = None) -> tuple[Itemsets, list[str]]:
        """The sets under the screen's kind of identifier, and notes on names that could not be mapped."""
        if isinstance(sets, str | os.PathLike | pd.DataFrame):
            sets = read_sets(sets, organism)
        elif not isinstance(sets, Itemsets):
            sets = Itemsets.from_lists(sets)
        return self.identifiers.rename_sets(sets) if self.identifiers else (sets, [])

    def __call__(self, sets: Itemsets) -> dict[str, float]:
        cut = Itemsets(sets.proteins, sets.offsets, sets.members).within(self.universe).of_size(2).distinct()
        scores = pair_scores(cut, self.reference) | complex_scores(cut, self.complexes) if self.whole else {}
        return scores | (localisation_scores(cut, self.compartments) if self.compartments else {})


def _count_shared(sets: Itemsets, proteins: np.ndarray, role: str) -> int:
    """How many of the sets' proteins the screen has. Almost none means two kinds of identifier."""
    names = sets.proteins[np.unique(sets.members)]
    return count_shared(proteins, names, ("The purifications", f"the {role}"))


@checked
def score(
    sets: Sets,
    reference: Sets | None,
    purifications: Data | File,
    *,
    baits_only: bool = False,
    max_complex_size: int = 50,
    organism: str | None = None,
    identifiers: FileOrFrame | None = None,
    localisation: FileOrFrame | None = None,
) -> dict[str, float]:
    """Pair and complex scores, and co-localisation if a table is given.

    Parameters
    ----------
    sets : Itemsets, path, DataFrame or lists of names
        The prediction.
    reference : Itemsets, path, name of public data, DataFrame, lists of names or None
        Known complexes or pairs.
    purifications : Purifications, path, name of public data, DataFrame or lists of names
        The screen. Only its proteins are judged.

    Returns
    -------
    dict
        Each score by its name, such as `pair_f1` and `matching_f1`. docs/model.md defines them.
    """
    if reference is None and localisation is None:
        raise InputError("Give a reference, a localisation table, or both.")
    is_path = isinstance(purifications, str | os.PathLike)
    data = read_purifications(purifications) if is_path else as_purifications(purifications)
    table = read_identifiers(identifiers) if is_given(identifiers) else None
    data = table.rename(data) if table else data
    judge = Judge(reference, data, baits_only, max_complex_size, organism, table, localisation)
    predicted, _ = judge.load(sets)
    _count_shared(predicted, data.proteins, "prediction")
    unmapped = (
        {"unmapped_reference_proteins": table.count_unmapped(judge.whole)} if table and judge.whole else {}
    )
    return judge(predicted) | {"shared_proteins": judge.shared_proteins} | unmapped
