"""Sets of proteins, held in flat arrays: what every miner returns and every score reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tapmine.data.names import code_lists, name_key
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array, gather, incidence, kept_offsets, offsets_of, owners_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets:
    """Set `i` is `proteins[members[offsets[i]:offsets[i + 1]]]`, and `columns` holds its values.

    There is one order, that of the arrays: iteration, `take`, tables and files all follow it.
    A miner's result is `sorted()`. Sets from lists or from a file keep the order that they had there.
    """

    proteins: Array  # names, sorted
    offsets: Array
    members: Array
    columns: Mapping[str, Array] = field(default_factory=dict)
    ranked_by: str | None = "support"  # the column that `sorted` goes by
    member_columns: Mapping[str, Array] = field(default_factory=dict)  # values beside `members`

    @classmethod
    def from_lists(cls, sets: Iterable[Iterable[str]], **columns: Sequence[object]) -> Self:
        """Sets of names in any spelling. Keywords give a value for each set."""
        offsets, (proteins, members, _) = code_lists([list(names) for names in sets])
        width = max(len(proteins), 1)
        cells = np.unique((owners_of(offsets).astype(np.int64) * width + members)[members >= 0])
        return cls(
            proteins,
            np.searchsorted(cells, np.arange(len(offsets)) * width),
            (cells % width).astype(np.int32),
            {name: np.array(values, object) for name, values in columns.items()},
            ranked_by=None,
        )

    @classmethod
    def from_matrix(cls, proteins: Array, matrix: Any, **columns: Array) -> Self:
        """From the rows of a SciPy CSR array."""
        return cls(proteins, matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), columns)

    @classmethod
    def empty(cls, proteins: Array) -> Self:
        return cls(proteins, np.zeros(1, np.int64), np.empty(0, np.int32), {"support": np.empty(0, np.int32)})

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """The sets of all parts in turn, with the columns that every part has."""
        proteins = parts[0].proteins
        if not all(part.proteins is proteins or np.array_equal(part.proteins, proteins) for part in parts):
            proteins = cls.from_lists(part.proteins for part in parts).proteins
            parts = [part.within(proteins)._tidied() for part in parts]
        columns = _joined_columns([part.columns for part in parts])
        return cls(
            proteins,
            offsets_of(np.concatenate([part.sizes for part in parts])),
            np.concatenate([part.members for part in parts]),
            columns,
            parts[0].ranked_by if parts[0].ranked_by in columns else None,
            _joined_columns([part.member_columns for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.as_found().offsets) - 1

    def __repr__(self) -> str:
        return f"<Itemsets: {len(self):,} sets>"

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        for start, end in pairwise(self.offsets):
            yield tuple(self.proteins[self.members[start:end]])

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    def take(self, chosen: Array | slice) -> Self:
        """The sets at these positions, or where this mask is true."""
        offsets, positions = gather(self.offsets, chosen)
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return replace(self._with_cells(positions), offsets=offsets, columns=columns)

    def _with_cells(self, cells: Array) -> Self:
        beside = {name: values[cells] for name, values in self.member_columns.items()}
        return replace(self, members=self.members[cells], member_columns=beside)

    def of_size(self, smallest: int, largest: int | None = None) -> Self:
        keep = (self.sizes >= smallest) & (self.sizes <= (np.inf if largest is None else largest))
        return self if keep.all() else self.take(keep)

    def within(self, universe: Array) -> Self:
        """The same sets over other names. Members that are not among those are dropped."""
        codes = {name_key(name): code for code, name in enumerate(universe)}
        members = np.array([codes.get(name_key(name), -1) for name in self.proteins], np.int32)[self.members]
        known = members >= 0
        cut = replace(self, proteins=universe, members=members)._with_cells(known)
        return replace(cut, offsets=kept_offsets(self.offsets, known))

    def renamed(self, names: Sequence[str]) -> Self:
        """With a new name for each of `proteins`. Those that get the same name become one."""
        if isinstance(names, Mapping) or len(names) != len(self.proteins):
            raise InputError(f"Give a list of {len(self.proteins):,} names, one for each of `proteins`.")
        spelt = replace(self, proteins=np.array(names, object))
        return spelt.within(self.from_lists([names]).proteins)._tidied()

    def _tidied(self) -> Self:
        """With each set's members sorted. A repeated member counts once, at its highest values."""
        cells = owners_of(self.offsets).astype(np.int64) * len(self.proteins) + self.members
        order = np.argsort(cells, kind="stable")
        is_first = np.diff(cells[order], prepend=-1) > 0
        beside = {
            name: np.fmax.reduceat(values[order], np.flatnonzero(is_first))
            for name, values in self.member_columns.items()
        }
        offsets = kept_offsets(self.offsets, is_first)
        return replace(self, offsets=offsets, members=self.members[order[is_first]], member_columns=beside)

    def matrix(self) -> Any:
        """Sets × proteins, as a SciPy CSR array of ones."""
        return incidence(self.offsets, self.members, len(self.proteins))

    def sorted(self) -> Self:
        """Best value first, then largest, then by the members' names; each set's members sorted.

        The work is done once, when an array is first used. `len` and `as_found` do not need it.
        """
        pending = object.__new__(type(self))
        vars(pending).update(proteins=self.proteins, ranked_by=self.ranked_by, _unsorted=self.as_found())
        return pending

    def as_found(self) -> Self:
        """The same sets in whichever order is at hand, for work that needs none."""
        return vars(self).get("_unsorted", self)

    if not TYPE_CHECKING:  # or a misspelt attribute would pass the type check

        def __getattr__(self, name):
            """Supplies the arrays that `sorted` put off."""
            if name not in ("offsets", "members", "columns", "member_columns"):
                return object.__getattribute__(self, name)
            vars(self).update(vars(self.as_found()._in_order()))
            vars(self).pop("_unsorted", None)
            return vars(self)[name]

    def _in_order(self) -> Self:
        sets, order, _ = self._alphabetical()
        if self.ranked_by is not None:
            order = order[np.argsort(-self.columns[self.ranked_by][order], kind="stable")]
        return sets.take(order)

    def distinct(self) -> Self:
        """Without repeats, largest first. Of equal sets the first is kept."""
        sets, order, repeated = self._alphabetical()
        return sets.take(order[~repeated])

    def _alphabetical(self) -> tuple[Self, Array, Array]:
        """The sets with their members sorted; their order by falling size and name; which of those repeat."""
        members = np.empty_like(self.members)
        order = np.argsort(-self.sizes, kind="stable")
        repeated = np.zeros(len(self), bool)
        sizes = self.sizes[order]
        for start, end in pairwise(np.flatnonzero(np.diff(sizes, prepend=-1, append=-1))):
            if sizes[start] == 0:
                repeated[start + 1 : end] = True
                continue
            positions = self.offsets[order[start:end], None] + np.arange(sizes[start])
            members[positions] = block = np.sort(self.members[positions], axis=1)
            # As big-endian bytes, rows of codes compare like their lists of names.
            keys = block.astype(">u4").view(f"S{4 * sizes[start]}").ravel()
            ranks = np.argsort(keys, kind="stable")
            order[start:end] = order[start:end][ranks]
            repeated[start + 1 : end] = keys[ranks[1:]] == keys[ranks[:-1]]
        sets = (
            self._with_cells(np.lexsort((self.members, owners_of(self.offsets))))
            if self.member_columns
            else self
        )
        return replace(sets, members=members), order, repeated

    def _joined(self, texts: Array) -> list[str]:
        """Texts that lie beside `members`, joined by `;` for each set."""
        listed = texts.tolist()
        return [";".join(listed[start:end]) for start, end in pairwise(self.offsets.tolist())]

    def to_frame(self) -> "pd.DataFrame":
        """One row a set: `members`, `size` and the method's values."""
        import pandas as pd

        labels = pd.array(self._joined(self.proteins[self.members]), dtype="str")
        beside = {name: self._joined(values.astype(str)) for name, values in self.member_columns.items()}
        return pd.DataFrame({"members": labels, "size": self.sizes, **self.columns, **beside})


def _joined_columns(parts: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    shared = [name for name in parts[0] if all(name in part for part in parts)]
    return {name: np.concatenate([part[name] for part in parts]) for name in shared}
