"""Predicted complexes: ranked sets, with a probability for each member and the pairs behind them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.pairs import ScoredPairs
from tapmine.runtime.arrays import Array, owners_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Complexes(Itemsets):
    """docs/model.md says what the values mean.

    `columns` has `score`, `fdr`, `probability`, `support` and `baits`, and `condition` where there are several.
    `member_columns` has `confidence`, each member's probability.
    """

    evidence: Mapping[str, Array] = field(default_factory=dict)  # beside `members`, for `members_frame`
    pairs: ScoredPairs | None = None  # all pairs with some evidence, also of proteins that are in no complex
    notes: tuple[str, ...] = ()  # why the list is empty, or what it leaves out

    def __repr__(self) -> str:
        return f"<Complexes: {len(self):,}>"

    def sorted(self, threads: int | None = None) -> Self:
        return self._in_order(threads)

    def _with_cells(self, cells: Array | slice) -> Self:
        return replace(
            super()._with_cells(cells), evidence={name: each[cells] for name, each in self.evidence.items()}
        )

    def members_frame(self) -> "pd.DataFrame":
        """One row for each member of each complex, the surest first, with its evidence."""
        import pandas as pd

        owners = owners_of(self.offsets)
        table = {"complex": owners + 1, "protein": self.proteins[self.members]}
        table |= {name: self.columns[name][owners] for name in ("condition",) if name in self.columns}
        table |= {
            "probability": self.member_columns["confidence"],
            "complexes": np.bincount(self.members)[self.members],
            **self.evidence,
        }
        return pd.DataFrame(table).iloc[np.lexsort((-table["probability"], owners))].reset_index(drop=True)
