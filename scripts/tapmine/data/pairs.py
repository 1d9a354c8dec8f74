"""Scored pairs of proteins, held in flat arrays: baits with their preys, or members of one complex."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tapmine.runtime.arrays import Array

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class ScoredPairs:
    """Pair `i` is `proteins[first[i]]` with `proteins[second[i]]`, and `columns` holds its values. Best first."""

    proteins: Array
    first: Array
    second: Array
    columns: Mapping[str, Array]
    roles: tuple[str, str] = ("protein_a", "protein_b")  # what a table calls the two

    def __len__(self) -> int:
        return len(self.first)

    def __repr__(self) -> str:
        return f"<ScoredPairs: {len(self):,} pairs>"

    def to_frame(self) -> "pd.DataFrame":
        """One row a pair: the two proteins, then the values."""
        import pandas as pd

        names = dict(zip(self.roles, (self.proteins[self.first], self.proteins[self.second]), strict=True))
        return pd.DataFrame(names | dict(self.columns))
