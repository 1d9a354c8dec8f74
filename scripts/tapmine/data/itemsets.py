"""Sets of proteins, held in flat arrays: what every miner returns and every score reads."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from tapmine.data.browsing import Browsable
from tapmine.data.names import code_lists, codes_by_key, name_key
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array, gather, incidence, kept_offsets, offsets_of, owners_of, run_bounds
from tapmine.runtime.threads import Workers
lazy from tapmine.data.joining import joined
lazy from tapmine.data.ordering import Ordering

MEMBERS_AT_ONCE = 1 << 18
_ARRAYS = ("offsets", "members", "columns", "member_columns")


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets(Browsable):
    """Sets of proteins, as every miner returns them.

    `sets[0]` gives the names in a set, `sets[:10]` or `sets[mask]` some of the sets, and `sets["Chd4"]` those
    that hold a protein. `"Chd4" in sets` says whether there are any.

    There is one order, that of the arrays: iteration, `take`, tables and files all follow it.
    A miner's result is `sorted()`. Sets from lists or from a file keep the order that they had there.

    Attributes
    ----------
    proteins, offsets, members : array
        Set `i` is `proteins[members[offsets[i]:offsets[i + 1]]]`.
    columns : dict of arrays
        The values of each set, such as its `support`.
    sizes : array
        How many members each set has.
    """

    proteins: Array  # names, sorted
    offsets: Array
    members: Array
    columns: Mapping[str, Array] = field(default_factory=dict)
    ranked_by: str | None = "support"  # the column that `sorted` goes by
    member_columns: Mapping[str, Array] = field(default_factory=dict)  # values beside `members`

    @classmethod
    def from_lists(cls, sets: Iterable[Iterable[str]], **columns: Sequence[object]) -> Self:
        """Sets of names in any spelling.

        Parameters
        ----------
        sets : lists of names
        **columns : sequence
            A value for each set.
        """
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

    def _codes_at(self, row: int) -> Array:
        return self.members[self.offsets[row] : self.offsets[row + 1]]

    def _rows_with(self, code: int) -> Array:
        return np.searchsorted(self.offsets, np.flatnonzero(self.members == code), "right") - 1

    def _preview(self) -> pd.DataFrame:
        names = [", ".join(members) for members in self]
        return self.to_frame().drop(columns=list(self.member_columns)).assign(members=names)

    def plot(self) -> Figure:
        """A Matplotlib figure of how many sets there are of each size."""
        return self._draw("plot_sizes")

    def _with_cells(self, cells: Array | slice) -> Self:
        beside = {name: values[cells] for name, values in self.member_columns.items()}
        return replace(self, members=self.members[cells], member_columns=beside)

    def of_size(self, smallest: int, largest: int | None = None) -> Self:
        keep = (self.sizes >= smallest) & (self.sizes <= (np.inf if largest is None else largest))
        return self if keep.all() else self.take(keep)

    def within(self, universe: Array) -> Self:
        """The same sets over other names. Members that are not among those are dropped."""
        codes = codes_by_key(universe)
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
        return replace(self._with_cells(order[is_first]), offsets=offsets, member_columns=beside)

    def matrix(self) -> Any:
        """Sets × proteins, as a SciPy CSR array of ones."""
        return incidence(self.offsets, self.members, len(self.proteins))

    def sorted(self, threads: int | None = None) -> Self:
        """Best value first, then largest, then by the members' names; each set's members sorted.

        The work is done once, when an array is first used. `len` and `as_found` do not need it.
        """
        pending = object.__new__(type(self))
        kept = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in _ARRAYS}
        vars(pending).update(kept, _unsorted=self.as_found(), _threads=threads)
        return pending

    def as_found(self) -> Self:
        """The same sets in whichever order is at hand, for work that needs none."""
        return vars(self).get("_unsorted", self)

    if not TYPE_CHECKING:  # or a misspelt attribute would pass the type check

        def __getattr__(self, name):
            """Supplies the arrays that `sorted` put off."""
            if name not in _ARRAYS:
                return object.__getattribute__(self, name)
            vars(self).update(vars(self.as_found()._in_order(self._threads)))
            vars(self).pop("_unsorted", None)
            return vars(self)[name]

    def _ordering(self) -> Ordering:
        values = None if self.ranked_by is None else self.columns[self.ranked_by]
        return Ordering(self.offsets, self.members, len(self.proteins), values)

    def _in_order(self, threads: int | None = None) -> Self:
        ordering, members = self._ordering(), np.empty(len(self.members), np.int32)
        with Workers(threads) as workers:
            list(workers.map(partial(ordering.settle, members=members), ordering.parts(MEMBERS_AT_ONCE)))
        return self._arranged(ordering.order, ordering.offsets, members)

    def _sorted_part(self, ordering: Ordering, part: slice) -> Self:
        members, offsets = ordering.settle(part), ordering.offsets[part.start : part.stop + 1]
        return self._arranged(ordering.order[part], offsets - offsets[0], members)

    def _arranged(self, order: Array, offsets: Array, members: Array) -> Self:
        """The sets in `order`, given their offsets and sorted members."""
        if self.member_columns:
            taken = self.take(order)
            return taken._with_cells(np.lexsort((taken.members, owners_of(offsets))))
        columns = {name: values[order] for name, values in self.columns.items()}
        return replace(self, offsets=offsets, members=members, columns=columns)

    def map_parts[Result](self, work: Callable[[Self], Result]) -> Iterator[Result]:
        """The result of `work` on each of one or more consecutive parts, made on threads.

        Sets that are yet to be sorted are sorted part by part, so no second copy of them all is made.
        """
        with Workers(vars(self).get("_threads")) as workers:
            parts: Iterable[Self] = [self]
            if (found := self.as_found()) is not self:
                ordering = found._ordering()
                parts = workers.stream(partial(found._sorted_part, ordering), ordering.parts(MEMBERS_AT_ONCE))
            yield from workers.stream(work, chain.from_iterable(part._pieces() for part in parts))

    def _pieces(self) -> Iterator[Self]:
        """Views that are small enough to be made text."""
        step = max(1, 2 * MEMBERS_AT_ONCE * len(self) // max(1, len(self.members)))
        for start in range(0, max(1, len(self)), step):
            offsets = self.offsets[start : start + step + 1]
            columns = {name: values[start : start + step] for name, values in self.columns.items()}
            cells = self._with_cells(slice(offsets[0], offsets[-1]))
            yield replace(cells, offsets=offsets - offsets[0], columns=columns)

    def distinct(self) -> Self:
        """Without repeats, largest first. Of equal sets the first is kept."""
        sets = replace(self, ranked_by=None)._in_order()
        is_new = np.ones(len(sets), bool)
        for start, end in pairwise(run_bounds(sets.sizes)):
            rows = sets.members[sets.offsets[start] : sets.offsets[end]].reshape(
                end - start, sets.sizes[start]
            )
            is_new[start + 1 : end] = (rows[1:] != rows[:-1]).any(axis=1)
        return replace(sets.take(is_new), ranked_by=self.ranked_by)

    def to_frame(self) -> pd.DataFrame:
        """One row a set: `members`, `size` and the method's values."""
        labels = pd.array(joined(self.proteins.tolist(), self.offsets, self.members), dtype="str")
        beside = {
            name: joined(values.astype(str).tolist(), self.offsets, np.arange(len(values)))
            for name, values in self.member_columns.items()
        }
        return pd.DataFrame({"members": labels, "size": self.sizes, **self.columns, **beside})


def _joined_columns(parts: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    shared = [name for name in parts[0] if all(name in part for part in parts)]
    return {name: np.concatenate([part[name] for part in parts]) for name in shared}
