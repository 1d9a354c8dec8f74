"""Scored pairs of proteins, held in flat arrays: baits with their preys, or members of one complex."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from tapmine.data.browsing import Browsable
from tapmine.runtime.arrays import Array


@dataclass(frozen=True, eq=False, repr=False)
class ScoredPairs(Browsable):
    """Pairs of proteins, best first: baits with their preys, or proteins that share a complex.

    `pairs[0]` gives two names, `pairs[:10]` or `pairs[mask]` some of the pairs, and `pairs["Chd4"]` those of a
    protein. `"Chd4" in pairs` says whether there are any.

    Attributes
    ----------
    proteins, first, second : array
        Pair `i` is `proteins[first[i]]` with `proteins[second[i]]`.
    columns : dict of arrays
        The values of each pair, such as its `score` and `probability`.
    """

    proteins: Array
    first: Array
    second: Array
    columns: Mapping[str, Array]
    roles: tuple[str, str] = ("protein_a", "protein_b")  # what a table calls the two

    def __len__(self) -> int:
        return len(self.first)

    def __repr__(self) -> str:
        return f"<ScoredPairs: {len(self):,} pairs>"

    def take(self, chosen: Array) -> Self:
        """The pairs at these positions, or where this mask is true."""
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return replace(self, first=self.first[chosen], second=self.second[chosen], columns=columns)

    def _codes_at(self, row: int) -> Array:
        return np.array([self.first[row], self.second[row]])

    def _rows_with(self, code: int) -> Array:
        return np.flatnonzero((self.first == code) | (self.second == code))

    def plot(
        self, baits: str | Sequence[str] | None = None, kind: Literal["dots", "enrichment"] | None = None
    ) -> Figure:
        """A Matplotlib figure of interactions, or for other pairs a map of the best ones' probabilities.

        Parameters
        ----------
        baits : str or list of str, optional
            Whose interactions to draw. By default, those of the best baits.
        kind : "dots" or "enrichment", optional
            A dot plot of baits against preys, or each bait's scores against enrichment, with the hits named.
            By default, the second if `baits` is one name.
        """
        return self._draw("plot_pairs", baits, kind)

    def to_frame(self) -> pd.DataFrame:
        """One row a pair: the two proteins, then the values."""
        names = dict(zip(self.roles, (self.proteins[self.first], self.proteins[self.second]), strict=True))
        return pd.DataFrame(names | dict(self.columns))
