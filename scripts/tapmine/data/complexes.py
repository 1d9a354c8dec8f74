"""Predicted complexes: ranked sets, with a probability for each member and the pairs behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from tapmine.data.itemsets import Itemsets
from tapmine.data.pairs import ScoredPairs
from tapmine.runtime.arrays import Array, owners_of


@dataclass(frozen=True, eq=False, repr=False)
class Complexes(Itemsets):
    """Predicted complexes, best first. They are indexed and searched as any `Itemsets`.

    Attributes
    ----------
    columns : dict of arrays
        `score`, `fdr`, `probability`, `support` and `baits`, and `condition` where there are several.
        docs/model.md says what they mean.
    member_columns : dict of arrays
        `confidence`, each member's probability.
    pairs : ScoredPairs
        All pairs with some evidence, also of proteins that are in no complex.
    notes : tuple of str
        Why the list is empty, or what it leaves out.
    """

    evidence: Mapping[str, Array] = field(default_factory=dict)  # beside `members`, for `members_frame`
    pairs: ScoredPairs | None = None
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Complexes: {len(self):,}>"

    def sorted(self, threads: int | None = None) -> Self:
        return self._in_order(threads)

    def _with_cells(self, cells: Array | slice) -> Self:
        return replace(
            super()._with_cells(cells), evidence={name: each[cells] for name, each in self.evidence.items()}
        )

    def plot(self, ranks: int | Sequence[int] | None = None) -> Figure:
        """A Matplotlib figure with each complex as a ring of its members.

        Parameters
        ----------
        ranks : int or list of int, optional
            Which to draw, counted from 1 in this list. By default, the best nine.
        """
        return self._draw("plot_complexes", ranks)

    def members_frame(self) -> pd.DataFrame:
        """One row for each member of each complex, the surest first, with its evidence."""
        owners = owners_of(self.offsets)
        table = {"complex": owners + 1, "protein": self.proteins[self.members]}
        table |= {name: self.columns[name][owners] for name in ("condition",) if name in self.columns}
        table |= {
            "probability": self.member_columns["confidence"],
            "complexes": np.bincount(self.members)[self.members],
            **self.evidence,
        }
        return pd.DataFrame(table).iloc[np.lexsort((-table["probability"], owners))].reset_index(drop=True)
